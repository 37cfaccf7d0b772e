//! What killer cages and the non-consecutive rule say beyond their regions and placements.

use super::prelude::*;
use crate::explain::sets::MAX_SIDE;
use crate::rules::Cage;

/// A digit that a cage must hold acts on cells outside it as pointing does, and is rated the same.
const OUTSIDE_THE_CAGE: u8 = 2;

pub fn cage_sum(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for cage in board.rules.cages() {
        search.tick(cage.cells.len() * cage.combinations().map_or(1, <[_]>::len))?;
        let mut kept = [Digits::NONE; MAX_SIDE];
        let required = cage.narrow(board.contents(), &mut kept);
        let misfits = cage.cells.iter().zip(kept);
        let victims =
            misfits.flat_map(|(&cell, kept)| board.among(cell, Digits(!kept.0))).collect();
        let (sum, cells) = (cage.sum, cage.cells.iter().copied());
        let step = Step::new(grade, cells, move |words, cells| {
            format!("The cage of {} must add up to {sum}", words.cells(cells, "and"))
        });
        search.offer(step.eliminating(victims));
        if !search.wants(grade.rating) {
            break;
        }
        for digit in (required & Digits::all(board.side())).iter() {
            required_digit(board, cage, digit, grade).map(|step| search.offer(step));
        }
    }
    Ok(())
}

fn required_digit(board: &Board, cage: &Cage, digit: Digit, grade: Grade) -> Option<Step> {
    let holders = cage.cells.iter().copied().filter(|&cell| board.contents()[cell].contains(digit));
    let victims = Some(board.seeing(holders.clone(), digit)).filter(|seen| !seen.is_empty())?;
    let (sum, rating) = (cage.sum, grade.rating + OUTSIDE_THE_CAGE);
    let step = Step::new(Grade { rating, ..grade }, holders, move |words, cells| {
        let (digit, cells) = (words.digit(digit), words.cells(cells, "or"));
        format!("To add up to {sum}, a cage needs {digit} in {cells}")
    });
    Some(step.eliminating(each_with(&victims, digit)))
}

/// A candidate that would leave nothing for the cell beside it.
pub fn non_consecutive(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for cell in board.cells().filter(|&cell| !board.rules.neighbours(cell).is_empty()) {
        search.tick(board.side())?;
        let held = board.candidates(cell);
        let empties =
            |&digit: &Digit| (held - Digits::next_to(digit) - Digits::only(digit)).is_empty();
        let barred: Digits = board.digits().filter(empties).collect();
        if held.is_empty() || barred.is_empty() {
            continue;
        }
        let beside = board.rules.neighbours(cell).iter();
        let victims = beside.flat_map(|&next| board.among(next, barred)).collect();
        let step = Step::new(grade, [cell], move |words, _| {
            let (cell, held) = (words.cell(cell), words.digits(held, "or"));
            format!(
                "Whether {cell} is {held}, the cells beside it must differ from it by 2 or more"
            )
        });
        search.offer(step.eliminating(victims));
        if !search.wants(grade.rating) {
            break;
        }
    }
    Ok(())
}
