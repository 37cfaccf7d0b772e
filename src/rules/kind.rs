//! What all rules of one name share.

use super::lowering::Lowering;
use super::shape::Pen;
use crate::error::Result;

/// A row of the table of rules in [`kinds`](super::kinds).
#[derive(Debug)]
pub struct Kind {
    /// How it is written, in one way or several. [`form`](super::form) has the notation.
    pub form: &'static str,
    /// What it means, as a short sentence without its final stop.
    pub caption: &'static str,
    /// What to say when givens break it. `{rule}` is its phrase, `{a}` and `{b}` are the first two
    /// cells at fault, `{x}` and `{y}` their digits, and `{sum}` the sum of all their digits.
    pub clash: &'static str,
    pub subject: Subject,
    /// How [`Lowering::draw_line`] draws and names it, if it is a thick line.
    pub pen: Option<Pen>,
    /// Gives a rule's primitives, phrase and shapes.
    pub lower: fn(&mut Lowering) -> Result<()>,
}

impl Kind {
    pub const DEFAULT: Self = Self {
        form: "",
        caption: "",
        clash: "The digits break {rule}",
        subject: Subject::Values,
        pen: None,
        lower: |_| Ok(()),
    };
}

/// What a rule is about. Rules are lowered in this order, as the later ones ask about the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    /// Nobody knows: the rule was not understood.
    Unknown,
    /// The board's size, holes or values.
    Layout,
    /// Whether rows and columns are regions.
    Lines,
    Boxes,
    /// Only which cells hold equal digits.
    Equality,
    /// The numbers that the digits stand for.
    Values,
}
