//! How the boards of a vector stand after a sweep, and where to guess on each.

use super::arithmetic::size;
use super::model::Model;
use crate::rules::primitive::Lane;
use crate::solver::vector::Vector;

pub struct Survey<V> {
    pub candidates: V,
    pub has_empty_cell: V,
    pub is_full: V,
    /// The cheapest open cell.
    pub cell: V,
    /// Its digits that have just two places in some house, or all of them if there are none.
    pub digits: V,
}

/// A guess at a digit with two places in a house is as good as one in a cell with two candidates:
/// right or wrong, it places a digit.
#[inline(always)]
pub fn survey<V: Vector>(model: &Model, board: &[V], prices: &[u16]) -> Survey<V> {
    // The constant lets the compiler unroll the loops for the usual board.
    if model.side == 9 {
        survey_side(9, model, board, prices)
    } else {
        survey_side(model.side, model, board, prices)
    }
}

#[inline(always)]
fn survey_side<V: Vector>(side: usize, model: &Model, board: &[V], prices: &[u16]) -> Survey<V> {
    let (zero, one) = (V::splat(0), V::splat(1));
    let (board, prices, box_of) =
        (&board[..side * side], &prices[..side * side], &model.box_of[..side * side]);
    let (mut in_columns, mut in_boxes) = ([zero; 16], [zero; 16]);
    for (column, twice) in in_columns.iter_mut().enumerate().take(side) {
        *twice = just_twice(board[column..].iter().step_by(side).take(side));
    }
    for (cells, twice) in model.boxes.chunks_exact(side).zip(&mut in_boxes) {
        *twice = just_twice(cells.iter().map(|&cell| &board[usize::from(cell)]));
    }
    let [mut candidates, mut cell, mut choice, mut digits] = [zero; 4];
    let [mut least, mut cheapest] = [V::splat(u16::MAX); 2];
    for row in 0..side {
        let in_row = just_twice(board[row * side..][..side].iter());
        for (index, &in_column) in (row * side..).zip(&in_columns[..side]) {
            let (held, count) = (board[index], size(board[index]));
            let paired = held & (in_row | in_column | in_boxes[usize::from(box_of[index]) % 16]);
            let ways = count.min(paired.if_empty() | V::splat(2));
            let cost = ways.multiplied(V::splat(prices[index])) | count.equals(one);
            (candidates, least, cheapest) =
                (candidates + count, least.min(held), cheapest.min(cost));
            let is_cheapest = cheapest.equals(cost);
            choice = choice.max(cell & is_cheapest);
            digits = digits.without(is_cheapest) | paired & is_cheapest;
            cell = cell + one;
        }
    }
    let is_full = cheapest.equals(V::splat(u16::MAX));
    Survey {
        candidates,
        has_empty_cell: least.if_empty(),
        is_full,
        cell: choice,
        digits: digits | digits.if_empty(),
    }
}

/// The digits that are in exactly two of `cells`.
#[inline(always)]
fn just_twice<'a, V: Vector + 'a>(cells: impl Iterator<Item = &'a V>) -> V {
    let [mut once, mut twice, mut thrice] = [V::splat(0); 3];
    for &held in cells {
        thrice = thrice | twice & held;
        twice = twice | once & held;
        once = once | held;
    }
    twice.without(thrice)
}
