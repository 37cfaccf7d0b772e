//! Trying every candidate of a position at once, each in a bit of its own.
//!
//! A nested chain asks again and again which candidates refute themselves. Growing a tree for each
//! would be too slow, so this only answers, and trees are grown for the few answers that are used.

use std::ops::Range;

use super::claim::Claim;
use super::graph::Graph;
use super::pencil::Pencil;
use crate::explain::techniques::prelude::*;

/// The chains that may be used within another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inner {
    Linear,
    /// Cell and region forcing chains.
    Multiple,
    Dynamic,
}

const WORDS: usize = 4;
const LANES: usize = 64 * WORDS;

/// A set of the candidates on trial.
#[derive(Clone, Copy, Default, PartialEq)]
struct Trials([u64; WORDS]);

impl Trials {
    const ALL: Self = Self([!0; WORDS]);

    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }

    fn or(self, other: Self) -> Self {
        self.with(other, |one, other| one | other)
    }

    fn and(self, other: Self) -> Self {
        self.with(other, |one, other| one & other)
    }

    fn without(self, other: Self) -> Self {
        self.with(other, |one, other| one & !other)
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn insert(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    fn contains(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 != 0
    }
}

/// Lists of candidates, which go by their index in [`Prober::candidates`].
#[derive(Default)]
struct Lists {
    members: Vec<u16>,
    spans: Vec<Range<usize>>,
}

impl Lists {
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

pub struct Prober {
    inner: Inner,
    candidates: Vec<Candidate>,
    /// For each candidate, those that it rules out.
    clashes: Lists,
    /// The same as sets, for each batch of trials in turn.
    ruled_out_by: Vec<Trials>,
    /// Each cell's candidates, and each digit's places in each region.
    options: Lists,
    /// The lists of `options` that can force a candidate in the current position. `wide` has the
    /// longer ones, which can only become empty.
    forcing: Lists,
    wide: Lists,
    /// For each candidate, the trials that make it true, and false.
    on: Vec<Trials>,
    off: Vec<Trials>,
}

impl Prober {
    pub fn new(board: &Board, graph: &Graph, inner: Inner) -> Self {
        let candidates: Vec<_> = board.all_candidates().collect();
        let mut numbers = Claim::table::<u16>(board);
        (0..)
            .zip(&candidates)
            .for_each(|(number, &it)| numbers[Claim::holding(it).index()] = number);
        let number = |candidate| numbers[Claim::holding(candidate).index()];
        let (mut clashes, mut options) = (Lists::default(), Lists::default());
        let count = candidates.len();
        let mut ruled_out_by = vec![Trials::default(); count * count.div_ceil(LANES)];
        for (trial, &candidate) in candidates.iter().enumerate() {
            let denials = graph.after(Claim::holding(candidate)).iter();
            clashes.push(denials.map(|(denial, _)| number(denial.candidate())));
            for &other in clashes.get(trial) {
                ruled_out_by[trial / LANES * count + usize::from(other)].insert(trial % LANES);
            }
        }
        for cell in board.cells().filter(|&cell| !board.candidates(cell).is_empty()) {
            options.push(board.among(cell, Digits(!0)).map(number));
        }
        for region in board.full_regions() {
            for (digit, places) in (1..).zip(board.places_by_digit(region)).filter(|it| it.1 != 0) {
                options.push(board.cells_at(region, places).map(|cell| number((cell, digit))));
            }
        }
        let (on, off) = (vec![Trials::default(); count], vec![Trials::default(); count]);
        let (forcing, wide) = Default::default();
        Self { inner, candidates, clashes, ruled_out_by, options, forcing, wide, on, off }
    }

    /// Some of the candidates of `position` that lead to a contradiction, if any does: those that
    /// are found first, whose chains are the shortest.
    pub fn refuted(&mut self, position: &Pencil, search: &mut Search) -> Result<Vec<Candidate>> {
        let is_left: Vec<_> = self.candidates.iter().map(|&it| position.has(it)).collect();
        self.sort_options(&is_left);
        let (count, mut refuted) = (self.candidates.len(), Vec::new());
        for first in (0..count).step_by(LANES) {
            let (lanes, mut tried) = (LANES.min(count - first), Trials::default());
            self.off.copy_from_slice(&self.ruled_out_by[first / LANES * count..][..count]);
            self.on.fill(Trials::default());
            for lane in (0..lanes).filter(|lane| is_left[first + lane]) {
                tried.insert(lane);
                self.on[first + lane].insert(lane);
            }
            let failed = loop {
                search.tick(self.options.members.len() / 4 + 2 * self.forcing.members.len())?;
                let has_grown = self.sweep(tried);
                let failed = self.failed().and(tried);
                if !has_grown || !failed.is_empty() {
                    break failed;
                }
            };
            let failures = (0..lanes).filter(|&lane| failed.contains(lane));
            refuted.extend(failures.map(|lane| self.candidates[first + lane]));
        }
        Ok(refuted)
    }

    fn sort_options(&mut self, is_left: &[bool]) {
        for lists in [&mut self.forcing, &mut self.wide] {
            lists.members.clear();
            lists.spans.clear();
        }
        for options in self.options.iter() {
            let left = options.iter().copied().filter(|&option| is_left[usize::from(option)]);
            match (left.clone().count(), self.inner) {
                (2, _) | (3.., Inner::Dynamic) => self.forcing.push(left),
                (3.., Inner::Multiple) => self.wide.push(left),
                _ => {}
            }
        }
    }

    /// Makes true, in each trial, the options that are the last of their list. Returns whether any
    /// was.
    fn sweep(&mut self, tried: Trials) -> bool {
        let mut has_grown = false;
        for options in self.forcing.iter() {
            let (mut once, mut twice) = (Trials::default(), Trials::default());
            for &option in options {
                let open = tried.without(self.off[usize::from(option)]);
                (once, twice) = (once.or(open), twice.or(once.and(open)));
            }
            let alone = once.without(twice);
            for option in options.iter().map(|&option| usize::from(option)) {
                let new = alone.without(self.off[option].or(self.on[option]));
                if !new.is_empty() {
                    has_grown = true;
                    self.on[option] = self.on[option].or(new);
                    for other in self.clashes.get(option).iter().map(|&other| usize::from(other)) {
                        self.off[other] = self.off[other].or(new);
                    }
                }
            }
        }
        has_grown
    }

    /// The trials that have left a list with no option.
    fn failed(&self) -> Trials {
        let emptied = |options: &[u16]| {
            options.iter().fold(Trials::ALL, |all, &option| all.and(self.off[usize::from(option)]))
        };
        self.forcing.iter().chain(self.wide.iter()).map(emptied).fold(Trials::default(), Trials::or)
    }
}
