//! Rules that mark the edge between two cells.

use super::prelude::*;

const MISFIT: &str = "{x} and {y} do not fit {rule}";

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(greater CELL CELL)",
        key: "A wedge between two cells points at the lower digit",
        fault: "{a} is not above {b}",
        lower: greater,
    },
    Kind {
        form: "(difference N CELL CELL)",
        key: "Digits joined by a white dot differ by 1, or by the number beside it",
        fault: MISFIT,
        lower: |rule| {
            let gap = rule.number(0)?;
            dot(rule, "white", Role::WhiteDot, (gap != 1).then_some(gap), |x, y| {
                (x - y).abs() == gap
            })
        },
    },
    Kind {
        form: "(ratio N CELL CELL)",
        key: "Of digits joined by a black dot, one is 2 times the other, or the number beside it",
        fault: MISFIT,
        lower: |rule| {
            let factor = rule.number(1)?;
            let holds = |x, y| x == factor * y || y == factor * x;
            dot(rule, "black", Role::BlackDot, (factor != 2).then_some(factor), holds)
        },
    },
    Kind {
        form: "(sum N CELL...)",
        key: "Digits joined by X add up to 10, by V to 5, and in an outline marked = to its total",
        fault: "The digits in {rule} make {sum}",
        lower: sum,
    },
];

fn are_side_by_side(rule: &Lowering, one: Cell, other: Cell) -> bool {
    [(0, 1), (1, 0)]
        .iter()
        .any(|&step| rule.cell_from(one.min(other), step) == Some(one.max(other)))
}

/// Where a mark between two cells goes. Cells that share no edge are joined by a line.
fn meeting_point(rule: &mut Lowering, one: Cell, other: Cell) -> Point {
    if !are_side_by_side(rule, one, other) {
        rule.draw(Role::Arrow, Shape::Line(rule.centres(&[one, other])));
    }
    rule.centre(one).halfway(rule.centre(other))
}

fn greater(rule: &mut Lowering) -> Result<()> {
    let cells = rule.cells(0..)?;
    let (high, low) = (cells[0], cells[1]);
    rule.call(format!("the sign between {} and {}", rule.name(high), rule.name(low)));
    let middle = meeting_point(rule, high, low);
    let (tip, back) =
        (middle.towards(rule.centre(low), 0.1), middle.towards(rule.centre(high), 0.1));
    let (right, down) = (1.4 * (tip.y - middle.y), 1.4 * (middle.x - tip.x));
    rule.draw(
        Role::Arrow,
        Shape::Line(vec![back.moved(right, down), tip, back.moved(-right, -down)]),
    );
    rule.pairs([(high, low)], |x, y| x > y);
    Ok(())
}

fn dot(
    rule: &mut Lowering,
    colour: &str,
    role: Role,
    unusual: Option<i64>,
    holds: impl Fn(i64, i64) -> bool,
) -> Result<()> {
    let cells = rule.cells(1..)?;
    let (one, other) = (cells[0], cells[1]);
    rule.call(format!("the {colour} dot between {} and {}", rule.name(one), rule.name(other)));
    let middle = meeting_point(rule, one, other);
    rule.draw(role, Shape::circle(middle, 0.11));
    if let Some(number) = unusual {
        let is_across = one / rule.side == other / rule.side;
        let at = if is_across { middle.moved(0.0, -0.27) } else { middle.moved(0.27, 0.0) };
        rule.label(Role::Sign, at, number);
    }
    rule.pairs([(one, other)], holds);
    Ok(())
}

fn sum(rule: &mut Lowering) -> Result<()> {
    let (total, cells) = (rule.number(0)?, rule.cells(1..)?);
    rule.call(format!("the sum of {total} at {}", rule.name(cells[0])));
    match (&cells[..], total) {
        (&[one, other], 5 | 10) if are_side_by_side(rule, one, other) => {
            let middle = meeting_point(rule, one, other);
            rule.label(Role::Sign, middle, if total == 5 { "V" } else { "X" });
        }
        _ => {
            let outlined = sorted(&cells);
            rule.label_corner(outlined[0], format!("={total}"));
            rule.draw(Role::Cage, Shape::Outline(outlined));
        }
    }
    rule.sum(weighted(&cells, 1), total);
    Ok(())
}
