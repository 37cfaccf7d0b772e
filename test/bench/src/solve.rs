//! Standard 9x9 side by side: the crate's time, and each other solver's speed as a multiple of it.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use sudoku_core::model::{BLANK, Grid};
use sudoku_core::rules::Rules;

use crate::print_header;
use crate::sets::{Set, solves};
use crate::solvers::{Line, Solver};

/// Each solver's best round counts. There are at least this many, over at least this long.
const ROUNDS: (usize, Duration) = (5, Duration::from_secs(20));

/// Solves and proves uniqueness. `ALL=1` takes every puzzle of a large set, and not a sample.
pub fn solve(files: &[String]) -> Result<()> {
    let sample = |set: &Set| {
        let size = if std::env::var_os("ALL").is_some() { set.puzzles.len() } else { 0 };
        set.isomorphs(size.max(5000))
    };
    compare(files, "crate, µs a puzzle", 2, sample)
}

/// Counts up to 100,000 solutions of puzzles that have lost their first four givens.
pub fn count(files: &[String]) -> Result<()> {
    let loosened = |mut puzzle: Grid| {
        let first: Vec<_> = puzzle.givens().take(4).collect();
        first.into_iter().for_each(|(cell, _)| puzzle.set(cell, BLANK));
        puzzle
    };
    compare(files, "crate, µs a solution", 100_000, |set| {
        set.isomorphs(50).into_iter().map(loosened).collect()
    })
}

fn compare(
    files: &[String],
    unit: &str,
    limit: u64,
    sample: impl Fn(&Set) -> Vec<Grid>,
) -> Result<()> {
    let (rules, mut solvers) = (Rules::new(9, &[])?, Solver::all()?);
    let names = solvers[1..].iter().map(|(name, _)| name.as_str());
    print_header(&["set", unit].into_iter().chain(names).collect::<Vec<_>>());
    for set in Set::all(files)? {
        let puzzles = sample(&set);
        let line = |puzzle: &Grid| Line::try_from(puzzle.to_string().as_bytes());
        let lines = puzzles.iter().map(line).collect::<Result<Vec<_>, _>>()?;
        let (mut best, mut expected) = (vec![f64::MAX; solvers.len()], None);
        let start = Instant::now();
        for _ in (0..).take_while(|&round| round < ROUNDS.0 || start.elapsed() < ROUNDS.1) {
            for ((name, solver), best) in solvers.iter_mut().zip(&mut best) {
                let (answers, seconds) = solver.run(&lines, limit)?;
                let counts: Vec<_> = answers.iter().map(|&(count, _)| count).collect();
                ensure!(
                    &counts == expected.get_or_insert_with(|| counts.clone()),
                    "{name} miscounts {}",
                    set.name
                );
                for ((_, first), puzzle) in answers.iter().zip(&puzzles) {
                    ensure!(
                        first.as_ref().is_none_or(|first| solves(first, puzzle, &rules)),
                        "{name} is wrong on {puzzle}"
                    );
                }
                *best = best.min(seconds);
            }
        }
        let units = if limit == 2 { lines.len() as u64 } else { expected.iter().flatten().sum() };
        let ratios: String =
            best[1..].iter().map(|seconds| format!(" {:.2} |", best[0] / seconds)).collect();
        println!("| {} | {:.2} |{ratios}", set.name, 1e6 * best[0] / units as f64);
    }
    Ok(())
}
