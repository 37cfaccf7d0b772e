//! Rules, from what the user states to what every other part looks at.
//!
//! A [`Rule`] is a name and its arguments. Its row in [`kinds`] lowers it to [`primitive`]s, and
//! gives its phrase and its [`Shape`]s. [`Rules`] holds all of those for one board.

mod boxes;
mod candidates;
mod clash;
mod datum;
mod form;
mod implied;
mod joint;
mod kinds;
mod lowering;
pub mod primitive;
mod region;
mod rule;
mod shape;

use std::collections::HashSet;
use std::sync::LazyLock;
use std::sync::{Arc, Mutex};

pub use boxes::default_box;
pub use clash::Clash;
pub use datum::{Datum, MAX_DEPTH, Square};
pub use form::forms;
pub use implied::ImpliedSum;
pub use primitive::{Constraint, Primitive};
pub use region::{Region, RegionKind};
pub use rule::Rule;
pub use shape::{Point, Role, Shape};

use self::boxes::Boxes;
use self::lowering::{Appearance, Lowered, Lowering, MAX_PRIMITIVES};
use crate::error::{Error, Result};
use crate::model::{Cell, Layout};

pub const MAX_RULES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Rules {
    layout: Layout,
    side: usize,
    stated: Arc<[Rule]>,
    appearances: Arc<[Appearance]>,
    lowered: Lowered,
    regions_of: Vec<Vec<usize>>,
    peers: Vec<Vec<Cell>>,
    /// The same, as a row of flags for each cell.
    are_peers: Vec<bool>,
}

impl Rules {
    /// The standard rules, changed by `changes`, on a board with this layout.
    pub fn new(layout: impl Into<Layout>, changes: &[Rule]) -> Result<Arc<Self>> {
        let side = layout.into().columns();
        static CLASSIC: LazyLock<Result<Arc<Rules>>> = LazyLock::new(|| Rules::build(9, &[]));
        // A collection often has thousands of puzzles under one list of rules.
        static LAST: Mutex<Option<Arc<Rules>>> = Mutex::new(None);
        if side == 9 && changes.is_empty() {
            return CLASSIC.clone();
        }
        let last = LAST.lock().ok().and_then(|last| last.clone());
        if let Some(last) = last.filter(|last| last.side == side && *last.stated == *changes) {
            return Ok(last);
        }
        let built = Self::build(side, changes)?;
        LAST.lock().into_iter().for_each(|mut last| *last = Some(built.clone()));
        Ok(built)
    }

    fn build(side: usize, changes: &[Rule]) -> Result<Arc<Self>> {
        if changes.len() > MAX_RULES {
            return Err(Error::TooLarge(format!("More than {MAX_RULES} rules")));
        }
        let mut seen = HashSet::new();
        let stated: Arc<[_]> = changes.iter().filter(|&rule| seen.insert(rule)).cloned().collect();
        let (shapers, others): (Vec<_>, Vec<_>) =
            (0..stated.len()).partition(|&index| stated[index].shapes_boxes());
        if shapers.len() > 1 {
            let [one, two, three] = kinds::BOX_SHAPERS;
            let fault = format!("Only one of {one}, {two} and {three} can shape the boxes");
            return Err(Error::unreadable(fault));
        }
        let boxes = Boxes::rectangles(default_box(side));
        let (mut lowered, mut appearances) = (Lowered { boxes, ..Lowered::default() }, Vec::new());
        for &index in shapers.iter().chain(&others) {
            let rule = &stated[index];
            let kind = form::check(rule.name(), rule.arguments(), || rule.to_datum().brief())
                .map_err(Error::unreadable)?;
            let phrase = format!("the rule {}", rule.name());
            let appearance = Appearance { kind, phrase, shapes: Vec::new() };
            let mut lowering =
                Lowering { side, stated: &stated, index, appearance, lowered: &mut lowered };
            (kind.lower)(&mut lowering)?;
            appearances.insert(index.min(appearances.len()), lowering.appearance);
            if lowered.primitives.len() > MAX_PRIMITIVES {
                let limit = format!("The rules make over {MAX_PRIMITIVES} constraints");
                return Err(Error::TooLarge(limit));
            }
        }
        let rows = region::partition(side, |row, _| row);
        let columns = region::partition(side, |_, column| column);
        let boxes = lowered.boxes.pieces.clone();
        for (kind, houses) in
            [(RegionKind::Row, rows), (RegionKind::Column, columns), (RegionKind::Box, boxes)]
        {
            lowered.regions.extend(houses.into_iter().map(|cells| Region::new(kind, cells, None)));
        }
        region::number(&mut lowered.regions);
        Ok(Arc::new(Self::index(side, stated, appearances.into(), lowered)))
    }

    fn index(
        side: usize,
        stated: Arc<[Rule]>,
        appearances: Arc<[Appearance]>,
        lowered: Lowered,
    ) -> Self {
        let count = side * side;
        let (mut regions_of, mut are_peers) = (vec![Vec::new(); count], vec![false; count * count]);
        for (index, region) in lowered.regions.iter().enumerate() {
            region.cells.iter().for_each(|&cell| regions_of[cell].push(index));
        }
        let differing = lowered.primitives.iter().filter(|primitive| primitive.only_makes_peers());
        let groups = lowered.regions.iter().map(|region| &region.cells);
        for cells in groups.chain(differing.map(|primitive| &primitive.cells)) {
            for &cell in cells {
                cells.iter().for_each(|&other| are_peers[cell * count + other] = cell != other);
            }
        }
        let listed = |row: &[bool]| (0..count).filter(|&cell| row[cell]).collect();
        let peers = are_peers.chunks(count).map(listed).collect();
        let layout = Layout::square(side);
        Self { layout, side, stated, appearances, lowered, regions_of, peers, are_peers }
    }

    /// These rules with only some of the stated ones in force. The boxes stay as they are, and so
    /// do the indices of the rules and what each rule means.
    pub fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut lowered = self.lowered.clone();
        lowered.regions.retain(|region| region.rule.is_none_or(&is_kept));
        lowered.hidden_houses.retain(|region| region.rule.is_none_or(&is_kept));
        lowered.primitives.retain(|primitive| is_kept(primitive.rule));
        Self::index(self.side, self.stated.clone(), self.appearances.clone(), lowered)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// The rules that these were made from, without repeats. Elsewhere a rule is its index here.
    pub fn stated(&self) -> &[Rule] {
        &self.stated
    }

    /// Those of one rule are together. Rows, columns and boxes are only among the regions.
    pub fn primitives(&self) -> &[Primitive] {
        &self.lowered.primitives
    }

    /// The rows and columns of a box, where the boxes are rectangles.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.lowered.boxes.shape
    }

    /// Whether there are only rows, columns and perhaps rectangular boxes.
    pub fn is_plain(&self) -> bool {
        let boxes = &self.lowered.boxes;
        self.primitives().is_empty() && (boxes.shape.is_some() || boxes.pieces.is_empty())
    }

    /// Whether this is standard 9x9 sudoku.
    pub fn is_classic(&self) -> bool {
        self.is_plain() && self.box_shape() == Some((3, 3))
    }

    /// The rows, then the columns, then the boxes, then the rest. Each cage is among them.
    pub fn regions(&self) -> &[Region] {
        &self.lowered.regions
    }

    /// The indices in [`regions`](Self::regions) of those that hold `cell`.
    pub fn regions_of(&self, cell: Cell) -> &[usize] {
        &self.regions_of[cell]
    }

    pub fn is_full(&self, region: &Region) -> bool {
        region.cells.len() == self.side
    }

    /// The houses: the regions that hold every digit, and then those that no rule states but that
    /// follow from them.
    pub fn houses(&self) -> impl Iterator<Item = &Region> {
        let full = self.regions().iter().filter(|region| self.is_full(region));
        full.chain(&self.lowered.hidden_houses)
    }

    /// The cells that cannot hold `cell`'s digit, by region or by chess move, in reading order.
    pub fn peers(&self, cell: Cell) -> &[Cell] {
        &self.peers[cell]
    }

    pub fn are_peers(&self, one: Cell, other: Cell) -> bool {
        self.are_peers[one * self.peers.len() + other]
    }

    /// Whether swapping two digits throughout a solution always gives another.
    pub fn treats_digits_alike(&self) -> bool {
        self.primitives().iter().all(Primitive::only_makes_peers)
    }

    /// As a sentence names a rule: "the thermometer from r1c1".
    pub fn phrase(&self, rule: usize) -> &str {
        &self.appearances[rule].phrase
    }

    /// The phrases of the rules that bear on `cell`.
    pub fn phrases_at(&self, cell: Cell) -> Vec<&str> {
        let own = self.primitives().iter().filter(|primitive| primitive.cells.contains(&cell));
        let mut rules: Vec<_> = own.map(|primitive| primitive.rule).collect();
        rules.dedup();
        rules.into_iter().map(|rule| self.phrase(rule)).collect()
    }

    /// What to draw for a rule, in order. The boxes are not among these.
    pub fn shapes(&self, rule: usize) -> &[(Role, Shape)] {
        &self.appearances[rule].shapes
    }

    /// What rules of this one's kind mean, as a sentence without its final stop.
    pub fn caption(&self, rule: usize) -> &'static str {
        self.appearances[rule].kind.key
    }
}
