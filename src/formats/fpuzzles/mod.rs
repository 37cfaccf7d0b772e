//! The links of f-puzzles, which SudokuPad opens too: JSON, compressed into a [`payload`].
//!
//! [`read`] takes the [`board`] and the [`rules`] from it. [`write`] shares the table of [`keys`].

mod board;
mod json;
mod keys;
mod payload;
mod read;
mod rules;
mod spell;
mod write;

pub use payload::unpack;
pub use read::read;
pub use write::link;
