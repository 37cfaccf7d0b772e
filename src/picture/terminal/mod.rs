//! A scene as text. A thick line is the background of the cells and the edges that it crosses.

mod canvas;
mod edges;
mod metrics;

use self::canvas::Canvas;
pub use self::canvas::Fragment;
use self::edges::Edges;
use self::metrics::{MARGIN, Metrics};
use super::caption::{tag, tagged_roles};
use super::ink::Ink;
use super::scene::Scene;
use crate::model::{Cell, Symbols};
use crate::rules::{Point, Role, Shape};

/// Signs for the directions, as three rows of three: up and left, up, up and right, and so on.
const ARROWS: &str = "↖↑↗← →↙↓↘";
const STROKES: &str = "╲║╱═ ═╱║╲";
const WEDGES: &str = " ^ < > v ";

pub struct TextPicture {
    pub fragments: Vec<Fragment>,
    /// Where in the text the middle of each column of cells is, and that of each row.
    pub columns: Vec<usize>,
    pub rows: Vec<usize>,
}

/// Draws as large as fits in so many `columns` and `rows`, or else as small as it can.
pub fn draw_as_text(scene: &Scene, columns: usize, rows: usize) -> TextPicture {
    let mut drawing = TextDrawing::new(scene, columns, rows);
    Edges { scene, metrics: &drawing.metrics, canvas: &mut drawing.canvas }.draw();
    for cell in scene.layout().cells() {
        drawing.tint(cell, scene.backgrounds[cell]);
    }
    if let Some(cell) = scene.cursor.filter(|&cell| scene.backgrounds[cell] != Ink::Selected) {
        drawing.tint(cell, Ink::Equal);
    }
    scene.shapes().for_each(|(role, shape)| drawing.draw_shape(*role, shape));
    scene.layout().cells().for_each(|cell| drawing.draw_cell(cell));
    let middle =
        |index: usize| drawing.metrics.spot(Point { x: index as f32 + 0.5, y: index as f32 + 0.5 });
    let columns = Vec::from_iter((0..scene.layout().columns()).map(|index| middle(index).0));
    let rows = Vec::from_iter((0..scene.layout().rows()).map(|index| middle(index).1));
    if scene.has_labels {
        let mut label =
            |spot, number| drawing.canvas.write(spot, &format!("{number:>2}"), Ink::Note);
        columns.iter().zip(1..).for_each(|(column, number)| label((column - 1, 0), number));
        rows.iter().zip(1..).for_each(|(&row, number)| label((0, row), number));
    }
    TextPicture { fragments: drawing.canvas.fragments(), columns, rows }
}

/// The one of `signs` for the direction `from` one point `to` another.
fn sign_for(from: Point, to: Point, signs: &str) -> String {
    let third = |length: f32| 1 + usize::from(length > 0.05) - usize::from(length < -0.05);
    signs.chars().skip(3 * third(to.y - from.y) + third(to.x - from.x)).take(1).collect()
}

struct TextDrawing<'s> {
    scene: &'s Scene<'s>,
    metrics: Metrics,
    canvas: Canvas,
    /// The kinds of line that bear their letter.
    tagged: Vec<Role>,
}

impl<'s> TextDrawing<'s> {
    fn new(scene: &'s Scene<'s>, columns: usize, rows: usize) -> Self {
        let (metrics, [_, _, bottom, right]) =
            (Metrics::new(scene, columns, rows), scene.margins());
        let (column, row) = metrics.spot(scene.far_corner());
        let canvas =
            Canvas::new(column + 1 + MARGIN * usize::from(right), row + 1 + usize::from(bottom));
        Self { scene, metrics, canvas, tagged: tagged_roles(scene.rules) }
    }

    fn tint(&mut self, cell: Cell, background: Ink) {
        let (column, row) = self.metrics.spot(self.scene.centre(cell));
        let (across, down) = (self.metrics.width / 2, self.metrics.height / 2);
        for row in row - down..=row + down {
            for column in column - across..=column + across {
                self.canvas.tint((column, row), background);
            }
        }
    }

    /// Tints a cell for a rule. Of a cell that is already highlighted, only the middle is tinted.
    fn tint_for(&mut self, at: Point, role: Role) {
        match self.scene.cell_at(at).map(|cell| (cell, self.scene.backgrounds[cell])) {
            Some((cell, Ink::Paper | Ink::Peer)) => self.tint(cell, Ink::Rule(role)),
            _ => self.canvas.tint(self.metrics.spot(at), Ink::Rule(role)),
        }
    }

    /// Puts brackets around the cells `from` one centre `to` another.
    fn enclose(&mut self, from: Point, to: Point, [open, close]: [&str; 2]) {
        if self.scene.cell_at(from).is_none() {
            return;
        }
        let ((left, top), (right, bottom)) = (self.metrics.spot(from), self.metrics.spot(to));
        let reach = self.metrics.width / 2;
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
                self.canvas.write(self.metrics.spot(from), dot, Ink::Text);
            }
            Shape::Ring { from, to, radius } if radius > 0.3 => self.enclose(from, to, ["(", ")"]),
            Shape::Square { centre, .. } => self.enclose(centre, centre, ["[", "]"]),
            Shape::Ring { .. } | Shape::Outline(_) => {}
            Shape::Tint(ref cells) => {
                cells.iter().for_each(|&cell| self.tint_for(self.scene.centre(cell), role));
            }
            Shape::Label { at, ref text } => self.draw_label(role, at, text),
        }
    }

    fn draw_line(&mut self, role: Role, points: &[Point], has_head: bool) {
        let is_short = |from: Point, to: Point| (to.x - from.x).hypot(to.y - from.y) < 0.4;
        match *points {
            [one, tip, other] if is_short(one, tip) => {
                let wedge = sign_for(one.halfway(other), tip, WEDGES);
                self.canvas.write(self.metrics.spot(tip), &wedge, Ink::Text);
            }
            [from, to] if is_short(from, to) => {
                let arrow = sign_for(from, to, ARROWS);
                self.canvas.write(self.metrics.spot(from.halfway(to)), &arrow, Ink::Text);
            }
            _ => {
                for (index, ends) in points.windows(2).enumerate() {
                    let [from, to] = [ends[0], ends[1]].map(|end| self.nearest_centre(end));
                    let is_head = has_head && index + 2 == points.len();
                    let sign = match tag(role) {
                        Some(letter) if index == 0 && self.tagged.contains(&role) => letter.into(),
                        _ => sign_for(from, to, if is_head { ARROWS } else { STROKES }),
                    };
                    self.draw_segment(role, from, to, &sign);
                }
            }
        }
    }

    fn nearest_centre(&self, at: Point) -> Point {
        let corner = self.scene.far_corner();
        let middle = |at: f32, end: f32| at.floor().clamp(0.0, end - 1.0) + 0.5;
        Point { x: middle(at.x, corner.x), y: middle(at.y, corner.y) }
    }

    /// Puts `sign` on each edge between two centres, so that a line can be followed without colours.
    fn draw_segment(&mut self, role: Role, from: Point, to: Point, sign: &str) {
        let half_cells = 2.0 * (to.x - from.x).abs().max((to.y - from.y).abs());
        for step in 0..=half_cells as usize {
            let share = step as f32 / half_cells.max(1.0);
            let at = from.moved((to.x - from.x) * share, (to.y - from.y) * share);
            let is_on_edge = step % 2 == 1;
            if is_on_edge {
                self.canvas.write(self.metrics.spot(at), sign, Ink::Text);
            }
            match (tag(role).is_some(), is_on_edge) {
                (true, true) => self.canvas.tint(self.metrics.spot(at), Ink::Rule(role)),
                (true, false) => self.tint_for(at, role),
                (false, _) => {}
            }
        }
    }

    /// A label inside a cell goes on the edge above it or below it, after any other there.
    fn draw_label(&mut self, role: Role, at: Point, text: &str) {
        let (ink, text) = (Ink::Rule(role), text.replace(' ', ""));
        let (mut column, row) = match role {
            Role::CornerTotal => {
                let (column, row) = self.metrics.spot(Point { x: at.x.floor(), y: at.y.round() });
                (column + 1, row)
            }
            _ => {
                let edge = |at: f32| {
                    if (at - at.round()).abs() < 0.3 { at.round() } else { at.floor() + 0.5 }
                };
                let (column, row) = self.metrics.spot(Point { x: edge(at.x), y: edge(at.y) });
                (column.saturating_sub(text.len() / 2), row)
            }
        };
        while self.canvas.has_ink((column, row), ink) {
            column += 1;
        }
        self.canvas.write((column, row), &text, ink);
    }

    /// Writes the digit of `cell`, or its notes: in one row, or in a tall cell three by three.
    fn draw_cell(&mut self, cell: Cell) {
        let (scene, width, height) = (self.scene, self.metrics.width, self.metrics.height);
        let (column, row) = self.metrics.spot(scene.centre(cell));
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
            // Those of a step stay.
            notes.sort_by_key(|&digit| scene.highlight((cell, digit)).is_none());
            notes.truncate(width - 1);
            notes.sort_unstable();
            self.canvas.write((column + width / 2, row), "…", Ink::Note);
        }
        // Notes run together, so each must be one character.
        let symbols = match scene.grid.symbols {
            Symbols::Numbers => Symbols::From(scene.layout().value(1) as u8),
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
            let ink = scene.highlight((cell, digit)).unwrap_or(Ink::Note);
            self.canvas.write(spot, &symbols.write(digit), ink);
        }
    }
}
