//! What one condition (a rule, part of one, or an implied sum) allows in the current position.

use std::sync::Arc;

use super::prelude::*;
use crate::explain::conditions::{Condition, Ways};

/// A condition that has blanks.
pub struct View<'a> {
    index: usize,
    pub condition: &'a Condition,
    grade: Grade,
    pub ways: Option<Arc<Ways>>,
    /// For each of its cells, the digits that it leaves.
    kept: Vec<Digits>,
}

impl<'a> View<'a> {
    /// `None` if the condition has no blanks, is excluded by `search`, or cannot hold.
    pub fn of(
        board: &'a Board,
        index: usize,
        grade: Grade,
        search: &mut Search,
    ) -> Result<Option<Self>> {
        let conditions = board.conditions(search)?;
        let condition = &conditions.all[index];
        if search.condition.is_some_and(|only| only != index)
            || condition.cells.iter().all(|&cell| board.candidates(cell).is_empty())
        {
            return search.tick(1).map(|()| None);
        }
        let ways = conditions.ways(index, board.rules, board.contents(), search)?;
        let kept = match &ways {
            Some(ways) => ways.kept.clone(),
            None => {
                let mut contents = board.contents().to_vec();
                if !condition.narrow(board.rules, &mut contents, search)? {
                    return Ok(None);
                }
                condition.cells.iter().map(|&cell| contents[cell]).collect()
            }
        };
        Ok((!kept.contains(&Digits::NONE)).then_some(Self { index, condition, grade, ways, kept }))
    }

    /// The cells that lose a candidate, and what they keep.
    pub fn narrowed(&self, board: &Board) -> Vec<(Cell, Digits)> {
        let cells = self.condition.cells.iter().copied().zip(self.kept.iter().copied());
        cells.filter(|&(cell, kept)| !(board.candidates(cell) - kept).is_empty()).collect()
    }

    pub fn kept_in(&self, cell: Cell) -> Digits {
        self.condition
            .cells
            .iter()
            .position(|&own| own == cell)
            .map_or(Digits::NONE, |at| self.kept[at])
    }

    pub fn victims(&self, board: &Board) -> Vec<Candidate> {
        self.narrowed(board)
            .into_iter()
            .flat_map(|(cell, kept)| board.among(cell, Digits(!kept.0)))
            .collect()
    }

    /// A step on the condition's cells, whose reason is given the condition.
    pub fn step_with(
        &self,
        board: &Board,
        reason: impl Fn(&Words, &Condition, &Step) -> String + Send + Sync + 'static,
    ) -> Step {
        let (all, index, cells) = (board.known_conditions(), self.index, &self.condition.cells);
        let mut step = Step::new(self.grade, cells.clone(), move |words, step| {
            reason(words, &all[index], step)
        });
        step.condition = Some(index);
        step.given_cells(cells.clone())
    }

    /// A step for each digit that the cells must hold. `reason` is given "needs 5 in r1c1 or r1c2".
    pub fn required(
        &self,
        board: &Board,
        search: &mut Search,
        reason: impl Fn(&Words, &Condition, String) -> String + Clone + Send + Sync + 'static,
    ) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        let cells = &self.condition.cells;
        for digit in
            self.ways.as_ref().map_or(Digits::all(board.side()), |ways| ways.required).iter()
        {
            search.tick(cells.len())?;
            let holders = cells.iter().zip(&self.kept).filter(|(_, kept)| kept.contains(digit));
            let holders: Vec<_> = holders.map(|(&cell, _)| cell).collect();
            let victims = board.seeing(holders.iter().copied(), digit);
            if holders.is_empty() || victims.is_empty() || self.can_lack(board, digit, search)? {
                continue;
            }
            let reason = reason.clone();
            let step = self.step_with(board, move |words, condition, _| {
                let (digit, holders) = (words.digit(digit), words.cells(&holders, "or"));
                reason(words, condition, format!("needs {digit} in {holders}"))
            });
            steps.push(step.about(Digits::only(digit)).eliminating(each_with(&victims, digit)));
        }
        Ok(steps)
    }

    fn can_lack(&self, board: &Board, digit: Digit, search: &mut Search) -> Result<bool> {
        if let Some(ways) = &self.ways {
            return Ok(!ways.required.contains(digit));
        }
        let mut contents = board.contents().to_vec();
        self.condition.cells.iter().for_each(|&cell| contents[cell] -= Digits::only(digit));
        self.condition.narrow(board.rules, &mut contents, search)
    }
}

/// "SUBJECT leaves r1c3 only 3 to 7", for those of the `narrowed` cells that `step` acts on.
pub fn leavings(words: &Words, subject: &str, narrowed: &[(Cell, Digits)], step: &Step) -> String {
    let is_told = |cell| step.place.iter().chain(&step.eliminate).any(|it| it.0 == cell);
    let told = narrowed.iter().copied().filter(|&(cell, _)| is_told(cell));
    let clauses = words.grouped(told, |cells, digits| format!("{cells} only {digits}"));
    in_lines(&format!("{subject} leaves"), "It leaves", &clauses)
}
