//! The primitives behind the commands that tell about a grid. Each takes a [`passage`](super::passage).

use emacs::{Result, Value, defun};

use super::arguments::{self, amount};
use super::lisp::{Lisp, plist};
use super::passage::on_text;
use crate::text::position::Positions;
use crate::{advice, edit};

/// Search the grid at AT in TEXT by STRATEGY, and return its counts and an :outline of its tree.
/// That is a list of (DEPTH KIND GUESS FOLDED); failed subtrees of over FOLD nodes are folded.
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
        let twigs = twigs.into_iter().map(|twig| {
            Lisp::list([
                twig.depth.into(),
                Lisp::from(twig.kind),
                twig.guess.into(),
                twig.folded.into(),
            ])
        });
        Ok(Lisp::from(tally).and(plist![":outline" => Lisp::list(twigs)]))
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

/// Return the :steps to the next digit of the grid at AT in TEXT, and if WRITE its :edits.
#[defun(name = "-hint")]
fn hint<'e>(text: Value<'e>, at: usize, write: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let located = edit::locate(text, at, budget)?;
        let hint = advice::hint(&located, budget)?;
        let (cell, digit) = hint.placement;
        let entry = write
            .is_not_nil()
            .then(|| edit::enter(text, &located, cell, digit, budget))
            .transpose()?;
        Ok(plist![
            ":edits" => positions.edits(entry.unwrap_or_default()),
            ":steps" => Lisp::list(hint.steps.into_iter().map(|step| shown_step(step, positions))),
        ])
    })
}

/// Return all the :steps for the grid at AT in TEXT, each with its :board, and a :summary.
#[defun(name = "-explain")]
fn explain(text: Value<'_>, at: usize) -> Result<Value<'_>> {
    on_text(text, at, |text, at, _, budget| {
        let walkthrough = advice::walk_through(&edit::locate(text, at, budget)?, budget)?;
        let steps = walkthrough.steps.into_iter().map(|(board, step)| {
            shown_step(step, &mut Positions::new(&board)).and(plist![":board" => board])
        });
        Ok(plist![":summary" => walkthrough.summary, ":steps" => Lisp::list(steps)])
    })
}

fn shown_step(step: advice::ShownStep, positions: &mut Positions) -> Lisp {
    plist![
        ":name" => step.name.to_owned(),
        ":rating" => Lisp::rating(step.rating),
        ":text" => step.text,
        ":pattern" => positions.spans(&step.pattern),
        ":place" => positions.spans(&step.place),
        ":eliminate" => positions.spans(&step.eliminate),
    ]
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
