//! Characters in rows and columns, each with its inks.

use crate::picture::ink::Ink;

/// Text in one ink, on one background.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub ink: Ink,
    pub background: Ink,
}

impl Span {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink, background: Ink::Paper }
    }

    /// Plain words, which have no face.
    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, Ink::Black)
    }
}

/// A column and a row.
pub type TextPoint = (usize, usize);

pub struct Canvas {
    width: usize,
    characters: Vec<(char, Ink, Ink)>,
}

impl Canvas {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, characters: vec![(' ', Ink::Grid, Ink::Paper); width * height] }
    }

    fn get(&mut self, (column, row): TextPoint) -> Option<&mut (char, Ink, Ink)> {
        self.characters.get_mut(row * self.width + column).filter(|_| column < self.width)
    }

    pub fn has_ink(&mut self, spot: TextPoint, ink: Ink) -> bool {
        self.get(spot).is_some_and(|character| character.1 == ink)
    }

    /// What does not fit is cut off.
    pub fn write(&mut self, (column, row): TextPoint, text: &str, ink: Ink) {
        for (column, c) in (column..).zip(text.chars()) {
            if let Some(character) = self.get((column, row)) {
                (character.0, character.1) = (c, ink);
            }
        }
    }

    pub fn tint(&mut self, spot: TextPoint, background: Ink) {
        if let Some(character) = self.get(spot) {
            character.2 = background;
        }
    }

    /// Each row ends with a newline.
    pub fn spans(&self) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for row in self.characters.chunks(self.width) {
            for &(c, ink, background) in row.iter().chain([&('\n', Ink::Grid, Ink::Paper)]) {
                // Every span costs Emacs memory, so a space takes any ink that would not show on it.
                let is_plain = |ink| matches!(ink, Ink::Grid | Ink::Note | Ink::Text);
                let fits = |span: &Span| {
                    span.ink == ink || c == ' ' && is_plain(ink) && is_plain(span.ink)
                };
                match spans.last_mut() {
                    Some(span) if span.background == background && fits(span) => span.text.push(c),
                    _ => spans.push(Span { text: c.into(), ink, background }),
                }
            }
        }
        spans
    }
}
