//! Chooses among the readings of one piece of text.

use super::penalties::CLASH;
use super::reading::{Reading, drawn_box};
use super::score::score;
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::formats::read::context::Context;
use crate::rules::default_box;

/// One wrong digit can clash twice, so that many clashes rule no reading out.
const CLASHES_OF_A_TYPO: usize = 2;

pub struct Chooser<'c, 'b, 't> {
    pub context: &'c Context<'t>,
    pub budget: &'c mut Budget<'b>,
    /// Those that could win or tie when they were offered.
    readings: Vec<Reading<'t>>,
    lowest_cost: usize,
}

impl<'c, 'b, 't> Chooser<'c, 'b, 't> {
    pub fn new(context: &'c Context<'t>, budget: &'c mut Budget<'b>) -> Self {
        Self { context, budget, readings: Vec::new(), lowest_cost: usize::MAX }
    }

    /// Whether a reading of this cost could still win or tie. None can once the best costs 0.
    pub fn wants(&self, cost: usize) -> bool {
        cost <= self.lowest_cost && self.lowest_cost > 0
    }

    pub fn offer(&mut self, mut reading: Reading<'t>) -> Result<()> {
        if !self.wants(reading.score.cost) {
            return Ok(());
        }
        self.budget.spend(reading.rows.len() as u64)?;
        let is_barred = || self.context.text[reading.rows[0].body.clone()].starts_with('|');
        reading.is_whole_table = reading.score.cost == 0 && !reading.is_flat() && is_barred();
        score(&mut reading, self.context);
        // Labels or padding would put the borders out of step, so the digits do not matter.
        if reading.is_whole_table
            && reading.is_sound()
            && reading.rows.len() == reading.side
            && drawn_box(&reading.rows).is_some()
        {
            (reading.score.cost, self.readings) = (0, Vec::new());
        }
        self.lowest_cost = self.lowest_cost.min(reading.score.cost);
        if reading.score.cost == self.lowest_cost || !reading.grids.is_empty() {
            self.readings.push(reading);
        }
        Ok(())
    }

    /// The cheapest reading, with a `doubt` if another grid explains the text as well.
    pub fn best(mut self) -> Option<Reading<'t>> {
        // At equal cost a fault wins, as the grid is then in doubt.
        let best = self.readings.iter().min_by_key(|it| (it.score.cost, it.is_sound()))?;
        let rival = self.readings.iter().find(|it| best.is_sound() && is_rival(it, best));
        let doubt = rival.map(|rival| difference(best, rival));
        // Of the readings that give these grids, the first leaves out the least.
        let is_same = |it: &Reading| it.is_sound() && best.is_sound() && it.grids == best.grids;
        let index = self.readings.iter().position(|it| is_same(it) || std::ptr::eq(it, best))?;
        Some(Reading { doubt, ..self.readings.swap_remove(index) })
    }
}

/// Whether `other` gives other grids than `best`, and could as well be what was meant.
fn is_rival(other: &Reading, best: &Reading) -> bool {
    let forgiven = other.score.clashes.saturating_sub(best.score.clashes).min(CLASHES_OF_A_TYPO);
    let is_as_cheap = other.is_sound() && other.score.cost <= best.score.cost + forgiven * CLASH;
    // This is how a board without boxes is written.
    let is_plain_table = other.is_whole_table
        && default_box(other.side).is_none()
        && other.rows.iter().skip(1).all(|row| !row.follows_border);
    (is_as_cheap || is_plain_table) && !other.grids.is_empty() && other.grids != best.grids
}

/// Names both readings: by their sides, or by a digit that they put in different cells.
fn difference(one: &Reading, other: &Reading) -> Fault {
    let start = one.rows[0].start();
    let (at, detail) = if one.side != other.side {
        let [a, b] = [one, other].map(|reading| format!("{0}x{0}", reading.side));
        (start, format!(": it could be {a} or {b}; put its size above it"))
    } else {
        let cell_of = |reading: &Reading, at: usize| {
            let layout = reading.grids[0].layout();
            let index = reading.slots().position(|slot| slot.span.start == at && !slot.is_empty());
            index.map_or("no cell".into(), |index| layout.cell_name(index % layout.area()))
        };
        let digits = |reading| Reading::slots(reading).filter(|it| !it.kind.is_blank()).take(81);
        let moved = digits(one).chain(digits(other)).find_map(|slot| {
            let (at, digit) = (slot.span.start, slot.text);
            let [a, b] = [one, other].map(|reading| cell_of(reading, at));
            (a != b).then(|| (at, format!(": this {digit} could be in {a} or in {b}")))
        });
        moved.unwrap_or((start, String::new()))
    };
    Fault::new(at, format!("Cannot tell which rows and columns belong to the grid{detail}"))
}
