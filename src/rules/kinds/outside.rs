//! Clues outside the board.

use super::prelude::*;

/// Up to this side, a state records the digits seen, so that none repeats. On a larger board there
/// would be too many states.
const SMALL_SIDE: usize = 9;

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(little-killer N EDGE WAY)",
        key: "A number with an arrow is the sum of the diagonal that it points along",
        fault: "The digits of {rule} make {sum}",
        lower: little_killer,
    },
    Kind {
        form: "(sandwich N EDGE)",
        key: "A number outside is the sum of the digits between the lowest and the highest",
        fault: BROKEN,
        lower: sandwich,
    },
    Kind {
        form: "(x-sum N EDGE)",
        key: "A number outside, in a circle, is the sum of the first X digits, where X is the first",
        fault: BROKEN,
        lower: x_sum,
    },
    Kind {
        form: "(skyscraper N EDGE)",
        key: "A number outside, in a square, counts the digits that are higher than all before them",
        fault: BROKEN,
        lower: skyscraper,
    },
    Kind {
        form: "(numbered-room N EDGE)",
        key: "A number outside, after #, is the Xth digit, where X is the first",
        fault: "{x} in {a} and {y} in {b} break {rule}",
        lower: numbered_room,
    },
];

/// The clue's place, and the cells met from it by `step`, or straight across if there is none.
fn view(rule: &mut Lowering, noun: &str, step: Option<(i64, i64)>) -> Result<(Point, Vec<Cell>)> {
    let (row, column) = rule.arguments()[1].as_square().unwrap_or_default();
    let beyond = rule.side as i64 + 1;
    let inwards = |line: i64| i64::from(line == 0) - i64::from(line == beyond);
    let across = (inwards(row), inwards(column));
    let is_edge = across != (0, 0) && [row, column].iter().all(|line| (0..=beyond).contains(line));
    if !is_edge || step.is_none() && across.0 != 0 && across.1 != 0 {
        return rule.malformed(&format!("r{row}c{column} is not just outside a row or a column"));
    }
    let (down, right) = step.unwrap_or(across);
    let cells: Vec<_> =
        (1..).map_while(|n| rule.cell_at(row + n * down, column + n * right)).collect();
    if cells.is_empty() {
        return rule.malformed("it points away from the board");
    }
    rule.call(format!("the {noun} of {} at r{row}c{column}", rule.number(0)?));
    Ok((Point { x: column as f32 - 0.5, y: row as f32 - 0.5 }, cells))
}

fn little_killer(rule: &mut Lowering) -> Result<()> {
    let ways = ["down-right", "down-left", "up-right", "up-left"];
    let step = [(1, 1), (1, -1), (-1, 1), (-1, -1)][rule.choice(&rule.arguments()[2], &ways)?];
    let (total, (at, cells)) = (rule.number(0)?, view(rule, "little killer", Some(step))?);
    let first = rule.centre(cells[0]);
    rule.label(Role::OutsideClue, at, total);
    rule.draw(
        Role::OutsideClue,
        Shape::Arrow(vec![at.towards(first, 0.38), at.towards(first, 0.66)]),
    );
    rule.sum(weighted(&cells, 1), total);
    Ok(())
}

/// Part of a row or a column, and how much it still lacks of its sum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Run {
    wanted: i64,
    /// Empty on a large board.
    seen: Digits,
}

impl Run {
    fn with(self, digit: i64, side: usize) -> Option<Self> {
        let own = if side <= SMALL_SIDE { Digits::only(digit as Digit) } else { Digits::NONE };
        let fits = digit <= self.wanted && (self.seen & own).is_empty();
        fits.then_some(Self { wanted: self.wanted - digit, seen: self.seen | own })
    }
}

fn sandwich(rule: &mut Lowering) -> Result<()> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum State {
        Before,
        /// Between the lowest and the highest digit, with the one of those that is yet to come.
        Inside(Run, i64),
        After,
    }
    let (total, (at, cells), side) = (rule.number(0)?, view(rule, "sandwich", None)?, rule.side);
    rule.label(Role::OutsideClue, at, total);
    let step = |state, _, digit| match (state, digit == 1 || digit == side as i64) {
        (State::Before, true) => {
            Some(State::Inside(Run { wanted: total, seen: Digits::NONE }, side as i64 + 1 - digit))
        }
        (State::Inside(run, crust), true) => {
            (run.wanted == 0 && digit == crust).then_some(State::After)
        }
        (State::Inside(run, crust), false) => Some(State::Inside(run.with(digit, side)?, crust)),
        (State::After, true) => None,
        (State::Before | State::After, false) => Some(state),
    };
    rule.automaton(cells, State::Before, step, |state| state == State::After)
}

fn x_sum(rule: &mut Lowering) -> Result<()> {
    let (total, (at, cells), side) = (rule.number(0)?, view(rule, "X-sum", None)?, rule.side);
    rule.draw(Role::Arrow, Shape::circle(at, 0.4));
    rule.label(Role::OutsideClue, at, total);
    // A state is the run, and how many more cells it has.
    let step = |(run, left): (Run, i64), index, digit| {
        if index > 0 && left == 0 {
            return Some((Run { wanted: 0, seen: Digits::NONE }, 0));
        }
        let (run, left) = (run.with(digit, side)?, if index == 0 { digit } else { left } - 1);
        let least = left * (left + 1) / 2;
        (least..=left * (side as i64 + 1) - least).contains(&run.wanted).then_some((run, left))
    };
    rule.automaton(cells, (Run { wanted: total, seen: Digits::NONE }, 0), step, |_| true)
}

fn skyscraper(rule: &mut Lowering) -> Result<()> {
    let (count, (at, cells), side) =
        (rule.number(0)?, view(rule, "skyscraper clue", None)?, rule.side);
    rule.draw(Role::Arrow, Shape::Square { centre: at, width: 0.76 });
    rule.label(Role::OutsideClue, at, count);
    // The digits differ, so the highest so far is at least their number.
    let step = |(highest, seen): (i64, i64), index: usize, digit: i64| {
        let (next, seen) = (highest.max(digit), seen + i64::from(digit > highest));
        (digit != highest && next > index as i64 && seen <= count).then_some((next, seen))
    };
    rule.automaton(cells, (0, 0), step, |state| state == (side as i64, count))
}

fn numbered_room(rule: &mut Lowering) -> Result<()> {
    let (digit, (at, cells)) =
        (rule.digit(&rule.arguments()[0])?, view(rule, "numbered room", None)?);
    rule.label(Role::OutsideClue, at, format!("#{digit}"));
    points_at(rule, digit.into(), &[(cells[0], cells)]);
    Ok(())
}
