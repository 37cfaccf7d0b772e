//! Where a key means more than our rule of that name, it is spelled out with `allowed` or `region`.

use std::collections::{BTreeSet, HashSet};

use crate::formats::confirm::{Doubt, Risk};
use crate::formats::decoded::{are_boxes, box_rules, cage};
use crate::model::{Cell, Layout};
use crate::rules::{Datum, Rule};

/// Stands for a quadruple on a list of cells that form no square, until it is spelled out.
pub const QUADRUPLE_ANYWHERE: &str = "quadruple-on";

/// The most rows of digits that are tried for one `allowed` rule, and for all those of a link.
const MAX_ROWS: usize = 1 << 16;
const MAX_ROWS_IN_ALL: usize = 1 << 18;

pub struct Speller {
    layout: Layout,
    /// Empty if the board has its default boxes.
    regions: Vec<Vec<Cell>>,
    /// The cells of each `xv` that shows no letter.
    blank_letters: Vec<Vec<Datum>>,
    rows_left: usize,
}

impl Speller {
    pub fn new(layout: Layout, regions: Vec<Vec<Cell>>, blank_letters: Vec<Vec<Datum>>) -> Self {
        Self { layout, regions, blank_letters, rows_left: MAX_ROWS_IN_ALL }
    }

    /// `rules`, with those spelled out that need it. One that cannot be is a doubt.
    pub fn restate(mut self, rules: &[Rule], doubts: &mut Vec<Doubt>) -> Vec<Rule> {
        let (mut restated, mut seen) = (Vec::new(), HashSet::new());
        for rule in rules.iter().filter(|&rule| seen.insert(rule)) {
            match self.spell(rule, rules) {
                Some(spelled) => restated.extend(spelled),
                None => {
                    let text = format!("{}, as this link means it", rule.to_datum().brief());
                    doubts.push(Doubt::new(Risk::Contradicts, text));
                }
            }
        }
        restated
    }

    fn spell(&mut self, rule: &Rule, all: &[Rule]) -> Option<Vec<Rule>> {
        let digit_count = self.layout.digit_count();
        match rule.name() {
            "all-ratios" if !has_only_usual_ratios(all) => {
                let ratios = shown_ratios(all);
                let dots = pairs(all, |dot| ["difference", "ratio"].contains(&dot.name()));
                self.ban(dots, |low, high| high % low == 0 && ratios.contains(&(high / low)))
            }
            "all-xv" if !self.blank_letters.is_empty() => {
                let mut letters = pairs(all, |letter| letter.name() == "sum");
                letters.extend(self.blank_letters.iter().cloned());
                self.ban(letters, |low, high| [5, 10].contains(&(low + high)))
            }
            "entropic" if !digit_count.is_multiple_of(3) => self.entropic(rule.arguments()),
            "disjoint" if self.is_jigsaw() => {
                let group = |place| Vec::from_iter(self.regions.iter().map(|cells| cells[place]));
                Some((0..digit_count).map(|place| cage(0, &group(place), &self.layout)).collect())
            }
            "region-sum" if !self.regions.is_empty() && !are_boxes(&self.regions, &self.layout) => {
                self.region_sum(rule.arguments())
            }
            QUADRUPLE_ANYWHERE => {
                let (cells, digits) = rule.arguments().split_first()?;
                let digits: Vec<_> = digits.iter().filter_map(Datum::as_integer).take(5).collect();
                let count = |row: &[i64], digit| row.iter().filter(|&it| it == digit).count();
                let holds =
                    |row: &[i64]| digits.iter().all(|it| count(row, it) >= count(&digits, it));
                Some(vec![self.allowed(cells.as_list().filter(|it| it.len() <= 4)?, holds)?])
            }
            _ => Some(vec![rule.clone()]),
        }
    }

    fn is_jigsaw(&self) -> bool {
        box_rules(&self.regions, &self.layout).iter().any(|rule| rule.name() == "jigsaw")
    }

    /// Cells side by side that are not among `marked` hold no two digits that are `banned`.
    fn ban(
        &mut self,
        marked: HashSet<Vec<Datum>>,
        banned: impl Fn(i64, i64) -> bool,
    ) -> Option<Vec<Rule>> {
        let (layout, mut rules) = (self.layout, Vec::new());
        for cell in layout.cells() {
            let (row, column) = layout.position(cell);
            let beside = [layout.cell_at(row, column + 1), layout.cell_at(row + 1, column)];
            for other in beside.into_iter().flatten() {
                let pair = [cell, other].map(|cell| Datum::of_cell(cell, layout));
                let reversed = [pair[1].clone(), pair[0].clone()];
                if !marked.contains(&pair[..]) && !marked.contains(&reversed[..]) {
                    let holds = |row: &[i64]| !banned(row[0].min(row[1]), row[0].max(row[1]));
                    rules.push(self.allowed(&pair, holds)?);
                }
            }
        }
        Some(rules)
    }

    /// The low and the high digits are as many as each other, and as near a third as can be.
    fn entropic(&mut self, line: &[Datum]) -> Option<Vec<Rule>> {
        let highest = self.layout.digit_count() as i64;
        let outer = (highest + 1) / 3;
        let third = |digit: &i64| u8::from(*digit > outer) + u8::from(*digit > highest - outer);
        let holds = |row: &[i64]| BTreeSet::from_iter(row.iter().map(third)).len() == row.len();
        line.windows(line.len().min(3)).map(|cells| self.allowed(cells, holds)).collect()
    }

    /// The line passes over cells of no region as if they were not on it.
    fn region_sum(&mut self, line: &[Datum]) -> Option<Vec<Rule>> {
        let region_of = |datum: &Datum| {
            let (row, column) = datum.as_coordinates()?;
            let index = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
            let cell = self.layout.cell_at(index(row)?, index(column)?)?;
            self.regions.iter().position(|cells| cells.contains(&cell))
        };
        let line: Vec<_> = line.iter().filter(|cell| region_of(cell).is_some()).cloned().collect();
        let mut stretches: Vec<_> = line.chunk_by(|a, b| region_of(a) == region_of(b)).collect();
        stretches.sort_by_key(|stretch| stretch.len());
        let Some((&shortest, others)) = stretches.split_first() else { return Some(Vec::new()) };
        let holds =
            |row: &[i64]| 2 * row[..shortest.len()].iter().sum::<i64>() == row.iter().sum::<i64>();
        others.iter().map(|&other| self.allowed(&[shortest, other].concat(), holds)).collect()
    }

    /// The rule that the digits in `cells` satisfy `holds`, unless there are too many to try.
    fn allowed(&mut self, cells: &[Datum], holds: impl Fn(&[i64]) -> bool) -> Option<Rule> {
        let base = self.layout.digit_count();
        let count = base.checked_pow(cells.len() as u32).filter(|&count| count <= MAX_ROWS)?;
        self.rows_left = self.rows_left.checked_sub(count)?;
        let row = |index: usize| {
            let places = (0..cells.len() as u32).rev();
            Vec::from_iter(places.map(|place| (index / base.pow(place) % base) as i64 + 1))
        };
        let rows = (0..count).map(row).filter(|row| holds(row));
        let rows = Datum::list(rows.map(|row| Datum::list(row.into_iter().map(Datum::integer))));
        Some(Rule::new("allowed", [rows].into_iter().chain(cells.iter().cloned())))
    }
}

/// A link's negative rule bans the ratios that its dots show, while ours bans 1 to 2.
pub fn has_only_usual_ratios(rules: &[Rule]) -> bool {
    shown_ratios(rules).iter().all(|&ratio| ratio == 2)
}

fn shown_ratios(rules: &[Rule]) -> BTreeSet<i64> {
    let dots = rules.iter().filter(|rule| rule.name() == "ratio");
    dots.filter_map(|dot| dot.arguments().first()?.as_integer()).collect()
}

/// The cells of the rules that satisfy `is_mark`, each of which starts with a number.
fn pairs(rules: &[Rule], is_mark: impl Fn(&Rule) -> bool) -> HashSet<Vec<Datum>> {
    rules.iter().filter(|rule| is_mark(rule)).map(|rule| rule.arguments()[1..].to_vec()).collect()
}
