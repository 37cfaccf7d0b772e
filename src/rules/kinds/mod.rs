//! The table of rules, by family. The engines, techniques and pictures name none of them.

mod boxes;
mod cells;
mod dots;
mod everywhere;
mod lines;
mod outside;
mod regions;
mod sums;

pub use boxes::NAMES as BOX_SHAPERS;

use super::lowering::Kind;

pub fn all() -> impl Iterator<Item = &'static Kind> {
    let families = [
        boxes::KINDS,
        regions::KINDS,
        everywhere::KINDS,
        cells::KINDS,
        dots::KINDS,
        lines::KINDS,
        sums::KINDS,
        outside::KINDS,
    ];
    families.into_iter().flatten()
}

mod prelude {
    pub use crate::error::{Error, Result};
    pub use crate::model::{Cell, Digit, Digits};
    pub use crate::rules::datum::Datum;
    pub use crate::rules::lowering::{BROKEN, Kind, Lowering};
    pub use crate::rules::region::RegionKind;
    pub use crate::rules::shape::{Point, Role, Shape};

    /// The pairs of `cells` that are `distance` apart along their line.
    pub fn apart(cells: &[Cell], distance: usize) -> impl Iterator<Item = (Cell, Cell)> {
        cells.iter().copied().zip(cells.iter().copied().skip(distance))
    }

    /// `cells` as the terms of a sum.
    pub fn weighted(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
        cells.iter().map(move |&cell| (cell, weight))
    }

    pub fn sorted(cells: &[Cell]) -> Vec<Cell> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        sorted
    }

    /// Each pointer holds the place of `digit` among the cells of its house, counted from 1.
    pub fn points_at(rule: &mut Lowering, digit: i64, pointers: &[(Cell, Vec<Cell>)]) {
        for index in 0..rule.side {
            let pairs = pointers.iter().map(|(pointer, house)| (*pointer, house[index]));
            rule.pairs(pairs, |x, y| (x == index as i64 + 1) == (y == digit));
        }
    }
}
