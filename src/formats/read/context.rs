//! What is known about the place being read, before its cells are looked at.

use std::ops::Range;

use super::line::line_from;
use super::preamble::{Preamble, merged};
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Layout, SIDES};
use crate::rules::{Declared, Rule};

/// How far from a grid other text is looked for, in bytes.
const REACH: usize = 512;

/// A title with one of these says that a puzzle follows.
const PUZZLE_WORDS: [&str; 7] =
    ["sudoku", "su doku", "samurai", "puzzle", "судоку", "数独", "ナンプレ"];

/// What the caller knows about the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expect {
    /// Any text, so a grid must look like a puzzle.
    AnyText,
    /// Like `AnyText`, but the user means a grid, so a square that could be other data counts too.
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
    pub last_end: usize,
    pub preamble: Preamble,
    /// What the caller's rules declare for every grid.
    pub callers: Declared,
}

impl<'t> Context<'t> {
    pub fn new(text: &'t str, expect: Expect) -> Self {
        let (preamble, callers) = Default::default();
        Self { text, expect, chosen: 0, line: 0..0, last_end: 0, preamble, callers }
    }

    /// The shape and the values that rules declare for the next grid.
    pub fn declared(&self) -> Declared {
        merged(self.preamble.declared.clone(), &self.callers)
    }

    /// What a grid's own `rules` and the caller's declare.
    pub fn declared_by(&self, rules: &[Rule]) -> Declared {
        merged(Declared::of(rules).unwrap_or_default(), &self.callers)
    }

    /// The square of this side, with the declared values.
    pub fn square(&self, side: usize) -> Layout {
        let square = Layout::square(side);
        self.declared().values.map_or(square, |values| square.with_values(values))
    }

    /// Whether the next grid may have any form. An oblong or holed board is only read directly.
    pub fn is_plain_square(&self) -> bool {
        self.declared().shape.is_none() || self.stated_side().is_some()
    }

    /// The side of the next grid, if it is stated to be a square.
    pub fn stated_side(&self) -> Option<usize> {
        let Declared { shape, values, .. } = self.declared();
        match shape {
            Some(shape) => shape.standard_side().filter(|side| SIDES.contains(side)),
            // Where values are declared, the symbols count those and not the columns.
            None if values.is_some() && self.preamble.attributes.symbols.is_some() => None,
            None => self.preamble.side,
        }
    }

    /// The layout of the next grid, if its rules, its symbols or its `:givens` tell that.
    pub fn stated_layout(&self) -> Option<Layout> {
        let declared = self.declared();
        let givens = self.preamble.attributes.givens.as_ref().filter(|line| !line.contains('#'));
        let givens_side = givens.map(|line| line.len().isqrt()).filter(|side| SIDES.contains(side));
        let side = declared.shape.map(|shape| shape.rows()).or(self.stated_side()).or(givens_side);
        side.map(|side| declared.layout(side))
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
        let has_no_word = |part: &str| part.len() < REACH && !part.contains(char::is_alphanumeric);
        let before = &self.text[self.chosen.min(span.start)..span.start];
        if self.expect == Expect::Puzzle || self.preamble.is_stated() {
            Trust::Stated
        } else if self.expect == Expect::Collection
            || has_no_word(before) && has_no_word(&self.text[span.end..])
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
        let is_announced = || {
            let above = part(start.max(self.last_end).min(span.start)..span.start);
            let mut titles =
                above.rsplit('\n').filter(|it| it.contains(char::is_alphabetic)).take(2);
            titles.any(|title| PUZZLE_WORDS.iter().any(|word| title.contains(word)))
        };
        self.expect == Expect::AnyText
            && self.preamble.attributes.start.is_none()
            && self.trust(span) == Trust::None
            && (has_word(part(start..span.start)) || has_word(part(span.end..end)))
            && !is_announced()
    }
}
