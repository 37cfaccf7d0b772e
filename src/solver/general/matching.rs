//! Finds "four digits for three cells", which neither search nor learning proves in good time.

use crate::model::Digits;
use crate::rules::Rules;

/// False if some region's cells cannot all differ, or some digit cannot be in every row and column.
pub fn can_be_filled(rules: &Rules, candidates: &[Digits]) -> bool {
    let side = rules.side();
    let regions_fit = rules.regions().iter().all(|region| {
        has_matching(&region.cells.iter().map(|&cell| candidates[cell].0).collect::<Vec<_>>())
    });
    regions_fit
        && Digits::all(side).iter().all(|digit| {
            let columns = |row: &[Digits]| {
                row.iter().fold(0, |set, cell| set << 1 | u32::from(cell.contains(digit)))
            };
            has_matching(&candidates.chunks(side).map(columns).collect::<Vec<_>>())
        })
}

/// Bipartite matching: whether each mask in `wishes` can be given one of its bits, with no bit
/// given twice.
fn has_matching(wishes: &[u32]) -> bool {
    let mut owners = [None; 32];
    (0..wishes.len()).all(|wisher| grant(wisher, wishes, &mut owners, &mut 0))
}

/// Finds an augmenting path: gives `wisher` a bit, and that bit's owner another if need be.
/// Recurses at most 32 deep.
fn grant(wisher: usize, wishes: &[u32], owners: &mut [Option<usize>; 32], tried: &mut u32) -> bool {
    while wishes[wisher] & !*tried != 0 {
        let thing = (wishes[wisher] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << thing;
        if owners[thing].is_none_or(|owner| grant(owner, wishes, owners, tried)) {
            owners[thing] = Some(wisher);
            return true;
        }
    }
    false
}
