//! Standard 9x9 sudoku, on vectors. `docs/performance.md` draws the bits.
//!
//! Each lane of a vector works on a [`Board`] of its own: the [`sweep`] propagates on all of them
//! at once, and [`branch`] chooses where to guess. Three drivers keep the [`lanes`] fed:
//!
//! - [`ordered`] spreads one puzzle's tree over the lanes, and visits its solutions in order;
//! - [`tally`] does the same in any order, which is faster, to count them;
//! - [`many`] gives each lane a puzzle.
//!
//! What happens to a board depends on that board alone. So all three walk the same tree, and
//! find the same first solution, however many lanes the processor has.

mod bitboard;
mod board;
mod branch;
mod lanes;
mod many;
mod ordered;
mod sweep;
mod tally;

pub use bitboard::Bitboard;
pub use board::Board;
pub use many::Verdict;
pub(super) use sweep::narrow_chutes;

pub use super::vector::{Kernel, Level};
