//! What a chain's length adds to its rating.

use super::*;

/// The most literals in a proof that is rated `tenths` above its technique's base. Sukaku Explainer
/// adds a tenth for each of 4, 6, 8, 12, 16, 24 and so on that the size less two exceeds.
fn max_size(tenths: u8) -> usize {
    let start = if tenths.is_multiple_of(2) { 4 } else { 6 };
    (start << (tenths / 2).min(20)) + 2
}

pub fn grade_for(base: Grade, size: usize) -> Grade {
    base.plus((0..40).take_while(|&tenths| max_size(tenths) < size).count() as u8)
}

/// The most literals in a proof that `search` still wants.
pub fn max_wanted_size(search: &StepSearch, base: Grade) -> usize {
    search.headroom(base.rating).map_or(0, max_size)
}
