//! The bivalue universal grave: the deadly pattern that takes in every blank cell.

use super::escape::Deadly;
use crate::explain::techniques::prelude::*;

pub fn grave(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    if !board.is_proper
        || board.geometry.bound.iter().any(|cell| !board.candidates(cell).is_empty())
    {
        return Ok(());
    }
    let mut exits = Vec::new();
    for cell in board.cells().filter(|&cell| !matches!(board.candidates(cell).len(), 0 | 2)) {
        let seats = &board.geometry.seats[cell];
        search.tick(seats.len() * board.side())?;
        let is_extra = |&digit: &Digit| {
            seats.iter().all(|seat| board.places(seat.region, digit).count_ones() > 2)
        };
        let extras: Digits = board.candidates(cell).iter().filter(is_extra).collect();
        if (board.candidates(cell) - extras).len() != 2 {
            return Ok(());
        }
        exits.push((cell, extras));
    }
    let mut buried = board.clone();
    for &(cell, extras) in &exits {
        search.tick(board.geometry.seats[cell].len() * extras.len())?;
        board.among(cell, extras).for_each(|extra| buried.eliminate(extra));
    }
    let is_paired = |places: u32| matches!(places.count_ones(), 0 | 2);
    if !board.regions().all(|region| buried.places_by_digit(region).all(is_paired)) {
        return Ok(());
    }
    let cells: Vec<_> = exits.iter().map(|&(cell, _)| cell).collect();
    let grade = Grade { rating: grade.rating + u8::from(exits.len() > 1), ..grade };
    Deadly { board, cells: &cells, pair: None, exits: &exits, grade }.offer_steps(search)
}
