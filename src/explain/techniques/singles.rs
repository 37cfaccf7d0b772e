//! A cell with one digit left, or a digit with one place left.

use crate::explain::prelude::*;

/// A hidden single is harder to see outside a box.
const OUTSIDE_BOX_EXTRA: u8 = 3;

pub fn last_cell(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for region in board.full_regions().filter(|&region| has_one_bit(board.blanks(region))) {
        for cell in board.blank_cells(region) {
            let Some(digit) = board.candidates(cell).single() else { continue };
            let step = Step::new(grade, [cell], move |words, _| {
                format!("Only {} is missing from {}", words.digit(digit), words.region(region))
            });
            search.offer(step.placing((cell, digit)));
        }
        if !search.wants(grade.rating) {
            break;
        }
    }
    search.tick(board.regions().len() / 4)
}

pub fn hidden(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for region in board.full_regions() {
        for digit in board.hidden_singles(region).iter() {
            let is_box = board.kind(region) == RegionKind::Box;
            let grade = grade.plus(if is_box { 0 } else { OUTSIDE_BOX_EXTRA });
            if !search.wants(grade.rating) {
                return search.tick(board.regions().len() / 4);
            }
            let cells = board.members(region).iter().copied();
            let step = Step::new(grade, cells, move |words, _| {
                let (digit, region) = (words.digit(digit), words.region(region));
                format!("There is only one place for {digit} in {region}")
            });
            let cell = board.cell_at(region, board.places(region, digit));
            let step = step.relying_on(Digits::only(digit), board.blank_cells(region));
            search.offer(step.placing((cell, digit)));
        }
    }
    search.tick(board.regions().len() / 4)
}

pub fn naked(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let singles = board.cells().filter_map(|cell| Some((cell, board.candidates(cell).single()?)));
    for (cell, digit) in singles {
        let step = Step::new(grade, [cell], move |words, _| {
            format!("Every digit but {} is ruled out of {}", words.digit(digit), words.cell(cell))
        });
        search.offer(step.relying_on_cells([cell]).placing((cell, digit)));
        if !search.wants(grade.rating) {
            break;
        }
    }
    search.tick(board.cells().len() / 4)
}
