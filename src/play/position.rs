//! All of a game that is saved.

use crate::edit::Located;
use crate::error::{Error, Result};
use crate::model::{Digit, Digits, Grid, Symbols};
use crate::rules::{Datum, Rule};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The clues and the player's digits.
    pub grid: Grid,
    pub clues: Grid,
    /// The player's notes, which may be wrong. A setter's pencil marks are in `rules` instead.
    pub notes: Vec<Digits>,
    pub rules: Vec<Rule>,
}

impl Position {
    pub fn new(clues: Grid, rules: Vec<Rule>) -> Self {
        Self { notes: vec![Digits::NONE; clues.cells().len()], grid: clues.clone(), clues, rules }
    }

    pub fn read(Located { found, puzzle }: &Located) -> Result<Self> {
        let grid = puzzle.grid.with_digits(puzzle.grid.digits());
        let mut position =
            Self::new(puzzle.clues.clone().unwrap_or(grid.clone()), found.all_rules());
        position.grid = grid;
        if let Some(notes) = &found.attributes.notes {
            position.read_notes(notes).ok_or_else(|| {
                Error::unreadable(
                    ":notes must list cells and their digits, as in (r1c1 129 r1c2 49)",
                )
            })?;
        }
        Ok(position)
    }

    fn read_notes(&mut self, notes: &Datum) -> Option<()> {
        let side = self.grid.side();
        let number =
            |number: i64| usize::try_from(number).ok().filter(|it| (1..=side).contains(it));
        let digit = |c: char| Some(number(c.to_digit(36)?.into())? as Digit);
        for pair in notes.as_list()?.chunks(2) {
            let ((row, column), digits) = (pair[0].as_square()?, pair.get(1)?.text()?);
            let cell = (number(row)? - 1) * side + number(column)? - 1;
            self.notes[cell] = digits.chars().map(digit).collect::<Option<_>>()?;
        }
        Some(())
    }

    /// The value of `:notes`, if there are any.
    pub fn written_notes(&self) -> Option<Datum> {
        let noted = self.grid.cells().filter(|&cell| !self.notes[cell].is_empty());
        let items = Vec::from_iter(noted.flat_map(|cell| {
            let digits = self.notes[cell].iter().map(|digit| Symbols::From(1).write(digit));
            [Datum::cell_at(cell, self.grid.side()), Datum::symbol(&digits.collect::<String>())]
        }));
        (!items.is_empty()).then(|| Datum::list(items))
    }

    /// Whether the player has written anything.
    pub fn is_begun(&self) -> bool {
        self.grid.digits() != self.clues.digits() || self.notes.iter().any(|it| !it.is_empty())
    }
}
