//! A drawing as paths, discs and words: all that SVG and TikZ need to know. Lengths are in cells.

use super::ink::Ink;
use crate::rules::Point;

/// How wide a digit or a letter is, at most, for each unit of its size.
const LETTER_WIDTH: f32 = 0.62;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub fill: Option<Ink>,
    /// With its width. Its ends and corners are round.
    pub stroke: Option<(Ink, f32)>,
    /// The length of each dash and of each gap.
    pub dash: Option<f32>,
}

impl Paint {
    pub fn fill(ink: Ink) -> Self {
        Self { fill: Some(ink), stroke: None, dash: None }
    }

    pub fn stroke(ink: Ink, width: f32) -> Self {
        Self { fill: None, stroke: Some((ink, width)), dash: None }
    }

    pub fn filled(self, ink: Ink) -> Self {
        Self { fill: Some(ink), ..self }
    }

    pub fn dashed(self, dash: f32) -> Self {
        Self { dash: Some(dash), ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextMark {
    pub words: String,
    /// Halfway up its digits: at its centre, or else at its left end.
    pub at: Point,
    pub is_centred: bool,
    pub size: f32,
    pub ink: Ink,
    /// For a note, the width and the height of its own part of the cell.
    pub slot: Option<Point>,
}

impl TextMark {
    pub fn new(words: impl Into<String>, at: Point, size: f32, ink: Ink) -> Self {
        Self { words: words.into(), at, is_centred: true, size, ink, slot: None }
    }

    pub fn width(&self) -> f32 {
        LETTER_WIDTH * self.size * self.words.chars().count() as f32
    }

    /// Made smaller, if need be, to fit in `width`.
    pub fn within(self, width: f32) -> Self {
        Self { size: self.size * (width / self.width()).min(1.0), ..self }
    }

    pub fn baseline(&self) -> f32 {
        self.at.y + 0.36 * self.size
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A line that ends where it starts is closed.
    Path(Vec<Vec<Point>>, Paint),
    Disc(Point, f32, Paint),
    Text(TextMark),
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub top_left: Point,
    pub bottom_right: Point,
    /// From the back to the front.
    pub(super) marks: Vec<Mark>,
}

impl Figure {
    pub fn new(top_left: Point, bottom_right: Point) -> Self {
        Self { top_left, bottom_right, marks: Vec::new() }
    }

    pub fn width(&self) -> f32 {
        self.bottom_right.x - self.top_left.x
    }

    pub fn height(&self) -> f32 {
        self.bottom_right.y - self.top_left.y
    }

    /// Consecutive lines with one paint make one path, which is quicker to draw.
    pub fn line(&mut self, points: impl Into<Vec<Point>>, paint: Paint) {
        match self.marks.last_mut() {
            Some(Mark::Path(lines, last)) if *last == paint => lines.push(points.into()),
            _ => self.marks.push(Mark::Path(vec![points.into()], paint)),
        }
    }

    pub fn rectangle(&mut self, centre: Point, width: f32, height: f32, paint: Paint) {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)];
        self.line(corners.map(|(right, down)| centre.moved(right * width, down * height)), paint);
    }

    /// The two barbs of an arrow that comes `from` a point.
    pub fn arrowhead(&mut self, from: Point, tip: Point, length: f32, paint: Paint) {
        let back = tip.towards(from, length);
        let (right, down) = (0.7 * (tip.y - back.y), 0.7 * (back.x - tip.x));
        self.line([back.moved(right, down), tip, back.moved(-right, -down)], paint);
    }

    pub fn disc(&mut self, centre: Point, radius: f32, paint: Paint) {
        self.marks.push(Mark::Disc(centre, radius, paint));
    }

    pub fn text(&mut self, text: TextMark) {
        self.marks.push(Mark::Text(text));
    }

    /// Each text on a patch of its background, which hides the lines behind it. The patches are
    /// sorted and drawn first, so that those of one colour make one path.
    pub fn labels(&mut self, labels: impl IntoIterator<Item = (TextMark, Ink)>) {
        let mut labels = Vec::from_iter(labels);
        labels.sort_by_cached_key(|(_, background)| background.name());
        for (text, background) in &labels {
            self.rectangle(
                text.at,
                text.width() + 0.02,
                0.92 * text.size,
                Paint::fill(*background),
            );
        }
        labels.into_iter().for_each(|(text, _)| self.text(text));
    }
}
