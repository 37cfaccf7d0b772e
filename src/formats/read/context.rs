//! What is known about the place being read, before its cells are looked at.

use std::ops::Range;

use super::line::line_from;
use super::preamble::Preamble;
use crate::budget::Budget;
use crate::error::Result;

/// How far from a grid other text is looked for, in bytes.
const REACH: usize = 512;

/// A title with one of these says that a puzzle follows.
const TELLING_WORDS: [&str; 6] = ["sudoku", "su doku", "puzzle", "судоку", "数独", "ナンプレ"];

/// What the caller knows about the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// Any text, so a grid must look like a puzzle.
    Notes,
    /// Like `Notes`, but the user means a grid, so a square that could be other data counts too.
    Grid,
    /// Puzzles, with titles and comments.
    Collection,
    /// A puzzle, so whatever has a grid's shape is one.
    Puzzle,
}

/// How much reason there is to expect a puzzle at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    /// It stands among other text.
    None,
    /// It is all that the text holds, or the text is a collection.
    Likely,
    /// The user said so, by a header, an attribute line or the call itself.
    Stated,
}

pub struct Context<'t> {
    pub text: &'t str,
    pub expect: Expect,
    /// Where the text that the user chose starts.
    pub chosen: usize,
    /// The line that the scan has come to.
    pub line: Range<usize>,
    /// Where the last finding's lines end.
    pub floor: usize,
    pub preamble: Preamble,
}

impl<'t> Context<'t> {
    pub fn new(text: &'t str, expect: Expect) -> Self {
        Self { text, expect, chosen: 0, line: 0..0, floor: 0, preamble: Preamble::default() }
    }

    /// The line that holds `at`, which is not before the one being read.
    pub fn line_at(&self, at: usize, budget: &mut Budget) -> Result<Range<usize>> {
        if at <= self.line.end {
            return Ok(self.line.clone());
        }
        line_from(self.text, self.text[..at].rfind('\n').map_or(0, |newline| newline + 1), budget)
    }

    pub fn lines_of(&self, span: Range<usize>, budget: &mut Budget) -> Result<Range<usize>> {
        Ok(self.line_at(span.start, budget)?.start..self.line_at(span.end, budget)?.end)
    }

    pub fn trust(&self, span: &Range<usize>) -> Trust {
        let is_frame = |part: &str| part.len() < REACH && !part.contains(char::is_alphanumeric);
        let before = &self.text[self.chosen.min(span.start)..span.start];
        if self.expect == Expect::Puzzle || self.preamble.is_stated() {
            Trust::Stated
        } else if self.expect == Expect::Collection
            || is_frame(before) && is_frame(&self.text[span.end..])
        {
            Trust::Likely
        } else {
            Trust::None
        }
    }

    /// Whether `span` stands among words, none of which says that it is a puzzle.
    pub fn is_unexplained(&self, span: &Range<usize>) -> bool {
        let part = |range: Range<usize>| {
            String::from_utf8_lossy(&self.text.as_bytes()[range]).to_lowercase()
        };
        let start = span.start.saturating_sub(REACH).max(self.chosen).min(span.start);
        let end = self.text.len().min(span.end + REACH);
        let has_word = |part: String| {
            part.split(|c: char| !c.is_alphabetic()).any(|word| word.trim_matches('x').len() > 1)
        };
        let is_telling = || {
            let above = part(start.max(self.floor).min(span.start)..span.start);
            let mut titles =
                above.rsplit('\n').filter(|it| it.contains(char::is_alphabetic)).take(2);
            titles.any(|title| TELLING_WORDS.iter().any(|word| title.contains(word)))
        };
        self.expect == Expect::Notes
            && self.preamble.attributes.start.is_none()
            && self.trust(span) == Trust::None
            && (has_word(part(start..span.start)) || has_word(part(span.end..end)))
            && !is_telling()
    }
}
