//! Bringing a puzzle's rating into a range.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::dig::Digger;
use super::order::{Order, check_range, describe};
use super::symmetry::Orbit;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::{self, Technique};
use crate::grid::Grid;
use crate::rules::Rules;

/// For all the ratings that go into easing one puzzle, in each of its two stages.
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
}

pub struct Aim<'a> {
    pub digger: Digger<'a>,
    pub range: &'a RangeInclusive<u8>,
    pub needs: Option<Technique>,
}

impl Aim<'_> {
    /// How a proper puzzle's rating lies to the range. It takes no step that cannot matter.
    pub fn judge(&self, puzzle: &Grid, budget: &mut Budget) -> Result<Fit> {
        let rules = self.digger.rules;
        let (&low, &high) = (self.range.start(), self.range.end());
        // Getting stuck below an open range is proof enough.
        let is_open = high == u8::MAX;
        let ceiling = if is_open { low.saturating_sub(1) } else { high };
        let work = WORK_PER_STAGE / rules.side() as u64;
        let rate = |own: &mut Budget| explain::rate(rules, puzzle, true, Some(ceiling), own);
        Ok(match budget.within(work, rate)? {
            Some(rated) if self.range.contains(&rated.rating) && (is_open || !rated.at_least) => {
                match self.needs.map(|needed| rated.technique.cmp(&Some(needed))) {
                    Some(Ordering::Less) => Fit::TooEasy,
                    Some(Ordering::Greater) => Fit::TooHard,
                    _ => Fit::Right,
                }
            }
            Some(rated) if !rated.at_least => Fit::TooEasy,
            _ => Fit::TooHard,
        })
    }

    /// Gives clues back to a puzzle that is too hard, then digs again without passing the top of
    /// the range. `orbits` are in the order in which the puzzle was dug.
    pub fn ease(
        &self,
        puzzle: &Grid,
        orbits: &[Orbit],
        budget: &mut Budget,
    ) -> Result<(Grid, Fit)> {
        let (mut best, mut fit) = self.refill(puzzle, orbits, budget)?;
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
                    _ => {
                        self.digger.give_back(&mut best, orbit);
                        shown.push(orbit);
                    }
                }
            }
        }
        Ok((best, fit))
    }

    /// Bisects for the last moment of the digging at which the puzzle was not too hard.
    fn refill(&self, puzzle: &Grid, orbits: &[Orbit], budget: &mut Budget) -> Result<(Grid, Fit)> {
        let (mut easy_enough, mut too_hard) = (0, orbits.len());
        let mut best = (self.digger.solution.clone(), Fit::TooEasy);
        while easy_enough + 1 < too_hard {
            let (middle, mut earlier) = (easy_enough.midpoint(too_hard), puzzle.clone());
            self.digger.give_back(&mut earlier, &orbits[middle..].concat());
            match self.judge(&earlier, budget)? {
                Fit::TooHard => too_hard = middle,
                fit => (easy_enough, best) = (middle, (earlier, fit)),
            }
        }
        Ok(best)
    }
}
