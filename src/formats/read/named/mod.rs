//! Formats with a recognisable start, such as links and game ids. Each has a decoder, which is
//! tried at the start of each word that could begin it.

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

/// How many bytes are searched between two looks at the budget.
const STRIDE: usize = 4096;

/// Is given the text from the start of a word. It must return `None` quickly for other formats.
type Decoder = fn(&str) -> Option<Named>;

/// The decoders of the formats that can start with `byte`.
const fn decoders(byte: u8) -> &'static [Decoder] {
    match byte {
        b':' => &[hodoku::decode],
        b'.' | b'0' => &[sukaku::decode],
        b'1'..=b'9' => &[jsudoku::decode, solo::decode, sukaku::decode],
        b'[' => &[sections::decode],
        b'N' | b'c' | b'f' | b's' => &[link::decode],
        _ => &[],
    }
}

/// Whether each byte has a decoder. Most bytes of a text are passed with one look here.
const STARTS: [bool; 256] = {
    let (mut starts, mut byte) = ([false; 256], 0);
    while byte < starts.len() {
        (starts[byte], byte) = (!decoders(byte as u8).is_empty(), byte + 1);
    }
    starts
};

/// The first such format that starts in `span`, and where it starts.
pub fn find(text: &str, span: Range<usize>, budget: &mut Budget) -> Result<Option<(usize, Named)>> {
    let bytes = text.as_bytes();
    let starts_word = |at: usize| match bytes[..at].last() {
        Some(b'.') => bytes[at].is_ascii_alphabetic(),
        before => !before.is_some_and(u8::is_ascii_alphanumeric),
    };
    for mut at in span.clone().step_by(STRIDE) {
        budget.spend(1)?;
        let end = span.end.min(at + STRIDE);
        while let Some(skipped) = bytes[at..end].iter().position(|&it| STARTS[usize::from(it)]) {
            at += skipped;
            if starts_word(at)
                && let Some(named) = decoders(bytes[at]).iter().find_map(|it| it(&text[at..]))
            {
                return Ok(Some((at, named)));
            }
            at += bytes[at..end].iter().take_while(|it| it.is_ascii_digit()).count().max(1);
        }
    }
    Ok(None)
}
