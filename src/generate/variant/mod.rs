//! New variant puzzles.
//!
//! A try draws rules on a full grid, and adds clues until the steps can finish it. Those steps do
//! not assume a unique solution, so finishing proves that there is only one.

mod cages;
mod lines;
mod marks;
mod pieces;
mod sheet;

use std::ops::RangeInclusive;

use fastrand::Rng;

use self::sheet::Sheet;
use super::fill::fill;
use super::order::{check_range, describe};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::{self, Solver, Technique};
use crate::model::{BLANK, Grid};
use crate::random;
use crate::rules::{Rule, Rules};
use crate::solver;

/// With no rating asked for, a puzzle needs no chain and no argument from uniqueness.
const USUAL_RATINGS: RangeInclusive<u8> = 10..=44;

/// The ceiling is at most this far above the lowest rating asked for, or 7.5 if that is higher.
/// Harder chains take too long to find.
const HEADROOM: u8 = 15;

/// No new try starts after this much work, and none takes more than its share.
const WORK: u64 = 3_000_000;
const WORK_PER_TRY: u64 = 1_000_000;

/// Until this much work is spent, a killer that needs a clue is thrown away.
const WORK_FOR_NO_CLUES: u64 = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Killer,
    Jigsaw,
    Thermo,
    Arrow,
    Kropki,
    Sandwich,
}

impl Kind {
    /// With their symbols in Lisp.
    pub const NAMED: [(&str, Self); 6] = [
        ("killer", Self::Killer),
        ("jigsaw", Self::Jigsaw),
        ("thermo", Self::Thermo),
        ("arrow", Self::Arrow),
        ("kropki", Self::Kropki),
        ("sandwich", Self::Sandwich),
    ];
}

/// A puzzle that has one solution under its rules and several without them, and whose steps finish
/// it. Progress is the number of tries that failed.
pub fn generate_variant(
    kind: Kind,
    side: usize,
    seed: u64,
    rating: Option<RangeInclusive<u8>>,
    budget: &mut Budget,
) -> Result<(Grid, Vec<Rule>)> {
    let range = rating.unwrap_or(USUAL_RATINGS);
    check_range(&range)?;
    let by_rule = explain::lowest_rating(Technique::Rule);
    if matches!(kind, Kind::Arrow | Kind::Sandwich) && *range.end() < by_rule {
        let least = describe(&(by_rule..=u8::MAX));
        return Err(Error::Impossible(format!("A puzzle that needs its sums is rated {least}")));
    }
    let ceiling = *range.end().min(&range.start().saturating_add(HEADROOM).max(75));
    let mut setter =
        Setter { kind, side, range, ceiling, rng: Rng::with_seed(seed), wants_no_clues: false };
    let (start, mut tries) = (budget.spent(), 0);
    while tries < side.pow(5) as u64 && budget.spent() - start < WORK {
        let is_early = budget.spent() - start < WORK_FOR_NO_CLUES && tries < side.pow(4) as u64;
        setter.wants_no_clues = kind == Kind::Killer && ceiling >= by_rule && is_early;
        if let Some(made) = budget.within(WORK_PER_TRY, |own| setter.try_once(own))?.flatten() {
            return Ok(made);
        }
        tries += 1;
        budget.report(tries);
    }
    let range = describe(&setter.range);
    Err(Error::Impossible(format!(
        "Found no such {side}x{side} puzzle rated {range} in {tries} tries"
    )))
}

struct Setter {
    kind: Kind,
    side: usize,
    range: RangeInclusive<u8>,
    /// The highest rating that a step of the puzzle may have.
    ceiling: u8,
    rng: Rng,
    wants_no_clues: bool,
}

impl Setter {
    fn try_once(&mut self, budget: &mut Budget) -> Result<Option<(Grid, Vec<Rule>)>> {
        let without = (self.kind == Kind::Jigsaw).then(|| Rule::new("latin", []));
        let Some((solution, stated)) = self.draw(budget)? else { return Ok(None) };
        budget.spend(solution.cells().len() as u64)?;
        let rules = Rules::new(self.side, &stated)?;
        let Some(puzzle) = self.give_clues(&rules, &solution, budget)? else { return Ok(None) };
        let rated = explain::rate(&rules, &puzzle, true, Some(self.ceiling), budget)?;
        let is_right = !rated.at_least
            && self.range.contains(&rated.rating)
            && has_several_solutions(
                &*Rules::new(self.side, without.as_slice())?,
                &puzzle,
                budget,
            )?;
        Ok(is_right.then_some((puzzle, stated)))
    }

    /// A full grid, and rules that it obeys.
    fn draw(&mut self, budget: &mut Budget) -> Result<Option<(Grid, Vec<Rule>)>> {
        let solution = fill(&*Rules::new(self.side, &[])?, &mut self.rng, budget)?;
        let is_hard = *self.range.start() > explain::lowest_rating(Technique::Rule);
        let mut sheet = Sheet::new(&solution, &mut self.rng);
        let rules = match self.kind {
            Kind::Jigsaw => return pieces::jigsaw(sheet, budget),
            Kind::Killer => cages::cages(&mut sheet, is_hard),
            Kind::Thermo => lines::thermometers(&mut sheet),
            Kind::Arrow => lines::arrows(&mut sheet),
            Kind::Kropki => Some(marks::dots(&mut sheet, is_hard)),
            Kind::Sandwich => Some(marks::sandwiches(&sheet)),
        };
        Ok(rules.map(|rules| (solution, rules)))
    }

    /// Gives a clue wherever the steps get stuck, and then takes out those that are no longer
    /// needed.
    fn give_clues(
        &mut self,
        rules: &Rules,
        solution: &Grid,
        budget: &mut Budget,
    ) -> Result<Option<Grid>> {
        let (mut puzzle, mut clues) = (Grid::empty(self.side), Vec::new());
        let mut cells: Vec<_> = puzzle.cells().collect();
        random::shuffle(&mut self.rng, &mut cells);
        let mut solver = Solver::new(rules, &puzzle, false);
        // Chains are slow to search on a nearly empty board, so clues are first given for easy
        // steps.
        let early =
            if self.wants_no_clues { self.ceiling } else { self.ceiling.min(*USUAL_RATINGS.end()) };
        while !solver.finish(early, budget)? {
            let widest = cells.iter().max_by_key(|&&cell| solver.candidates()[cell].len());
            let Some(&cell) = widest.filter(|_| !self.wants_no_clues) else { return Ok(None) };
            puzzle.set(cell, solution.digits()[cell]);
            solver.reveal((cell, solution.digits()[cell]));
            clues.push(cell);
        }
        let end = budget.spent() + WORK_PER_TRY / 4;
        for cell in clues {
            if budget.spent() > end {
                break;
            }
            puzzle.set(cell, BLANK);
            let finish =
                |own: &mut Budget| Solver::new(rules, &puzzle, false).finish(self.ceiling, own);
            if budget.within(WORK_PER_TRY / 20, finish)? != Some(true) {
                puzzle.set(cell, solution.digits()[cell]);
            }
        }
        Ok(Some(puzzle))
    }
}

fn has_several_solutions(rules: &Rules, puzzle: &Grid, budget: &mut Budget) -> Result<bool> {
    // The kernel never takes long, and the work that it counts varies with the processor.
    let unlimited = &mut Budget::unlimited();
    let count = if rules.is_classic() {
        solver::count(rules, puzzle, 2, unlimited)
    } else {
        solver::count(rules, puzzle, 2, budget)
    };
    Ok(count? > 1)
}
