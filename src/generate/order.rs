//! What a puzzle is asked to be.

use std::ops::RangeInclusive;

use super::symmetry::Symmetry;
use crate::error::{Error, Result};
use crate::explain::Technique;

/// The rating of the easiest step there is.
const LOWEST_RATING: u8 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub seed: u64,
    pub symmetry: Option<Symmetry>,
    /// In tenths. A range that ends at `u8::MAX` takes in puzzles too hard to be rated exactly.
    pub rating: Option<RangeInclusive<u8>>,
    /// The technique of the hardest step.
    pub needs: Option<Technique>,
}

pub fn check_range(range: &RangeInclusive<u8>) -> Result<()> {
    if range.is_empty() || *range.end() < LOWEST_RATING {
        return Err(Error::Impossible(format!("No puzzle is rated {}", describe(range))));
    }
    Ok(())
}

pub fn describe(range: &RangeInclusive<u8>) -> String {
    let decimal = |tenths: u8| format!("{}.{}", tenths / 10, tenths % 10);
    match (*range.start(), *range.end()) {
        (low, u8::MAX) => format!("{} or more", decimal(low)),
        (low, high) if low == high => decimal(low),
        (low, high) => format!("{} to {}", decimal(low), decimal(high)),
    }
}
