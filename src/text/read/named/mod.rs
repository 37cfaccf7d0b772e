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

/// The decoders of the formats that can start with `byte`.
fn decoders(byte: u8) -> &'static [Decoder] {
    match byte {
        b':' => &[hodoku::decode],
        b'.' | b'0' => &[sukaku::decode],
        b'1'..=b'9' => &[jsudoku::decode, solo::decode, sukaku::decode],
        b'[' => &[sections::decode],
        b'N' | b'c' | b'f' | b's' => &[link::decode],
        _ => &[],
    }
}

/// The first such format that starts in `span`, and where it starts.
pub fn find(text: &str, span: Range<usize>, budget: &mut Budget) -> Result<Option<(usize, Named)>> {
    let bytes = text.as_bytes();
    let is_in_word = |at: usize| match bytes[..at].last() {
        Some(b'.') => !bytes[at].is_ascii_alphabetic(),
        before => before.is_some_and(u8::is_ascii_alphanumeric),
    };
    for start in span.clone().step_by(4096) {
        budget.spend(1)?;
        for (at, &byte) in (start..).zip(&bytes[start..span.end.min(start + 4096)]) {
            if !decoders(byte).is_empty()
                && !is_in_word(at)
                && let Some(named) = decoders(byte).iter().find_map(|decode| decode(&text[at..]))
            {
                return Ok(Some((at, named)));
            }
        }
    }
    Ok(None)
}
