//! Lists in brackets, in any language, however they are broken into lines.

use std::ops::Range;

use super::chooser::Chooser;
use super::row::{Row, RowSplit};
use super::{flat, trim_rows};
use crate::budget::Budget;
use crate::error::Result;
use crate::formats::read::token::{LONG_WORD, Token, TokenKind, Tokens};

/// Enough for a flat list of side 32 with a comma and a newline after each cell.
pub const MAX_TOKENS: usize = 3200;

/// Enough for such a list with every line indented.
pub const MAX_BYTES: usize = 1 << 15;

/// How many tokens may lie between two rows: a comma, a constructor, a short comment.
const MAX_GLUE_TOKENS: usize = 16;

/// More rows than any grid has, labels included.
const MAX_GROUPS: usize = 40;

/// The most symbols in a row: 32 numbers of two figures.
const MAX_ROW_SYMBOLS: usize = 64;

/// A pair of brackets that holds only cells.
struct Bracketed {
    tokens: Vec<Token>,
    inside: Range<usize>,
}

/// Offers every reading of the innermost lists from the bracket at `start` on. Returns their end.
pub fn offer(chooser: &mut Chooser, start: usize) -> Result<usize> {
    let text = chooser.context.text;
    let mut tokens = Tokens::new(text, start..text.len());
    let (mut groups, mut end) = (Vec::new(), start + 1);
    let row = |group: &Bracketed, split| Row::new(text, &group.tokens, group.inside.clone(), split);
    while let Some(group) = next_group(&mut tokens, groups.is_empty(), chooser.budget)? {
        end = group.inside.end;
        let is_whole_grid =
            groups.is_empty() && row(&group, RowSplit::Symbols).width() > MAX_ROW_SYMBOLS;
        groups.extend((groups.len() <= MAX_GROUPS).then_some(group));
        if is_whole_grid {
            break;
        }
    }
    if let [only] = &groups[..] {
        flat::offer(chooser, &only.tokens, only.inside.clone())?;
    }
    for split in [RowSplit::Fields, RowSplit::Symbols, RowSplit::Words] {
        if (3..=MAX_GROUPS).contains(&groups.len()) && chooser.wants(0) {
            let rows: Vec<_> = groups.iter().map(|group| row(group, split)).collect();
            trim_rows::offer(chooser, &rows, split)?;
        }
    }
    Ok(end)
}

/// The next group, unless the list of groups closes, or other text or a blank line comes first.
fn next_group(
    tokens: &mut Tokens,
    is_first: bool,
    budget: &mut Budget,
) -> Result<Option<Bracketed>> {
    let (mut depth, mut newlines) = (0, 0);
    for _ in 0..if is_first { 1 } else { MAX_GLUE_TOKENS } {
        budget.spend(1)?;
        let Some(token) = tokens.next() else { break };
        match token.kind {
            TokenKind::Open => match group_from(tokens, token, budget)? {
                None => depth += 1,
                group => return Ok(group),
            },
            TokenKind::Close if depth == 0 => break,
            TokenKind::Close => depth -= 1,
            TokenKind::Newline if newlines == 2 => break,
            TokenKind::Newline => newlines += 1,
            _ => {}
        }
    }
    Ok(None)
}

/// The group that `open` starts. `tokens` moves only if there is one.
fn group_from(tokens: &mut Tokens, open: Token, budget: &mut Budget) -> Result<Option<Bracketed>> {
    let mut ahead = tokens.clone();
    let mut inside = Vec::new();
    let close = loop {
        budget.spend(1)?;
        let Some(token) = ahead.next() else { return Ok(None) };
        let is_whole_grid = token.size() >= LONG_WORD;
        let is_too_long = inside.len() >= MAX_TOKENS || token.end - open.start > MAX_BYTES;
        match token.kind {
            _ if is_whole_grid || is_too_long => return Ok(None),
            TokenKind::Close => break token,
            _ if token.fits_in_row() || token.kind == TokenKind::Newline => inside.push(token),
            _ => return Ok(None),
        }
    };
    let size = inside.iter().filter(|token| token.kind != TokenKind::Newline).map(Token::size);
    if size.sum::<usize>() < 3 {
        return Ok(None);
    }
    *tokens = ahead;
    Ok(Some(Bracketed { tokens: inside, inside: open.end..close.start }))
}
