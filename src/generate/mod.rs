//! Making puzzles: [`generate`] and [`generate_variant`] for people, and [`harden`] against a
//! search strategy.
//!
//! A puzzle starts as a random full grid (`fill`). Clues are taken out while it keeps one solution
//! (`dig`), a `symmetry`'s orbit at a time. If it must have a rating, `aim` judges it and gives
//! clues back, and a miss starts again. All limits count work, so a seed always gives one result.
//! Standard 9x9 is filled and dug on the engine's `Bitboard`, and anything else by a `probe`.

mod aim;
mod breed;
mod dig;
mod fill;
mod order;
mod probe;
mod symmetry;
mod variant;

pub use breed::{Breeding, harden};
use fastrand::Rng;
pub use order::Order;
pub use symmetry::Symmetry;
pub use variant::{Kind, generate_variant};

use self::aim::{Aim, Fit};
use self::dig::Digger;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::model::Grid;
use crate::random;
use crate::rules::Rules;

/// No new try at a rating starts after this much work.
const WORK: u64 = 3_000_000;

/// Few puzzles need any one technique, so the search for one goes on this many times as long.
const PATIENCE: u64 = 4;

/// A puzzle with one solution. Each orbit of its clues is needed for that or for the rating, unless
/// checking it took too long. Progress is the number of tries that missed the rating.
pub fn generate(rules: &Rules, order: &Order, budget: &mut Budget) -> Result<Grid> {
    let side = rules.side();
    let range = aim::range_for(order, rules)?;
    let rng = &mut Rng::with_seed(order.seed);
    let mut orbits = symmetry::orbits(order.symmetry, side);
    // A small board has few puzzles to offer, and is soon given up on.
    let work = if order.needs.is_some() { PATIENCE * WORK } else { WORK };
    let (most_tries, end) = (side.pow(5) as u64, budget.spent() + work);
    let (mut tries, mut were_all_easier) = (0, true);
    while tries < most_tries && budget.spent() < end {
        let digger = Digger { rules, solution: fill::fill(rules, rng, budget)? };
        random::shuffle(rng, &mut orbits);
        let mut puzzle = digger.dig(&orbits, budget)?;
        let Some(range) = &range else { return Ok(puzzle) };
        let aim = Aim { digger, range, needs: order.needs };
        let mut fit = aim.judge(&puzzle, budget)?;
        if fit == Fit::Promising
            && let Some(right) = aim.rescue(&puzzle, &orbits, budget)?
        {
            return Ok(right);
        }
        if matches!(fit, Fit::TooHard | Fit::Promising) {
            were_all_easier = false;
            (puzzle, fit) = aim.ease(&puzzle, &orbits, budget)?;
        }
        if fit == Fit::Right && !puzzle.is_full() {
            return Ok(puzzle);
        }
        tries += 1;
        budget.report(tries);
    }
    let rated = order.rating.as_ref().map(|range| format!(" rated {}", order::describe(range)));
    let needing = order.needs.map(|it| format!(" whose hardest step is {}", it.symbol()));
    Err(Error::Impossible(format!(
        "Found no {side}x{side} puzzle{}{} in {tries} {}{}",
        rated.unwrap_or_default(),
        needing.unwrap_or_default(),
        if tries == 1 { "try" } else { "tries" },
        if were_all_easier { ": all were easier" } else { "" },
    )))
}
