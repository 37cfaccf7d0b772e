//! Characters in rows and columns, each with its inks.

use crate::picture::ink::Ink;

/// Text in one ink, on one background (`ground`).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    pub text: String,
    pub ink: Ink,
    pub ground: Ink,
}

impl Run {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink, ground: Ink::Paper }
    }

    /// Plain words, which have no face.
    pub fn words(text: impl Into<String>) -> Self {
        Self::new(text, Ink::Black)
    }
}

/// A column and a row.
pub type Spot = (usize, usize);

pub struct Canvas {
    width: usize,
    characters: Vec<(char, Ink, Ink)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, characters: vec![(' ', Ink::Grid, Ink::Paper); width * height] }
    }

    fn get(&mut self, (column, row): Spot) -> Option<&mut (char, Ink, Ink)> {
        self.characters.get_mut(row * self.width + column).filter(|_| column < self.width)
    }

    pub fn has_ink(&mut self, spot: Spot, ink: Ink) -> bool {
        self.get(spot).is_some_and(|character| character.1 == ink)
    }

    /// What does not fit is cut off.
    pub fn write(&mut self, (column, row): Spot, text: &str, ink: Ink) {
        for (column, c) in (column..).zip(text.chars()) {
            if let Some(character) = self.get((column, row)) {
                (character.0, character.1) = (c, ink);
            }
        }
    }

    pub fn tint(&mut self, spot: Spot, ground: Ink) {
        if let Some(character) = self.get(spot) {
            character.2 = ground;
        }
    }

    /// Each row ends with a newline.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for row in self.characters.chunks(self.width) {
            for &(c, ink, ground) in row.iter().chain([&('\n', Ink::Grid, Ink::Paper)]) {
                // Every run costs Emacs memory, so a space takes any ink that would not show on it.
                let is_plain = |ink| matches!(ink, Ink::Grid | Ink::Note | Ink::Text);
                let fits =
                    |run: &Run| run.ink == ink || c == ' ' && is_plain(ink) && is_plain(run.ink);
                match runs.last_mut() {
                    Some(run) if run.ground == ground && fits(run) => run.text.push(c),
                    _ => runs.push(Run { text: c.into(), ink, ground }),
                }
            }
        }
        runs
    }
}
