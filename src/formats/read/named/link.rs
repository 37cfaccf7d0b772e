//! The links of f-puzzles and SudokuPad.

use super::decoder::{Named, Outcome, split_while};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::formats::confirm::confirm;
use crate::formats::fpuzzles;

pub const SITES: [&str; 5] = [
    "f-puzzles.com/",
    "sudokupad.app/",
    "sudokupad.svencodes.com/",
    "app.crackingthecryptic.com/",
    "cracking-the-cryptic.web.app/",
];

/// How every f-puzzles payload starts.
const OPENING: &str = "N4Ig";

/// What marks a puzzle's id as an f-puzzles payload.
const PREFIXES: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

/// An `scf` id has at least 17 clues, while a short id has about ten characters.
const MIN_SCF_BYTES: usize = 20;

/// Decodes a link to one of the [`SITES`], whose path starts at `path_start`.
pub fn decode(link: &str, path_start: usize, budget: &mut Budget) -> Result<Option<Named>> {
    let path = split_while(&link[path_start..], is_in_path).0;
    let payload_start = |prefix: &&str| {
        let end = path.find(prefix)? + prefix.len();
        (prefix.ends_with('=') || path[end..].starts_with("N4")).then_some(path_start + end)
    };
    if let Some(start) = PREFIXES.iter().find_map(payload_start) {
        return decode_payload(link, start, budget).map(Some);
    }
    let is_native = path.split(['/', '=', '&']).any(|id| {
        ["sclN4", "ctcN4"].iter().any(|start| id.starts_with(start))
            || id.starts_with("scf") && id.len() >= MIN_SCF_BYTES && !id.contains('-')
    });
    let cause = match is_native {
        true => "This link is in SudokuPad's own format, which is not read",
        false => "A short link only names a puzzle on a server; open it, and copy the long link",
    };
    let mention = Named::without_places(path_start + path.len(), Outcome::Mention(cause.into()));
    Ok((!path.is_empty()).then_some(mention))
}

/// Decodes a payload that has at most a prefix before it.
pub fn decode_bare(text: &str, budget: &mut Budget) -> Result<Option<Named>> {
    let leads = |prefix: &&str| text.strip_prefix(prefix).is_some_and(|it| it.starts_with(OPENING));
    let prefix = PREFIXES.into_iter().chain([""]).find(leads);
    prefix.map(|prefix| decode_payload(text, prefix.len(), budget)).transpose()
}

fn decode_payload(link: &str, start: usize, budget: &mut Budget) -> Result<Named> {
    let (length, json) = fpuzzles::unpack(&link[start..], start > 0);
    let length = start + length + split_while(&link[start + length..], is_in_path).0.len();
    let decoded = match json.map(|json| fpuzzles::read(&json)) {
        Ok(Some(Ok((reading, doubts)))) => match confirm(reading, doubts, budget) {
            Err(Error::TooLarge(cause) | Error::Unreadable { cause, .. }) => Err(cause),
            confirmed => Ok(confirmed?),
        },
        Ok(Some(Err(cause))) => Err(cause),
        // Other programs pack other things in the same way.
        _ if start == 0 => return Ok(Named::without_places(length, Outcome::Other)),
        Ok(None) => Err("The link holds no f-puzzles puzzle".into()),
        Err(cause) => Err(cause.into()),
    };
    Ok(Named::new(length, decoded))
}

fn is_in_path(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"/?=&%+-_".contains(&byte)
}
