//! Bringing a puzzle's rating into a range.

use std::cmp::Ordering;

use super::clues::ClueRemover;
use super::prelude::*;
use crate::explain::{Solver, Step};

/// The work for minimising one puzzle. Rating it once gets a share of this.
const WORK: u64 = 500_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    TooEasy,
    Right,
    /// Or too costly to rate.
    TooHard,
    /// Too hard, but its steps use the requested technique, so more clues may make it right.
    Reducible,
}

pub struct RatingTarget<'a> {
    pub remover: ClueRemover<'a>,
    pub range: &'a RangeInclusive<u8>,
    pub needs: Option<Technique>,
}

impl RatingTarget<'_> {
    /// Compares a proper puzzle's rating with the range. It tries no step that is too hard to
    /// matter.
    pub fn compare(&self, puzzle: &Grid, budget: &mut Budget) -> Result<Fit> {
        let rules = self.remover.rules;
        let (&low, &high) = (self.range.start(), self.range.end());
        // For a range with no top, it is enough that the easier steps get stuck.
        let is_open = high == u8::MAX;
        let ceiling = if is_open { low.saturating_sub(1) } else { high };
        let work = WORK / equivalent_side(rules.layout());
        let mut is_used = false;
        let watch = |step: &Step| is_used |= Some(step.technique) == self.needs;
        let rate = |own: &mut Budget| Solver::new(rules, puzzle, true).rate(ceiling, own, watch);
        let fit = match budget.within(work, rate)? {
            Some(rated) if self.range.contains(&rated.rating) && (is_open || !rated.at_least) => {
                match self.needs.map(|needed| rated.technique.cmp(&Some(needed))) {
                    Some(Ordering::Less) => Fit::TooEasy,
                    Some(Ordering::Greater) => Fit::TooHard,
                    _ => Fit::Right,
                }
            }
            Some(rated) if !rated.at_least => Fit::TooEasy,
            _ => Fit::TooHard,
        };
        Ok(if fit == Fit::TooHard && is_used { Fit::Reducible } else { fit })
    }

    /// Removes more clues from a puzzle that is not too hard, and keeps it so.
    fn minimise(
        &self,
        mut best: Grid,
        mut fit: Fit,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<(Grid, Fit)> {
        let mut shown: Vec<_> = orbits.iter().filter(|it| best.given(it[0]).is_some()).collect();
        let end = budget.spent() + WORK;
        // Fewer clues can make a puzzle easier, so a clue kept for the rating gets another turn.
        let mut has_removed = true;
        while std::mem::take(&mut has_removed) {
            for orbit in std::mem::take(&mut shown) {
                if budget.spent() > end {
                    break;
                }
                if !self.remover.try_remove(&mut best, orbit, budget)? {
                    continue;
                }
                match self.compare(&best, budget)? {
                    new if new == Fit::Right || new == fit => (fit, has_removed) = (new, true),
                    new => {
                        if (fit, new) == (Fit::TooEasy, Fit::Reducible)
                            && let Some(right) = self.remove_harder_steps(&best, orbits, budget)?
                        {
                            return Ok((right, Fit::Right));
                        }
                        self.remover.restore(&mut best, orbit);
                        shown.push(orbit);
                    }
                }
            }
        }
        Ok((best, fit))
    }

    /// Restores clues to a [`Fit::Reducible`] puzzle until the requested technique is its hardest.
    pub fn remove_harder_steps(
        &self,
        puzzle: &Grid,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<Option<Grid>> {
        let mut fuller = puzzle.clone();
        for orbit in orbits.iter().filter(|orbit| puzzle.given(orbit[0]).is_none()) {
            self.remover.restore(&mut fuller, orbit);
            match self.compare(&fuller, budget)? {
                Fit::Right => {
                    return Ok(Some(self.minimise(fuller, Fit::Right, orbits, budget)?.0));
                }
                Fit::Reducible => {}
                Fit::TooEasy | Fit::TooHard => orbit.iter().for_each(|&at| fuller.set(at, BLANK)),
            }
        }
        Ok(None)
    }

    /// Restores clues to a puzzle that is too hard, and then minimises it. It bisects for the most
    /// `orbits`, in the order of their removal, that can go.
    pub fn make_easier(
        &self,
        puzzle: &Grid,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<(Grid, Fit)> {
        let (mut easy_enough, mut too_hard) = (0, orbits.len());
        let mut best = (self.remover.solution.clone(), Fit::TooEasy);
        while easy_enough + 1 < too_hard {
            let (middle, mut earlier) = (easy_enough.midpoint(too_hard), puzzle.clone());
            self.remover.restore(&mut earlier, &orbits[middle..].concat());
            match self.compare(&earlier, budget)? {
                Fit::TooHard | Fit::Reducible => too_hard = middle,
                fit => (easy_enough, best) = (middle, (earlier, fit)),
            }
        }
        self.minimise(best.0, best.1, orbits, budget)
    }
}
