//! As many digits as cells, within one region. The subset is naked when the cells can hold nothing
//! else, and hidden when the digits can go nowhere else.

use crate::explain::prelude::*;

pub fn naked<const SIZE: usize>(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
) -> Result<()> {
    for region in board.regions().filter(|&region| has_room(board, region, SIZE)) {
        search.tick(SIZE * SIZE * board.digit_count())?;
        for Choice { chosen, union } in choices(board.candidates_by_position(region), SIZE, SIZE) {
            search.tick(board.digit_count())?;
            let digits = Digits(union);
            let targets = board.within(region, !chosen, digits);
            if targets.is_empty() {
                continue;
            }
            let cells = board.cells_at(region, chosen);
            let step = Step::new(grade, cells.clone(), move |words, Step { cells, .. }| {
                let (cells, digits) = (words.cells(cells, "and"), words.digits(digits, "and"));
                format!("Between them, {cells} must hold the {digits} of {}", words.region(region))
            });
            search
                .offer(step.marking(digits).relying_on(Digits(!union), cells).eliminating(targets));
            if !search.wants(grade.rating) {
                return Ok(());
            }
        }
    }
    Ok(())
}

pub fn hidden<const SIZE: usize>(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
) -> Result<()> {
    find_hidden(board, search, grade, SIZE, |region, digits, places| {
        let targets =
            Some(board.within(region, places, Digits(!digits.0))).filter(|v| !v.is_empty())?;
        let cells = board.cells_at(region, places);
        let step = Step::new(grade, cells, move |words, Step { cells, .. }| {
            describe_places(words, region, digits, cells)
        });
        let elsewhere = board.cells_at(region, board.blanks(region) & !places);
        Some(step.marking(digits).relying_on(digits, elsewhere).eliminating(targets))
    })
}

/// A hidden subset that leaves another digit one place in its region.
pub fn direct_hidden<const SIZE: usize>(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
) -> Result<()> {
    find_hidden(board, search, grade, SIZE, |region, digits, places| {
        let left = |digit| board.places(region, digit) & !places;
        let is_left_alone =
            |&digit: &Digit| has_one_bit(left(digit)) && board.places(region, digit) & places != 0;
        let digit = board.digits().find(is_left_alone)?;
        let cell = board.cells_at(region, left(digit)).next()?;
        let cells = board.cells_at(region, places);
        let step = Step::new(grade, cells, move |words, Step { cells, .. }| {
            let premise = describe_places(words, region, digits, cells);
            format!("{premise}\nThat leaves one place for {}", words.digit(digit))
        });
        let step = step
            .marking(digits)
            .relying_on(digits | Digits::only(digit), board.blank_cells(region));
        Some(step.placing((cell, digit)))
    })
}

/// Offers each step that `step_for` makes of a region, some digits and their places.
fn find_hidden(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
    size: usize,
    step_for: impl Fn(usize, Digits, u32) -> Option<Step>,
) -> Result<()> {
    for region in board.full_regions().filter(|&region| has_room(board, region, size)) {
        search.tick(size * size * board.digit_count())?;
        for Choice { chosen, union } in choices(board.places_by_digit(region), size, size) {
            search.tick(board.digit_count())?;
            search.offer(step_for(region, Digits(chosen), union));
            if !search.wants(grade.rating) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Whether a subset would leave any of the region's blanks to act on.
fn has_room(board: &Board, region: usize, size: usize) -> bool {
    board.blanks(region).count_ones() as usize > size
}

fn describe_places(words: &Wording, region: usize, digits: Digits, cells: &[Cell]) -> String {
    let (digits, cells) = (words.digits(digits, "and"), words.cells(cells, "and"));
    format!("In {}, the digits {digits} can go only in {cells}", words.region(region))
}
