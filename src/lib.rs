//! The Rust half of the Emacs package `sudoku-solve`.
//!
//! **This crate's API is internal.** It is `pub` for the tests and benchmarks, and may change in
//! any release. The stable interface is the Lisp one.
//!
//! A puzzle flows from text to grid to search to text.

#[cfg(all(panic = "abort", not(fuzzing)))]
compile_error!("Panics must unwind, or one would kill Emacs; build without panic=abort");

// Limits, errors and threads.
pub mod budget;
pub mod error;
mod memory;
pub mod parallel;
mod random;

// What a puzzle is.
pub mod model;
pub mod rules;

// Finding and counting solutions.
pub mod solver;

// Reasoning as people do, and making puzzles for them.
pub mod explain;
pub mod generate;

// From text to a puzzle, and back to text or a picture.
pub mod formats;
pub mod picture;

// What the commands do to a text, and what a game needs besides its Lisp.
pub mod edit;
pub mod play;

// Values to and from Lisp.
mod module;
