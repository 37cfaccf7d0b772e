//! Lowering turns one stated rule into primitives, regions, a phrase and shapes. [`Lowering`] has
//! the helpers that the code in `kinds` does that with.
//!
//! Kinds speak only of values. The helpers translate those to the digits that primitives use.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use super::argument::{Argument, FromArguments, cell_at};
use super::base::BaseRegions;
use super::declared::Declared;
use super::form::Form;
use super::kind::{Kind, Subject};
use super::primitive::distinct::{sets_with_sum, sum_range};
use super::primitive::{Automaton, Constraint, Primitive, Relation, Sum};
use super::region::{self, Region, RegionKind};
use super::rule::Rule;
use super::shape::{Point, Role, Shape};
use crate::error::{Error, Result};
use crate::model::{Cell, Digit, Digits, Layout};

/// The most primitives in all the rules.
const MAX_PRIMITIVES: usize = 100_000;

/// The most moves, from any state on any digit, that are tried for the automata of all the rules.
const MAX_MOVES: usize = 4_000_000;

/// No sum on any board comes to this, and up to it the propagator's 32 bits are enough.
const MAX_TOTAL: i64 = 10_000_000;

/// How one rule is shown.
#[derive(Clone, Debug)]
pub struct Appearance {
    pub kind: &'static Kind,
    /// As a sentence names it, in the singular if a step can: "the thermometer from r1c1".
    pub phrase: String,
    /// The kind's caption, unless that would be untrue on this board.
    pub caption: Cow<'static, str>,
    /// In the order of drawing.
    pub shapes: Vec<(Role, Shape)>,
}

/// What the rules have been lowered to so far.
#[derive(Clone, Debug)]
pub struct Lowered {
    pub base: BaseRegions,
    pub regions: Vec<Region>,
    /// Houses that follow from the other regions. Only the search uses them.
    pub hidden_houses: Vec<Region>,
    pub primitives: Vec<Primitive>,
    moves_tried: usize,
}

pub struct Lowering<'a> {
    pub layout: &'a Layout,
    /// All the puzzle's rules, of which this is number `index`.
    pub stated: &'a [Rule],
    pub index: usize,
    pub arguments: Vec<Argument>,
    appearance: Appearance,
    pub lowered: &'a mut Lowered,
}

/// Lowers each of `stated`, whose forms are `forms`. The appearances are in the same order.
pub fn lower_all(
    layout: &Layout,
    stated: &[Rule],
    forms: &[&Form],
) -> Result<(Lowered, Vec<Appearance>)> {
    let base = Declared::of(stated)?.base_regions(layout)?;
    let (regions, hidden_houses, primitives) = Default::default();
    let mut lowered = Lowered { base, regions, hidden_houses, primitives, moves_tried: 0 };
    // The sort is stable, so the rules that give primitives stay in the stated order.
    let mut order = Vec::from_iter(0..stated.len());
    order.sort_by_key(|&index| forms[index].kind.subject.min(Subject::Equality));
    let mut appearances = BTreeMap::new();
    for index in order {
        let (rule, kind) = (&stated[index], forms[index].kind);
        let (phrase, caption) = (format!("the rule {}", rule.name()), kind.caption.into());
        let mut lowering = Lowering {
            layout,
            stated,
            index,
            arguments: rule.typed_arguments(forms[index], layout)?,
            appearance: Appearance { kind, phrase, caption, shapes: Vec::new() },
            lowered: &mut lowered,
        };
        (kind.lower)(&mut lowering)?;
        appearances.insert(index, lowering.appearance);
        if lowered.primitives.len() > MAX_PRIMITIVES {
            let limit = format!("The rules make over {MAX_PRIMITIVES} constraints");
            return Err(Error::TooLarge(limit));
        }
    }
    lowered.base.check_sizes()?;
    lowered.regions.extend(lowered.base.regions());
    region::number(&mut lowered.regions);
    Ok((lowered, appearances.into_values().collect()))
}

/// The arguments and the board.
impl Lowering<'_> {
    /// The arguments as a tuple: for `(cage SUM CELL...)`, an `(i64, Vec<Cell>)`.
    pub fn arguments<T: FromArguments>(&self) -> T {
        T::from_arguments(&self.arguments).expect("a kind asks for the types that its form has")
    }

    /// The cells of a rule whose form is `(NAME CELL...)`.
    pub fn cells(&self) -> Vec<Cell> {
        self.arguments::<(_,)>().0
    }

    /// An error about this rule. `fault` goes on from "The rule (...)".
    pub fn refuse<T>(&self, fault: &str) -> Result<T> {
        Err(self.stated[self.index].refusal(fault))
    }

    /// An error that shows the right form.
    pub fn malformed<T>(&self, fault: &str) -> Result<T> {
        Err(self.stated[self.index].malformed(fault))
    }

    pub fn refuse_zero(&self, number: i64) -> Result<()> {
        if number == 0 { self.malformed("the number must be 1 or more") } else { Ok(()) }
    }

    /// `cells` in reading order. They must all be different, and there must be a digit for each.
    pub fn different_cells(&self, mut cells: Vec<Cell>) -> Result<Vec<Cell>> {
        let (name, most) = (self.stated[self.index].name(), self.layout.digit_count());
        cells.sort_unstable();
        let fault = match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            _ if cells.len() > most => format!("takes 1 to {most} cells, not {}", cells.len()),
            Some(pair) => format!("names {} twice", self.name(pair[0])),
            None => return Ok(cells),
        };
        Err(Error::unreadable(format!("A {name} {fault}")))
    }

    pub fn base(&self) -> &BaseRegions {
        &self.lowered.base
    }

    /// An error unless each cell is in just one box.
    pub fn require_boxes(&self) -> Result<()> {
        match self.base() {
            base if base.boxes.is_empty() => self.refuse("needs boxes"),
            base if base.boxes_overlap() => self.refuse("needs boxes that do not overlap"),
            _ => Ok(()),
        }
    }

    /// The lowest value and the highest.
    pub fn value_range(&self) -> (i64, i64) {
        self.layout.values().into_inner()
    }

    /// The cell so many rows down and columns to the right of `cell`, if the board has one there.
    pub fn cell_from(&self, cell: Cell, (down, right): (i64, i64)) -> Option<Cell> {
        let (row, column) = self.layout.position(cell);
        cell_at((row as i64 + 1 + down, column as i64 + 1 + right), self.layout)
    }
}

/// Giving the primitives.
impl Lowering<'_> {
    fn add(&mut self, cells: Vec<Cell>, constraint: Constraint) {
        self.lowered.primitives.push(Primitive { rule: self.index, cells, constraint });
    }

    /// What must be added to a digit to give its value.
    fn offset(&self) -> i64 {
        self.layout.value(1) - 1
    }

    /// Each of `cells` has a value that `is_allowed`.
    pub fn restrict(&mut self, cells: Vec<Cell>, is_allowed: impl Fn(i64) -> bool) {
        let allowed = |&digit: &Digit| is_allowed(self.layout.value(digit));
        self.add(cells, Constraint::Digits(self.layout.digits().iter().filter(allowed).collect()));
    }

    /// `cells` must be different ones, and at most as many as the digits.
    pub fn distinct(&mut self, kind: RegionKind, cells: Vec<Cell>, sets: Option<Vec<Digits>>) {
        let mut region = Region::new(kind, cells, Some(self.index));
        region.own_name = (kind == RegionKind::Line).then(|| self.appearance.phrase.clone());
        self.add(region.cells.clone(), Constraint::Distinct(sets));
        self.lowered.regions.push(region);
    }

    /// The least and the greatest sum of `count` different values.
    pub fn sum_range(&self, count: usize) -> (i64, i64) {
        let (least, most) = sum_range(count, self.layout.digit_count());
        let offset = self.offset() * count as i64;
        (least as i64 + offset, most as i64 + offset)
    }

    /// The sets of `count` digits whose values add up to `total`, which is in their
    /// [`sum_range`](Self::sum_range). `None` means that there are too many to list.
    pub fn sets_with_sum(&self, count: usize, total: i64) -> Option<Vec<Digits>> {
        let in_digits = total - self.offset() * count as i64;
        sets_with_sum(count, in_digits as usize, self.layout.digit_count())
    }

    /// `holds` is true of the values of each pair.
    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        holds: impl Fn(i64, i64) -> bool,
    ) {
        let (offset, digit_count) = (self.offset(), self.layout.digit_count());
        // Cells that must differ anyway get a table that knows it, which narrows more.
        let mut relations = [None, None];
        for (first, second) in pairs {
            if first == second {
                self.restrict(vec![first], |value| holds(value, value));
                continue;
            }
            let differ = self.base().share_a_line_or_box(first, second);
            let holds = |x, y| holds(x + offset, y + offset) && !(differ && x == y);
            let relation = relations[usize::from(differ)]
                .get_or_insert_with(|| Arc::new(Relation::new(digit_count, holds)));
            self.add(vec![first, second], Constraint::Pair(relation.clone()));
        }
    }

    /// The values, each times its weight, add up to `total`. A cell may come several times.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let (mut places, mut merged) = (BTreeMap::new(), Vec::new());
        for (cell, weight) in terms {
            let place = *places.entry(cell).or_insert(merged.len());
            merged.resize(places.len(), (cell, 0));
            merged[place].1 += weight;
        }
        let (cells, weights): (Vec<_>, Vec<_>) =
            merged.into_iter().filter(|&(_, weight)| weight != 0).unzip();
        let constraint = if total > MAX_TOTAL {
            Constraint::Automaton(Arc::new(Automaton::without_paths(cells.len())))
        } else {
            let total = total - self.offset() * weights.iter().sum::<i64>();
            Constraint::Sum(Sum { weights, total })
        };
        self.add(cells, constraint);
    }

    /// The values lead from `start` to a state that `is_end`. `step` is given a state, the index of
    /// a cell and its value, and returns the next state if that value may come.
    pub fn automaton<S: Copy + Eq + Hash>(
        &mut self,
        cells: Vec<Cell>,
        start: S,
        step: impl Fn(S, usize, i64) -> Option<S>,
        is_end: impl Fn(S) -> bool,
    ) -> Result<()> {
        let (offset, mut left) = (self.offset(), MAX_MOVES - self.lowered.moves_tried);
        let step = |state, index, digit| step(state, index, digit + offset);
        let size = (cells.len(), self.layout.digit_count());
        let built = Automaton::new(size, start, step, is_end, &mut left)?;
        self.lowered.moves_tried = MAX_MOVES - left;
        let Some(automaton) = built else {
            let phrase = &self.appearance.phrase;
            return Err(Error::TooLarge(format!(
                "With {phrase}, the rules need automata of over {MAX_MOVES} moves"
            )));
        };
        self.add(cells, Constraint::Automaton(Arc::new(automaton)));
        Ok(())
    }
}

/// Giving the words and the shapes.
impl Lowering<'_> {
    pub fn set_phrase(&mut self, phrase: impl Into<String>) {
        self.appearance.phrase = phrase.into();
    }

    pub fn set_caption(&mut self, caption: impl Into<Cow<'static, str>>) {
        self.appearance.caption = caption.into();
    }

    pub fn name(&self, cell: Cell) -> String {
        self.layout.cell_name(cell)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        Point::centre(cell, self.layout)
    }

    pub fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    pub fn draw(&mut self, role: Role, shape: Shape) {
        self.appearance.shapes.push((role, shape));
    }

    pub fn label(&mut self, role: Role, at: Point, text: impl ToString) {
        self.draw(role, Shape::Label { at, text: text.to_string() });
    }

    /// A small label in the top left corner of `cell`.
    pub fn label_corner(&mut self, cell: Cell, text: impl ToString) {
        self.label(Role::CornerTotal, self.centre(cell).moved(-0.25, -0.27), text);
    }

    /// Draws a dashed outline round `cells`, with `label` in the first of them in reading order.
    pub fn draw_cage(&mut self, cells: &[Cell], label: impl ToString) {
        let cells = sorted(cells);
        self.label_corner(cells[0], label);
        self.draw(Role::Cage, Shape::Outline(cells));
    }

    /// Draws a line through `cells` with the kind's pen, names the rule after its first cell, and
    /// returns the pen's role.
    pub fn draw_line(&mut self, cells: &[Cell]) -> Role {
        let pen = self.appearance.kind.pen.as_ref().expect("a kind that draws a line has a pen");
        self.set_phrase(format!("the {} from {}", pen.noun, self.name(cells[0])));
        self.draw(Role::Line(pen), Shape::Line(self.centres(cells)));
        Role::Line(pen)
    }
}

/// `cells` in reading order, each once.
pub fn sorted(cells: &[Cell]) -> Vec<Cell> {
    let mut sorted = cells.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    sorted
}
