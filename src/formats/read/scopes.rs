//! The parts of an Org text whose `sudoku` blocks inherit rules from a `header-args` property.
//!
//! Only Babel works out what such a block inherits. The reader must still know of it, or it would
//! take the block's grid for a standard sudoku.

use std::cell::OnceCell;
use std::ops::Range;

use crate::formats::words::starts_with_keyword;

/// They are looked for once, and only in a text that has a `sudoku` block.
#[derive(Default)]
pub struct RuledScopes(OnceCell<Vec<Range<usize>>>);

impl RuledScopes {
    pub fn contain(&self, text: &str, at: usize) -> bool {
        let scopes = self.0.get_or_init(|| find(text));
        scopes.get(scopes.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at)
    }
}

/// The number of stars, if `line` is an Org heading.
pub fn heading_level(line: &str) -> Option<usize> {
    let title = line.trim_start_matches('*');
    Some(line.len() - title.len()).filter(|&stars| stars > 0 && title.starts_with(' '))
}

/// In order, and with none inside another.
fn find(text: &str) -> Vec<Range<usize>> {
    let mut scopes: Vec<Range<usize>> = Vec::new();
    if !text.contains(":rules") {
        return scopes;
    }
    let (mut at, mut level, mut open_level) = (0, 0, None);
    for line in text.split_inclusive('\n') {
        if let Some(stars) = heading_level(line) {
            level = stars;
            if open_level.take_if(|open| stars <= *open).is_some() {
                scopes.last_mut().expect("a scope is open").end = at;
            }
        }
        let own = line.trim_start();
        if starts_with_keyword(own, "#+property:") && gives_rules(&own["#+property:".len()..]) {
            return Vec::from_iter(Some(0..text.len()));
        } else if open_level.is_none() && own.strip_prefix(':').is_some_and(gives_rules) {
            open_level = Some(level);
            scopes.push(at..text.len());
        }
        at += line.len();
    }
    scopes
}

/// Whether `property`, a name and its value, has rules for `sudoku` blocks.
fn gives_rules(property: &str) -> bool {
    let mut words = property.split_whitespace();
    let name = words.next().unwrap_or_default().trim_end_matches([':', '+']);
    ["header-args", "header-args:sudoku"].iter().any(|known| name.eq_ignore_ascii_case(known))
        && words.any(|word| word == ":rules")
}
