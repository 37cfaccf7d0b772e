//! The candidates that variant rules eliminate in a chain, given one true candidate or all of a
//! tree's denials.

use std::sync::Arc;

use crate::explain::conditions::{Condition, Source, Ways};
use crate::explain::techniques::prelude::*;

/// A longer sum from the rule of 45 is not one that a player would carry through a chain.
const MOST_BLANKS: usize = 4;

/// A candidate that a condition denies, and the lost candidates that this rests on.
pub type Denial = (Candidate, Vec<Candidate>);

/// A condition that chains may use. It has at least two blanks.
pub struct Ruling<'a> {
    /// Its index among the board's conditions.
    pub index: u32,
    pub condition: &'a Condition,
    ways: Option<Arc<Ways>>,
}

impl<'a> Ruling<'a> {
    pub fn all(board: &'a Board, search: &mut Search) -> Result<Vec<Self>> {
        let (conditions, mut rulings) = (board.conditions(search)?, Vec::new());
        for (index, condition) in conditions.all.iter().enumerate() {
            let blanks = condition.cells.iter().filter(|&&cell| !board.candidates(cell).is_empty());
            let is_implied = matches!(condition.source, Source::Houses(_));
            if (2..=if is_implied { MOST_BLANKS } else { usize::MAX }).contains(&blanks.count()) {
                let ways = conditions.ways(index, board.rules, board.contents(), search)?;
                rulings.push(Self { index: index as u32, condition, ways });
            }
        }
        Ok(rulings)
    }

    /// The candidates of the condition's other cells that cannot stand with this one.
    pub fn clashes(
        &self,
        board: &Board,
        (cell, digit): Candidate,
        search: &mut Search,
    ) -> Result<Vec<Candidate>> {
        let mut contents = board.contents().to_vec();
        contents[cell] = Digits::only(digit);
        let (kept, _) = self.kept(board, &contents, search)?;
        // A candidate that breaks the condition by itself is a separate step, so it gives no link.
        let others = self
            .condition
            .cells
            .iter()
            .zip(kept)
            .filter(|&(&at, kept)| at != cell && !kept.is_empty());
        Ok(others.flat_map(|(&other, kept)| board.among(other, Digits(!kept.0))).collect())
    }

    /// What the condition leaves of `contents` in each of its cells, and the digits that it needs.
    fn kept(
        &self,
        board: &Board,
        contents: &[Digits],
        search: &mut Search,
    ) -> Result<(Vec<Digits>, Digits)> {
        let cells = &self.condition.cells;
        let mut kept = vec![Digits::NONE; cells.len()];
        let Some(ways) = &self.ways else {
            let mut contents = contents.to_vec();
            if self.condition.narrow(board.rules, &mut contents, search)? {
                kept = cells.iter().map(|&cell| contents[cell]).collect();
            }
            return Ok((kept, Digits::NONE));
        };
        search.tick(4 + ways.rows().len() / 2)?;
        let mut required = Digits::all(board.side());
        for row in ways
            .rows()
            .filter(|row| row.iter().zip(cells).all(|(&it, &at)| contents[at].contains(it)))
        {
            kept.iter_mut().zip(row).for_each(|(kept, &digit)| *kept |= Digits::only(digit));
            required &= row.iter().copied().collect();
        }
        Ok((kept, required))
    }

    /// The candidates of `contents` that the condition denies. `age` tells how early a candidate
    /// of `board` was lost, so that a denial can rest on the earliest.
    pub fn denials(
        &self,
        board: &Board,
        contents: &[Digits],
        age: impl Fn(Candidate) -> Option<usize>,
        search: &mut Search,
    ) -> Result<Vec<Denial>> {
        let (cells, (kept, required)) =
            (&self.condition.cells, self.kept(board, contents, search)?);
        let mut denials = Vec::new();
        for (position, (&cell, &kept)) in cells.iter().zip(&kept).enumerate() {
            for victim in board.among(cell, contents[cell] - kept) {
                denials.push((
                    victim,
                    self.grounds(board, &age, |row| row[position] == victim.1, search)?,
                ));
            }
        }
        for digit in required.iter().filter(|_| !kept.contains(&Digits::NONE)) {
            let holders = cells.iter().zip(&kept).filter(|(_, kept)| kept.contains(digit));
            let victims = board.seeing(holders.map(|(&cell, _)| cell), digit);
            for victim in
                victims.iter().filter(|&at| contents[at].contains(digit) && !cells.contains(&at))
            {
                let spares_it = |row: &[Digit]| {
                    !row.iter()
                        .zip(cells)
                        .any(|(&it, &at)| it == digit && board.geometry.are_peers(at, victim))
                };
                denials.push(((victim, digit), self.grounds(board, &age, spares_it, search)?));
            }
        }
        Ok(denials)
    }

    /// A few lost candidates that together rule out every filling that `is_barred`.
    fn grounds(
        &self,
        board: &Board,
        age: impl Fn(Candidate) -> Option<usize>,
        is_barred: impl Fn(&[Digit]) -> bool,
        search: &mut Search,
    ) -> Result<Vec<Candidate>> {
        let cells = &self.condition.cells;
        let Some(ways) = &self.ways else {
            search.tick(cells.len() * board.side() / 4)?;
            let candidates = cells.iter().flat_map(|&cell| board.among(cell, Digits(!0)));
            return Ok(candidates.filter(|&candidate| age(candidate).is_some()).collect());
        };
        search.tick(4 + ways.rows().len() / 2)?;
        let mut grounds = Vec::new();
        for row in ways.rows().filter(|row| is_barred(row)) {
            let way = cells.iter().copied().zip(row.iter().copied());
            if !way.clone().any(|candidate| grounds.contains(&candidate)) {
                grounds.extend(way.filter_map(|it| Some((age(it)?, it))).min().map(|(_, it)| it));
            }
        }
        Ok(grounds)
    }
}
