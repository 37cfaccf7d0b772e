//! Lowering turns one stated rule into primitives, regions, a phrase and shapes. [`Lowering`] has
//! the helpers that the code in `kinds` does that with.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::RangeFrom;
use std::sync::Arc;

use super::boxes::Boxes;
use super::datum::Datum;
use super::primitive::{Automaton, Constraint, Primitive, Relation, Sum};
use super::region::{Region, RegionKind};
use super::rule::Rule;
use super::shape::{Point, Role, Shape};
use crate::error::{Error, Result};
use crate::model::{Cell, Digit, Digits, cell_name};

/// The most cells in one list, repeats counted.
const MAX_CELLS: usize = 1024;

/// The most primitives in all the rules.
pub const MAX_PRIMITIVES: usize = 100_000;

/// The most moves, from any state on any digit, that are tried for the automata of all the rules.
const MAX_MOVES: usize = 4_000_000;

/// No sum on any board is larger, so greater numbers are capped at this.
const MAX_NUMBER: i64 = 10_000_000;

/// A row of the table of rules.
#[derive(Debug)]
pub struct Kind {
    /// How it is written, in one way or several. [`form`](super::form) has the notation.
    pub form: &'static str,
    /// What it means, as a short sentence for a caption.
    pub key: &'static str,
    /// What to say when givens break it. `{rule}` is its phrase, `{a}` and `{b}` are the first two
    /// cells at fault, `{x}` and `{y}` their digits, and `{sum}` the sum of all their digits.
    pub fault: &'static str,
    /// Lowers a rule of this kind. Its arguments have been checked against the form.
    pub lower: fn(&mut Lowering) -> Result<()>,
}

impl Kind {
    /// The ways to write it, for a message.
    pub fn usage(&self) -> String {
        let forms = Datum::read_all(self.form).unwrap_or_default();
        forms.iter().map(Datum::to_string).collect::<Vec<_>>().join(" or ").replace(" ...", "...")
    }
}

/// The fault of a rule that has nothing more exact to say.
pub const BROKEN: &str = "The digits break {rule}";

/// How one rule is shown.
#[derive(Clone, Debug)]
pub struct Appearance {
    pub kind: &'static Kind,
    /// As a sentence names it, in the singular if a step can: "the thermometer from r1c1".
    pub phrase: String,
    /// In the order of drawing.
    pub shapes: Vec<(Role, Shape)>,
}

/// What the rules have been lowered to so far.
#[derive(Clone, Debug, Default)]
pub struct Lowered {
    pub boxes: Boxes,
    pub regions: Vec<Region>,
    /// Houses that follow from the other regions. Only the search uses them.
    pub hidden_houses: Vec<Region>,
    pub primitives: Vec<Primitive>,
    pub moves_tried: usize,
}

pub struct Lowering<'a> {
    pub side: usize,
    /// All the puzzle's rules, of which this is number `index`.
    pub stated: &'a [Rule],
    pub index: usize,
    pub appearance: Appearance,
    pub lowered: &'a mut Lowered,
}

/// Reading the arguments.
impl<'a> Lowering<'a> {
    pub fn arguments(&self) -> &'a [Datum] {
        self.stated[self.index].arguments()
    }

    /// An error about this rule. `fault` goes on from "The rule (...)".
    pub fn refuse<T>(&self, fault: &str) -> Result<T> {
        let rule = self.stated[self.index].to_datum().brief();
        Err(Error::unreadable(format!("The rule {rule} {fault}")))
    }

    /// An error that shows the right form.
    pub fn malformed<T>(&self, fault: &str) -> Result<T> {
        self.refuse(&format!("should be {}: {fault}", self.appearance.kind.usage()))
    }

    /// The first argument, which must be `least` or more.
    pub fn number(&self, least: i64) -> Result<i64> {
        match self.arguments()[0].as_integer() {
            Some(number) if number >= least => Ok(number.min(MAX_NUMBER)),
            _ => self.malformed(&format!("the number must be {least} or more")),
        }
    }

    /// The index of `word` among `choices`.
    pub fn choice(&self, word: &Datum, choices: &[&str]) -> Result<usize> {
        match choices.iter().position(|&choice| word.text() == Some(choice)) {
            Some(index) => Ok(index),
            None => self.malformed(&format!("{} is none of {}", word.brief(), choices.join(", "))),
        }
    }

    pub fn digit(&self, datum: &Datum) -> Result<Digit> {
        match datum.as_integer().filter(|digit| (1..=self.side as i64).contains(digit)) {
            Some(digit) => Ok(digit as Digit),
            None => {
                self.malformed(&format!("{} is no digit from 1 to {}", datum.brief(), self.side))
            }
        }
    }

    /// The arguments in `range`, which are cells.
    pub fn cells(&self, range: RangeFrom<usize>) -> Result<Vec<Cell>> {
        self.cells_in(&self.arguments()[range])
    }

    pub fn cells_in(&self, data: &[Datum]) -> Result<Vec<Cell>> {
        let name = self.stated[self.index].name();
        if data.len() > MAX_CELLS {
            return Err(Error::TooLarge(format!("The rule {name} has over {MAX_CELLS} cells")));
        }
        let cell = |(row, column)| {
            self.cell_at(row, column).ok_or_else(|| {
                Error::unreadable(format!("The {name}'s cell r{row}c{column} is off the board"))
            })
        };
        data.iter().filter_map(Datum::as_square).map(cell).collect()
    }

    /// The cell in this row and column, counted from 1, if that is on the board.
    pub fn cell_at(&self, row: i64, column: i64) -> Option<Cell> {
        let range = 1..=self.side as i64;
        (range.contains(&row) && range.contains(&column))
            .then(|| (row - 1) as usize * self.side + (column - 1) as usize)
    }

    /// The cell so many rows down and columns to the right of `cell`, if that is on the board.
    pub fn cell_from(&self, cell: Cell, (down, right): (i64, i64)) -> Option<Cell> {
        self.cell_at((cell / self.side) as i64 + 1 + down, (cell % self.side) as i64 + 1 + right)
    }
}

/// Giving the primitives.
impl Lowering<'_> {
    fn add(&mut self, cells: Vec<Cell>, constraint: Constraint) {
        self.lowered.primitives.push(Primitive { rule: self.index, cells, constraint });
    }

    pub fn digits(&mut self, cells: Vec<Cell>, digits: Digits) {
        self.add(cells, Constraint::Digits(digits));
    }

    /// `cells` must be different ones, and at most as many as the digits.
    pub fn distinct(&mut self, kind: RegionKind, cells: Vec<Cell>, sets: Option<Vec<Digits>>) {
        let mut region = Region::new(kind, cells, Some(self.index));
        region.phrase = (kind == RegionKind::Line).then(|| self.appearance.phrase.clone());
        self.add(region.cells.clone(), Constraint::Distinct(sets));
        self.lowered.regions.push(region);
    }

    pub fn pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Cell, Cell)>,
        holds: impl Fn(i64, i64) -> bool,
    ) {
        // Cells of one house get a table that knows that they differ, which narrows more.
        let mut relations = [None, None];
        for (first, second) in pairs {
            if first == second {
                let digits = Digits::all(self.side).iter();
                self.digits(vec![first], digits.filter(|&d| holds(d.into(), d.into())).collect());
                continue;
            }
            let differ = self.share_a_house(first, second);
            let relation = relations[usize::from(differ)].get_or_insert_with(|| {
                Arc::new(Relation::new(self.side, |x, y| holds(x, y) && !(differ && x == y)))
            });
            self.add(vec![first, second], Constraint::Pair(relation.clone()));
        }
    }

    fn share_a_house(&self, one: Cell, other: Cell) -> bool {
        let side = self.side;
        one / side == other / side
            || one % side == other % side
            || self.lowered.boxes.holding(one).is_some_and(|piece| piece.contains(&other))
    }

    /// The cells, each times its weight, add up to `total`. A cell may come several times.
    pub fn sum(&mut self, terms: impl IntoIterator<Item = (Cell, i64)>, total: i64) {
        let (mut places, mut merged) = (BTreeMap::new(), Vec::new());
        for (cell, weight) in terms {
            let place = *places.entry(cell).or_insert(merged.len());
            merged.resize(places.len(), (cell, 0));
            merged[place].1 += weight;
        }
        let (cells, weights) = merged.into_iter().filter(|&(_, weight)| weight != 0).unzip();
        self.add(cells, Constraint::Sum(Sum { weights, total }));
    }

    /// As for [`Automaton::new`].
    pub fn automaton<S: Copy + Eq + Hash>(
        &mut self,
        cells: Vec<Cell>,
        start: S,
        step: impl Fn(S, usize, i64) -> Option<S>,
        is_end: impl Fn(S) -> bool,
    ) -> Result<()> {
        let mut left = MAX_MOVES - self.lowered.moves_tried;
        let built = Automaton::new((cells.len(), self.side), start, step, is_end, &mut left);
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

/// Giving the phrase and the shapes.
impl Lowering<'_> {
    pub fn call(&mut self, phrase: impl Into<String>) {
        self.appearance.phrase = phrase.into();
    }

    pub fn name(&self, cell: Cell) -> String {
        cell_name(cell, self.side)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        Point::centre(cell, self.side)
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

    /// Reads the cells in `range` as a line, draws it, and calls it "the NOUN from" its first.
    pub fn line(&mut self, range: RangeFrom<usize>, noun: &str, role: Role) -> Result<Vec<Cell>> {
        let cells = self.cells(range)?;
        self.call(format!("the {noun} from {}", self.name(cells[0])));
        self.draw(role, Shape::Line(self.centres(&cells)));
        Ok(cells)
    }
}
