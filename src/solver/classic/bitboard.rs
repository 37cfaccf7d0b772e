//! A small solver for standard 9x9, with a set of cells for each digit.
//!
//! Digging asks 81 easy questions, each of which waits for the last answer. The vector kernel's
//! lanes would stand idle, and this answers several times sooner. It has no guard against stalling,
//! so it is only for grids that are within a clue of being proper, or known to be easy.

use crate::model::{BLANK, Cell, Digit};

/// Cell `n` is bit `n`.
type CellBits = u128;

const ALL_CELLS: CellBits = (1 << 81) - 1;

/// The rows, the columns and the boxes: the cells of the first, and the first cell of each.
const ROWS: RegionMasks = RegionMasks { shape: 0o777, corners: FIRST_COLUMN };
const COLUMNS: RegionMasks = RegionMasks { shape: FIRST_COLUMN, corners: 0o777 };
const BOXES: RegionMasks =
    RegionMasks { shape: 0o007_007_007, corners: 0o111 * (1 | 1 << 27 | 1 << 54) };

/// Three octal digits are a row.
const FIRST_COLUMN: CellBits = 0o001_001_001_001_001_001_001_001_001;

/// For each cell, all the cells of its regions.
static REACH: [CellBits; 81] = {
    let (mut reach, mut cell) = ([0; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        reach[cell] = ROWS.shape << (row * 9)
            | COLUMNS.shape << column
            | BOXES.shape << (row / 3 * 27 + column / 3 * 3);
        cell += 1;
    }
    reach
};

struct RegionMasks {
    shape: CellBits,
    corners: CellBits,
}

impl RegionMasks {
    /// The cells of the regions whose corners count exactly one. `None` if any counts none.
    fn with_one(&self, counts: Counts) -> Option<CellBits> {
        (self.corners & !counts.once == 0).then(|| (self.corners & !counts.twice) * self.shape)
    }
}

/// A count that stops at two, for each cell.
#[derive(Clone, Copy)]
struct Counts {
    once: CellBits,
    twice: CellBits,
}

impl Counts {
    /// Adds to each cell's count those of the cells one and two strides on.
    fn gather(self, stride: u32) -> Self {
        let [a, b, c] = [0, stride, 2 * stride].map(|shift| self.once >> shift);
        let twice = self.twice | self.twice >> stride | self.twice >> (2 * stride);
        Self { once: a | b | c, twice: twice | a & b | (a | b) & c }
    }
}

/// Those of a digit's `places` that are alone in a region. `None` if a region has none.
fn lone_places(places: CellBits) -> Option<CellBits> {
    let counts = Counts { once: places, twice: 0 };
    let (across, down) = (counts.gather(1), counts.gather(9));
    let rows = ROWS.with_one(across.gather(3))?;
    let columns = COLUMNS.with_one(down.gather(27))?;
    let boxes = BOXES.with_one(across.gather(9))?;
    Some(places & (rows | columns | boxes))
}

/// The arrays are indexed by the digit minus one.
#[derive(Clone)]
pub struct Bitboard {
    blanks: CellBits,
    /// Where the digit can go. Cells that are no longer blank may linger.
    places: [CellBits; 9],
    placed: [CellBits; 9],
    /// The digit's open places when hidden singles were last sought among them.
    searched: [CellBits; 9],
}

impl Bitboard {
    /// The givens must not clash.
    pub fn new(digits: &[Digit]) -> Self {
        let mut board = Self {
            blanks: ALL_CELLS,
            places: [ALL_CELLS; 9],
            placed: [0; 9],
            searched: [CellBits::MAX; 9],
        };
        for cell in each(cells_where(digits, |digit| digit != BLANK)) {
            board.place(cell, usize::from(digits[cell]) - 1);
        }
        board
    }

    /// This proper puzzle without the clues in `cells`, if it stays proper.
    pub fn without(&self, cells: &[Cell], solution: &[Digit]) -> Option<Self> {
        let mut fewer = self.clone();
        for &cell in cells {
            let index = usize::from(solution[cell]) - 1;
            fewer.blanks |= 1 << cell;
            fewer.placed[index] &= !(1 << cell);
            fewer.places[index] =
                each(fewer.placed[index]).fold(ALL_CELLS, |places, given| places & !REACH[given]);
            if fewer.has_rival(solution, cell) {
                return None;
            }
        }
        Some(fewer)
    }

    /// Whether some solution has another digit at `cell` than `solution` has.
    pub fn has_rival(&self, solution: &[Digit], cell: Cell) -> bool {
        let (index, bit) = (usize::from(solution[cell]) - 1, 1 << cell);
        let elsewhere = self.places[index] & self.blanks & !bit;
        let mut others = (0..9).filter(|&other| other != index && self.places[other] & bit != 0);
        // Quick tests settle many cases: a naked single, a hidden single, or a swap of two digits.
        if others.clone().next().is_none() || lone_places(elsewhere | self.placed[index]).is_none()
        {
            return false;
        }
        let mut rival = self.clone();
        rival.places[index] = elsewhere;
        others.any(|other| self.can_swap(solution, cell, other as Digit + 1))
            || rival.solve(solution).is_some()
    }

    /// Whether `solution` can swap `cell`'s digit with `other`, there and wherever that then
    /// requires, without touching a given.
    fn can_swap(&self, solution: &[Digit], cell: Cell, other: Digit) -> bool {
        let pair = cells_where(solution, |digit| digit == other || digit == solution[cell]);
        let (mut swapped, mut reached): (CellBits, CellBits) = (0, 1 << cell);
        while let Some(next) = each(reached & !swapped).next() {
            swapped |= 1 << next;
            reached |= REACH[next] & pair;
            if reached & !self.blanks != 0 {
                return false;
            }
        }
        true
    }

    pub fn digits(&self) -> Vec<Digit> {
        let mut digits = vec![BLANK; 81];
        for (digit, &cells) in (1..).zip(&self.placed) {
            each(cells).for_each(|cell| digits[cell] = digit);
        }
        digits
    }

    /// A solution, if there is one. A guess tries first the digit that `hints` has for its cell.
    pub fn solve(mut self, hints: &[Digit]) -> Option<Self> {
        loop {
            let bivalue = self.place_singles()?;
            let Some(cell) = each(bivalue).chain(each(self.blanks)).next() else {
                return Some(self);
            };
            let mut indices = (0..9).cycle().skip(usize::from(hints[cell]) - 1);
            let index = indices.find(|&index| self.places[index] >> cell & 1 == 1)?;
            let mut guessed = self.clone();
            guessed.place(cell, index);
            if let Some(solved) = guessed.solve(hints) {
                return Some(solved);
            }
            self.places[index] &= !(1 << cell);
        }
    }

    fn place(&mut self, cell: Cell, index: usize) {
        self.blanks &= !(1 << cell);
        self.placed[index] |= 1 << cell;
        self.places[index] &= !REACH[cell];
    }

    /// Returns the cells left with two candidates, or `None` for a contradiction.
    fn place_singles(&mut self) -> Option<CellBits> {
        loop {
            let (blanks, mut once, mut twice, mut thrice) = (self.blanks, 0, 0, 0);
            for places in self.places {
                thrice |= twice & places;
                twice |= once & places;
                once |= places;
            }
            if blanks & !once != 0 {
                return None;
            }
            let naked = blanks & !twice;
            for index in 0..9 {
                let open = self.places[index] & self.blanks;
                let singles = match naked {
                    0 if std::mem::replace(&mut self.searched[index], open) == open => continue,
                    0 => open & lone_places(open | self.placed[index])?,
                    _ => open & naked,
                };
                while let Some(cell) = each(singles & self.places[index]).next() {
                    self.place(cell, index);
                }
            }
            if self.blanks == blanks {
                return Some(blanks & !thrice);
            }
        }
    }
}

fn cells_where(digits: &[Digit], is_wanted: impl Fn(Digit) -> bool) -> CellBits {
    // Multiplying gathers the lowest bits of eight bytes into the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 88];
    flags.iter_mut().zip(digits).for_each(|(flag, &digit)| *flag = u8::from(is_wanted(digit)));
    let byte = |&eight: &[u8; 8]| u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56;
    flags
        .as_chunks()
        .0
        .iter()
        .rev()
        .fold(0, |cells, eight| cells << 8 | CellBits::from(byte(eight)))
}

fn each(mut cells: CellBits) -> impl Iterator<Item = Cell> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as Cell)?;
        cells &= cells - 1;
        Some(cell)
    })
}
