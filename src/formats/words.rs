//! Helpers for plurals and keywords.

/// "1 cell", "2 cells"
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Org and HTML take their keywords in any case.
pub fn starts_with_keyword(line: &str, keyword: &str) -> bool {
    line.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}
