//! Formats that name themselves. Each has a decoder, which is tried where a word could start one.

mod decoder;
mod hodoku;
mod jsudoku;
mod link;
mod sections;
mod solo;
mod sukaku;

use std::ops::Range;

pub use decoder::{Named, Outcome};
pub use sukaku::could_start_sukaku;

use crate::budget::Budget;
use crate::error::Result;

/// Gets the text from some word on. Where that is not its format, it must find that out quickly.
type Decoder = fn(&str) -> Option<Named>;

/// The bytes that a format can start with, and its decoder.
const FORMATS: [(&[u8], Decoder); 6] = [
    (b":", hodoku::decode),
    (b"123456789", jsudoku::decode),
    (b"123456789", solo::decode),
    (b".01", sukaku::decode),
    (b"[", sections::decode),
    (b"Ncfs", link::decode),
];

/// For each byte, a bit for each format that can start with it.
const STARTS: [u8; 256] = {
    let (mut starts, mut format) = ([0; 256], 0);
    while format < FORMATS.len() {
        let mut bytes = FORMATS[format].0;
        while let [byte, rest @ ..] = bytes {
            (starts[*byte as usize], bytes) = (starts[*byte as usize] | 1 << format, rest);
        }
        format += 1;
    }
    starts
};

/// The first such format that starts in `span`, and where it starts.
pub fn find(text: &str, span: Range<usize>, budget: &mut Budget) -> Result<Option<(usize, Named)>> {
    let bytes = text.as_bytes();
    for start in span.clone().step_by(4096) {
        budget.spend(1)?;
        for (at, &byte) in (start..).zip(&bytes[start..span.end.min(start + 4096)]) {
            let formats = STARTS[usize::from(byte)];
            let is_in_word = |before: &u8| {
                before.is_ascii_alphanumeric() || *before == b'.' && !byte.is_ascii_alphabetic()
            };
            if formats == 0 || bytes[..at].last().is_some_and(is_in_word) {
                continue;
            }
            let mut decoders = FORMATS.iter().enumerate().filter(|it| formats >> it.0 & 1 == 1);
            if let Some(named) = decoders.find_map(|(_, (_, decode))| decode(&text[at..])) {
                return Ok(Some((at, named)));
            }
        }
    }
    Ok(None)
}
