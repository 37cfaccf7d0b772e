//! A rule as the user states it: plain data.

use std::fmt;

use super::datum::Datum;

/// One change to the standard rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    name: String,
    arguments: Vec<Datum>,
}

impl Rule {
    /// Nothing is checked until `Rules::new` applies the rule to a board.
    pub fn new(name: &str, arguments: impl IntoIterator<Item = Datum>) -> Self {
        Self { name: name.into(), arguments: arguments.into_iter().collect() }
    }

    /// The rule that stands for `text`, a part of a puzzle that was not understood.
    pub fn unread(text: impl Into<String>) -> Self {
        Self::new("unread", [Datum::String(text.into())])
    }

    /// What was not understood, if this is an [`unread`](Self::unread) rule.
    pub fn unread_text(&self) -> Option<&str> {
        match (self.name(), self.arguments()) {
            ("unread", [Datum::String(text)]) => Some(text),
            _ => None,
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn arguments(&self) -> &[Datum] {
        &self.arguments
    }

    /// As Lisp has it: the name alone, or a list of the name and the arguments.
    pub fn to_datum(&self) -> Datum {
        Datum::call(self.name(), &self.arguments)
    }
}

/// Prints the whole rule on one line, so that it reads back.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.to_datum().fmt(f)
    }
}
