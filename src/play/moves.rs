//! What a player does. A move that has something to say returns it.

use super::game::Game;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::plural;
use crate::model::{BLANK, Cell, Digit, Digits, Symbols, cell_name};
use crate::picture::Hint;
use crate::solver;
use crate::solver::diagnose::{Diagnosis, diagnose, wrong_entries};

impl Game {
    /// Stops at the edge of the board.
    pub fn move_by(&mut self, down: i64, right: i64) {
        let side = self.side();
        let moved =
            |from: usize, by| (from as i64).saturating_add(by).clamp(0, side as i64 - 1) as usize;
        self.cursor = moved(self.cursor / side, down) * side + moved(self.cursor % side, right);
    }

    /// Moves to the cell that was drawn nearest to this place.
    pub fn move_near(&mut self, x: f32, y: f32) {
        let distances = self.centres.iter().map(|centre| (centre.0 - x).hypot(centre.1 - y));
        let nearest = distances.enumerate().min_by(|one, other| one.1.total_cmp(&other.1));
        self.cursor = nearest.map_or(self.cursor, |(cell, _)| cell);
    }

    pub fn switch_notes(&mut self) {
        (self.is_noting, self.is_setting) = (!self.is_noting, false);
    }

    /// Adds the cursor's cell to the selection, or takes it out.
    pub fn select(&mut self) {
        match self.selection.iter().position(|&cell| cell == self.cursor) {
            Some(index) => drop(self.selection.remove(index)),
            None => self.selection.push(self.cursor),
        }
    }

    /// Puts away the selection, the hint and the marks.
    pub fn dismiss(&mut self) {
        (self.selection, self.hint, self.mistakes) = Default::default();
    }

    /// The selection, or else the cursor's cell.
    pub(super) fn chosen(&self) -> Vec<Cell> {
        if self.selection.is_empty() { vec![self.cursor] } else { self.selection.clone() }
    }

    /// Writes the digit of `key`, or clears the cell.
    pub fn type_key(&mut self, key: char) -> Result<()> {
        let (symbols, side) = (self.position.grid.symbols, self.side());
        // Each key is one character, so ten is `A`.
        let keys = if symbols == Symbols::Numbers { Symbols::From(1) } else { symbols };
        match Digits::all(side).iter().find(|&digit| keys.write(digit).starts_with(key)) {
            Some(digit) if self.is_noting => self.note(digit),
            Some(digit) => self.enter(digit),
            None if key == '0' => self.clear(),
            None => {
                Err(Error::Impossible(format!("The digits of this board are {}", keys.range(side))))
            }
        }
    }

    fn refuse_clue(&self) -> Result<()> {
        if self.is_setting || self.position.clues.given(self.cursor).is_none() {
            return Ok(());
        }
        Err(Error::Impossible(format!("Cell {} holds a clue", cell_name(self.cursor, self.side()))))
    }

    fn enter(&mut self, digit: Digit) -> Result<()> {
        self.refuse_clue()?;
        let (cell, is_setting, side) = (self.cursor, self.is_setting, self.side());
        let mut alone = self.position.grid.with_digits(&vec![BLANK; side * side]);
        alone.set(cell, digit);
        let left = self.rules.candidates(&alone);
        self.change(|position| {
            position.grid.set(cell, digit);
            if is_setting {
                position.clues.set(cell, digit);
            }
            position.notes.iter_mut().zip(left).for_each(|(notes, left)| *notes &= left);
            position.notes[cell] = Digits::NONE;
        })
    }

    /// Notes `digit` in the chosen blanks, or takes it out if they all have it.
    fn note(&mut self, digit: Digit) -> Result<()> {
        let mut cells = self.chosen();
        cells.retain(|&cell| self.position.grid.given(cell).is_none());
        if cells.is_empty() {
            return Err(Error::Impossible("Only a blank takes notes".into()));
        }
        self.change(|position| {
            let all_have_it = cells.iter().all(|&cell| position.notes[cell].contains(digit));
            for cell in cells {
                position.notes[cell] -= Digits::only(digit);
                position.notes[cell] |=
                    if all_have_it { Digits::NONE } else { Digits::only(digit) };
            }
        })
    }

    pub fn clear(&mut self) -> Result<()> {
        self.refuse_clue()?;
        let cell = self.cursor;
        self.change(|position| {
            position.grid.set(cell, BLANK);
            position.clues.set(cell, BLANK);
            position.notes[cell] = Digits::NONE;
        })
    }

    pub fn fill_notes(&mut self, budget: &mut Budget) -> Result<()> {
        let grid = &self.position.grid;
        let notes = grid.cells().map(|cell| match grid.given(cell) {
            Some(_) => Ok(Digits::NONE),
            None => budget.spend(1).and_then(|()| self.rules.candidates_of(grid, cell, budget)),
        });
        let notes = notes.collect::<Result<_>>()?;
        self.change(|position| position.notes = notes)
    }

    /// Marks any mistake and returns its sentence, or else whether there is just one solution.
    fn judge(&mut self, budget: &mut Budget) -> Result<std::result::Result<bool, String>> {
        let puzzle = self.puzzle();
        let Diagnosis { text, cells, .. } = match wrong_entries(&puzzle, budget)? {
            Some(mistake) => mistake,
            None => match solver::count(puzzle.rules()?, &puzzle.grid, 2, budget)? {
                0 => diagnose(&puzzle, budget)?,
                count => return Ok(Ok(count == 1)),
            },
        };
        self.mistakes = cells;
        Ok(Err(text))
    }

    pub fn check(&mut self, budget: &mut Budget) -> Result<String> {
        let blanks = self.position.grid.digits().iter().filter(|&&digit| digit == BLANK).count();
        Ok(match self.judge(budget)? {
            Err(mistake) => mistake,
            Ok(_) if blanks == 0 => "The grid is complete and correct".into(),
            Ok(_) => format!("No mistakes so far, {} to go", plural(blanks, "cell")),
        })
    }

    /// Gives away a little more than last time, or if `writes` the digit itself.
    pub fn hint(&mut self, writes: bool, budget: &mut Budget) -> Result<String> {
        let is_proper = match self.judge(budget)? {
            Ok(is_proper) => is_proper,
            Err(mistake) => return Ok(mistake),
        };
        let puzzle = self.puzzle();
        let repeated = self.hint.as_ref().and_then(|hint| hint.repeated(&puzzle));
        let hint = repeated.map_or_else(|| Hint::new(&puzzle, is_proper, budget), Ok)?;
        if writes {
            let ((cell, digit), reason) = hint.placement(is_proper)?;
            self.cursor = cell;
            return self.enter(digit).map(|()| reason);
        }
        Ok(self.hint.insert(hint).sentence(true))
    }

    pub fn help(&self) -> Option<String> {
        self.hint.as_ref()?.exhibit().help()
    }
}
