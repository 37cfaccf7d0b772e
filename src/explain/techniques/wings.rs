//! Wings, from the XY-wing up: an almost locked set and a cell with two of its digits.
//!
//! The set is some cells of a region with one more digit than cells, so it can spare one digit
//! only. If the other cell, the *wing*, takes away one of its two digits, the set must hold the
//! other.

use crate::explain::prelude::*;

/// Cells of one region that have one digit to spare.
struct WingSet {
    region: usize,
    positions: u32,
    digits: Digits,
}

/// `CELLS` counts the set's cells and the wing.
pub fn find<const CELLS: usize>(
    board: &Board,
    search: &mut StepSearch,
    grade: Grade,
) -> Result<()> {
    let bivalue: Vec<_> = board.bivalue_cells().collect();
    for region in board.regions() {
        search.tick(CELLS * CELLS * board.digit_count())?;
        for Choice { chosen, union } in
            choices(board.candidates_by_position(region), CELLS - 1, CELLS)
        {
            search.tick(board.digit_count() + bivalue.len())?;
            let set = WingSet { region, positions: chosen, digits: Digits(union) };
            let grade = set.grade(board, grade);
            for &wing in bivalue.iter().filter(|&&cell| board.candidates(cell).0 & !union == 0) {
                if search.wants(grade.rating) {
                    search.offer(set.step_with(board, wing, grade));
                }
            }
        }
    }
    Ok(())
}

impl WingSet {
    /// Sukaku Explainer rates a wing by the most candidates in any one of the set's cells.
    fn grade(&self, board: &Board, base: Grade) -> Grade {
        let cells = board.cells_at(self.region, self.positions);
        let widest = cells.map(|cell| board.candidates(cell).len()).max().unwrap_or(0);
        let (technique, extra) = match (base.technique, widest) {
            (Technique::XyWing, 3) => (Technique::XyzWing, 2),
            (Technique::WxyzWing, 3) | (Technique::VwxyzWing, 2 | 4) => (base.technique, 1),
            (Technique::VwxyzWing, 3) => (base.technique, 2),
            _ => (base.technique, 0),
        };
        Grade { technique, rating: base.rating + extra }
    }

    fn holding(&self, board: &Board, digit: Digit) -> impl Iterator<Item = Cell> {
        board.cells_at(self.region, self.positions & board.places(self.region, digit))
    }

    fn step_with(&self, board: &Board, wing: Cell, grade: Grade) -> Option<Step> {
        let (pair, digits) = (board.candidates(wing), self.digits);
        // No cell is its own peer, so a cell of the set takes nothing from it.
        let is_taken = |&digit: &Digit| {
            self.holding(board, digit).all(|at| board.geometry.are_peers(wing, at))
        };
        let taken: Digits = pair.iter().filter(is_taken).collect();
        // If the set loses a digit whichever the wing holds, the two hold every digit between them.
        let certain = match taken.len() {
            0 => return None,
            1 => pair - taken,
            _ => digits,
        };
        let mut targets = Vec::new();
        for digit in certain.iter() {
            let holders = self.holding(board, digit).chain(pair.contains(digit).then_some(wing));
            let seeing = board.seeing(holders, digit);
            if !seeing.is_empty() {
                targets.extend(each_with(&seeing, digit));
            }
        }
        if targets.is_empty() {
            return None;
        }
        let set: Vec<_> = board.cells_at(self.region, self.positions).collect();
        let step = match (&set[..], taken.single().zip(certain.single())) {
            (&[one, other], Some((taken, certain))) => {
                [(one, other), (other, one)].into_iter().find_map(|(pivot, second)| {
                    pivot_step(board, pivot, [wing, second], taken, certain, grade)
                })
            }
            _ => None,
        };
        let step = step.unwrap_or_else(|| self.set_step(board, wing, taken, grade));
        Some(
            step.marking(digits)
                .relying_on_cells(set)
                .relying_on_cells([wing])
                .eliminating(targets),
        )
    }

    fn set_step(&self, board: &Board, wing: Cell, taken: Digits, grade: Grade) -> Step {
        let (pair, digits) = (board.candidates(wing), self.digits);
        let set = board.cells_at(self.region, self.positions);
        let named: Vec<_> = set.clone().collect();
        let step = Step::new(grade, set.clone().chain([wing]), move |words, _| {
            let (wing, set) = (words.cell(wing), words.cells(&named, "and"));
            let start =
                format!("The set {set} holds all but one of {}", words.digits(digits, "and"));
            let (other, taken) = (words.digits(pair - taken, "or"), words.digits(taken, "or"));
            if other.is_empty() {
                return format!(
                    "{start}\nThe wing {wing} is {taken}, and takes that digit from the set\n\
                     Either way, the set and the wing hold all of those digits"
                );
            }
            format!(
                "{start}\nIf the wing {wing} is {taken}, the set loses that digit and must hold \
                 {other}\nIf not, the wing is {other} itself"
            )
        });
        step.labelling("set", set).labelling("wing", [wing])
    }
}

/// Explains a wing of three cells in the usual way, as a pivot and two wings. `None` unless the
/// second of `wings` has only two candidates and `taken` is not one of them.
fn pivot_step(
    board: &Board,
    pivot: Cell,
    wings: [Cell; 2],
    taken: Digit,
    certain: Digit,
    grade: Grade,
) -> Option<Step> {
    let held = board.candidates(pivot);
    let other = (board.candidates(wings[1]) - Digits::only(certain)).single()?;
    if other == taken || !held.contains(other) || !board.candidates(wings[1]).contains(certain) {
        return None;
    }
    let cases = [(taken, wings[0]), (other, wings[1])];
    let step = Step::new(grade, [pivot, wings[0], wings[1]], move |words, _| {
        let mut text = format!("The pivot {} is {}", words.cell(pivot), words.digits(held, "or"));
        let (itself, certain) = (held.contains(certain), words.digit(certain));
        for (digit, wing) in cases {
            let (digit, wing) = (words.digit(digit), words.cell(wing));
            text += &format!("\nIf it is {digit}, the wing {wing} is {certain}");
        }
        let holders = if itself { "the pivot or a wing" } else { "one of the wings" };
        format!("{text}\nIn every case {holders} is {certain}")
    });
    let link = |step: Step, (digit, wing)| {
        step.linking(&[(pivot, digit), (wing, digit), (wing, certain)], false)
    };
    Some(cases.into_iter().fold(step, link).labelling("pivot", [pivot]).labelling("wing", wings))
}
