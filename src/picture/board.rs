//! A scene as a figure.

use super::figure::{Figure, Paint, Text};
use super::ink::Ink;
use super::outline::outline;
use super::scene::{Candidate, Scene};
use super::shapes::{Layer, draw_layer};
use crate::model::Cell;
use crate::rules::{Point, RegionKind, Role};

const PADDING: f32 = 0.12;
const LABEL_WIDTH: f32 = 0.45;
const WALL: f32 = 0.06;

pub fn draw(scene: &Scene) -> Figure {
    let [top, left, bottom, right] = scene.margins().map(|has_clues| f32::from(has_clues) * 0.9);
    let (side, labels) = (scene.side() as f32, f32::from(scene.has_labels) * LABEL_WIDTH);
    let mut figure = Figure::new(
        Point { x: -left - labels - PADDING, y: -top - labels - PADDING },
        Point { x: side + right + PADDING, y: side + bottom + PADDING },
    );
    let centre = |cell| Point::centre(cell, scene.side());
    for (cell, &ink) in scene.grounds.iter().enumerate().filter(|&(_, &ink)| ink != Ink::Paper) {
        figure.rectangle(centre(cell), 1.0, 1.0, Paint::fill(ink));
    }
    for layer in [Layer::Shading, Layer::ThickLines] {
        draw_layer(&mut figure, scene, layer);
    }
    draw_grid(&mut figure, scene);
    draw_layer(&mut figure, scene, Layer::ThinLines);
    if let Some(cell) = scene.cursor {
        figure.rectangle(centre(cell), 0.98, 0.98, Paint::stroke(Ink::Cursor, 0.1));
    }
    draw_layer(&mut figure, scene, Layer::Signs);
    for number in (1..=scene.side()).filter(|_| scene.has_labels) {
        let (along, away) = (number as f32 - 0.5, LABEL_WIDTH / 2.0 + 0.05);
        for at in [Point { x: along, y: -top - away }, Point { x: -left - away, y: along }] {
            figure.text(Text::new(number.to_string(), at, 0.28, Ink::Note));
        }
    }
    for (cell, digit) in scene.grid.givens() {
        let ink = scene.digit_ink(cell);
        figure
            .text(Text::new(scene.grid.symbols.write(digit), centre(cell), 0.62, ink).within(0.66));
        if ink == Ink::Conflict {
            figure.disc(centre(cell), 0.38, Paint::stroke(ink, 0.04));
        }
    }
    Notes::new(scene).draw(&mut figure);
    figure
}

fn draw_grid(figure: &mut Figure, scene: &Scene) {
    let (side, thin) = (scene.side() as f32, Paint::stroke(Ink::Grid, 0.02));
    for at in (1..scene.side()).map(|line| line as f32) {
        figure.line([Point { x: at, y: 0.0 }, Point { x: at, y: side }], thin);
        figure.line([Point { x: 0.0, y: at }, Point { x: side, y: at }], thin);
    }
    let boxes = scene.rules.regions().iter().filter(|region| region.kind == RegionKind::Box);
    let all = Vec::from_iter(scene.grid.cells());
    for cells in boxes.map(|region| &region.cells).chain([&all]) {
        for points in outline(cells, scene.side(), 0.0) {
            figure.line(points, Paint::stroke(Ink::Text, WALL));
        }
    }
}

/// Each candidate has a place of its own in its cell, clear of any outline and corner total.
struct Notes<'s> {
    scene: &'s Scene<'s>,
    columns: usize,
    /// The first place, from the centre of a cell, and the steps to the others.
    first: Point,
    step: Point,
}

impl<'s> Notes<'s> {
    fn new(scene: &'s Scene<'s>) -> Self {
        let has_corners = scene.shapes().any(|(role, _)| *role == Role::CornerTotal);
        let (top, inset) = if has_corners { (0.28, 0.12) } else { (0.06, 0.06) };
        let columns = (scene.side() - 1).isqrt() + 1;
        let rows = scene.side().div_ceil(columns);
        let step =
            Point { x: (1.0 - 2.0 * inset) / columns as f32, y: (1.0 - top - inset) / rows as f32 };
        let first = Point { x: inset + step.x / 2.0 - 0.5, y: top + step.y / 2.0 - 0.5 };
        Self { scene, columns, first, step }
    }

    fn place(&self, (cell, digit): Candidate) -> Point {
        let index = usize::from(digit) - 1;
        let (across, down) = ((index % self.columns) as f32, (index / self.columns) as f32);
        (Point::centre(cell, self.scene.side()).moved(self.first.x, self.first.y))
            .moved(across * self.step.x, down * self.step.y)
    }

    fn size(&self) -> f32 {
        self.step.y.min(self.step.x).min(0.29) * 0.95
    }

    fn text(&self, note: Candidate, ink: Ink) -> Text {
        let words = self.scene.grid.symbols.write(note.1);
        Text::new(words, self.place(note), self.size(), ink).within(0.95 * self.step.x)
    }

    fn draw(&self, figure: &mut Figure) {
        let (scene, radius) = (self.scene, 0.58 * self.size());
        for &(from, to, is_strong) in &scene.links {
            self.draw_link(figure, self.place(from), self.place(to), is_strong);
        }
        let notes = (scene.grid.cells())
            .flat_map(|cell| scene.notes_of(cell).iter().map(move |digit| (cell, digit)));
        for note in notes.clone().filter(|&note| scene.stress(note).is_none()) {
            figure.text(Text { slot: Some(self.step), ..self.text(note, Ink::Note) });
        }
        for (note, ink) in notes.filter_map(|note| Some((note, scene.stress(note)?))) {
            let at = self.place(note);
            figure.disc(at, radius, Paint::fill(ink));
            figure.text(self.text(note, Ink::Paper));
            // Colour alone would not tell what goes from what stays.
            if ink == Ink::Eliminated {
                let ends = [at.moved(-radius, radius), at.moved(radius, -radius)];
                figure.line(ends, Paint::stroke(ink, 0.03));
            }
        }
        for (cell, name) in &scene.names {
            self.draw_name(figure, *cell, name);
        }
    }

    /// A link bends, so that those along one row do not hide each other or its candidates.
    fn draw_link(&self, figure: &mut Figure, from: Point, to: Point, is_strong: bool) {
        let (right, down) = (to.x - from.x, to.y - from.y);
        // Between neighbouring candidates it must loop out to be seen at all.
        let length = right.hypot(down);
        let bend = (0.45 / length).min(if length < 0.45 { 1.5 } else { 0.3 });
        let pull = from.halfway(to).moved(down * bend, -right * bend);
        let [from, to] = [from, to].map(|end| end.towards(pull, 0.6 * self.size()));
        let along = |one: Point, other: Point, share: f32| {
            one.moved((other.x - one.x) * share, (other.y - one.y) * share)
        };
        let curve: [_; 11] = std::array::from_fn(|index| {
            let share = index as f32 / 10.0;
            along(along(from, pull, share), along(pull, to, share), share)
        });
        let paint = Paint::stroke(Ink::Link, 0.035);
        figure.line(curve, if is_strong { paint } else { paint.dashed(0.07) });
        figure.arrowhead(pull, to, 0.09, paint);
    }

    fn draw_name(&self, figure: &mut Figure, cell: Cell, name: &str) {
        let at = Point::centre(cell, self.scene.side()).moved(0.0, 0.5);
        figure.labels([(Text::new(name, at, 0.2, Ink::Paper).within(0.95), Ink::Link)]);
    }
}
