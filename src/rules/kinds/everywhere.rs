//! Rules about every two cells that are a certain move apart.

use std::collections::HashSet;

use super::prelude::*;
use crate::rules::argument::cell_at;
use crate::rules::{Datum, Rule};

const SIDE_BY_SIDE: &[(i64, i64)] = &[(0, 1), (1, 0)];

pub const KINDS: &[Kind] = &[
    Kind {
        form: "anti-knight",
        caption: "Cells a knight's move apart hold different digits",
        clash: "Two {x}s a knight's move apart: {a} and {b}",
        subject: Subject::Equality,
        lower: |rule| forbid(rule, &[(1, -2), (1, 2), (2, -1), (2, 1)], |_| false, |x, y| x == y),
        ..Kind::DEFAULT
    },
    Kind {
        form: "anti-king",
        caption: "Cells a king's move apart hold different digits",
        clash: "Two {x}s a king's move apart: {a} and {b}",
        subject: Subject::Equality,
        lower: |rule| {
            let mut pairs = pairs_by_moves(rule, &[(1, -1), (1, 1), (0, 1), (1, 0)]);
            pairs.retain(|&(one, other)| !rule.base().share_a_line(one, other));
            rule.pairs(pairs, |x, y| x != y);
            Ok(())
        },
        ..Kind::DEFAULT
    },
    Kind {
        form: "non-consecutive",
        caption: "Cells side by side never hold consecutive digits",
        clash: "{x} and {y} side by side: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, |_| false, |x, y| x.abs_diff(y) == 1),
        ..Kind::DEFAULT
    },
    Kind {
        form: "all-differences",
        caption: "Cells side by side with no dot never hold consecutive digits",
        clash: "{x} and {y} side by side with no dot: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_dot, |x, y| x.abs_diff(y) == 1),
        ..Kind::DEFAULT
    },
    Kind {
        form: "all-ratios",
        caption: "Of cells side by side with no dot, neither is twice the other",
        clash: "{x} and {y} side by side with no dot: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_dot, |x, y| x == 2 * y || y == 2 * x),
        ..Kind::DEFAULT
    },
    Kind {
        form: "all-xv",
        caption: "Cells side by side with no X or V never add up to 10 or 5",
        clash: "{x} and {y} side by side with no X or V: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_letter, |x, y| [5, 10].contains(&(x + y))),
        ..Kind::DEFAULT
    },
];

fn is_dot(rule: &Rule) -> bool {
    ["difference", "ratio"].contains(&rule.name())
}

fn is_letter(rule: &Rule) -> bool {
    let total = rule.arguments().first().and_then(Datum::as_integer);
    rule.name() == "sum" && matches!(total, Some(5 | 10))
}

/// Forbids `barred` digits in any two cells that are one of `moves` apart. A pair is exempt if a
/// rule that satisfies `is_mark`, such as a dot, is on just those two cells.
fn forbid(
    rule: &mut Lowering,
    moves: &[(i64, i64)],
    is_mark: fn(&Rule) -> bool,
    barred: fn(i64, i64) -> bool,
) -> Result<()> {
    let cell = |datum: &Datum| cell_at(datum.as_coordinates()?, rule.layout);
    let cells_of = |mark: &Rule| match mark.arguments() {
        [_, one, other] => cell(one).zip(cell(other)).map(|(a, b)| (a.min(b), a.max(b))),
        _ => None,
    };
    let marked: HashSet<_> =
        rule.stated.iter().filter(|&r| is_mark(r)).filter_map(cells_of).collect();
    let mut pairs = pairs_by_moves(rule, moves);
    pairs.retain(|pair| !marked.contains(pair));
    rule.pairs(pairs, |x, y| !barred(x, y));
    Ok(())
}

/// Each cell with each other that is one of `moves` from it, as rows down and columns to the right.
fn pairs_by_moves(rule: &Lowering, moves: &[(i64, i64)]) -> Vec<(Cell, Cell)> {
    let from =
        |cell| moves.iter().filter_map(move |&step| Some((cell, rule.cell_from(cell, step)?)));
    rule.layout.cells().flat_map(from).collect()
}
