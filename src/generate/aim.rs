//! Bringing a puzzle's rating into a range.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::dig::Digger;
use super::order::{Order, check_range, describe};
use super::symmetry::Orbit;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::{self, Step, Technique, rate_watching};
use crate::model::{BLANK, Grid};
use crate::rules::Rules;

/// The work for each of the two stages of easing a puzzle.
const WORK_PER_STAGE: u64 = 500_000;

/// No step is rated further than this above the lowest rating of its technique's finder, but for
/// chains that are too long to practise on.
const SPREAD: u8 = 9;

/// The ratings that `order` allows, if it cares.
pub fn range_for(order: &Order, rules: &Rules) -> Result<Option<RangeInclusive<u8>>> {
    order.rating.iter().try_for_each(check_range)?;
    let Some(technique) = order.needs else { return Ok(order.rating.clone()) };
    let (lowest, asked) =
        (explain::lowest_rating(technique), order.rating.clone().unwrap_or(0..=u8::MAX));
    let range = lowest.max(*asked.start())..=(lowest + SPREAD).min(*asked.end());
    let fault = match technique {
        _ if !technique.is_rated() => "has no rating, so no puzzle needs it".into(),
        _ if technique.needs_rules() && rules.treats_digits_alike() => {
            "needs :rules that call for it".into()
        }
        _ if range.is_empty() => format!("is not rated {}", describe(&asked)),
        _ => return Ok(Some(range)),
    };
    Err(Error::Impossible(format!("The technique {} {fault}", technique.symbol())))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    TooEasy,
    Right,
    /// Or too costly to rate.
    TooHard,
    /// Too hard, but its steps use the technique that is asked for.
    Promising,
}

pub struct Aim<'a> {
    pub digger: Digger<'a>,
    pub range: &'a RangeInclusive<u8>,
    pub needs: Option<Technique>,
}

impl Aim<'_> {
    /// Compares a proper puzzle's rating with the range. It tries no step that is too hard to
    /// matter.
    pub fn judge(&self, puzzle: &Grid, budget: &mut Budget) -> Result<Fit> {
        let rules = self.digger.rules;
        let (&low, &high) = (self.range.start(), self.range.end());
        // For a range with no top, it is enough that the easier steps get stuck.
        let is_open = high == u8::MAX;
        let ceiling = if is_open { low.saturating_sub(1) } else { high };
        let work = WORK_PER_STAGE / rules.side() as u64;
        let mut is_used = false;
        let watch = |step: &Step| is_used |= Some(step.technique) == self.needs;
        let rate = |own: &mut Budget| rate_watching(rules, puzzle, true, Some(ceiling), own, watch);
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
        Ok(if fit == Fit::TooHard && is_used { Fit::Promising } else { fit })
    }

    /// Gives clues back to a puzzle that is too hard, then digs again without passing the top of
    /// the range. `orbits` are in the order in which the puzzle was dug.
    pub fn ease(
        &self,
        puzzle: &Grid,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<(Grid, Fit)> {
        let (easier, fit) = self.refill(puzzle, orbits, budget)?;
        self.thin(easier, fit, orbits, budget)
    }

    /// Digs on in a puzzle that is not too hard, and keeps it so.
    fn thin(
        &self,
        mut best: Grid,
        mut fit: Fit,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<(Grid, Fit)> {
        let mut shown: Vec<_> = orbits.iter().filter(|o| best.given(o[0]).is_some()).collect();
        let end = budget.spent() + WORK_PER_STAGE;
        // Fewer clues can make a puzzle easier, so a clue kept for the rating gets another turn.
        let mut has_dug = true;
        while std::mem::take(&mut has_dug) {
            for orbit in std::mem::take(&mut shown) {
                if budget.spent() > end {
                    break;
                }
                if !self.digger.take_out(&mut best, orbit, budget)? {
                    continue;
                }
                match self.judge(&best, budget)? {
                    new if new == Fit::Right || new == fit => (fit, has_dug) = (new, true),
                    new => {
                        if (fit, new) == (Fit::TooEasy, Fit::Promising)
                            && let Some(right) = self.rescue(&best, orbits, budget)?
                        {
                            return Ok((right, Fit::Right));
                        }
                        self.digger.give_back(&mut best, orbit);
                        shown.push(orbit);
                    }
                }
            }
        }
        Ok((best, fit))
    }

    /// Gives clues back to a promising puzzle until the technique asked for is its hardest step.
    pub fn rescue(
        &self,
        puzzle: &Grid,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<Option<Grid>> {
        let mut fuller = puzzle.clone();
        for orbit in orbits.iter().filter(|orbit| puzzle.given(orbit[0]).is_none()) {
            self.digger.give_back(&mut fuller, orbit);
            match self.judge(&fuller, budget)? {
                Fit::Right => return Ok(Some(self.thin(fuller, Fit::Right, orbits, budget)?.0)),
                Fit::Promising => {}
                Fit::TooEasy | Fit::TooHard => orbit.iter().for_each(|&at| fuller.set(at, BLANK)),
            }
        }
        Ok(None)
    }

    /// Bisects for the last moment of the digging at which the puzzle was not too hard.
    fn refill(&self, puzzle: &Grid, orbits: &[Orbit], budget: &mut Budget) -> Result<(Grid, Fit)> {
        let (mut easy_enough, mut too_hard) = (0, orbits.len());
        let mut best = (self.digger.solution.clone(), Fit::TooEasy);
        while easy_enough + 1 < too_hard {
            let (middle, mut earlier) = (easy_enough.midpoint(too_hard), puzzle.clone());
            self.digger.give_back(&mut earlier, &orbits[middle..].concat());
            match self.judge(&earlier, budget)? {
                Fit::TooHard | Fit::Promising => too_hard = middle,
                fit => (easy_enough, best) = (middle, (earlier, fit)),
            }
        }
        Ok(best)
    }
}
