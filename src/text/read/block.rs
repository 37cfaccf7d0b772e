//! Gathers the lines that look alike into a block of rows.

use std::ops::Range;

use super::judge::USUAL_SIDES;
use super::labels::names_columns;
use super::line::{MAX_ROW_BYTES, is_rule, line_after, without_margin};
use super::row::{Row, Slot, Split};
use super::strangers::{is_drawn, is_in_sentence, is_stranger, is_written_unlike};
use super::token::is_wall;
use crate::budget::Budget;
use crate::error::Result;

/// Grids stacked with nothing between them are read up to this many rows.
pub const MAX_ROWS: usize = 2000;

/// Three grids of side 9 abreast, or one of side 32 with labels.
const MAX_WIDTH: usize = 40;

/// How far a row's width may be off, through labels or a slip, and still continue the block.
const SLACK: usize = 2;

pub struct Block {
    pub rows: Vec<Row>,
    /// Where its last line ends. Rows past [`MAX_ROWS`] are passed over, not kept.
    pub end: usize,
}

/// The block whose first row is on `line`. Blank lines may part its bands, or all its rows.
pub fn gather(text: &str, line: Range<usize>, split: Split, budget: &mut Budget) -> Result<Block> {
    let (mut block, gaps) = paragraphs(text, line, split, budget)?;
    // Where blank lines do not end a grid, a row that is left over must not go unseen.
    if let Some(last) = block.rows.last().filter(|_| gaps > 0)
        && let Some(next) = line_past_gap(text, last)
    {
        let (rest, _) = paragraphs(text, next, split, budget)?;
        let is_own =
            |row: &Row| is_alike(last, row) && !is_stranger(text, row, &block.rows, last.width());
        if rest.rows.len() <= SLACK && rest.rows.first().is_some_and(is_own) {
            block.append(rest);
        }
    }
    Ok(block)
}

impl Block {
    fn append(&mut self, mut more: Self) {
        more.rows[0].follows_rule = true;
        self.rows.append(&mut more.rows);
        self.end = more.end;
    }
}

/// As many paragraphs as one grid has room for, and the number of gaps between them.
fn paragraphs(
    text: &str,
    line: Range<usize>,
    split: Split,
    budget: &mut Budget,
) -> Result<(Block, usize)> {
    let (mut block, mut gaps) = (paragraph(text, line, split, 0, budget)?, 0);
    while let Some(last) = block.rows.last().filter(|_| split != Split::Columns) {
        let (width, rows) = (last.width(), block.rows.len());
        let Some(next) = line_past_gap(text, last).filter(|_| rows < width) else { break };
        let more = paragraph(text, next, split, rows, budget)?;
        // One row more may be a row of labels.
        let room = width + usize::from(more.rows.len() > 1);
        if !more.rows.first().is_some_and(|row| is_alike(last, row))
            || rows + more.rows.len() > room
        {
            break;
        }
        // An odd line in the middle is a damaged row. At either end it is rather prose.
        let is_odd = |row: &Row, others| is_written_unlike(text, row, others, width.max(9));
        if gaps == 0 && is_odd(last, &more.rows)
            || rows + SLACK >= width && is_odd(&more.rows[0], &block.rows)
        {
            break;
        }
        block.append(more);
        gaps += 1;
    }
    Ok((block, gaps))
}

/// The next line that says something, if only a few blank lines and rules come before it.
fn line_past_gap(text: &str, row: &Row) -> Option<Range<usize>> {
    let lines = std::iter::successors(line_after(text, &row.line), |line| line_after(text, line));
    let mut lines = lines.take(4);
    let is_blank = |line: &Range<usize>| without_margin(&text[line.clone()]).is_empty();
    let mut has_gap = false;
    let next = lines.find(|line| {
        has_gap |= is_blank(line);
        !is_blank(line) && !is_rule(&text[line.clone()])
    });
    next.filter(|_| has_gap)
}

fn is_alike(one: &Row, other: &Row) -> bool {
    // Editors trim the empty fields from the end of a line.
    let may_be_trimmed = matches!(one.delimiter, Some('\t' | ',' | ';'));
    let is_near = one.width().abs_diff(other.width()) <= SLACK && other.width() > SLACK;
    one.delimiter == other.delimiter && (is_near || may_be_trimmed) && other.width() <= MAX_WIDTH
}

/// Whether so many rows could be a whole grid. Labels and spacers make it wider than it is tall.
fn could_be_whole(rows: usize, width: usize) -> bool {
    let fits = |&side: &usize| rows >= side && width <= side + 2 * SLACK;
    rows + 1 >= width || USUAL_SIDES.iter().any(fits)
}

/// The rows from line `first` to the next blank line. Their block already has rows `above`.
fn paragraph(
    text: &str,
    first: Range<usize>,
    split: Split,
    above: usize,
    budget: &mut Budget,
) -> Result<Block> {
    budget.spend(1 + first.len().min(MAX_ROW_BYTES) as u64 / 256)?;
    let mut model = Row::on_line(text, first.clone(), split);
    let in_columns = |row: &Row| row.width() > 0 || has_wall(text, row);
    let can_start = match split {
        Split::Columns => in_columns(&model),
        _ => model.width() >= if model.delimiter == Some('\t') { 2 } else { 4 },
    };
    let mut block = Block { rows: Vec::new(), end: first.end };
    if !can_start || model.width() > MAX_WIDTH || is_in_sentence(text, &model) {
        return Ok(block);
    }
    block.rows.push(model.clone());
    // A line unlike the rest is a damaged row if the block goes on after it.
    let mut odd: Option<Row> = None;
    let mut rules = 0;
    let mut line = first;
    while let Some(next) = line_after(text, &line) {
        budget.spend(1 + next.len() as u64 / 256)?;
        line = next;
        if without_margin(&text[line.clone()]).starts_with("#+") {
            break;
        }
        let mut row = Row::on_line(text, line.clone(), split);
        row.follows_rule = rules > 0;
        let continues = match split {
            Split::Columns => in_columns(&row) && has_like_walls(text, &model, &row),
            _ => is_alike(&model, &row) && !is_in_sentence(text, &row),
        };
        let is_whole = block.rows.len() >= model.width() && split != Split::Columns;
        if is_rule(&text[line.clone()]) && !(continues && could_be_blanks(text, &row, split)) {
            rules += 1;
            if rules > 1 && is_whole || rules > 2 {
                break;
            }
        } else if continues {
            let sample = &block.rows[block.rows.len().saturating_sub(4)..];
            let is_title = || {
                // A sheet's short line, or the last row of a grid whose first may be labels.
                let may_be_row = row.delimiter.is_some() || names_columns(text, &block.rows[0]);
                (row.follows_word || !may_be_row)
                    && !is_drawn(text, &row)
                    && is_stranger(text, &row, sample, model.width())
            };
            if is_whole && block.rows.len().is_multiple_of(model.width()) && is_title() {
                break;
            }
            if model.width() < row.width() || block.rows.len() == 1 {
                model = row.clone();
            }
            (rules, block.end) = (0, line.end);
            if block.rows.len() <= MAX_ROWS {
                block.rows.extend(odd.take().into_iter().chain([row]));
            }
        } else if odd.is_none()
            && !could_be_whole(above + block.rows.len(), model.width())
            && !without_margin(&text[line.clone()]).is_empty()
            && split != Split::Columns
            // Neither a line after a title nor a grid on one line is a damaged row.
            && !matches!(&block.rows[..], [title] if title.follows_word)
            && !text[line.clone()].split_whitespace().any(|word| word.len() >= 81)
        {
            (rules, odd) = (0, Some(row));
        } else {
            break;
        }
    }
    Ok(block)
}

fn has_wall(text: &str, row: &Row) -> bool {
    text[row.body.clone()].starts_with(is_wall)
}

fn has_like_walls(text: &str, one: &Row, other: &Row) -> bool {
    let [one, other] = [one, other].map(|row| text[row.body.clone()].matches(is_wall).count());
    one.abs_diff(other) <= usize::from(one.min(other) > 0)
}

/// Whether a line that looks like a rule could also be a row of blanks.
fn could_be_blanks(text: &str, row: &Row, split: Split) -> bool {
    let is_one_cell = |slot: &Slot| slot.text(text).chars().count() <= 2;
    let is_whole_line = !text[row.line.clone()].contains(['+', '=', ':']);
    match split {
        Split::Columns => row.width() == 0,
        _ => is_whole_line && row.slots.iter().all(is_one_cell),
    }
}
