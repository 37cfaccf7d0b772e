//! Propagation, on every lane at once and with no branch.
//!
//! A vector holds one cell's candidates on as many boards as it has lanes. No operation crosses
//! lanes, so this reads as it would for one board.
//!
//! A *chute* is a band or a stack: three lines that cross three boxes. A line and a box share a
//! *triad* of three cells. A sweep takes the three bands and then the three stacks. Only the bands
//! look for singles: once a digit is fixed in its box, locked candidates clear its column.

use super::board::{ALL_DIGITS, CELLS};
use crate::engine::vector::{LaneSet, MAX_LANES, Slot, Vector, Words};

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

/// The lanes that need their driver after a sweep. The others are still making progress.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    pub failed: LaneSet,
    pub solved: LaneSet,
    pub stuck: LaneSet,
}

/// What the chutes have shown so far. Cells only lose bits, so an equal sum means no change.
struct Signs<S> {
    /// The digits that have a place in every line.
    placeable: S,
    /// The least of the cells as numbers: zero if one is empty.
    least: S,
    sum_after_bands: S,
    sum_after_stacks: S,
}

/// The lanes in which `$test`, on the vector at each `$step`, is all ones.
macro_rules! lanes_where {
    (|$step:ident| $test:expr) => {{
        let (mut results, mut lanes) = (Words([0; MAX_LANES]), 0);
        for $step in 0..V::STEPS {
            $test.store(&mut results, $step);
        }
        for step in 0..V::STEPS {
            lanes |= V::load(&results, step).lanes() << (step * V::LANES);
        }
        lanes
    }};
}

/// A board counts as stuck as soon as the stacks add nothing to the bands. The bands may have
/// more to give, but guessing at once is faster than another sweep to find out.
#[inline(always)]
pub fn sweep<V: Vector>(cells: &mut [Words; CELLS], busy: LaneSet) -> Report {
    let (zero, all) = (Words([0; MAX_LANES]), Words([ALL_DIGITS; MAX_LANES]));
    let mut signs =
        Signs { placeable: all, least: all, sum_after_bands: zero, sum_after_stacks: zero };
    for band in cells.as_chunks_mut::<27>().0 {
        for step in 0..V::STEPS {
            sweep_band::<V, _>(band, step, &mut signs);
        }
    }
    for stack in 0..3 {
        for step in 0..V::STEPS {
            sweep_stack::<V, _>(cells, stack, step, &mut signs);
        }
    }
    let Signs { placeable, least, sum_after_bands, sum_after_stacks: sum } = &signs;
    let alive = busy.0
        & lanes_where!(|step| {
            let is_placeable = V::load(placeable, step).equals(V::splat(ALL_DIGITS));
            is_placeable.without(if_empty(V::load(least, step)))
        });
    // Nine rows that each hold every digit once have this sum.
    let full = alive
        & lanes_where!(|step| {
            V::load(sum, step).min(V::splat(9 * ALL_DIGITS)).equals(V::load(sum, step))
        });
    let solved = if full == 0 {
        0
    } else {
        full & lanes_where!(|step| covers_every_region::<V>(cells, step))
    };
    let still = lanes_where!(|step| V::load(sum_after_bands, step).equals(V::load(sum, step)));
    Report {
        failed: LaneSet(busy.0 & !alive | full & !solved),
        solved: LaneSet(solved),
        stuck: LaneSet(alive & still & !full),
    }
}

/// The same propagation, for the engine that has further rules. Where a board fails, either the
/// result is not zero or some cell is left empty.
#[inline(always)]
pub fn narrow_chutes<V: Vector>(cells: &mut [V; CELLS]) -> V {
    let all = V::splat(ALL_DIGITS);
    let mut signs =
        Signs { placeable: all, least: all, sum_after_bands: all, sum_after_stacks: all };
    for band in cells.as_chunks_mut::<27>().0 {
        sweep_band::<V, _>(band, 0, &mut signs);
    }
    for stack in 0..3 {
        sweep_stack::<V, _>(cells, stack, 0, &mut signs);
    }
    all.without(signs.placeable)
}

#[inline(always)]
pub fn without_lowest<V: Vector>(set: V) -> V {
    set & (set - V::splat(1))
}

/// All ones in the lanes where `set` is empty.
#[inline(always)]
pub fn if_empty<V: Vector>(set: V) -> V {
    set.equals(V::splat(0))
}

#[inline(always)]
fn union<V: Vector>(sets: [V; 3]) -> V {
    sets[0] | sets[1] | sets[2]
}

#[inline(always)]
fn others<V: Vector>(sets: [V; 3], own: usize) -> V {
    sets[OTHERS[own][0]] | sets[OTHERS[own][1]]
}

#[inline(always)]
fn sweep_band<V: Vector, S: Slot<V>>(band: &mut [S; 27], step: usize, signs: &mut Signs<S>) {
    // A naked single leaves the rest of its triad, and then the rest of its row and its box.
    let mut may = [[V::splat(0); 3]; 3];
    let singles = three!(|row| three!(|bx| {
        let triad = three!(|k| band[9 * row + 3 * bx + k].get(step));
        let single = three!(|k| triad[k] & if_empty(without_lowest(triad[k])));
        three!(|k| band[9 * row + 3 * bx + k].set(step, triad[k].without(others(single, k))));
        may[row][bx] = union(triad);
        union(single)
    }));
    let may = three!(|row| three!(|bx| {
        let in_box = three!(|other| singles[other][bx]);
        may[row][bx].without(others(singles[row], bx) | others(in_box, row))
    }));

    let may = lock_candidates(may, step, signs);
    three!(|row| three!(|bx| {
        let (must, allowed) = settle(may[row], bx);
        let triad = three!(|k| band[9 * row + 3 * bx + k].get(step) & allowed);
        // A digit that the triad must hold, and only one of its cells can, is a hidden single.
        three!(|k| {
            let hidden = must.without(others(triad, k));
            band[9 * row + 3 * bx + k].set(step, triad[k] & (hidden | if_empty(hidden)));
        });
    }));
}

#[inline(always)]
fn sweep_stack<V: Vector, S: Slot<V>>(
    cells: &mut [S; CELLS],
    stack: usize,
    step: usize,
    signs: &mut Signs<S>,
) {
    let cell = |column: usize, bx: usize, k: usize| 9 * (3 * bx + k) + 3 * stack + column;
    let mut before = signs.sum_after_bands.get(step);
    let mut after = signs.sum_after_stacks.get(step);
    let mut least = signs.least.get(step);
    let may = three!(|column| three!(|bx| {
        let triad = three!(|k| cells[cell(column, bx, k)].get(step));
        before = before + (triad[0] + triad[1] + triad[2]);
        union(triad)
    }));
    let may = lock_candidates(may, step, signs);
    three!(|column| three!(|bx| {
        let (_, allowed) = settle(may[column], bx);
        let triad = three!(|k| cells[cell(column, bx, k)].get(step) & allowed);
        three!(|k| cells[cell(column, bx, k)].set(step, triad[k]));
        after = after + (triad[0] + triad[1] + triad[2]);
        least = least.min(triad[0].min(triad[1]).min(triad[2]));
    }));
    signs.sum_after_bands.set(step, before);
    signs.sum_after_stacks.set(step, after);
    signs.least.set(step, least);
}

/// A digit's three triads in a chute pair the lines off with the boxes. So it `may` stay in a
/// triad only if the other two lines can cover the other two boxes.
#[inline(always)]
fn lock_candidates<V: Vector, S: Slot<V>>(
    may: Triads<V>,
    step: usize,
    signs: &mut Signs<S>,
) -> Triads<V> {
    let may = three!(|line| three!(|bx| {
        let ([l1, l2], [b1, b2]) = (OTHERS[line], OTHERS[bx]);
        may[line][bx] & (may[l1][b1] & may[l2][b2] | may[l1][b2] & may[l2][b1])
    }));
    signs.placeable.set(step, signs.placeable.get(step) & union(may[0]));
    may
}

/// The digits that a triad must hold, as no other in its `line` may, and those that it can.
/// Three that it must hold leave no room for another.
#[inline(always)]
fn settle<V: Vector>(line: [V; 3], bx: usize) -> (V, V) {
    let must = line[bx].without(others(line, bx));
    (must, line[bx] & (must | if_empty(without_lowest(without_lowest(must)))))
}

/// All ones where every row, column and box has every digit among its candidates.
#[inline(always)]
fn covers_every_region<V: Vector>(cells: &[Words; CELLS], step: usize) -> V {
    let mut everywhere = V::splat(ALL_DIGITS);
    let mut columns = [[V::splat(0); 3]; 3];
    three!(|band| {
        let triads = three!(|row| three!(|bx| {
            let triad = three!(|k| V::load(&cells[27 * band + 9 * row + 3 * bx + k], step));
            three!(|k| columns[bx][k] = columns[bx][k] | triad[k]);
            union(triad)
        }));
        three!(|i| everywhere = everywhere & union(triads[i]) & union(three!(|row| triads[row][i])));
    });
    three!(|bx| everywhere = everywhere & columns[bx][0] & columns[bx][1] & columns[bx][2]);
    everywhere.equals(V::splat(ALL_DIGITS))
}
