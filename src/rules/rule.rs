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
