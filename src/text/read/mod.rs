//! Finds every grid in a text, in one pass: it enumerates readings, scores them, and chooses.
//!
//! ```text
//! text ─► tokens ─► rows ─► readings ─► costs ─► a grid, a near miss, or other text
//!    └──► a format that names itself ─► its decoder
//! ```
//!
//! 1. **Enumerate.** At each line, the [`scanner`] gathers rows in every way that it knows: a
//!    [`block`] of lines, a [`list`] in brackets, or a table in [`markup`], under each way to split
//!    a [`row`] into cells. [`frame`] and [`columns`] offer a reading for each set of titles,
//!    labels, padding and spacers that could be left out, and [`run`] for cells with no rows.
//! 2. **Score.** A [`reading`] collects notes, from its frame and from the [`score`] of its cells.
//!    [`notes`] is the one table of what each costs, and of how far it speaks for a puzzle.
//! 3. **Choose.** [`choose`] takes the cheapest reading, if its evidence is enough. It is a near
//!    miss if it needs a repair, or if another grid costs the same.
//!
//! | to add | change |
//! |---|---|
//! | a sign for a blank, a wall or a border | its list in [`token`] |
//! | a way to write a digit | `Entry::of` in [`cell`] |
//! | a way to part cells | a `Split` in [`row`] |
//! | something that may stand around the cells | a `Role` in [`selection`], given in [`frame`] |
//! | a reason to take a square, or to leave it | a note, and a line in [`score`] |
//! | a format that names itself | a decoder in [`named`], and an arm of its `decoders` |
//!
//! Then add a line to `test/rust/reader/catalogue.rs`, where every form is damaged in many ways.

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
mod score;
mod selection;
mod spaced;
mod stretch;
mod survey;
mod tidy;
mod token;

pub use super::decoded::About;
pub use context::Expect;
pub use found::{Extent, Fault, Finding, Form, Found, Passed};
pub use scanner::Scanner;
