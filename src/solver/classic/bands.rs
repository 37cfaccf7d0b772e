//! Counting many solutions without visiting each.
//!
//! The three bands affect each other only through the set of digits that each puts in each column.
//! So every band is filled on its own, in every way, and the ways are counted by those sets. Two
//! bands whose sets do not clash leave just one choice of sets for the third, and the three counts
//! multiply. The work is then the sum of the bands' ways, where the search pays for a product.

use rustc_hash::FxHashMap;

use super::board::ClassicBoard;
use crate::budget::Budget;
use crate::error::Result;
use crate::memory;
use crate::model::Digits;
use crate::solver::chutes::ALL_DIGITS;

/// The digits in the three columns of a box, at nine bits a column. One word holds two boxes.
type ColumnSets = u64;
const BOX_BITS: u32 = 27;
const FULL_BOX: ColumnSets = (1 << BOX_BITS) - 1;

/// How many ways there are to fill a band: by the columns of its first box, then of the other two.
type BandCounts = FxHashMap<ColumnSets, FxHashMap<ColumnSets, u64>>;

/// This many ways listed, or pairs of them compared, make a unit of work.
const WAYS_PER_UNIT: u64 = 32;
const PAIRS_PER_UNIT: u64 = 512;

/// At most this much memory holds one way.
const BYTES_PER_WAY: usize = 64;

pub struct Bands([Band; 3]);

impl Bands {
    /// The bands of `board` or its stacks, whichever have fewer ways, unless that is over `most`.
    pub fn new(board: &ClassicBoard, most: u64) -> Option<Self> {
        let along = |down: usize, across: usize, most: u64| {
            let band = |band: usize| {
                Band::new(|row, column| board.0[(3 * band + row) * down + column * across], most)
            };
            Some(Self([band(0)?, band(1)?, band(2)?])).filter(|bands| bands.ways() <= most)
        };
        let bands = along(9, 1, most);
        along(1, 9, bands.as_ref().map_or(most, Self::ways)).or(bands)
    }

    /// The number of ways to fill each band, added up. The time to count grows with it.
    pub fn ways(&self) -> u64 {
        self.0.iter().map(|band| band.ways).sum()
    }

    /// The number of solutions, or `limit` if there are more.
    pub fn count(mut self, limit: u64, budget: &mut Budget) -> Result<u64> {
        memory::ensure_room(self.ways() as usize * BYTES_PER_WAY)?;
        self.0.sort_by_key(|band| band.ways);
        let [top, middle, bottom] = &self.0;
        let (top, bottom, mut count) = (top.list(budget)?, bottom.list(budget)?, 0);
        let middle: Vec<_> = (middle.list(budget)?.into_iter())
            .map(|(first, others)| (first, Vec::from_iter(others)))
            .collect();
        for (top_box, tops) in &top {
            for (middle_box, middles) in middle.iter().filter(|(first, _)| top_box & first == 0) {
                let Some(bottoms) = bottom.get(&(FULL_BOX ^ top_box ^ middle_box)) else {
                    continue;
                };
                for (&columns, ways) in tops {
                    count += ways * ways_below(columns, middles, bottoms);
                    budget.spend(1 + middles.len() as u64 / PAIRS_PER_UNIT)?;
                }
            }
            if count >= limit {
                break;
            }
        }
        Ok(count.min(limit))
    }
}

/// The ways to fill the last two stacks below a `top` band.
fn ways_below(
    top: ColumnSets,
    middles: &[(ColumnSets, u64)],
    bottoms: &FxHashMap<ColumnSets, u64>,
) -> u64 {
    let left = (FULL_BOX << BOX_BITS | FULL_BOX) ^ top;
    let fitting = middles.iter().filter(|(middle, _)| top & middle == 0);
    fitting.filter_map(|(middle, ways)| Some(ways * bottoms.get(&(left ^ middle))?)).sum()
}

struct Band {
    /// By row and then by box.
    triads: [[Triad; 3]; 3],
    /// Each way to give every triad its set of digits: by box, and then by row.
    plans: Vec<[[u16; 3]; 3]>,
    ways: u64,
}

impl Band {
    /// `None` if there are more than `most` ways to fill it.
    fn new(candidates: impl Fn(usize, usize) -> u16, most: u64) -> Option<Self> {
        let triad = |row, bx: usize| Triad::new([0, 1, 2].map(|k| candidates(row, 3 * bx + k)));
        let triads = [0, 1, 2].map(|row| [0, 1, 2].map(|bx| triad(row, bx)));
        let [first, second, _] = &triads;
        let (mut plans, mut ways) = (Vec::new(), 0);
        for a in row_plans(first, [0; 3]) {
            for b in row_plans(second, a) {
                let plan = [0, 1, 2].map(|bx| [a[bx], b[bx], ALL_DIGITS ^ a[bx] ^ b[bx]]);
                let in_box = |bx: usize| -> u64 {
                    (0..3).map(|row| triads[row][bx].orders(plan[bx][row]).len() as u64).product()
                };
                let product: u64 = (0..3).map(in_box).product();
                plans.extend((product > 0).then_some(plan));
                ways += product;
                if ways > most {
                    return None;
                }
            }
        }
        Some(Self { triads, plans, ways })
    }

    fn list(&self, budget: &mut Budget) -> Result<BandCounts> {
        let (mut ways, mut boxes) = (BandCounts::default(), [const { Vec::new() }; 3]);
        for plan in &self.plans {
            for (bx, fillings) in boxes.iter_mut().enumerate() {
                let [a, b, c] = [0, 1, 2].map(|row| self.triads[row][bx].orders(plan[bx][row]));
                fillings.clear();
                for a in a {
                    for b in b {
                        fillings.extend(c.iter().map(|c| ColumnSets::from(a | b | c)));
                    }
                }
            }
            let [firsts, seconds, thirds] = &boxes;
            for &first in firsts {
                let rest = ways.entry(first).or_default();
                for second in seconds {
                    for third in thirds {
                        *rest.entry(second << BOX_BITS | third).or_default() += 1;
                    }
                }
                budget.spend(1 + (seconds.len() * thirds.len()) as u64 / WAYS_PER_UNIT)?;
            }
        }
        Ok(ways)
    }
}

/// Each way to share the digits among the triads of a row, with none that a triad must `avoid`.
fn row_plans(row: &[Triad; 3], avoid: [u16; 3]) -> impl Iterator<Item = [u16; 3]> {
    row[0].sets(avoid[0]).flat_map(move |left| {
        let plans =
            row[1].sets(avoid[1] | left).map(move |mid| [left, mid, ALL_DIGITS ^ left ^ mid]);
        plans.filter(move |plan| plan[2] & avoid[2] == 0 && !row[2].orders(plan[2]).is_empty())
    })
}

/// The ways to fill the three cells that a row shares with a box.
struct Triad {
    /// The sets of three digits that fit.
    sets: Vec<u16>,
    /// For each set of digits, how many orders of it fit, and their [`ColumnSets`].
    orders: Vec<(u8, [u32; 6])>,
    /// Each set's index in `orders`. The first entry is empty, and serves all that do not fit.
    indices: [u8; 512],
}

impl Triad {
    fn new(cells: [u16; 3]) -> Self {
        let mut triad = Self { sets: Vec::new(), orders: vec![(0, [0; 6])], indices: [0; 512] };
        let bits = |set: u32| Digits(set).iter().map(|digit| Digits::only(digit).0);
        let [left, middle, right] = cells.map(u32::from);
        for a in bits(left) {
            for b in bits(middle & !a) {
                bits(right & !a & !b).for_each(|c| triad.add(a | b | c, a << 18 | b << 9 | c));
            }
        }
        triad
    }

    fn add(&mut self, set: u32, columns: u32) {
        let index = &mut self.indices[set as usize];
        if *index == 0 {
            *index = self.orders.len() as u8;
            self.sets.push(set as u16);
            self.orders.push((0, [0; 6]));
        }
        let (count, orders) = &mut self.orders[usize::from(*index)];
        orders[usize::from(*count)] = columns;
        *count += 1;
    }

    fn sets(&self, avoid: u16) -> impl Iterator<Item = u16> {
        self.sets.iter().copied().filter(move |set| set & avoid == 0)
    }

    fn orders(&self, set: u16) -> &[u32] {
        let (count, orders) = &self.orders[usize::from(self.indices[usize::from(set)])];
        &orders[..usize::from(*count)]
    }
}
