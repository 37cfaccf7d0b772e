//! What can go wrong. A puzzle with no solution is a result, not an error.

use std::fmt;
use std::ops::Range;

pub type Result<T> = std::result::Result<T, Error>;

/// A place in a text. Both numbers count from 1, and the column counts characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// What is wrong at a place in a text, which a command can show there. The offsets count bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Where point should go.
    pub at: usize,
    pub cause: String,
    /// The cells at fault, if the grid could be read.
    pub culprits: Option<Vec<Range<usize>>>,
}

impl Fault {
    /// Why something that was meant as a grid cannot be read.
    pub fn new(at: usize, cause: impl Into<String>) -> Self {
        Self { at, cause: cause.into(), culprits: None }
    }
}

/// Each message is a sentence for the user, capitalised and without a final stop, as in Emacs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// Not one grid, a near miss, or malformed rules.
    Unreadable { cause: String, place: Option<Place> },
    /// The puzzle has `unread` rules, which say these things.
    UnknownRules(Vec<String>),
    /// A command was to work on the grid at point.
    NoGridAtPoint,
    /// Past a stated limit.
    TooLarge(String),
    /// What was asked does not exist, or was not found.
    Impossible(String),
    /// A fault at a known place in the text, which a command can show there.
    InText(Fault),
    /// The user quit.
    Cancelled,
    /// A limit set by [`Budget::within`](crate::budget::Budget::within) ran out.
    OverBudget,
}

impl Error {
    pub fn unreadable(cause: impl Into<String>) -> Self {
        Self::Unreadable { cause: cause.into(), place: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable { cause, place: Some(Place { line, column }) } => {
                write!(f, "{cause} (line {line}, column {column})")
            }
            Self::Unreadable { cause, .. } | Self::TooLarge(cause) | Self::Impossible(cause) => {
                f.write_str(cause)
            }
            Self::UnknownRules(parts) => {
                write!(f, "The puzzle has rules that were not understood: {}", summary(parts))
            }
            Self::NoGridAtPoint => f.write_str("No sudoku grid at point"),
            Self::InText(fault) => f.write_str(&fault.cause),
            Self::Cancelled => f.write_str("Cancelled"),
            Self::OverBudget => f.write_str("The work ran over its budget"),
        }
    }
}

/// The first of `parts`, cut to fit the echo area, and how many more there are.
fn summary(parts: &[String]) -> String {
    const MOST_CHARACTERS: usize = 200;
    let words: Vec<_> = parts.first().into_iter().flat_map(|it| it.split_whitespace()).collect();
    let mut first = words.join(" ");
    if let Some((end, _)) = first.char_indices().nth(MOST_CHARACTERS) {
        first.replace_range(end.., "...");
    }
    match parts.len() {
        ..=1 => format!("\"{first}\""),
        count => format!("\"{first}\", and {} more", count - 1),
    }
}

impl std::error::Error for Error {}
