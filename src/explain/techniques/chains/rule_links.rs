//! The candidates that variant rules eliminate in a chain, given one true candidate or all the
//! candidates that the chain has made false.

use std::sync::Arc;

use super::*;
use crate::explain::conditions::{Condition, Fillings, Origin, Support};

/// A longer sum from the rule of 45 is not one that a player would carry through a chain.
const MAX_BLANKS: usize = 4;

/// A candidate that a condition denies, and the lost candidates that this rests on.
pub type Denial = (Candidate, Vec<Candidate>);

/// A condition that chains may use. It has at least two blanks.
pub struct RuleLinks<'a> {
    /// Its index among the board's conditions.
    pub index: u32,
    pub condition: &'a Condition,
    fillings: Option<Arc<Fillings>>,
}

impl<'a> RuleLinks<'a> {
    pub fn all(board: &'a Board, search: &mut StepSearch) -> Result<Vec<Self>> {
        let (conditions, mut rules) = (board.conditions(search)?, Vec::new());
        for (index, condition) in conditions.all.iter().enumerate() {
            let is_implied = matches!(condition.origin, Origin::RuleOf45(_));
            let most = if is_implied { MAX_BLANKS } else { usize::MAX };
            if (2..=most).contains(&condition.blank_count(board)) {
                let fillings = conditions.fillings(index, board.rules, board.contents(), search)?;
                rules.push(Self { index: index as u32, condition, fillings });
            }
        }
        Ok(rules)
    }

    /// The candidates of the condition's other cells that clash with this one.
    pub fn clashes(
        &self,
        board: &Board,
        (cell, digit): Candidate,
        search: &mut StepSearch,
    ) -> Result<Vec<Candidate>> {
        let mut contents = board.contents().to_vec();
        contents[cell] = Digits::only(digit);
        let kept = self.support(board, &contents, search)?.kept;
        // A candidate that breaks the condition by itself is a separate step, so it gives no link.
        let cells = self.condition.cells.iter().zip(kept);
        let others = cells.filter(|&(&at, kept)| at != cell && !kept.is_empty());
        Ok(others.flat_map(|(&other, kept)| board.among(other, Digits(!kept.0))).collect())
    }

    /// What the condition still allows when the cells hold `contents`.
    fn support(
        &self,
        board: &Board,
        contents: &[Digits],
        search: &mut StepSearch,
    ) -> Result<Support> {
        let cells = &self.condition.cells;
        let Some(fillings) = &self.fillings else {
            let kept = self.condition.propagate(board.rules, contents.to_vec(), search)?;
            let kept = kept.unwrap_or_else(|| vec![Digits::NONE; cells.len()]);
            return Ok(Support { kept, required: Digits::NONE });
        };
        search.tick(4 + fillings.rows().len() / 2)?;
        let fits =
            |row: &&[Digit]| row.iter().zip(cells).all(|(&it, &at)| contents[at].contains(it));
        Ok(Support::of(fillings.rows().filter(fits), cells.len(), board.all_digits()))
    }

    /// The candidates of `contents` that the condition denies. `lost_at` tells when a candidate
    /// of `board` was lost, so that a denial can rest on the earliest.
    pub fn denials(
        &self,
        board: &Board,
        contents: &[Digits],
        lost_at: impl Fn(Candidate) -> Option<usize>,
        search: &mut StepSearch,
    ) -> Result<Vec<Denial>> {
        let Support { kept, required } = self.support(board, contents, search)?;
        let (cells, mut denials) = (&self.condition.cells, Vec::new());
        for (position, (&cell, &kept)) in cells.iter().zip(&kept).enumerate() {
            for target in board.among(cell, contents[cell] - kept) {
                let uses_target = |row: &[Digit]| row[position] == target.1;
                denials.push((target, self.premises(board, &lost_at, uses_target, search)?));
            }
        }
        for digit in required.iter().filter(|_| !kept.contains(&Digits::NONE)) {
            let places = cells.iter().zip(&kept).filter(|(_, kept)| kept.contains(digit));
            let targets = board.seeing(places.map(|(&cell, _)| cell), digit);
            let is_open = |at: &Cell| contents[*at].contains(digit) && !cells.contains(at);
            for target in targets.iter().filter(is_open) {
                let clashes = |it, at| it == digit && board.geometry.are_peers(at, target);
                let allows_target =
                    |row: &[Digit]| !row.iter().zip(cells).any(|(&it, &at)| clashes(it, at));
                denials.push((
                    (target, digit),
                    self.premises(board, &lost_at, allows_target, search)?,
                ));
            }
        }
        Ok(denials)
    }

    /// The lost candidates that explain a denial: one from each filling that would contradict it.
    /// Without a list of fillings, they are all that the condition's cells have lost.
    fn premises(
        &self,
        board: &Board,
        lost_at: impl Fn(Candidate) -> Option<usize>,
        is_counterexample: impl Fn(&[Digit]) -> bool,
        search: &mut StepSearch,
    ) -> Result<Vec<Candidate>> {
        let cells = &self.condition.cells;
        let Some(fillings) = &self.fillings else {
            search.tick(cells.len() * board.digit_count() / 4)?;
            let candidates = cells.iter().flat_map(|&cell| board.among(cell, Digits(!0)));
            return Ok(candidates.filter(|&candidate| lost_at(candidate).is_some()).collect());
        };
        search.tick(4 + fillings.rows().len() / 2)?;
        let mut premises = Vec::new();
        for row in fillings.rows().filter(|row| is_counterexample(row)) {
            let filling = cells.iter().copied().zip(row.iter().copied());
            if !filling.clone().any(|candidate| premises.contains(&candidate)) {
                premises.extend(
                    filling.filter_map(|it| Some((lost_at(it)?, it))).min().map(|(_, it)| it),
                );
            }
        }
        Ok(premises)
    }
}
