//! Where to guess: in the tightest cell, and among those, the one with the most open peers.
//!
//! Each open cell gets a 16-bit key, and the greatest wins:
//!
//! ```text
//!   15          14             13 ... 7       6 ... 0
//!   two digits  at most three  open peers     80 - cell
//! ```

use crate::solver::chutes::{CELLS, OTHERS, three};
use crate::solver::vector::{Vector, Words};

const TWO_DIGITS: u32 = 1 << 15;
const AT_MOST_THREE: u32 = 1 << 14;
const ONE_PEER: u32 = 1 << 7;

/// The greatest key on each board.
#[inline(always)]
pub fn choose<V: Vector>(cells: &[Words; CELLS], step: usize) -> V {
    // The open cells in each triad: by band, row and box, and by band, box and column.
    let mut down = [[[V::splat(0); 3]; 3]; 3];
    let across = three!(|band| {
        let open = three!(|row| three!(|bx| three!(|k| {
            let candidates = V::load(&cells[27 * band + 9 * row + 3 * bx + k], step);
            V::splat(ONE_PEER).without(candidates.without_lowest().if_empty())
        })));
        down[band] = three!(|bx| three!(|k| sum(three!(|row| open[row][bx][k]))));
        three!(|row| three!(|bx| sum(open[row][bx])))
    });

    let mut best = V::splat(0);
    three!(|band| three!(|bx| {
        let ([above, below], [left, right]) = (OTHERS[band], OTHERS[bx]);
        let in_box = sum(three!(|row| across[band][row][bx]));
        let by_column = three!(|k| {
            down[above][bx][k] + down[below][bx][k] + V::splat(8 - (3 * bx + k) as u32)
        });
        three!(|row| {
            let beside = across[band][row][left] + across[band][row][right];
            let by_row = in_box + beside + V::splat(72 - 9 * (3 * band + row) as u32);
            three!(|k| {
                let candidates = V::load(&cells[27 * band + 9 * row + 3 * bx + k], step);
                best = best.max(key(candidates, by_row + by_column[k]));
            });
        });
    }));
    best
}

#[inline(always)]
fn sum<V: Vector>(counts: [V; 3]) -> V {
    counts[0] + counts[1] + counts[2]
}

#[inline(always)]
fn key<V: Vector>(candidates: V, peers_and_cell: V) -> V {
    let past_one = candidates.without_lowest();
    let past_two = past_one.without_lowest();
    let tightness = past_two.if_empty() & V::splat(TWO_DIGITS)
        | past_two.without_lowest().if_empty() & V::splat(AT_MOST_THREE);
    (tightness | peers_and_cell).without(past_one.if_empty())
}

#[inline]
pub fn cell_of(key: u16) -> usize {
    CELLS - 1 - usize::from(key) % ONE_PEER as usize
}
