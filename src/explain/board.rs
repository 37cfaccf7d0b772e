//! A position's candidates, indexed by cell, by digit and by region.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use once_cell::unsync::OnceCell;

use super::conditions::{Condition, Conditions};
use super::geometry::Geometry;
use super::prelude::*;
use crate::rules::{Constraint, Primitive};

/// Only blank cells have candidates: filled cells and holes have none. A region is its index in
/// [`Rules::regions`], and a set of its cells is a mask of their *positions* in the region.
#[derive(Clone)]
pub struct Board<'a> {
    pub rules: &'a Rules,
    pub geometry: Arc<Geometry>,
    /// Whether the puzzle is known to have exactly one solution.
    pub is_proper: bool,
    conditions: Rc<OnceCell<Conditions>>,
    digit_count: usize,
    unfilled: CellSet,
    candidates: Vec<Digits>,
    /// Like `candidates`, but a filled cell has its digit.
    contents: Vec<Digits>,
    cells_with: Vec<CellSet>,
    places: Vec<u32>,
    blanks: Vec<u32>,
    hidden_singles: Vec<Digits>,
}

impl<'a> Board<'a> {
    pub fn new(rules: &'a Rules, grid: &Grid, is_proper: bool) -> Self {
        let (digit_count, regions) = (rules.layout().digit_count(), rules.regions().len());
        let (geometry, contents) = (Geometry::of(rules), rules.candidates(grid));
        let mut candidates = vec![Digits::NONE; contents.len()];
        let mut cells_with = vec![CellSet::EMPTY; digit_count];
        let mut blanks = vec![0; regions];
        let unfilled: CellSet =
            rules.layout().cells().filter(|&at| grid.given(at).is_none()).collect();
        for cell in unfilled.iter() {
            candidates[cell] = contents[cell];
            bits(contents[cell].0).for_each(|index| cells_with[index].insert(cell));
            geometry.memberships[cell].iter().for_each(|it| blanks[it.region] |= it.bit);
        }
        // No budget is polled here, so the inner loop is written to vectorise.
        let digit_bits: Vec<u32> = (0..digit_count).map(|index| 1 << index).collect();
        let mut places = vec![0; regions * digit_count];
        for (region, places) in rules.regions().iter().zip(places.chunks_mut(digit_count)) {
            for (position, &cell) in region.cells.iter().enumerate() {
                let held = candidates[cell].0;
                for (mask, digit) in places.iter_mut().zip(&digit_bits) {
                    *mask |= u32::from(held & digit != 0) << position;
                }
            }
        }
        let singles_in = |places: &[u32]| {
            (1..).zip(places).filter(|(_, mask)| has_one_bit(**mask)).map(|(d, _)| d).collect()
        };
        let hidden_singles = places.chunks(digit_count).map(singles_in).collect();
        Self {
            rules,
            geometry,
            is_proper,
            conditions: Rc::default(),
            digit_count,
            unfilled,
            candidates,
            contents,
            cells_with,
            places,
            blanks,
            hidden_singles,
        }
    }

    pub fn digit_count(&self) -> usize {
        self.digit_count
    }

    pub fn all_digits(&self) -> Digits {
        Digits::all(self.digit_count)
    }

    /// Includes the holes.
    pub fn cells(&self) -> Range<Cell> {
        0..self.candidates.len()
    }

    pub fn digits(&self) -> impl Iterator<Item = Digit> + Clone + use<> {
        self.all_digits().iter()
    }

    pub fn regions(&self) -> Range<usize> {
        0..self.blanks.len()
    }

    pub fn full_regions(&self) -> impl Iterator<Item = usize> + '_ {
        self.geometry.full_regions.iter().copied()
    }

    pub fn members(&self, region: usize) -> &[Cell] {
        &self.rules.regions()[region].cells
    }

    pub fn kind(&self, region: usize) -> RegionKind {
        self.rules.regions()[region].kind
    }

    pub fn is_line(&self, region: usize) -> bool {
        matches!(self.kind(region), RegionKind::Row | RegionKind::Column)
    }

    /// Built on first use, because singles need none.
    pub fn conditions(&self, search: &mut StepSearch) -> Result<&Conditions> {
        self.conditions.get_or_try_init(|| Conditions::of(self.rules, search))
    }

    /// The [`conditions`](Self::conditions), if they have been built, for a step's text.
    pub fn known_conditions(&self) -> Arc<[Condition]> {
        self.conditions.get().map(|conditions| conditions.all.clone()).unwrap_or_default()
    }

    pub fn is_solved(&self) -> bool {
        self.unfilled.is_empty()
    }

    /// Whether `cell` has candidates.
    pub fn is_blank(&self, cell: Cell) -> bool {
        !self.candidates[cell].is_empty()
    }

    pub fn bivalue_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.cells().filter(|&cell| self.candidates[cell].len() == 2)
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
    pub fn cells_with(&self, digit: Digit) -> CellSet {
        self.cells_with[usize::from(digit) - 1]
    }

    /// The positions in `region` that have `digit` as a candidate.
    pub fn places(&self, region: usize, digit: Digit) -> u32 {
        self.places[region * self.digit_count + usize::from(digit) - 1]
    }

    /// The [`places`](Self::places) of each digit in turn.
    pub fn places_by_digit(&self, region: usize) -> impl Iterator<Item = u32> + '_ {
        self.places[region * self.digit_count..][..self.digit_count].iter().copied()
    }

    /// The candidates of each of `region`'s cells in turn, as masks.
    pub fn candidates_by_position(&self, region: usize) -> impl Iterator<Item = u32> + '_ {
        self.members(region).iter().map(|&cell| self.candidates[cell].0)
    }

    /// The positions of the unfilled cells of `region`.
    pub fn blanks(&self, region: usize) -> u32 {
        self.blanks[region]
    }

    /// The digits that have one place left in `region`.
    pub fn hidden_singles(&self, region: usize) -> Digits {
        self.hidden_singles[region]
    }

    pub fn cells_at(&self, region: usize, positions: u32) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.members(region);
        bits(positions).map(|position| cells[position])
    }

    pub fn blank_cells(&self, region: usize) -> impl Iterator<Item = Cell> + Clone {
        self.cells_at(region, self.blanks[region])
    }

    /// The cells of `region` that have `digit` as a candidate.
    pub fn cells_for(&self, region: usize, digit: Digit) -> impl Iterator<Item = Cell> + Clone {
        self.cells_at(region, self.places(region, digit))
    }

    /// The cell at the first of `positions`.
    pub fn cell_at(&self, region: usize, positions: u32) -> Cell {
        self.members(region)[positions.trailing_zeros() as usize]
    }

    /// The cells that would lose `digit` whichever of `cells` held it.
    pub fn seeing(&self, cells: impl IntoIterator<Item = Cell>, digit: Digit) -> CellSet {
        cells.into_iter().fold(self.cells_with(digit), |seen, at| seen & self.geometry.peers[at])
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
        self.unfilled.remove(cell);
        self.geometry.memberships[cell].iter().for_each(|it| self.blanks[it.region] &= !it.bit);
        self.seeing([cell], digit).iter().for_each(|peer| self.eliminate((peer, digit)));
        for &index in &self.geometry.clone().pairs[cell] {
            let Primitive { cells, constraint, .. } = &self.rules.primitives()[index];
            let Constraint::Pair(pair) = constraint else { continue };
            let (other, table) = if cells[0] == cell {
                (cells[1], &pair.forward)
            } else {
                (cells[0], &pair.backward)
            };
            self.among(other, Digits(!table.of(digit).0)).for_each(|lost| self.eliminate(lost));
        }
    }

    pub fn eliminate(&mut self, (cell, digit): Candidate) {
        let (only, index) = (Digits::only(digit), usize::from(digit) - 1);
        self.candidates[cell] -= only;
        self.contents[cell] -= only;
        self.cells_with[index].remove(cell);
        for member in &self.geometry.memberships[cell] {
            let places = &mut self.places[member.region * self.digit_count + index];
            *places &= !member.bit;
            let singles = &mut self.hidden_singles[member.region];
            *singles = if has_one_bit(*places) { *singles | only } else { *singles - only };
        }
    }
}

/// The candidate `digit` in each of `cells`.
pub fn each_with(cells: &CellSet, digit: Digit) -> Vec<Candidate> {
    cells.iter().map(|cell| (cell, digit)).collect()
}
