//! Finding the *failed literals* of a position: the candidates that lead to a contradiction.
//!
//! A nested chain asks for these again and again, and a tree for each candidate would be too slow.
//! So many candidates are tried at once, one per bit, and trees are built only for those used.

use std::ops::Range;

use super::*;
use crate::explain::sets::BitSet;

/// The chains that may be used within another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum InnerChain {
    Linear,
    /// Cell and region forcing chains.
    Multiple,
    Dynamic,
}

/// The candidates that are tried at once.
const BATCH: usize = 256;
type Trials = BitSet<{ BATCH / 64 }>;

/// Lists of candidates, each known by its index in [`FailedLiterals::candidates`].
#[derive(Default)]
struct FlatLists {
    members: Vec<u16>,
    spans: Vec<Range<usize>>,
}

impl FlatLists {
    fn push(&mut self, members: impl Iterator<Item = u16>) {
        let start = self.members.len();
        self.members.extend(members);
        self.spans.push(start..self.members.len());
    }

    fn get(&self, list: usize) -> &[u16] {
        &self.members[self.spans[list].clone()]
    }

    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        self.spans.iter().map(|span| &self.members[span.clone()])
    }
}

pub struct FailedLiterals {
    inner: InnerChain,
    candidates: Vec<Candidate>,
    /// For each candidate, those that it rules out.
    clashes: FlatLists,
    /// The same as sets, for each batch of trials in turn.
    ruled_out_by: Vec<Trials>,
    /// Each cell's candidates, and each digit's places in each region.
    options: FlatLists,
    /// The lists of `options` that can force a candidate in the current position. `wide` has the
    /// longer ones, which can only become empty.
    forcing: FlatLists,
    wide: FlatLists,
    /// For each candidate, the trials that make it true, and false.
    on: Vec<Trials>,
    off: Vec<Trials>,
}

impl FailedLiterals {
    pub fn new(board: &Board, graph: &ImplicationGraph, inner: InnerChain) -> Self {
        let candidates: Vec<_> = board.all_candidates().collect();
        let mut numbers = Literal::table::<u16>(board);
        for (number, &candidate) in (0..).zip(&candidates) {
            numbers[Literal::positive(candidate).index()] = number;
        }
        let number = |candidate| numbers[Literal::positive(candidate).index()];
        let (mut clashes, mut options) = (FlatLists::default(), FlatLists::default());
        let count = candidates.len();
        let mut ruled_out_by = vec![Trials::EMPTY; count * count.div_ceil(BATCH)];
        for (trial, &candidate) in candidates.iter().enumerate() {
            let denials = graph.implied_by(Literal::positive(candidate)).iter();
            clashes.push(denials.map(|(denial, _)| number(denial.candidate())));
            for &other in clashes.get(trial) {
                ruled_out_by[trial / BATCH * count + usize::from(other)].insert(trial % BATCH);
            }
        }
        for cell in board.cells().filter(|&cell| board.is_blank(cell)) {
            options.push(board.among(cell, Digits(!0)).map(number));
        }
        for region in board.full_regions() {
            for (digit, places) in (1..).zip(board.places_by_digit(region)).filter(|it| it.1 != 0) {
                options.push(board.cells_at(region, places).map(|cell| number((cell, digit))));
            }
        }
        let (on, off) = (vec![Trials::EMPTY; count], vec![Trials::EMPTY; count]);
        let (forcing, wide) = Default::default();
        Self { inner, candidates, clashes, ruled_out_by, options, forcing, wide, on, off }
    }

    /// The candidates of `position` that fail soonest in each batch, and so have the shortest
    /// chains.
    pub fn refuted(
        &mut self,
        position: &Remaining,
        search: &mut StepSearch,
    ) -> Result<Vec<Candidate>> {
        let is_left: Vec<_> = self.candidates.iter().map(|&it| position.has(it)).collect();
        self.classify_options(&is_left);
        let (count, mut refuted) = (self.candidates.len(), Vec::new());
        for first in (0..count).step_by(BATCH) {
            let (size, mut tried) = (BATCH.min(count - first), Trials::EMPTY);
            self.off.copy_from_slice(&self.ruled_out_by[first / BATCH * count..][..count]);
            self.on.fill(Trials::EMPTY);
            for trial in (0..size).filter(|trial| is_left[first + trial]) {
                tried.insert(trial);
                self.on[first + trial].insert(trial);
            }
            let failed = loop {
                search.tick(self.options.members.len() / 4 + 2 * self.forcing.members.len())?;
                let has_grown = self.propagate(tried);
                let failed = self.failed(tried);
                if !has_grown || !failed.is_empty() {
                    break failed;
                }
            };
            refuted.extend(failed.iter().map(|trial| self.candidates[first + trial]));
        }
        Ok(refuted)
    }

    fn classify_options(&mut self, is_left: &[bool]) {
        for lists in [&mut self.forcing, &mut self.wide] {
            lists.members.clear();
            lists.spans.clear();
        }
        for options in self.options.iter() {
            let left = options.iter().copied().filter(|&option| is_left[usize::from(option)]);
            match (left.clone().count(), self.inner) {
                (2, _) | (3.., InnerChain::Dynamic) => self.forcing.push(left),
                (3.., InnerChain::Multiple) => self.wide.push(left),
                _ => {}
            }
        }
    }

    /// Makes true, in each trial, the options that are the last of their list. Returns whether any
    /// was.
    fn propagate(&mut self, tried: Trials) -> bool {
        let mut has_grown = false;
        for options in self.forcing.iter() {
            let (mut once, mut twice) = (Trials::EMPTY, Trials::EMPTY);
            for &option in options {
                let open = tried - self.off[usize::from(option)];
                (once, twice) = (once | open, twice | (once & open));
            }
            let alone = once - twice;
            for option in options.iter().map(|&option| usize::from(option)) {
                let new = alone - (self.off[option] | self.on[option]);
                if !new.is_empty() {
                    has_grown = true;
                    self.on[option] = self.on[option] | new;
                    for other in self.clashes.get(option).iter().map(|&other| usize::from(other)) {
                        self.off[other] = self.off[other] | new;
                    }
                }
            }
        }
        has_grown
    }

    /// Those of `tried` that have left a list with no option.
    fn failed(&self, tried: Trials) -> Trials {
        let lists = self.forcing.iter().chain(self.wide.iter());
        lists.fold(Trials::EMPTY, |failed, options| {
            failed | options.iter().fold(tried, |all, &option| all & self.off[usize::from(option)])
        })
    }
}
