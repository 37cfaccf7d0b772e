//! What is decoded from a link, a game id or a program's file.

use crate::model::{About, Cell, Grid, Layout};
use crate::rules::{Argument, Datum, Rule, default_box};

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

    pub fn setter_grid(&self) -> &Grid {
        self.clues.as_ref().unwrap_or(&self.grid)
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

/// A cage, or a region if its total is 0.
pub fn cage(total: usize, cells: &[Cell], layout: &Layout) -> Rule {
    match total {
        0 => Rule::of("region", layout, [Argument::cells(cells)]),
        _ => Rule::of("cage", layout, [Argument::Number(total as i64), Argument::cells(cells)]),
    }
}

/// The rule for boxes of this shape, unless they are the default.
pub fn box_rule((rows, columns): (usize, usize)) -> Option<Rule> {
    let rule = || Rule::new("box", [rows, columns].map(|it| Datum::integer(it as i64)));
    (default_box(rows * columns) != Some((rows, columns))).then(rule)
}

/// Whether `pieces` part the board into houses, so that they can be its boxes.
pub fn are_boxes(pieces: &[Vec<Cell>], layout: &Layout) -> bool {
    let size = layout.digit_count();
    pieces.len() * size == layout.area() && pieces.iter().all(|piece| piece.len() == size)
}

/// The rules that put `pieces`, as [`groups`] orders them, in place of a square's default boxes.
pub fn box_rules(pieces: &[Vec<Cell>], layout: &Layout) -> Vec<Rule> {
    let latin = Rule::new("latin", []);
    if !are_boxes(pieces, layout) {
        return [latin].into_iter().chain(pieces.iter().map(|it| cage(0, it, layout))).collect();
    }
    let mut map = vec![0; layout.area()];
    for (index, piece) in pieces.iter().enumerate() {
        piece.iter().for_each(|&cell| map[cell] = index);
    }
    let columns = map[..layout.columns()].iter().take_while(|&&piece| piece == 0).count();
    let rows = layout.digit_count() / columns;
    if layout.cells().all(|cell| map[cell] == box_of(cell, (rows, columns), layout)) {
        let is_latin = rows == 1 || columns == 1;
        return Vec::from_iter(if is_latin { Some(latin) } else { box_rule((rows, columns)) });
    }
    let letter = |&piece: &usize| char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ123456"[piece]);
    let rows = map.chunks(layout.columns()).map(|row| String::from_iter(row.iter().map(letter)));
    vec![Rule::of("jigsaw", layout, [Argument::Text(Vec::from_iter(rows).join(" "))])]
}

/// The index, in reading order, of the box of this shape that holds `cell` of a square.
pub fn box_of(cell: Cell, (rows, columns): (usize, usize), layout: &Layout) -> usize {
    let (row, column) = layout.position(cell);
    row / rows * rows + column / columns
}
