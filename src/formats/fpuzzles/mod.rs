//! The links of f-puzzles and SudokuPad: JSON, compressed into a [`payload`].
//!
//! [`read`] and [`write`] share one table of [`keys`].

mod keys;
mod payload;
mod read;
mod write;

pub use payload::unpack;
pub use read::read;
pub use write::link;
