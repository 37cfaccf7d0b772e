//! The rules, laid out as the tables that the techniques look things up in.

use std::collections::HashSet;
use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::sets::{CellSet, has_one_bit};
use crate::model::Cell;
use crate::rules::primitive::Table;
use crate::rules::{Constraint, Primitive, RegionKind, Rules};

/// A cell's place in one of its regions.
#[derive(Clone, Copy)]
pub struct Seat {
    pub region: usize,
    /// The cell's position in the region, as a mask.
    pub bit: u32,
    pub is_full: bool,
}

pub struct Geometry {
    pub peers: Vec<CellSet>,
    pub seats: Vec<Vec<Seat>>,
    /// The regions that hold every digit. Boxes come first, since players look there first.
    pub full_regions: Vec<usize>,
    /// The cells of rules that a swap of two digits could break. Uniqueness arguments do not hold
    /// there.
    pub bound: CellSet,
    /// For each cell, the indices of its pair primitives.
    pairs: Vec<Vec<usize>>,
}

impl Geometry {
    pub fn of(rules: &Rules) -> Arc<Self> {
        static CLASSIC: OnceCell<Arc<Geometry>> = OnceCell::new();
        let build = || Arc::new(Self::build(rules));
        if rules.is_classic() { CLASSIC.get_or_init(build).clone() } else { build() }
    }

    fn build(rules: &Rules) -> Self {
        let (regions, cells) = (rules.regions(), 0..rules.side().pow(2));
        let peers: Vec<CellSet> =
            cells.clone().map(|cell| rules.peers(cell).iter().copied().collect()).collect();
        let mut seats: Vec<_> =
            cells.clone().map(|cell| Vec::with_capacity(rules.regions_of(cell).len())).collect();
        for (index, region) in regions.iter().enumerate() {
            let is_full = rules.is_full(region);
            for (position, &cell) in region.cells.iter().enumerate() {
                seats[cell].push(Seat { region: index, bit: 1 << position, is_full });
            }
        }
        let mut full_regions: Vec<_> =
            (0..regions.len()).filter(|&index| rules.is_full(&regions[index])).collect();
        full_regions.sort_by_key(|&index| regions[index].kind != RegionKind::Box);
        let members = regions.iter().map(|region| &region.cells[..]).collect();
        let (mut bound, mut pairs) = (CellSet::default(), vec![Vec::new(); cells.len()]);
        for (index, primitive) in rules.primitives().iter().enumerate() {
            if !ignores_swaps(primitive, &members) {
                primitive.cells.iter().for_each(|&cell| bound.insert(cell));
            }
            if matches!(primitive.constraint, Constraint::Pair(_)) {
                primitive.cells.iter().for_each(|&cell| pairs[cell].push(index));
            }
        }
        Self { peers, seats, full_regions, bound, pairs }
    }

    /// The cells that are paired with `cell`, each with what the digits of `cell` allow it.
    pub fn pairs<'a>(
        &self,
        rules: &'a Rules,
        cell: Cell,
    ) -> impl Iterator<Item = (Cell, &'a Table)> {
        self.pairs[cell].iter().filter_map(move |&index| {
            let Primitive { cells, constraint: Constraint::Pair(relation), .. } =
                &rules.primitives()[index]
            else {
                return None;
            };
            Some(if cells[0] == cell {
                (cells[1], &relation.forward)
            } else {
                (cells[0], &relation.backward)
            })
        })
    }

    pub fn are_peers(&self, one: Cell, other: Cell) -> bool {
        self.peers[one].contains(other)
    }

    /// The positions of `cells` in `region`, if it holds them all.
    pub fn positions(&self, region: usize, cells: &[Cell]) -> Option<u32> {
        cells.iter().try_fold(0, |mask, &cell| {
            Some(mask | self.seats[cell].iter().find(|seat| seat.region == region)?.bit)
        })
    }
}

/// Whether `primitive` still holds after a change among candidates that keeps each region's digits.
fn ignores_swaps(primitive: &Primitive, regions: &HashSet<&[Cell]>) -> bool {
    let is_region = || {
        let mut cells = primitive.cells.clone();
        cells.sort_unstable();
        regions.contains(&cells[..])
    };
    match &primitive.constraint {
        Constraint::Digits(_) => true,
        Constraint::Distinct(_) => is_region(),
        Constraint::Sum(sum) => sum.is_plain() && is_region(),
        Constraint::Pair(_) | Constraint::Automaton(_) => false,
    }
}

/// Where rows, columns and boxes cross `region` in several cells, as masks of its positions.
pub fn crossings(rules: &Rules, region: usize) -> Vec<u32> {
    let is_basic = |index: &&usize| {
        matches!(
            rules.regions()[**index].kind,
            RegionKind::Row | RegionKind::Column | RegionKind::Box
        )
    };
    let mut masks = vec![0; 3 * rules.side()];
    for (position, &cell) in rules.regions()[region].cells.iter().enumerate() {
        let others = rules.regions_of(cell).iter().take_while(is_basic);
        others.filter(|&&other| other != region).for_each(|&other| masks[other] |= 1 << position);
    }
    masks.retain(|&mask| mask != 0 && !has_one_bit(mask));
    masks
}
