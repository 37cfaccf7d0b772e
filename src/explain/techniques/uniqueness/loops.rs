//! Unique rectangles and loops: deadly patterns on two digits.

use super::escape::Deadly;
use crate::explain::techniques::prelude::*;

const MAX_CELLS: usize = 16;

/// A loop's cells are of two colours, one for each digit. A region has both or neither.
const FIRST: u8 = 0b01;
const BOTH: u8 = 0b11;

pub fn loops(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    if !board.is_proper {
        return Ok(());
    }
    let colours = vec![0; board.regions().len()];
    let (cells, exits) = Default::default();
    let mut growth = Growth { board, grade, pair: Digits::NONE, cells, exits, colours };
    for start in board.cells().filter(|&cell| board.candidates(cell).len() == 2) {
        growth.pair = board.candidates(start);
        growth.add(start, FIRST, search)?;
    }
    Ok(())
}

/// A loop in the making.
struct Growth<'a> {
    board: &'a Board<'a>,
    grade: Grade,
    pair: Digits,
    cells: Vec<Cell>,
    exits: Vec<(Cell, Digits)>,
    /// For each region, the colours that it has so far.
    colours: Vec<u8>,
}

impl Growth<'_> {
    /// Tries every loop that goes on through `cell`.
    fn add(&mut self, cell: Cell, colour: u8, search: &mut Search) -> Result<()> {
        let seats = &self.board.geometry.seats[cell];
        search.tick(seats.len() * (1 + self.cells.len()))?;
        let extras = self.board.candidates(cell) - self.pair;
        // A loop is grown from its first bivalue cell only.
        let is_repeat = extras.is_empty() && self.cells.first().is_some_and(|&start| cell < start);
        if is_repeat
            || self.board.geometry.bound.contains(cell)
            || !self.can_use(extras)
            || self.cells.contains(&cell)
            || seats.iter().any(|seat| self.colours[seat.region] & colour != 0)
        {
            return Ok(());
        }
        let exits_before = self.exits.len();
        self.exits.extend((!extras.is_empty()).then_some((cell, extras)));
        self.cells.push(cell);
        seats.iter().for_each(|seat| self.colours[seat.region] ^= colour);
        self.grow(search)?;
        seats.iter().for_each(|seat| self.colours[seat.region] ^= colour);
        self.cells.pop();
        self.exits.truncate(exits_before);
        Ok(())
    }

    /// More than two exits give a step only if they all have the same single extra digit.
    fn can_use(&self, extras: Digits) -> bool {
        let is_shared = || extras.len() == 1 && self.exits.iter().all(|exit| exit.1 == extras);
        extras.is_empty() || self.exits.len() < 2 || is_shared()
    }

    fn grow(&mut self, search: &mut Search) -> Result<()> {
        let (board, grade) = (self.board, self.grade_so_far());
        if !search.wants(grade.rating) {
            return Ok(());
        }
        let seats = self.cells.iter().flat_map(|&cell| &board.geometry.seats[cell]);
        let Some(region) = seats.map(|seat| seat.region).find(|&at| self.colours[at] != BOTH)
        else {
            let (cells, exits, pair) = (&self.cells, &self.exits, Some(self.pair));
            return Deadly { board, cells, pair, exits, grade }.offer_steps(search);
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
