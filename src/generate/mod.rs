//! Making puzzles: [`generate`] for people, and [`harden`] against a search strategy.
//!
//! A puzzle starts as a random full grid (`fill`). Clues are taken out while it keeps one solution
//! (`dig`), a `symmetry`'s orbit at a time. If it must have a rating, `aim` judges it and gives
//! clues back, and a miss starts again. All limits count work, so a seed always gives one result.
//! Standard 9x9 is filled and dug on the engine's `Bitboard`, and anything else by a `probe`.

mod aim;
mod breed;
mod dig;
mod fill;
mod probe;
mod symmetry;

use std::ops::RangeInclusive;

pub use breed::{Breeding, harden};
use fastrand::Rng;
pub use symmetry::Symmetry;

use self::aim::{Aim, Fit};
use self::dig::Digger;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::random;
use crate::rules::Rules;

/// The named ranges of ratings, in tenths, with their symbols in Lisp.
pub const DIFFICULTIES: [(&str, RangeInclusive<u8>); 4] =
    [("easy", 10..=14), ("medium", 15..=24), ("hard", 25..=49), ("diabolical", 50..=u8::MAX)];

/// The rating of the easiest step there is.
const LOWEST_RATING: u8 = 10;

/// No new try at a rating starts after this much work.
const WORK: u64 = 3_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub seed: u64,
    pub symmetry: Option<Symmetry>,
    /// In tenths. A range that ends at `u8::MAX` takes in puzzles too hard to be rated exactly.
    pub rating: Option<RangeInclusive<u8>>,
}

/// A puzzle with one solution, whose every orbit of clues is needed for that or for the rating,
/// or took too long to prove needless. The budget hears the number of tries that missed the rating.
pub fn generate(rules: &Rules, order: &Order, budget: &mut Budget) -> Result<Grid> {
    let side = rules.side();
    if let Some(range) = &order.rating
        && (range.is_empty() || *range.end() < LOWEST_RATING)
    {
        return Err(Error::Impossible(format!("No puzzle is rated {}", describe(range))));
    }
    let rng = &mut Rng::with_seed(order.seed);
    let mut orbits = symmetry::orbits(order.symmetry, side);
    // A small board has few puzzles to offer, and is soon given up on.
    let (most_tries, end) = (side.pow(5) as u64, budget.spent() + WORK);
    let (mut tries, mut were_all_easier) = (0, true);
    while tries < most_tries && budget.spent() < end {
        let digger = Digger { rules, solution: fill::fill(rules, rng, budget)? };
        random::shuffle(rng, &mut orbits);
        let mut puzzle = digger.dig(&orbits, budget)?;
        let Some(range) = &order.rating else { return Ok(puzzle) };
        let aim = Aim { digger, range };
        let mut fit = aim.judge(&puzzle, budget)?;
        if fit == Fit::TooHard {
            were_all_easier = false;
            (puzzle, fit) = aim.ease(&puzzle, &orbits, budget)?;
        }
        if fit == Fit::Right && !puzzle.is_full() {
            return Ok(puzzle);
        }
        tries += 1;
        budget.report(tries);
    }
    Err(Error::Impossible(format!(
        "Found no {side}x{side} puzzle rated {} in {tries} {}{}",
        order.rating.as_ref().map(describe).unwrap_or_default(),
        if tries == 1 { "try" } else { "tries" },
        if were_all_easier { ": all were easier" } else { "" },
    )))
}

fn describe(range: &RangeInclusive<u8>) -> String {
    let decimal = |tenths: u8| format!("{}.{}", tenths / 10, tenths % 10);
    match (*range.start(), *range.end()) {
        (low, u8::MAX) => format!("{} or more", decimal(low)),
        (low, high) if low == high => decimal(low),
        (low, high) => format!("{} to {}", decimal(low), decimal(high)),
    }
}
