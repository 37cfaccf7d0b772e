//! A scene as text. A thick line is the ground of the cells and the edges that it crosses.

mod canvas;
mod edges;
mod layout;

use self::canvas::Canvas;
pub use self::canvas::Run;
use self::edges::Edges;
use self::layout::{Layout, MARGIN};
use super::caption::{tag, tagged_roles};
use super::ink::Ink;
use super::scene::Scene;
use crate::model::{Cell, Symbols};
use crate::rules::{Point, Role, Shape};

pub struct TextPicture {
    pub runs: Vec<Run>,
    /// The column and the row of the middle of each cell.
    pub centres: Vec<(usize, usize)>,
}

/// Draws as large as fits in so many `columns` and `rows`, or else as small as it can.
pub fn draw_as_text(scene: &Scene, columns: usize, rows: usize) -> TextPicture {
    let mut drawing = Drawing::new(scene, columns, rows);
    Edges { scene, layout: &drawing.layout, canvas: &mut drawing.canvas }.draw();
    for cell in scene.grid.cells() {
        drawing.tint(cell, scene.grounds[cell]);
    }
    if let Some(cell) = scene.cursor.filter(|&cell| scene.grounds[cell] != Ink::Selected) {
        drawing.tint(cell, Ink::Equal);
    }
    scene.shapes().for_each(|(role, shape)| drawing.draw_shape(*role, shape));
    scene.grid.cells().for_each(|cell| drawing.draw_cell(cell));
    let Drawing { canvas, layout, .. } = drawing;
    let centre = |cell| layout.spot(Point::centre(cell, scene.side()));
    TextPicture { runs: canvas.runs(), centres: scene.grid.cells().map(centre).collect() }
}

struct Drawing<'s> {
    scene: &'s Scene<'s>,
    layout: Layout,
    canvas: Canvas,
    tagged: Vec<Role>,
}

impl<'s> Drawing<'s> {
    fn new(scene: &'s Scene<'s>, columns: usize, rows: usize) -> Self {
        let (layout, [_, _, bottom, right]) = (Layout::new(scene, columns, rows), scene.margins());
        let side = scene.side() as f32;
        let (column, row) = layout.spot(Point { x: side, y: side });
        let mut canvas =
            Canvas::new(column + 1 + MARGIN * usize::from(right), row + 1 + usize::from(bottom));
        for number in (1..=scene.side()).filter(|_| scene.has_labels) {
            let along = number as f32 - 0.5;
            let (column, row) = layout.spot(Point { x: along, y: along });
            canvas.write((column - 1, 0), &format!("{number:>2}"), Ink::Note);
            canvas.write((0, row), &format!("{number:>2}"), Ink::Note);
        }
        Self { scene, layout, canvas, tagged: tagged_roles(scene.rules) }
    }

    fn tint(&mut self, cell: Cell, ground: Ink) {
        let (column, row) = self.layout.spot(Point::centre(cell, self.scene.side()));
        let (across, down) = (self.layout.width / 2, self.layout.height / 2);
        for row in row - down..=row + down {
            (column - across..=column + across).for_each(|it| self.canvas.tint((it, row), ground));
        }
    }

    /// Tints a cell for a rule. Of a cell that is already highlighted, only the middle is tinted.
    fn tint_for(&mut self, at: Point, role: Role) {
        match self.scene.cell_at(at).map(|cell| (cell, self.scene.grounds[cell])) {
            Some((cell, Ink::Paper | Ink::Peer)) => self.tint(cell, Ink::Rule(role)),
            _ => self.canvas.tint(self.layout.spot(at), Ink::Rule(role)),
        }
    }

    fn enclose(&mut self, from: Point, to: Point, [open, close]: [&str; 2]) {
        let ((left, top), (right, bottom)) = (self.layout.spot(from), self.layout.spot(to));
        let reach = if self.scene.cell_at(from).is_some() { self.layout.width / 2 } else { return };
        self.canvas.write((left.min(right) - reach, top.min(bottom)), open, Ink::Text);
        self.canvas.write((left.max(right) + reach, top.max(bottom)), close, Ink::Text);
    }

    fn draw_shape(&mut self, role: Role, shape: &Shape) {
        match *shape {
            Shape::Line(ref points) | Shape::Arrow(ref points) => {
                self.draw_line(role, points, matches!(shape, Shape::Arrow(_)));
            }
            Shape::Ring { from, .. } if matches!(role, Role::WhiteDot | Role::BlackDot) => {
                let dot = if role == Role::WhiteDot { "○" } else { "●" };
                self.canvas.write(self.layout.spot(from), dot, Ink::Text);
            }
            Shape::Ring { from, to, radius } if radius > 0.3 => self.enclose(from, to, ["(", ")"]),
            Shape::Square { centre, .. } => self.enclose(centre, centre, ["[", "]"]),
            Shape::Ring { .. } | Shape::Outline(_) => {}
            Shape::Tint(ref cells) => {
                let side = self.scene.side();
                cells.iter().for_each(|&cell| self.tint_for(Point::centre(cell, side), role));
            }
            Shape::Label { at, ref text } => self.draw_label(role, at, text),
        }
    }

    /// The line's direction is drawn on each edge that it crosses, so that it can be followed
    /// without colours.
    fn draw_line(&mut self, role: Role, points: &[Point], has_head: bool) {
        let way = |from: Point, to: Point, signs: &'static str| {
            let third = |length: f32| 1 + i32::from(length > 0.05) - i32::from(length < -0.05);
            let index = 3 * third(to.y - from.y) + third(to.x - from.x);
            signs.chars().nth(index as usize).map(String::from).unwrap_or_default()
        };
        let is_short = |from: Point, to: Point| (to.x - from.x).hypot(to.y - from.y) < 0.4;
        match *points {
            [one, tip, other] if is_short(one, tip) => {
                let wedge = way(one.halfway(other), tip, " ^ < > v ");
                return self.canvas.write(self.layout.spot(tip), &wedge, Ink::Text);
            }
            [from, to] if is_short(from, to) => {
                let arrow = way(from, to, "↖↑↗← →↙↓↘");
                return self.canvas.write(self.layout.spot(from.halfway(to)), &arrow, Ink::Text);
            }
            _ => {}
        }
        let inside = |at: f32| at.floor().clamp(0.0, self.scene.side() as f32 - 1.0) + 0.5;
        let centres =
            Vec::from_iter(points.iter().map(|at| Point { x: inside(at.x), y: inside(at.y) }));
        for (index, pair) in centres.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            let steps = 2.0 * (to.x - from.x).abs().max((to.y - from.y).abs());
            for step in 0..=steps as usize {
                let share = step as f32 / steps.max(1.0);
                let at = from.moved((to.x - from.x) * share, (to.y - from.y) * share);
                let is_last = has_head && index + 2 == centres.len();
                let sign = match tag(role).filter(|_| index == 0 && self.tagged.contains(&role)) {
                    Some(letter) => letter.into(),
                    None => way(
                        from,
                        to,
                        if is_last {
                            "↖↑↗← →↙↓↘"
                        } else {
                            "╲║╱═ ═╱║╲"
                        },
                    ),
                };
                if step % 2 == 1 {
                    self.canvas.write(self.layout.spot(at), &sign, Ink::Text);
                }
                match tag(role) {
                    Some(_) if step % 2 == 0 => self.tint_for(at, role),
                    Some(_) => self.canvas.tint(self.layout.spot(at), Ink::Rule(role)),
                    None => {}
                }
            }
        }
    }

    /// A label inside a cell goes on the edge above it or below it, after any other there.
    fn draw_label(&mut self, role: Role, at: Point, text: &str) {
        let (ink, text) = (Ink::Rule(role), text.replace(' ', ""));
        let (mut column, row) = match role {
            Role::CornerTotal => {
                let (column, row) = self.layout.spot(Point { x: at.x.floor(), y: at.y.round() });
                (column + 1, row)
            }
            _ => {
                let edge = |at: f32| {
                    if (at - at.round()).abs() < 0.3 { at.round() } else { at.floor() + 0.5 }
                };
                let (column, row) = self.layout.spot(Point { x: edge(at.x), y: edge(at.y) });
                (column.saturating_sub(text.len() / 2), row)
            }
        };
        while self.canvas.has_ink((column, row), ink) {
            column += 1;
        }
        self.canvas.write((column, row), &text, ink);
    }

    fn draw_cell(&mut self, cell: Cell) {
        let (scene, width, height) = (self.scene, self.layout.width, self.layout.height);
        let (column, row) = self.layout.spot(Point::centre(cell, scene.side()));
        if let Some(digit) = scene.grid.given(cell) {
            let symbol = scene.grid.symbols.write(digit);
            return self.canvas.write(
                (column + 1 - symbol.len(), row),
                &symbol,
                scene.digit_ink(cell),
            );
        }
        let mut notes = Vec::from_iter(scene.notes_of(cell).iter());
        let is_cut = height == 1 && notes.len() > width;
        if is_cut {
            notes.sort_by_key(|&digit| scene.stress((cell, digit)).is_none());
            notes.truncate(width - 1);
            notes.sort_unstable();
            self.canvas.write((column + width / 2, row), "…", Ink::Note);
        }
        // Notes run together, so each must be one character.
        let symbols = match scene.grid.symbols {
            Symbols::Numbers => Symbols::From(1),
            own => own,
        };
        let first = column - (notes.len() + usize::from(is_cut)) / 2;
        for (index, &digit) in notes.iter().enumerate() {
            let place = usize::from(digit) - 1;
            let spot = if height == 1 {
                (first + index, row)
            } else {
                (column + 2 * (place % 3) - 2, row + place / 3 - 1)
            };
            let ink = scene.stress((cell, digit)).unwrap_or(Ink::Note);
            self.canvas.write(spot, &symbols.write(digit), ink);
        }
    }
}
