//! Finds every grid in a text, in one pass: it enumerates readings, scores them, and chooses.
//!
//! ```text
//! text ─► tokens ─► rows ─► readings ─► costs ─► a grid, a near miss, or other text
//!    └──► a format that names itself ─► its decoder
//! ```
//!
//! 1. **Enumerate.** At each line, the [`scanner`] gathers rows in every way that it knows: a
//!    [`block`] of lines, a [`list`] in brackets, or a table in [`markup`], under each way to split
//!    a [`row`] into cells. Then each step takes a [`reading`] and passes on its variants:
//!    [`frame`] leaves out titles and spare rows, [`labels`] the labels beside the rows, and
//!    [`columns`] the spare columns. [`run`] does all this for cells that have no rows.
//! 2. **Score.** [`notes`] is the one table of weights. Each step notes what it had to excuse or
//!    repair, [`score`] adds what the cells need, and [`evidence`] all that speaks for a puzzle.
//! 3. **Choose.** [`choose`] takes the cheapest reading, if its evidence is enough. It is a near
//!    miss if it needs a repair, or if another grid costs the same.
//!
//! [`findings`] then gives each grid its [`extent`], and the attributes of its [`preamble`].
//!
//! Here a *wall* is a vertical border and a *rule* a horizontal one. A *repair* is a mistake that a
//! reading must assume, such as a missing cell. It is reported as an error, and never fixed.
//!
//! | to add | change |
//! |---|---|
//! | a sign for a blank, a wall or a border | its list in [`token`] |
//! | a way to write a digit | `Entry::of` in [`cell`] |
//! | a way to part cells | a `Split` in [`row`] |
//! | something that may stand around the cells | a `Role` in [`selection`], given in [`frame`] |
//! | a slip that must be an error | a repair in [`notes`], added in [`score`] |
//! | a reason to take a square, or to leave it | a note, and a row of the list in [`evidence`] |
//! | a format that names itself | a file in [`named`], and its first byte in `decoders` there |
//!
//! Then add a line to `test/rust/reader/catalogue.rs`, where every form is damaged in many ways.
//! `READER_EFFORT=10 cargo test reader` tries ten times as many puzzles.

mod block;
mod cell;
mod choose;
mod columns;
mod context;
mod evidence;
mod extent;
mod findings;
mod found;
mod frame;
mod labels;
mod line;
mod list;
mod markup;
mod named;
mod notes;
mod preamble;
mod reading;
mod row;
mod run;
mod scanner;
mod scopes;
mod score;
mod selection;
mod spaced;
mod stretch;
mod survey;
mod tidy;
mod token;

pub use context::Expect;
pub use found::{Extent, Finding, Form, Found, Passed};
pub use scanner::Scanner;
