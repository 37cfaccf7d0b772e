//! The grid at point in another style.

use super::Edit;
use super::heading::Heading;
use super::locate::{Located, locate_among};
use super::page::{Host, Page};
use crate::budget::Budget;
use crate::error::Result;
use crate::formats::read::Form;
use crate::formats::write::{Format, Style, fill_table, write};
use crate::model::Grid;
use crate::rules::{Rule, Rules};

/// The new form goes below the old if that must stay, or if the new one is a picture or a link.
/// What its cells and borders cannot say goes on attribute lines.
pub fn convert(
    text: &str,
    at: usize,
    format: Format,
    host: &mut dyn Host,
    budget: &mut Budget,
) -> Result<Vec<Edit>> {
    use Style::{Boxes, Cells, Pencil, Unicode};
    let (Located { found, puzzle }, mut findings) = locate_among(text, at, budget)?;
    let (grid, rules, clues) = (&puzzle.grid, puzzle.known_rules(), puzzle.clues.as_ref());
    let has_own_marks =
        rules.candidates(grid) != rules.candidates(&grid.with_digits(grid.digits()));
    let new = Edit::new(
        0..0,
        match format {
            Format::Style(Cells) if has_own_marks => marked_table(grid, rules),
            _ => format.write(grid, clues, rules)?,
        },
    );
    let holds_marks = matches!(format, Format::Style(Cells | Pencil) | Format::Sukaku);
    let draws_boxes =
        matches!(format, Format::Style(Boxes | Cells | Style::Grid | Unicode | Pencil));
    let mut all = if has_own_marks && !holds_marks { found.all_rules() } else { found.rules(&[]) };

    let mut page = Page::new(text, host);
    if matches!(format, Format::Svg | Format::Tikz | Format::Fpuzzles) {
        page.add_below((&found, &mut findings), &Heading::default(), new, budget)?;
    } else if found.extent.form == Form::Shared || !page.can_replace(&found)? {
        let heading = Heading::default().rules(&all).symbols(&found).givens(clues);
        page.add_below((&found, &mut findings), &heading, new, budget)?;
    } else {
        let is_drawn =
            |rule: &Rule| draws_boxes && rule.shapes_boxes() && rules.box_shape().is_some();
        all.retain(|rule| !found.attributes.rules.contains(rule) && !is_drawn(rule));
        let unstated = clues.filter(|_| !found.attributes.are_clues_stated);
        let heading = Heading::default().rules(&all).givens(unstated);
        page.replace((&found, &mut findings), heading, new, budget)?;
    }
    Ok(page.into_edits())
}

/// A table of cells, with the candidates of each blank that has pencil marks.
fn marked_table(grid: &Grid, rules: &Rules) -> String {
    let [table, pencil] = [Style::Cells, Style::Pencil].map(|style| write(grid, rules, style));
    let is_marked = |cell| grid.allowed(cell).len() < grid.side();
    let marks = |cell| is_marked(cell).then(|| pencil.text[pencil.places[cell].clone()].into());
    let marks = Vec::from_iter(grid.cells().map(marks));
    fill_table(&table.text, 0..table.text.len(), &table.places, &marks).text
}
