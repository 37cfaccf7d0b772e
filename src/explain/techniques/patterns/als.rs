//! Almost locked sets (ALS): cells of one region with one more digit than cells. A set that loses
//! one digit holds all the others.

use std::collections::HashSet;

use crate::explain::prelude::*;
use crate::explain::sets::MAX_CHOICE;

/// A region with more blanks than this has too many large sets to list.
const FEW_BLANKS: u32 = 10;
const SMALL_SET: usize = 3;

pub struct Als {
    pub cells: Vec<Cell>,
    pub digits: Digits,
    /// For each of `digits` in turn, the cells outside that see all its places in the set.
    seeing: Vec<CellSet>,
}

impl Als {
    /// The sets of up to `MAX_CHOICE` cells, the smallest first. A region with many blanks gives
    /// only small ones.
    pub fn all(board: &Board, search: &mut StepSearch) -> Result<Vec<Self>> {
        let (mut sets, mut known) = (Vec::new(), HashSet::new());
        for (size, region) in
            (1..=MAX_CHOICE).flat_map(|size| board.regions().map(move |at| (size, at)))
        {
            let blanks = board.blanks(region).count_ones();
            if size > SMALL_SET && blanks > FEW_BLANKS {
                continue;
            }
            search.tick(blanks.pow(2) as usize)?;
            for Choice { chosen, union } in
                choices(board.candidates_by_position(region), size, size + 1)
            {
                search.tick(16 * size)?;
                let (cells, digits): (Vec<_>, _) =
                    (board.cells_at(region, chosen).collect(), Digits(union));
                if known.insert(cells.clone()) {
                    let seeing = digits.iter().map(|digit| {
                        let places = chosen & board.places(region, digit);
                        board.seeing(board.cells_at(region, places), digit)
                    });
                    sets.push(Self { cells, digits, seeing: seeing.collect() });
                }
            }
        }
        Ok(sets)
    }

    pub fn holding(&self, board: &Board, digit: Digit) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(move |&cell| board.candidates(cell).contains(digit))
    }

    /// The cells outside the set that lose `digit` if the set holds it.
    fn seeing(&self, digit: Digit) -> &CellSet {
        &self.seeing[Digits(self.digits.0 & (Digits::only(digit).0 - 1)).len()]
    }

    /// The restricted common digits: those that cannot be in both sets.
    fn restricted(&self, other: &Self, board: &Board) -> Digits {
        let is_seen =
            |&digit: &Digit| other.holding(board, digit).all(|at| self.seeing(digit).contains(at));
        (self.digits & other.digits).iter().filter(is_seen).collect()
    }

    /// The candidates that are lost if each of `digits` is in one of the sets.
    fn targets(&self, other: &Self, digits: Digits) -> Vec<Candidate> {
        let shared = (self.digits & other.digits & digits).iter();
        shared
            .flat_map(|digit| each_with(&(*self.seeing(digit) & *other.seeing(digit)), digit))
            .collect()
    }
}

/// Two sets with a restricted digit. With two such digits, each set loses one, and holds all its
/// others.
pub fn als_xz(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let (sets, mut effects) = (Als::all(board, search)?, HashSet::new());
    for (index, second) in sets.iter().enumerate() {
        for first in &sets[..index] {
            search.tick(4)?;
            let (pair, restricted) = ([first, second], first.restricted(second, board));
            let mut targets = match restricted.len() {
                1 => first.targets(second, Digits(!restricted.0)),
                2 => first.targets(second, restricted),
                _ => continue,
            };
            for set in pair.iter().filter(|_| restricted.len() == 2) {
                let own = (set.digits - restricted).iter();
                targets.extend(own.flat_map(|digit| each_with(set.seeing(digit), digit)));
            }
            if !targets.is_empty() && effects.insert(targets.clone()) {
                let step = step(grade, &pair, targets, move |words, lost| {
                    describe_xz(words, restricted, lost)
                });
                search.offer(restricted.iter().fold(step, |step, it| link(step, board, pair, it)));
            }
        }
    }
    Ok(())
}

/// Two sets, each of which shares a restricted digit of its own with a third.
pub fn als_xy_wing(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let (sets, mut effects) = (Als::all(board, search)?, HashSet::new());
    for pivot in &sets {
        search.tick(4 * sets.len())?;
        let linked = sets
            .iter()
            .flat_map(|set| pivot.restricted(set, board).iter().map(move |digit| (set, digit)));
        let linked: Vec<_> = linked.collect();
        for (index, &(second, y)) in linked.iter().enumerate() {
            search.tick(4 * index)?;
            for &(first, x) in
                linked[..index].iter().filter(|it| it.1 != y && it.0.cells != second.cells)
            {
                let targets = first.targets(second, Digits(!(Digits::only(x) | Digits::only(y)).0));
                if !targets.is_empty() && effects.insert(targets.clone()) {
                    let sets = [first, second, pivot];
                    let step = step(grade, &sets, targets, move |words, lost| {
                        describe_xy_wing(words, [x, y], lost)
                    });
                    let step = link(step, board, [pivot, first], x);
                    search.offer(link(step, board, [pivot, second], y));
                }
            }
        }
    }
    Ok(())
}

fn describe_xz(words: &Wording, restricted: Digits, lost: String) -> String {
    let digits = words.digits(restricted, "and");
    if restricted.len() == 2 {
        return format!(
            "For each of {digits}, its places in A see those in B, so only one set holds it\n\
             Then each set holds one of the two, and all its other digits"
        );
    }
    format!(
        "Each {digits} in A sees each {digits} in B, so one set lacks it and holds all its others\n\
         Either way, A or B holds {lost}"
    )
}

fn describe_xy_wing(words: &Wording, restricted: [Digit; 2], lost: String) -> String {
    let [x, y] = restricted.map(|digit| words.digit(digit));
    format!(
        "If C holds {x}, then A cannot, and holds all its other digits\n\
         If not, C holds {y}, so B cannot, and holds all its other digits\n\
         Either way, A or B holds {lost}"
    )
}

/// Adds to `step` a weak link on `digit` between the two sets.
fn link(step: Step, board: &Board, sets: [&Als; 2], digit: Digit) -> Step {
    let [Some(from), Some(to)] = sets.map(|set| set.holding(board, digit).next()) else {
        return step;
    };
    let digits = step.digits | Digits::only(digit);
    step.marking(digits).linking(&[(from, digit), (to, digit)], false)
}

/// Builds the step. Its reason is a line for each set and then `argument`, which is given the
/// eliminated digits.
fn step(
    grade: Grade,
    sets: &[&Als],
    targets: Vec<Candidate>,
    argument: impl Fn(&Wording, String) -> String + Send + Sync + 'static,
) -> Step {
    let cells: Vec<_> = sets.iter().flat_map(|set| set.cells.clone()).collect();
    let digits: Vec<_> = sets.iter().map(|set| set.digits).collect();
    let mut step = Step::new(grade.plus(cells.len() as u8), cells.clone(), move |words, step| {
        let lines = step.parts.iter().zip(&digits).map(|((name, cells), &digits)| {
            let (name, named) = (capitalise((*name).into()), words.cells(cells, "and"));
            let (verb, conjunction) =
                if cells.len() == 1 { ("is", "or") } else { ("holds all but one of", "and") };
            format!("{name}, {named}, {verb} {}\n", words.digits(digits, conjunction))
        });
        let lost = step.eliminate.iter().map(|&(_, digit)| digit).collect();
        lines.collect::<String>() + &argument(words, words.digits(lost, "and"))
    });
    for (name, set) in ["set A", "set B", "set C"].into_iter().zip(sets) {
        step = step.labelling(name, set.cells.clone());
    }
    let lost = targets.iter().map(|&(_, digit)| digit).collect();
    step.marking(lost).relying_on_cells(cells).eliminating(targets)
}
