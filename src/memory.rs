//! A failed allocation aborts the process, and Emacs with it, so large ones are tried first.

use std::hint::black_box;

/// Whether the system would grant this many more bytes.
pub fn has_room(bytes: usize) -> bool {
    black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}
