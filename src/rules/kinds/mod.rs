//! The table of rules, by family. The engines, techniques and pictures name none of them.

mod board;
mod cells;
mod dots;
mod everywhere;
mod lines;
mod outside;
mod regions;
mod sums;

use super::kind::Kind;

pub fn all() -> impl Iterator<Item = &'static Kind> {
    let families = [
        board::KINDS,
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
    pub use crate::model::{Cell, Digits};
    pub use crate::rules::kind::{Kind, Subject};
    pub use crate::rules::lowering::{Lowering, sorted};
    pub use crate::rules::region::RegionKind;
    pub use crate::rules::shape::{Pen, Point, Role, Shape};

    /// The pairs of `cells` that are `distance` apart along their line.
    pub fn pairs_apart(cells: &[Cell], distance: usize) -> impl Iterator<Item = (Cell, Cell)> {
        cells.iter().copied().zip(cells.iter().copied().skip(distance))
    }

    /// `cells` as the terms of a sum.
    pub fn weighted(cells: &[Cell], weight: i64) -> impl Iterator<Item = (Cell, i64)> {
        cells.iter().map(move |&cell| (cell, weight))
    }

    /// If a pointer's value is N, the Nth cell of its list holds `value`; `None` there is a hole.
    /// With `differ`, no other cell of the list holds `value`.
    pub fn points_at(
        rule: &mut Lowering,
        value: i64,
        pointers: &[(Cell, Vec<Option<Cell>>)],
        differ: bool,
    ) {
        for (pointer, places) in pointers {
            let is_place =
                |x: i64| x > 0 && places.get(x as usize - 1).is_some_and(Option::is_some);
            if !rule.layout.values().all(is_place) {
                rule.restrict(vec![*pointer], is_place);
            }
        }
        let longest = pointers.iter().map(|(_, places)| places.len()).max().unwrap_or(0);
        for (index, number) in (0..longest).zip(1..) {
            let pairs = pointers.iter().filter_map(|(from, to)| Some((*from, (*to.get(index)?)?)));
            rule.pairs(pairs, |x, y| if x == number { y == value } else { !differ || y != value });
        }
    }
}
