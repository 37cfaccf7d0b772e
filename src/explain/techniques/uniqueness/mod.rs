//! Techniques that rely on the puzzle having one solution.
//!
//! A deadly pattern is a set of blank cells with two digits each, in which every region has each
//! digit twice or not at all. A solution that kept to those digits would give a second one, with
//! every cell changed to its other digit. So some cell must *escape*, to an extra candidate.
//!
//! The change keeps each region's digits, hence each cage's sum, and it uses only candidates, hence
//! obeys pencil marks. It can break any other constraint, so a pattern must avoid their cells.

mod escape;
mod grave;
mod hidden;
mod loops;

pub use grave::grave;
pub use hidden::hidden_rectangle;
pub use loops::loops;
