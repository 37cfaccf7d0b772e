//! The ids of Simon Tatham's Keen, Towers and Unequal. They are not read, and their clues must not
//! be taken for cells.

use super::decoder::{Named, small_number, split_while};

/// Recognises such an id, and refuses it by name.
pub fn decode(id: &str) -> Option<Named> {
    let (side, rest) = small_number(id).filter(|&(side, _)| side >= 3)?;
    let is_adjacent = rest.starts_with("a:");
    let rest = rest.strip_prefix("a:").or(rest.strip_prefix(':'))?;
    let body = split_while(rest, |byte| byte.is_ascii_alphanumeric() || b"/,_".contains(&byte)).0;
    let (first, others) = body.split_once(',').unwrap_or((body, ""));
    let game = if has_only(first, "/") && first.split('/').count() == 4 * side {
        "Towers"
    } else if is_keen_clues(others.trim_end_matches(','), side) && !first.contains('/') {
        "Keen"
    } else if has_only(body, ",URDL")
        && body.split_terminator(',').count() == side * side
        // Without one of these, it is a numbered line of cells.
        && (is_adjacent || body.ends_with(',') || !has_only(body, ","))
    {
        "Unequal"
    } else {
        return None;
    };
    let cause = format!("This is an id of Simon Tatham's {game}, which is not read");
    Some(Named::new(id.len() - rest.len() + body.len(), Err(cause)))
}

/// Whether `text` has only digits and `signs`.
fn has_only(text: &str, signs: &str) -> bool {
    text.chars().all(|sign| sign.is_ascii_digit() || signs.contains(sign))
}

/// Each clue is the letter of an operation, and a number.
fn is_keen_clues(text: &str, side: usize) -> bool {
    let Some(clues) = text.strip_prefix(['a', 's', 'm', 'd']) else { return false };
    let numbers = clues.split(['a', 's', 'm', 'd']);
    numbers.clone().count() >= side && numbers.into_iter().all(|it| it.parse::<u64>().is_ok())
}
