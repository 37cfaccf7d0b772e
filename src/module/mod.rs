//! The functions that Lisp calls. Only `sudoku-core-solve` is public.
//!
//! Each reads its [`arguments`], works inside a guarded [`call`], and returns [`lisp`] data. Those
//! in [`reading`], [`solving`], [`listing`], [`studying`] and [`making`] stand behind the package's
//! functions, and those in [`editing`], [`advising`], [`searching`], [`playing`] and [`printing`]
//! behind its commands, and [`babel`] behind its blocks.

mod advising;
mod arguments;
mod babel;
mod call;
mod describing;
mod editing;
mod lisp;
mod listing;
mod making;
mod passage;
mod playing;
mod printing;
mod reading;
mod rows;
mod screen;
mod searching;
mod solving;
mod source;
mod studying;

use emacs::{Env, Result};

/// Lisp looks for this text in the module's file before it loads it, and so knows which source it
/// was built from. `src/build.rs` makes the hash.
const STAMP: &str = concat!("sudoku-core ", env!("CARGO_PKG_VERSION"), " ", env!("SOURCE_HASH"));

emacs::plugin_is_GPL_compatible!();

#[emacs::module(name = "sudoku-core", mod_in_name = false)]
fn init(env: &Env) -> Result<()> {
    // A panic becomes a Lisp error. Printing it too would scribble on a terminal frame.
    std::panic::set_hook(Box::new(|_| {}));
    env.call("set", (env.intern("sudoku-core--stamp")?, STAMP))?;
    call::define_errors(env)
}
