//! Bit sets, and choices among masks of digits or of positions within a region.

use std::ops::{BitAnd, BitOr, Sub};

use crate::model::{Cell, Digit, MAX_SIDE};

pub type Candidate = (Cell, Digit);

/// Large enough for the largest board.
pub type CellSet = BitSet<{ MAX_SIDE * MAX_SIDE / 64 }>;

#[derive(Clone, Copy)]
pub struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    pub fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    pub fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        let (mut index, mut word) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *self.0.get(index)?;
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(index * 64 + bit)
        })
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_by_word {
    ($trait:ident $method:ident, $combine:expr) => {
        impl<const WORDS: usize> $trait for BitSet<WORDS> {
            type Output = Self;
            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(std::array::from_fn(|index| $combine(self.0[index], other.0[index])))
            }
        }
    };
}

word_by_word!(BitAnd bitand, u64::bitand);
word_by_word!(BitOr bitor, u64::bitor);
word_by_word!(Sub sub, |kept: u64, dropped: u64| kept & !dropped);

/// The indices of the bits that are set, rising.
pub fn bits(mut mask: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

pub fn has_one_bit(mask: u32) -> bool {
    mask != 0 && mask & (mask - 1) == 0
}

/// A subset of a list of masks.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The indices of its masks, as a mask.
    pub chosen: u32,
    pub union: u32,
}

/// Every choice of `size` non-empty masks whose union has exactly `width` bits. Subsets, fish and
/// wings are all such choices: of cells' candidates, or of digits' places.
pub fn choices(
    masks: impl Iterator<Item = u32>,
    size: usize,
    width: usize,
) -> impl Iterator<Item = Choice> {
    let fits = move |mask: u32| mask.count_ones() as usize <= width;
    let (mut table, mut untried) = ([0; MAX_SIDE], 0u32);
    for (index, mask) in masks.enumerate().filter(|&(_, mask)| mask != 0 && fits(mask)) {
        table[index] = mask;
        untried |= 1 << index;
    }
    // A level holds the choice so far and the masks yet to be tried with it.
    let mut levels = [(Choice { chosen: 0, union: 0 }, untried); MAX_CHOICE];
    let mut depth = 0;
    std::iter::from_fn(move || {
        loop {
            let (so_far, untried) = levels[depth];
            let Some(index) = bits(untried).next() else {
                depth = depth.checked_sub(1)?;
                continue;
            };
            let later = untried & (untried - 1);
            levels[depth].1 = later;
            let union = so_far.union | table[index];
            let choice = Choice { chosen: so_far.chosen | 1 << index, union };
            if depth + 1 < size && fits(union) {
                depth += 1;
                levels[depth] = (choice, later);
            } else if depth + 1 == size && union.count_ones() as usize == width {
                return Some(choice);
            }
        }
    })
}

/// The largest `size` that [`choices`] takes.
pub const MAX_CHOICE: usize = 8;

/// The ways to split `places` into two ends, each one place or within one of `crossings`. Each way
/// is followed by its reverse.
pub fn splits(places: u32, crossings: &[u32]) -> Vec<[u32; 2]> {
    let is_end = |end: u32| {
        has_one_bit(end) || end != 0 && crossings.iter().any(|&crossing| end & !crossing == 0)
    };
    let (lowest, mut splits) = (places & places.wrapping_neg(), Vec::new());
    for one in crossings.iter().map(|&crossing| crossing & places).chain([lowest]) {
        let other = places & !one;
        if is_end(one) && is_end(other) && !splits.contains(&[one, other]) {
            splits.extend([[one, other], [other, one]]);
        }
    }
    splits
}
