//! One deduction.

use std::fmt;
use std::sync::Arc;

use super::sets::Candidate;
use super::technique::{Grade, Technique};
use super::words::{Words, in_lines};
use crate::model::{Cell, Digits, Symbols};
use crate::rules::Rules;

/// Writes what comes before the "so", a sentence a line. None may start with a cell, whose name
/// has no capital.
type Reason = dyn Fn(&Words, &Step) -> String + Send + Sync;

/// For each numbered line of a reason that makes a candidate true, that candidate and the number.
type Numbering = dyn Fn(&Words, &Step) -> Vec<(Candidate, usize)> + Send + Sync;

/// An inference from one candidate to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Candidate,
    pub to: Candidate,
    /// A strong link makes `to` true, and a weak one makes it false.
    pub is_strong: bool,
}

#[derive(Clone)]
pub struct Step {
    pub technique: Technique,
    /// In tenths. Of a technique that is not rated, it only tells longer steps from shorter.
    pub rating: u8,
    pub place: Vec<Candidate>,
    /// Not counting the candidates that a placement rules out.
    pub eliminate: Vec<Candidate>,
    /// The pattern, each cell once.
    pub cells: Vec<Cell>,
    /// The candidates of `cells` that make the pattern. A chain has its `links` instead.
    pub digits: Digits,
    /// What the reason calls some of the cells: "pivot", "fin".
    pub parts: Vec<(&'static str, Vec<Cell>)>,
    pub links: Vec<Link>,
    /// What the step relies on: in each cell, that those of these digits which are gone stay gone.
    pub(super) premises: Vec<(Cell, Digits)>,
    /// The index of the one condition that it reasons from.
    pub(super) condition: Option<usize>,
    reason: Arc<Reason>,
    pub(super) numbering: Option<Arc<Numbering>>,
}

impl Step {
    /// A step that does nothing yet. `reason` is called later, with the finished step.
    pub(super) fn new(
        Grade { technique, rating }: Grade,
        cells: impl IntoIterator<Item = Cell>,
        reason: impl Fn(&Words, &Step) -> String + Send + Sync + 'static,
    ) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        let (place, eliminate, digits, parts, links, premises, condition) = Default::default();
        let reason = Arc::new(reason);
        Self {
            technique,
            rating,
            place,
            eliminate,
            cells,
            digits,
            parts,
            links,
            premises,
            condition,
            reason,
            numbering: None,
        }
    }

    pub(super) fn placing(self, candidate: Candidate) -> Self {
        Self { place: vec![candidate], ..self }
    }

    pub(super) fn eliminating(self, mut eliminate: Vec<Candidate>) -> Self {
        eliminate.sort_unstable();
        eliminate.dedup();
        Self { eliminate, ..self }
    }

    pub(super) fn about(self, digits: Digits) -> Self {
        Self { digits, ..self }
    }

    pub(super) fn part(
        mut self,
        name: &'static str,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Self {
        self.parts.push((name, cells.into_iter().collect()));
        self
    }

    pub(super) fn linking(mut self, from: Candidate, to: Candidate, is_strong: bool) -> Self {
        self.links.push(Link { from, to, is_strong });
        self
    }

    /// Notes that the step rests on `cells` having no more of `digits` than they have.
    pub(super) fn lacking(mut self, digits: Digits, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.premises.extend(cells.into_iter().map(|cell| (cell, digits)));
        self
    }

    /// Notes that the step rests on `cells` having no further candidate.
    pub(super) fn given_cells(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.lacking(Digits(u32::MAX), cells)
    }

    /// The deduction as short sentences without final stops. They end with what follows.
    pub fn lines(&self, rules: &Rules, symbols: Symbols) -> Vec<String> {
        let words = &Words { rules, symbols };
        let outcome = in_lines("So", "And", &words.outcomes(&self.place, &self.eliminate));
        (self.reason)(words, self).lines().chain(outcome.lines()).map(str::to_owned).collect()
    }

    /// How many lines the reason takes.
    pub(super) fn length(&self, rules: &Rules) -> usize {
        (self.reason)(&Words { rules, symbols: Symbols::default() }, self).lines().count()
    }

    /// The [`lines`](Self::lines) run together.
    pub fn text(&self, rules: &Rules, symbols: Symbols) -> String {
        let reason = (self.reason)(&Words { rules, symbols }, self);
        let so = if reason.contains('\n') { ". So" } else { ", so" };
        format!("{}{so} {}", reason.replace('\n', ". "), self.outcome(rules, symbols))
    }

    /// "r1c1 is 5", or "r1c2 cannot be 4".
    pub fn outcome(&self, rules: &Rules, symbols: Symbols) -> String {
        Words { rules, symbols }.outcome(&self.place, &self.eliminate)
    }

    /// The candidates that a chain's lines make true, each with the number of its line.
    pub fn numbered(&self, rules: &Rules) -> Vec<(Candidate, usize)> {
        let words = &Words { rules, symbols: Symbols::default() };
        self.numbering.as_ref().map(|numbering| numbering(words, self)).unwrap_or_default()
    }
}

impl fmt::Debug for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { technique, rating, place, eliminate, cells, .. } = self;
        write!(f, "{technique:?} ({rating}) at {cells:?}: place {place:?}, eliminate {eliminate:?}")
    }
}
