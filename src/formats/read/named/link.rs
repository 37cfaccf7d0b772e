//! Finds the payload of an f-puzzles or SudokuPad link.

use super::decoder::{Named, Outcome, split_while};
use crate::formats::fpuzzles;

/// How every payload starts.
const OPENING: &str = "N4Ig";

const SITES: [&str; 4] = [
    "f-puzzles.com/",
    "sudokupad.app/",
    "sudokupad.svencodes.com/",
    "crackingthecryptic.com/sudoku/",
];

/// What may come between a site, or nothing, and a payload.
const PREFIXES: [&str; 3] = ["load=", "fpuzzles", "fpuz"];

pub fn decode(link: &str) -> Option<Named> {
    let is_in_address = |byte: u8| byte.is_ascii_alphanumeric() || b"/?=&%+-_".contains(&byte);
    let site = SITES.iter().find_map(|site| link.strip_prefix(site));
    let path = site.map_or("", |rest| split_while(rest, is_in_address).0);
    let is_named =
        |prefix: &&str| link.strip_prefix(prefix).is_some_and(|it| it.starts_with(OPENING));
    let path_start = site.map_or(0, |rest| link.len() - rest.len());
    let start = match PREFIXES.iter().find_map(|prefix| Some(path.find(prefix)? + prefix.len())) {
        Some(at) => path_start + at,
        None if !path.is_empty() => return Some(mention(path_start + path.len(), path)),
        None if link.starts_with(OPENING) => 0,
        None => PREFIXES.into_iter().find(is_named)?.len(),
    };
    // Other programs pack other things in the same way.
    let (length, json) = fpuzzles::unpack(&link[start..], start > 0);
    let length = start + length + split_while(&link[start + length..], is_in_address).0.len();
    let decoded = json.map_err(String::from).map(|json| fpuzzles::read(&json));
    Some(match decoded {
        Ok(Some(decoded)) => Named::new(length, decoded),
        _ if start == 0 => Named { length, places: Vec::new(), outcome: Outcome::Other },
        Ok(None) => Named::new(length, Err("The link holds no f-puzzles puzzle".into())),
        Err(cause) => Named::new(length, Err(cause)),
    })
}

fn mention(length: usize, path: &str) -> Named {
    let cause = match path.contains(OPENING) {
        true => "This link is in SudokuPad's own format; use one that holds \"fpuzzles\"",
        false => "A short link only names a puzzle on a server; open it, and copy the long link",
    };
    Named { length, places: Vec::new(), outcome: Outcome::Mention(cause.into()) }
}
