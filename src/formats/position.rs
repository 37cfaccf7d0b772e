//! From offsets in bytes, which Rust counts, to characters and lines, which people and Emacs do.

use crate::error::Place;

/// A cursor, so that a series of nearby offsets costs one pass over the text.
pub struct Positions<'t> {
    text: &'t str,
    byte: usize,
    characters: usize,
    newlines: usize,
}

impl<'t> Positions<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, byte: 0, characters: 0, newlines: 0 }
    }

    fn seek(&mut self, byte: usize) {
        let passed = &self.text[self.byte.min(byte)..self.byte.max(byte)];
        let (characters, newlines) = (passed.chars().count(), passed.matches('\n').count());
        if byte > self.byte {
            (self.characters, self.newlines) =
                (self.characters + characters, self.newlines + newlines);
        } else {
            (self.characters, self.newlines) =
                (self.characters - characters, self.newlines - newlines);
        }
        self.byte = byte;
    }

    /// How many characters come before `byte`.
    pub fn offset(&mut self, byte: usize) -> usize {
        self.seek(byte);
        self.characters
    }

    pub fn line(&mut self, byte: usize) -> usize {
        self.seek(byte);
        self.newlines + 1
    }

    pub fn place(&mut self, byte: usize) -> Place {
        let on_line = self.text[..byte].rsplit('\n').next().unwrap_or("");
        Place {
            line: self.line(byte),
            column: on_line.trim_start_matches('\u{feff}').chars().count() + 1,
        }
    }
}
