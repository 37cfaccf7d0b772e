//! The phrases that the steps' sentences are made of.

use super::prelude::*;
use crate::model::Symbols;

/// The most clauses in one line of a step.
const CLAUSES_PER_LINE: usize = 2;

pub struct Wording<'a> {
    pub rules: &'a Rules,
    pub symbols: Symbols,
}

impl Wording<'_> {
    pub fn cell(&self, cell: Cell) -> String {
        self.rules.layout().cell_name(cell)
    }

    pub fn digit(&self, digit: Digit) -> String {
        self.symbols.write(digit)
    }

    pub fn region(&self, region: usize) -> String {
        self.rules.regions()[region].name()
    }

    pub fn cells(&self, cells: &[Cell], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), conjunction)
    }

    /// "rows 1 and 3", or "row 1 and box 2". A run of `min_run` or more is "rows 1 to 3".
    pub fn regions(&self, regions: &[usize], min_run: usize) -> String {
        let names: Vec<_> = regions.iter().map(|&region| self.region(region)).collect();
        let noun = names[0].split(' ').next().unwrap_or_default();
        let numbers: Option<Vec<usize>> =
            names.iter().map(|name| name.strip_prefix(noun)?.trim().parse().ok()).collect();
        match numbers {
            Some(numbers) if numbers.len() > 1 => {
                let ending = if noun.ends_with('x') { "es" } else { "s" };
                format!(
                    "{noun}{ending} {}",
                    list(runs(&numbers, min_run, |it| it.to_string()), "and")
                )
            }
            _ => list(names.into_iter(), "and"),
        }
    }

    /// With "or", a long run of digits is "3 to 7".
    pub fn digits(&self, digits: Digits, conjunction: &str) -> String {
        let digits: Vec<_> = digits.iter().map(usize::from).collect();
        let long = if conjunction == "or" { 4 } else { usize::MAX };
        list(runs(&digits, long, |digit| self.digit(digit as Digit)), conjunction)
    }

    /// "r1c1 is 5", or "r1c2 and r1c3 cannot be 4 or 7, and r2c2 cannot be 4".
    pub fn outcome(&self, place: &[Candidate], eliminate: &[Candidate]) -> String {
        join(self.outcomes(place, eliminate), ", and ")
    }

    /// The clauses of an [`outcome`](Self::outcome).
    pub fn outcomes(&self, place: &[Candidate], eliminate: &[Candidate]) -> Vec<String> {
        let of_cells = eliminate.chunk_by(|one, next| one.0 == next.0);
        let losses =
            of_cells.map(|lost| (lost[0].0, lost.iter().map(|&(_, digit)| digit).collect()));
        let lost = self.grouped(losses, |cells, digits| format!("{cells} cannot be {digits}"));
        let placed =
            place.iter().map(|&(at, it)| format!("{} is {}", self.cell(at), self.digit(it)));
        (!place.is_empty()).then(|| list(placed, "and")).into_iter().chain(lost).collect()
    }

    /// Groups the cells that have the same digits, and writes a `clause` for each group.
    pub fn grouped(
        &self,
        sets: impl Iterator<Item = (Cell, Digits)>,
        clause: impl Fn(String, String) -> String,
    ) -> Vec<String> {
        let mut groups: Vec<(Digits, Vec<Cell>)> = Vec::new();
        for (cell, own) in sets {
            match groups.iter_mut().find(|(digits, _)| *digits == own) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((own, vec![cell])),
            }
        }
        let write = |(digits, cells): (_, Vec<_>)| {
            clause(self.cells(&cells, "and"), self.digits(digits, "or"))
        };
        groups.into_iter().map(write).collect()
    }
}

/// `clauses` in short lines. The first line starts with `first`, and each other with `next`.
pub fn in_lines(first: &str, next: &str, clauses: &[String]) -> String {
    let lines = clauses.chunks(CLAUSES_PER_LINE).map(|line| line.join(", and "));
    format!("{first} {}", lines.collect::<Vec<_>>().join(&format!("\n{next} ")))
}

/// The names of rising `numbers`, with each run of `long` or more as "first to last".
fn runs(
    numbers: &[usize],
    long: usize,
    name: impl Fn(usize) -> String,
) -> impl Iterator<Item = String> {
    numbers.chunk_by(|one, next| one + 1 == *next).flat_map(move |run| match run {
        &[first, .., last] if run.len() >= long => {
            vec![format!("{} to {}", name(first), name(last))]
        }
        _ => run.iter().map(|&number| name(number)).collect(),
    })
}

/// "a, b and c".
pub fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    join(items.collect(), &format!(" {conjunction} "))
}

fn join(mut items: Vec<String>, before_last: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + before_last + &last }
}

pub fn capitalise(mut phrase: String) -> String {
    phrase.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    phrase
}
