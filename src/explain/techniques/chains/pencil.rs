//! The candidates left under an assumption: a cut-down `Board`, with just enough to find singles.

use super::claim::{Cause, Claim};
use crate::explain::geometry::Geometry;
use crate::explain::techniques::prelude::*;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    OneDigit,
    /// A false candidate makes another true only within a cell.
    BivalueCells,
    All,
}

#[derive(Clone)]
pub struct Pencil<'a> {
    board: &'a Board<'a>,
    geometry: &'a Geometry,
    side: usize,
    /// For each cell its digit, or else its candidates.
    pub contents: Vec<Digits>,
    places: Vec<u32>,
}

impl<'a> Pencil<'a> {
    pub fn of(board: &'a Board) -> Self {
        let places = board.regions().flat_map(|region| board.places_by_digit(region)).collect();
        let (geometry, contents) = (&*board.geometry, board.contents().to_vec());
        Self { board, geometry, side: board.side(), contents, places }
    }

    pub fn reset_to(&mut self, other: &Self) {
        self.contents.copy_from_slice(&other.contents);
        self.places.copy_from_slice(&other.places);
    }

    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self.contents[cell].contains(digit)
    }

    /// How many candidates there are in the cell or region that `cause` speaks of.
    pub fn choices_for(&self, claim: Claim, cause: Cause) -> usize {
        match cause {
            Cause::LastPlace(region) => {
                self.places[self.slot(region.into(), claim.digit())].count_ones() as usize
            }
            _ => self.contents[claim.cell()].len(),
        }
    }

    fn slot(&self, region: usize, digit: Digit) -> usize {
        region * self.side + usize::from(digit) - 1
    }

    #[inline]
    pub fn strike(&mut self, (cell, digit): Candidate) {
        self.contents[cell] -= Digits::only(digit);
        for seat in &self.geometry.seats[cell] {
            let slot = self.slot(seat.region, digit);
            self.places[slot] &= !seat.bit;
        }
    }

    /// Calls `force` on each candidate that is the last in its cell or region without this one.
    #[inline]
    pub fn forced_by_loss(
        &self,
        links: Links,
        (cell, digit): Candidate,
        mut force: impl FnMut(Claim, Cause),
    ) {
        if links != Links::OneDigit
            && let Some(last) = (self.contents[cell] - Digits::only(digit)).single()
        {
            force(Claim::holding((cell, last)), Cause::LastDigit);
        }
        if links == Links::BivalueCells {
            return;
        }
        for seat in &self.geometry.seats[cell] {
            let left = self.places[self.slot(seat.region, digit)] & !seat.bit;
            if has_one_bit(left) && seat.is_full {
                let last = self.board.cell_at(seat.region, left);
                force(Claim::holding((last, digit)), Cause::LastPlace(seat.region as u16));
            }
        }
    }
}
