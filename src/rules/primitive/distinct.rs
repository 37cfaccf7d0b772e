//! Digits that differ, and perhaps form one of a list of sets.

use super::lane::DigitOps;
use crate::model::{Cell, Digit, Digits};

/// A longer list of sets takes more time than its pruning saves.
const MAX_SETS: usize = 128;

/// Leaves in `cells` only digits of those `sets` that they might form. Returns the digits that
/// all of those have, for [`narrow`].
#[inline(always)]
pub fn narrow_to_sets<L: DigitOps>(board: &mut [L], cells: &[Cell], sets: &[Digits]) -> L {
    let (mut open, mut fixed) = (L::splat(0), L::splat(0));
    for &cell in cells {
        open = open | board[cell];
        fixed = fixed | board[cell].if_single();
    }
    let (mut allowed, mut needed) = (L::splat(0), L::splat(u32::MAX));
    for set in sets {
        let set = L::splat(set.0);
        let mut fits = (set.without(open) | fixed.without(set)).if_empty();
        for &cell in cells {
            fits = fits.without((board[cell] & set).if_empty());
        }
        allowed = allowed | set & fits;
        needed = needed.without(fits.without(set));
    }
    for &cell in cells {
        board[cell] = board[cell] & allowed;
    }
    needed
}

/// Naked and hidden singles among `cells`, which must hold all of `needed`. The result is not
/// zero where they cannot be filled.
#[inline(always)]
pub fn narrow<L: DigitOps>(board: &mut [L], cells: &[Cell], needed: L) -> L {
    let [mut once, mut twice, mut fixed, mut repeated] = [L::splat(0); 4];
    for &cell in cells {
        let (held, single) = (board[cell], board[cell].if_single());
        repeated = repeated | fixed & single;
        fixed = fixed | single;
        twice = twice | once & held;
        once = once | held;
    }
    // A fixed cell counts as the only place for its digit, and so keeps it.
    let hidden = needed.without(twice);
    for &cell in cells {
        let held = board[cell];
        let own = held & hidden | held.if_single();
        board[cell] = own | held.without(fixed) & own.if_empty();
    }
    repeated | needed.without(once)
}

/// The least and the greatest sum of `count` different digits up to `highest`.
pub fn sum_range(count: usize, highest: usize) -> (usize, usize) {
    let least = count * (count + 1) / 2;
    (least, least + count * (highest - count))
}

/// Every set of `count` digits up to `digit_count` that adds up to `total`, unless there are too
/// many.
pub fn sets_with_sum(count: usize, total: usize, digit_count: usize) -> Option<Vec<Digits>> {
    let mut found = Vec::new();
    extend(Digits::NONE, count, total, digit_count, &mut found);
    (found.len() <= MAX_SETS).then_some(found)
}

/// Adds to `found` each way to extend `chosen` by `count` digits up to `highest` that make
/// `total`, and stops once there are too many.
fn extend(chosen: Digits, count: usize, total: usize, highest: usize, found: &mut Vec<Digits>) {
    let (least, most) = sum_range(count, highest);
    if !(least..=most).contains(&total) || found.len() > MAX_SETS {
        return;
    }
    if count == 0 {
        return found.push(chosen);
    }
    for digit in count..=highest.min(total) {
        extend(chosen | Digits::only(digit as Digit), count - 1, total - digit, digit - 1, found);
    }
}
