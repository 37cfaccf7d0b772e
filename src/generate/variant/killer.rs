//! A killer's cages: connected, of two to five cells, and over the whole board.

use super::draft::Draft;
use crate::generate::prelude::*;

const LARGEST: usize = 5;

/// A cage aims for a random one of these sizes. Small cages are the most informative.
const USUAL_SIZES: &[usize] = &[2, 2, 2, 2, 3, 3, 3, 4];
const HARD_SIZES: &[usize] = &[2, 2, 3, 3, 3, 4, 4, 5];

/// `None` if a cell is left that no cage can take.
pub fn cages(draft: &mut Draft, is_hard: bool) -> Option<Vec<Rule>> {
    let (mut owners, mut cages) = (vec![None; draft.layout.area()], Vec::<Vec<Cell>>::new());
    for start in draft.shuffled_cells() {
        if owners[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..draft.pick(if is_hard { HARD_SIZES } else { USUAL_SIZES })? {
            let around = cage.iter().flat_map(|&cell| draft.neighbours(cell));
            let free: Vec<_> =
                around.filter(|&at| owners[at].is_none() && fits(draft, &cage, at)).collect();
            cage.extend(draft.pick(&free));
        }
        let mut owner = cages.len();
        if cage.len() > 1 {
            cages.push(Vec::new());
        } else {
            let around = draft.neighbours(start).filter_map(|cell| owners[cell]);
            owner = around
                .filter(|&it: &usize| fits(draft, &cages[it], start))
                .min_by_key(|&it| cages[it].len())?;
        }
        cage.iter().for_each(|&cell| owners[cell] = Some(owner));
        cages[owner].extend(cage);
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    Some(cages.iter().map(|cage| draft.rule("cage", Some(draft.sum(cage)), cage)).collect())
}

fn fits(draft: &Draft, cage: &[Cell], cell: Cell) -> bool {
    cage.len() < LARGEST && cage.iter().all(|&own| draft.value(own) != draft.value(cell))
}
