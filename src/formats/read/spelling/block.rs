//! Gathers the lines that look alike into a block of rows.

use std::ops::Range;

use super::cell::Slot;
use super::labels::labels_columns;
use super::reading::USUAL_SIDES;
use super::row::{Row, RowSplit};
use super::stretch::TokenLine;
use super::tidy::tidy;
use super::trim_columns::MAX_ROWS;
use crate::budget::Budget;
use crate::error::Result;
use crate::formats::read::line::{MAX_ROW_BYTES, line_after, without_margin};
use crate::formats::read::token::is_wall;

/// Three grids of side 9 abreast, or one of side 32 with labels.
const MAX_WIDTH: usize = 40;

/// How far a row's width may differ, through labels or a typo, and still continue the block.
const SLACK: usize = 2;

/// How many blank lines and borders may stand between two rows.
pub const MAX_GAP: usize = 3;

/// A cache of the lines from `first` on, so that each is tokenized once for all the splits.
pub struct LineCache<'t> {
    text: &'t str,
    marker: &'t str,
    has_holes: bool,
    lines: Vec<TokenLine>,
}

impl<'t> LineCache<'t> {
    pub fn new(text: &'t str, first: Range<usize>, marker: &'t str, has_holes: bool) -> Self {
        let first = if first.len() > MAX_ROW_BYTES { first.start..first.start } else { first };
        Self {
            text,
            marker,
            has_holes,
            lines: vec![TokenLine::new(text, first, marker, has_holes)],
        }
    }

    /// The line at `index`. The lines end before a `#+` keyword, which may belong to the next grid.
    pub fn get(&mut self, index: usize) -> Option<&TokenLine> {
        if index == self.lines.len() {
            let next = line_after(self.text, &self.lines[index - 1].span);
            let next =
                next.filter(|line| !without_margin(&self.text[line.clone()]).starts_with("#+"));
            self.lines.extend(
                next.map(|line| TokenLine::new(self.text, line, self.marker, self.has_holes)),
            );
        }
        self.lines.get(index)
    }

    /// The rows from the first line on. Blank lines may separate the bands, or all the rows.
    pub fn block(&mut self, split: RowSplit, budget: &mut Budget) -> Result<Vec<Row<'t>>> {
        let (first, text) = (&self.lines[0], self.text);
        if !first.suits(text, split) {
            return Ok(Vec::new());
        }
        let ((mut rows, mut next), mut gaps) = (self.paragraph(0, split, 0, budget)?, 0);
        let (band, mut is_stacked) = (rows.len(), false);
        while let Some(last) = rows.last().filter(|_| split != RowSplit::Spaced)
            && (gaps > 0 || rows.len() < last.width())
            && let Some(start) = self.past_gap(next)
        {
            let (width, height) = (last.width(), rows.len());
            let (mut more, end) = self.paragraph(start, split, height, budget)?;
            let Some(first) = more.first().filter(|first| is_alike(last, first)) else { break };
            // One row more may be a row of labels. Where grids are stacked, two bands may touch.
            let is_bands = gaps > 0 && band > SLACK && more.len().is_multiple_of(band);
            is_stacked |= is_bands
                && more.len() == 2 * band
                && height < width
                && height + more.len() > width + 1;
            let has_room = height < width
                && height + more.len() <= width + usize::from(more.len() > 1)
                || is_stacked && is_bands && height <= MAX_ROWS && !height.is_multiple_of(width);
            let is_own = |row: &Row| is_alike(last, row) && !row.is_unlike(&rows, width.max(9));
            // An unusual line in the middle is a damaged row. At either end it is likely prose.
            if gaps == 0 && last.is_unlike(&more, width.max(9))
                || (height + SLACK >= width || !has_room) && !is_own(first)
            {
                break;
            }
            // Keep extra rows, so that they are reported, unless they start another grid.
            if !has_room {
                let after = self.past_gap(end).map(|start| self.lines[start].row(text, split));
                if gaps == 0
                    || more.len() > SLACK
                    || first.width() != width
                    || after.is_some_and(|row| is_own(&row))
                {
                    break;
                }
            }
            more[0].follows_border = true;
            rows.append(&mut more);
            (next, gaps) = (end, gaps + 1);
        }
        tidy(text, &mut rows);
        Ok(rows)
    }

    /// Skips a short gap of blank lines and borders, with at least one blank line. Returns the line
    /// after it.
    fn past_gap(&mut self, start: usize) -> Option<usize> {
        let says_something =
            |&at: &usize| self.get(at).is_none_or(|it| !it.is_blank && !it.is_border);
        let end = (start..=start + MAX_GAP).find(says_something)?;
        (end < self.lines.len() && self.lines[start..end].iter().any(|it| it.is_blank))
            .then_some(end)
    }

    /// The rows from line `start` to the next blank line, and the index of the line after them.
    /// `above` counts the block's earlier rows.
    fn paragraph(
        &mut self,
        start: usize,
        split: RowSplit,
        above: usize,
        budget: &mut Budget,
    ) -> Result<(Vec<Row<'t>>, usize)> {
        let (text, is_spaced) = (self.text, split == RowSplit::Spaced);
        let first = self.lines[start].row(text, split);
        let walls = |row: &Row| text[row.body.clone()].matches(is_wall).count();
        let least = if first.delimiter == Some('\t') { 2 } else { 4 };
        let can_start = if is_spaced { !first.body.is_empty() } else { first.width() >= least };
        if !can_start || first.width() > MAX_WIDTH {
            return Ok((Vec::new(), start));
        }
        // `model` is the row that the others must resemble. `odd` is a line that does not, and is a
        // damaged row if the block goes on after it.
        let (mut rows, mut model, mut odd) = (vec![first], 0, None);
        let (mut borders, mut end) = (0, start + 1);
        for index in start + 1.. {
            // Memory stays bounded in a block that is too tall to be read.
            let Some(line) = self.get(index).filter(|_| rows.len() <= MAX_ROWS) else { break };
            budget.spend(1 + line.span.len() as u64 / 256)?;
            let row = Row { follows_border: borders > 0, ..line.row(text, split) };
            let (width, height, content) =
                (rows[model].width(), rows.len(), &text[line.span.clone()]);
            let continues = match is_spaced {
                true => {
                    let [own, usual] = [&row, &rows[model]].map(walls);
                    !row.body.is_empty() && own.abs_diff(usual) <= usize::from(own.min(usual) > 0)
                }
                false => is_alike(&rows[model], &row),
            };
            let is_whole = height >= width && !is_spaced;
            let is_short = |slot: &Slot| !is_spaced && slot.text.chars().count() <= 2;
            let could_be_blanks =
                || !content.contains(['+', '=', ':']) && row.slots.iter().all(is_short);
            // Labels and spacers make a grid wider than it is tall.
            let fits = |&side: &usize| above + height >= side && width <= side + 2 * SLACK;
            if line.is_border && !(continues && could_be_blanks()) {
                borders += 1;
                if borders > 1 && is_whole || borders >= MAX_GAP {
                    break;
                }
            } else if continues {
                let is_after_grid = is_whole && height.is_multiple_of(width);
                if is_after_grid && is_caption(text, &row, &rows, width) {
                    break;
                }
                let is_model = rows[model].is_all_strokes()
                    || !row.is_all_strokes() && (width < row.width() || height == 1);
                rows.extend(odd.take().into_iter().chain([row]));
                (borders, end, model) =
                    (0, index + 1, if is_model { rows.len() - 1 } else { model });
            } else if odd.is_some() || line.is_blank || is_spaced
                || above + height + 1 >= width || USUAL_SIDES.iter().any(fits)
                // Neither a line after a title nor a grid on one line is a damaged row.
                || height == 1 && rows[0].follows_word
                || content.split_whitespace().any(|word| word.len() >= 81)
            {
                break;
            } else {
                (borders, odd) = (0, Some(row));
            }
        }
        Ok((rows, end))
    }
}

/// Whether `row` is other text, below `rows` that make whole grids of this `width`.
fn is_caption(text: &str, row: &Row, rows: &[Row], width: usize) -> bool {
    let last_rows = &rows[rows.len().saturating_sub(4)..];
    let is_odd = row.width() != width || row.is_unlike(last_rows, width);
    // It may be a short spreadsheet row, or the last row of a grid whose first row is labels.
    let may_be_row = || row.delimiter.is_some() || labels_columns(text, &rows[0]);
    is_odd && !row.is_all_strokes() && (row.follows_word || !may_be_row())
}

fn is_alike(one: &Row, other: &Row) -> bool {
    let is_near = one.width().abs_diff(other.width()) <= SLACK && other.width() > SLACK;
    one.delimiter == other.delimiter
        && (is_near || one.is_sheet_row())
        && other.width() <= MAX_WIDTH
}
