//! What the board shows of a game.

use super::game::Game;
use crate::formats::plural;
use crate::model::{BLANK, Digits, cell_name};
use crate::picture::{Ink, Scene};

impl Game {
    /// The notes, or for a setter the digits that each cell holds in some solution.
    fn small_digits(&self) -> Vec<Digits> {
        let unknown = || vec![Digits::NONE; self.position.notes.len()];
        match self.is_setting {
            true => self.analysis.candidates.clone().unwrap_or_else(unknown),
            false => self.position.notes.clone(),
        }
    }

    /// A setter sees the clues alone.
    pub fn scene(&self) -> Scene<'_> {
        let clues = &self.position.clues;
        let grid = if self.is_setting { clues } else { &self.position.grid };
        let clashing = self.rules.clashes(grid).into_iter().flat_map(|clash| clash.cells);
        // `clashes` pairs a digit only with its next repeat, so the other repeats are added here.
        let has_rival = |&(cell, digit): &(usize, _)| {
            self.rules.peers(cell).iter().any(|&peer| grid.given(peer) == Some(digit))
        };
        let clashing = clashing.chain(grid.givens().filter(has_rival).map(|(cell, _)| cell));
        let mut scene = Scene {
            clues,
            notes: self.small_digits(),
            conflicts: clashing.chain(self.mistakes.iter().copied()).collect(),
            cursor: Some(self.cursor),
            has_labels: true,
            ..Scene::new(grid, &self.rules)
        };
        scene.tint(self.rules.peers(self.cursor).iter().copied(), Ink::Peer);
        let equal = grid.givens().filter(|&(_, digit)| grid.given(self.cursor) == Some(digit));
        scene.tint(equal.map(|(cell, _)| cell), Ink::Equal);
        if let Some(hint) = &self.hint {
            hint.exhibit().show_step(&mut scene);
        }
        scene.tint(self.selection.iter().copied(), Ink::Selected);
        scene
    }

    /// The reason of the hint, once it is given away.
    pub fn lines(&self) -> Vec<String> {
        self.hint.as_ref().map(|hint| hint.exhibit().lines()).unwrap_or_default()
    }

    pub fn heading(&self) -> String {
        let blanks = self.position.grid.digits().iter().filter(|&&digit| digit == BLANK).count();
        let state = match (self.is_setting, self.is_noting) {
            (true, _) => format!("Setting: {}", self.analysis.verdict.as_deref().unwrap_or("...")),
            _ if self.is_solved() => "Solved".into(),
            (_, true) => format!("Notes: {} to go", plural(blanks, "cell")),
            (_, false) => format!("Digits: {} to go", plural(blanks, "cell")),
        };
        self.title.iter().cloned().chain([state]).collect::<Vec<_>>().join(" | ")
    }

    /// "Solved in 3 minutes 1 second".
    pub fn congratulation(&self) -> String {
        let seconds = self.opened.elapsed().as_secs() as usize;
        let larger = [(seconds / 3600, "hour"), (seconds / 60 % 60, "minute")];
        let parts = larger.into_iter().skip_while(|&(count, _)| count == 0);
        let parts =
            parts.chain([(seconds % 60, "second")]).map(|(count, unit)| plural(count, unit));
        format!("Solved in {}", Vec::from_iter(parts).join(" "))
    }

    /// The cursor's cell, its notes and its rules, and any clash that it is in.
    pub fn glance(&self) -> String {
        let (cell, grid) = (self.cursor, self.scene().grid);
        let mut words = cell_name(cell, self.side());
        for digit in self.small_digits()[cell].iter().filter(|_| grid.given(cell).is_none()) {
            words += &format!(" {}", grid.symbols.write(digit));
        }
        let phrases = self.rules.phrases_at(cell);
        words.extend((!phrases.is_empty()).then(|| format!(": {}", phrases.join("; "))));
        let clash = self.rules.clashes(grid).into_iter().find(|it| it.cells.contains(&cell));
        words + &clash.map(|clash| format!(".  {}", clash.text)).unwrap_or_default()
    }
}
