//! Locked candidates: a cell that sees all of a digit's places in a region cannot hold the digit.
//! This is claiming when the region is a row or a column, and pointing otherwise.

use crate::explain::prelude::*;

/// Claiming is rated this much above pointing.
const CLAIMING_EXTRA: u8 = 2;

/// A digit whose places in `region` are all seen by `targets`.
struct Lock {
    region: usize,
    digit: Digit,
    targets: CellSet,
    grade: Grade,
}

pub fn indirect(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for_each_lock(board, search, grade, Technique::Claiming, |lock| {
        let &Lock { region, digit, targets, grade } = lock;
        let places = board.places(region, digit);
        let cells = board.cells_at(region, places);
        let step = Step::new(grade, cells, move |words, Step { cells, .. }| {
            describe_places(words, region, digit, cells)
        });
        let elsewhere = board.cells_at(region, board.blanks(region) & !places);
        let step = step.marking(Digits::only(digit)).relying_on(Digits::only(digit), elsewhere);
        Some(step.eliminating(each_with(&targets, digit)))
    })
}

/// Locked candidates that leave their digit one place in another region of the same kind.
pub fn direct(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for_each_lock(board, search, grade, Technique::DirectClaiming, |lock| {
        let &Lock { region, digit, targets, grade } = lock;
        let mut same_kind = board.full_regions().filter(|&at| board.kind(at) == board.kind(region));
        let (other, cell) = same_kind.find_map(|other| {
            let places = board.cells_for(other, digit);
            places.clone().find(|&cell| targets.contains(cell))?;
            let mut left = places.filter(|&cell| !targets.contains(cell));
            Some((other, left.next()?)).filter(|_| left.next().is_none())
        })?;
        let cells = board.cells_for(region, digit);
        let step = Step::new(grade, cells, move |words, Step { cells, .. }| {
            let premise = describe_places(words, region, digit, cells);
            format!("{premise}\nThat leaves it one place in {}", words.region(other))
        });
        let only = Digits::only(digit);
        let step = step.marking(only).relying_on(only, board.blank_cells(region));
        Some(step.relying_on(only, board.blank_cells(other)).placing((cell, digit)))
    })
}

fn for_each_lock(
    board: &Board,
    search: &mut StepSearch,
    pointing: Grade,
    claiming: Technique,
    step_for: impl Fn(&Lock) -> Option<Step>,
) -> Result<()> {
    let claiming = Grade { technique: claiming, rating: pointing.rating + CLAIMING_EXTRA };
    for region in board.full_regions() {
        let grade = if board.is_line(region) { claiming } else { pointing };
        for (digit, places) in (1..).zip(board.places_by_digit(region)) {
            if places == 0 || !search.wants(grade.rating) {
                continue;
            }
            search.tick(places.count_ones() as usize + 1)?;
            let targets = board.seeing(board.cells_at(region, places), digit);
            if !targets.is_empty() {
                search.tick(board.regions().len())?;
                search.offer(step_for(&Lock { region, digit, targets, grade }));
            }
        }
    }
    Ok(())
}

fn describe_places(words: &Wording, region: usize, digit: Digit, cells: &[Cell]) -> String {
    let (region, digit) = (words.region(region), words.digit(digit));
    format!("The {digit} of {region} must go in {}", words.cells(cells, "or"))
}
