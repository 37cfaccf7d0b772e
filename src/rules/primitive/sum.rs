//! A weighted sum with a total.
//!
//! The equation is split into two upper bounds, or *ceilings*: one on the digits, and one on their
//! mirror images, `digit_count + 1 - digit`. So the propagator needs only the lowest bit of a set,
//! which is cheap. It works on a *doubled board*: the cells, and then the mirror image of each.

use super::lane::DigitOps;
use crate::model::{Cell, Digits};

/// With more terms than this, groups are formed in order, with no search for the largest.
const MAX_SEARCHED: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sum {
    /// One for each cell of the primitive, and never zero.
    pub weights: Vec<i64>,
    /// Of digits, which count from 1, and not of their values.
    pub total: i64,
}

/// Places on the doubled board whose digits all differ, and which share a weight.
#[derive(Clone, Debug)]
struct TermGroup {
    weight: u32,
    places: Vec<usize>,
}

/// The weighted digits of the groups add up to at most `limit`.
#[derive(Clone, Debug)]
pub struct Ceiling {
    groups: Vec<TermGroup>,
    limit: i64,
}

impl Sum {
    /// Whether every weight is 1.
    pub fn is_plain(&self) -> bool {
        self.weights.iter().all(|&weight| weight == 1)
    }

    /// Whether the total lies between the least sum of these candidates and the greatest.
    pub fn is_within_bounds(&self, candidates: impl Iterator<Item = Digits>) -> bool {
        let (mut least, mut most) = (0, 0);
        for (held, weight) in candidates.zip(&self.weights) {
            let [low, high] =
                [held.lowest(), held.highest()].map(|digit| weight * i64::from(digit.unwrap_or(0)));
            least += low.min(high);
            most += low.max(high);
        }
        (least..=most).contains(&self.total)
    }

    /// A bound on the absolute value of any number that the propagator computes.
    pub fn reach(&self, digit_count: usize) -> i64 {
        let weight: i64 = self.weights.iter().map(|weight| weight.abs()).sum();
        self.total.abs() + 2 * (digit_count as i64 + 16) * weight
    }

    /// The two ceilings, for a doubled board on which the images start at `mirror`.
    /// `differ` says whether two of `cells` cannot hold one digit.
    pub fn ceilings(
        &self,
        cells: &[Cell],
        digit_count: usize,
        mirror: usize,
        differ: impl Fn(Cell, Cell) -> bool,
    ) -> [Ceiling; 2] {
        let mut terms: Vec<_> = self.weights.iter().copied().zip(cells.iter().copied()).collect();
        let mut groups: Vec<(i64, Vec<Cell>)> = Vec::new();
        // Larger groups give tighter bounds, so each term is tried as the start of one.
        while !terms.is_empty() {
            let group_from = |start: usize| {
                let (weight, mut group) = (terms[start].0, Vec::new());
                for &(own, cell) in terms[start..].iter().chain(&terms[..start]) {
                    if own == weight && group.iter().all(|&other| differ(cell, other)) {
                        group.push(cell);
                    }
                }
                (weight, group)
            };
            let mut largest = group_from(0);
            for start in 1..if terms.len() <= MAX_SEARCHED { terms.len() } else { 0 } {
                if largest.1.len() < terms.len() {
                    largest =
                        std::cmp::max_by_key(group_from(start), largest, |(_, group)| group.len());
                }
            }
            terms.retain(|(_, cell)| !largest.1.contains(cell));
            groups.push(largest);
        }
        [1, -1].map(|sign| {
            let mut limit = sign * self.total;
            let groups = groups.iter().map(|(weight, cells)| {
                // A digit is `digit_count + 1` less its image.
                let is_mirrored = sign * weight < 0;
                let offset = if is_mirrored { mirror } else { 0 };
                limit += i64::from(is_mirrored)
                    * weight.abs()
                    * ((digit_count + 1) * cells.len()) as i64;
                let places = cells.iter().map(|cell| cell + offset).collect();
                TermGroup { weight: weight.unsigned_abs() as u32, places }
            });
            Ceiling { groups: groups.collect(), limit }
        })
    }
}

impl Ceiling {
    /// Removes the digits that are too high. `least` is scratch space, with a word for each cell.
    /// Returns the mask of the boards on which even the lowest digits exceed the limit.
    #[inline(always)]
    pub fn narrow<L: DigitOps>(&self, doubled: &mut [L], least: &mut [L]) -> L {
        let mut slack = L::splat(self.limit as u32);
        for (group, least) in self.groups.iter().zip(&mut *least) {
            // Each cell takes its lowest digit, or the next unused one, which the carry of the
            // addition finds.
            *least = doubled[group.places[0]].lowest();
            for &place in &group.places[1..] {
                *least = *least | (*least + doubled[place].lowest());
            }
            let sum = if group.places.len() == 1 { least.digit() } else { least.digit_sum() };
            slack = slack
                - if group.weight == 1 { sum } else { sum.multiplied(L::splat(group.weight)) };
        }
        let rise = slack.power_of_two();
        for (group, &least) in self.groups.iter().zip(&*least) {
            let rise =
                if group.weight == 1 { rise } else { quotient(slack, group.weight).power_of_two() };
            for &place in &group.places {
                // Without this cell, the group saves at most the last digit of the cell's run.
                let past_run = (least + doubled[place].lowest()).without(least);
                doubled[place] = doubled[place] & (past_run.multiplied(rise) - L::splat(1));
            }
        }
        slack.if_negative()
    }
}

/// `number / divisor`, up to 31.
#[inline(always)]
fn quotient<L: DigitOps>(mut number: L, divisor: u32) -> L {
    let mut quotient = L::splat(0);
    for bit in [16, 8, 4, 2, 1] {
        let part = L::splat(bit * divisor);
        let is_short = (number - part).if_negative();
        number = number - part.without(is_short);
        quotient = quotient | L::splat(bit).without(is_short);
    }
    quotient
}
