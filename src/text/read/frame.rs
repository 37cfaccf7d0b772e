//! Enumerates the readings of some rows: each set of rows and columns that could be left out.
//!
//! An empty line of cells may be part of the puzzle, padding around it or a spacer between its
//! bands, and `---------` may be a border or a row of blanks. Nothing is decided here.

use std::ops::Range;

use super::cell::{Entry, Slot};
use super::choose::Chooser;
use super::found::Fault;
use super::labels::{self, names_columns};
use super::notes::*;
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, Split, commonest_width};
use super::spaced;
use super::token::{Kind, Token, Tokens};
use crate::budget::Budget;
use crate::error::Result;
use crate::grid::SIDES;
use crate::text::words::plural;

/// How many titles or captions may touch a grid on one side.
pub const MAX_TITLES: usize = 3;

/// Grids stacked with nothing between them are read up to this many rows.
pub const MAX_ROWS: usize = 2000;

/// How many lines at an edge may be the grid's own, when others like them are left out.
const MAX_KEPT: usize = 2;

/// How many lines may stand between two spacers: one, a band, or a whole grid.
const PERIODS: [usize; 8] = [1, 2, 3, 4, 5, 9, 16, 25];

/// What a row or a column could be, besides the grid's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Cells,
    Empty,
    Labels,
    Title,
}

/// The lines to keep: those in `lines`, but for a spacer after every `period` of them.
struct Selection {
    lines: Range<usize>,
    period: Option<usize>,
}

impl Selection {
    fn keeps(&self, line: usize) -> bool {
        self.lines.contains(&line)
            && self.period.is_none_or(|period| (line - self.lines.start) % (period + 1) != period)
    }

    fn count(&self) -> usize {
        self.lines.len() - self.period.map_or(0, |period| self.lines.len() / (period + 1))
    }
}

/// Every way to leave out lines whose `roles` allow it, from the fewest on.
fn selections(roles: &[Role]) -> Vec<Selection> {
    let has_cells = roles.contains(&Role::Cells);
    let cuts = |edge: &mut dyn Iterator<Item = &Role>| {
        let edge: Vec<_> = edge
            .take(roles.len() / if has_cells { 1 } else { 2 })
            .take_while(|&&role| role != Role::Cells)
            .collect();
        let solid = edge.iter().rposition(|&&role| role != Role::Empty).map_or(0, |at| at + 1);
        let is_near = |cut: usize, most: usize| cut <= most && cut + MAX_KEPT >= most;
        (0..=edge.len())
            .filter(|&cut| is_near(cut, solid) || has_cells && is_near(cut, edge.len()))
            .collect::<Vec<_>>()
    };
    let (mut all, ends) = (Vec::new(), cuts(&mut roles.iter().rev()));
    for start in cuts(&mut roles.iter()) {
        for lines in ends.iter().map(|cut| start..roles.len() - cut) {
            let is_spaced = |&period: &usize| {
                let mut spacers = roles[lines.clone()].iter().skip(period).step_by(period + 1);
                has_cells
                    && lines.len() > period
                    && !lines.len().is_multiple_of(period + 1)
                    && spacers.all(|&role| role == Role::Empty)
            };
            let periods = [None].into_iter().chain(PERIODS.into_iter().filter(is_spaced).map(Some));
            all.extend(periods.map(|period| Selection { lines: lines.clone(), period }));
        }
    }
    all
}

/// The rows in the middle, which are surely the grid's.
fn middle<'r, 't>(rows: &'r [Row<'t>]) -> &'r [Row<'t>] {
    let quarter = rows.len().div_ceil(4);
    &rows[quarter..(rows.len() - quarter).min(quarter + 32)]
}

fn row_roles(text: &str, rows: &[Row], split: Split) -> Vec<Role> {
    let is_spare = |row: &Row| {
        split != Split::Spaced
            && row.width() > 0
            && !row.follows_word
            && (row.is_empty() || row.is_drawn())
    };
    let mut roles: Vec<_> =
        rows.iter().map(|row| if is_spare(row) { Role::Empty } else { Role::Cells }).collect();
    let (width, last) = (commonest_width(rows), rows.len() - 1);
    let is_title = |row: &Row| match split {
        Split::Spaced => false,
        _ => row.width() != width || row.is_unlike(middle(rows), width.max(9)),
    };
    for is_top in [true, false] {
        let edge = (0..=last).map(|index| if is_top { index } else { last - index });
        let edge: Vec<_> =
            edge.filter(|&row| roles[row] == Role::Cells).take(MAX_TITLES + 1).collect();
        for (count, row) in edge.into_iter().enumerate() {
            if (is_top || roles.contains(&Role::Labels)) && names_columns(text, &rows[row]) {
                roles[row] = Role::Labels;
            } else if count < MAX_TITLES && is_title(&rows[row]) {
                roles[row] = Role::Title;
            } else {
                break;
            }
        }
    }
    roles
}

/// Offers every reading of `block`.
pub fn offer<'t>(
    chooser: &mut Chooser<'_, 't>,
    block: &[Row<'t>],
    split: Split,
    budget: &mut Budget,
) -> Result<()> {
    let [first, _, .., last] = block else { return Ok(()) };
    let (text, span) = (chooser.context.text, first.line.start..last.line.end);
    let roles = row_roles(text, block, split);
    for down in selections(&roles).into_iter().filter(|down| down.count() >= 3) {
        let (kept, left_out): (Vec<_>, Vec<_>) = (0..block.len()).partition(|&row| down.keeps(row));
        let is_empty_header = |&row: &usize| {
            row + 1 == kept[0]
                && roles[row] == Role::Empty
                && block[row].is_empty()
                && block[row + 1].follows_rule
                && !block[row + 2].follows_rule
        };
        let is_header = |row: &usize| roles[*row] == Role::Labels || is_empty_header(row);
        let mut score = Score::default();
        left_out.iter().for_each(|row| {
            score.add(if is_empty_header(row) { EMPTY_HEADER } else { LEFT_OUT }, 1)
        });
        score.add_if(RARE_SPLIT, matches!(split, Split::Unframed | Split::Dashed));
        score.add_if(
            CORNER,
            roles[kept[0]] == Role::Labels && block[kept[0]].slots[0].entry.is_blank(),
        );
        if !chooser.wants(score.cost) {
            continue;
        }
        budget.spend(kept.len() as u64)?;
        let is_like_row = |row: &&Row| {
            let digits = row.slots.iter().filter(|slot| matches!(slot.entry, Entry::Symbol(_)));
            !row.follows_word && row.delimiter == block[kept[0]].delimiter && digits.count() >= 2
        };
        let has_stand_in =
            kept.iter().any(|&row| roles[row] == Role::Labels || block[row].is_empty());
        let titles = left_out.iter().filter(|&&row| roles[row] == Role::Title && has_stand_in);
        score.repair(
            DISPLACED_ROW,
            titles.map(|&row| &block[row]).find(is_like_row).map(Row::start),
        );

        let mut rows: Vec<_> = kept.iter().map(|&row| block[row].clone()).collect();
        rows.iter_mut()
            .step_by(down.period.unwrap_or(usize::MAX))
            .for_each(|row| row.follows_rule = true);
        let mut variants = vec![(rows, score)];
        for from_end in [false, true] {
            let stripped =
                variants.iter().filter_map(|it| labels::without(text, &it.0, &it.1, from_end));
            variants.extend(stripped.collect::<Vec<_>>());
        }
        let headers = left_out.iter().filter(|row| is_header(row)).map(|&row| block[row].clone());
        let is_padded = left_out.iter().any(|row| roles[*row] == Role::Empty && !is_header(row));
        let frame = Frame {
            headers: headers.collect(),
            span: span.clone(),
            split,
            is_padded,
            period: down.period,
        };
        for (mut rows, mut score) in variants {
            if split != Split::Spaced || spaced::lay_out(chooser.context, &mut rows, &mut score) {
                frame.offer_columns(chooser, rows, score, budget)?;
            }
        }
    }
    Ok(())
}

/// What is settled about a reading once its rows are.
struct Frame<'t> {
    headers: Vec<Row<'t>>,
    span: Range<usize>,
    split: Split,
    /// Whether empty rows are left out, and how many rows stand between those that are spacers.
    is_padded: bool,
    period: Option<usize>,
}

impl<'t> Frame<'t> {
    fn offer_columns(
        &self,
        chooser: &mut Chooser<'_, 't>,
        rows: Vec<Row<'t>>,
        score: Score,
        budget: &mut Budget,
    ) -> Result<()> {
        let (stated, width, height) =
            (chooser.context.preamble.side, commonest_width(&rows), rows.len());
        let regular = || rows.iter().filter(|row| row.width() == width);
        let is_spare = |at: usize| {
            self.split != Split::Spaced && regular().all(|row| row.slots[at].is_empty())
        };
        let roles: Vec<_> =
            (0..width).map(|at| if is_spare(at) { Role::Empty } else { Role::Cells }).collect();
        // A table whose outer fields are all empty has its outer bars.
        let is_unframed = self.split == Split::Unframed;
        if is_unframed && [roles.first(), roles.last()] == [Some(&Role::Empty); 2] {
            return Ok(());
        }
        for across in selections(&roles) {
            let (columns, mut score) = (across.count(), score.clone());
            let side = stated.unwrap_or_else(|| nearest_side(height, columns));
            let is_flexible = stated.is_some() || USUAL_SIDES.contains(&side);
            let periods = [self.period, across.period].into_iter().flatten();
            let is_misfit = columns != side && (side != 9 || height != 9 || columns % 9 != 0);
            score.add(LEFT_OUT, width - columns);
            if !is_flexible && self.is_padded
                || (!is_flexible || is_unframed) && columns < width
                || periods.into_iter().any(|period| side % period != 0)
                || !chooser
                    .wants(score.cost + if is_misfit { SLIP.cost * regular().count() } else { 0 })
            {
                continue;
            }
            budget.spend(height as u64)?;
            let part = |row: &Row<'t>| {
                let kept =
                    row.slots.iter().enumerate().filter(|&(at, _)| at >= width || across.keeps(at));
                row.with(kept.map(|(_, slot)| slot.clone()).collect())
            };
            let mut rows: Vec<_> = rows.iter().map(part).collect();
            if !is_misfit
                && columns > side
                && rows.iter().all(|row| row.width() == columns)
                && rows.iter().any(|row| row.has_gutters(side))
            {
                let abreast =
                    (0..columns).step_by(side).flat_map(|at| rows.iter().map(move |row| (row, at)));
                rows =
                    abreast.map(|(row, at)| row.with(row.slots[at..at + side].to_vec())).collect();
            }
            let has_spaced_stacks = across.period.is_some_and(|period| period < side);
            let is_in_doubt = has_spaced_stacks && self.is_padded && self.period.is_none();
            score.repair(
                SPACER_AS_ROW,
                rows.iter().find(|row| is_in_doubt && row.is_empty()).map(Row::start),
            );
            self.note_shape(chooser.context.text, &rows, side, is_flexible, &mut score);
            let reading = Reading::new(side, rows, self.split, self.span.clone(), score);
            chooser.offer(Reading { headers: self.headers.clone(), ..reading }, budget)?;
        }
        Ok(())
    }

    /// Notes what keeps `rows` from being grids of this side. That is told before any other repair.
    fn note_shape(
        &self,
        text: &str,
        rows: &[Row],
        side: usize,
        may_stack: bool,
        score: &mut Score,
    ) {
        let (height, lesser) = (rows.len(), score.fault.take());
        let mut misfits = rows.iter().enumerate().filter(|(_, row)| row.width() != side);
        if let Some((index, row)) = misfits.next() {
            score.repair_with(SLIP, 1 + misfits.count(), || misfit(text, row, index, side));
        }
        let grids = if may_stack { ((height + side / 2) / side).max(1) } else { 1 };
        let is_too_tall = height > MAX_ROWS;
        score.repair_with(SLIP, height.abs_diff(grids * side).clamp(is_too_tall.into(), 2), || {
            let under = if self.headers.is_empty() { "" } else { " under its column labels" };
            let cause = match is_too_tall {
                true => format!("More than {MAX_ROWS} rows; part the grids with blank lines"),
                false => format!("The grid has {height} rows{under}, not {side}"),
            };
            Fault { at: rows[0].start(), cause }
        });
        let is_odd = |row: &&Row| row.width() == side && row.is_unlike(middle(rows), side);
        let odd = [&rows[0], &rows[height - 1]].into_iter().find(is_odd);
        // A stray cell is a repair of its own.
        let is_clean = |row: &&Row| row.slots.iter().all(|slot: &Slot| slot.could_fit(side));
        score.repair(UNLIKE_ROW, odd.filter(is_clean).map(Row::start));
        score.fault = score.fault.take().or(lesser);
    }
}

/// The side that a block of this shape most likely has, or meant.
fn nearest_side(height: usize, width: usize) -> usize {
    let is_near = |side: &usize| width.abs_diff(*side) <= 1 || height == *side;
    let usual = USUAL_SIDES.into_iter().find(is_near).filter(|_| width != height && width + 1 >= 9);
    usual.unwrap_or(width.clamp(*SIDES.start(), *SIDES.end()))
}

/// Why a row has too many or too few cells.
fn misfit(text: &str, row: &Row, index: usize, side: usize) -> Fault {
    let tokens = |start| Tokens::new(text, start..row.line.end);
    // Text before the cells is a label, unless it fills a field that the row lacks.
    let is_label =
        |token: &Token| !token.is_cells() && (row.delimiter.is_none() || !row.follows_word);
    let has_cells = tokens(row.line.start).any(|token| token.is_cells());
    let mut rest = tokens(row.line.start).skip_while(|token| has_cells && is_label(token));
    let is_culprit = |token: &Token| {
        tokens(token.end).any(|token| token.is_cells())
            || row.delimiter.is_some_and(|it| it != '|' && text[..token.start].ends_with(it))
            || row.width() == 0
    };
    match rest.find(|token| matches!(token.kind, Kind::Word | Kind::Sign)).filter(is_culprit) {
        Some(Token { start, end, .. }) => Fault {
            at: start,
            cause: format!("\"{:.20}\" is not a blank or a digit", &text[start..end]),
        },
        None => {
            let cause =
                format!("Row {} has {}, not {side}", index + 1, plural(row.width(), "cell"));
            Fault { at: row.start(), cause }
        }
    }
}
