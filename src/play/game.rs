//! The state of the board.

use std::sync::Arc;
use std::time::Instant;

use super::position::Position;
use crate::error::{Error, Result};
use crate::model::{Cell, Digits, Puzzle};
use crate::picture::Hint;
use crate::rules::Rules;

/// What the clues and the rules allow, as far as that has been worked out.
#[derive(Clone, Debug, Default)]
pub struct Analysis {
    pub verdict: Option<String>,
    pub candidates: Option<Vec<Digits>>,
}

pub struct Game {
    pub(super) position: Position,
    pub(super) rules: Arc<Rules>,
    pub(super) history: Vec<Position>,
    pub(super) title: Option<String>,
    pub(super) cursor: Cell,
    /// In the order in which they were chosen, which is that of a line's cells.
    pub(super) selection: Vec<Cell>,
    pub(super) is_noting: bool,
    pub(super) is_setting: bool,
    pub(super) hint: Option<Hint>,
    /// The cells that the last check found wrong.
    pub(super) mistakes: Vec<Cell>,
    pub(super) analysis: Analysis,
    pub(super) opened: Instant,
    /// Where the middle of each cell was last drawn.
    pub centres: Vec<(f32, f32)>,
}

impl Game {
    pub fn new(position: Position, title: Option<String>) -> Result<Self> {
        Ok(Self {
            rules: Rules::new(position.grid.side(), &position.rules)?,
            position,
            history: Vec::new(),
            title,
            cursor: 0,
            selection: Vec::new(),
            is_noting: false,
            is_setting: false,
            hint: None,
            mistakes: Vec::new(),
            analysis: Analysis::default(),
            opened: Instant::now(),
            centres: Vec::new(),
        })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn is_setting(&self) -> bool {
        self.is_setting
    }

    pub fn cursor(&self) -> Cell {
        self.cursor
    }

    pub(super) fn side(&self) -> usize {
        self.position.grid.side()
    }

    pub(super) fn puzzle(&self) -> Puzzle {
        let Position { grid, clues, .. } = self.position.clone();
        let mut puzzle = Puzzle::under(grid, self.rules.clone());
        puzzle.clues = Some(clues);
        puzzle
    }

    pub fn is_solved(&self) -> bool {
        self.position.grid.is_full() && self.rules.clashes(&self.position.grid).is_empty()
    }

    /// Makes a move that can be undone. Rules that are malformed leave the game as it was.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Position)) -> Result<()> {
        let mut position = self.position.clone();
        change(&mut position);
        if position != self.position {
            let old = self.go_to(position)?;
            self.history.push(old);
        }
        Ok(())
    }

    pub fn undo(&mut self) -> Result<()> {
        let earlier =
            self.history.pop().ok_or(Error::Impossible("There is no move to undo".into()))?;
        let later = self.go_to(earlier)?;
        let differs = |&cell: &Cell| later.grid.given(cell) != self.position.grid.given(cell);
        self.cursor = later.grid.cells().find(differs).unwrap_or(self.cursor);
        Ok(())
    }

    /// Takes over `position`, as read from the game's edited table. False means that it is another
    /// game.
    pub fn adopt(&mut self, position: Position) -> Result<bool> {
        let is_same = position.clues.digits() == self.position.clues.digits()
            || !self.position.is_begun() && position.grid.side() == self.side();
        if is_same {
            self.change(|old| *old = position)?;
        }
        Ok(is_same)
    }

    /// Returns the position that it leaves.
    fn go_to(&mut self, position: Position) -> Result<Position> {
        if position.rules != self.position.rules {
            self.rules = Rules::new(self.side(), &position.rules)?;
        }
        if (&position.rules, &position.clues) != (&self.position.rules, &self.position.clues) {
            self.analysis = Analysis::default();
        }
        if (&position.rules, &position.grid) != (&self.position.rules, &self.position.grid) {
            (self.hint, self.mistakes) = Default::default();
        }
        Ok(std::mem::replace(&mut self.position, position))
    }
}
