//! Lines whose digits are added up.

use super::prelude::*;

/// The most cells in an arrow's head: no line adds up to a number with more digits.
const MAX_HEAD: usize = 5;

/// Up to this many stretches with one sum are all compared with each other.
const FEW_STRETCHES: usize = 6;

const UNEQUAL: &str = "The sums on {rule} cannot be equal";

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(arrow HEAD CELL...)",
        key: "The digits on an arrow add up to the number in its circle or pill",
        fault: "The digits on {rule} cannot add up to its head",
        lower: arrow,
    },
    Kind {
        form: "(double-arrow CELL...)",
        key: "The digits on a line with an arrowhead at each circle add up to those in the two",
        fault: "The digits on {rule} cannot add up to its ends",
        lower: double_arrow,
    },
    Kind {
        form: "(zipper CELL...)",
        key: "Cells equally far from the middle of a lavender line have one sum, which a middle \
              cell holds",
        fault: UNEQUAL,
        lower: zipper,
    },
    Kind {
        form: "(region-sum CELL...)",
        key: "Each stretch of a blue line within one box has the same sum",
        fault: UNEQUAL,
        lower: region_sum,
    },
    Kind {
        form: "(sum-line N CELL...)",
        key: "An olive line splits into stretches that each add up to its number",
        fault: "The digits on {rule} do not split into its sums",
        lower: sum_line,
    },
];

const HEAD_RADIUS: f32 = 0.4;

/// An arrow along `points`, which stops `short` of the last.
fn shaft(mut points: Vec<Point>, short: f32) -> Shape {
    if let [.., before, last] = &mut points[..] {
        *last = last.towards(*before, short);
    }
    Shape::Arrow(points)
}

fn arrow(rule: &mut Lowering) -> Result<()> {
    let first = &rule.arguments()[..1];
    let is_cell = first[0].as_square().is_some();
    let head =
        rule.cells_in(if is_cell { first } else { first[0].as_list().unwrap_or_default() })?;
    let cells = rule.cells(1..)?;
    if head.len() > MAX_HEAD {
        return rule.malformed(&format!("a head has at most {MAX_HEAD} cells"));
    }
    rule.call(format!(
        "the arrow from {} to {}",
        rule.name(head[0]),
        rule.name(cells[cells.len() - 1])
    ));
    let side = rule.side;
    let distance = |cell: &&Cell| {
        (*cell / side).abs_diff(cells[0] / side) + (*cell % side).abs_diff(cells[0] % side)
    };
    let start = head.iter().min_by_key(distance).copied();
    let path: Vec<_> = start.into_iter().chain(cells.iter().copied()).collect();
    rule.draw(Role::Arrow, shaft(rule.centres(&path), 0.0));
    let (from, to) = (rule.centre(head[0]), rule.centre(head[head.len() - 1]));
    rule.draw(Role::Arrow, Shape::Ring { from, to, radius: HEAD_RADIUS });
    let number = head.iter().rev().zip(0..).map(|(&cell, place)| (cell, -(10i64.pow(place))));
    rule.sum(weighted(&cells, 1).chain(number), 0);
    Ok(())
}

fn double_arrow(rule: &mut Lowering) -> Result<()> {
    let cells = rule.cells(0..)?;
    let &[first, ref inner @ .., last] = &cells[..] else {
        return rule.malformed("it needs two ends");
    };
    rule.call(format!("the double arrow from {}", rule.name(first)));
    let forwards = rule.centres(&cells);
    let backwards = forwards.iter().rev().copied().collect();
    for points in [forwards, backwards] {
        rule.draw(Role::Arrow, shaft(points, HEAD_RADIUS));
    }
    for end in [first, last] {
        rule.draw(Role::Arrow, Shape::circle(rule.centre(end), HEAD_RADIUS));
    }
    rule.sum(weighted(inner, 1).chain([(first, -1), (last, -1)]), 0);
    Ok(())
}

/// The shortest stretch bounds the sum best, so each is compared at least with that one.
fn equal_sums(rule: &mut Lowering, mut stretches: Vec<Vec<Cell>>) {
    stretches.sort_by_key(Vec::len);
    let compared = if stretches.len() <= FEW_STRETCHES { stretches.len() } else { 1 };
    for (index, first) in stretches.iter().enumerate().take(compared) {
        for second in &stretches[index + 1..] {
            rule.sum(weighted(second, 1).chain(weighted(first, -1)), 0);
        }
    }
}

fn zipper(rule: &mut Lowering) -> Result<()> {
    let cells = rule.line(0.., "zipper line", Role::Zipper)?;
    let (half, last) = (cells.len() / 2, cells.len() - 1);
    let middle = rule.centre(cells[half]).halfway(rule.centre(cells[last - half]));
    rule.draw(Role::Zipper, Shape::circle(middle, 0.25));
    let mut stretches: Vec<_> =
        (0..half).map(|index| vec![cells[index], cells[last - index]]).collect();
    stretches.extend((cells.len() % 2 == 1).then(|| vec![cells[half]]));
    equal_sums(rule, stretches);
    Ok(())
}

fn region_sum(rule: &mut Lowering) -> Result<()> {
    let cells = rule.line(0.., "region-sum line", Role::RegionSum)?;
    let boxes = &rule.lowered.boxes;
    if boxes.pieces.is_empty() {
        return rule.refuse("needs boxes");
    }
    let stretches = cells.chunk_by(|&one, &next| boxes.holding(one) == boxes.holding(next));
    equal_sums(rule, stretches.map(<[_]>::to_vec).collect());
    Ok(())
}

fn sum_line(rule: &mut Lowering) -> Result<()> {
    let (total, cells) = (rule.number(1)?, rule.line(1.., "sum line", Role::OtherLine)?);
    rule.label_corner(cells[0], total);
    // Two cells of one row or column cannot each hold half of the total. An automaton that knows
    // this prunes much more, for one more state in a layer.
    let are_in_line = |pair: &[Cell]| {
        (pair[0] / rule.side == pair[1] / rule.side) != (pair[0] % rule.side == pair[1] % rule.side)
    };
    let next_differs = Vec::from_iter(cells.windows(2).map(are_in_line).chain([false]));
    let step = |(sum, barred): (i64, i64), index: usize, digit| {
        let is_half = sum == 0 && 2 * digit == total && next_differs[index];
        (sum + digit <= total && digit != barred)
            .then_some(((sum + digit) % total, if is_half { digit } else { 0 }))
    };
    rule.automaton(cells, (0, 0), step, |(sum, _)| sum == 0)
}
