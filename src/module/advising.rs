//! The primitives behind the commands that tell about a grid. Each takes a [`passage`](super::passage).

use emacs::{Result, Value, defun};

use super::arguments::{self, amount, kept};
use super::call::guarded;
use super::lisp::{Lisp, NIL, plist};
use super::passage::on_text;
use super::screen::Screen;
use crate::advice::{self, Degree, Exhibit, Hint, Twig};
use crate::edit;
use crate::grid::Cell;

/// The pixels between two levels of a search tree, and the most that its picture may span.
const TREE_PIXELS: (f32, f32) = (48.0, 4000.0);

/// Search the grid at AT in TEXT by STRATEGY, and return its counts and an :outline of its tree,
/// in which failed subtrees of over FOLD nodes are folded.
#[defun(name = "-outline")]
fn outline<'e>(
    text: Value<'e>,
    at: usize,
    strategy: Value<'e>,
    max_nodes: Value<'e>,
    fold: Value<'e>,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, _, budget| {
        let (puzzle, strategy) =
            (edit::locate(text, at, budget)?.puzzle, arguments::strategy(strategy)?);
        let max_nodes = amount(max_nodes, "sudoku-solve-search-max-nodes")?.unwrap_or(u64::MAX);
        let fold =
            amount(fold, "sudoku-solve-search-fold")?.map_or(usize::MAX, |fold| fold as usize);
        let (tally, twigs) = advice::outline(&puzzle, strategy, max_nodes, fold, budget)?;
        Ok(Lisp::from(tally).and(plist![":outline" => Lisp::Kept(Box::new(twigs))]))
    })
}

/// Return :runs with a key to OUTLINE, and for SCREEN its :svg and :size, or else more runs.
#[defun(name = "-tree")]
fn tree<'e>(outline: Value<'e>, screen: Value<'e>) -> Result<Value<'e>> {
    guarded(outline.env, |_| {
        let (screen, twigs) = (Screen::new(screen)?, kept::<Vec<Twig>>(outline)?);
        let (figure, (unit, most)) = (advice::tree_figure(&twigs), TREE_PIXELS);
        let (mut runs, size) =
            (advice::tree_key(), [figure.width(), figure.height()].map(|it| it * unit));
        if screen.pixels.is_none() || size[0].max(size[1]) > most {
            runs.extend(advice::tree_text(&twigs));
            return Ok(plist![":runs" => screen.runs(runs)]);
        }
        Ok(plist![
            ":runs" => screen.runs(runs),
            ":svg" => figure.svg(unit, &screen.palette),
            ":size" => Lisp::Pair(size[0] as usize, size[1] as usize),
        ])
    })
}

/// Return a :text that describes the grid at AT in TEXT.
#[defun(name = "-describe")]
fn describe(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, positions, budget| {
        let description = advice::describe(&edit::locate(text, at, budget)?, budget)?;
        Ok(plist![":text" => description.text, ":cells" => positions.spans(&description.cells)])
    })
}

/// Return a :hint for the grid at AT in TEXT, one degree further than the hint LAST. It has a :text,
/// the spans to mark, and an :exhibit if it needs a picture. With WRITE, return its digit's :edits.
#[defun(name = "-hint")]
fn hint<'e>(text: Value<'e>, at: usize, last: Value<'e>, write: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let located = edit::locate(text, at, budget)?;
        let (puzzle, is_proper) = (&located.puzzle, located.is_proper(budget)?);
        let last = last.is_not_nil().then(|| kept::<Hint>(last)).transpose()?;
        let repeated = last.and_then(|last| last.repeated(puzzle));
        let hint = repeated.map_or_else(|| Hint::new(puzzle, is_proper, budget), Ok)?;
        if write.is_not_nil() {
            let ((cell, digit), reason) = hint.placement(is_proper)?;
            let edits = edit::enter(text, &located, cell, digit, budget)?;
            return Ok(plist![":text" => reason, ":edits" => positions.edits(edits)]);
        }
        let exhibit = hint.exhibit();
        let (lesson, degree) = exhibit.lesson.as_ref().expect("a hint has a step");
        let mut spans = |from: Degree, cells: Vec<Cell>| {
            let shown = cells.into_iter().filter(|_| *degree >= from);
            positions.spans(&Vec::from_iter(shown.map(|cell| located.found.places[cell].clone())))
        };
        let cells = |candidates: &[(Cell, _)]| candidates.iter().map(|&(cell, _)| cell).collect();
        let needs_picture = *degree > Degree::Name && !lesson.step.eliminate.is_empty();
        Ok(plist![
            ":text" => hint.sentence(needs_picture),
            ":pattern" => spans(Degree::Place, lesson.step.cells.clone()),
            ":eliminate" => spans(Degree::Reason, cells(&lesson.step.eliminate)),
            ":place" => spans(Degree::Reason, cells(&lesson.step.place)),
            ":help" => exhibit.help(),
            ":exhibit" => needs_picture.then(|| Lisp::Kept(Box::new(exhibit.clone()))),
            ":hint" => Lisp::Kept(Box::new(hint)),
        ])
    })
}

/// Return a :summary of the grid at AT in TEXT, and all its :steps as (RATING NAME TEXT EXHIBIT).
#[defun(name = "-explain")]
fn explain(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, _, budget| {
        let located = edit::locate(text, at, budget)?;
        let (puzzle, is_proper) = (&located.puzzle, located.is_proper(budget)?);
        let (summary, exhibits) = advice::walk_through(puzzle, is_proper, budget)?;
        let steps = exhibits.into_iter().map(|exhibit| {
            let Some(step) = exhibit.step() else { return NIL };
            let (name, text) =
                (step.technique.name(), step.text(&puzzle.rules, puzzle.grid.symbols));
            let rating = Lisp::rating(step.rating);
            Lisp::list([rating, name.to_owned().into(), text.into(), Lisp::Kept(Box::new(exhibit))])
        });
        Ok(plist![":summary" => summary, ":steps" => Lisp::list(steps)])
    })
}

/// Return an :exhibit of the grid at AT in TEXT.
#[defun(name = "-exhibit")]
fn exhibit(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, _, budget| {
        let puzzle = edit::locate(text, at, budget)?.puzzle;
        Ok(plist![":exhibit" => Lisp::Kept(Box::new(Exhibit { puzzle, lesson: None }))])
    })
}

/// Return the picture of EXHIBIT for SCREEN, with any :heading and :help on its technique.
#[defun(name = "-picture")]
fn picture<'e>(exhibit: Value<'e>, screen: Value<'e>) -> Result<Value<'e>> {
    guarded(exhibit.env, |_| {
        let exhibit = kept::<Exhibit>(exhibit)?;
        let name = exhibit.step().map(|step| step.technique.name().to_owned());
        let (view, _) = Screen::new(screen)?.show(&exhibit.scene(), exhibit.lines());
        Ok(view.and(plist![":heading" => name, ":help" => exhibit.help()]))
    })
}

/// Return the :clues and the :faults of the grids in TEXT from AT on, without solving them.
#[defun(name = "-survey")]
fn survey(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, positions, budget| {
        let survey = advice::survey(text, at, budget)?;
        Ok(plist![
            ":clues" => positions.spans(&survey.clues),
            ":faults" => Lisp::list(survey.faults.into_iter().map(|fault| positions.fault(fault))),
        ])
    })
}

/// Return a :text about the cell at AT in TEXT, if there is one.
#[defun(name = "-glance")]
fn glance(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, _, budget| {
        Ok(plist![":text" => advice::glance(text, at, budget)?])
    })
}
