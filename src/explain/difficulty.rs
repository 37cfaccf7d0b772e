//! The words for ratings.

use std::ops::RangeInclusive;

use super::solver::Rating;

/// The named ranges of ratings, in tenths, with their symbols in Lisp.
pub const DIFFICULTIES: [(&str, RangeInclusive<u8>); 4] =
    [("easy", 10..=14), ("medium", 15..=24), ("hard", 25..=49), ("diabolical", 50..=u8::MAX)];

/// "hard, rated 3.2", and if it `names_technique`, " (X-wing)".
pub fn difficulty(Rating { rating, technique, at_least }: Rating, names_technique: bool) -> String {
    let named = DIFFICULTIES.iter().find(|(_, range)| rating <= *range.end());
    format!(
        "{}{}, rated {:.1}{}{}",
        named.map_or("", |(name, _)| name),
        if at_least && rating < *DIFFICULTIES[3].1.start() { " or harder" } else { "" },
        f64::from(rating) / 10.0,
        if at_least { " or more" } else { "" },
        technique
            .filter(|_| names_technique && !at_least)
            .map_or(String::new(), |it| format!(" ({})", it.name())),
    )
}
