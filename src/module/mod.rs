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

use emacs::{Env, Result, defun};

use crate::budget::Budget;

emacs::plugin_is_GPL_compatible!();

#[emacs::module(name = "sudoku-core", mod_in_name = false)]
fn init(env: &Env) -> Result<()> {
    // A panic becomes a Lisp error. Printing it too would scribble on a terminal frame.
    std::panic::set_hook(Box::new(|_| {}));
    call::define_errors(env)
}

/// Return the version of the package that this module was built from.
#[defun(name = "-version")]
fn version() -> Result<&'static str> {
    Ok(env!("CARGO_PKG_VERSION"))
}

/// Panic on the last of THREADS threads, so that tests can show that Emacs survives.
#[defun(name = "-panic")]
fn panic(env: &Env, threads: usize) -> Result<emacs::Value<'_>> {
    call::guarded(env, |budget| {
        let (caller, all_started) = (std::thread::current().id(), std::sync::Barrier::new(threads));
        let task = |_, _: &mut Budget| {
            all_started.wait();
            assert!(threads > 1 && std::thread::current().id() == caller, "a panic on request");
            Ok(())
        };
        let mut items = 0..threads;
        crate::parallel::stream(threads, budget, |_| Ok(items.next()), task, |(), _| Ok(()))?;
        Ok(lisp::NIL)
    })
}
