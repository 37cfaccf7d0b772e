//! Any size and any rules.
//!
//! Where there are only regions, a depth-first [`Walk`] solves most puzzles at once. When it
//! stalls, a [`matching`] looks for a region that cannot be filled. Then the [`lanes`] run a
//! [`race`] with a SAT solver, which is given the puzzle as [`clauses`] and can [`learn`] from its
//! failures. On a board too large for the lanes, the SAT solver takes over alone.

mod agenda;
mod clauses;
mod learn;
mod matching;
mod propagate;
mod race;
mod sink;
mod visits;
mod walk;

use std::ops::ControlFlow::{self, Break, Continue};

pub use walk::{Node, NodeKind, Strategy, Walk};

use self::learn::Learner;
use self::race::Race;
use self::visits::{Visit, Visits};
use super::lanes::{self, Model};
use super::vector::Kernel;
use super::visitor::Visitor;
use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Digit, Digits, Grid};
use crate::rules::{Primitive, Rules};

/// Most puzzles are solved with fewer failures, and so never pay for the matching.
const FAILURES_BEFORE_MATCHING: u32 = 16;

/// Failures in a row after which the walk has stalled.
const PATIENCE: u32 = 100;

/// After this many solutions, the lanes find the rest sooner than the walk.
const SOLUTIONS_BEFORE_LANES: usize = 64;

/// [`find_unseen`] gives up after this much work without a new solution.
const WORK_WITHOUT_NEWS: u64 = 1_000_000;

pub fn search(rules: &Rules, grid: &Grid, budget: &mut Budget, visit: Visitor) -> Result<()> {
    explore(rules, grid, 1, budget, &mut |solution, _| visit(solution))
}

pub fn count(rules: &Rules, grid: &Grid, limit: u64, budget: &mut Budget) -> Result<u64> {
    let mut count = 0;
    if limit > 0 {
        explore(rules, grid, limit, budget, &mut |_, budget| {
            count += 1;
            budget.report(count);
            if count < limit { Continue(()) } else { Break(()) }
        })?;
    }
    Ok(count)
}

/// `wanted` is how many solutions the visitor is likely to stop at.
fn explore(
    rules: &Rules,
    grid: &Grid,
    wanted: u64,
    budget: &mut Budget,
    visit: Visit,
) -> Result<()> {
    let (primitives, visits) = (&rules.with_implied(budget)?, &mut Visits::new(visit));
    let has_lanes = Model::fits(rules.side(), primitives);
    let candidates = if has_lanes && !rules.treats_digits_alike() {
        Some(rules.candidates(grid))
    } else {
        walk_until_stalled(rules, primitives, grid, has_lanes, visits, budget)?
    };
    if candidates.is_some() && by_renaming(rules, grid, visits, budget)?.is_break() {
        return Ok(());
    }
    match candidates {
        Some(candidates) if has_lanes => {
            Race::new(rules, primitives, candidates).run(Kernel::best(), wanted, visits, budget)
        }
        Some(candidates) => learn_the_rest(rules, primitives, &candidates, visits, budget),
        None => Ok(()),
    }
}

/// On an empty board whose digits can be renamed at will, the first row may as well be in order.
/// That settles whether there is a solution, and gives a few.
fn by_renaming(
    rules: &Rules,
    grid: &Grid,
    visits: &mut Visits,
    budget: &mut Budget,
) -> Result<ControlFlow<()>> {
    let side = rules.side() as Digit;
    if !rules.treats_digits_alike()
        || grid.has_marks()
        || grid.givens().next().is_some()
        || !visits.remembered().is_empty()
    {
        return Ok(Continue(()));
    }
    let (mut ordered, mut found) = (grid.clone(), None);
    (1..=side).for_each(|digit| ordered.set(usize::from(digit) - 1, digit));
    search(rules, &ordered, budget, &mut |solution| {
        found = Some(solution.to_vec());
        Break(())
    })?;
    let Some(solution) = found else { return Ok(Break(())) };
    Ok((0..side).try_for_each(|shift| {
        let renamed: Vec<_> = solution.iter().map(|digit| (digit - 1 + shift) % side + 1).collect();
        visits.offer(&renamed, budget)
    }))
}

/// Offers the walk's solutions. If another search must take over, returns the candidates before any
/// guess.
fn walk_until_stalled(
    rules: &Rules,
    primitives: &[Primitive],
    grid: &Grid,
    has_lanes: bool,
    visits: &mut Visits,
    budget: &mut Budget,
) -> Result<Option<Vec<Digits>>> {
    let (mut walk, mut failures) =
        (Walk::with_primitives(rules, primitives, grid, Strategy::Both), 0);
    while let Some(node) = walk.next(budget)? {
        match node.kind {
            NodeKind::Choice => continue,
            NodeKind::Failure => failures += 1,
            NodeKind::Solution if visits.offer(walk.digits(), budget).is_break() => break,
            NodeKind::Solution => failures = 0,
        }
        let found = visits.remembered().len();
        if failures == FAILURES_BEFORE_MATCHING
            && found == 0
            && !matching::can_be_filled(rules, walk.root())
        {
            break;
        }
        if failures == PATIENCE && visits.has_room() || has_lanes && found == SOLUTIONS_BEFORE_LANES
        {
            return Ok(Some(walk.root().to_vec()));
        }
    }
    Ok(None)
}

fn learn_the_rest(
    rules: &Rules,
    primitives: &[Primitive],
    candidates: &[Digits],
    visits: &mut Visits,
    budget: &mut Budget,
) -> Result<()> {
    let mut learner = Learner::new(rules, primitives, candidates, budget)?;
    visits.remembered().iter().for_each(|solution| learner.forbid(solution));
    while let Some(solution) = learner.solve(budget)?
        && visits.offer(&solution, budget).is_continue()
    {
        learner.forbid(&solution);
    }
    Ok(())
}

/// Adds to `seen` each cell's digits in further solutions. Returns whether it has them all.
pub fn find_unseen(
    rules: &Rules,
    grid: &Grid,
    seen: &mut [Digits],
    budget: &mut Budget,
) -> Result<bool> {
    let primitives = &rules.with_implied(budget)?;
    if !Model::fits(rules.side(), primitives) {
        return Ok(false);
    }
    let (model, mut last_news) = (Model::new(rules, primitives, budget)?, budget.spent());
    let search = lanes::Search::for_unseen(Kernel::best(), &model, &rules.candidates(grid), seen);
    search.run(budget, &mut |solutions, budget| {
        for solution in solutions.chunks(seen.len()) {
            seen.iter_mut().zip(solution).for_each(|(seen, &digit)| *seen |= Digits::only(digit));
            last_news = budget.spent();
        }
        Ok(if budget.spent() - last_news < WORK_WITHOUT_NEWS { Continue(()) } else { Break(()) })
    })
}

/// Like [`search`], by the walk alone. This and the next two let tests check each part.
pub fn by_walk(rules: &Rules, grid: &Grid, budget: &mut Budget, visit: Visitor) -> Result<()> {
    let primitives = &rules.with_implied(budget)?;
    let mut walk = Walk::with_primitives(rules, primitives, grid, Strategy::Both);
    while let Some(node) = walk.next(budget)?
        && (node.kind != NodeKind::Solution || visit(walk.digits()).is_continue())
    {}
    Ok(())
}

/// By the SAT solver alone.
pub fn by_learning(rules: &Rules, grid: &Grid, budget: &mut Budget, visit: Visitor) -> Result<()> {
    let (primitives, visit): (_, Visit) =
        (rules.with_implied(budget)?, &mut |solution, _| visit(solution));
    let candidates: Vec<_> = grid.cells().map(|cell| grid.allowed(cell)).collect();
    learn_the_rest(rules, &primitives, &candidates, &mut Visits::new(visit), budget)
}

/// By the lanes alone, or by the walk if the rules do not fit in them.
pub fn in_lanes(
    kernel: Kernel,
    rules: &Rules,
    grid: &Grid,
    budget: &mut Budget,
    visit: Visitor,
) -> Result<()> {
    let primitives = &rules.with_implied(budget)?;
    if !Model::fits(rules.side(), primitives) {
        return by_walk(rules, grid, budget, visit);
    }
    let race = Race::new(rules, primitives, rules.candidates(grid)).without_learning();
    race.run(kernel, 1, &mut Visits::new(&mut |solution, _| visit(solution)), budget)
}
