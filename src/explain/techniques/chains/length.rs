//! What a chain's length adds to its rating.

use crate::explain::techniques::prelude::*;

/// The most claims that a proof can have and be rated `tenths` above its technique's base. On the
/// Explainer's scale, all but two of the claims count against 4, 6, 8, 12, 16, 24 and so on.
fn max_claims(tenths: u8) -> usize {
    let start = if tenths.is_multiple_of(2) { 4 } else { 6 };
    (start << (tenths / 2).min(20)) + 2
}

pub fn grade_for(base: Grade, claims: usize) -> Grade {
    base.plus((0..40).take_while(|&tenths| max_claims(tenths) < claims).count() as u8)
}

/// The most claims in a proof that `search` still wants.
pub fn claims_wanted(search: &Search, base: Grade) -> usize {
    search.room_above(base.rating).map_or(0, max_claims)
}
