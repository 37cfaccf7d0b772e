//! Gathers the lines that look alike into a block of rows.

use std::ops::Range;

use super::cell::Slot;
use super::frame::MAX_ROWS;
use super::labels::names_columns;
use super::line::{MAX_ROW_BYTES, head, is_blank, is_rule, line_after, margin, without_margin};
use super::reading::USUAL_SIDES;
use super::row::{Row, Split, commonest_width};
use super::token::{Kind, Token, Tokens, is_quote, is_space, is_wall};
use crate::budget::Budget;
use crate::error::Result;

/// Three grids of side 9 abreast, or one of side 32 with labels.
const MAX_WIDTH: usize = 40;

/// How far a row's width may be off, through labels or a slip, and still continue the block.
const SLACK: usize = 2;

/// How many blank lines and rules may stand between two rows.
const MAX_GAP: usize = 3;

/// A line, and the stretch of its tokens that could be a row.
struct Line {
    span: Range<usize>,
    /// Where its tokens start, after any marker.
    start: usize,
    tokens: Vec<Token>,
    stretch: Range<usize>,
    is_rule: bool,
    is_blank: bool,
}

impl Line {
    fn new(text: &str, span: Range<usize>, marker: &str) -> Self {
        let unmarked = text[span.clone()].trim_start_matches(is_space).strip_prefix(marker);
        let unmarked = unmarked.filter(|rest| !marker.is_empty() && rest.starts_with(is_space));
        let start = unmarked.map_or(span.start, |rest| span.end - rest.len());
        let tokens: Vec<_> = Tokens::new(text, start..span.end).collect();
        let (mut best, mut best_size, mut rival_size, mut at) = (0..0, 0, 0, 0);
        for stretch in tokens.split(|token| !token.fits_in_row()) {
            let size = stretch.iter().map(|token| token.end - token.start).sum();
            rival_size = rival_size.max(best_size.min(size));
            if size > best_size {
                (best, best_size) = (at..at + stretch.len(), size);
            }
            at += stretch.len() + 1;
        }
        let count = |tokens: &[Token], kind| tokens.iter().filter(|it| it.kind == kind).count();
        let is_in_sentence = tokens[..best.start].last().is_some_and(|it| it.kind == Kind::Word)
            && count(&tokens[best.end..], Kind::Word) > 0
            && count(&tokens, Kind::Word) >= 3
            && count(&tokens, Kind::Sign) + count(&tokens[best.clone()], Kind::Wall) == 0;
        let has_rival = rival_size >= 4 && 4 * rival_size >= 3 * best_size;
        let (stretch, line) =
            (if is_in_sentence || has_rival { 0..0 } else { best }, &text[span.clone()]);
        Self { is_rule: is_rule(line), is_blank: is_blank(line), span, start, tokens, stretch }
    }

    /// Its row, which has no slots if it holds none.
    fn row<'t>(&self, text: &'t str, split: Split) -> Row<'t> {
        let (line, tokens) = (self.span.clone(), &self.tokens[self.stretch.clone()]);
        let (before, after) =
            (self.tokens[..self.stretch.start].last(), self.tokens.get(self.stretch.end));
        let bounds = before.map_or(self.start, |it| it.end)..after.map_or(line.end, |it| it.start);
        let follows_text =
            before.is_some() && bounds.start > line.start + margin(&text[line.clone()]).len();
        let is_cut = follows_text || after.is_some();
        let is_framed = tokens.last().is_some_and(|token| token.kind == Kind::Wall);
        let is_refused = match split {
            Split::Spaced => follows_text || is_cut && !is_framed,
            Split::Unframed => is_cut,
            _ => false,
        };
        if tokens.is_empty() || is_refused {
            return Row { body: line.start..line.start, line, ..Row::default() };
        }
        let mut row = Row { line, ..Row::new(text, tokens, bounds.clone(), split) };
        let kinds = [before, after].map(|token| token.map(|token| token.kind));
        row.follows_word = kinds[0] == Some(Kind::Word)
            && !text[bounds.start..row.body.start].contains(['"', '\'']);
        // A field that holds a word or a sign is not an empty one.
        if row.delimiter.is_some_and(|it| it != '|')
            && kinds != [Some(Kind::Open), Some(Kind::Close)]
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
    let said = rest.trim_matches(|c| is_space(c) || is_quote(c));
    said.is_empty() || said.starts_with("\\\\") || (1..said.len()).contains(&margin(said).len())
}

/// The start of `line` up to a sign that could be a blank, or the marker of a comment or a list.
fn marker(line: &str) -> Option<&str> {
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

/// The ways to take the starts of the lines from `line` on, which may be a title.
pub fn markers<'t>(text: &'t str, line: &Range<usize>) -> impl Iterator<Item = &'t str> + use<'t> {
    let below = || marker(&text[line_after(text, line)?]);
    marker(&text[line.clone()]).or_else(below).into_iter().chain([""])
}

/// The lines from one on, each looked at once, however many splits are tried.
pub struct Lines<'t> {
    text: &'t str,
    marker: &'t str,
    lines: Vec<Line>,
}

/// Some rows, and the index of the line after the last.
type Block<'t> = (Vec<Row<'t>>, usize);

impl<'t> Lines<'t> {
    pub fn new(text: &'t str, first: Range<usize>, marker: &'t str) -> Self {
        let first = if first.len() > MAX_ROW_BYTES { first.start..first.start } else { first };
        Self { text, marker, lines: vec![Line::new(text, first, marker)] }
    }

    /// No block reaches across a keyword line, which may tell about the next grid.
    fn get(&mut self, index: usize) -> Option<&Line> {
        if index == self.lines.len() {
            let next = line_after(self.text, &self.lines[index - 1].span);
            let next =
                next.filter(|line| !without_margin(&self.text[line.clone()]).starts_with("#+"));
            self.lines.extend(next.map(|line| Line::new(self.text, line, self.marker)));
        }
        self.lines.get(index)
    }

    /// The rows from the first line on, and where they end. Blank lines may part bands, or all rows.
    pub fn block(&mut self, split: Split, budget: &mut Budget) -> Result<(Vec<Row<'t>>, usize)> {
        let (first, text) = (&self.lines[0], self.text);
        if !split.suits(text, &first.tokens[first.stretch.clone()]) {
            return Ok((Vec::new(), 0));
        }
        let ((mut rows, mut next), mut gaps) = (self.paragraph(0, split, 0, budget)?, 0);
        let (band, mut is_stacked) = (rows.len(), false);
        while let Some(last) = rows.last().filter(|_| split != Split::Spaced)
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
            // An odd line in the middle is a damaged row. At either end it is rather prose.
            let is_own = |row: &Row| is_alike(last, row) && !row.is_unlike(&rows, width.max(9));
            if gaps == 0 && last.is_unlike(&more, width.max(9))
                || (height + SLACK >= width || !has_room) && !is_own(first)
            {
                break;
            }
            // A row that is left over must not go unseen, unless another grid starts with it.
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
            more[0].follows_rule = true;
            rows.append(&mut more);
            (next, gaps) = (end, gaps + 1);
        }
        tidy(text, &mut rows);
        Ok((rows, self.lines[next.max(1) - 1].span.end))
    }

    /// The next line that says something, if a blank line and only a few rules come before it.
    fn past_gap(&mut self, start: usize) -> Option<usize> {
        let says_something =
            |&at: &usize| self.get(at).is_none_or(|it| !it.is_blank && !it.is_rule);
        let end = (start..=start + MAX_GAP).find(says_something)?;
        (end < self.lines.len() && self.lines[start..end].iter().any(|it| it.is_blank))
            .then_some(end)
    }

    /// The rows from line `start` to the next blank line. Their block already has rows `above`.
    fn paragraph(
        &mut self,
        start: usize,
        split: Split,
        above: usize,
        budget: &mut Budget,
    ) -> Result<Block<'t>> {
        let (text, is_spaced) = (self.text, split == Split::Spaced);
        let first = self.lines[start].row(text, split);
        let walls = |row: &Row| text[row.body.clone()].matches(is_wall).count();
        let least = if first.delimiter == Some('\t') { 2 } else { 4 };
        let can_start = if is_spaced { !first.body.is_empty() } else { first.width() >= least };
        if !can_start || first.width() > MAX_WIDTH {
            return Ok((Vec::new(), start));
        }
        // A line unlike the rest is a damaged row if the block goes on after it.
        let (mut rows, mut model, mut odd, mut rules, mut end) =
            (vec![first], 0, None, 0, start + 1);
        for index in start + 1.. {
            // Memory stays bounded in a block that is too tall to be read.
            let Some(line) = self.get(index).filter(|_| rows.len() <= MAX_ROWS) else { break };
            budget.spend(1 + line.span.len() as u64 / 256)?;
            let row = Row { follows_rule: rules > 0, ..line.row(text, split) };
            let (width, height, said) = (rows[model].width(), rows.len(), &text[line.span.clone()]);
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
                || !said.contains(['+', '=', ':']) && row.slots.iter().all(is_short);
            // Labels and spacers make a grid wider than it is tall.
            let fits = |&side: &usize| above + height >= side && width <= side + 2 * SLACK;
            if line.is_rule && !(continues && could_be_blanks()) {
                rules += 1;
                if rules > 1 && is_whole || rules >= MAX_GAP {
                    break;
                }
            } else if continues {
                // A sheet's short line, or the last row of a grid whose first may be labels.
                let may_be_row = || {
                    !row.follows_word && (row.delimiter.is_some() || names_columns(text, &rows[0]))
                };
                let is_odd = || {
                    row.width() != width || row.is_unlike(&rows[height.saturating_sub(4)..], width)
                };
                if is_whole
                    && height.is_multiple_of(width)
                    && !row.is_drawn()
                    && is_odd()
                    && !may_be_row()
                {
                    break;
                }
                let is_model = width < row.width() || height == 1;
                rows.extend(odd.take().into_iter().chain([row]));
                (rules, end, model) = (0, index + 1, if is_model { rows.len() - 1 } else { model });
            } else if odd.is_some() || line.is_blank || is_spaced
                || above + height + 1 >= width || USUAL_SIDES.iter().any(fits)
                // Neither a line after a title nor a grid on one line is a damaged row.
                || height == 1 && rows[0].follows_word
                || said.split_whitespace().any(|word| word.len() >= 81)
            {
                break;
            } else {
                (rules, odd) = (0, Some(row));
            }
        }
        Ok((rows, end))
    }
}

fn is_alike(one: &Row, other: &Row) -> bool {
    let is_near = one.width().abs_diff(other.width()) <= SLACK && other.width() > SLACK;
    one.delimiter == other.delimiter && (is_near || is_sheet(one)) && other.width() <= MAX_WIDTH
}

/// Whether an editor may have trimmed the empty fields from the end of `row`.
fn is_sheet(row: &Row) -> bool {
    matches!(row.delimiter, Some('\t' | ',' | ';'))
}

/// Settles what only the whole block can tell: its rules, its trimmed fields and its double walls.
fn tidy<'t>(text: &'t str, rows: &mut Vec<Row<'t>>) {
    if rows.len() < 3 {
        return;
    }
    // A line of dashes is a row only where the other rows have dashes for blanks.
    let real = || rows.iter().filter(|row| !row.is_drawn());
    let width = commonest_width(real());
    let is_in_use =
        |mark| real().take(MAX_WIDTH).any(|row| row.blank_marks(width).any(|it| it == mark));
    let is_blanks = |row: &Row| {
        row.width() == width && row.blank_marks(width).filter(|&it| is_in_use(it)).count() == width
    };
    let are_rules: Vec<_> = rows.iter().map(|row| row.is_drawn() && !is_blanks(row)).collect();
    rows.iter_mut().skip(1).zip(&are_rules).for_each(|(row, is_rule)| row.follows_rule |= is_rule);
    let mut are_rules = are_rules.into_iter();
    rows.retain(|_| are_rules.next() == Some(false));

    // A single short line has rather lost a delimiter.
    let widest = rows.iter().map(Row::width).max().unwrap_or(0);
    let is_trimmed = |row: &Row| {
        row.slots.last().is_some_and(|slot| !slot.is_empty())
            && row.blank_marks(widest).next().is_none()
    };
    if rows.iter().any(is_sheet)
        && rows.iter().filter(|row| row.width() < widest).count() > 1
        && rows.iter().all(is_trimmed)
        && rows.iter().flat_map(|row| &row.slots).any(Slot::is_empty)
    {
        for row in rows.iter_mut() {
            row.slots
                .resize(widest, Slot::new(text, row.body.end..row.body.end, row.slots[0].parting));
        }
    }

    // The inside of a `||` is no cell, in a table that shows its blanks.
    let is_regular = |row: &Row| row.delimiter == Some('|') && row.width() == width;
    let is_seam = |slot: &Slot| {
        let (before, after) = text.split_at(slot.span.start);
        before.ends_with(is_wall) && after.starts_with(is_wall)
    };
    let regular = || rows.iter().filter(|row| is_regular(row));
    let seams: Vec<_> = (0..width).map(|at| regular().all(|row| is_seam(&row.slots[at]))).collect();
    let mut others = regular().flat_map(|row| row.slots.iter().zip(&seams)).filter(|it| !it.1);
    if seams.contains(&true)
        && others.clone().all(|it| !is_seam(it.0))
        && others.any(|it| it.0.entry.is_blank())
    {
        for row in rows.iter_mut().filter(|row| is_regular(row)) {
            let mut seams = seams.iter();
            row.slots.retain(|_| seams.next() == Some(&false));
        }
    }
}
