//! Rules about every two cells that are a certain move apart.

use std::collections::HashSet;

use super::prelude::*;
use crate::rules::Rule;

const SIDE_BY_SIDE: &[(i64, i64)] = &[(0, 1), (1, 0)];

pub const KINDS: &[Kind] = &[
    Kind {
        form: "anti-knight",
        key: "Cells a knight's move apart hold different digits",
        fault: "Two {x}s a knight's move apart: {a} and {b}",
        lower: |rule| forbid(rule, &[(1, -2), (1, 2), (2, -1), (2, 1)], |_| false, |x, y| x == y),
    },
    Kind {
        form: "anti-king",
        key: "Cells a king's move apart hold different digits",
        fault: "Two {x}s a king's move apart: {a} and {b}",
        lower: |rule| forbid(rule, &[(1, -1), (1, 1)], |_| false, |x, y| x == y),
    },
    Kind {
        form: "non-consecutive",
        key: "Cells side by side never hold consecutive digits",
        fault: "{x} and {y} side by side: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, |_| false, |x, y| x.abs_diff(y) == 1),
    },
    Kind {
        form: "all-differences",
        key: "Cells side by side with no dot never hold consecutive digits",
        fault: "{x} and {y} side by side with no dot: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_dot, |x, y| x.abs_diff(y) == 1),
    },
    Kind {
        form: "all-ratios",
        key: "Of cells side by side with no dot, neither is twice the other",
        fault: "{x} and {y} side by side with no dot: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_dot, |x, y| x == 2 * y || y == 2 * x),
    },
    Kind {
        form: "all-xv",
        key: "Cells side by side with no X or V never add up to 10 or 5",
        fault: "{x} and {y} side by side with no X or V: {a} and {b}",
        lower: |rule| forbid(rule, SIDE_BY_SIDE, is_letter, |x, y| [5, 10].contains(&(x + y))),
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
    let cell =
        |datum: &Datum| datum.as_square().and_then(|(row, column)| rule.cell_at(row, column));
    let cells_of = |mark: &Rule| match mark.arguments() {
        [_, one, other] => cell(one).zip(cell(other)).map(|(a, b)| (a.min(b), a.max(b))),
        _ => None,
    };
    let marked: HashSet<_> =
        rule.stated.iter().filter(|&r| is_mark(r)).filter_map(cells_of).collect();
    let mut pairs = Vec::new();
    for cell in 0..rule.side * rule.side {
        let others = moves.iter().filter_map(|&leap| rule.cell_from(cell, leap));
        pairs.extend(others.map(|other| (cell, other)).filter(|pair| !marked.contains(pair)));
    }
    rule.pairs(pairs, |x, y| !barred(x, y));
    Ok(())
}
