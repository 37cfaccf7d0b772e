//! Every way to fill a condition's cells, as a player lists a cage's combinations.
//!
//! This sees more than the propagators do, as it knows which of the cells must differ.

use super::condition::Condition;
use crate::error::Result;
use crate::explain::search::Search;
use crate::explain::sets::MAX_SIDE;
use crate::model::{Digit, Digits};
use crate::rules::{Constraint, Primitive, Rules};

/// The ticks after which a list is given up.
const MOST_TICKS: usize = 12_000;

/// No list is begun if the product of the cells' candidate counts is larger than this.
const MOST_FILLINGS: usize = 1 << 21;

/// The valid fillings of a condition. Each has a digit for each of its cells, in their order.
pub struct Ways {
    rows: Vec<Digit>,
    /// For each cell, the digits that it holds in some way.
    pub kept: Vec<Digits>,
    /// The digits that are somewhere in every way.
    pub required: Digits,
}

impl Ways {
    pub fn list(
        condition: &Condition,
        rules: &Rules,
        contents: &[Digits],
        search: &mut Search,
    ) -> Result<Option<Self>> {
        let width = condition.cells.len();
        let counts = condition.cells.iter().map(|&cell| contents[cell].len());
        if !(1..=MAX_SIDE).contains(&width) || counts.fold(1, usize::saturating_mul) > MOST_FILLINGS
        {
            return Ok(None);
        }
        let mut lister =
            Lister { condition, rules, trial: contents.to_vec(), rows: Vec::new(), ticks: 0 };
        lister.fill(0);
        search.tick(lister.ticks)?;
        let (rows, mut kept, mut required) =
            (lister.rows, vec![Digits::NONE; width], Digits::all(rules.side()));
        for row in rows.chunks(width) {
            kept.iter_mut().zip(row).for_each(|(kept, &digit)| *kept |= Digits::only(digit));
            required &= row.iter().copied().collect();
        }
        Ok((lister.ticks <= MOST_TICKS).then_some(Self { rows, kept, required }))
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Digit]> + Clone {
        self.rows.chunks(self.kept.len())
    }
}

struct Lister<'a> {
    condition: &'a Condition,
    rules: &'a Rules,
    /// The board, with one digit in each cell that has been filled.
    trial: Vec<Digits>,
    rows: Vec<Digit>,
    ticks: usize,
}

impl Lister<'_> {
    fn fill(&mut self, filled: usize) {
        let Condition { cells, primitives, .. } = self.condition;
        let Some(&cell) = cells.get(filled) else {
            return self.rows.extend(cells.iter().filter_map(|&cell| self.trial[cell].lowest()));
        };
        let held = self.trial[cell];
        let seen = cells[..filled].iter().filter(|&&other| self.rules.are_peers(cell, other));
        for digit in seen.fold(held, |left, &other| left - self.trial[other]).iter() {
            self.trial[cell] = Digits::only(digit);
            let mut own = primitives.iter().filter(|primitive| primitive.cells.contains(&cell));
            if self.ticks <= MOST_TICKS && own.all(|primitive| self.admits(primitive)) {
                self.fill(filled + 1);
            }
        }
        self.trial[cell] = held;
    }

    /// A quick test, which is exact once all of the primitive's cells are filled.
    fn admits(&mut self, primitive: &Primitive) -> bool {
        let mut held = primitive.cells.iter().map(|&cell| self.trial[cell]);
        self.ticks += 1;
        match &primitive.constraint {
            Constraint::Digits(digits) => held.all(|held| !(held & *digits).is_empty()),
            // The cells are peers.
            Constraint::Distinct(None) => true,
            Constraint::Distinct(Some(sets)) => {
                let used: Digits = held.filter_map(Digits::single).collect();
                sets.iter().any(|&set| (used - set).is_empty())
            }
            Constraint::Pair(relation) => {
                let [first, second] = [0, 1].map(|index| self.trial[primitive.cells[index]]);
                !(relation.forward.image(first) & second).is_empty()
            }
            Constraint::Sum(sum) => {
                let (least, most) =
                    held.zip(&sum.weights).fold((0, 0), |(least, most), (held, weight)| {
                        let [low, high] = [held.lowest(), held.highest()]
                            .map(|it| weight * i64::from(it.unwrap_or(0)));
                        (least + low.min(high), most + low.max(high))
                    });
                (least..=most).contains(&sum.total)
            }
            Constraint::Automaton(_) => {
                self.ticks += 4 + primitive.cost() / 16;
                self.rules.narrow(primitive, &mut self.trial.clone())
            }
        }
    }
}
