//! What a decoder returns, and what several of them need.

use crate::formats::decoded::Decoded;

/// No id is longer, even that of a 32x32 killer.
const MAX_ID_BYTES: usize = 1 << 14;

/// A stretch of text that a decoder recognised.
pub struct Named {
    /// How many bytes it takes.
    pub length: usize,
    /// The offset of each cell's character within those bytes. Empty for ids and links.
    pub places: Vec<usize>,
    pub outcome: Outcome,
}

pub enum Outcome {
    Puzzle(Box<Decoded>),
    Refused(String),
    /// A link whose puzzle cannot be read, such as a short link. Notes often have one beside the
    /// grid, so it is an error only under `Expect::Puzzle`.
    Mention(String),
    /// It is some other program's data, and need not be looked at again.
    Other,
}

impl Named {
    pub fn new(length: usize, decoded: Result<Decoded, String>) -> Self {
        let outcome = decoded.map_or_else(Outcome::Refused, |it| Outcome::Puzzle(Box::new(it)));
        Self::without_places(length, outcome)
    }

    pub fn without_places(length: usize, outcome: Outcome) -> Self {
        Self { length, places: Vec::new(), outcome }
    }
}

/// Splits off the ASCII characters at the start of `rest` for which `belongs` holds, up to
/// `MAX_ID_BYTES`.
pub fn split_while(rest: &str, belongs: impl Fn(u8) -> bool) -> (&str, &str) {
    rest.split_at(rest.bytes().take(MAX_ID_BYTES).take_while(|&byte| belongs(byte)).count())
}

/// Splits off a number of one or two figures.
pub fn small_number(rest: &str) -> Option<(usize, &str)> {
    let (figures, rest) =
        rest.split_at(rest.bytes().take(2).take_while(u8::is_ascii_digit).count());
    Some((figures.parse().ok()?, rest))
}
