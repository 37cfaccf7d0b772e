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

/// An `scf` id has at least 17 clues, while a short id that starts so by chance has ten signs.
const MIN_SCF_BYTES: usize = 20;

/// Decodes a link to one of the [`SITES`], whose path starts at `path_start`.
pub fn decode(link: &str, path_start: usize, budget: &mut Budget) -> Result<Option<Named>> {
    let path = split_while(&link[path_start..], is_in_path).0;
    let id = match ["load=", "puzzleid="].map(|key| path.find(key)) {
        [Some(at), _] => &path[at..],
        [_, Some(at)] => &path[at + "puzzleid=".len()..],
        _ => path.trim_start_matches("sudoku/").trim_start_matches("puzzle/"),
    };
    let end = path_start + path.len();
    if let Some(prefix) = PREFIXES.iter().find(|&prefix| id.starts_with(prefix)) {
        return decode_payload(link, end - id.len() + prefix.len(), budget).map(Some);
    }
    let is_native = ["sclN4", "ctcN4"].iter().any(|start| id.starts_with(start))
        || id.starts_with("scf") && id.len() >= MIN_SCF_BYTES && !id.contains('-');
    let cause = match is_native {
        true => "This link is in SudokuPad's own format, which is not read",
        false => "A short link only names a puzzle on a server; open it, and copy the long link",
    };
    Ok((!id.is_empty()).then(|| Named::without_places(end, Outcome::Mention(cause.into()))))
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
