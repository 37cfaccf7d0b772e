//! Techniques that rely on the puzzle having one solution.
//!
//! A deadly pattern is a set of blank cells with two digits each, in which every region has each
//! digit twice or not at all. A solution that kept to those digits would give a second one, with
//! every cell changed to its other digit. So some cell must hold an extra candidate.
//!
//! The swap keeps each region's digits, and so each cage's sum. It uses only candidates, and so
//! obeys pencil marks. It can break any other constraint, so a pattern must avoid their cells.

mod bug;
mod deadly_pattern;
mod hidden_rectangle;
mod unique_loops;

pub use bug::bug;
pub use hidden_rectangle::hidden_rectangle;
pub use unique_loops::unique_loops;
