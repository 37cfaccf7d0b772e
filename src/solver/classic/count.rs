//! Counting: one by one while the solutions are few, and by bands when they are many.

use super::bands::Bands;
use super::board::ClassicBoard;
use super::lanes::Lanes;
use crate::budget::Budget;
use crate::error::Result;
use crate::solver::vector::Kernel;

/// Visiting this many solutions takes about as long as sizing up the bands.
const FEW: u64 = 256;

/// Visiting a solution takes about as long as listing this many ways to fill a band.
const WAYS_PER_SOLUTION: u64 = 8;

/// The bands are used only once there is a solution for this many of their ways.
const WAYS_PER_SAMPLE: u64 = 32;

/// A board whose bands have more ways is split in two, to bound the memory.
const MOST_WAYS: u64 = 1 << 20;

impl Kernel {
    /// The number of solutions, or `limit` if there are more. Progress is the count so far.
    pub fn count(self, puzzle: &ClassicBoard, limit: u64, budget: &mut Budget) -> Result<u64> {
        let (mut count, mut parts) = (0, vec![puzzle.clone()]);
        while count < limit
            && let Some(part) = parts.pop()
        {
            budget.report(count);
            count += self.count_or_split(&part, limit - count, &mut parts, budget)?;
        }
        Ok(count)
    }

    /// Counts the solutions of `board`, or pushes its halves on `parts` and counts none.
    fn count_or_split(
        self,
        board: &ClassicBoard,
        limit: u64,
        parts: &mut Vec<ClassicBoard>,
        budget: &mut Budget,
    ) -> Result<u64> {
        let before = budget.done();
        let mut count_if_under = |most: u64| -> Result<Option<u64>> {
            budget.report(before);
            let count = self.tally(board, limit.min(most), budget)?;
            Ok((count < most).then_some(count))
        };
        if let Some(count) =
            count_if_under(if limit < WAYS_PER_SOLUTION * FEW { u64::MAX } else { FEW })?
        {
            return Ok(count);
        }
        // With several solutions, the board is sure to get stuck.
        let mut lanes = Lanes::new(self);
        lanes.load(0, board);
        while lanes.sweep().stuck.is_empty() {}
        let worth_listing = limit.saturating_mul(WAYS_PER_SOLUTION);
        match Bands::new(&lanes.board(0), worth_listing.min(MOST_WAYS)) {
            Some(bands) => match count_if_under(bands.ways() / WAYS_PER_SAMPLE)? {
                Some(count) => Ok(count),
                None => bands.count(limit, budget),
            },
            None if worth_listing < MOST_WAYS => self.tally(board, limit, budget),
            None => {
                let mut other = board.clone();
                lanes.split(0, &mut other);
                parts.extend([other, lanes.board(0)]);
                Ok(0)
            }
        }
    }
}
