//! The ways to write each rule, and what to say when a rule fits none.
//!
//! A form is written like the rule, with a capitalised label for each argument. [`Sort::labelled`]
//! lists the labels. `X...` is one or more of `X`, or inside a list any number.

use std::fmt;

use once_cell::sync::Lazy;

use super::datum::Datum;
use super::kind::{Kind, Subject};
use super::kinds;
use super::rule::Rule;
use crate::error::{Error, Result};

/// The words that a [`Sort::Way`] and a [`Sort::House`] can be.
const WAYS: [&str; 4] = ["down-right", "down-left", "up-right", "up-left"];
const HOUSES: [&str; 3] = ["column", "row", "box"];

/// A name that is further than this from every rule's gets no suggestion.
const MAX_EDIT_DISTANCE: usize = 2;

/// One way to write a rule.
#[derive(Debug)]
pub struct Form {
    pub name: String,
    pub caption: &'static str,
    pub parameters: Vec<Parameter>,
    pub(super) kind: &'static Kind,
}

#[derive(Debug)]
pub struct Parameter {
    /// As the manual writes it: `N`, `CELL...` or `(D...)`.
    pub label: String,
    pub sort: Sort,
}

/// What an argument must be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    /// A whole number, from 0 up.
    Number,
    /// The value of one of the board's digits.
    Digit,
    Cell,
    /// A cell or a list of cells.
    Head,
    /// A place just outside the board.
    Edge,
    /// A diagonal direction, such as `down-left`.
    Way,
    /// `row`, `column` or `box`.
    House,
    /// A string or a word, with a letter for each cell.
    Map,
    /// A string.
    Text,
    /// Just this word.
    Word(String),
    List(Box<Sort>),
    /// All the remaining arguments, of which there is at least one.
    Repeated(Box<Sort>),
}

static FORMS: Lazy<Vec<Form>> = Lazy::new(|| {
    let forms_of = |kind: &'static Kind| {
        let forms = Datum::read_all(kind.form).expect("a form is a datum");
        forms.into_iter().map(move |form| {
            let (name, labels) = form.as_call().expect("a form starts with a name");
            let parameter = |label: &Datum| Parameter {
                label: label.to_string().replace(" ...", "..."),
                sort: Sort::labelled(label),
            };
            let parameters = labels.iter().map(parameter).collect();
            Form { name: name.into(), caption: kind.caption, parameters, kind }
        })
    };
    kinds::all().flat_map(forms_of).collect()
});

/// Every way to write every rule.
pub fn all_forms() -> impl Iterator<Item = &'static Form> {
    FORMS.iter()
}

/// The forms of the rules that a setter can add to a board, whose layout is fixed.
pub fn menu_forms() -> impl Iterator<Item = &'static Form> {
    all_forms().filter(|form| form.kind.subject > Subject::Layout)
}

impl Form {
    pub(super) fn named(name: &str) -> impl Iterator<Item = &'static Self> {
        all_forms().filter(move |form| form.name == name)
    }

    /// The form in which `rule` is written.
    pub(super) fn of(rule: &Rule) -> Result<&'static Self> {
        Self::find(rule.name(), rule.arguments(), || rule.brief()).map_err(Error::unreadable)
    }

    /// The error is a sentence on what is wrong. `rule` prints the rule as the user wrote it.
    fn find(
        name: &str,
        arguments: &[Datum],
        rule: impl Fn() -> String,
    ) -> std::result::Result<&'static Self, String> {
        let mut last_detail = None;
        for form in Self::named(name) {
            match form.check(arguments) {
                Ok(()) => return Ok(form),
                Err(detail) => last_detail = Some(detail),
            }
        }
        let Some(detail) = last_detail else {
            let advice = suggestion(name).map(|meant| format!("; did you mean {meant}?"));
            return Err(format!("Unknown rule {}{}", rule(), advice.unwrap_or_default()));
        };
        let detail = detail.map(|detail| format!(": {detail}")).unwrap_or_default();
        Err(format!("The rule {} should be {}{detail}", rule(), Self::usage(name)))
    }

    /// All the ways to write the rule with this name, for a message.
    pub(super) fn usage(name: &str) -> String {
        Self::named(name).map(Self::to_string).collect::<Vec<_>>().join(" or ")
    }

    fn check(&self, arguments: &[Datum]) -> Checked {
        let is_repeated = |last: &Parameter| matches!(last.sort, Sort::Repeated(_));
        let may_have_more = self.parameters.last().is_some_and(is_repeated);
        if arguments.len() < self.parameters.len()
            || arguments.len() > self.parameters.len() && !may_have_more
        {
            return Err(None);
        }
        let mut parameters = self.parameters.iter().enumerate();
        parameters.try_for_each(|(index, parameter)| parameter.sort.check(&arguments[index..]))
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let labels = Vec::from_iter(self.parameters.iter().map(|it| it.label.as_str()));
        match labels[..] {
            [] => f.write_str(&self.name),
            _ => write!(f, "({} {})", self.name, labels.join(" ")),
        }
    }
}

/// The error says what is wrong, if there is more to say than the right form.
type Checked = std::result::Result<(), Option<String>>;

impl Sort {
    fn labelled(label: &Datum) -> Self {
        if let Datum::List(items) = label {
            // The dots of `((D...)...)` are an item of their own, and those of `(D...)` are not.
            return Self::List(match Self::labelled(&items[0]) {
                Self::Repeated(item) => item,
                item => item.into(),
            });
        }
        match label.text().unwrap_or_default() {
            many if many.ends_with("...") => {
                Self::Repeated(Self::labelled(&Datum::symbol(many.trim_end_matches('.'))).into())
            }
            "D" => Self::Digit,
            "CELL" => Self::Cell,
            "HEAD" => Self::Head,
            "EDGE" => Self::Edge,
            "WAY" => Self::Way,
            "KIND" => Self::House,
            "MAP" => Self::Map,
            "STRING" => Self::Text,
            other if other.starts_with(char::is_uppercase) => Self::Number,
            word => Self::Word(word.into()),
        }
    }

    /// Checks all that does not depend on the board, for the argument that `data` starts with.
    pub(super) fn check(&self, data: &[Datum]) -> Checked {
        let datum = &data[0];
        let each = |sort: &Self, items: &[Datum]| items.chunks(1).try_for_each(|it| sort.check(it));
        let is_cell = |datum: &Datum| datum.as_coordinates().is_some();
        let one_of = |words: &[&str]| match datum.text() {
            Some(word) if words.contains(&word) => Ok(()),
            _ => Err(Some(format!("{} is none of {}", datum.brief(), words.join(", ")))),
        };
        let (fits, need) = match self {
            Self::Number | Self::Digit => (datum.as_integer().is_some(), "a small whole number"),
            Self::Cell => (is_cell(datum), "a cell, such as r4c7 or (4 . 7)"),
            Self::Head => {
                let is_pill = |cells: &[Datum]| !cells.is_empty() && cells.iter().all(is_cell);
                let fits = is_cell(datum) || datum.as_list().is_some_and(is_pill);
                (fits, "a cell or a list of cells")
            }
            Self::Edge => (is_cell(datum), "a place outside the board, such as r0c3"),
            Self::Way => return one_of(&WAYS),
            Self::House => return one_of(&HOUSES),
            Self::Map => (datum.text().is_some(), "a word"),
            Self::Text => (matches!(datum, Datum::String(_)), "a string"),
            Self::Word(word) => return (*datum == Datum::symbol(word)).then_some(()).ok_or(None),
            Self::List(item) => match datum.as_list() {
                Some(items) => return each(item, items),
                None => (false, "a list"),
            },
            Self::Repeated(item) => return each(item, data),
        };
        if fits { Ok(()) } else { Err(Some(format!("{} is not {need}", datum.brief()))) }
    }
}

impl Rule {
    /// The rules in `source`, which is a RULES list without its outer parentheses.
    pub fn read_all(source: &str) -> std::result::Result<Vec<Self>, String> {
        Datum::List(Datum::read_all(source)?).rules()
    }
}

impl Datum {
    /// The rules in a RULES list.
    pub fn rules(&self) -> std::result::Result<Vec<Rule>, String> {
        let rule = |datum: &Self| {
            let unknown = || format!("Unknown rule {}", datum.brief());
            let (name, arguments) = datum.as_call().ok_or_else(unknown)?;
            Form::find(name, arguments, || datum.brief())?;
            Ok(Rule::new(name, arguments.to_vec()))
        };
        match self.as_list() {
            Some(rules) => rules.iter().map(rule).collect(),
            None => {
                Err(format!("The rules must be a list, such as (diagonal), not {}", self.brief()))
            }
        }
    }
}

/// The name that is nearest to `name`, or else one that holds it or is part of it.
fn suggestion(name: &str) -> Option<&'static str> {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let names = || all_forms().map(|form| form.name.as_str());
    let nearest = names().map(|known| (strsim::levenshtein(&name, known), known)).min();
    let near = nearest.filter(|&(edits, _)| edits <= MAX_EDIT_DISTANCE && 2 * edits < name.len());
    let overlaps = |known: &&str| name.len() > 3 && (name.contains(known) || known.contains(&name));
    near.map(|(_, known)| known)
        .or_else(|| names().filter(overlaps).max_by_key(|known| known.len()))
}
