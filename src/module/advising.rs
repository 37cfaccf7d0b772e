//! The primitives behind the commands that tell about a grid. Each takes a [`passage`](super::passage).

use emacs::{Result, Value, defun};

use super::arguments::kept;
use super::call::guarded;
use super::lisp::{Lisp, NIL, plist};
use super::passage::on_text;
use super::screen::Screen;
use crate::edit;
use crate::model::Cell;
use crate::picture::Ink;
use crate::picture::{self, Degree, Exhibit, Hint};

/// Return a :hint for the grid at AT in TEXT, one degree further than the hint LAST. It has a :text,
/// :marks, and an :exhibit if it needs a picture. With WRITE, return its digit's :edits.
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
        let mut marks = |ink, from: Degree, cells: Vec<Cell>| {
            let shown = cells.into_iter().filter(|_| *degree >= from);
            positions
                .marks(ink, &Vec::from_iter(shown.map(|cell| located.found.places[cell].clone())))
        };
        let cells = |candidates: &[(Cell, _)]| candidates.iter().map(|&(cell, _)| cell).collect();
        let needs_picture = *degree > Degree::Name && exhibit.needs_candidates();
        Ok(plist![
            ":text" => hint.sentence(needs_picture),
            ":marks" => Lisp::list([
                marks(Ink::Marked, Degree::Place, lesson.step.cells.clone()),
                marks(Ink::Eliminated, Degree::Reason, cells(&lesson.step.eliminate)),
                marks(Ink::Placed, Degree::Reason, cells(&lesson.step.place)),
            ]),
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
        let (summary, exhibits) = picture::walk_through(puzzle, is_proper, budget)?;
        let steps = exhibits.into_iter().map(|exhibit| {
            let Some(step) = exhibit.step() else { return NIL };
            let (name, text) =
                (step.technique.name(), step.text(puzzle.known_rules(), puzzle.grid.symbols));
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
fn picture<'e>(screen: Value<'e>, exhibit: Value<'e>) -> Result<Value<'e>> {
    guarded(exhibit.env, |_| {
        let exhibit = kept::<Exhibit>(exhibit)?;
        let name = exhibit.step().map(|step| step.technique.name().to_owned());
        let (view, _) = Screen::new(screen)?.show(&exhibit.scene(), exhibit.lines());
        Ok(view.and(plist![":heading" => name, ":help" => exhibit.help()]))
    })
}
