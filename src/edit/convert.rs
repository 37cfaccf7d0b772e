//! The grid at point in another style.

use super::Edit;
use super::heading::Heading;
use super::locate::{Located, locate_among};
use super::page::{Host, Page};
use crate::budget::Budget;
use crate::error::Result;
use crate::text::read::Form;
use crate::text::write::{Style, write};

/// The new form goes below the old if it could not hold all that the old one says.
pub fn convert(
    text: &str,
    at: usize,
    style: Style,
    host: &mut dyn Host,
    budget: &mut Budget,
) -> Result<Vec<Edit>> {
    let (Located { found, puzzle }, mut findings) = locate_among(text, at, budget)?;
    let (grid, rules) = (&puzzle.grid, &puzzle.rules);
    let has_own_marks =
        rules.candidates(grid) != rules.candidates(&grid.with_digits(grid.digits()));
    let draws_boxes = !matches!(style, Style::Line | Style::Csv | Style::Sdk | Style::Latex);
    let has_own_boxes = found.rules(&[]) != found.attributes.rules;
    let would_lose = style == Style::Svg
        || has_own_marks && style != Style::Pencil
        || has_own_boxes && !draws_boxes;
    let new = Edit::new(0..0, write(grid, rules, style).text);
    let (mut page, givens) = (Page::new(text, host), puzzle.clues.as_ref());
    if would_lose || found.extent.form == Form::Shared || !page.can_replace(&found)? {
        let heading = match style {
            Style::Svg => Heading::default(),
            _ => Heading::whole(&found).givens(givens),
        };
        page.add_below((&found, &mut findings), &heading, new, budget)?;
    } else {
        let unstated = givens.filter(|_| found.attributes.start.is_none());
        let heading = Heading::default().rules(&found.about.rules).givens(unstated);
        page.replace((&found, &mut findings), heading, new, budget)?;
    }
    Ok(page.into_edits())
}
