//! What the commands tell a player about a grid in a text.
//!
//! [`describe`] sums it up, [`Hint`] and [`walk_through`] show deductions, [`outline`] shows the
//! search, and [`survey`] and [`glance`] are quick enough to run as the user types.

mod describe;
mod live;
mod outline;
mod steps;
mod tree_picture;

pub use describe::{Description, describe};
pub use live::{Survey, glance, survey};
pub use outline::{Outline, Twig, outline};
pub use steps::{Degree, Exhibit, Hint, walk_through};
pub use tree_picture::{tree_figure, tree_key, tree_table, tree_text};

use crate::budget::Budget;
use crate::diagnose::diagnose;
use crate::engine;
use crate::error::{Error, Result};
use crate::explain::Rating;
use crate::generate::DIFFICULTIES;
use crate::puzzle::Puzzle;

/// Having no solution is [`Error::Impossible`], with the reason.
pub fn has_one_solution(puzzle: &Puzzle, budget: &mut Budget) -> Result<bool> {
    match engine::count(&puzzle.rules, &puzzle.grid, 2, budget)? {
        0 => Err(Error::Impossible(diagnose(puzzle, budget)?.text)),
        count => Ok(count == 1),
    }
}

/// "hard, rated 3.2", and if it `names_technique`, " (X-wing)".
pub fn difficulty(Rating { rating, technique, at_least }: Rating, names_technique: bool) -> String {
    let named = DIFFICULTIES.iter().find(|(_, range)| rating <= *range.end());
    format!(
        "{}{}, rated {:.1}{}{}",
        named.map_or("", |(name, _)| name),
        if at_least && rating < *DIFFICULTIES[3].1.start() { " or harder" } else { "" },
        f64::from(rating) / 10.0,
        if at_least { " or more" } else { "" },
        technique
            .filter(|_| names_technique && !at_least)
            .map_or(String::new(), |it| format!(" ({})", it.name())),
    )
}
