//! The phrases that the steps' sentences are made of.

use super::board::Candidate;
use crate::digits::{Digit, Digits};
use crate::grid::{Cell, cell_name};
use crate::rules::Rules;
use crate::symbols::Symbols;

pub struct Words<'a> {
    pub rules: &'a Rules,
    pub symbols: Symbols,
}

impl Words<'_> {
    pub fn cell(&self, cell: Cell) -> String {
        cell_name(cell, self.rules.side())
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

    pub fn digits(&self, digits: Digits, conjunction: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), conjunction)
    }

    /// "r1c1 is 5", or "r1c2 and r1c3 cannot be 4 or 7, and r2c2 cannot be 4".
    pub fn outcome(&self, place: &[Candidate], eliminate: &[Candidate]) -> String {
        let mut losses: Vec<(Digits, Vec<Cell>)> = Vec::new();
        for of_cell in eliminate.chunk_by(|one, next| one.0 == next.0) {
            let (cell, lost) = (of_cell[0].0, of_cell.iter().map(|&(_, digit)| digit).collect());
            match losses.iter_mut().find(|(digits, _)| *digits == lost) {
                Some((_, cells)) => cells.push(cell),
                None => losses.push((lost, vec![cell])),
            }
        }
        let placed = place
            .iter()
            .map(|&(cell, digit)| format!("{} is {}", self.cell(cell), self.digit(digit)));
        let eliminated = losses.iter().map(|(digits, cells)| {
            format!("{} cannot be {}", self.cells(cells, "and"), self.digits(*digits, "or"))
        });
        join(placed.chain(eliminated).collect(), ", and ")
    }
}

/// "a, b and c".
pub fn list(items: impl Iterator<Item = String>, conjunction: &str) -> String {
    join(items.collect(), &format!(" {conjunction} "))
}

fn join(mut items: Vec<String>, before_last: &str) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { items.join(", ") + before_last + &last }
}

/// `phrase`, to start a sentence.
pub fn capital(mut phrase: String) -> String {
    phrase.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    phrase
}
