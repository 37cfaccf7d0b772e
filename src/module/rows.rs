//! Puzzles as lists of rows.
//!
//! A square of numbers and blanks is a grid as it stands. Rows that hold text, labels or margins
//! are a table that someone wrote, and go to the reader. Org Babel turns cells such as `005` and
//! `.53` into numbers on the way here: they are restored where the other cells leave no doubt.

use std::ops::RangeInclusive;

use emacs::{Result, Value};

use super::arguments::{is, text};
use crate::budget::Budget;
use crate::error::Error;
use crate::formats::attributes::Attributes;
use crate::formats::{plural, read_puzzle};
use crate::model::{BLANK, Cell, Grid, Puzzle, SIDES, Symbols};
use crate::rules::{Declared, Rule};

/// A square with such a side may be a 9x9 board from a spreadsheet, with empty rows and columns
/// between its boxes.
const SHEET_SIDES: RangeInclusive<usize> = 10..=13;

#[derive(Clone, PartialEq)]
enum Field {
    Blank,
    Integer(i64),
    /// A float or a huge integer, as Lisp prints it.
    Number(String),
    Text(String),
}

pub struct Rows(Vec<Vec<Field>>);

fn unreadable<T>(sentence: String) -> Result<T> {
    Err(Error::unreadable(sentence).into())
}

fn elements(sequence: Value<'_>, most: usize) -> Result<Vec<Value<'_>>> {
    let env = sequence.env;
    if !is("vectorp", sequence)? && !is("proper-list-p", sequence)? {
        return unreadable("A puzzle must be a string, or a list or vector of rows".into());
    }
    if env.call("length", [sequence])?.into_rust::<usize>()? > most {
        return Err(too_large().into());
    }
    Ok(env.call("vconcat", [sequence])?.into_rust::<emacs::Vector>()?.into_iter().collect())
}

fn too_large() -> Error {
    Error::TooLarge(format!("A side is at most {} cells", SIDES.end()))
}

impl Field {
    fn new(value: Value) -> Result<Self> {
        let env = value.env;
        let written = if is("fixnump", value)? {
            return Ok(Self::Integer(value.into_rust()?));
        } else if !value.is_not_nil() {
            return Ok(Self::Blank);
        } else if is("numberp", value)? {
            return Ok(Self::Number(env.call("number-to-string", [value])?.into_rust()?));
        } else if is("stringp", value)? {
            text(value)?
        } else if is("symbolp", value)? {
            text(env.call("symbol-name", [value])?)?
        } else {
            return stray(&text(env.call("format", ("a %s", env.type_of(value)?))?)?);
        };
        match written.trim() {
            "" | "-" | "." => Ok(Self::Blank),
            _ if written.contains(['|', '\n', '\r']) => stray(&written),
            _ => Ok(Self::Text(written)),
        }
    }

    /// Whether it has more than one character, and so may be a group of cells.
    fn is_packed(&self) -> bool {
        match self {
            Self::Blank => false,
            Self::Integer(number) => *number > 9,
            Self::Number(_) => true,
            Self::Text(text) => text.chars().nth(1).is_some(),
        }
    }
}

fn stray<T>(content: &str) -> Result<T> {
    unreadable(format!("A cell holds {content:.30}, which is not a digit or a blank"))
}

impl Rows {
    pub fn new(puzzle: Value) -> Result<Self> {
        let (hline, most) = (puzzle.env.intern("hline")?, SIDES.end().pow(2));
        let mut lines = elements(puzzle, most)?;
        lines.retain(|&line| line != hline);
        if lines.len() > *SIDES.end() {
            return Err(too_large().into());
        }
        let row = |line| elements(line, most)?.into_iter().map(Field::new).collect();
        let rows: Vec<Vec<_>> = lines.into_iter().map(row).collect::<Result<_>>()?;
        let mut lengths = Vec::from_iter(rows.iter().map(Vec::len));
        lengths.sort_unstable();
        let usual = lengths.get(rows.len() / 2).copied().unwrap_or(0);
        match rows.iter().position(|row| row.len() != usual) {
            Some(odd) => {
                let cells = plural(rows[odd].len(), "cell");
                unreadable(format!("Row {} has {cells}, not {usual}", odd + 1))
            }
            None => Ok(Self(rows)),
        }
    }

    /// The puzzle under `more_rules` and the attribute lines in `above`.
    pub fn puzzle(&self, above: &str, more_rules: &[Rule], budget: &mut Budget) -> Result<Puzzle> {
        let declared = Declared::of(more_rules)?;
        if let Some(grid) = self.grid(&declared).filter(|_| above.is_empty()) {
            return Ok(Puzzle::new(grid, more_rules)?);
        }
        let table = self.table(declared_values(above, more_rules)?)?;
        match read_puzzle(&format!("{above}{table}"), more_rules, budget) {
            Err(Error::Unreadable { mut cause, place }) => {
                let row = place.and_then(|place| place.line.checked_sub(above.lines().count()));
                cause.extend(row.filter(|&row| row > 0).map(|row| format!(" (row {row})")));
                if self.lacks_first_row() {
                    cause += "; if Org Babel took the first row for a header, give it :colnames no";
                }
                unreadable(cause)
            }
            other => Ok(other?),
        }
    }

    fn shape(&self) -> (usize, usize) {
        (self.0.len(), self.0.first().map_or(0, Vec::len))
    }

    fn fields(&self) -> impl Iterator<Item = &Field> {
        self.0.iter().flatten()
    }

    /// The grid, if the rows are one as they stand.
    fn grid(&self, declared: &Declared) -> Option<Grid> {
        let (rows, columns) = self.shape();
        let layout =
            (declared.shape.is_some() || SIDES.contains(&rows)).then(|| declared.layout(rows))?;
        if (layout.rows(), layout.columns()) != (rows, columns) {
            return None;
        }
        let digit = |(cell, field): (Cell, &Field)| match *field {
            Field::Blank => Some(BLANK),
            Field::Integer(0) if layout.is_hole(cell) || layout.digit(0).is_none() => Some(BLANK),
            Field::Integer(value) => layout.digit(value).filter(|_| !layout.is_hole(cell)),
            Field::Number(_) | Field::Text(_) => None,
        };
        let digits: Vec<_> = self.fields().enumerate().map(digit).collect::<Option<_>>()?;
        let is_labelled = (0..columns).all(|column| usize::from(digits[column]) == column);
        let is_sheet = SHEET_SIDES.contains(&rows) && digits.iter().all(|&digit| digit <= 9);
        (!declared.is_empty() || !is_labelled && !is_sheet).then(|| Grid::new(layout, digits))
    }

    /// Whether this is the shape of a usual table without its first row.
    fn lacks_first_row(&self) -> bool {
        let (rows, columns) = self.shape();
        [(8, 3), (8, 1), (5, 2)].contains(&(rows, columns))
            || rows + 1 == columns && SIDES.contains(&columns)
    }

    /// How many cells each field holds, if some field may hold several.
    fn group_width(&self) -> Option<usize> {
        match self.shape() {
            (1, 1) => Some(81),
            _ if !self.fields().any(Field::is_packed) => None,
            (side @ ..10, columns @ 1..) if columns < side && side % columns == 0 => {
                Some(side / columns)
            }
            _ => None,
        }
    }

    /// The sign for a blank in groups of cells, if that is certain.
    fn blank_sign(&self) -> Option<char> {
        let has_dot = self.fields().any(|field| match field {
            Field::Number(text) | Field::Text(text) => text.contains('.'),
            Field::Blank | Field::Integer(_) => false,
        });
        let has_zero =
            self.fields().any(|it| matches!(it, Field::Integer(n) if n.to_string().contains('0')));
        (self.0.len() > 1 && has_dot != has_zero).then_some(if has_dot { '.' } else { '0' })
    }

    /// The rows as an Org table. A 0 is a blank, unless it is among the declared `values`.
    fn table(&self, values: Option<RangeInclusive<u8>>) -> Result<String> {
        let (rows, columns) = self.shape();
        let has_zero = values.as_ref().is_some_and(|values| values.contains(&0));
        let highest = values.map_or(rows.max(columns) as i64, |values| (*values.end()).into());
        let (width, blank) = (self.group_width(), self.blank_sign());
        // Beside letters, 0 may be a digit, which is for the reader to settle.
        let is_letter = |text: &str| text.len() == 1 && "ABCDEFabcdef".contains(text);
        let has_letters = self.fields().any(|it| matches!(it, Field::Text(t) if is_letter(t)));
        let write = |field: &Field| match (field, width) {
            (Field::Blank, _) => Ok(".".into()),
            (Field::Text(text), _) => Ok(text.clone()),
            (Field::Integer(number), Some(width)) => unpack(&number.to_string(), width, blank),
            (Field::Number(number), Some(width)) => unpack(number, width, blank),
            (Field::Integer(0), None) if !has_letters && !has_zero => Ok(".".into()),
            (&Field::Integer(n @ 0..), None) if n <= highest => Ok(n.to_string()),
            (Field::Integer(number), None) => stray(&number.to_string()),
            (Field::Number(number), None) => stray(number),
        };
        let line = |row: &Vec<_>| {
            Ok(format!("| {} |\n", row.iter().map(write).collect::<Result<Vec<_>>>()?.join(" | ")))
        };
        self.0.iter().map(line).collect()
    }
}

/// The values that `more_rules` or the attribute lines in `above` give the board, if any.
fn declared_values(above: &str, more_rules: &[Rule]) -> Result<Option<RangeInclusive<u8>>> {
    let mut attributes = Attributes::default();
    above.lines().try_for_each(|line| attributes.read_line(line)).map_err(Error::unreadable)?;
    let values = Declared::of(&[&attributes.rules, more_rules].concat())?.values;
    Ok(values.or(match attributes.symbols {
        Some((Symbols::From(0), count)) => Some(0..=count as u8 - 1),
        _ => None,
    }))
}

/// The `width` characters that Babel read as `number`.
fn unpack(number: &str, width: usize, blank: Option<char>) -> Result<String> {
    let text = match blank {
        _ if number.contains('.') => number.strip_prefix('0').unwrap_or(number).into(),
        Some('0') => format!("{number:0>width$}"),
        Some(_) if number.len() < width => format!("{number}."),
        _ => number.into(),
    };
    if text.len() != width || number.starts_with('-') {
        return unreadable(format!(
            "Org has read a group of {width} cells as the number {number:.30}; \
             put spaces between the digits"
        ));
    }
    Ok(text)
}
