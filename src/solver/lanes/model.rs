//! The primitives, laid out in the order in which a sweep takes them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::memory::ensure_room;
use crate::model::{Cell, Digits, MAX_SIDE};
use crate::rules::primitive::{Automaton, Ceiling, Relation, Sum, Table};
use crate::rules::{Constraint, Primitive, RegionKind, Rules};

/// The longest implied sum that counts towards a cell's [`pruning_estimate`]. Longer ones are many
/// and weak, and would draw the guesses away from the stated sums.
const LONGEST_ESTIMATED: usize = 4;

/// At most this much memory holds the two [`Arcs`] of a pair, with their tables.
const BYTES_PER_PAIR: usize = 768;

/// A lane's word holds a set of this many digits.
const MAX_DIGITS: usize = u16::BITS as usize;

/// A cell, as a lane's word holds it.
pub type CellId = u16;

// A word can name any cell, and count all the candidates of any board.
const _: () = assert!(MAX_SIDE * MAX_SIDE * MAX_DIGITS < CellId::MAX as usize);

/// Cells whose digits differ.
pub struct DistinctCells {
    pub cells: Vec<Cell>,
    /// The sets that they can form, if there is a list.
    pub sets: Option<Vec<Digits>>,
    pub is_house: bool,
    pub overlaps: Vec<LockedCandidates>,
}

/// Each of `others` is a peer of every cell of a group except those in `unseen`.
/// So it loses any digit that the group needs and that `unseen` cannot hold.
pub struct LockedCandidates {
    pub unseen: Vec<Cell>,
    pub others: Vec<Cell>,
}

/// One direction of all the pairs that have one cell and one table.
pub struct Arcs {
    pub source: Cell,
    pub table: Table,
    pub targets: Vec<Cell>,
}

#[derive(Default)]
pub struct Model {
    pub digit_count: usize,
    /// The number of cells and holes.
    pub area: usize,
    /// A hole is searched as a cell that holds a 1 and has no peers.
    pub holes: Vec<Cell>,
    /// Each cell's digits, whatever the others hold.
    allowed: Vec<Digits>,
    /// The cells of the boxes, rows and columns that are full, one house after another.
    pub base_houses: Vec<CellId>,
    /// Whether those are nine of each, or just nine rows and nine columns.
    pub is_nine_by_nine: bool,
    /// On such a board, the index in `base_houses` of each cell's box, or else of its row.
    pub box_of: Vec<u8>,
    /// Whether the classic kernel's sweep stands for the rows, columns and boxes.
    pub has_chutes: bool,
    pub groups: Vec<DistinctCells>,
    pub arcs: Vec<Arcs>,
    pub automata: Vec<(Vec<Cell>, Arc<Automaton>)>,
    pub ceilings: Vec<Ceiling>,
    /// The cells of the sums, which need their mirror images.
    pub mirrored: Vec<Cell>,
    /// For each cell, the sum of its [`pruning_estimate`]s.
    pub pruning_estimates: Vec<f32>,
    /// The most scratch words that any propagator needs.
    pub scratch_size: usize,
    /// About how many operations a sweep takes, in tens.
    pub cost: usize,
}

impl Model {
    /// Whether every set and every sum fits in 16 bits.
    pub fn fits(rules: &Rules, primitives: &[Primitive]) -> bool {
        let digit_count = rules.layout().digit_count();
        digit_count <= MAX_DIGITS
            && primitives.iter().all(|primitive| match &primitive.constraint {
                Constraint::Sum(sum) => sum.reach(digit_count) <= i16::MAX.into(),
                Constraint::Digits(_)
                | Constraint::Distinct(_)
                | Constraint::Pair(_)
                | Constraint::Automaton(_) => true,
            })
    }

    /// The puzzle must be one that [`fits`](Self::fits).
    pub fn new(rules: &Rules, primitives: &[Primitive], budget: &mut Budget) -> Result<Self> {
        let (layout, has_chutes) = (rules.layout(), rules.has_classic_houses());
        let (digit_count, area) = (layout.digit_count(), layout.area());
        let mut model = Self {
            digit_count,
            area,
            holes: (0..area).filter(|&cell| layout.has_holes() && layout.is_hole(cell)).collect(),
            allowed: vec![layout.digits(); area],
            has_chutes,
            pruning_estimates: vec![0.0; area],
            ..Self::default()
        };
        model.add_base_houses(rules);
        // The short regions that rules add are among the primitives.
        let short = rules.regions().iter().filter(|it| it.rule.is_none() && !rules.is_full(it));
        for region in
            rules.houses().chain(short).filter(|it| !has_chutes || it.kind > RegionKind::Box)
        {
            budget.spend(1)?;
            model.add_group(&region.cells, None, rules);
        }
        let caged: HashSet<_> = primitives.iter().filter_map(Primitive::sum_of_sets).collect();
        let mut pairs = Vec::new();
        for (index, primitive) in primitives.iter().enumerate() {
            budget.spend(1)?;
            let cells = &primitive.cells[..];
            if index < rules.primitives().len() || cells.len() <= LONGEST_ESTIMATED {
                let estimate = pruning_estimate(primitive, digit_count);
                cells.iter().for_each(|&cell| model.pruning_estimates[cell] += estimate);
            }
            match &primitive.constraint {
                Constraint::Digits(digits) => {
                    cells.iter().for_each(|&cell| model.allowed[cell] &= *digits)
                }
                Constraint::Distinct(None) if cells.len() == digit_count => {}
                Constraint::Distinct(sets) => model.add_group(cells, sets.clone(), rules),
                Constraint::Pair(relation) => pairs.push((cells, relation.clone())),
                // A table of pairs removes more candidates than a sum's bounds do.
                Constraint::Sum(Sum { weights, total }) if cells.len() == 2 => {
                    let differ = rules.are_peers(cells[0], cells[1]);
                    let holds =
                        |x, y| x * weights[0] + y * weights[1] == *total && !(differ && x == y);
                    pairs.push((cells, Arc::new(Relation::new(digit_count, holds))));
                }
                // A cage has its list of sets, so its sum's bounds are not worth their cost.
                Constraint::Sum(sum) if sum.is_plain() && caged.contains(&(cells, sum.total)) => {}
                Constraint::Sum(sum) => {
                    let differ = |one, other| rules.are_peers(one, other);
                    model.ceilings.extend(sum.ceilings(cells, digit_count, area, differ));
                    model.mirrored.extend(cells);
                    model.scratch_size = model.scratch_size.max(cells.len());
                    model.cost += 4 * cells.len() + 4;
                }
                Constraint::Automaton(automaton) => {
                    model.automata.push((cells.to_vec(), automaton.clone()));
                    model.scratch_size = model.scratch_size.max(automaton.states());
                    model.cost += automaton.size() + 2 * automaton.states();
                }
            }
        }
        model.mirrored.sort_unstable();
        model.mirrored.dedup();
        ensure_room(pairs.len() * BYTES_PER_PAIR)?;
        model.add_arcs(&pairs);
        model.cost += 3 * model.mirrored.len() + area * if has_chutes { 7 } else { 4 };
        Ok(model)
    }

    /// The board that the search starts from.
    pub fn root(&self, candidates: &[Digits]) -> Vec<Digits> {
        let mut root = candidates.to_vec();
        root.iter_mut().zip(&self.allowed).for_each(|(own, &allowed)| *own &= allowed);
        self.holes.iter().for_each(|&hole| root[hole] = Digits::only(1));
        root
    }

    fn add_base_houses(&mut self, rules: &Rules) {
        for kind in [RegionKind::Box, RegionKind::Row, RegionKind::Column] {
            let cells = rules.houses().filter(|house| house.kind == kind).flat_map(|it| &it.cells);
            self.base_houses.extend(cells.map(|&cell| cell as CellId));
        }
        self.is_nine_by_nine =
            rules.square_side() == Some(9) && matches!(rules.boxes().len(), 0 | 9);
        if self.is_nine_by_nine {
            self.box_of = vec![0; self.area];
            for (&cell, place) in self.base_houses[..self.area].iter().zip(0..) {
                self.box_of[usize::from(cell)] = place / 9;
            }
        }
    }

    fn add_group(&mut self, cells: &[Cell], sets: Option<Vec<Digits>>, rules: &Rules) {
        let is_house = cells.len() == self.digit_count;
        let overlaps = if is_house || sets.is_some() { overlaps(cells, rules) } else { Vec::new() };
        let sets_cost =
            sets.as_ref().map_or(0, |sets| sets.len() * (cells.len() + 3) / 2 + cells.len());
        self.cost += 3 * cells.len() + sets_cost + 4 * overlaps.len();
        self.groups.push(DistinctCells { cells: cells.to_vec(), sets, is_house, overlaps });
    }

    /// Orders the arcs forwards and then backwards, so that one sweep carries a change along a
    /// whole line in both directions.
    fn add_arcs(&mut self, pairs: &[(&[Cell], Arc<Relation>)]) {
        let forwards =
            pairs.iter().map(|(cells, relation)| (cells[0], &relation.forward, cells[1]));
        let backwards =
            pairs.iter().rev().map(|(cells, relation)| (cells[1], &relation.backward, cells[0]));
        let mut places = BTreeMap::new();
        for (source, table, target) in forwards.chain(backwards) {
            let place = *places.entry((source, table)).or_insert(self.arcs.len());
            if place == self.arcs.len() {
                self.arcs.push(Arcs { source, table: table.clone(), targets: Vec::new() });
                self.cost += 3;
            }
            self.arcs[place].targets.push(target);
        }
        self.cost += pairs.len();
    }
}

/// The cells outside `group` that are peers of several of its cells, sorted by which those are.
fn overlaps(group: &[Cell], rules: &Rules) -> Vec<LockedCandidates> {
    let mut seen = vec![0u32; rules.layout().area()];
    for (index, &cell) in group.iter().enumerate() {
        rules.peers(cell).iter().for_each(|&peer| seen[peer] |= 1 << index);
    }
    group.iter().for_each(|&cell| seen[cell] = 0);
    let mut others = Vec::from_iter((0..seen.len()).filter(|&cell| seen[cell].count_ones() > 1));
    others.sort_unstable_by_key(|&cell| (seen[cell], cell));
    let overlap = |others: &[Cell]| {
        let unseen = (0..group.len()).filter(|index| seen[others[0]] >> index & 1 == 0);
        LockedCandidates {
            unseen: unseen.map(|index| group[index]).collect(),
            others: others.to_vec(),
        }
    };
    others.chunk_by(|&one, &other| seen[one] == seen[other]).map(overlap).collect()
}

/// An estimate, from 0 to about 1, of how much `primitive` will prune after a guess in one of its
/// cells. A pair counts 0, as a guess in a nearby cell prunes as much.
fn pruning_estimate(primitive: &Primitive, digit_count: usize) -> f32 {
    let count = primitive.cells.len() as f32;
    match &primitive.constraint {
        Constraint::Digits(_) | Constraint::Distinct(None) | Constraint::Pair(_) => 0.0,
        Constraint::Distinct(Some(sets)) => {
            primitive.sum_of_sets().map_or(0.7, |_| 1.0 / (sets.len() + 1) as f32)
        }
        // The further a total is from the mean, the fewer ways there are to make it.
        Constraint::Sum(sum) => {
            let weights = || sum.weights.iter().map(|&weight| weight as f32);
            let offset = sum.total as f32 - weights().sum::<f32>() * (digit_count + 1) as f32 / 2.0;
            let squares: f32 = weights().map(|weight| weight * weight).sum();
            let variance = squares * (digit_count * digit_count) as f32 / 12.0;
            (1.0 + 0.3 * offset * offset / variance).min(count) / count
        }
        Constraint::Automaton(_) => 1.5 / count,
    }
}
