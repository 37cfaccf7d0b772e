//! A position's candidates, indexed by cell, by digit and by region.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use once_cell::unsync::OnceCell;

use super::conditions::{Condition, Conditions};
use super::geometry::Geometry;
use super::search::Search;
use super::sets::{Candidate, CellSet, bits, has_one_bit};
use crate::error::Result;
use crate::model::{Cell, Digit, Digits, Grid};
use crate::rules::{RegionKind, Rules};

/// Only blank cells have candidates here. Regions go by their index in [`Rules::regions`], and
/// their cells by masks of positions.
#[derive(Clone)]
pub struct Board<'a> {
    pub rules: &'a Rules,
    pub geometry: Arc<Geometry>,
    /// Whether the puzzle is known to have exactly one solution.
    pub is_proper: bool,
    conditions: Rc<OnceCell<Conditions>>,
    candidates: Vec<Digits>,
    /// Like `candidates`, but a filled cell has its digit.
    contents: Vec<Digits>,
    holders: Vec<CellSet>,
    places: Vec<u32>,
    blanks: Vec<u32>,
    lone_digits: Vec<Digits>,
}

impl<'a> Board<'a> {
    pub fn new(rules: &'a Rules, grid: &Grid, is_proper: bool) -> Self {
        let (side, regions) = (rules.side(), rules.regions().len());
        let (geometry, contents) = (Geometry::of(rules), rules.candidates(grid));
        let mut candidates = vec![Digits::NONE; contents.len()];
        let mut holders = vec![CellSet::default(); side];
        let mut blanks = vec![0; regions];
        for cell in grid.cells().filter(|&cell| grid.given(cell).is_none()) {
            candidates[cell] = contents[cell];
            bits(contents[cell].0).for_each(|index| holders[index].insert(cell));
            geometry.seats[cell].iter().for_each(|seat| blanks[seat.region] |= seat.bit);
        }
        // No budget is polled here, so the inner loop is written to vectorise.
        let digit_bits: Vec<u32> = (0..side).map(|index| 1 << index).collect();
        let mut places = vec![0; regions * side];
        for (region, places) in rules.regions().iter().zip(places.chunks_mut(side)) {
            for (position, &cell) in region.cells.iter().enumerate() {
                let held = candidates[cell].0;
                for (mask, digit) in places.iter_mut().zip(&digit_bits) {
                    *mask |= u32::from(held & digit != 0) << position;
                }
            }
        }
        let lone_in = |places: &[u32]| {
            (1..).zip(places).filter(|(_, mask)| has_one_bit(**mask)).map(|(d, _)| d).collect()
        };
        let lone_digits = places.chunks(side).map(lone_in).collect();
        Self {
            rules,
            geometry,
            is_proper,
            conditions: Rc::default(),
            candidates,
            contents,
            holders,
            places,
            blanks,
            lone_digits,
        }
    }

    pub fn side(&self) -> usize {
        self.rules.side()
    }

    pub fn cells(&self) -> Range<Cell> {
        0..self.candidates.len()
    }

    pub fn digits(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        Digits::all(self.side()).iter()
    }

    pub fn regions(&self) -> Range<usize> {
        0..self.blanks.len()
    }

    pub fn full_regions(&self) -> impl Iterator<Item = usize> + '_ {
        self.geometry.full_regions.iter().copied()
    }

    pub fn kind(&self, region: usize) -> RegionKind {
        self.rules.regions()[region].kind
    }

    pub fn is_line(&self, region: usize) -> bool {
        matches!(self.kind(region), RegionKind::Row | RegionKind::Column)
    }

    /// The conditions are worked out on first use, as singles need none.
    pub fn conditions(&self, search: &mut Search) -> Result<&Conditions> {
        self.conditions.get_or_try_init(|| Conditions::of(self.rules, search))
    }

    /// The [`conditions`](Self::conditions), if they have been asked for, for a step to word later.
    pub fn known_conditions(&self) -> Arc<[Condition]> {
        self.conditions.get().map(|conditions| conditions.all.clone()).unwrap_or_default()
    }

    pub fn is_solved(&self) -> bool {
        self.blanks.iter().all(|&blanks| blanks == 0)
    }

    pub fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell]
    }

    pub fn all_candidates(&self) -> impl Iterator<Item = Candidate> + '_ {
        self.cells().flat_map(|cell| self.among(cell, self.candidates[cell]))
    }

    /// For each cell its digit, or else its candidates.
    pub fn contents(&self) -> &[Digits] {
        &self.contents
    }

    /// The cells that have `digit` as a candidate.
    pub fn holders(&self, digit: Digit) -> CellSet {
        self.holders[usize::from(digit) - 1]
    }

    /// Where in `region` `digit` is a candidate.
    pub fn places(&self, region: usize, digit: Digit) -> u32 {
        self.places[region * self.side() + usize::from(digit) - 1]
    }

    /// The [`places`](Self::places) of each digit in turn.
    pub fn places_by_digit(&self, region: usize) -> impl Iterator<Item = u32> + '_ {
        self.places[region * self.side()..][..self.side()].iter().copied()
    }

    /// The candidates of each of `region`'s cells in turn, as masks.
    pub fn candidates_by_position(&self, region: usize) -> impl Iterator<Item = u32> + '_ {
        self.rules.regions()[region].cells.iter().map(|&cell| self.candidates[cell].0)
    }

    pub fn blanks(&self, region: usize) -> u32 {
        self.blanks[region]
    }

    /// The digits that have one place left in `region`.
    pub fn lone_digits(&self, region: usize) -> Digits {
        self.lone_digits[region]
    }

    pub fn cells_at(&self, region: usize, positions: u32) -> impl Iterator<Item = Cell> + Clone {
        let cells = &self.rules.regions()[region].cells;
        bits(positions).map(|position| cells[position])
    }

    pub fn blank_cells(&self, region: usize) -> impl Iterator<Item = Cell> + Clone {
        self.cells_at(region, self.blanks[region])
    }

    /// The cell at the first of `positions`.
    pub fn cell_at(&self, region: usize, positions: u32) -> Cell {
        self.rules.regions()[region].cells[positions.trailing_zeros() as usize]
    }

    /// The cells that would lose `digit` whichever of `cells` held it.
    pub fn seeing(&self, cells: impl IntoIterator<Item = Cell>, digit: Digit) -> CellSet {
        cells.into_iter().fold(self.holders(digit), |seen, cell| seen & self.geometry.peers[cell])
    }

    /// Those of `digits` that are candidates of `cell`.
    pub fn among(&self, cell: Cell, digits: Digits) -> impl Iterator<Item = Candidate> + use<> {
        (self.candidates[cell] & digits).iter().map(move |digit| (cell, digit))
    }

    /// Those of `digits` that are candidates at `positions` in `region`.
    pub fn within(&self, region: usize, positions: u32, digits: Digits) -> Vec<Candidate> {
        let cells = self.cells_at(region, positions & self.blanks[region]);
        cells.flat_map(|cell| self.among(cell, digits)).collect()
    }

    pub fn place(&mut self, (cell, digit): Candidate) {
        self.candidates[cell].iter().for_each(|held| self.eliminate((cell, held)));
        self.contents[cell] = Digits::only(digit);
        self.geometry.seats[cell].iter().for_each(|seat| self.blanks[seat.region] &= !seat.bit);
        self.seeing([cell], digit).iter().for_each(|peer| self.eliminate((peer, digit)));
        for (other, table) in self.geometry.clone().pairs(self.rules, cell) {
            self.among(other, Digits(!table.of(digit).0)).for_each(|barred| self.eliminate(barred));
        }
    }

    pub fn eliminate(&mut self, (cell, digit): Candidate) {
        let (only, index, side) = (Digits::only(digit), usize::from(digit) - 1, self.side());
        self.candidates[cell] -= only;
        self.contents[cell] -= only;
        self.holders[index].remove(cell);
        for seat in &self.geometry.seats[cell] {
            let places = &mut self.places[seat.region * side + index];
            *places &= !seat.bit;
            let lone = &mut self.lone_digits[seat.region];
            *lone = if has_one_bit(*places) { *lone | only } else { *lone - only };
        }
    }
}

/// `digit` in each of `cells`.
pub fn each_with(cells: &CellSet, digit: Digit) -> Vec<Candidate> {
    cells.iter().map(|cell| (cell, digit)).collect()
}
