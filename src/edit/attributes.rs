//! New values on a grid's attribute lines, with as little else changed as can be.

use super::Edit;
use super::cells::difference;
use super::heading::Heading;
use crate::formats::attributes::{Attributes, KEYWORD};
use crate::formats::read::Found;
use crate::rules::{Datum, Rule};

/// Gives each key of `values` its value, or takes it out. Any `rules` replace all the others.
pub fn set_attributes(
    text: &str,
    found: &Found,
    values: &[(&str, Option<Datum>)],
    rules: Option<&[Rule]>,
) -> Vec<Edit> {
    let (top, margin) = (found.extent.lines.start, &text[found.extent.margin.clone()]);
    let start = found.attributes.start.unwrap_or(top);
    let mut unwritten = values.to_vec();
    unwritten.retain(|(_, value)| value.is_some());
    let mut lines = Vec::new();
    for line in text[start..top].split_inclusive('\n') {
        let keyword = line.find("#+").filter(|&at| Attributes::is_own_line(&line[at..]));
        let (head, rest) = line.split_at(keyword.map_or(line.len(), |at| at + KEYWORD.len()));
        let old = Datum::read_all(rest).unwrap_or_default();
        let mut new = Vec::new();
        for pair in old.chunks(2) {
            let is_key = |(key, _): &(&str, _)| pair[0].text() == Some(key);
            if let Some(index) = unwritten.iter().position(is_key) {
                new.extend([pair[0].clone()].into_iter().chain(unwritten.remove(index).1));
            } else if !(values.iter().any(is_key) || rules.is_some() && is_key(&(":rules", None))) {
                new.extend_from_slice(pair);
            }
        }
        lines.push((line, head, old, new));
    }
    // The keys that are new join the last line that stays, or else get one of their own.
    let pairs = unwritten.into_iter().flat_map(|(key, value)| [Some(Datum::symbol(key)), value]);
    let (mut added, mut pairs) = (String::new(), Vec::from_iter(pairs.flatten()));
    if let Some((.., new)) =
        lines.iter_mut().rfind(|(.., new)| new.iter().any(|it| it.text() == Some(":givens")))
    {
        new.append(&mut pairs);
    }
    let own = Some(written(KEYWORD, &pairs)).filter(|_| !pairs.is_empty());
    for line in
        Heading::default().rules(rules.unwrap_or(&[])).0.split_inclusive('\n').chain(own.as_deref())
    {
        added.extend([margin, line]);
    }
    let (mut edits, mut at) = (Vec::new(), start);
    for (line, head, old, new) in lines {
        if old != new {
            let new = if new.is_empty() { String::new() } else { written(head, &new) };
            edits.push(difference(at, line, &new, None));
        }
        at += line.len();
    }
    edits.extend((!added.is_empty()).then(|| Edit::new(top..top, added)));
    edits
}

fn written(head: &str, data: &[Datum]) -> String {
    data.iter().fold(head.to_owned(), |line, datum| format!("{line} {datum}")) + "\n"
}
