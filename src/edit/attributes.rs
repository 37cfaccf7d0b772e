//! New values on a grid's attribute lines, with as little else changed as can be.

use super::Edit;
use super::cells::difference;
use crate::formats::attributes::{Attributes, KEYWORD};
use crate::formats::read::Found;
use crate::formats::write::AttributeLines;
use crate::rules::{Datum, Rule};

/// One line between a grid's first attribute line and the grid.
struct OldLine<'t> {
    text: &'t str,
    /// Up to the end of its keyword, or all of it if it is some other line.
    head: &'t str,
    /// Its keys and values, as they were and as they are to be.
    old: Vec<Datum>,
    new: Vec<Datum>,
}

impl<'t> OldLine<'t> {
    fn read(text: &'t str) -> Self {
        let keyword = text.find("#+").filter(|&at| Attributes::is_own_line(&text[at..]));
        let (head, rest) = text.split_at(keyword.map_or(text.len(), |at| at + KEYWORD.len()));
        let old = Datum::read_all(rest).unwrap_or_default();
        Self { text, head, new: old.clone(), old }
    }

    /// Gives `key` the `value`, which is taken, or else removes that key.
    fn set(&mut self, key: &str, value: &mut Option<Datum>) {
        let updated = |pair: &[Datum]| match pair[0].text() == Some(key) {
            true => value.take().map_or(Vec::new(), |value| vec![pair[0].clone(), value]),
            false => pair.to_vec(),
        };
        self.new = self.new.chunks(2).flat_map(updated).collect();
    }

    fn has(&self, key: &str) -> bool {
        self.new.chunks(2).any(|pair| pair[0].text() == Some(key))
    }

    /// The edit of this line, which starts `at`, if it has changed. An emptied line goes.
    fn edit(&self, at: usize) -> Option<Edit> {
        (self.old != self.new).then(|| difference(at, self.text, &line(self.head, &self.new), None))
    }
}

/// Gives each key of `values` its value, or takes it out. Any `rules` replace all the others.
pub fn set_attributes(
    text: &str,
    found: &Found,
    values: Vec<(&str, Option<Datum>)>,
    rules: Option<&[Rule]>,
) -> Vec<Edit> {
    let (top, margin) = (found.extent.lines.start, &text[found.extent.margin.clone()]);
    let start = found.attributes.start.unwrap_or(top);
    let mut lines = Vec::from_iter(text[start..top].split_inclusive('\n').map(OldLine::read));
    let mut new_pairs = Vec::new();
    for (key, mut value) in values.into_iter().chain(rules.map(|_| (":rules", None))) {
        lines.iter_mut().for_each(|line| line.set(key, &mut value));
        new_pairs.extend(value.into_iter().flat_map(|value| [Datum::symbol(key), value]));
    }
    // New keys join the line that has the clues, or else get one of their own.
    if let Some(line) = lines.iter_mut().rfind(|line| line.has(":givens")) {
        line.new.append(&mut new_pairs);
    }
    let added =
        AttributeLines::default().rules(rules.unwrap_or(&[])).0 + &line(KEYWORD, &new_pairs);
    let added = String::from_iter(added.split_inclusive('\n').flat_map(|line| [margin, line]));
    let (mut edits, mut at) = (Vec::new(), start);
    for line in lines {
        edits.extend(line.edit(at));
        at += line.text.len();
    }
    edits.extend((!added.is_empty()).then(|| Edit::new(top..top, added)));
    edits
}

/// The line of `head` and `data`, or nothing if there are no data.
fn line(head: &str, data: &[Datum]) -> String {
    let [key, rest @ ..] = data else { return String::new() };
    let rest = Vec::from_iter(rest.iter().map(Datum::to_string)).join(" ");
    AttributeLines::default().line(&key.to_string(), Some(rest)).0.replacen(KEYWORD, head, 1)
}
