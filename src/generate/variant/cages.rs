//! A killer's cages: connected, of two to five cells, and over the whole board.

use super::sheet::Sheet;
use crate::model::Cell;
use crate::rules::Rule;

const LARGEST: usize = 5;

/// The sizes that a cage sets out to have. Small cages tell the most.
const USUAL_SIZES: &[usize] = &[2, 2, 2, 2, 3, 3, 3, 4];
const HARD_SIZES: &[usize] = &[2, 2, 3, 3, 3, 4, 4, 5];

/// `None` if a cell is left that no cage can take.
pub fn cages(sheet: &mut Sheet, is_hard: bool) -> Option<Vec<Rule>> {
    let (mut owners, mut cages) = (vec![None; sheet.side.pow(2)], Vec::<Vec<Cell>>::new());
    for start in sheet.shuffled_cells() {
        if owners[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..sheet.pick(if is_hard { HARD_SIZES } else { USUAL_SIZES })? {
            let around = cage.iter().flat_map(|&cell| sheet.beside(cell));
            let free: Vec<_> =
                around.filter(|&at| owners[at].is_none() && fits(sheet, &cage, at)).collect();
            cage.extend(sheet.pick(&free));
        }
        let mut owner = cages.len();
        if cage.len() > 1 {
            cages.push(Vec::new());
        } else {
            let around = sheet.beside(start).filter_map(|cell| owners[cell]);
            owner = around
                .filter(|&it: &usize| fits(sheet, &cages[it], start))
                .min_by_key(|&it| cages[it].len())?;
        }
        cage.iter().for_each(|&cell| owners[cell] = Some(owner));
        cages[owner].extend(cage);
    }
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    Some(cages.iter().map(|cage| sheet.rule("cage", Some(sheet.sum(cage)), cage)).collect())
}

fn fits(sheet: &Sheet, cage: &[Cell], cell: Cell) -> bool {
    cage.len() < LARGEST && cage.iter().all(|&own| sheet.digit(own) != sheet.digit(cell))
}
