//! Whether a position is right so far.
//!
//! Under rules that were not understood, only the setter's stored solution can tell.

use crate::budget::Budget;
use crate::error::Result;
use crate::model::{Cell, Grid, Puzzle};
use crate::rules::Clash;
use crate::solver;
use crate::solver::diagnose::{Diagnosis, diagnose, wrong_entries};

/// How a position stands.
pub enum Standing {
    /// The position leads to no solution.
    Mistake(Diagnosis),
    OneSolution,
    SeveralSolutions,
    /// Every digit is as in the stored solution. Nothing was solved.
    AsStored,
}

pub fn judge(puzzle: &Puzzle, budget: &mut Budget) -> Result<Standing> {
    if let Some(solution) = puzzle.stored_solution() {
        return Ok(compare(&puzzle.grid, solution));
    }
    if let Some(mistake) = wrong_entries(puzzle, budget)? {
        return Ok(Standing::Mistake(mistake));
    }
    Ok(match solver::count(puzzle.rules()?, &puzzle.grid, 2, budget)? {
        0 => Standing::Mistake(diagnose(puzzle, budget)?),
        1 => Standing::OneSolution,
        _ => Standing::SeveralSolutions,
    })
}

fn compare(grid: &Grid, solution: &Grid) -> Standing {
    let wrong = grid.givens().filter(|&(cell, digit)| solution.given(cell) != Some(digit));
    let cells = Vec::from_iter(wrong.map(|(cell, _)| cell));
    let text = match cells[..] {
        [] => return Standing::AsStored,
        [cell] => format!("The entry in {} is not the setter's", grid.layout().cell_name(cell)),
        _ => format!("{} entries are not the setter's", cells.len()),
    };
    Standing::Mistake(Diagnosis { text, suspect: Some(cells[0]), cells })
}

/// The digits that break a rule outright.
///
/// A rule that was not understood may lift the others. Then digits that the setter wrote, as clues
/// or in the stored solution, do not clash with each other.
pub fn clashes(puzzle: &Puzzle) -> Vec<Clash> {
    let mut clashes = puzzle.known_rules().clashes(&puzzle.grid);
    if puzzle.rules().is_err() {
        let setter = puzzle.stored_solution().unwrap_or(puzzle.setter_grid());
        let is_players = |&cell: &Cell| setter.given(cell) != puzzle.grid.given(cell);
        clashes.retain(|clash| clash.cells.iter().any(is_players));
    }
    clashes
}

/// The cells to mark for `clashes`. A clash pairs a digit only with its next repeat, so this adds
/// the other repeats.
pub fn conflicts(puzzle: &Puzzle, clashes: &[Clash]) -> Vec<Cell> {
    let (grid, mut cells) = (&puzzle.grid, Vec::new());
    for &cell in clashes.iter().flat_map(|clash| &clash.cells) {
        let peers = puzzle.known_rules().peers(cell).iter();
        cells.push(cell);
        cells.extend(peers.filter(|&&peer| grid.given(peer) == grid.given(cell)));
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Whether the grid, which has these `clashes`, is full and known to be right.
pub fn is_solved(puzzle: &Puzzle, clashes: &[Clash]) -> bool {
    match puzzle.stored_solution() {
        Some(solution) => solution.digits() == puzzle.grid.digits(),
        None => puzzle.grid.is_full() && clashes.is_empty() && puzzle.rules().is_ok(),
    }
}
