//! Clues outside the board.

use super::prelude::*;
use crate::rules::Coordinates;
use crate::rules::argument::cell_at;

/// With up to this many digits, a state records those seen, so that none repeats. With more there
/// would be too many states.
const FEW_DIGITS: usize = 9;

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(little-killer N EDGE WAY)",
        caption: "A number with an arrow is the sum of the diagonal that it points along",
        clash: "The digits of {rule} make {sum}",
        lower: little_killer,
        ..Kind::DEFAULT
    },
    Kind {
        form: "(sandwich N EDGE)",
        caption: "A number outside is the sum of the digits between the lowest and the highest",
        lower: sandwich,
        ..Kind::DEFAULT
    },
    Kind {
        form: "(x-sum N EDGE)",
        caption: "A number outside, in a circle, is the sum of the first X digits, where X is the \
                  first",
        lower: x_sum,
        ..Kind::DEFAULT
    },
    Kind {
        form: "(skyscraper N EDGE)",
        caption: "A number outside, in a square, counts the digits that are higher than all before \
                  them",
        lower: skyscraper,
        ..Kind::DEFAULT
    },
    Kind {
        form: "(numbered-room D EDGE)",
        caption: "A number outside, after #, is the Xth digit, where X is the first",
        clash: "{x} in {a} and {y} in {b} break {rule}",
        lower: numbered_room,
        ..Kind::DEFAULT
    },
];

/// A clue, where it is drawn, and the cells that it looks along.
struct Sightline {
    clue: i64,
    at: Point,
    cells: Vec<Cell>,
}

/// Looks from `edge` by `step`, as far as there are cells. With no step it looks straight across
/// one subgrid.
fn look(
    rule: &mut Lowering,
    noun: &str,
    (clue, (row, column)): (i64, Coordinates),
    step: Option<(i64, i64)>,
) -> Result<Sightline> {
    let beyond = (rule.layout.rows() as i64 + 1, rule.layout.columns() as i64 + 1);
    let inwards = |line: i64, beyond: i64| i64::from(line == 0) - i64::from(line == beyond);
    let across = (inwards(row, beyond.0), inwards(column, beyond.1));
    let is_near = (0..=beyond.0).contains(&row) && (0..=beyond.1).contains(&column);
    if !is_near || across == (0, 0) || step.is_none() && across.0 != 0 && across.1 != 0 {
        return rule.malformed(&format!("r{row}c{column} is not just outside a row or a column"));
    }
    let ((down, right), subgrid) = (step.unwrap_or(across), rule.base().subgrids[0]);
    let mut cells: Vec<_> =
        (1..).map_while(|n| cell_at((row + n * down, column + n * right), rule.layout)).collect();
    if step.is_none() {
        cells.truncate(if down == 0 { subgrid.columns } else { subgrid.rows });
    }
    if cells.is_empty() {
        return rule.malformed("it points away from the board");
    }
    rule.set_phrase(format!("the {noun} of {clue} at r{row}c{column}"));
    Ok(Sightline { clue, at: Point { x: column as f32 - 0.5, y: row as f32 - 0.5 }, cells })
}

fn look_across(rule: &mut Lowering, noun: &str) -> Result<Sightline> {
    look(rule, noun, rule.arguments(), None)
}

fn little_killer(rule: &mut Lowering) -> Result<()> {
    let (total, edge, way): (i64, Coordinates, String) = rule.arguments();
    let sign = |is_positive| if is_positive { 1 } else { -1 };
    let step = (sign(way.starts_with("down")), sign(way.ends_with("right")));
    let Sightline { at, cells, .. } = look(rule, "little killer", (total, edge), Some(step))?;
    let first = rule.centre(cells[0]);
    rule.label(Role::OutsideClue, at, total);
    rule.draw(
        Role::OutsideClue,
        Shape::Arrow(vec![at.towards(first, 0.38), at.towards(first, 0.66)]),
    );
    rule.sum(weighted(&cells, 1), total);
    Ok(())
}

/// Part of a row or a column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stretch {
    /// What it still lacks of its sum.
    wanted: i64,
    /// A bit for each value in it, if repeats are looked for.
    seen: Option<u64>,
}

impl Stretch {
    fn new(rule: &Lowering, total: i64) -> Self {
        let bars_repeats = rule.base().has_lines && rule.layout.digit_count() <= FEW_DIGITS;
        Self { wanted: total, seen: bars_repeats.then_some(0) }
    }

    fn with(self, value: i64) -> Option<Self> {
        let fits = value <= self.wanted && self.seen.is_none_or(|seen| seen >> value & 1 == 0);
        let seen = self.seen.map(|seen| seen | 1 << value);
        fits.then_some(Self { wanted: self.wanted - value, seen })
    }
}

fn sandwich(rule: &mut Lowering) -> Result<()> {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Phase {
        Before,
        /// Between the lowest and the highest value, with the one of those that is yet to come.
        Inside(Stretch, i64),
        After,
    }
    let Sightline { clue, at, cells } = look_across(rule, "sandwich")?;
    let ((low, high), empty) = (rule.value_range(), Stretch::new(rule, clue));
    if low == high {
        return rule.refuse("needs two digits");
    }
    rule.label(Role::OutsideClue, at, clue);
    let step = |state, _, value| match (state, value == low || value == high) {
        (Phase::Before, true) => Some(Phase::Inside(empty, low + high - value)),
        (Phase::Inside(filling, crust), true) => {
            (filling.wanted == 0 && value == crust).then_some(Phase::After)
        }
        (Phase::Inside(filling, crust), false) => Some(Phase::Inside(filling.with(value)?, crust)),
        (Phase::After, true) => None,
        (Phase::Before | Phase::After, false) => Some(state),
    };
    rule.automaton(cells, Phase::Before, step, |state| state == Phase::After)
}

fn x_sum(rule: &mut Lowering) -> Result<()> {
    let Sightline { clue, at, cells } = look_across(rule, "X-sum")?;
    let ((low, high), differ) = (rule.value_range(), rule.base().has_lines);
    rule.draw(Role::Arrow, Shape::circle(at, 0.4));
    rule.label(Role::OutsideClue, at, clue);
    // A state is the stretch, and how many more cells it has.
    let step = |(stretch, left): (Stretch, i64), index, value: i64| {
        if index > 0 && left == 0 {
            return Some((Stretch { wanted: 0, seen: None }, 0));
        }
        let (stretch, left) =
            (stretch.with(value)?, if index == 0 { value.max(1) } else { left } - 1);
        let spread = if differ { left * (left - 1) / 2 } else { 0 };
        let sums = left * low + spread..=left * high - spread;
        sums.contains(&stretch.wanted).then_some((stretch, left))
    };
    rule.automaton(cells, (Stretch::new(rule, clue), 0), step, |(_, left)| left == 0)
}

fn skyscraper(rule: &mut Lowering) -> Result<()> {
    let Sightline { clue, at, cells } = look_across(rule, "skyscraper clue")?;
    let (low, differ) = (rule.value_range().0, rule.base().has_lines);
    rule.draw(Role::Arrow, Shape::Square { centre: at, width: 0.76 });
    rule.label(Role::OutsideClue, at, clue);
    // A state is the highest value so far, and how many have been seen. A 0 is never seen.
    let step = |(highest, seen): (i64, i64), index: usize, value: i64| {
        let (next, seen) = (highest.max(value), seen + i64::from(value > highest.max(0)));
        let has_repeat = value == highest || next < low + index as i64;
        (seen <= clue && !(differ && has_repeat)).then_some((next, seen))
    };
    rule.automaton(cells, (-1, 0), step, |(_, seen)| seen == clue)
}

fn numbered_room(rule: &mut Lowering) -> Result<()> {
    let Sightline { clue, at, cells } = look_across(rule, "numbered room")?;
    rule.label(Role::OutsideClue, at, format!("#{clue}"));
    let pointer = (cells[0], cells.into_iter().map(Some).collect());
    points_at(rule, clue, &[pointer], rule.base().has_lines);
    Ok(())
}
