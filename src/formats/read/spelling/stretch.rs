//! The stretch of a line that could be a row.

use std::ops::Range;

use super::cell::{HOLE, Slot};
use super::row::{Row, RowSplit};
use crate::formats::read::line::{head, is_blank, is_border, margin};
use crate::formats::read::token::{Token, TokenKind, Tokens, is_quote, is_space};

/// A line, and the stretch of its tokens that could be a row.
pub struct TokenLine {
    pub span: Range<usize>,
    /// Where its tokens start, after any marker.
    start: usize,
    tokens: Vec<Token>,
    stretch: Range<usize>,
    pub is_border: bool,
    pub is_blank: bool,
}

impl TokenLine {
    /// `marker` is skipped if it opens the line. On a board that `has_holes`, `#` is a symbol.
    pub fn new(text: &str, span: Range<usize>, marker: &str, has_holes: bool) -> Self {
        let unmarked = text[span.clone()].trim_start_matches(is_space).strip_prefix(marker);
        let unmarked = unmarked.filter(|rest| !marker.is_empty() && rest.starts_with(is_space));
        let start = unmarked.map_or(span.start, |rest| span.end - rest.len());
        let mut tokens: Vec<_> = Tokens::new(text, start..span.end).collect();
        for hole in tokens.iter_mut().filter(|it| has_holes && &text[it.start..it.end] == HOLE) {
            hole.kind = TokenKind::Symbols;
        }
        let (mut best, mut best_size, mut rival_size, mut at) = (0..0, 0, 0, 0);
        for stretch in tokens.split(|token| !token.fits_in_row()) {
            let size = stretch.iter().map(Token::size).sum();
            rival_size = rival_size.max(best_size.min(size));
            if size > best_size {
                (best, best_size) = (at..at + stretch.len(), size);
            }
            at += stretch.len() + 1;
        }
        let count = |tokens: &[Token], kind| tokens.iter().filter(|it| it.kind == kind).count();
        let is_in_sentence = tokens[..best.start]
            .last()
            .is_some_and(|it| it.kind == TokenKind::Word)
            && count(&tokens[best.end..], TokenKind::Word) > 0
            && count(&tokens, TokenKind::Word) >= 3
            && count(&tokens, TokenKind::Sign) + count(&tokens[best.clone()], TokenKind::Wall) == 0;
        // Of two stretches of about one size, neither is the row.
        let has_rival = rival_size >= 4 && 4 * rival_size >= 3 * best_size;
        let stretch = if is_in_sentence || has_rival { 0..0 } else { best };
        let line = &text[span.clone()];
        Self { is_border: is_border(line), is_blank: is_blank(line), span, start, tokens, stretch }
    }

    /// Whether it starts with `marker`, and holds nothing but a margin and its row.
    pub fn is_only_row(&self, text: &str, marker: &str) -> bool {
        let margin_end = self.span.start + margin(&text[self.span.clone()]).len();
        (marker.is_empty() || self.start > self.span.start)
            && self.stretch.end == self.tokens.len()
            && self.tokens[..self.stretch.start].iter().all(|token| token.end <= margin_end)
    }

    pub fn suits(&self, text: &str, split: RowSplit) -> bool {
        split.suits(text, &self.tokens[self.stretch.clone()])
    }

    /// Its row, which has no slots if it holds none.
    pub fn row<'t>(&self, text: &'t str, split: RowSplit) -> Row<'t> {
        let (line, tokens) = (self.span.clone(), &self.tokens[self.stretch.clone()]);
        let (before, after) =
            (self.tokens[..self.stretch.start].last(), self.tokens.get(self.stretch.end));
        let bounds = before.map_or(self.start, |it| it.end)..after.map_or(line.end, |it| it.start);
        let follows_text =
            before.is_some() && bounds.start > line.start + margin(&text[line.clone()]).len();
        let is_cut = follows_text || after.is_some();
        let is_framed = tokens.last().is_some_and(|token| token.kind == TokenKind::Wall);
        let is_refused = match split {
            RowSplit::Spaced => follows_text || is_cut && !is_framed,
            RowSplit::Unframed => is_cut,
            _ => false,
        };
        if tokens.is_empty() || is_refused {
            return Row { body: line.start..line.start, line, ..Row::default() };
        }
        let mut row = Row { line, ..Row::new(text, tokens, bounds.clone(), split) };
        let kinds = [before, after].map(|token| token.map(|token| token.kind));
        row.follows_word = kinds[0] == Some(TokenKind::Word)
            && !text[bounds.start..row.body.start].contains(['"', '\'']);
        // A field that holds a word or a sign is not an empty one.
        if row.delimiter.is_some_and(|it| it != '|')
            && kinds != [Some(TokenKind::Open), Some(TokenKind::Close)]
        {
            if !is_remark(&text[row.body.end..row.line.end]) {
                row.slots.pop_if(|slot| slot.is_empty());
            }
            let is_taken = row.follows_word || follows_text && bounds.start == row.body.start;
            row.slots
                .drain(..usize::from(is_taken && row.slots.first().is_some_and(Slot::is_empty)));
        }
        row
    }
}

/// Whether what follows a row's last delimiter is nothing, a comment, or the end of a row in LaTeX.
fn is_remark(rest: &str) -> bool {
    let content = rest.trim_matches(|c| is_space(c) || is_quote(c));
    content.is_empty()
        || content.starts_with("\\\\")
        || (1..content.len()).contains(&margin(content).len())
}

/// The start of `line` through a `*`, `-`, `--` or `•`, which could be either a blank cell or the
/// marker of a comment or a list.
pub fn marker(line: &str) -> Option<&str> {
    let line = head(line).trim_start_matches(is_space);
    let mut end = 0;
    for word in
        line.split_inclusive(is_space).take_while(|word| !word.contains(char::is_alphanumeric))
    {
        end += word.len();
        if ["*", "-", "--", "•"].contains(&word.trim_end()) {
            return Some(line[..end].trim_end());
        } else if margin(word).len() < word.len() {
            break;
        }
    }
    None
}
