//! Agreement with the ratings in files of `ID PUZZLE RATING`, the truth of every step, and the
//! time to rate. `SKFR` may name that rater's program, to be timed on the same puzzles.

use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use sudoku_core::budget::Budget;
use sudoku_core::explain::{Solver, rate};
use sudoku_core::model::Grid;
use sudoku_core::rules::Rules;
use sudoku_core::solver;

use crate::sets::Set;
use crate::{print_header, timed};

pub fn run(files: &[String]) -> Result<()> {
    ensure!(!files.is_empty(), "This suite needs FILES of puzzles");
    let (rules, budget) = (Rules::new(9, &[])?, &mut Budget::unlimited());
    let peer = std::env::var_os("SKFR").map(std::fs::canonicalize).transpose().context("SKFR")?;
    print_header(&[
        "set",
        "orientation",
        "equal",
        "within 0.3",
        "-0.3 to +0.5",
        "finished",
        "mean, ms",
        "skfr, ms",
    ]);
    for set in Set::all(files)? {
        for (orientation, puzzles, peer) in [
            ("as given", &set.puzzles, peer.as_deref()),
            ("isomorphs", &set.isomorphs(set.puzzles.len()), None),
        ] {
            let (mut gaps, mut finished, mut total) = (Vec::new(), 0, 0.0);
            for (puzzle, remark) in puzzles.iter().zip(&set.remarks) {
                let (rated, seconds) = timed(|| rate(&rules, puzzle, true, None, budget));
                let (rated, figure) = (rated?, remark.parse::<f64>().ok());
                gaps.extend(figure.map(|it| i32::from(rated.rating) - (10.0 * it).round() as i32));
                finished += usize::from(check_steps(&rules, puzzle, budget)? && !rated.at_least);
                total += seconds;
            }
            let share =
                |count: usize| format!("{:.1}%", 100.0 * count as f64 / puzzles.len() as f64);
            let mean = |seconds: f64| format!("{:.2}", 1e3 * seconds / puzzles.len() as f64);
            let [equal, near, in_band] = [0..=0, -3..=3, -3..=5].map(|band| match gaps[..] {
                [] => String::new(),
                _ => share(gaps.iter().filter(|&gap| band.contains(gap)).count()),
            });
            let peers = peer.map(|program| time_skfr(program, puzzles)).transpose()?;
            println!(
                "| {} | {orientation} | {equal} | {near} | {in_band} | {} | {} | {} |",
                set.name,
                share(finished),
                mean(total),
                peers.map(mean).unwrap_or_default()
            );
        }
    }
    Ok(())
}

/// The seconds that skfr takes. It reads NAME.txt, and writes what it has rated to NAME_rat.txt.
fn time_skfr(program: &Path, puzzles: &[Grid]) -> Result<f64> {
    let folder = std::env::temp_dir().join(format!("sudoku-skfr-{}", std::process::id()));
    std::fs::create_dir(&folder)?;
    let lines: String = puzzles.iter().map(|puzzle| format!("{puzzle}\n")).collect();
    std::fs::write(folder.join("set.txt"), lines)?;
    let mut skfr = Command::new(program);
    skfr.arg("--input=set").current_dir(&folder).stdout(Stdio::null());
    let (status, seconds) = timed(|| skfr.status());
    let rated = std::fs::read_to_string(folder.join("set_rat.txt"));
    std::fs::remove_dir_all(&folder)?;
    status.context("SKFR")?;
    ensure!(rated?.matches("ED=").count() == puzzles.len(), "skfr did not rate every puzzle");
    Ok(seconds)
}

/// Whether the steps finish the puzzle. An untrue one is an error.
fn check_steps(rules: &Rules, puzzle: &Grid, budget: &mut Budget) -> Result<bool> {
    let solution = solver::first(rules, puzzle, budget)?.context("no solution")?;
    let holds = |&(cell, digit): &(usize, u8)| solution.given(cell) == Some(digit);
    let mut solver = Solver::new(rules, puzzle, true);
    while let Some(step) = solver.next_step(budget)? {
        ensure!(
            step.place.iter().all(holds) && !step.eliminate.iter().any(holds),
            "{step:?} is untrue of {puzzle}"
        );
    }
    Ok(solver.is_solved())
}
