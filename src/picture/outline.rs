//! The edge of a set of cells.

use std::collections::HashSet;

use crate::model::Cell;
use crate::rules::Point;

/// Right, down, left and up: each is a right turn from the one before.
const WAYS: [(i32, i32); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

/// The closed lines that run `inset` inside the edge of `cells`.
pub fn outline(cells: &[Cell], side: usize, inset: f32) -> Vec<Vec<Point>> {
    let places =
        Vec::from_iter(cells.iter().map(|cell| ((cell % side) as i32, (cell / side) as i32)));
    let inside: HashSet<_> = places.iter().copied().collect();
    let step = |(x, y): (i32, i32), way: usize| (x + WAYS[way % 4].0, y + WAYS[way % 4].1);
    let (mut walked, mut lines) = (HashSet::new(), Vec::new());
    // The walk keeps the edge on its left, and notes a corner at each turn.
    for (mut place, mut way) in places.iter().flat_map(|&it| (0..4).map(move |way| (it, way))) {
        let mut corners = Vec::new();
        while !inside.contains(&step(place, way + 3)) && walked.insert((place, way)) {
            let (ahead, (forward, left)) = (step(place, way), (WAYS[way], WAYS[(way + 3) % 4]));
            let centre = Point { x: place.0 as f32 + 0.5, y: place.1 as f32 + 0.5 };
            let corner = |along: f32| {
                let aside = 0.5 - inset;
                (centre.moved(forward.0 as f32 * along, forward.1 as f32 * along))
                    .moved(left.0 as f32 * aside, left.1 as f32 * aside)
            };
            if !inside.contains(&ahead) {
                corners.push(corner(0.5 - inset));
                way = (way + 1) % 4;
            } else if inside.contains(&step(ahead, way + 3)) {
                corners.push(corner(0.5 + inset));
                (place, way) = (step(ahead, way + 3), (way + 3) % 4);
            } else {
                place = ahead;
            }
        }
        if let Some(&first) = corners.first() {
            corners.push(first);
            lines.push(corners);
        }
    }
    lines
}
