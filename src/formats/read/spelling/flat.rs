//! Offers the readings of a *flat* grid, which is not divided into rows: an 81-character line.

use std::ops::Range;

use super::cell::{Separator, Slot, SlotKind};
use super::chooser::Chooser;
use super::penalties::{CUT_LINE, MISTAKE};
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, RowSplit};
use crate::error::{Fault, Result};
use crate::formats::read::context::Trust;
use crate::formats::read::line::{head, lines_after, margin};
use crate::formats::read::token::{Token, TokenKind, Tokens, is_blank_sign, is_horizontal};
use crate::model::SIDES;

/// The cells of the smallest grid.
pub const MIN_CELLS: usize = SIDES.start().pow(2);

/// How many more lines a mail program may have wrapped a line onto.
const MAX_WRAPS: usize = 4;

/// Offers every reading of `tokens`, which are all that `bounds` holds.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, '_, 't>,
    tokens: &[Token],
    bounds: Range<usize>,
) -> Result<()> {
    let text = chooser.context.text;
    let is_stroke =
        |it: &Token| !it.is_cells() || text[it.start..it.end].chars().all(is_horizontal);
    if tokens.iter().map(Token::size).sum::<usize>() < MIN_CELLS || tokens.iter().all(is_stroke) {
        return Ok(());
    }
    for split in [RowSplit::Words, RowSplit::Symbols, RowSplit::Fields, RowSplit::Dashed] {
        if chooser.wants(0)
            && split.suits(text, tokens)
            && (split != RowSplit::Words || tokens.len() >= MIN_CELLS - 1)
        {
            let mut row = Row::new(text, tokens, bounds.clone(), split);
            if let [Token { kind: TokenKind::Symbols, .. }] = tokens {
                strip_punctuation(&mut row);
            }
            offer_cells(chooser, &row, split)?;
        }
    }
    Ok(())
}

fn offer_cells<'t>(
    chooser: &mut Chooser<'_, '_, 't>,
    row: &Row<'t>,
    split: RowSplit,
) -> Result<()> {
    let cells = row.width();
    // No more cells than the board has values are just a row.
    let values = chooser.context.declared().values;
    if cells < MIN_CELLS - 1 || values.is_some_and(|values| cells <= values.len()) {
        return Ok(());
    }
    let trust = chooser.context.trust(&row.body);
    let exact = Some(cells.isqrt()).filter(|side| side * side == cells && SIDES.contains(side));
    let nearest = USUAL_SIDES.into_iter().min_by_key(|side| (side * side).abs_diff(cells));
    // A square number of cells may be a truncated line, unless the user says that it is a puzzle.
    let is_sure = exact == nearest || exact.is_some() && trust == Trust::Stated;
    let sides = match chooser.context.stated_side() {
        None => [exact, nearest.filter(|_| !is_sure)],
        stated => [stated, None],
    };
    for side in sides.into_iter().flatten() {
        let missing = (side * side).abs_diff(cells);
        if missing > side && !(trust > Trust::None && row.is_one_word()) {
            continue;
        }
        let rows = row.slots.chunks(side).map(|slots| row.with(slots.to_vec())).collect();
        let mut reading = Reading { side, rows, ..Reading::new(split, row.body.clone()) };
        if missing > 0 {
            let fault = || {
                Fault::new(row.start(), format!("The grid has {cells} cells, not {}", side * side))
            };
            reading.score.add_faults(if missing > side { CUT_LINE } else { MISTAKE }, 1, fault);
        } else if let Some(slot) = uneven_separator(row, side) {
            let fault = || slot.fault(format!("The rows do not all have {side} cells"));
            reading.score.add_faults(MISTAKE, 1, fault);
        }
        chooser.offer(reading)?;
    }
    Ok(())
}

/// A slot whose separator breaks the even spacing, which suggests that a cell is in the wrong row.
fn uneven_separator<'r, 't>(row: &'r Row<'t>, side: usize) -> Option<&'r Slot<'t>> {
    let lines = row.slots[1..].iter().filter(|slot| slot.separator.line).count() + 1;
    // A list may be wrapped anywhere, unless it has a line for each row.
    let kinds = |it: Separator| [it.word && !it.line, it.wall, it.row, it.line && lines == side];
    (0..4).find_map(|kind| {
        let mut places = (1..row.width()).filter(|&at| kinds(row.slots[at].separator)[kind]);
        let step = places.next()?;
        let is_even = side.is_multiple_of(step) || step.is_multiple_of(side);
        places.find(|at| at % step != 0).or((!is_even).then_some(step)).map(|at| &row.slots[at])
    })
}

/// Drops a full stop after a line of zeros, or the stars of bold type around one of dots.
fn strip_punctuation(row: &mut Row) {
    let [_, _, inner @ .., _, _] = &row.slots[..] else { return };
    let has_blanks = inner.iter().filter(|slot| slot.kind.is_blank()).count() > 8;
    let is_foreign = |edge: &&Slot| {
        has_blanks
            && matches!(edge.kind, SlotKind::BlankSign(_))
            && inner.iter().all(|it| it.kind != edge.kind)
    };
    let before = row.slots.iter().take_while(is_foreign).count();
    let after = row.slots.iter().rev().take_while(is_foreign).count();
    row.slots.truncate(row.width() - after);
    row.slots.drain(..before);
    row.body = row.slots[0].span.start..row.slots[row.width() - 1].span.end;
}

/// Offers a wrapped line: `tokens` and the lines below, if together they have a grid's number of
/// cells. The `rest` of the first line must be empty.
pub fn offer_wrapped(chooser: &mut Chooser, tokens: &[Token], rest: Range<usize>) -> Result<()> {
    let text = chooser.context.text;
    // Quoted-printable mail ends a wrapped line with `=`.
    let unwrapped = |line: Range<usize>| text[line].trim_end().trim_end_matches('=');
    if rest.len() >= 4 || !unwrapped(rest.clone()).trim().is_empty() || !chooser.wants(0) {
        return Ok(());
    }
    let count = |tokens: &[Token]| -> usize {
        tokens.iter().filter(|it| it.is_cells()).map(Token::size).sum()
    };
    let is_part = |c: char| c.is_ascii_digit() || c.is_ascii_uppercase() || "._-*x, ".contains(c);
    let mut below = lines_after(text, &rest).map_while(|line| {
        let start = line.start + margin(&text[line.clone()]).len();
        let part = unwrapped(start..line.end);
        (!part.is_empty() && part.chars().all(is_part)).then_some(start..start + part.len())
    });
    let is_grid = |cells| USUAL_SIDES[..2].iter().any(|side| side * side == cells);
    let first = count(tokens);
    if first <= MIN_CELLS || is_grid(first) {
        return Ok(());
    }
    let (mut tokens, mut cells) = (tokens.to_vec(), first);
    for _ in 0..MAX_WRAPS {
        let Some(part) = below.next() else { break };
        let more = text[part.clone()].bytes().filter(|byte| !b", ".contains(byte)).count();
        tokens.push(Token { kind: TokenKind::Newline, start: part.start, end: part.start });
        tokens.extend(Tokens::new(text, part));
        cells += more;
        if is_grid(cells) {
            // If the lines do not get shorter and more follow, this is a table.
            let is_table = more >= first && below.next().is_some();
            let bounds = tokens[0].start..tokens[tokens.len() - 1].end;
            return if is_table { Ok(()) } else { offer(chooser, &tokens, bounds) };
        }
    }
    Ok(())
}

/// Offers a word of `line` that has a puzzle's length but a stray sign inside, to report that sign.
pub fn offer_cut<'t>(chooser: &mut Chooser<'_, '_, 't>, line: &Range<usize>) -> Result<()> {
    let (text, whole) = (chooser.context.text, head(&chooser.context.text[line.clone()]));
    let is_cell = |c: char| c.is_ascii_digit() || c == '.';
    let is_cut = |word: &&str| {
        let mut signs = word.char_indices().filter(|&(_, c)| !is_cell(c));
        word.len() >= 81
            && signs
                .next()
                .is_some_and(|(at, it)| at > 0 && !it.is_alphanumeric() && !is_blank_sign(it))
            && signs.count() <= 1
            && word.ends_with(is_cell)
            && (81..=82).contains(&word.chars().count())
    };
    let Some(word) = whole.split_whitespace().chain(whole.split([',', ';', '"'])).find(is_cut)
    else {
        return Ok(());
    };
    let start = line.start + whole.find(word).unwrap_or(0);
    let token = Token { kind: TokenKind::Symbols, start, end: start + word.len() };
    let mut row = Row::new(text, &[token], start..token.end, RowSplit::Symbols);
    // The sign is the fault, whether it stands for a cell or between two.
    let spare =
        if row.slots[row.width() - 2].kind == SlotKind::Other { 0 } else { row.width() - 1 };
    row.slots.drain(spare..spare + usize::from(row.width() > 81));
    offer_cells(chooser, &row, RowSplit::Symbols)
}
