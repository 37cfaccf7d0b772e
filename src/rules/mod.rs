//! Regions and constraints as data.
//!
//! A [`Rule`] is what the user asks for. [`Rules`] is what a list of them means on one board:
//! regions, peers and cages, which is all that the engines and the techniques look at.

mod cage;
mod clash;
mod datum;
mod layout;
mod old;
mod rule;

use std::sync::Arc;

use once_cell::sync::Lazy;

pub use cage::Cage;
pub use clash::Clash;
pub use datum::{Datum, MAX_DEPTH, Square};
pub use layout::default_box;
pub use rule::Rule;

use crate::digits::Digits;
use crate::error::{Error, Result};
use crate::grid::{Cell, Grid};

pub const MAX_RULES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

/// Cells whose digits all differ. One with `side` cells is *full*: it holds every digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub kind: RegionKind,
    /// Its place among the regions of its kind, from 1.
    pub number: usize,
    /// In reading order.
    pub cells: Vec<Cell>,
}

impl Region {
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
        };
        format!("{noun} {}", self.number)
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    side: usize,
    box_shape: Option<(usize, usize)>,
    regions: Vec<Region>,
    regions_of: Vec<Vec<usize>>,
    peers: Vec<Vec<Cell>>,
    neighbours: Vec<Vec<Cell>>,
    cages: Vec<Cage>,
    is_plain: bool,
}

impl Rules {
    /// The standard rules, changed by `changes`, on a board with this side.
    pub fn new(side: usize, changes: &[Rule]) -> Result<Arc<Self>> {
        static CLASSIC: Lazy<Result<Arc<Rules>>> = Lazy::new(|| Rules::build(9, &[]));
        if side == 9 && changes.is_empty() { CLASSIC.clone() } else { Self::build(side, changes) }
    }

    fn build(side: usize, changes: &[Rule]) -> Result<Arc<Self>> {
        if changes.len() > MAX_RULES {
            return Err(Error::TooLarge(format!("More than {MAX_RULES} rules")));
        }
        let old = |rule: &Rule| match rule {
            Rule::Stated { .. } => rule.to_datum().old_rule().map_err(Error::unreadable),
            _ => Ok(rule.clone()),
        };
        let changes = &changes.iter().map(old).collect::<Result<Vec<_>>>()?;
        let layout::Layout { box_shape, regions, cages } = layout::lay_out(side, changes)?;
        let mut regions_of = vec![Vec::new(); side * side];
        for (index, region) in regions.iter().enumerate() {
            region.cells.iter().for_each(|&cell| regions_of[cell].push(index));
        }
        // Each cell looks through these, and there may be thousands of the others.
        let local = [Rule::AntiKnight, Rule::AntiKing, Rule::NonConsecutive];
        let local: Vec<_> = local.into_iter().filter(|rule| changes.contains(rule)).collect();
        let a_move_from = |cell| layout::a_move_from(cell, side, &local);
        let peers = (0..side * side).map(|cell| {
            let mut is_peer = vec![false; side * side];
            let in_regions = regions_of[cell].iter().flat_map(|&index| &regions[index].cells);
            in_regions.copied().chain(a_move_from(cell)).for_each(|peer| is_peer[peer] = true);
            (0..side * side).filter(|&peer| is_peer[peer] && peer != cell).collect()
        });
        let neighbours = (0..side * side).map(|cell| layout::neighbours(cell, side, &local));
        Ok(Arc::new(Self {
            side,
            box_shape,
            peers: peers.collect(),
            neighbours: neighbours.collect(),
            regions,
            regions_of,
            cages,
            is_plain: changes.iter().all(|rule| matches!(rule, Rule::Box { .. } | Rule::Latin)),
        }))
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// The rows and columns of a box, where the boxes are rectangles.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.box_shape
    }

    /// Whether there are only rows, columns and perhaps rectangular boxes.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// Whether this is standard 9x9 sudoku.
    pub fn is_classic(&self) -> bool {
        self.is_plain && self.box_shape == Some((3, 3))
    }

    /// The rows, then the columns, then the boxes, then the rest. Each cage is among them.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The indices in [`regions`](Self::regions) of those that hold `cell`.
    pub fn regions_of(&self, cell: Cell) -> &[usize] {
        &self.regions_of[cell]
    }

    pub fn is_full(&self, region: &Region) -> bool {
        region.cells.len() == self.side
    }

    /// The cells that cannot hold `cell`'s digit, by region or by chess move, in reading order.
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[cell]
    }

    /// The cells that cannot hold a digit next to `cell`'s: none unless `non-consecutive`.
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.neighbours[cell]
    }

    pub fn cages(&self) -> &[Cage] {
        &self.cages
    }

    /// Whether swapping two digits throughout a solution always gives another.
    pub fn treats_digits_alike(&self) -> bool {
        self.cages.is_empty() && self.neighbours[0].is_empty()
    }

    /// For each cell its given, or else the digits that its marks allow and no given rules out.
    pub fn candidates(&self, grid: &Grid) -> Vec<Digits> {
        let mut candidates: Vec<_> = grid.cells().map(|cell| grid.allowed(cell)).collect();
        for (cell, digit) in grid.givens() {
            let peers = self.peers(cell).iter().map(|peer| (peer, Digits::only(digit)));
            let beside = self.neighbours(cell).iter().map(|next| (next, Digits::next_to(digit)));
            for (&other, barred) in peers.chain(beside) {
                if grid.given(other).is_none() {
                    candidates[other] -= barred;
                }
            }
        }
        candidates
    }
}
