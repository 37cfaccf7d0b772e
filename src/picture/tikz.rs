//! A figure as a `tikzpicture`, which needs no package but `tikz`.

use std::collections::BTreeMap;

use super::figure::{Figure, Mark, Paint};
use super::ink::{Colour, Ink, Palette};
use crate::rules::Point;

/// Words are set in one size and scaled, since not every font comes in every size.
const FONT_CENTIMETRES: f32 = 0.3515;

/// `text` so that LaTeX prints it, and runs none of it.
pub fn escape_tex(text: &str) -> String {
    let escape = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        // After ? or ! it would turn them upside down.
        '`' => "\\textasciigrave{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

impl Figure {
    /// With `unit` centimetres to a cell, in the colours of paper.
    pub fn tikz(&self, unit: f32) -> String {
        let mut colours = BTreeMap::new();
        let mut colour = |ink: Ink| {
            colours.insert(ink.name(), Palette::paper().colour(ink));
            format!("sudoku{}", ink.name())
        };
        let place = |Point { x, y }| format!("({x:.2},{y:.2})");
        let mut body = format!(
            "\\useasboundingbox {} rectangle {};\n",
            place(self.top_left),
            place(self.bottom_right)
        );
        for mark in &self.marks {
            let (path, Paint { fill, stroke, dash }) = match mark {
                Mark::Path(lines, paint) => {
                    let line = |line: &Vec<Point>| {
                        line.iter().copied().map(place).collect::<Vec<_>>().join("--")
                    };
                    (lines.iter().map(line).collect::<Vec<_>>().join("\n  "), paint)
                }
                Mark::Disc(centre, radius, paint) => {
                    (format!("{} circle[radius={:.3}cm]", place(*centre), radius * unit), paint)
                }
                Mark::Text(text) => {
                    body += &format!(
                        "\\node[anchor=base{},scale={:.3},text={}] at {} {{{}}};\n",
                        if text.is_centred { "" } else { " west" },
                        text.size * unit / FONT_CENTIMETRES,
                        colour(text.ink),
                        place(Point { y: text.baseline(), ..text.at }),
                        escape_tex(&text.words)
                    );
                    continue;
                }
            };
            let mut options = Vec::from_iter(fill.map(|ink| format!("fill={}", colour(ink))));
            options.extend(stroke.map(|(ink, width)| {
                format!("draw={},line width={:.3}cm", colour(ink), width * unit)
            }));
            options.extend(dash.map(|dash| {
                format!("line cap=butt,dash pattern=on {0:.3}cm off {0:.3}cm", dash * unit)
            }));
            body += &format!("\\path[{}] {path};\n", options.join(","));
        }
        let define = |(name, colour): (&String, &Colour)| {
            format!("\\definecolor{{sudoku{name}}}{{HTML}}{{{:06X}}}\n", colour.0)
        };
        format!(
            "\\begin{{tikzpicture}}[x={unit:.3}cm,y=-{unit:.3}cm,line cap=round,line join=round,\n  \
             inner sep=0pt,font=\\sffamily\\fontsize{{10}}{{10}}\\selectfont]\n{}{body}\
             \\end{{tikzpicture}}",
            colours.iter().map(define).collect::<String>()
        )
    }
}
