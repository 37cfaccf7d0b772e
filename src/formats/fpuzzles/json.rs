//! JSON values as f-puzzles and its scripts write them. `None` means that a value is malformed.

use serde_json::Value;

/// Whether a key with this value is as good as absent.
pub fn is_off(value: &Value) -> bool {
    value.is_null() || value == false || value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// The items of a list, which may be left out.
pub fn items(value: &Value) -> Option<&[Value]> {
    if is_off(value) { Some(&[]) } else { value.as_array().map(Vec::as_slice) }
}

/// A whole number, which may be written as a string or be left out.
pub fn number(value: &Value) -> Option<Option<i64>> {
    match value {
        Value::String(text) if !text.trim().is_empty() => text.trim().parse().ok().map(Some),
        Value::String(_) | Value::Null => Some(None),
        _ => value.as_i64().map(Some),
    }
}
