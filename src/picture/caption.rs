//! What the rules mean, in words below the board.

use super::figure::{Figure, Paint, Text};
use super::ink::Ink;
use crate::rules::{Point, Role, Rules, Shape};

pub const LINE_WIDTH: f32 = 0.24;

/// How many letters of a caption fit in the width of its board.
const COLUMNS: usize = 66;

/// The letter that marks a kind of line, for the kinds that otherwise differ only in colour.
pub fn tag(role: Role) -> Option<char> {
    if let Role::Line(pen) = role { Some(pen.letter) } else { None }
}

fn thick_line(rules: &Rules, rule: usize) -> Option<Role> {
    let lines = rules.shapes(rule).iter().filter(|(_, shape)| matches!(shape, Shape::Line(_)));
    lines.map(|&(role, _)| role).find(|&role| tag(role).is_some())
}

/// The kinds of line that bear their letter: all of them, if there are two or more.
pub fn tagged_roles(rules: &Rules) -> Vec<Role> {
    let roles = Vec::from_iter(key(rules).into_iter().filter_map(|(role, _)| role));
    if roles.len() > 1 { roles } else { Vec::new() }
}

/// A sentence on each kind of rule, with the role of its line if it has one.
pub fn key(rules: &Rules) -> Vec<(Option<Role>, &str)> {
    let mut key = Vec::new();
    for (rule, stated) in rules.stated().iter().enumerate() {
        // The picture itself shows a board's size and its rectangular boxes.
        let is_evident =
            stated.name() == "size" || stated.shapes_boxes() && rules.box_shape().is_some();
        if !is_evident && key.iter().all(|&(_, sentence)| sentence != rules.caption(rule)) {
            key.push((thick_line(rules, rule), rules.caption(rule)));
        }
    }
    key
}

/// `figure`, with the key to `rules` below it.
pub fn captioned(mut figure: Figure, rules: &Rules) -> Figure {
    let (size, tagged) = (figure.width() / 37.0, tagged_roles(rules));
    for (role, sentence) in key(rules) {
        let start = Point { x: figure.top_left.x + size / 2.0, y: figure.bottom_right.y + size };
        let indent = if role.is_some() { 3.0 * size } else { 0.0 };
        if let Some(role) = role {
            let ends = [start.moved(size / 2.0, 0.0), start.moved(2.0 * size, 0.0)];
            figure.line(ends, Paint::stroke(Ink::Rule(role), size));
            let letter = tag(role).filter(|_| tagged.contains(&role));
            letter.into_iter().for_each(|letter| {
                figure.text(Text::new(letter, ends[0].halfway(ends[1]), 0.9 * size, Ink::Text));
            });
        }
        for (index, line) in wrap(&format!("{sentence}."), COLUMNS).into_iter().enumerate() {
            let at = start.moved(indent, 1.25 * size * index as f32);
            figure.text(Text { is_centred: false, ..Text::new(line, at, size, Ink::Text) });
            figure.bottom_right.y = at.y + 0.7 * size;
        }
    }
    figure
}

fn wrap(sentence: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
