//! A grid together with the rules that it is to be solved under.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::picture::Scene;
use crate::rules::{Rule, Rules};
use crate::text::read::{Expect, Found, Scanner};
use crate::text::read_one;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub grid: Grid,
    pub rules: Arc<Rules>,
    /// The setter's digits alone, from `:givens`. Any other digit in `grid` is a player's.
    pub clues: Option<Grid>,
}

impl Puzzle {
    /// The one grid in `text`, under the rules of its attribute lines and `more_rules`.
    pub fn read(text: &str, more_rules: &[Rule], budget: &mut Budget) -> Result<Self> {
        // Programs mostly pass a plain line, which takes less time to solve than to search for.
        let is_plain =
            text.len() == 81 && Scanner::new(text, Expect::Puzzle).next_plain_line().is_some();
        match is_plain.then(|| Grid::from_line(text)).flatten() {
            Some(grid) => Ok(Self { grid, rules: Rules::new(9, more_rules)?, clues: None }),
            None => Self::new(&read_one(text, budget)?, more_rules),
        }
    }

    pub fn scene(&self) -> Scene<'_> {
        let clues = self.clues.as_ref().unwrap_or(&self.grid);
        Scene { clues, ..Scene::new(&self.grid, &self.rules) }
    }

    /// What was `found`, under the rules of its attribute lines and `more_rules`.
    pub fn new(found: &Found, more_rules: &[Rule]) -> Result<Self> {
        let (grid, clues) = (found.grid.clone(), found.attributes.clues.as_ref());
        if clues.is_some_and(|clues| clues.side() != grid.side()) {
            return Err(Error::unreadable("The :givens are for a board of another size"));
        }
        let rules = Rules::new(grid.side(), &found.rules(more_rules))?;
        Ok(Self { clues: clues.map(|clues| grid.with_digits(clues.digits())), grid, rules })
    }
}
