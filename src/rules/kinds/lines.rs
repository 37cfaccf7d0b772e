//! Lines whose digits are compared with each other.

use super::prelude::*;

const MISFIT: &str = "{x} in {a} and {y} in {b} do not fit {rule}";

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(thermo CELL...)",
        key: "Digits rise from the bulb of a grey thermometer",
        fault: "{b} is not above {a} on {rule}",
        lower: |rule| thermometer(rule, "thermometer", Role::Thermometer, |x, y| x < y),
    },
    Kind {
        form: "(slow-thermo CELL...)",
        key: "Digits never fall from the bulb of a blue thermometer",
        fault: "{b} is below {a} on {rule}",
        lower: |rule| thermometer(rule, "slow thermometer", Role::SlowThermometer, |x, y| x <= y),
    },
    Kind {
        form: "(renban CELL...)",
        key: "A pink line holds consecutive digits, in any order",
        fault: "The digits on {rule} cannot be consecutive",
        lower: renban,
    },
    Kind {
        form: "(nabner CELL...)",
        key: "No two digits on a yellow line are equal or consecutive",
        fault: MISFIT,
        lower: nabner,
    },
    Kind {
        form: "(whisper N CELL...)",
        key: "Neighbours on a green line differ by at least half the highest digit, or its number",
        fault: "{a} and {b} are too close in value on {rule}",
        lower: whisper,
    },
    Kind {
        form: "(palindrome CELL...)",
        key: "A grey line reads the same from both ends",
        fault: "{a} and {b} differ on {rule}",
        lower: palindrome,
    },
    Kind {
        form: "(between CELL...)",
        key: "The digits on a line between two circles lie strictly between theirs",
        fault: "The digits on {rule} cannot lie between its ends",
        lower: between,
    },
    Kind {
        form: "(lockout N CELL...)",
        key: "Squares joined by a line differ by at least its number, and its digits lie outside \
              their range",
        fault: BROKEN,
        lower: lockout,
    },
    Kind {
        form: "(entropic CELL...)",
        key: "Any three cells in a row on a peach line hold a low, a middle and a high digit",
        fault: MISFIT,
        lower: entropic,
    },
    Kind {
        form: "(modular N CELL...)",
        key: "Any N cells in a row on a teal line differ modulo N, which is 3 or its number",
        fault: MISFIT,
        lower: modular,
    },
];

fn thermometer(
    rule: &mut Lowering,
    noun: &str,
    role: Role,
    holds: fn(i64, i64) -> bool,
) -> Result<()> {
    let cells = rule.line(0.., noun, role)?;
    rule.draw(role, Shape::circle(rule.centre(cells[0]), 0.38));
    rule.pairs(apart(&cells, 1), holds);
    Ok(())
}

/// The cells of a line on which no digit repeats. A line that meets itself has that cell once.
fn distinct_line(rule: &mut Lowering, noun: &str, role: Role) -> Result<Vec<Cell>> {
    let cells = sorted(&rule.line(0.., noun, role)?);
    if cells.len() > rule.side {
        return rule.malformed(&format!("it takes at most {} cells", rule.side));
    }
    Ok(cells)
}

fn renban(rule: &mut Lowering) -> Result<()> {
    let cells = distinct_line(rule, "renban line", Role::Renban)?;
    let runs =
        (0..=rule.side - cells.len()).map(|below| Digits(Digits::all(cells.len()).0 << below));
    rule.distinct(RegionKind::Line, cells.clone(), Some(runs.collect()));
    Ok(())
}

fn nabner(rule: &mut Lowering) -> Result<()> {
    let cells = distinct_line(rule, "nabner line", Role::Nabner)?;
    let pairs = (1..cells.len()).flat_map(|distance| apart(&cells, distance));
    rule.pairs(pairs, |x, y| x.abs_diff(y) > 1);
    // On larger boards the sets are too many to help.
    let is_spread = |set: &Digits| set.len() == cells.len() && set.0 & set.0 << 1 == 0;
    let sets =
        (rule.side <= 9).then(|| (0..1 << rule.side).map(Digits).filter(is_spread).collect());
    rule.distinct(RegionKind::Line, cells, sets);
    Ok(())
}

fn whisper(rule: &mut Lowering) -> Result<()> {
    let (gap, cells) = (rule.number(0)?, rule.line(1.., "whisper line", Role::Whisper)?);
    if gap != rule.side.div_ceil(2) as i64 {
        rule.label_corner(cells[0], gap);
    }
    rule.pairs(apart(&cells, 1), |x, y| (x - y).abs() >= gap);
    Ok(())
}

fn palindrome(rule: &mut Lowering) -> Result<()> {
    let cells = rule.line(0.., "palindrome", Role::Palindrome)?;
    let pairs = cells.iter().copied().zip(cells.iter().copied().rev());
    rule.pairs(pairs.take(cells.len() / 2), |x, y| x == y);
    Ok(())
}

/// A line whose inner digits must `fit` between or around its two end digits. The ends differ by at
/// least `gap`, and are drawn as `end`.
fn bounded(
    rule: &mut Lowering,
    mut cells: Vec<Cell>,
    gap: i64,
    end: fn(Point) -> Shape,
    fit: fn(i64, i64, i64) -> bool,
) -> Result<()> {
    if cells.len() < 2 {
        return rule.malformed("it needs two ends");
    }
    cells.rotate_right(1);
    cells[..2].iter().for_each(|&cell| rule.draw(Role::Arrow, end(rule.centre(cell))));
    let step = |(low, high): (i64, i64), index, digit: i64| match index {
        0 => Some((digit, digit)),
        1 => ((digit - low).abs() >= gap).then_some((low.min(digit), low.max(digit))),
        _ => fit(low, digit, high).then_some((low, high)),
    };
    rule.automaton(cells, (0, 0), step, |_| true)
}

fn between(rule: &mut Lowering) -> Result<()> {
    let cells = rule.line(0.., "between line", Role::Arrow)?;
    let circle = |centre| Shape::circle(centre, 0.4);
    bounded(rule, cells, 0, circle, |low, digit, high| low < digit && digit < high)
}

fn lockout(rule: &mut Lowering) -> Result<()> {
    let (gap, cells) = (rule.number(0)?, rule.line(1.., "lockout line", Role::Arrow)?);
    let (first, square) = (cells[0], |centre| Shape::Square { centre, width: 0.8 });
    bounded(rule, cells, gap, square, |low, digit, high| digit < low || high < digit)?;
    rule.label_corner(first, gap);
    Ok(())
}

/// Any `classes` consecutive cells hold digits of different classes, so the classes cycle.
fn cycle(rule: &mut Lowering, cells: &[Cell], classes: usize, class: impl Fn(i64) -> i64) {
    // More cells than digits cannot all differ, so longer distances add nothing.
    let near = (1..classes.min(rule.side + 1)).flat_map(|distance| apart(cells, distance));
    rule.pairs(near, |x, y| class(x) != class(y));
    rule.pairs(apart(cells, classes), |x, y| class(x) == class(y));
}

fn entropic(rule: &mut Lowering) -> Result<()> {
    if !rule.side.is_multiple_of(3) {
        return rule.refuse("needs a side that is a multiple of 3");
    }
    let (cells, third) = (rule.line(0.., "entropic line", Role::Entropic)?, rule.side as i64 / 3);
    cycle(rule, &cells, 3, |digit| (digit - 1) / third);
    Ok(())
}

fn modular(rule: &mut Lowering) -> Result<()> {
    let (modulus, cells) = (rule.number(1)?, rule.line(1.., "modular line", Role::Modular)?);
    if modulus != 3 {
        rule.label_corner(cells[0], modulus);
    }
    cycle(rule, &cells, modulus as usize, |digit| digit % modulus);
    Ok(())
}
