//! What the rules mean, in words below the board.

use super::board::draw;
use super::figure::{Figure, Paint, TextMark};
use super::ink::Ink;
use super::scene::Scene;
use crate::rules::{Point, Role, Rules, Shape};

/// How many letters of a caption fit in the width of its board.
const COLUMNS: usize = 66;

/// The letter that marks a kind of line, for the kinds that otherwise differ only in colour.
pub fn tag(role: Role) -> Option<char> {
    if let Role::Line(pen) = role { Some(pen.letter) } else { None }
}

/// The role of the coloured line that `rule` draws, if any.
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

/// The figure of `scene`, with the key to its rules below it.
pub fn draw_captioned(scene: &Scene) -> Figure {
    let (mut figure, tagged) = (draw(scene), tagged_roles(scene.rules));
    let size = figure.width() / 37.0;
    let known = key(scene.rules).into_iter().map(|(role, words)| (role, format!("{words}.")));
    for (role, sentence) in known.chain(scene.unread.iter().map(|text| (None, text.clone()))) {
        let mut at = Point { x: figure.top_left.x + size / 2.0, y: figure.bottom_right.y + size };
        if let Some(role) = role {
            let ends = [at.moved(size / 2.0, 0.0), at.moved(2.0 * size, 0.0)];
            figure.line(ends, Paint::stroke(Ink::Rule(role), size));
            if let Some(letter) = tag(role).filter(|_| tagged.contains(&role)) {
                figure.text(TextMark::new(letter, ends[0].halfway(ends[1]), 0.9 * size, Ink::Text));
            }
            at.x += 3.0 * size;
        }
        for line in wrap(&sentence) {
            figure.text(TextMark { is_centred: false, ..TextMark::new(line, at, size, Ink::Text) });
            figure.bottom_right.y = at.y + 0.7 * size;
            at.y += 1.25 * size;
        }
    }
    figure
}

/// The lines of a caption. They break at a space where there is one.
fn wrap(mut rest: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    while let Some((limit, _)) = rest.char_indices().nth(COLUMNS) {
        let (line, after) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push(line);
        rest = after.trim_start();
    }
    lines.push(rest);
    lines
}
