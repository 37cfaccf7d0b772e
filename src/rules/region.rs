//! Cells whose digits all differ.

use crate::model::Cell;

/// In the order in which [`Rules::regions`](super::Rules::regions) lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RegionKind {
    Row,
    Column,
    /// A box, or a jigsaw piece.
    Box,
    Diagonal,
    Window,
    Disjoint,
    Custom,
    Cage,
    /// A line on which no digit repeats.
    Line,
}

/// One with `side` cells is *full*: it holds every digit, and is also called a *house*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub kind: RegionKind,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// The rule that made it. Rows, columns and boxes have none.
    pub rule: Option<usize>,
    pub(super) number: usize,
    /// What it is called, if not by its kind and number.
    pub(super) phrase: Option<String>,
}

impl Region {
    pub(super) fn new(kind: RegionKind, mut cells: Vec<Cell>, rule: Option<usize>) -> Self {
        cells.sort_unstable();
        Self { kind, cells, rule, number: 0, phrase: None }
    }

    /// As a sentence names it: "row 4".
    pub fn name(&self) -> String {
        let noun = match self.kind {
            RegionKind::Row => "row",
            RegionKind::Column => "column",
            RegionKind::Box => "box",
            RegionKind::Diagonal => "diagonal",
            RegionKind::Window => "window",
            RegionKind::Disjoint => "disjoint group",
            RegionKind::Custom => "region",
            RegionKind::Cage => "cage",
            RegionKind::Line => "line",
        };
        self.phrase.clone().unwrap_or_else(|| format!("{noun} {}", self.number))
    }
}

/// Sorts the regions by kind, and numbers those of each kind from 1.
pub(super) fn number(regions: &mut [Region]) {
    regions.sort_by_key(|region| region.kind);
    for alike in regions.chunk_by_mut(|one, other| one.kind == other.kind) {
        alike.iter_mut().zip(1..).for_each(|(region, number)| region.number = number);
    }
}

/// Splits the board into `side` groups, by the number that `group` gives each row and column.
pub(super) fn partition(side: usize, group: impl Fn(usize, usize) -> usize) -> Vec<Vec<Cell>> {
    let mut groups = vec![Vec::new(); side];
    (0..side * side).for_each(|cell| groups[group(cell / side, cell % side)].push(cell));
    groups
}
