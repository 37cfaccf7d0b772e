//! A game as a table with attribute lines. The text is the saved game, and the board follows it.

use std::ops::Range;

use super::position::Position;
use crate::budget::Budget;
use crate::edit::{
    Edit, Heading, Host, Located, Page, apply, locate, locate_among, set_attributes, write_cells,
};
use crate::error::{Error, Result};
use crate::formats::read::Form;
use crate::formats::write::{Style, write};
use crate::model::Cell;
use crate::rules::{Datum, Rules};

pub struct Saved {
    pub position: Position,
    pub title: Option<String>,
    /// Its attribute lines and its grid.
    pub lines: Range<usize>,
    /// Whether moves can be written into those lines without a look at any others.
    pub stands_alone: bool,
}

/// The game at `at`.
pub fn open(text: &str, at: usize, host: &mut dyn Host, budget: &mut Budget) -> Result<Saved> {
    let (located, mut findings) = locate_among(text, at, budget)?;
    let (found, lines) = (&located.found, located.found.extent.lines.clone());
    let stands_alone = found.extent.form != Form::Shared
        && !found.grid.has_marks()
        && found.own_rules.is_empty()
        && !findings.inherits(found)
        && findings.heir(found, lines.end, budget)?.is_none()
        && !host.is_code(lines.clone())?;
    Ok(Saved {
        position: Position::read(&located)?,
        title: found.about.title.clone(),
        lines: found.attributes.start.unwrap_or(lines.start)..lines.end,
        stands_alone,
    })
}

/// Writes `position` into the grid at `at`, if that stands alone and has room for it.
pub fn save(
    text: &str,
    at: usize,
    position: &Position,
    budget: &mut Budget,
) -> Result<Option<Vec<Edit>>> {
    let located = locate(text, at, budget)?;
    let (old, found) = (Position::read(&located)?, &located.found);
    if old == *position {
        return Ok(Some(Vec::new()));
    }
    let mut values = vec![(":givens", Some(Datum::symbol(&position.clues.to_string())))];
    values.push((":notes", position.written_notes()));
    values.extend(stated_symbols(position).map(|range| (":symbols", Some(Datum::symbol(&range)))));
    let rules = Some(&position.rules[..]).filter(|&rules| rules != old.rules);
    let mut edits = set_attributes(text, found, &values, rules);
    let new =
        |cell: Cell| Some(position.grid.digits()[cell]).filter(|&it| it != old.grid.digits()[cell]);
    let is_entry = position.clues == old.clues;
    edits.extend(write_cells(text, found, new).into_iter().map(|mut edit| {
        edit.filled.retain(|digit| is_entry && !digit.is_empty());
        edit
    }));
    let edited = apply(text, &edits);
    let end = found.extent.lines.end + edited.len() - text.len();
    match locate(&edited, end, budget).and_then(|reread| Position::read(&reread)) {
        Ok(reread) if reread == *position => Ok(Some(edits)),
        Err(Error::Cancelled) => Err(Error::Cancelled),
        _ => Ok(None),
    }
}

/// Until it is full, a large board may not show which symbols it has.
fn stated_symbols(position: &Position) -> Option<String> {
    let side = position.grid.side();
    (side > 9).then(|| position.grid.symbols.range(side))
}

/// `position` as a new table: below the grid at `at`, or else as all of an empty `text`. The edits
/// track its first cell.
pub fn table(
    text: &str,
    at: usize,
    position: &Position,
    host: &mut dyn Host,
    budget: &mut Budget,
) -> Result<Vec<Edit>> {
    let Position { grid, clues, rules, .. } = position;
    let written = write(grid, &*Rules::new(grid.side(), rules)?, Style::Cells);
    let new = Edit { tracked: Some(written.places[0].clone()), ..Edit::new(0..0, written.text) };
    let heading = (Heading::default().rules(rules).givens(Some(clues)))
        .line(":notes", position.written_notes())
        .line(":symbols", stated_symbols(position));
    if text.is_empty() {
        let mut whole = Edit::new(0..0, heading.0);
        whole.join("", new);
        whole.text.push('\n');
        return Ok(vec![whole]);
    }
    let ((Located { found, .. }, mut findings), mut page) =
        (locate_among(text, at, budget)?, Page::new(text, host));
    page.add_below((&found, &mut findings), &heading, new, budget)?;
    Ok(page.into_edits())
}
