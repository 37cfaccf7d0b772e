//! Unique rectangles and loops: deadly patterns on two digits.

use super::deadly_pattern::DeadlyPattern;
use crate::explain::prelude::*;

const MAX_CELLS: usize = 16;

/// A loop's cells are of two colours, one for each digit. A region has both or neither.
const FIRST: u8 = 0b01;
const BOTH: u8 = 0b11;

pub fn unique_loops(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    if !board.is_proper {
        return Ok(());
    }
    let colours = vec![0; board.regions().len()];
    let (cells, exits) = Default::default();
    let mut loops = LoopSearch { board, grade, pair: Digits::NONE, cells, exits, colours };
    for start in board.bivalue_cells() {
        loops.pair = board.candidates(start);
        loops.add(start, FIRST, search)?;
    }
    Ok(())
}

/// A depth-first search for loops on one pair of digits.
struct LoopSearch<'a> {
    board: &'a Board<'a>,
    grade: Grade,
    pair: Digits,
    cells: Vec<Cell>,
    exits: Vec<(Cell, Digits)>,
    /// For each region, the colours that it has so far.
    colours: Vec<u8>,
}

impl LoopSearch<'_> {
    /// Tries every loop that goes on through `cell`.
    fn add(&mut self, cell: Cell, colour: u8, search: &mut StepSearch) -> Result<()> {
        let memberships = &self.board.geometry.memberships[cell];
        search.tick(memberships.len() * (1 + self.cells.len()))?;
        let extras = self.board.candidates(cell) - self.pair;
        // A loop is grown from its first bivalue cell only.
        let is_repeat = extras.is_empty() && self.cells.first().is_some_and(|&start| cell < start);
        if is_repeat
            || self.board.geometry.constrained.contains(cell)
            || !self.can_use(extras)
            || self.cells.contains(&cell)
            || memberships.iter().any(|member| self.colours[member.region] & colour != 0)
        {
            return Ok(());
        }
        let exits_before = self.exits.len();
        self.exits.extend((!extras.is_empty()).then_some((cell, extras)));
        self.cells.push(cell);
        memberships.iter().for_each(|member| self.colours[member.region] ^= colour);
        self.grow(search)?;
        memberships.iter().for_each(|member| self.colours[member.region] ^= colour);
        self.cells.pop();
        self.exits.truncate(exits_before);
        Ok(())
    }

    /// More than two exits give a step only if they all have the same single extra digit.
    fn can_use(&self, extras: Digits) -> bool {
        let is_shared = || extras.len() == 1 && self.exits.iter().all(|exit| exit.1 == extras);
        extras.is_empty() || self.exits.len() < 2 || is_shared()
    }

    fn grow(&mut self, search: &mut StepSearch) -> Result<()> {
        let (board, grade) = (self.board, self.grade_so_far());
        if !search.wants(grade.rating) {
            return Ok(());
        }
        let memberships = self.cells.iter().flat_map(|&cell| &board.geometry.memberships[cell]);
        let Some(region) =
            memberships.map(|member| member.region).find(|&at| self.colours[at] != BOTH)
        else {
            let (cells, exits, pair) = (&self.cells, &self.exits, Some(self.pair));
            return DeadlyPattern { board, cells, pair, exits, grade }.offer_steps(search);
        };
        if self.cells.len() == MAX_CELLS {
            return Ok(());
        }
        let missing = BOTH ^ self.colours[region];
        let places =
            self.pair.iter().fold(u32::MAX, |all, digit| all & board.places(region, digit));
        board.cells_at(region, places).try_for_each(|cell| self.add(cell, missing, search))
    }

    fn grade_so_far(&self) -> Grade {
        let extra = match self.cells.len() {
            ..=4 => return self.grade,
            5..=6 => 1,
            7..=8 => 2,
            _ => 5,
        };
        Grade { technique: Technique::UniqueLoop, rating: self.grade.rating + extra }
    }
}
