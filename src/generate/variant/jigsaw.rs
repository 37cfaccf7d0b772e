//! A jigsaw's pieces: the boxes, after cells have been traded across their borders.

use super::draft::Draft;
use crate::generate::fill::fill;
use crate::generate::prelude::*;
use crate::rules::default_box;

const LETTERS: &[u8; 32] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";

/// Up to this side the pieces are filled again. On a larger board that takes too long, so only
/// equal digits are traded, and the grid stays a solution.
const MAX_REFILLED_SIDE: usize = 9;
const WORK_TO_REFILL: u64 = 10_000;

/// Trading goes on until each piece has given up about this share of its cells.
const PERCENT_MOVED: usize = 25;
const OFFERS_PER_CELL: usize = 200;

/// `None` if a piece is still a rectangle, or no solution was found.
pub fn jigsaw(
    mut draft: Draft,
    base: &Rules,
    budget: &mut Budget,
) -> Result<Option<(Grid, Vec<Rule>)>> {
    let (side, cells) = (draft.layout.columns(), draft.shuffled_cells());
    let (rows, columns) = default_box(side).unwrap_or((1, side));
    let box_of = |cell: Cell| cell / side / rows * (side / columns) + cell % side / columns;
    let mut pieces: Vec<_> = draft.layout.cells().map(box_of).collect();
    let is_done = |pieces: &[usize]| {
        let moved = cells.iter().filter(|&&cell| pieces[cell] != box_of(cell)).count();
        100 * moved >= PERCENT_MOVED * cells.len() && !has_rectangle(pieces, side)
    };
    for &cell in cells.iter().cycle().take(OFFERS_PER_CELL * cells.len()) {
        budget.spend(1)?;
        if trade(&mut draft, &mut pieces, cell) && is_done(&pieces) {
            break;
        }
    }
    if has_rectangle(&pieces, side) {
        return Ok(None);
    }
    let row =
        |row: &[usize]| row.iter().map(|&piece| char::from(LETTERS[piece])).collect::<String>();
    let map = pieces.chunks(side).map(row).collect::<Vec<_>>().join(" ");
    let stated = vec![Rule::new("jigsaw", [Datum::string(&map)])];
    if side > MAX_REFILLED_SIDE {
        return Ok(Some((draft.solution.clone(), stated)));
    }
    let rules = Rules::new(draft.layout, &[base.stated(), &stated].concat())?;
    match budget.within(WORK_TO_REFILL, |own| fill(&rules, draft.rng, own)) {
        Err(Error::Impossible(_)) => Ok(None),
        filled => Ok(filled?.map(|solution| (solution, stated))),
    }
}

/// Swaps `cell` with a cell of a neighbouring piece, if both pieces stay connected.
fn trade(draft: &mut Draft, pieces: &mut [usize], cell: Cell) -> bool {
    let own = pieces[cell];
    let around: Vec<_> =
        draft.neighbours(cell).map(|at| pieces[at]).filter(|&it| it != own).collect();
    let Some(other) = draft.pick(&around) else { return false };
    let offers = draft.layout.cells().filter(|&at| {
        pieces[at] == other
            && (draft.layout.columns() <= MAX_REFILLED_SIDE || draft.value(at) == draft.value(cell))
            && draft.neighbours(at).any(|next| next != cell && pieces[next] == own)
    });
    let Some(taken) = draft.pick(&offers.collect::<Vec<_>>()) else { return false };
    pieces.swap(cell, taken);
    let is_kept = [cell, taken].iter().all(|&start| is_connected(draft, pieces, start));
    if !is_kept {
        pieces.swap(cell, taken);
    }
    is_kept
}

/// Whether all of its piece can be reached from `start`.
fn is_connected(draft: &Draft, pieces: &[usize], start: Cell) -> bool {
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&cell) = reached.get(next) {
        for other in draft.neighbours(cell) {
            if pieces[other] == pieces[start] && !reached.contains(&other) {
                reached.push(other);
            }
        }
        next += 1;
    }
    reached.len() == draft.layout.digit_count()
}

fn has_rectangle(pieces: &[usize], side: usize) -> bool {
    (0..side).any(|piece| {
        let cells = (0..pieces.len()).filter(|&cell| pieces[cell] == piece);
        let (rows, columns) = cells.fold((0u32, 0u32), |(rows, columns), at| {
            (rows | 1 << (at / side), columns | 1 << (at % side))
        });
        (rows.count_ones() * columns.count_ones()) as usize == side
    })
}
