//! A rule as the user states it: plain data.

use std::fmt;

use super::datum::Datum;
use super::{form, kinds};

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

    /// The rules in `source`, which is a RULES list without its outer parentheses.
    pub fn read_all(source: &str) -> Result<Vec<Self>, String> {
        Datum::List(Datum::read_all(source)?).rules()
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn arguments(&self) -> &[Datum] {
        &self.arguments
    }

    /// Whether it takes the place of the default boxes.
    pub fn shapes_boxes(&self) -> bool {
        kinds::BOX_SHAPERS.contains(&self.name())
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

impl Datum {
    /// The rules in a header argument of Babel, which is one list or else words.
    pub fn header_rules(data: &[Self]) -> Result<Vec<Rule>, String> {
        match data {
            [list @ Self::List(_)] => list.rules(),
            [Self::List(_), ..] => Err("Put the rules in one list".into()),
            words => Self::List(words.to_vec()).rules(),
        }
    }

    /// The rules in a RULES list.
    pub fn rules(&self) -> Result<Vec<Rule>, String> {
        let rule = |datum: &Self| {
            let unknown = || format!("Unknown rule {}", datum.brief());
            let (name, arguments) = datum.as_call().ok_or_else(unknown)?;
            form::check(name, arguments, || datum.brief())
                .map(|_| Rule::new(name, arguments.to_vec()))
        };
        match self.as_list() {
            Some(rules) => rules.iter().map(rule).collect(),
            None => {
                Err(format!("The rules must be a list, such as (diagonal), not {}", self.brief()))
            }
        }
    }
}
