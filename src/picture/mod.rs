//! One picture, for the board, for hints and for paper.
//!
//! ```text
//! Scene ─► board ─► Figure ─► svg, tikz
//!       └► terminal ─► text with inks
//! ```
//!
//! A [`Scene`] says what to show. The rules bring their own shapes, so nothing here names a rule.
//! Colours are [`Ink`]s until a [`Palette`] is given: on screen that comes from faces.

mod board;
mod caption;
mod figure;
mod folding;
mod ink;
mod numerals;
mod outline;
mod scene;
mod shapes;
pub mod sheet;
mod steps;
mod svg;
mod terminal;
mod tikz;
mod tree;

pub use board::draw;
pub use caption::{draw_captioned, key, tag};
pub use figure::{Figure, Paint, TextMark};
pub use folding::FoldedTree;
pub use ink::{Colour, Ink, Palette};
pub use scene::Scene;
pub use steps::needs_candidates;
pub use svg::escape_xml;
pub use terminal::{Fragment, draw_as_text};
pub use tikz::escape_tex;
pub use tree::{tree_figure, tree_key, tree_text};

/// The width of a cell on the web, in pixels.
const CELL_PIXELS: f32 = 40.0;

/// The width of a board on paper, in centimetres, unless its cells would be over 1 cm wide.
const MAX_PAPER_WIDTH: f32 = 12.0;

impl Scene<'_> {
    pub fn svg(&self) -> String {
        draw_captioned(self).svg(CELL_PIXELS, &Palette::paper())
    }

    pub fn tikz(&self) -> String {
        let figure = draw_captioned(self);
        figure.tikz((MAX_PAPER_WIDTH / figure.width()).min(1.0))
    }
}
