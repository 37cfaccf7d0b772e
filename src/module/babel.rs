//! The primitive behind a `sudoku` block of Org Babel.

use std::path::Path;

use anyhow::ensure;
use emacs::{Result, Value, defun};

use super::arguments::{self, amount, choice, text};
use super::call::guarded;
use super::lisp::{BYTES_PER_OBJECT, Lisp};
use super::listing::list_length;
use super::source;
use crate::formats::write::{Format, Style};
use crate::model::Grid;
use crate::rules::Rules;
use crate::solver;
use crate::solver::diagnose::has_one_solution;

/// Return at most LIMIT solutions of PUZZLE under RULES, or with 0 the puzzle, as Babel takes them:
/// the text of FILE, or else rows or lines in STYLE. The attribute lines in the string ABOVE apply
/// too. If there is no solution, signal why.
#[defun(name = "-block")]
fn block<'e>(
    puzzle: Value<'e>,
    above: Value<'e>,
    rules: Value<'e>,
    limit: Value<'e>,
    style: Value<'e>,
    file: Option<String>,
) -> Result<Value<'e>> {
    guarded(puzzle.env, |budget| {
        let rules = arguments::header_rules(rules)?;
        let puzzle = source::puzzle_below(&text(above)?, puzzle, &rules, budget)?;
        let (grid, rules, limit) = (&puzzle.grid, puzzle.rules()?, amount(limit, ":solutions")?);
        let asked = file.as_deref().map(|file| file_format(file, rules)).transpose()?.flatten();
        let style = choice(style, "The style", &Style::NAMED)?;
        let format = asked.unwrap_or(Format::Style(style));
        let grids = if limit == Some(0) {
            vec![grid.clone()]
        } else {
            has_one_solution(&puzzle, budget)?;
            let bytes = 2 * BYTES_PER_OBJECT * grid.cells().len();
            solver::solutions(rules, grid, list_length(&puzzle, limit, bytes, budget)?, budget)?
        };
        ensure!(format != Format::Svg || grids.len() == 1, "An SVG file holds only one solution");
        let clues = puzzle.clues.as_ref().unwrap_or(grid);
        let (mut rows, mut texts) = (Vec::new(), Vec::new());
        for grid in &grids {
            budget.spend(1)?;
            if file.is_some() || style == Style::Line {
                texts.push(format.write(grid, Some(clues), rules)?);
            } else {
                let rules_between = if rows.is_empty() { 0 } else { 2 };
                rows.extend((0..rules_between).map(|_| Lisp::Symbol("hline")));
                rows.extend(table_rows(grid, rules.box_shape(), style));
            }
        }
        Ok(match file {
            Some(_) => (texts.join("\n\n") + "\n").into(),
            None if style == Style::Line => texts.join(" ").into(),
            None => Lisp::List(rows),
        })
    })
}

/// The format that the extension of `file` asks for, if any.
fn file_format(file: &str, rules: &Rules) -> Result<Option<Format>> {
    let extension =
        Path::new(file).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_picture = ["png", "jpg", "jpeg", "gif", "pdf"].contains(&&*extension);
    ensure!(!is_picture, "A picture of a sudoku must be an .svg file");
    Ok(match &*extension {
        "svg" => Some(Format::Svg),
        "csv" => Some(Format::Style(Style::Csv)),
        "sdk" => Some(Format::Style(Style::Sdk)),
        "tex" if rules.is_classic() => Some(Format::Style(Style::Latex)),
        "tex" => Some(Format::Tikz),
        _ => None,
    })
}

/// The rows of an Org table in `style`, with `hline` between the bands.
fn table_rows(grid: &Grid, box_shape: Option<(usize, usize)>, style: Style) -> Vec<Lisp> {
    let side = grid.side();
    let (band, stack) = box_shape.unwrap_or((side, side));
    let (group, blank) = if style == Style::Cells { (1, "") } else { (stack, ".") };
    let symbol = |cell| grid.given(cell).map_or(blank.into(), |digit| grid.symbols.write(digit));
    let mut rows = Vec::new();
    for (index, row) in Vec::from_iter(grid.cells().map(symbol)).chunks(side).enumerate() {
        if index > 0 && index % band == 0 {
            rows.push(Lisp::Symbol("hline"));
        }
        let fields = row.chunks(group).map(|symbols| symbols.join(" "));
        rows.push(Lisp::list(fields.map(|text| text.parse().map_or(text.into(), Lisp::Integer))));
    }
    rows
}
