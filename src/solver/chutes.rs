//! Propagation in the rows, columns and boxes of a 9x9 board, on every lane and with no branch.
//!
//! A vector holds one cell's candidates on as many boards as it has lanes. No operation crosses
//! lanes, so this reads as it would for one board.
//!
//! A *chute* is a band or a stack: three lines that cross three boxes. A line and a box share a
//! *triad* of three cells. A sweep takes the three bands and then the three stacks. Only the bands
//! look for singles: once a digit is fixed in its box, locked candidates clear its column.

use super::vector::{Vector, VectorSlot};

pub const CELLS: usize = 81;
pub const ALL_DIGITS: u16 = 0x1ff;

/// Runs `$body` with `$i` as 0, 1 and 2, and makes an array of the results. Unlike a closure,
/// this is sure to be compiled with the vector instructions of its caller.
#[rustfmt::skip]
macro_rules! three {
    (|$i:ident| $body:expr) => {
        [{ let $i = 0; $body }, { let $i = 1; $body }, { let $i = 2; $body }]
    };
}
pub(super) use three;

/// The other two of 0, 1 and 2.
pub const OTHERS: [[usize; 2]; 3] = [[1, 2], [2, 0], [0, 1]];

/// A set of digits for each triad of a chute, by line and then by box.
type Triads<V> = [[V; 3]; 3];

/// What the chutes have shown so far. Cells only lose bits, so an equal sum means no change.
pub struct ChuteTotals<S> {
    /// The digits that have a place in every line.
    pub placeable: S,
    /// The least of the cells as numbers: zero if one is empty.
    pub least: S,
    pub sum_after_bands: S,
    pub sum_after_stacks: S,
}

/// The bands and then the stacks of one vector. Where a board fails, either the
/// result is not zero or some cell is left empty.
#[inline(always)]
pub fn narrow_chutes<V: Vector>(cells: &mut [V; CELLS]) -> V {
    let all = V::splat(ALL_DIGITS.into());
    let mut totals =
        ChuteTotals { placeable: all, least: all, sum_after_bands: all, sum_after_stacks: all };
    for band in cells.as_chunks_mut::<27>().0 {
        sweep_band::<V, _>(band, 0, &mut totals);
    }
    for stack in 0..3 {
        sweep_stack::<V, _>(cells, stack, 0, &mut totals);
    }
    all.without(totals.placeable)
}

#[inline(always)]
pub fn union<V: Vector>(sets: [V; 3]) -> V {
    sets[0] | sets[1] | sets[2]
}

#[inline(always)]
fn others<V: Vector>(sets: [V; 3], own: usize) -> V {
    sets[OTHERS[own][0]] | sets[OTHERS[own][1]]
}

#[inline(always)]
pub fn sweep_band<V: Vector, S: VectorSlot<V>>(
    band: &mut [S; 27],
    step: usize,
    totals: &mut ChuteTotals<S>,
) {
    // A naked single leaves the rest of its triad, and then the rest of its row and its box.
    let mut may = [[V::splat(0); 3]; 3];
    let singles = three!(|row| three!(|bx| {
        let triad = three!(|k| band[9 * row + 3 * bx + k].get(step));
        let single = three!(|k| triad[k].if_single());
        three!(|k| band[9 * row + 3 * bx + k].set(step, triad[k].without(others(single, k))));
        may[row][bx] = union(triad);
        union(single)
    }));
    let may = three!(|row| three!(|bx| {
        let in_box = three!(|other| singles[other][bx]);
        may[row][bx].without(others(singles[row], bx) | others(in_box, row))
    }));

    let may = lock_candidates(may, step, totals);
    three!(|row| three!(|bx| {
        let (must, allowed) = settle(may[row], bx);
        let triad = three!(|k| band[9 * row + 3 * bx + k].get(step) & allowed);
        // A digit that the triad must hold, and only one of its cells can, is a hidden single.
        three!(|k| {
            let hidden = must.without(others(triad, k));
            band[9 * row + 3 * bx + k].set(step, triad[k] & (hidden | hidden.if_empty()));
        });
    }));
}

#[inline(always)]
pub fn sweep_stack<V: Vector, S: VectorSlot<V>>(
    cells: &mut [S; CELLS],
    stack: usize,
    step: usize,
    totals: &mut ChuteTotals<S>,
) {
    let cell = |column: usize, bx: usize, k: usize| 9 * (3 * bx + k) + 3 * stack + column;
    let mut before = totals.sum_after_bands.get(step);
    let mut after = totals.sum_after_stacks.get(step);
    let mut least = totals.least.get(step);
    let may = three!(|column| three!(|bx| {
        let triad = three!(|k| cells[cell(column, bx, k)].get(step));
        before = before + (triad[0] + triad[1] + triad[2]);
        union(triad)
    }));
    let may = lock_candidates(may, step, totals);
    three!(|column| three!(|bx| {
        let (_, allowed) = settle(may[column], bx);
        let triad = three!(|k| cells[cell(column, bx, k)].get(step) & allowed);
        three!(|k| cells[cell(column, bx, k)].set(step, triad[k]));
        after = after + (triad[0] + triad[1] + triad[2]);
        least = least.min(triad[0].min(triad[1]).min(triad[2]));
    }));
    totals.sum_after_bands.set(step, before);
    totals.sum_after_stacks.set(step, after);
    totals.least.set(step, least);
}

/// A digit's three triads in a chute pair the lines off with the boxes. So it `may` stay in a
/// triad only if the other two lines can cover the other two boxes.
#[inline(always)]
fn lock_candidates<V: Vector, S: VectorSlot<V>>(
    may: Triads<V>,
    step: usize,
    totals: &mut ChuteTotals<S>,
) -> Triads<V> {
    let may = three!(|line| three!(|bx| {
        let ([l1, l2], [b1, b2]) = (OTHERS[line], OTHERS[bx]);
        may[line][bx] & (may[l1][b1] & may[l2][b2] | may[l1][b2] & may[l2][b1])
    }));
    totals.placeable.set(step, totals.placeable.get(step) & union(may[0]));
    may
}

/// The digits that a triad must hold, as no other in its `line` may, and those that it can.
/// Three that it must hold leave no room for another.
#[inline(always)]
fn settle<V: Vector>(line: [V; 3], bx: usize) -> (V, V) {
    let must = line[bx].without(others(line, bx));
    (must, line[bx] & (must | must.without_lowest().without_lowest().if_empty()))
}
