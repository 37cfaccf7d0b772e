//! The words for ratings.

use std::ops::RangeInclusive;

use super::solver::Rating;

/// The named ranges of ratings, in tenths, with their symbols in Lisp.
pub const DIFFICULTIES: [(&str, RangeInclusive<u8>); 4] =
    [("easy", 10..=14), ("medium", 15..=24), ("hard", 25..=49), ("diabolical", 50..=u8::MAX)];

/// "hard, rated 3.2", or with `names_technique` "hard, rated 3.2 (X-wing)".
pub fn difficulty(Rating { rating, technique, at_least }: Rating, names_technique: bool) -> String {
    let named = DIFFICULTIES.iter().find(|(_, range)| rating <= *range.end());
    let name = named.map_or("", |(name, _)| name);
    let rated = format!("rated {:.1}", f64::from(rating) / 10.0);
    match technique {
        _ if at_least && name == "diabolical" => format!("{name}, {rated} or more"),
        _ if at_least => format!("{name} or harder, {rated} or more"),
        Some(it) if names_technique => format!("{name}, {rated} ({})", it.name()),
        _ => format!("{name}, {rated}"),
    }
}
