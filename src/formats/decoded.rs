//! What is decoded from a link, a game id or a program's file.

use crate::model::{About, Cell, Grid};
use crate::rules::{Datum, Rule, default_box};

pub struct Decoded {
    pub grid: Grid,
    /// The setter's clues, where `grid` holds a player's digits too.
    pub clues: Option<Grid>,
    pub rules: Vec<Rule>,
    pub about: About,
}

impl Decoded {
    pub fn new(grid: Grid, rules: Vec<Rule>) -> Self {
        Self { grid, clues: None, rules, about: About::default() }
    }

    pub fn with_clues(self, clues: Grid) -> Self {
        Self { clues: Some(clues).filter(|clues| clues.digits() != self.grid.digits()), ..self }
    }
}

/// The cells that have each label, in the order in which the labels first come.
pub fn groups<T: PartialEq>(labels: impl IntoIterator<Item = Option<T>>) -> Vec<(T, Vec<Cell>)> {
    let mut groups: Vec<(T, Vec<Cell>)> = Vec::new();
    for (cell, label) in labels.into_iter().enumerate() {
        let Some(label) = label else { continue };
        match groups.iter_mut().find(|group| group.0 == label) {
            Some(group) => group.1.push(cell),
            None => groups.push((label, vec![cell])),
        }
    }
    groups
}

/// A cage, or a region if it has no total.
pub fn cage(total: usize, cells: &[Cell], side: usize) -> Rule {
    let cells = cells.iter().map(|&cell| Datum::cell_at(cell, side));
    match total {
        0 => Rule::new("region", cells),
        _ => Rule::new("cage", [Datum::integer(total as i64)].into_iter().chain(cells)),
    }
}

/// The rule for boxes of this shape, unless they are the default.
pub fn box_rule((rows, columns): (usize, usize)) -> Option<Rule> {
    let rule = || Rule::new("box", [rows, columns].map(|it| Datum::integer(it as i64)));
    (default_box(rows * columns) != Some((rows, columns))).then(rule)
}

/// The rules that put `pieces` in place of the default boxes.
pub fn box_rules(pieces: &[Vec<Cell>], side: usize) -> Vec<Rule> {
    if pieces.len() != side || pieces.iter().any(|piece| piece.len() != side) {
        let regions = pieces.iter().map(|piece| cage(0, piece, side));
        return [Rule::new("latin", [])].into_iter().chain(regions).collect();
    }
    let mut map = vec![0; side * side];
    for (index, piece) in pieces.iter().enumerate() {
        piece.iter().for_each(|&cell| map[cell] = index);
    }
    let columns = map.iter().take(side).take_while(|&&piece| piece == 0).count().max(1);
    let rows = side / columns;
    if map
        .iter()
        .enumerate()
        .all(|(cell, &it)| it == cell / side / rows * rows + cell % side / columns)
    {
        let is_latin = rows == 1 || columns == 1;
        return Vec::from_iter(if is_latin {
            Some(Rule::new("latin", []))
        } else {
            box_rule((rows, columns))
        });
    }
    let letter = |&piece: &usize| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456"[piece]);
    let rows: Vec<String> = map.chunks(side).map(|row| row.iter().map(letter).collect()).collect();
    vec![Rule::new("jigsaw", [Datum::String(rows.join(" "))])]
}
