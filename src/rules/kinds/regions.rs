//! Rules that add regions.

use super::prelude::*;
use crate::rules::primitive::distinct::{sets_with_sum, sum_range};
use crate::rules::region::{Region, partition};

pub const KINDS: &[Kind] = &[
    Kind {
        form: "diagonal (diagonal down) (diagonal up)",
        key: "A marked diagonal holds every digit",
        fault: BROKEN,
        lower: diagonal,
    },
    Kind {
        form: "windows",
        key: "Each shaded window holds every digit",
        fault: BROKEN,
        lower: windows,
    },
    Kind {
        form: "disjoint",
        key: "No digit has the same place in two boxes",
        fault: BROKEN,
        lower: disjoint,
    },
    Kind {
        form: "(region CELL...)",
        key: "No digit repeats in a shaded region",
        fault: BROKEN,
        lower: region,
    },
    Kind {
        form: "(cage SUM CELL...)",
        key: "The digits in a cage differ, and add up to its total",
        fault: "The digits in {rule} make {sum}",
        lower: cage,
    },
];

fn diagonal(rule: &mut Lowering) -> Result<()> {
    let (side, way) = (rule.side, rule.arguments().first().and_then(Datum::text));
    let length = side as f32;
    if way != Some("up") {
        rule.distinct(RegionKind::Diagonal, (0..side).map(|row| row * (side + 1)).collect(), None);
        let ends = vec![Point { x: 0.0, y: 0.0 }, Point { x: length, y: length }];
        rule.draw(Role::Diagonal, Shape::Line(ends));
    }
    if way != Some("down") {
        rule.distinct(RegionKind::Diagonal, (1..=side).map(|row| row * (side - 1)).collect(), None);
        let ends = vec![Point { x: 0.0, y: length }, Point { x: length, y: 0.0 }];
        rule.draw(Role::Diagonal, Shape::Line(ends));
    }
    rule.call(match way {
        None => "the diagonals".into(),
        Some("down") => "the diagonal from r1c1".into(),
        Some(_) => format!("the diagonal from r{side}c1"),
    });
    Ok(())
}

fn box_shape(rule: &Lowering) -> Result<(usize, usize)> {
    rule.lowered.boxes.shape.map_or_else(|| rule.refuse("needs rectangular boxes"), Ok)
}

/// Boxes set one cell in from the edge and one cell apart.
fn windows(rule: &mut Lowering) -> Result<()> {
    let (width, columns) = box_shape(rule)?;
    if width != columns {
        return rule.refuse("needs square boxes");
    }
    // The rows and columns between the windows count as one more band, the last. Its cells form the
    // hidden houses.
    let gaps = width - 1;
    let band = |line: usize| if line.is_multiple_of(width + 1) { gaps } else { line / (width + 1) };
    let groups = partition(rule.side, |row, column| band(row) * width + band(column));
    for (index, cells) in groups.into_iter().enumerate() {
        if index / width == gaps || index % width == gaps {
            let house = Region::new(RegionKind::Window, cells, Some(rule.index));
            rule.lowered.hidden_houses.push(house);
        } else {
            rule.draw(Role::Shade, Shape::Tint(cells.clone()));
            rule.distinct(RegionKind::Window, cells, None);
        }
    }
    Ok(())
}

fn disjoint(rule: &mut Lowering) -> Result<()> {
    let (rows, columns) = box_shape(rule)?;
    for cells in partition(rule.side, |row, column| row % rows * columns + column % columns) {
        rule.distinct(RegionKind::Disjoint, cells, None);
    }
    Ok(())
}

/// The cells from argument `first` on, in reading order. There must be a digit for each.
fn different_cells(rule: &Lowering, noun: &str, first: usize) -> Result<Vec<Cell>> {
    let (count, side) = (rule.arguments().len() - first, rule.side);
    if count > side {
        return Err(Error::unreadable(format!("A {noun} takes 1 to {side} cells, not {count}")));
    }
    let mut cells = rule.cells(first..)?;
    cells.sort_unstable();
    match cells.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => {
            Err(Error::unreadable(format!("A {noun} names {} twice", rule.name(pair[0]))))
        }
        None => Ok(cells),
    }
}

fn region(rule: &mut Lowering) -> Result<()> {
    let cells = different_cells(rule, "region", 0)?;
    rule.call(format!("the region at {}", rule.name(cells[0])));
    rule.draw(Role::Shade, Shape::Tint(cells.clone()));
    // Without an outline, regions that touch would look like one.
    rule.draw(Role::Cage, Shape::Outline(cells.clone()));
    rule.distinct(RegionKind::Custom, cells, None);
    Ok(())
}

fn cage(rule: &mut Lowering) -> Result<()> {
    let cells = different_cells(rule, "cage", 1)?;
    let (count, total) = (cells.len(), rule.arguments()[0].as_integer().unwrap_or(0));
    let (least, most) = sum_range(count, rule.side);
    if !(least as i64..=most as i64).contains(&total) {
        return Err(Error::unreadable(format!(
            "A {count}-cell cage adds up to between {least} and {most}, not {total}"
        )));
    }
    rule.call(format!("the cage of {total} at {}", rule.name(cells[0])));
    rule.draw(Role::Cage, Shape::Outline(cells.clone()));
    rule.label_corner(cells[0], total);
    rule.sum(weighted(&cells, 1), total);
    rule.distinct(RegionKind::Cage, cells, sets_with_sum(count, total as usize, rule.side));
    Ok(())
}
