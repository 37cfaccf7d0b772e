//! The bivalue universal grave (BUG): the deadly pattern that takes in every blank cell.

use super::deadly_pattern::DeadlyPattern;
use crate::explain::prelude::*;

pub fn bug(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    if !board.is_proper || board.geometry.constrained.iter().any(|cell| board.is_blank(cell)) {
        return Ok(());
    }
    let mut exits = Vec::new();
    for cell in board.cells().filter(|&cell| !matches!(board.candidates(cell).len(), 0 | 2)) {
        let memberships = &board.geometry.memberships[cell];
        search.tick(memberships.len() * board.digit_count())?;
        let is_extra = |&digit: &Digit| {
            memberships.iter().all(|member| board.places(member.region, digit).count_ones() > 2)
        };
        let extras: Digits = board.candidates(cell).iter().filter(is_extra).collect();
        if (board.candidates(cell) - extras).len() != 2 {
            return Ok(());
        }
        exits.push((cell, extras));
    }
    let mut without_extras = board.clone();
    for &(cell, extras) in &exits {
        search.tick(board.geometry.memberships[cell].len() * extras.len())?;
        board.among(cell, extras).for_each(|extra| without_extras.eliminate(extra));
    }
    let is_paired = |places: u32| matches!(places.count_ones(), 0 | 2);
    if !board.regions().all(|region| without_extras.places_by_digit(region).all(is_paired)) {
        return Ok(());
    }
    let cells: Vec<_> = exits.iter().map(|&(cell, _)| cell).collect();
    let grade = Grade { rating: grade.rating + u8::from(exits.len() > 1), ..grade };
    DeadlyPattern { board, cells: &cells, pair: None, exits: &exits, grade }.offer_steps(search)
}
