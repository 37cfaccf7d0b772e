//! Reads a declared board directly. Nothing is left out, and the digits decide nothing.

use std::ops::Range;

use super::block::{LineCache, MAX_GAP};
use super::cell::{HOLE, Separator, Slot, decode};
use super::flat::MIN_CELLS;
use super::penalties::{CROOKED_WALL, DISPLACED_ROW, MISTAKE};
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, RowSplit, has_empty_header};
use super::score::crooked_row;
use super::trim_columns::stray_text;
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::formats::read::context::Context;
use crate::formats::read::line::margin;
use crate::formats::read::token::{is_horizontal, is_wall};
use crate::formats::words::plural;
use crate::model::{BLANK, Cell, Grid, Layout, MAX_SIDE, SIDES, Symbols};

/// A fault must cover all 45 rows of a samurai in five blocks, or its last would be read by itself.
const MAX_ROWS: usize = 2 * MAX_SIDE;

/// Whether an attribute line must state the symbols of `grid`, and with them its side, for its
/// cells to be read as they are.
pub fn needs_symbols(grid: &Grid) -> bool {
    grid.symbols != Symbols::From(grid.layout().value(1) as u8) || could_be_smaller(grid)
}

/// Whether `grid` could be a smaller one with labels, padding or spacers.
fn could_be_smaller(grid: &Grid) -> bool {
    let Some(side) = grid.layout().standard_side() else { return false };
    let highest = grid.digits().iter().max().map_or(0, |&digit| digit.into());
    let top = grid.digits()[..side].iter().filter(|&&digit| digit != BLANK);
    let has_labels = highest < side && top.map(|&digit| usize::from(digit)).eq(1..side);
    let fits_usual_side = USUAL_SIDES.iter().any(|usual| (highest..side).contains(usual));
    has_labels || fits_usual_side && !USUAL_SIDES.contains(&side)
}

/// The board that starts on the current line: one of this `layout`, or else a square as wide as its
/// first row. The reading has a fault if the text does not fit.
pub fn read<'t>(
    context: &Context<'t>,
    layout: Option<Layout>,
    budget: &mut Budget,
) -> Result<Option<Reading<'t>>> {
    let (text, line) = (context.text, &context.line);
    let mut best: Option<Reading> = None;
    // A leading `#` or `*` may be a hole or a blank, or else the start of a comment.
    for marker in [""].into_iter().chain(margin(&text[line.clone()]).split_whitespace().next()) {
        let has_holes = layout.is_some_and(|layout| layout.has_holes());
        let mut lines = LineCache::new(text, line.clone(), marker, has_holes);
        for split in [RowSplit::Fields, RowSplit::Symbols, RowSplit::Words] {
            let attempt = Attempt { context, lines: &mut lines, marker, split }.read(layout);
            budget.spend(1 + attempt.as_ref().map_or(0, |it| it.rows.len() as u64))?;
            best = best.into_iter().chain(attempt).min_by_key(|it| it.score.cost);
            if best.as_ref().is_some_and(Reading::is_sound) {
                let is_sure = |it: &Reading| layout.is_some() || !could_be_smaller(&it.grids[0]);
                return Ok(best.filter(is_sure));
            }
        }
    }
    Ok(best)
}

/// Whether the fault of a direct `reading` stands, as no other way to read the text could be right.
pub fn is_final(reading: &Reading, context: &Context) -> bool {
    let values = context.declared().values;
    // The other ways would take digits past the side for other text.
    let runs_past_side = values.is_some_and(|values| usize::from(*values.end()) > reading.side);
    let is_samurai_block = reading.side == 21 && reading.rows[0].width() == 9;
    (!context.is_plain_square() || runs_past_side && reading.rows.len() > 2) && !is_samurai_block
}

/// One way to cut the lines into slots.
struct Attempt<'a, 't> {
    context: &'a Context<'t>,
    lines: &'a mut LineCache<'t>,
    marker: &'t str,
    split: RowSplit,
}

impl<'t> Attempt<'_, 't> {
    fn read(mut self, layout: Option<Layout>) -> Option<Reading<'t>> {
        let (context, text) = (self.context, self.context.text);
        let top = (0..MAX_GAP).find(|&index| !self.is_border(index))?;
        let line = self.lines.get(top).filter(|line| line.suits(text, self.split))?;
        let (first, is_only_row) =
            (line.row(text, self.split), line.is_only_row(text, self.marker));
        let width = first.width();
        let layout = layout.or_else(|| {
            let longest_row = context.declared().values.map_or(MAX_SIDE, |values| values.len());
            let side = if width > longest_row { width.isqrt() } else { width };
            (SIDES.contains(&side) && side <= longest_row).then(|| context.square(side))
        })?;
        let is_flat = 2 * width > layout.columns() + layout.area() && layout.rows() > 1;
        if !(if is_flat { self.is_whole_board(&first, &layout, is_only_row) } else { is_only_row })
            // The attribute lines of a run of one-line puzzles do not reach a block below them.
            || context.preamble.is_in_run() && !is_flat && layout.rows() > 1
        {
            return None;
        }
        let mut reading = Reading::new(self.split, context.line.start..first.line.end);
        reading.side = layout.rows();
        if is_flat {
            let slots = fit(text, &first, 0..layout.area(), &layout);
            let count = layout.cells().count();
            let cause = || format!("The grid has {width} cells, not {count}");
            reading
                .score
                .add_faults(MISTAKE, slots.is_none().into(), || Fault::new(first.start(), cause()));
            let slots = slots.unwrap_or_else(|| first.slots.clone());
            reading.rows =
                slots.chunks(layout.columns()).map(|it| first.with(it.to_vec())).collect();
        } else {
            self.gather(top, &layout, &mut reading);
            reading.span.end = reading.rows.last()?.line.end;
            check_rows(text, &layout, &mut reading);
        }
        if reading.is_sound() {
            match checked_grid(&reading, layout, context) {
                Ok(grid) => reading.grids.push(grid),
                Err(fault) => reading.score.add_faults(1, 1, || fault),
            }
        }
        for hole in (0..layout.area()).filter(|&it| !reading.grids.is_empty() && layout.is_hole(it))
        {
            let (row, column) = layout.position(hole);
            let span = &mut reading.rows[row].slots[column].span;
            span.end = span.start;
        }
        Some(reading)
    }

    /// Whether `row`, which is long enough, is written as a board on one line is.
    fn is_whole_board(&self, row: &Row, layout: &Layout, is_only_row: bool) -> bool {
        let written = &self.context.text[row.body.clone()];
        let is_one_word = row.slots.windows(2).all(|pair| pair[0].span.end == pair[1].span.start);
        let fits = match self.context.is_plain_square() && !layout.has_holes() {
            true => is_one_word && is_only_row,
            // No other reader takes such a board, so it may have spaces, an id or a comment.
            false => {
                (is_one_word || self.split != RowSplit::Symbols)
                    && (is_only_row || row.width() >= MIN_CELLS)
            }
        };
        fits && !written.contains(is_wall)
    }

    /// A line of stars or dashes is a row only where the rows near it use that sign for a blank.
    fn is_border(&mut self, index: usize) -> bool {
        let (text, split) = (self.context.text, self.split);
        let Some(line) = self.lines.get(index).filter(|line| line.is_border) else { return false };
        let is_only_row = line.is_only_row(text, self.marker);
        let stroke = line.row(text, split).filled().find(|it| it.contains(is_horizontal));
        let has_stroke = |near: usize| {
            let near = self.lines.get(near).filter(|line| !line.is_border);
            near.is_some_and(|it| it.row(text, split).filled().any(|it| Some(it) == stroke))
        };
        !is_only_row || stroke.is_some() && !(0..index + MAX_GAP).any(has_stroke)
    }

    /// Takes the rows from line `top` on, with any that are too many.
    fn gather(&mut self, top: usize, layout: &Layout, reading: &mut Reading<'t>) {
        let (text, highest) = (self.context.text, *layout.values().end() as usize);
        let cell_counts = Vec::from_iter((0..layout.rows()).map(|row| cell_count(layout, row)));
        let fewest_cells = cell_counts.iter().copied().filter(|&count| count > 0).min();
        let has_symbols = self.context.preamble.attributes.symbols.is_some();
        let could_be_cell = |slot: &&Slot| {
            slot.could_be_cell(highest) || slot.text == HOLE || has_symbols && slot.text.len() == 1
        };
        let Reading { rows, score, .. } = reading;
        let (mut gap, mut has_blank_lines, mut delimiter) = (0, false, None);
        for index in top.. {
            let is_border = self.is_border(index);
            let Some(line) = self.lines.get(index).filter(|_| rows.len() < MAX_ROWS) else {
                break;
            };
            let row = Row { follows_border: gap > 0, ..line.row(text, self.split) };
            let (is_only_row, is_complete) =
                (line.is_only_row(text, self.marker), rows.len() >= layout.rows());
            // Cells right below a whole board are a row too many, however few of them there are.
            let is_extra = is_complete && !has_blank_lines && !line.is_blank;
            let cells = row.slots.iter().filter(could_be_cell).count();
            let is_row = !is_border
                && (is_only_row || !is_complete)
                && (is_extra || Some(2 * cells) >= fewest_cells)
                && *delimiter.get_or_insert(row.delimiter) == row.delimiter;
            let is_gap = is_border || line.is_blank && (has_blank_lines || !is_complete);
            // A row of nothing but holes need not be written, unless the rows have fields.
            let is_holes = |rows: &[Row]| cell_counts.get(rows.len()) == Some(&0);
            let is_filler =
                |slot: &Slot| slot.text == row.slots[0].text && slot.given(highest).is_none();
            let is_fillers = row.width() == layout.columns() && row.slots.iter().all(is_filler);
            while is_row && is_holes(rows) && !is_fillers && row.delimiter.is_none() {
                rows.push(Row { body: row.start()..row.start(), ..row.with(Vec::new()) });
            }
            if is_row || is_holes(rows) && is_only_row && !is_border {
                score.add_faults(MISTAKE, (!is_only_row).into(), || {
                    stray_text(text, &row).unwrap_or(Fault::new(row.start(), DISPLACED_ROW.1))
                });
                rows.push(row);
                gap = 0;
            } else if is_gap && gap < MAX_GAP && !rows.is_empty() {
                (gap, has_blank_lines) = (gap + 1, has_blank_lines || !is_border);
            } else {
                break;
            }
        }
    }
}

/// How many cells this row of `layout` has.
fn cell_count(layout: &Layout, row: usize) -> usize {
    (0..layout.columns()).filter(|&column| layout.cell_at(row, column).is_some()).count()
}

/// Gives each row a slot for every column, and adds a fault for each that does not fit.
fn check_rows<'t>(text: &'t str, layout: &Layout, reading: &mut Reading<'t>) {
    let Reading { rows, headers, score, .. } = reading;
    if !layout.has_holes() && has_empty_header(rows) {
        headers.push(rows.remove(0));
    }
    let (height, columns) = (rows.len(), layout.columns());
    score.add_faults(MISTAKE, height.abs_diff(layout.rows()), || {
        let under = if headers.is_empty() { "" } else { " under an empty header" };
        let cause = format!("The grid has {}{under}, not {}", plural(height, "row"), layout.rows());
        Fault::new(rows[0].start(), cause)
    });
    for (index, row) in rows.iter_mut().enumerate().take(layout.rows()) {
        match fit(text, row, index * columns..(index + 1) * columns, layout) {
            Some(slots) => row.slots = slots,
            None => score.add_faults(MISTAKE, 1, || {
                let (width, cells) = (plural(row.width(), "cell"), cell_count(layout, index));
                let or = if cells < columns {
                    format!(", or {columns} with its holes")
                } else {
                    "".into()
                };
                Fault::new(row.start(), format!("Row {} has {width}, not {cells}{or}", index + 1))
            }),
        }
    }
    if score.fault.is_none() && !layout.has_holes() {
        let unlike = rows.iter().find(|row| row.is_one_word() != rows[0].is_one_word());
        score.add_flaw(DISPLACED_ROW, unlike.map(Row::start));
        score.add_flaw(CROOKED_WALL, crooked_row(rows).map(Row::start));
    }
}

/// A slot for each of `indices`, if `row` writes all their holes, or none, or all but the last.
fn fit<'t>(
    text: &'t str,
    row: &Row<'t>,
    indices: Range<Cell>,
    layout: &Layout,
) -> Option<Vec<Slot<'t>>> {
    let cells = indices.clone().filter(|&cell| !layout.is_hole(cell));
    let to_last_cell = cells.clone().next_back().map_or(0, |last| last + 1 - indices.start);
    let omits_holes = row.width() == cells.count();
    if !omits_holes && ![indices.len(), to_last_cell].contains(&row.width()) {
        return None;
    }
    let (mut written, mut end) = (row.slots.iter(), row.start());
    let slot = |index| {
        let own = if omits_holes && layout.is_hole(index) { None } else { written.next() };
        end = own.map_or(end, |slot| slot.span.end);
        own.cloned().unwrap_or_else(|| Slot::new(text, end..end, Separator::default()))
    };
    Some(indices.map(slot).collect())
}

/// The grid that `reading` spells, unless a hole is filled or the blanks differ. A second kind of
/// blank is more likely a separator or a border, in the place of a lost cell.
fn checked_grid(
    reading: &Reading,
    layout: Layout,
    context: &Context,
) -> std::result::Result<Grid, Fault> {
    let slots: Vec<_> = reading.slots().collect();
    let is_filled = |&index: &Cell| !slots[index].kind.is_blank() && slots[index].text != HOLE;
    if let Some(hole) = (0..layout.area()).filter(is_filled).find(|&index| layout.is_hole(index)) {
        let (name, slot) = (layout.cell_name(hole), slots[hole]);
        return Err(slot.fault(format!("{name} is a hole, and cannot hold \"{:.20}\"", slot.text)));
    }
    let grid = decode(&slots, layout, context)?;
    let blanks = layout.cells().filter(|&cell| grid.given(cell).is_none()).map(|cell| slots[cell]);
    let mut blanks = blanks.filter(|slot| slot.kind.is_blank());
    match blanks.next().and_then(|first| Some((first, blanks.find(|it| it.kind != first.kind)?))) {
        Some((one, other)) => Err(other
            .fault(format!("Both \"{}\" and \"{}\" stand for a blank here", one.text, other.text))),
        None => Ok(grid),
    }
}
