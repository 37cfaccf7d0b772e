//! The `#+ATTR_SUDOKU:` lines that go above a written grid, to say what its cells cannot.

use std::fmt::Display;

use crate::formats::attributes::KEYWORD;
use crate::formats::read::needs_symbols;
use crate::model::{About, Grid, Puzzle};
use crate::rules::{Datum, Rule};

/// Rules share a line while it stays this short.
const WIDTH: usize = 79;

/// A stranger's text must not make a tag of HTML, end a comment, or start Emacs's `-*-` line.
const MARKUP: [&str; 3] = ["<", ">", "*"];

/// Each line ends with a newline.
#[derive(Clone, Debug, Default)]
pub struct AttributeLines(pub String);

impl AttributeLines {
    /// For a copy of `puzzle`, or its solution, that stands by itself. Its clues are left to
    /// [`givens`](Self::givens).
    pub fn of(puzzle: &Puzzle) -> Self {
        // Only a puzzle that cannot be solved needs its solution given away.
        let solution = puzzle.about.solution.as_ref().filter(|_| puzzle.rules().is_err());
        (Self::default().credits(&puzzle.about).rules(&puzzle.stated_rules()))
            .symbols(&puzzle.grid)
            .line(":solution", solution)
    }

    pub fn credits(self, About { title, author, .. }: &About) -> Self {
        let string = |text: &Option<String>| text.as_deref().map(Datum::string);
        self.line(":title", string(title)).line(":author", string(author))
    }

    pub fn rules(self, rules: &[Rule]) -> Self {
        let room = WIDTH - format!("{KEYWORD} :rules ()").len();
        let mut lists: Vec<String> = Vec::new();
        for rule in rules.iter().map(Rule::to_string) {
            match lists.last_mut() {
                Some(list) if list.len() + rule.len() < room => *list += &format!(" {rule}"),
                _ => lists.push(rule),
            }
        }
        lists.iter().fold(self, |lines, list| lines.line(":rules", Some(format!("({list})"))))
    }

    pub fn givens(self, givens: Option<&Grid>) -> Self {
        self.line(":givens", givens)
    }

    /// Adds the symbols of `grid`, if its digits may not show them.
    pub fn symbols(self, grid: &Grid) -> Self {
        let range = grid.symbols.range(grid.layout().digit_count());
        self.line(":symbols", Some(range).filter(|_| needs_symbols(grid)))
    }

    pub fn line(mut self, key: &str, value: Option<impl Display>) -> Self {
        if let Some(value) = value {
            self.0 += &format!("{KEYWORD} {key} {}\n", escape(&value.to_string(), &MARKUP));
        }
        self
    }

    /// These lines with none of `sequences`, which only their strings can hold.
    pub fn without(&self, sequences: &[&str]) -> Self {
        Self(escape(&self.0, sequences))
    }
}

/// `text` with the first character of each of `sequences` written as its code.
fn escape(text: &str, sequences: &[&str]) -> String {
    sequences.iter().fold(text.into(), |text: String, sequence| {
        let mut rest = sequence.chars();
        let Some(first) = rest.next() else { return text };
        text.replace(sequence, &format!("\\u{:04X}{}", u32::from(first), rest.as_str()))
    })
}
