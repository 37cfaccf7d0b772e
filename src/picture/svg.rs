//! A figure as SVG. Each element's class is the name of its ink.

use super::figure::{Figure, Mark, Paint, Text};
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
        self.svg_with(unit, palette, |_| false)
    }

    /// The same, but quicker to show: its small numbers are not text.
    pub fn quick_svg(&self, unit: f32, palette: &Palette) -> String {
        self.svg_with(unit, palette, is_small_number)
    }

    fn svg_with(&self, unit: f32, palette: &Palette, is_stroked: fn(&Text) -> bool) -> String {
        let length = |cells: f32| (cells * unit * 10.0).round() / 10.0;
        let place = |at: Point| (length(at.x - self.top_left.x), length(at.y - self.top_left.y));
        let painted = |Paint { fill, stroke, dash }: Paint| {
            let of_rule = fill.filter(|ink| matches!(ink, Ink::Rule(_)));
            let ink = of_rule.or(stroke.map(|(ink, _)| ink)).or(fill);
            let class = ink.map(Ink::name).unwrap_or_default();
            let fill = fill.map_or("none".into(), |ink| palette.colour(ink).to_string());
            let mut attributes = format!(r#"class="{class}" fill="{fill}""#);
            attributes.extend(stroke.map(|(ink, width)| {
                format!(r#" stroke="{}" stroke-width="{}""#, palette.colour(ink), length(width))
            }));
            attributes.extend(dash.map(|dash| {
                format!(r#" stroke-dasharray="{}" stroke-linecap="butt""#, length(dash))
            }));
            attributes
        };
        let (width, height) = (length(self.width()).ceil(), length(self.height()).ceil());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            palette.colour(Ink::Paper)
        );
        let share_a_path = |one: &Mark, next: &Mark| {
            matches!((one, next), (Mark::Text(one), Mark::Text(next))
                if (one.size, one.ink) == (next.size, next.ink) && is_stroked(one) && is_stroked(next))
        };
        for marks in self.marks.chunk_by(share_a_path) {
            svg += &match &marks[0] {
                Mark::Text(first) if is_stroked(first) => {
                    let (scale, mut path) = (first.size * unit / UNITS, String::new());
                    for mark in marks {
                        let Mark::Text(text) = mark else { continue };
                        let (x, y) = place(text.at);
                        let [x, y] = [x, y].map(|pixels| (pixels / scale).round() as i32);
                        path.extend(strokes(text, x, y));
                    }
                    format!(
                        "<path d=\"{path}\" class=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"2.8\" \
                         stroke-linejoin=\"bevel\" stroke-linecap=\"butt\" transform=\"scale({scale})\"/>\n",
                        first.ink.name(),
                        palette.colour(first.ink)
                    )
                }
                Mark::Path(lines, paint) => {
                    let mut path = String::new();
                    for line in lines {
                        for (index, (x, y)) in line.iter().copied().map(place).enumerate() {
                            path += &format!("{}{x} {y}", if index == 0 { 'M' } else { 'L' });
                        }
                    }
                    format!("<path d=\"{path}\" {}/>\n", painted(*paint))
                }
                Mark::Disc(centre, radius, paint) => {
                    let ((x, y), radius) = (place(*centre), length(*radius));
                    format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>\n", painted(*paint))
                }
                Mark::Text(text) => {
                    let (x, y) = place(Point { y: text.baseline(), ..text.at });
                    format!(
                        "<text x=\"{x}\" y=\"{y}\" font-size=\"{}\" {}{}>{}</text>\n",
                        length(text.size),
                        painted(Paint::fill(text.ink)),
                        if text.is_centred { "" } else { " text-anchor=\"start\"" },
                        escape_xml(&text.words)
                    )
                }
            };
        }
        svg + "</svg>"
    }
}
