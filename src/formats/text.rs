//! A text to read, with what only Org can tell about it.

use std::ops::Deref;

use crate::rules::Rule;

/// What Org says of the header arguments of a `sudoku` source block.
#[derive(Clone, Debug)]
pub struct BlockRules {
    /// The byte at which its `#+begin_src` line starts.
    pub line_start: usize,
    /// Its rules, or why they cannot be told.
    pub rules: Result<Vec<Rule>, String>,
}

/// A string, and the rules of the `sudoku` blocks in it, in order.
#[derive(Clone, Copy, Debug)]
pub struct Text<'t> {
    pub string: &'t str,
    pub blocks: &'t [BlockRules],
}

impl<'t> Text<'t> {
    /// The text before the byte at `end`.
    pub fn until(self, end: usize) -> Self {
        Self { string: &self.string[..end], ..self }
    }

    /// The block whose first line starts at `line_start`.
    pub fn block_at(self, line_start: usize) -> Option<&'t BlockRules> {
        let index = self.blocks.binary_search_by_key(&line_start, |block| block.line_start);
        index.ok().map(|index| &self.blocks[index])
    }
}

impl<'t, T: AsRef<str> + ?Sized> From<&'t T> for Text<'t> {
    fn from(string: &'t T) -> Self {
        Self { string: string.as_ref(), blocks: &[] }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.string
    }
}
