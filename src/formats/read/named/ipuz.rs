//! ipuz files. The grid reader finds the rows of a standard sudoku in one, so only the other kinds
//! are caught here.

use super::decoder::{Named, split_while};

/// The most bytes of a file that are searched for its kind.
const MAX_BYTES: usize = 1 << 16;

/// The objects of a file nest no deeper.
const MAX_DEPTH: usize = 5;

/// What follows `ipuz.org` in the address of a version, or of a kind with the standard rules.
const STANDARD: [&str; 5] = ["v1", "v2", "v3", "sudoku", "wordoku"];

pub fn decode(text: &str) -> Option<Named> {
    split_while(&text[1..], |byte| byte.is_ascii_whitespace()).1.strip_prefix('"')?;
    let file = object(text)?;
    let mut kinds = file.split("ipuz.org").skip(1).filter_map(|rest| {
        let path = split_while(rest, |byte| byte.is_ascii_alphanumeric() || b"/\\".contains(&byte));
        path.0.rsplit(['/', '\\']).find(|part| !part.is_empty())
    });
    let first = kinds.clone().next();
    let cause = match kinds.find(|kind| !STANDARD.contains(kind)) {
        Some(kind) => format!("This ipuz file is of the kind {kind:.40}, which is not read"),
        None if first.is_some() && file.contains("\"cages\"") => {
            "This ipuz file has cages, which are not read".into()
        }
        None => return None,
    };
    Some(Named::new(file.len(), Err(cause)))
}

/// The JSON object that `text` starts with, or as much of it as is searched.
fn object(text: &str) -> Option<&str> {
    let (mut depth, mut is_in_string, mut is_escaped) = (0, false, false);
    for (at, sign) in text.char_indices() {
        match sign {
            _ if at > MAX_BYTES => return Some(&text[..at]),
            // No string holds a line break, so this is not JSON.
            '\n' if is_in_string => return None,
            '"' if !is_escaped => is_in_string = !is_in_string,
            '{' if depth == MAX_DEPTH => return None,
            '{' => depth += usize::from(!is_in_string),
            '}' if !is_in_string && depth == 1 => return Some(&text[..=at]),
            '}' => depth -= usize::from(!is_in_string),
            _ => {}
        }
        is_escaped = sign == '\\' && !is_escaped;
    }
    Some(text.trim_end())
}
