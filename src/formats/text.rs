//! A text to read, with what only Org can tell about it.
//!
//! A `sudoku` source block can get rules from its own header, from `#+HEADER:` lines, and from
//! properties anywhere in its file or in another. So Lisp asks Org, and hands over the answers.

use std::ops::Deref;

use super::attributes::Attributes;
use super::words::starts_with_keyword;

/// What the header arguments of a `sudoku` block say about its puzzle.
#[derive(Clone, Debug)]
pub struct BlockHeader {
    /// The byte at which the block's `#+begin_src` line starts.
    pub line_start: usize,
    pub attribute_lines: String,
}

/// A string, and the headers of the `sudoku` blocks in it, in order.
#[derive(Clone, Copy, Debug)]
pub struct Text<'t> {
    pub string: &'t str,
    pub headers: &'t [BlockHeader],
}

impl<'t> Text<'t> {
    /// The text before the byte at `end`.
    pub fn until(self, end: usize) -> Self {
        Self { string: &self.string[..end], ..self }
    }

    pub fn has_sudoku_block(self) -> bool {
        // `contains` is vectorised, and most large texts have no keyword at all.
        self.contains("#+")
            && self.match_indices('#').any(|(at, _)| opens_sudoku_block(&self[at..]))
    }

    /// The header, as attribute lines, of the `sudoku` block whose line starts at `line_start`.
    /// If Org has not told it, then any header in the text that has rules might be the block's.
    pub(super) fn header_at(self, line_start: usize) -> Result<&'t str, String> {
        match self.headers.binary_search_by_key(&line_start, |header| header.line_start) {
            Ok(index) => Ok(&self.headers[index].attribute_lines),
            Err(_) if !could_give_block_rules(&self) => Ok(""),
            Err(_) => Err("Only Org can tell this block's rules, and it sees no block here; \
                           put them on an #+ATTR_SUDOKU: line"
                .into()),
        }
    }
}

/// Whether any line of `text` could give rules to a `sudoku` block, as a header or a property.
pub(super) fn could_give_block_rules(text: &str) -> bool {
    text.lines().any(|line| {
        let keyword = &line[line.find("#+").unwrap_or(0)..];
        line.contains(":rule") && !Attributes::is_own_line(keyword)
            || starts_with_keyword(keyword, "#+setupfile:")
    })
}

pub(super) fn opens_sudoku_block(line: &str) -> bool {
    starts_with_keyword(line, "#+begin_src") && line.split_whitespace().nth(1) == Some("sudoku")
}

impl<'t, T: AsRef<str> + ?Sized> From<&'t T> for Text<'t> {
    fn from(string: &'t T) -> Self {
        Self { string: string.as_ref(), headers: &[] }
    }
}

impl<'t> From<&Text<'t>> for Text<'t> {
    fn from(text: &Text<'t>) -> Self {
        *text
    }
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.string
    }
}
