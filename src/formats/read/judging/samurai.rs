//! Finds a samurai that nothing declares: in 21 rows, on one line, or as five 9x9 blocks.

use once_cell::sync::Lazy;

use super::all_have;
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::formats::read::found::{ExtentKind, Finding, Found};
use crate::formats::read::line::{head, is_border, without_margin};
use crate::formats::read::spelling::cell::HOLE;
use crate::formats::read::spelling::reading::Reading;
use crate::formats::read::token::is_wall;
use crate::model::{Grid, Layout};
use crate::rules::{Declared, Rule};

pub static LAYOUT: Lazy<Layout> =
    Lazy::new(|| Declared::of(&[rule()]).ok().and_then(|it| it.shape).expect("a samurai's shape"));

/// The top left cell of each grid, in reading order.
const CORNERS: [usize; 5] = [0, 12, 6 * 21 + 6, 12 * 21, 12 * 21 + 12];

/// Which grid each of five blocks is. The middle grid may be written third, first or last.
const ORDERS: [[usize; 5]; 3] = [[0, 1, 2, 3, 4], [2, 0, 1, 3, 4], [0, 1, 3, 4, 2]];

/// It takes this many givens to tell a samurai whose holes look like blanks from a 21x21 board.
const MIN_GIVENS: usize = 40;

/// Five blocks are evidently a samurai if they share this many givens, and differ in so few cells.
const MIN_SHARED: usize = 4;
const MAX_TYPOS: usize = 2;

pub fn rule() -> Rule {
    Rule::new("samurai", [])
}

/// A quick test that one of `lines`, the first that is no border, could be a samurai's first.
pub fn could_start<'t>(lines: impl Iterator<Item = &'t str>) -> bool {
    let Some(line) = lines.take(2).find(|line| !is_border(line)) else { return false };
    let (mut signs, mut delimiters) = (0, 0);
    for c in without_margin(line).chars().filter(|&c| c != ' ').take(LAYOUT.area() + 1) {
        match c {
            'a'..='w' => break,
            '.' | '0'..='9' => signs += 1,
            _ if matches!(c, ',' | ';' | '\t') || is_wall(c) => delimiters += 1,
            _ => signs += 1,
        }
    }
    // A row has 18 cells, or 21 with its holes, give or take a typo.
    matches!(signs, 17..=22 | 441)
        || matches!(delimiters, 20 | 22)
        || line.len() > LAYOUT.area() && head(line).contains("###")
}

/// Whether `reading`, which was made for the samurai's layout, was meant as one.
pub fn is_meant(reading: &Reading) -> bool {
    let rows = reading.rows.iter().take(21).enumerate().filter(|(_, row)| row.width() == 21);
    let (mut holes, mut cells) = (Vec::new(), Vec::new());
    for (cell, slot) in rows.flat_map(|(index, row)| (21 * index..).zip(&row.slots)) {
        if LAYOUT.is_hole(cell) { &mut holes } else { &mut cells }.push(slot);
    }
    let strays = holes.iter().filter(|it| !it.kind.is_blank() && it.text != HOLE).count()
        + cells.iter().filter(|it| !it.could_be_cell(9)).count();
    let has_givens = cells.iter().filter(|it| it.given(9).is_some()).count() >= MIN_GIVENS;
    let shows_holes = || cells.iter().all(|cell| cell.kind != holes[0].kind);
    // A lost row moves those below it, so that a few of them do not fit.
    let is_near = reading.mistakes() <= 5 && reading.rows.len().abs_diff(21) <= 1 && strays <= 3;
    is_near && has_givens || reading.is_sound() && shows_holes()
}

/// The samurai that five 9x9 `blocks` are, or a fault if they are one but disagree. `declared` is
/// its layout, if a rule states that.
pub fn join(
    blocks: [&Found; 5],
    declared: Option<Layout>,
    text: &str,
    budget: &mut Budget,
) -> Result<Option<Finding>> {
    let overlays = ORDERS.map(|order| Overlap::of(blocks, order));
    let best =
        overlays.iter().min_by_key(|it| (it.conflict.is_some(), it.differences)).expect("an order");
    let is_evident = |it: &&Overlap| it.shared >= MIN_SHARED && it.differences <= MAX_TYPOS;
    let evident = overlays.iter().filter(is_evident).min_by_key(|it| it.differences);
    let overlap = evident.unwrap_or(best);
    let is_stated = declared.is_some();
    if !is_stated
        && (evident.is_none() && overlap.conflict.is_some()
            || all_have(1, blocks.map(|it| &it.grid), &[], budget)?)
    {
        return Ok(None);
    }
    let (first, lines) = (blocks[0], blocks[0].extent.lines.start..blocks[4].extent.lines.end);
    if let Some(at) = overlap.conflict {
        let cause = "The five grids of this samurai disagree where they overlap";
        return Ok(Some(Finding::Fault { fault: Fault::new(at, cause), lines }));
    }
    let mut grid = Grid::empty(declared.unwrap_or(*LAYOUT));
    grid.symbols = first.grid.symbols;
    let mut places = vec![lines.start..lines.start; LAYOUT.area()];
    // Backwards, so that a shared cell keeps its first place.
    for (block, index) in blocks.into_iter().zip(overlap.order).rev() {
        for own in block.grid.indices() {
            let cell = CORNERS[index] + own / 9 * 21 + own % 9;
            places[cell] = block.places[own].clone();
            match block.grid.given(own) {
                Some(digit) => grid.set(cell, digit),
                None if block.grid.has_marks() => {
                    grid.mark(cell, grid.allowed(cell) & block.grid.allowed(own))
                }
                None => {}
            }
        }
    }
    if !is_stated && evident.is_none() && !all_have(1, [&grid], &[rule()], budget)? {
        return Ok(None);
    }
    let is_bare = |pair: &[&Found]| {
        let between = &text[pair[0].extent.lines.end..pair[1].extent.lines.start];
        between.lines().all(|line| without_margin(line).is_empty())
    };
    let own_rules = Vec::from_iter((!is_stated).then(rule));
    let mut found = Found { grid, places, own_rules, drawn_box: None, ..first.clone() };
    found.extent.kind = if blocks.windows(2).all(is_bare)
        && blocks.iter().all(|it| it.extent.kind != ExtentKind::Shared)
    {
        ExtentKind::Alone
    } else {
        ExtentKind::Shared
    };
    found.extent.lines = lines;
    Ok(Some(Finding::Grid(Box::new(found))))
}

/// One fault for `five` findings, if they look like a samurai with a slip in one block: the other
/// four are mostly no puzzles by themselves. Solving those apart would overwrite the samurai.
pub fn spoilt(five: [&Finding; 5], budget: &mut Budget) -> Result<Option<Finding>> {
    let mut faults = five.iter().filter_map(|finding| match finding {
        Finding::Fault { fault, .. } => Some(fault),
        Finding::Grid(_) => None,
    });
    let (Some(fault), None) = (faults.next(), faults.next()) else { return Ok(None) };
    let mut improper = 0;
    for found in five.into_iter().filter_map(Finding::grid) {
        improper +=
            usize::from(found.rules(&[]).is_empty() && all_have(2, [&found.grid], &[], budget)?);
    }
    let cause = format!("{}, in what seem to be the five grids of a samurai", fault.cause);
    let lines = five[0].lines().start..five[4].lines().end;
    Ok((improper >= 2).then(|| Finding::Fault { fault: Fault::new(fault.at, cause), lines }))
}

/// How five blocks compare in the boxes that they would share, if they came in this `order`.
#[derive(Default)]
struct Overlap {
    order: [usize; 5],
    /// The givens that both blocks have, and the cells in which they differ.
    shared: usize,
    differences: usize,
    /// Where a given is written that the other block's box rules out.
    conflict: Option<usize>,
}

impl Overlap {
    fn of(blocks: [&Found; 5], order: [usize; 5]) -> Self {
        let mut overlap = Self { order, ..Self::default() };
        let block = |index| blocks[order.iter().position(|&it| it == index).unwrap_or(0)];
        let digits = |found: &Found, corner: usize| {
            [0, 1, 2, 9, 10, 11, 18, 19, 20]
                .map(|step| (corner + step, found.grid.given(corner + step)))
        };
        // Each corner box of the middle grid is the opposite corner box of an outer one.
        for (outer, corner) in [(0, 0), (1, 6), (3, 54), (4, 60)] {
            let (middle, theirs) = (digits(block(2), corner), digits(block(outer), 60 - corner));
            for ((cell, own), (_, other)) in middle.into_iter().zip(theirs) {
                overlap.shared += usize::from(own.is_some() && own == other);
                overlap.differences += usize::from(own != other);
                if own.is_some()
                    && own != other
                    && (other.is_some() || theirs.iter().any(|it| it.1 == own))
                {
                    overlap.conflict.get_or_insert(block(2).places[cell].start);
                }
            }
            // Unrelated puzzles show at once, and a collection has many.
            if overlap.conflict.is_some() && overlap.differences > MAX_TYPOS {
                break;
            }
        }
        overlap
    }
}
