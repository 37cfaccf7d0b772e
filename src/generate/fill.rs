//! A random full grid.

use super::bounded::{self, Bounded};
use super::prelude::*;
use crate::solver::backtrack::{Backtracker, NodeKind, Strategy};
use crate::solver::classic::Bitboard;

/// A shuffled search that fails often is restarted, which is quicker than finishing it.
const RESTARTS: u32 = 20;
const FAILURES_PER_RESTART: u32 = 200;

/// The work for the engine's search, if every shuffled search fails.
const WORK: u64 = 1_000_000;

pub fn fill(rules: &Rules, rng: &mut Rng, budget: &mut Budget) -> Result<Grid> {
    if rules.is_classic() {
        return Ok(fill_classic(rng));
    }
    let empty = Grid::empty(rules.layout());
    for _ in 0..RESTARTS {
        if let Some(solution) = random_solution(rules, &empty, rng, budget)? {
            return Ok(solution);
        }
    }
    let size = describe_size(rules.layout());
    match bounded::solve(rules, &empty, WORK, budget)? {
        Bounded::Solution(solution) if rules.treats_digits_alike() => Ok(relabel(&solution, rng)),
        Bounded::Solution(solution) => Ok(solution),
        Bounded::NoSolution => Err(Error::Impossible(format!("No {size} grid obeys these rules"))),
        Bounded::Unknown => Err(Error::Impossible(format!(
            "Found no {size} grid that obeys these rules, though there may be one"
        ))),
    }
}

/// The three boxes on a diagonal do not see each other, so they can be filled freely.
fn fill_classic(rng: &mut Rng) -> Grid {
    loop {
        let mut start = Grid::empty(9);
        for corner in [0, 30, 60] {
            for (index, digit) in shuffled_digits(9, rng).into_iter().enumerate() {
                start.set(corner + index / 3 * 9 + index % 3, digit);
            }
        }
        let preferred: Vec<Digit> =
            start.indices().map(|_| 1 + random::index(rng, 9) as Digit).collect();
        if let Some(solved) = Bitboard::new(start.digits()).solve(&preferred) {
            return relabel(&Grid::new(9, solved.digits()), rng);
        }
    }
}

fn shuffled_digits(count: usize, rng: &mut Rng) -> Vec<Digit> {
    let mut digits: Vec<_> = Digits::all(count).iter().collect();
    random::shuffle(rng, &mut digits);
    digits
}

fn random_solution(
    rules: &Rules,
    start: &Grid,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Option<Grid>> {
    let mut search = Backtracker::new(rules, start, Strategy::Both, Some(rng.fork()));
    let mut failures = 0;
    while failures < FAILURES_PER_RESTART
        && let Some(node) = search.next(budget)?
    {
        match node.kind {
            NodeKind::Choice => {}
            NodeKind::Failure => failures += 1,
            NodeKind::Solution => return Ok(Some(start.with_digits(search.digits()))),
        }
    }
    Ok(None)
}

fn relabel(solution: &Grid, rng: &mut Rng) -> Grid {
    let labels = [vec![BLANK], shuffled_digits(solution.layout().digit_count(), rng)].concat();
    let label = |&digit: &Digit| labels[usize::from(digit)];
    solution.with_digits(&solution.digits().iter().map(label).collect::<Vec<_>>())
}
