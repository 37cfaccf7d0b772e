//! Many puzzles, a lane each.

use std::ops::ControlFlow;

use super::board::{BoardStack, ClassicBoard};
use super::lanes::Lanes;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::Digit;
use crate::solver::chutes::CELLS;
use crate::solver::vector::{Kernel, LaneSet, MAX_LANES, Vectorised};

/// Guesses after which a puzzle leaves its lane for [`Kernel::search`], which cannot stall.
const MAX_GUESSES: u32 = 2048;

/// Once no more than this many lanes have work, each puzzle is done sooner with all of them.
const STRAGGLERS: u64 = 2;

/// What a search for two solutions found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// 0, 1 or 2.
    pub solutions: u8,
    pub first: [Digit; CELLS],
}

impl Default for Verdict {
    fn default() -> Self {
        Self { solutions: 0, first: [0; CELLS] }
    }
}

/// The depth-first search in one lane.
#[derive(Default)]
struct PuzzleSearch {
    puzzle: usize,
    guesses: u32,
    untried: BoardStack,
}

impl Kernel {
    /// The verdicts on `count` puzzles, which `puzzle` makes from their indices.
    pub fn solve_each(
        self,
        count: usize,
        puzzle: impl Fn(usize) -> ClassicBoard,
        budget: &mut Budget,
    ) -> Result<Vec<Verdict>> {
        // Moving boards in and out of the lanes is a third of the work on easy puzzles.
        self.run(Vectorised(
            #[inline(always)]
            || self.feed_lanes(count, puzzle, budget),
        ))
    }

    #[inline(always)]
    fn feed_lanes(
        self,
        count: usize,
        puzzle: impl Fn(usize) -> ClassicBoard,
        budget: &mut Budget,
    ) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Verdict::default(); count];
        let mut lanes = Lanes::new(self);
        let mut searches: [PuzzleSearch; MAX_LANES] = Default::default();
        let (mut unstarted, mut handed_over) = (0..count, Vec::new());
        loop {
            for lane in lanes.idle().each() {
                let search = &mut searches[lane % MAX_LANES];
                if search.guesses > MAX_GUESSES {
                    handed_over.push(search.puzzle);
                    (search.guesses, search.untried) = (0, BoardStack::default());
                }
                if let Some(board) = search.untried.pop() {
                    lanes.load(lane, board);
                } else if let Some(index) = unstarted.next() {
                    (search.puzzle, search.guesses) = (index, 0);
                    lanes.load(lane, &puzzle(index));
                }
            }
            let busy: LaneSet = lanes.busy();
            if busy.len() <= STRAGGLERS {
                handed_over.extend(busy.each().map(|lane| searches[lane].puzzle));
                break;
            }
            budget.spend(1)?;
            let report = lanes.sweep();
            for lane in report.stuck.each() {
                let search = &mut searches[lane % MAX_LANES];
                lanes.split(lane, search.untried.push());
                search.guesses += 1;
            }
            for lane in report.solved.each() {
                let search = &mut searches[lane % MAX_LANES];
                let verdict = &mut verdicts[search.puzzle];
                verdict.solutions += 1;
                if verdict.solutions == 1 {
                    verdict.first = lanes.board(lane).digits();
                } else {
                    search.untried.clear();
                }
            }
        }
        for index in handed_over {
            verdicts[index] = self.solve_one(&puzzle(index), budget)?;
        }
        Ok(verdicts)
    }

    pub fn solve_one(self, puzzle: &ClassicBoard, budget: &mut Budget) -> Result<Verdict> {
        let mut verdict = Verdict::default();
        self.search(puzzle, budget, &mut |solution| {
            verdict.solutions += 1;
            if verdict.solutions > 1 {
                return ControlFlow::Break(());
            }
            verdict.first.copy_from_slice(solution);
            ControlFlow::Continue(())
        })?;
        Ok(verdict)
    }
}
