//! Rules that take the place of the default boxes. They are lowered before the others.

use super::prelude::*;
use crate::rules::boxes::Boxes;
use crate::rules::rule::Rule;

pub const NAMES: [&str; 3] = ["latin", "box", "jigsaw"];

impl Rule {
    /// Whether it takes the place of the default boxes.
    pub fn shapes_boxes(&self) -> bool {
        NAMES.contains(&self.name())
    }
}

pub const KINDS: &[Kind] = &[
    Kind { form: "latin", key: "There are no boxes", fault: BROKEN, lower: latin },
    Kind {
        form: "(box ROWS COLUMNS)",
        key: "Each box holds every digit",
        fault: BROKEN,
        lower: rectangles,
    },
    Kind {
        form: "(jigsaw MAP)",
        key: "Each outlined piece holds every digit",
        fault: BROKEN,
        lower: jigsaw,
    },
];

fn latin(rule: &mut Lowering) -> Result<()> {
    rule.lowered.boxes = Boxes::default();
    Ok(())
}

fn rectangles(rule: &mut Lowering) -> Result<()> {
    let [rows, columns] = [0, 1].map(|index| rule.arguments()[index].as_integer().unwrap_or(0));
    let side = rule.side;
    if rows < 1 || rows.checked_mul(columns) != Some(side as i64) {
        return Err(Error::unreadable(format!(
            "A box of {rows} by {columns} does not hold {side} cells"
        )));
    }
    // A box one cell thick is a row or a column again.
    let shape = (rows > 1 && columns > 1).then_some((rows as usize, columns as usize));
    rule.lowered.boxes = Boxes::rectangles(shape);
    Ok(())
}

fn jigsaw(rule: &mut Lowering) -> Result<()> {
    let (map, side) = (rule.arguments()[0].text().unwrap_or_default(), rule.side);
    let letters = || map.chars().filter(|letter| !letter.is_whitespace());
    let count = letters().count();
    if count != side * side {
        return Err(Error::unreadable(format!(
            "The jigsaw map has {count} letters for {} cells",
            side * side
        )));
    }
    let mut pieces: Vec<(char, Vec<Cell>)> = Vec::new();
    for (cell, letter) in letters().enumerate() {
        match pieces.iter_mut().find(|(name, _)| *name == letter) {
            Some((_, cells)) => cells.push(cell),
            None => pieces.push((letter, vec![cell])),
        }
    }
    if let Some((letter, cells)) = pieces.iter().find(|(_, cells)| cells.len() != side) {
        return Err(Error::unreadable(format!(
            "Jigsaw piece {letter} has {} cells, not {side}",
            cells.len()
        )));
    }
    let pieces = pieces.into_iter().map(|(_, cells)| cells).collect();
    rule.lowered.boxes = Boxes { shape: None, pieces };
    Ok(())
}
