//! Every propagator once, on all the boards of a vector, with no branch on any of them.

use super::model::{DistinctCells, Model};
use crate::model::Digits;
use crate::rules::primitive::{DigitOps, distinct, pair};
use crate::solver::chutes::narrow_chutes;
use crate::solver::vector::Vector;

/// `doubled` holds the cells, and room for their mirror images. Where a board fails, either the
/// result is not zero or some cell is left empty.
#[inline(always)]
pub fn sweep<V: Vector>(model: &Model, doubled: &mut [V], scratch: &mut [V]) -> V {
    let mut faults = V::splat(0);
    if model.has_chutes {
        let cells = doubled.first_chunk_mut().expect("the board is 9x9");
        faults = V::out_of_line(
            #[inline(always)]
            || narrow_chutes(cells),
        );
    }
    faults = faults
        | V::out_of_line(
            #[inline(always)]
            || narrow_groups(model, doubled),
        );
    V::out_of_line(
        #[inline(always)]
        || {
            for arcs in &model.arcs {
                pair::narrow(doubled, arcs.source, &arcs.table, &arcs.targets);
            }
            for (cells, automaton) in &model.automata {
                automaton.narrow(doubled, cells, scratch);
            }
        },
    );
    faults
        | V::out_of_line(
            #[inline(always)]
            || narrow_sums(model, doubled, scratch),
        )
}

#[inline(always)]
fn narrow_groups<V: Vector>(model: &Model, board: &mut [V]) -> V {
    let mut faults = V::splat(0);
    for DistinctCells { cells, sets, is_house, overlaps } in &model.groups {
        let needed = match sets {
            Some(sets) => distinct::narrow_to_sets(board, cells, sets),
            None => V::splat(if *is_house { Digits::all(model.digit_count).0 } else { 0 }),
        };
        faults = faults | distinct::narrow(board, cells, needed);
        for overlap in overlaps {
            let mut confined = needed;
            for &cell in &overlap.unseen {
                confined = confined.without(board[cell]);
            }
            for &cell in &overlap.others {
                board[cell] = board[cell].without(confined);
            }
        }
    }
    faults
}

#[inline(always)]
fn narrow_sums<V: Vector>(model: &Model, doubled: &mut [V], scratch: &mut [V]) -> V {
    let (&Model { area, digit_count, .. }, mut faults) = (model, V::splat(0));
    for &cell in &model.mirrored {
        doubled[area + cell] = doubled[cell].mirrored(digit_count);
    }
    for ceiling in &model.ceilings {
        faults = faults | ceiling.narrow(doubled, scratch);
    }
    for &cell in &model.mirrored {
        doubled[cell] = doubled[cell] & doubled[area + cell].mirrored(digit_count);
    }
    faults
}
