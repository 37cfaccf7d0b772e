//! Lines, their margins, and the borders drawn across a grid.

use std::io::BufRead;
use std::iter::from_fn;
use std::ops::Range;

use super::token::{BLANK_WORDS, is_horizontal, is_space, is_wall};
use crate::budget::Budget;
use crate::error::Result;

/// No row of a grid is longer, even at side 32 with every pencil mark.
pub const MAX_ROW_BYTES: usize = 4096;

/// How much text is searched for a newline between two looks at the budget.
const STRIDE: usize = 1 << 16;

/// The line that starts at `start`, without its newline.
pub fn line_from(text: &str, start: usize, budget: &mut Budget) -> Result<Range<usize>> {
    let mut end = start;
    for stride in text.as_bytes()[start..].chunks(STRIDE) {
        budget.spend(1)?;
        let length = before_newline(stride);
        end += length;
        if length < stride.len() {
            break;
        }
    }
    Ok(start..end)
}

fn before_newline(bytes: &[u8]) -> usize {
    let taken = { bytes }.skip_until(b'\n').unwrap_or(0);
    taken - usize::from(bytes[..taken].ends_with(b"\n"))
}

pub fn lines_after<'t>(
    text: &'t str,
    line: &Range<usize>,
) -> impl Iterator<Item = Range<usize>> + use<'t> {
    let mut line = line.clone();
    from_fn(move || line_after(text, &line).inspect(|next| line = next.clone()))
}

pub fn lines_before(text: &str, mut start: usize) -> impl Iterator<Item = Range<usize>> {
    from_fn(move || line_before(text, start).inspect(|line| start = line.start))
}

/// The next line, unless it is too long to be part of a grid.
pub fn line_after(text: &str, line: &Range<usize>) -> Option<Range<usize>> {
    let start = line.end + 1;
    let rest = text.as_bytes().get(start..).filter(|rest| !rest.is_empty())?;
    let length = before_newline(&rest[..rest.len().min(MAX_ROW_BYTES + 1)]);
    (length <= MAX_ROW_BYTES).then_some(start..start + length)
}

/// The line before the one that starts at `start`, unless it is too long to be part of a grid.
pub fn line_before(text: &str, start: usize) -> Option<Range<usize>> {
    let end = start.checked_sub(1)?;
    let before = text.as_bytes()[..end].iter().rev();
    let length = before.take(MAX_ROW_BYTES + 1).take_while(|&&byte| byte != b'\n').count();
    (length <= MAX_ROW_BYTES).then(|| end - length..end)
}

/// As much of the start of `line` as a row could take.
pub fn head(line: &str) -> &str {
    let end = (0..=line.len().min(MAX_ROW_BYTES)).rev().find(|&end| line.is_char_boundary(end));
    &line[..end.unwrap_or(0)]
}

/// The indentation and the comment or quote markers that open `line`.
pub fn margin(line: &str) -> &str {
    let line = head(line);
    let mut rest = line.trim_start_matches(is_space);
    loop {
        let unmarked = rest.trim_start_matches([';', '#', '/', '>', '%', ':', '*', '-']);
        let marker = &rest[..rest.len() - unmarked.len()];
        let is_comment = !marker.contains(['*', '-']) || marker == "*" || marker == "--";
        let stands_apart = unmarked.is_empty() || unmarked.starts_with(is_space);
        rest = match marker {
            "" => break,
            _ if is_comment && stands_apart => unmarked,
            _ if marker.starts_with('>') => &rest[1..],
            _ => break,
        }
        .trim_start_matches(is_space);
    }
    &line[..line.len() - rest.len()]
}

pub fn without_margin(line: &str) -> &str {
    line[margin(line).len()..].trim_end_matches(is_space)
}

/// Whether `line` has only a margin. Four stars or more are a row of blank cells instead.
pub fn is_blank(line: &str) -> bool {
    without_margin(line).is_empty() && line.matches('*').count() < 4
}

/// A quick test that `line` has words, and no room between them for a row or the start of a list.
pub fn is_prose(line: &str) -> bool {
    let (mut rest, mut room, mut is_open, mut has_word) = (line.as_bytes(), 0, false, false);
    while let [first, after @ ..] = rest
        && line.len() <= MAX_ROW_BYTES
    {
        if !first.is_ascii_alphanumeric() {
            room += usize::from(*first != b' ');
            (is_open, rest) = (is_open || b"([{".contains(first), after);
        } else {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let word = &rest[..length];
            let is_word = (2..=20).contains(&length)
                && word[1..].iter().all(u8::is_ascii_lowercase)
                && (length > 2 || first.is_ascii_lowercase())
                && word.iter().any(|byte| matches!(byte, b'h'..=b'w' | b'y' | b'z'))
                && !["Some", "Just"].iter().chain(&BLANK_WORDS).any(|it| it.as_bytes() == word)
                && !rest[length..].starts_with(b"..");
            (has_word, is_open) = (has_word || is_word, is_open && !is_word);
            (room, rest) = (if is_word { 0 } else { room + length }, &rest[length..]);
        }
        if room >= 4 {
            return false;
        }
    }
    has_word && !is_open && !line.contains("<table") && !line.contains("{|")
}

/// Whether `line` is a border made only of line-drawing characters, so that it can be redrawn.
pub fn is_bare_border(line: &str) -> bool {
    let is_stroke = |c| is_horizontal(c) || is_wall(c) || is_space(c) || "+.':＋".contains(c);
    is_border(line) && without_margin(line).chars().all(is_stroke)
}

/// Whether `line` draws a border and has no words.
pub fn is_border(line: &str) -> bool {
    let is_drawn = !line.contains(char::is_alphanumeric)
        && line.chars().filter(|&c| is_horizontal(c)).count() >= 3;
    let is_typeset = |word| matches!(word, "\\hline" | "\\hline\\hline" | "\\midrule");
    is_drawn || line.contains('\\') && line.split_whitespace().all(is_typeset)
}
