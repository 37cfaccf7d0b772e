//! What the propagators need of a [`Vector`], mostly by looking bytes up in tables.

use crate::rules::primitive::{DigitOps, Table};
use crate::solver::vector::Vector;

/// A table with an entry for each nibble, from what each of its four bits adds.
const fn by_nibble(bits: [u8; 4]) -> [u8; 16] {
    let (mut table, mut nibble) = ([0; 16], 1usize);
    while nibble < 16 {
        table[nibble] = table[nibble & (nibble - 1)] + bits[nibble.trailing_zeros() as usize];
        nibble += 1;
    }
    table
}

/// Each shift of this number has other bits at its top, which tell the shift.
const DE_BRUIJN: u16 = 0x09af;

const SHIFTS: [u8; 16] = {
    let (mut table, mut shift) = ([0; 16], 0);
    while shift < 16 {
        table[(DE_BRUIJN << shift >> 12) as usize] = shift;
        shift += 1;
    }
    table
};

/// For each byte, what `low` gives for its low nibble and `high` for its high one, added.
#[inline(always)]
fn per_byte<V: Vector>(set: V, low: &[u8; 16], high: &[u8; 16]) -> V {
    let nibbles = V::splat(0x0f0f);
    (set & nibbles).look_up(low) + (set.shifted_right(4) & nibbles).look_up(high)
}

#[inline(always)]
fn both_bytes<V: Vector>(bytes: V) -> V {
    bytes.multiplied(V::splat(0x0101)).shifted_right(8)
}

/// The number of digits in a set.
#[inline(always)]
pub fn size<V: Vector>(set: V) -> V {
    const ONES: [u8; 16] = by_nibble([1; 4]);
    both_bytes(per_byte(set, &ONES, &ONES))
}

impl<V: Vector> DigitOps for V {
    #[inline(always)]
    fn if_negative(self) -> Self {
        V::splat(0) - self.shifted_right(15)
    }

    #[inline(always)]
    fn is_empty_everywhere(self) -> bool {
        self.if_empty().if_empty().lanes() == 0
    }

    #[inline(always)]
    fn power_of_two(self) -> Self {
        const POWERS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        // The high byte looks eight places further on, and so round to the start.
        let index = self.min(V::splat(15)).multiplied(V::splat(0x0101)) + V::splat(0x0800);
        (index & V::splat(0x0f0f)).look_up(&POWERS)
    }

    #[inline(always)]
    fn digit(self) -> Self {
        self.multiplied(V::splat(DE_BRUIJN.into())).shifted_right(12).look_up(&SHIFTS) + V::splat(1)
    }

    #[inline(always)]
    fn digit_sum(self) -> Self {
        const LOW: [u8; 16] = by_nibble([1, 2, 3, 4]);
        const HIGH: [u8; 16] = by_nibble([5, 6, 7, 8]);
        const EIGHTS: [u8; 16] = by_nibble([8; 4]);
        both_bytes(per_byte(self, &LOW, &HIGH)) + per_byte(self, &EIGHTS, &EIGHTS).shifted_right(8)
    }

    #[inline(always)]
    fn mirrored(self, digit_count: usize) -> Self {
        const LOW: [u8; 16] = by_nibble([128, 64, 32, 16]);
        const HIGH: [u8; 16] = by_nibble([8, 4, 2, 1]);
        let bytes = per_byte(self, &LOW, &HIGH);
        (bytes.multiplied(V::splat(0x100)) | bytes.shifted_right(8))
            .shifted_right(16 - digit_count as u32)
    }

    #[inline(always)]
    fn image(mut self, table: &Table) -> Self {
        let mut image = V::splat(0);
        for subsets in table.by_threes() {
            let index = (self & V::splat(7)).multiplied(V::splat(0x0101)) | V::splat(0x0800);
            image = image | index.look_up(subsets);
            self = self.shifted_right(3);
        }
        image
    }
}
