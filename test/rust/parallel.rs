//! Work on threads.

use std::panic::catch_unwind;
use std::sync::Barrier;
use std::thread;

use sudoku_core::budget::Budget;
use sudoku_core::parallel::stream;

/// The module turns only its own thread's panics into Lisp errors.
#[test]
fn a_panic_on_a_worker_reaches_the_caller() {
    let outcome = catch_unwind(|| {
        let (caller, both_started) = (thread::current().id(), Barrier::new(2));
        let task = |_, _: &mut Budget| {
            both_started.wait();
            assert!(thread::current().id() == caller, "a worker's panic");
            Ok(())
        };
        let mut items = 0..2;
        stream(2, &mut Budget::unlimited(), |_| Ok(items.next()), task, |(), _| Ok(()))
    });
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"a worker's panic"));
}
