//! The `#+ATTR_SUDOKU:` lines above a grid.

use super::words::starts_with_keyword;
use crate::model::{Grid, SIDES, Symbols};
use crate::rules::{Datum, MAX_RULES, Rule};

pub const KEYWORD: &str = "#+ATTR_SUDOKU:";

/// Room for the most rules there may be, each a small cage.
const MAX_LINE_BYTES: usize = 64 * MAX_RULES;

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    /// The byte at which the first of the lines starts, if there is any. Grids can share them.
    pub start: Option<usize>,
    pub rules: Vec<Rule>,
    /// The clues, where the grid holds a player's digits too.
    pub clues: Option<Grid>,
    /// Whether `:givens` states them. Otherwise the grid's own form tells them apart.
    pub are_clues_stated: bool,
    /// A player's notes, which may be wrong.
    pub notes: Option<Datum>,
    /// The board's symbols, and the side that they imply.
    pub symbols: Option<(Symbols, usize)>,
}

impl Attributes {
    pub fn is_own_line(line: &str) -> bool {
        starts_with_keyword(line, KEYWORD)
    }

    /// Whether `line` is a mistyped attribute line: signs before its keyword, or no colon after it.
    pub fn is_near_miss(line: &str) -> bool {
        let Some((signs, _)) = line.split_once("#+") else { return false };
        !signs.contains(char::is_alphanumeric)
            && starts_with_keyword(&line[signs.len()..], KEYWORD.trim_end_matches(':'))
            && line.contains(":rules")
    }

    /// Adds the `:rules` among the `arguments` of a Babel block: a list, or words.
    pub fn read_header(&mut self, arguments: &str) -> Result<(), String> {
        let data = Datum::read_all(arguments)?;
        let is_key = |datum: &Datum| matches!(datum, Datum::Atom(name) if name.starts_with(':'));
        for argument in data.chunk_by(|_, next| !is_key(next)) {
            match argument {
                [key, ..] if key.text() != Some(":rules") => {}
                [_, Datum::String(text)] => {
                    self.rules.extend(Datum::header_rules(&Datum::read_all(text)?)?)
                }
                _ => self.rules.extend(Datum::header_rules(&argument[1..])?),
            }
        }
        Ok(())
    }

    /// Adds what `line` says, if it is an attribute line. The rules of several lines add up.
    pub fn read_line(&mut self, line: &str) -> Result<(), String> {
        if !Self::is_own_line(line) {
            return Ok(());
        }
        if line.len() > MAX_LINE_BYTES || self.rules.len() > MAX_RULES {
            return Err(format!("More than {MAX_RULES} rules, or too long an attribute line"));
        }
        for pair in Datum::read_all(&line[KEYWORD.len()..])?.chunks(2) {
            match (pair[0].text(), pair.get(1)) {
                (Some(":rules"), Some(rules)) => self.rules.extend(rules.rules()?),
                (Some(":givens"), Some(line)) => {
                    let givens = line.text().and_then(Grid::from_line);
                    self.clues = Some(
                        givens.ok_or(":givens must be a line with a character for each cell")?,
                    );
                }
                (Some(":notes"), Some(notes)) => self.notes = Some(notes.clone()),
                (Some(":symbols"), Some(range)) => {
                    let symbols = range.text().and_then(|it| Symbols::from_range(it, SIDES));
                    self.symbols = Some(
                        symbols.ok_or(":symbols must be a range such as 0-F, 1-G, A-P or 1-16")?,
                    );
                }
                (Some(":rules" | ":givens" | ":symbols" | ":notes"), None) => {
                    return Err(format!("{} has no value", pair[0].brief()));
                }
                // A mistyped key must not silently leave the puzzle under the wrong rules.
                _ => {
                    return Err(format!(
                        "Unknown attribute {}; use :rules, :givens, :symbols or :notes",
                        pair[0].brief()
                    ));
                }
            }
        }
        Ok(())
    }
}
