//! A figure as SVG. Each element's class is the name of its ink.

use std::collections::BTreeMap;

use super::figure::{Figure, Mark, Paint, TextMark};
use super::ink::{Ink, Palette};
use super::numerals::{UNITS, is_small_number, strokes};
use crate::rules::Point;

pub fn escape_xml(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '"' => format!("&#{};", u32::from(c)),
        // XML has no way to write most of these.
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

impl Figure {
    /// With `unit` pixels to a cell.
    pub fn svg(&self, unit: f32, palette: &Palette) -> String {
        SvgWriter { figure: self, unit, palette, is_quick: false }.document()
    }

    /// The same, but quicker for Emacs to show, as notes and small numbers are not `<text>`
    /// elements. `unit` must be a whole number.
    pub fn quick_svg(&self, unit: f32, palette: &Palette) -> String {
        SvgWriter { figure: self, unit, palette, is_quick: true }.document()
    }
}

struct SvgWriter<'a> {
    figure: &'a Figure,
    unit: f32,
    palette: &'a Palette,
    is_quick: bool,
}

impl SvgWriter<'_> {
    fn document(&self) -> String {
        let [width, height] =
            [self.figure.width(), self.figure.height()].map(|cells| self.length(cells).ceil());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            self.palette.colour(Ink::Paper)
        );
        // In a quick picture a row of notes, or of small numbers that look alike, is one element.
        let go_together = |one: &Mark, next: &Mark| match (one, next) {
            (Mark::Text(one), Mark::Text(next)) if self.is_quick && one.slot == next.slot => {
                let are_alike = (one.size, one.ink) == (next.size, next.ink);
                one.slot.is_some() || are_alike && is_small_number(one) && is_small_number(next)
            }
            _ => false,
        };
        for marks in self.figure.marks.chunk_by(go_together) {
            let texts = marks.iter().filter_map(|mark| match mark {
                Mark::Text(text) => Some(text),
                _ => None,
            });
            svg += &match &marks[0] {
                Mark::Text(TextMark { slot: Some(slot), .. }) if self.is_quick => {
                    self.notes(texts, *slot)
                }
                Mark::Text(first) if self.is_quick && is_small_number(first) => {
                    self.numbers(texts, first.size, first.ink)
                }
                Mark::Text(text) => self.text(text, self.place(text.at)),
                Mark::Path(lines, paint) => self.path(lines, *paint),
                Mark::Disc(centre, radius, paint) => {
                    let ((x, y), r) = (self.place(*centre), self.length(*radius));
                    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {}/>\n", self.painted(*paint))
                }
            };
        }
        svg + "</svg>"
    }

    /// From cells to pixels.
    fn length(&self, cells: f32) -> f32 {
        to_tenths(cells * self.unit)
    }

    fn place(&self, at: Point) -> (f32, f32) {
        (self.length(at.x - self.figure.top_left.x), self.length(at.y - self.figure.top_left.y))
    }

    /// The attributes of an element with this paint.
    fn painted(&self, Paint { fill, stroke, dash }: Paint) -> String {
        let of_rule = fill.filter(|ink| matches!(ink, Ink::Rule(_)));
        let ink = of_rule.or(stroke.map(|(ink, _)| ink)).or(fill);
        let class = ink.map(Ink::name).unwrap_or_default();
        let fill = fill.map_or("none".into(), |ink| self.palette.colour(ink).to_string());
        let mut attributes = format!(r#"class="{class}" fill="{fill}""#);
        attributes.extend(stroke.map(|(ink, width)| {
            let (colour, width) = (self.palette.colour(ink), self.length(width));
            format!(r#" stroke="{colour}" stroke-width="{width}""#)
        }));
        attributes.extend(dash.map(|dash| {
            format!(r#" stroke-dasharray="{}" stroke-linecap="butt""#, self.length(dash))
        }));
        attributes
    }

    fn path(&self, lines: &[Vec<Point>], paint: Paint) -> String {
        let mut path = String::new();
        for (index, &point) in lines.iter().flat_map(|line| line.iter().enumerate()) {
            let (x, y) = self.place(point);
            path += &format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
        }
        format!("<path d=\"{path}\" {}/>\n", self.painted(paint))
    }

    fn text(&self, text: &TextMark, (x, y): (f32, f32)) -> String {
        format!(
            "<text x=\"{}\" y=\"{}\" font-size=\"{}\" {}{}>{}</text>\n",
            to_tenths(x),
            to_tenths(y + (text.baseline() - text.at.y) * self.unit),
            self.length(text.size),
            self.painted(Paint::fill(text.ink)),
            if text.is_centred { "" } else { " text-anchor=\"start\"" },
            escape_xml(&text.words)
        )
    }

    /// Small numbers of one `size` and `ink`, as one path.
    fn numbers<'t>(
        &self,
        texts: impl Iterator<Item = &'t TextMark>,
        size: f32,
        ink: Ink,
    ) -> String {
        let scale = size * self.unit / UNITS;
        let path = String::from_iter(texts.flat_map(|text| {
            let (x, y) = self.place(text.at);
            strokes(text, (x / scale).round() as i32, (y / scale).round() as i32)
        }));
        format!(
            "<path d=\"{path}\" class=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2.8\" \
             stroke-linejoin=\"bevel\" stroke-linecap=\"butt\" transform=\"scale({scale})\"/>\n",
            ink.name(),
            self.palette.colour(ink)
        )
    }

    /// A board may show 700 notes. Each digit is drawn once, in a pattern as large as a cell, which
    /// then fills the slots that have a note. Slots that touch make one rectangle.
    fn notes<'t>(&self, texts: impl Iterator<Item = &'t TextMark>, slot: Point) -> String {
        let (left, top) = self.place(Point { x: 0.0, y: 0.0 });
        let (left, top, unit) = (left.round(), top.round(), self.unit);
        let (mut pattern, mut slots) = (BTreeMap::new(), Vec::<[f32; 4]>::new());
        for text in texts {
            let (x, y) = self.place(text.at);
            let in_cell = ((x - left) % unit, (y - top) % unit);
            pattern.entry(&text.words).or_insert_with(|| self.text(text, in_cell));
            let [(x0, y0), (x1, y1)] =
                [-0.5, 0.5].map(|half| self.place(text.at.moved(half * slot.x, half * slot.y)));
            let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(f32::round);
            match slots.last_mut() {
                Some([_, y, end, _]) if (*end, *y) == (x0, y0) => *end = x1,
                _ => slots.push([x0, y0, x1, y1]),
            }
        }
        let path = slots.iter().map(|[x0, y0, x1, y1]| format!("M{x0} {y0}H{x1}V{y1}H{x0}z"));
        format!(
            "<pattern id=\"notes\" patternUnits=\"userSpaceOnUse\" x=\"{left}\" y=\"{top}\" \
             width=\"{unit}\" height=\"{unit}\">\n{}</pattern>\n\
             <path d=\"{}\" class=\"note\" fill=\"url(#notes)\"/>\n",
            String::from_iter(pattern.into_values()),
            String::from_iter(path)
        )
    }
}

/// Rounds to a tenth, which keeps the numbers in the file short.
fn to_tenths(pixels: f32) -> f32 {
    (pixels * 10.0).round() / 10.0
}
