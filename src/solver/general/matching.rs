//! Finds "four digits for three cells", which neither search nor learning proves in good time.

use crate::model::Digits;
use crate::rules::Rules;

/// False if some region's cells cannot all differ, or some digit cannot be in every row and column.
pub fn can_be_filled(rules: &Rules, candidates: &[Digits]) -> bool {
    let regions_fit = rules.regions().iter().all(|region| {
        has_matching(&region.cells.iter().map(|&cell| candidates[cell].0).collect::<Vec<_>>())
    });
    let fits_lines = |side: usize, digit| {
        let columns = |row: &[Digits]| {
            row.iter().fold(0, |set, cell| set << 1 | u32::from(cell.contains(digit)))
        };
        has_matching(&candidates.chunks(side).map(columns).collect::<Vec<_>>())
    };
    regions_fit
        && rules
            .square_side()
            .is_none_or(|side| Digits::all(side).iter().all(|digit| fits_lines(side, digit)))
}

/// Bipartite matching: whether each of `masks` can be given one of its bits, with no bit given
/// twice.
fn has_matching(masks: &[u32]) -> bool {
    let mut owners = [None; 32];
    (0..masks.len()).all(|index| augment(index, masks, &mut owners, &mut 0))
}

/// Finds an augmenting path: gives the mask at `index` a bit, and that bit's owner another if need
/// be. Recurses at most 32 deep.
fn augment(index: usize, masks: &[u32], owners: &mut [Option<usize>; 32], tried: &mut u32) -> bool {
    while masks[index] & !*tried != 0 {
        let bit = (masks[index] & !*tried).trailing_zeros() as usize;
        *tried |= 1 << bit;
        if owners[bit].is_none_or(|owner| augment(owner, masks, owners, tried)) {
            owners[bit] = Some(index);
            return true;
        }
    }
    false
}
