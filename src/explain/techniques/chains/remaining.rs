//! The candidates left under an assumption: a cut-down `Board`, with just enough to find singles.

use super::*;
use crate::explain::geometry::Geometry;

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LinkKinds {
    OneDigit,
    /// A false candidate makes another true only within a cell.
    BivalueCells,
    All,
}

#[derive(Clone)]
pub struct Remaining<'a> {
    board: &'a Board<'a>,
    geometry: &'a Geometry,
    digit_count: usize,
    /// For each cell its digit, or else its candidates.
    pub contents: Vec<Digits>,
    places: Vec<u32>,
}

impl<'a> Remaining<'a> {
    pub fn of(board: &'a Board) -> Self {
        let places = board.regions().flat_map(|region| board.places_by_digit(region)).collect();
        let (geometry, contents) = (&*board.geometry, board.contents().to_vec());
        Self { board, geometry, digit_count: board.digit_count(), contents, places }
    }

    pub fn reset_to(&mut self, other: &Self) {
        self.contents.copy_from_slice(&other.contents);
        self.places.copy_from_slice(&other.places);
    }

    pub fn has(&self, (cell, digit): Candidate) -> bool {
        self.contents[cell].contains(digit)
    }

    /// How many candidates there are in the cell or region that `cause` refers to.
    pub fn option_count(&self, literal: Literal, cause: Cause) -> usize {
        match cause {
            Cause::LastPlace(region) => {
                self.places[self.slot(region.into(), literal.digit())].count_ones() as usize
            }
            _ => self.contents[literal.cell()].len(),
        }
    }

    fn slot(&self, region: usize, digit: Digit) -> usize {
        region * self.digit_count + usize::from(digit) - 1
    }

    #[inline]
    pub fn eliminate(&mut self, (cell, digit): Candidate) {
        self.contents[cell] -= Digits::only(digit);
        for member in &self.geometry.memberships[cell] {
            let slot = self.slot(member.region, digit);
            self.places[slot] &= !member.bit;
        }
    }

    /// Calls `force` on each candidate that is the last in its cell or region without this one.
    #[inline]
    pub fn forced_without(
        &self,
        links: LinkKinds,
        (cell, digit): Candidate,
        mut force: impl FnMut((Literal, Cause)),
    ) {
        if links != LinkKinds::OneDigit
            && let Some(last) = (self.contents[cell] - Digits::only(digit)).single()
        {
            force((Literal::positive((cell, last)), Cause::LastDigit));
        }
        if links == LinkKinds::BivalueCells {
            return;
        }
        for member in &self.geometry.memberships[cell] {
            let left = self.places[self.slot(member.region, digit)] & !member.bit;
            if has_one_bit(left) && member.is_full {
                let last = self.board.cell_at(member.region, left);
                force((Literal::positive((last, digit)), Cause::LastPlace(member.region as u16)));
            }
        }
    }
}
