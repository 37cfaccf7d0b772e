//! Another solution, in the cells of the one on show.

use super::Edit;
use super::cells::write_cells;
use super::locate::{Located, finding_at, locate};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::Text;
use crate::formats::read::{Expect, Finding};
use crate::model::Grid;
use crate::solver::{SolutionCount, count_quickly};

/// Stepping keeps every solution up to the one shown.
const MAX_STEPPED: u64 = 100_000;

/// A solution that stands in a text. Its rules are not kept: they are those that the text has now.
#[derive(Clone, Debug)]
pub struct Shown {
    pub puzzle: Grid,
    pub solution: Grid,
    /// Its place among the solutions, from 0.
    pub index: u64,
}

#[derive(Debug)]
pub struct Stepped {
    /// Each tracks its digit.
    pub edits: Vec<Edit>,
    pub shown: Shown,
    pub total: u64,
    /// Whether there may be more solutions than `total`.
    pub has_more: bool,
}

/// The solution that is `by` after `shown`, wrapping round if their number is known. `shown` stands
/// at `at`, and its puzzle at `origin` if that was kept. `None` means that `shown` has been edited,
/// or that `point` is on another puzzle.
pub fn step(
    text: Text,
    [point, at]: [usize; 2],
    origin: Option<usize>,
    shown: &Shown,
    by: i64,
    budget: &mut Budget,
) -> Result<Option<Stepped>> {
    let Some(grid) = puzzle_on_show(text, [point, at], origin, shown, budget)? else {
        return Ok(None);
    };
    let (known, least) = match count_quickly(grid.puzzle.rules()?, &grid.puzzle.grid, budget)? {
        SolutionCount::Exactly(count) => (Some(count).filter(|&count| count > 0), count),
        SolutionCount::AtLeast(count) => (None, count),
    };
    // Under rules that have changed, the numbering starts again.
    let is_same =
        grid.solutions(shown.index + 1, budget)?.get(shown.index as usize).map(Grid::digits)
            == Some(shown.solution.digits());
    let wanted = match known {
        _ if !is_same => 0,
        Some(total) => (shown.index as i64 + by).rem_euclid(total as i64) as u64,
        None => (shown.index.checked_add_signed(by))
            .ok_or(Error::Impossible("This is the first solution".into()))?,
    };
    if wanted >= MAX_STEPPED {
        return Err(Error::TooLarge(format!("Stepping stops at solution {MAX_STEPPED}")));
    }
    let mut found = grid.solutions(wanted + 2, budget)?;
    let seen = found.len() as u64;
    let (index, has_more) = (wanted % seen, known.is_none() && seen == wanted + 2);
    let solution = found.swap_remove(index as usize);
    let changed =
        |cell| solution.given(cell).filter(|&new| shown.solution.given(cell) != Some(new));
    let mut edits = write_cells(&text, &grid.found, changed);
    edits.iter_mut().for_each(|edit| edit.tracked = edit.filled.first().cloned());
    Ok(Some(Stepped {
        edits,
        shown: Shown { puzzle: grid.puzzle.grid, solution, index },
        total: if has_more { seen.max(least) } else { known.unwrap_or(seen) },
        has_more,
    }))
}

/// The puzzle of `shown`, with the place and the rules that `shown` has now.
fn puzzle_on_show(
    text: Text,
    [point, at]: [usize; 2],
    origin: Option<usize>,
    shown: &Shown,
    budget: &mut Budget,
) -> Result<Option<Located>> {
    if let Some(Finding::Grid(other)) = finding_at(text, point, Expect::Grid, budget)?
        && !other.grid.is_full()
        && Some(other.places[0].start) != origin
    {
        return Ok(None);
    }
    let mut grid = match locate(text, at, budget) {
        Ok(grid) if grid.found.grid.digits() == shown.solution.digits() => grid,
        Ok(_) | Err(Error::Unreadable { .. }) => return Ok(None),
        Err(error) => return Err(error),
    };
    grid.puzzle.grid = shown.puzzle.clone();
    if let Some(origin) = origin {
        let Located { found, puzzle } = locate(text, origin, budget)?;
        if found.rules(&[]) != grid.found.rules(&[]) || puzzle.grid != shown.puzzle {
            let sentence =
                "The puzzle or its rules have changed since this solution; solve it again";
            return Err(Error::Impossible(sentence.into()));
        }
    }
    Ok(Some(grid))
}
