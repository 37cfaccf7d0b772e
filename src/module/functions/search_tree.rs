//! The function behind the picture of a search.

use emacs::{Result, Value, defun};

use super::screen::{Screen, image};
use crate::model::Puzzle;
use crate::module::arguments::{self, amount, kept};
use crate::module::call::guarded;
use crate::module::lisp::{Lisp, plist};
use crate::picture::{self, FoldedTree};

/// The pixels between two levels of a tree.
const LEVEL_PIXELS: f32 = 48.0;

/// A tree whose image would be wider or taller than this is drawn as text.
const MAX_PIXELS: f32 = 4000.0;

/// The image is cut into slices this wide and a level high, so that it scrolls like text.
const SLICE_PIXELS: f32 = 200.0;

/// Search PUZZLE by STRATEGY for up to MAX-NODES, and return the picture of the tree for SCREEN.
/// Failed subtrees of over FOLD nodes are folded. The picture has a :key, the counts of
/// `sudoku-solve-search', its :seconds, and for an image the :rows and :columns of its slices.
#[defun(name = "-draw-search")]
fn draw_search<'e>(
    screen: Value<'e>,
    puzzle: Value<'e>,
    strategy: Value<'e>,
    max_nodes: Value<'e>,
    fold: Value<'e>,
) -> Result<Value<'e>> {
    guarded(screen.env, |budget| {
        let (screen, puzzle) = (Screen::new(screen)?, kept::<Puzzle>(puzzle)?.clone());
        let strategy = arguments::strategy(strategy)?;
        let max_nodes = amount(max_nodes, "sudoku-solve-search-max-nodes")?.unwrap_or(u64::MAX);
        let fold = amount(fold, "sudoku-solve-search-fold")?.unwrap_or(u64::MAX) as usize;
        let FoldedTree { effort, time, nodes } =
            FoldedTree::search(&puzzle, strategy, max_nodes, fold, budget)?;
        let figure = picture::tree_figure(&nodes);
        let [width, height] = [figure.width(), figure.height()].map(|size| size * LEVEL_PIXELS);
        let tree = if screen.char_size.is_some() && width.max(height) <= MAX_PIXELS {
            plist![
                ":svg" => image(figure.svg(LEVEL_PIXELS, &screen.palette)),
                ":rows" => (height / LEVEL_PIXELS).ceil() as usize,
                ":columns" => (width / SLICE_PIXELS).ceil() as usize,
            ]
        } else {
            plist![":text" => screen.text(picture::tree_text(&nodes))]
        };
        Ok(tree.and(effort.into()).and(plist![
            ":seconds" => Lisp::Float(time.as_secs_f64()),
            ":key" => screen.text(picture::tree_key()),
        ]))
    })
}
