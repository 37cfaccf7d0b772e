//! Rules about single cells, and about lists of cells that form no line.

use super::prelude::*;

/// The most digits in all the rows of an `allowed`.
const MAX_ALLOWED: usize = 100_000;

const BARRED: &str = "{x} in {a} breaks {rule}";

pub const KINDS: &[Kind] = &[
    Kind {
        form: "(digits (D...) CELL...)",
        key: "A cell with small digits holds one of them",
        fault: BARRED,
        lower: digits,
    },
    Kind {
        form: "(odd CELL...)",
        key: "A cell with a grey disc holds an odd digit",
        fault: "{x} in {a} is not odd",
        lower: |rule| parity(rule, "odd", 1, |centre| Shape::circle(centre, 0.38)),
    },
    Kind {
        form: "(even CELL...)",
        key: "A cell with a grey square holds an even digit",
        fault: "{x} in {a} is not even",
        lower: |rule| parity(rule, "even", 0, |centre| Shape::Square { centre, width: 0.74 }),
    },
    Kind {
        form: "(minimum CELL...)",
        key: "A shaded cell marked min is lower than the plain cells beside it",
        fault: "The minimum {a} is not below {b}",
        lower: |rule| extreme(rule, "minimum", |own, other| own < other),
    },
    Kind {
        form: "(maximum CELL...)",
        key: "A shaded cell marked max is higher than the plain cells beside it",
        fault: "The maximum {a} is not above {b}",
        lower: |rule| extreme(rule, "maximum", |own, other| own > other),
    },
    Kind {
        form: "(indexer KIND CELL...)",
        key: "A red cell tells in which column (C), row (R) or place of its box (B) the number \
              of its own stands",
        fault: "{x} in {a} and {y} in {b} break {rule}",
        lower: indexer,
    },
    Kind {
        form: "(quadruple CELL D...)",
        key: "The digits in a circle stand in the four cells around it",
        fault: "The digits leave no room for those of {rule}",
        lower: quadruple,
    },
    Kind {
        form: "(clone (CELL...) (CELL...))",
        key: "Shaded shapes with the same name hold the same digits, in the same places",
        fault: "{a} and {b} differ in {rule}",
        lower: clone,
    },
    Kind {
        form: "(allowed ((D...)...) CELL...)",
        key: "The cells of an outline marked * obey a rule of the setter's own",
        fault: BROKEN,
        lower: allowed,
    },
];

fn digits_in(rule: &Lowering, list: &[Datum]) -> Result<Vec<Digit>> {
    list.iter().map(|datum| rule.digit(datum)).collect()
}

fn list<'a>(rule: &Lowering<'a>, index: usize) -> &'a [Datum] {
    rule.arguments()[index].as_list().unwrap_or_default()
}

/// Digits for a label: parted by spaces only where some take two signs.
fn spell(rule: &Lowering, digits: impl Iterator<Item = Digit>) -> String {
    let digits: Vec<_> = digits.map(|digit| digit.to_string()).collect();
    digits.join(if rule.side > 9 { " " } else { "" })
}

fn digits(rule: &mut Lowering) -> Result<()> {
    let digits: Digits = digits_in(rule, list(rule, 0))?.into_iter().collect();
    let (cells, text) = (rule.cells(1..)?, spell(rule, digits.iter()));
    rule.call(format!("the pencil marks at {}", rule.name(cells[0])));
    for &cell in &cells {
        rule.label(Role::CornerTotal, rule.centre(cell).moved(0.0, 0.33), &text);
    }
    rule.digits(cells, digits);
    Ok(())
}

fn parity(
    rule: &mut Lowering,
    word: &str,
    remainder: Digit,
    shape: fn(Point) -> Shape,
) -> Result<()> {
    let cells = rule.cells(0..)?;
    rule.call(format!("the {word} cells from {}", rule.name(cells[0])));
    cells.iter().for_each(|&cell| rule.draw(Role::Shade, shape(rule.centre(cell))));
    let digits = Digits::all(rule.side).iter().filter(|digit| digit % 2 == remainder);
    rule.digits(cells, digits.collect());
    Ok(())
}

fn extreme(rule: &mut Lowering, noun: &str, holds: fn(i64, i64) -> bool) -> Result<()> {
    let (cells, mut pairs) = (sorted(&rule.cells(0..)?), Vec::new());
    rule.call(format!("the {noun} rule from {}", rule.name(cells[0])));
    rule.draw(Role::Shade, Shape::Tint(cells.clone()));
    for &cell in &cells {
        rule.label_corner(cell, &noun[..3]);
        let beside = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|step| rule.cell_from(cell, step));
        let plain =
            beside.into_iter().flatten().filter(|other| cells.binary_search(other).is_err());
        pairs.extend(plain.map(|other| (cell, other)));
    }
    rule.pairs(pairs, holds);
    Ok(())
}

fn indexer(rule: &mut Lowering) -> Result<()> {
    const HOUSES: [&str; 3] = ["column", "row", "box"];
    let kind = rule.choice(&rule.arguments()[0], &HOUSES)?;
    let (cells, side) = (sorted(&rule.cells(1..)?), rule.side);
    rule.call(format!("the {} indexer rule from {}", HOUSES[kind], rule.name(cells[0])));
    rule.draw(Role::Indexer, Shape::Tint(cells.clone()));
    // Indexers at the same position in their houses are grouped, so that they share tables.
    let mut by_place = vec![Vec::new(); side];
    for &cell in &cells {
        rule.label_corner(cell, ["C", "R", "B"][kind]);
        let house: Vec<_> = match (kind, rule.lowered.boxes.holding(cell)) {
            (0, _) => (0..side).map(|column| cell / side * side + column).collect(),
            (1, _) => (0..side).map(|row| row * side + cell % side).collect(),
            (_, Some(piece)) => piece.to_vec(),
            (_, None) => return rule.refuse("needs boxes"),
        };
        by_place[house.partition_point(|&other| other < cell)].push((cell, house));
    }
    for (own, pointers) in (1..).zip(by_place).filter(|(_, pointers)| !pointers.is_empty()) {
        points_at(rule, own, &pointers);
    }
    Ok(())
}

fn quadruple(rule: &mut Lowering) -> Result<()> {
    let corner = rule.cells_in(&rule.arguments()[..1])?[0];
    let digits = digits_in(rule, &rule.arguments()[1..])?;
    let Some(last) = rule.cell_from(corner, (1, 1)).filter(|_| digits.len() <= 4) else {
        return rule.malformed("it takes the top left cell of a 2x2 square, and up to four digits");
    };
    rule.call(format!("the quadruple at {}", rule.name(corner)));
    let centre = rule.centre(corner).moved(0.5, 0.5);
    rule.draw(Role::WhiteDot, Shape::circle(centre, 0.3));
    let lines = digits.len().div_ceil(2);
    for (line, pair) in digits.chunks(2).enumerate() {
        let down = 0.24 * line as f32 - 0.12 * (lines - 1) as f32;
        rule.label(Role::Sign, centre.moved(0.0, down), spell(rule, pair.iter().copied()));
    }
    // A state has a bit for each of the digits that is yet to come.
    let step = |wanted: u32, _, digit| {
        let is_wanted =
            |&index: &usize| wanted >> index & 1 == 1 && i64::from(digits[index]) == digit;
        Some((0..digits.len()).find(is_wanted).map_or(wanted, |index| wanted ^ 1 << index))
    };
    let square = vec![corner, corner + 1, last - 1, last];
    rule.automaton(square, (1 << digits.len()) - 1, step, |wanted| wanted == 0)
}

fn clone(rule: &mut Lowering) -> Result<()> {
    let (first, second) = (rule.cells_in(list(rule, 0))?, rule.cells_in(list(rule, 1))?);
    if first.is_empty() || first.len() != second.len() {
        return rule.malformed("the two lists must have as many cells, and some");
    }
    let name = rule.name(first[0]);
    for cells in [&first, &second] {
        rule.draw(Role::Shade, Shape::Tint(sorted(cells)));
        rule.label_corner(cells[0], &name);
    }
    rule.call(format!("the clone at {name}"));
    rule.pairs(first.into_iter().zip(second), |x, y| x == y);
    Ok(())
}

fn allowed(rule: &mut Lowering) -> Result<()> {
    let (cells, listed) = (rule.cells(1..)?, list(rule, 0));
    if listed.len() * cells.len() > MAX_ALLOWED {
        return Err(Error::TooLarge(format!("An allowed lists over {MAX_ALLOWED} digits")));
    }
    let row = |row: &Datum| digits_in(rule, row.as_list().unwrap_or_default());
    let mut rows = listed.iter().map(row).collect::<Result<Vec<_>>>()?;
    if rows.iter().any(|row| row.len() != cells.len()) {
        return rule.malformed("each row must have a digit for each cell");
    }
    rule.call(format!("the list of allowed rows at {}", rule.name(cells[0])));
    rule.draw(Role::Cage, Shape::Outline(sorted(&cells)));
    rule.label_corner(cells[0], "*");
    if let [first, second] = cells[..] {
        let mut seconds = vec![Digits::NONE; rule.side + 1];
        rows.iter().for_each(|row| seconds[usize::from(row[0])] |= Digits::only(row[1]));
        rule.pairs([(first, second)], |x, y| seconds[x as usize].contains(y as Digit));
        return Ok(());
    }
    // A state is the run of sorted rows that start with the digits so far.
    rows.sort_unstable();
    let step = |(from, to): (usize, usize), index: usize, digit: i64| {
        let past =
            |digit| from + rows[from..to].partition_point(|row| i64::from(row[index]) <= digit);
        Some((past(digit - 1), past(digit))).filter(|(from, to)| from < to)
    };
    rule.automaton(cells, (0, rows.len()), step, |_| true)
}
