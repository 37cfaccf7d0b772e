//! The primitives behind the picture of a search.

use emacs::{Result, Value, defun};

use super::arguments::{STRATEGIES, amount, choice, kept};
use super::call::guarded;
use super::lisp::{Lisp, plist};
use super::passage::on_text;
use super::screen::{Screen, image};
use crate::edit;
use crate::picture::Run;
use crate::picture::{self, Outline};

/// The pixels between two levels of a tree, and the most that its picture may span.
const LEVEL_PIXELS: f32 = 48.0;
const MAX_PIXELS: f32 = 4000.0;

/// The picture is cut into slices this wide and a level high, so that it scrolls like text.
const SLICE_PIXELS: f32 = 200.0;

type Outlines = Vec<(&'static str, Outline)>;

/// Return the :outlines of a search of the grid at AT in TEXT by each strategy, up to MAX-NODES.
/// Failed subtrees of over FOLD nodes are folded.
#[defun(name = "-outlines")]
fn outlines<'e>(
    text: Value<'e>,
    at: usize,
    max_nodes: Value<'e>,
    fold: Value<'e>,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, _, budget| {
        let puzzle = edit::locate(text, at, budget)?.puzzle;
        let max_nodes = amount(max_nodes, "sudoku-solve-search-max-nodes")?.unwrap_or(u64::MAX);
        let fold =
            amount(fold, "sudoku-solve-search-fold")?.map_or(usize::MAX, |fold| fold as usize);
        let mut outlines = Outlines::new();
        for (name, strategy) in STRATEGIES {
            outlines.push((name, picture::outline(&puzzle, strategy, max_nodes, fold, budget)?));
        }
        Ok(plist![":outlines" => Lisp::Kept(Box::new(outlines))])
    })
}

/// Return :parts for SCREEN that compare OUTLINES, and show the tree of STRATEGY.
#[defun(name = "-tree")]
fn tree<'e>(screen: Value<'e>, outlines: Value<'e>, strategy: Value<'e>) -> Result<Value<'e>> {
    guarded(screen.env, |_| {
        let (screen, outlines) = (Screen::new(screen)?, kept::<Outlines>(outlines)?);
        let named = Vec::from_iter(outlines.iter().map(|(name, it)| (*name, (name, &it.twigs))));
        let (name, twigs) = choice(strategy, ":strategy", &named)?;
        let (table, figure) = (picture::tree_table(&outlines), picture::tree_figure(twigs));
        let mut runs =
            vec![Run::words(format!("{table}\nThe tree of {name} (c: cell, d: digit, b: both)\n"))];
        runs.extend(picture::tree_key());
        let [width, height] = [figure.width(), figure.height()].map(|it| it * LEVEL_PIXELS);
        let picture = (screen.pixels.is_some() && width.max(height) <= MAX_PIXELS).then(|| {
            let [rows, columns] = [height / LEVEL_PIXELS, width / SLICE_PIXELS].map(f32::ceil);
            image(figure.svg(LEVEL_PIXELS, &screen.palette), rows as usize, columns as usize)
        });
        if picture.is_none() {
            runs.extend(picture::tree_text(twigs));
        }
        Ok(plist![":parts" => Lisp::list([screen.text(runs)].into_iter().chain(picture))])
    })
}
