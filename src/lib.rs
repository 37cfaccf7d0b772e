//! The Rust half of the Emacs package `sudoku-solve`.
//!
//! **This crate's API is internal.** It is `pub` for the tests and benchmarks, and may change in
//! any release. The stable interface is the Lisp one.
//!
//! A puzzle flows from text to grid to search to text. Each group of modules below uses only itself
//! and the groups before it.

#[cfg(all(panic = "abort", not(fuzzing)))]
compile_error!("Panics must unwind, or one would kill Emacs; build without panic=abort");

// What everything is made of.
pub mod budget;
pub mod digits;
pub mod error;
pub mod grid;
mod memory;
mod parallel;
mod random;
pub mod rules;
pub mod symbols;

// The search, and the questions that it answers.
pub mod engine;
pub mod solve;
pub mod tree;

// From text to a puzzle, and back to text or a picture.
pub mod picture;
pub mod puzzle;
pub mod text;

// Whole collections, and what is wrong with a puzzle.
pub mod batch;
pub mod diagnose;

// Reasoning as people do, and making puzzles for them.
pub mod explain;
pub mod generate;

// What the commands do to a text, and say about it.
pub mod advice;
pub mod edit;
pub mod play;
pub mod sheet;

// The only code that knows of Emacs.
mod module;
