//! The slowest of 1,000 isomorphs of each puzzle, which shows a search that can stall.

use anyhow::{Result, ensure};
use fastrand::Rng;
use sudoku_core::budget::Budget;
use sudoku_core::model::Grid;
use sudoku_core::solver::classic::{ClassicBoard, Kernel};

use crate::isomorph::isomorph;
use crate::sets::Set;
use crate::{print_header, timed};

const ISOMORPHS: usize = 1000;

/// A large set is only a yardstick, so it gets that many isomorphs in all.
pub fn run(files: &[String]) -> Result<()> {
    print_header(&["set", "mean, µs", "slowest, µs"]);
    for set in Set::all(files)? {
        let (rng, mut times) = (&mut Rng::with_seed(1), Vec::new());
        for puzzle in &set.puzzles {
            let (expected, _) = solve(puzzle)?;
            for _ in 0..if set.puzzles.len() > 20 {
                ISOMORPHS.div_ceil(set.puzzles.len())
            } else {
                ISOMORPHS
            } {
                let (solutions, seconds) = solve(&isomorph(puzzle, rng))?;
                ensure!(solutions == expected, "an isomorph of {puzzle} has another status");
                times.push(1e6 * seconds);
            }
        }
        let mean = times.iter().sum::<f64>() / times.len() as f64;
        println!("| {} | {mean:.0} | {:.0} |", set.name, times.into_iter().fold(0.0, f64::max));
    }
    Ok(())
}

/// The best time of three, so that an interruption is not taken for a stall.
fn solve(puzzle: &Grid) -> Result<(u8, f64)> {
    let once = || {
        timed(|| Kernel::best().solve_one(&ClassicBoard::from(puzzle), &mut Budget::unlimited()))
    };
    let (verdict, seconds) = once();
    Ok((verdict?.solutions, seconds.min(once().1).min(once().1)))
}
