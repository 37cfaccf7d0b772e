//! Whether a rule is written as its kind's form says, and what to say if not.
//!
//! In a form, `CELL` and `EDGE` are places, `HEAD` is a cell or a list of cells, `MAP`, `KIND` and
//! `WAY` are words, and other capitals are whole numbers. `X...` is one or more of `X`, or inside
//! a list any number. Anything else stands for itself.

use std::sync::LazyLock;

use super::datum::Datum;
use super::kinds;
use super::lowering::Kind;
use super::rule::Rule;

/// A name that is further than this from every rule, in edit distance, gets no suggestion.
const MAX_SLIPS: usize = 2;

struct Entry {
    kind: &'static Kind,
    name: String,
    /// The arguments of each way to write it.
    forms: Vec<Vec<Datum>>,
}

static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let entry = |kind: &'static Kind| {
        let forms = Datum::read_all(kind.form).expect("a form is well written");
        let parts = forms.iter().filter_map(Datum::as_call);
        let (names, forms): (Vec<_>, _) = parts.map(|(name, rest)| (name, rest.to_vec())).unzip();
        Entry { kind, name: names[0].into(), forms }
    };
    kinds::all().map(entry).collect()
});

impl Rule {
    /// The rules in `source`, which is a RULES list without its outer parentheses.
    pub fn read_all(source: &str) -> Result<Vec<Self>, String> {
        Datum::List(Datum::read_all(source)?).rules()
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
            check(name, arguments, || datum.brief()).map(|_| Rule::new(name, arguments.to_vec()))
        };
        match self.as_list() {
            Some(rules) => rules.iter().map(rule).collect(),
            None => {
                Err(format!("The rules must be a list, such as (diagonal), not {}", self.brief()))
            }
        }
    }
}

/// The kind of the rule with this name and these arguments, or a sentence on what is wrong.
/// `rule` prints it as the user wrote it.
pub fn check(
    name: &str,
    arguments: &[Datum],
    rule: impl Fn() -> String,
) -> Result<&'static Kind, String> {
    let Some(Entry { kind, forms, .. }) = ENTRIES.iter().find(|entry| entry.name == name) else {
        let advice = suggestion(name).map(|meant| format!("; did you mean {meant}?"));
        return Err(format!("Unknown rule {}{}", rule(), advice.unwrap_or_default()));
    };
    let mut detail = String::new();
    for form in forms {
        match fit_all(form, arguments, 1) {
            Ok(()) => return Ok(kind),
            Err(fault) => detail = fault,
        }
    }
    Err(format!("The rule {} should be {}{detail}", rule(), kind.usage()))
}

/// Each way to write each rule, with what the rule means.
pub fn forms() -> impl Iterator<Item = (Datum, &'static str)> {
    ENTRIES.iter().flat_map(|Entry { kind, name, forms }| {
        forms.iter().map(|arguments| (Datum::call(name, arguments), kind.key))
    })
}

/// Matches `data` against `form`. The error is a detail to append to the message, and may be empty.
fn fit_all(form: &[Datum], data: &[Datum], least_repeats: usize) -> Result<(), String> {
    let repeated = match form {
        [fixed @ .., item, Datum::Atom(dots)] if dots == "..." => Some((fixed, item.clone())),
        [fixed @ .., Datum::Atom(last)] => {
            last.strip_suffix("...").map(|item| (fixed, Datum::symbol(item)))
        }
        _ => None,
    };
    let fixed = match &repeated {
        Some((fixed, _)) if data.len() >= fixed.len() + least_repeats => fixed,
        None if data.len() == form.len() => form,
        _ => return Err(String::new()),
    };
    let items = fixed.iter().chain(repeated.iter().map(|(_, item)| item).cycle());
    items.zip(data).try_for_each(|(item, datum)| fit(item, datum))
}

fn fit(item: &Datum, datum: &Datum) -> Result<(), String> {
    let is_cell = |datum: &Datum| datum.as_square().is_some();
    let (fits, need) = match (item, item.text().unwrap_or_default()) {
        (Datum::List(form), _) => match datum.as_list() {
            Some(data) => return fit_all(form, data, 0),
            None => (false, "a list"),
        },
        (_, "CELL") => (is_cell(datum), "a cell, such as r4c7 or (4 . 7)"),
        (_, "EDGE") => (is_cell(datum), "a place outside the board, such as r0c3"),
        (_, "HEAD") => {
            let is_pill = |cells: &[Datum]| !cells.is_empty() && cells.iter().all(is_cell);
            (is_cell(datum) || datum.as_list().is_some_and(is_pill), "a cell or a list of cells")
        }
        (_, "MAP" | "KIND" | "WAY") => (datum.text().is_some(), "a word"),
        (_, name) if name.starts_with(char::is_uppercase) => {
            (datum.as_integer().is_some(), "a small whole number")
        }
        _ => return if item == datum { Ok(()) } else { Err(String::new()) },
    };
    if fits { Ok(()) } else { Err(format!(": {} is not {need}", datum.brief())) }
}

/// The name that is nearest to `name`, or else one that holds it or is part of it.
fn suggestion(name: &str) -> Option<&'static str> {
    let name: String = name.chars().take(40).flat_map(char::to_lowercase).collect();
    let names = || ENTRIES.iter().map(|entry| entry.name.as_str());
    let nearest = names().map(|known| (slips(&name, known), known)).min();
    let near = nearest.filter(|&(slips, _)| slips <= MAX_SLIPS && 2 * slips < name.len());
    let overlaps = |known: &&str| name.len() > 3 && (name.contains(known) || known.contains(&name));
    near.map(|(_, known)| known)
        .or_else(|| names().filter(overlaps).max_by_key(|known| known.len()))
}

/// How many letters must be added, dropped or changed to turn one word into the other.
fn slips(one: &str, other: &str) -> usize {
    let mut row: Vec<_> = (0..=other.len()).collect();
    for (index, letter) in one.bytes().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for (place, other_letter) in other.bytes().enumerate() {
            let changed = diagonal + usize::from(letter != other_letter);
            diagonal = row[place + 1];
            row[place + 1] = changed.min(diagonal + 1).min(row[place] + 1);
        }
    }
    row[other.len()]
}
