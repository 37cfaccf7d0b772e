//! Pictures for a window.
//!
//! A SCREEN is `(COLUMNS ROWS PIXELS IS-DARK COLOURS)`. PIXELS is the size `(WIDTH . HEIGHT)` of a
//! character, or nil where no image can be shown. COLOURS has what `color-values` gives for each of
//! `sudoku-core--faces`. A picture's `:parts` are strings with faces, and `(SVG ROWS COLUMNS)`
//! for an image in so many slices.

use anyhow::Context;
use emacs::{Result, Value, defun};

use super::call::guarded;
use super::lisp::{Lisp, plist};
use crate::picture::{Colour, Ink, Palette, Run, Scene, draw, draw_as_text, key, tag};
use crate::rules::Point;

/// The lines below an image that are always left free, so that a short hint does not resize it.
const FREE_LINES: usize = 3;

/// The least and the most pixels for a cell.
const CELL_PIXELS: (f32, f32) = (16.0, 90.0);

pub struct Screen {
    columns: usize,
    rows: usize,
    pub pixels: Option<(f32, f32)>,
    pub palette: Palette,
}

/// Return (FACE . ATTRIBUTE) for each colour that a picture needs.
#[defun(name = "-faces")]
fn faces(env: &emacs::Env) -> Result<Value<'_>> {
    let colour = |(_, ink)| {
        let is_ground =
            matches!(ink, Ink::Paper | Ink::Peer | Ink::Equal | Ink::Selected | Ink::Marked);
        let attribute = Lisp::Symbol(if is_ground { ":background" } else { ":foreground" });
        Lisp::Cons(Box::new([face(ink).into(), attribute]))
    };
    guarded(env, |_| Ok(Lisp::list(Ink::FACED.map(colour))))
}

pub fn face(ink: Ink) -> Option<Lisp> {
    let ink = if ink == Ink::Grid { Ink::Note } else { ink };
    let (name, _) = Ink::FACED.iter().find(|&&(_, faced)| faced == ink)?;
    Some(Lisp::Name(format!("sudoku-solve-{name}")))
}

/// The item of `:parts` for an image that is cut into `rows` by `columns` slices.
pub fn image(svg: String, rows: usize, columns: usize) -> Lisp {
    // Emacs would make a copy to decode a string, and only the image library reads this one.
    Lisp::list([Lisp::Bytes(svg.into_bytes()), rows.into(), columns.into()])
}

impl Screen {
    pub fn new(screen: Value) -> Result<Self> {
        Self::read(screen).context("The window cannot be measured")
    }

    fn read(screen: Value) -> Result<Self> {
        let nth = |index: usize, list| screen.env.call("nth", (index, list));
        let (pixels, colours) = (nth(2, screen)?, nth(4, screen)?);
        let size = |size: Value| anyhow::Ok((size.car::<u16>()?.into(), size.cdr::<u16>()?.into()));
        let mut palette = Palette(Vec::new());
        for (index, (_, ink)) in Ink::FACED.into_iter().enumerate() {
            let values = nth(index, colours)?;
            if values.is_not_nil() {
                let add = |colour, channel| {
                    anyhow::Ok(colour << 8 | nth(channel, values)?.into_rust::<u32>()? >> 8)
                };
                palette.0.push((ink, Colour((0..3).try_fold(0, add)?)));
            }
        }
        // A terminal does not tell its own colours.
        if nth(3, screen)?.is_not_nil() {
            palette.0.extend([(Ink::Paper, Colour(0)), (Ink::Text, Colour(0xffffff))]);
        }
        Ok(Self {
            columns: nth(0, screen)?.into_rust::<usize>()?.max(1),
            rows: nth(1, screen)?.into_rust()?,
            pixels: pixels.is_not_nil().then(|| size(pixels)).transpose()?,
            palette,
        })
    }

    pub fn text(&self, runs: Vec<Run>) -> Lisp {
        let faced = runs.into_iter().map(|Run { text, ink, ground }| {
            let ground = match ground {
                Ink::Paper => None,
                Ink::Rule(_) => {
                    Some(plist![":background" => self.palette.colour(ground).to_string()])
                }
                _ => face(ground),
            };
            (text, Lisp::list(ground.into_iter().chain(face(ink))))
        });
        Lisp::Faced(faced.collect())
    }

    /// Draws `scene`, with `lines` and the key to the rules below it. Returns a plist of :parts
    /// (and for text the :cursor, as (COLUMN . ROW)), and the centre of each cell.
    pub fn show(&self, scene: &Scene, lines: Vec<String>) -> (Lisp, Vec<(f32, f32)>) {
        let mut below = Vec::from_iter(lines.into_iter().map(|line| Run::words(line + ".\n")));
        for (role, sentence) in key(scene.rules) {
            below.extend(role.into_iter().flat_map(|role| {
                let letter = Run::words(format!(" {} ", tag(role).unwrap_or(' ')));
                [Run { ground: Ink::Rule(role), ..letter }, Run::words(" ")]
            }));
            below.push(Run::new(format!("{sentence}.\n"), Ink::Note));
        }
        let height =
            |run: &Run| usize::from(run.text.ends_with('\n')) + run.text.len() / self.columns;
        let needed = below.iter().map(height).sum::<usize>();
        let Some((across, down)) = self.pixels else {
            let mut picture = draw_as_text(scene, self.columns, self.rows.saturating_sub(needed));
            let cursor = scene.cursor.map(|cell| picture.centres[cell]);
            picture.runs.append(&mut below);
            let view = plist![
                ":parts" => Lisp::list([self.text(picture.runs)]),
                ":cursor" => cursor.map(|(column, row)| Lisp::Pair(column, row)),
            ];
            return (view, picture.centres.iter().map(|&(x, y)| (x as f32, y as f32)).collect());
        };
        let (figure, free) = (draw(scene), needed.max(FREE_LINES).min(self.rows / 3));
        let room = (across * (self.columns - 1) as f32, down * (self.rows - free) as f32 - 4.0);
        let unit = (room.0 / figure.width()).min(room.1 / figure.height());
        let unit = unit.floor().clamp(CELL_PIXELS.0, CELL_PIXELS.1);
        let centres = scene.grid.cells().map(|cell| {
            let Point { x, y } = Point::centre(cell, scene.grid.side());
            ((x - figure.top_left.x) * unit, (y - figure.top_left.y) * unit)
        });
        let board = image(figure.quick_svg(unit, &self.palette), 1, 1);
        (plist![":parts" => Lisp::list([board, self.text(below)])], centres.collect())
    }
}
