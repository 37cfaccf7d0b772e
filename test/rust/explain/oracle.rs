//! A solver that is told a board's groups and sums by hand, and knows nothing of `Rules`.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use sudoku_core::model::{Cell, Grid};

#[derive(Clone)]
pub struct Oracle {
    columns: usize,
    values: RangeInclusive<i64>,
    cells: BTreeSet<Cell>,
    /// Cells that differ, and perhaps the sum of their values.
    groups: Vec<(Vec<Cell>, Option<i64>)>,
}

impl Oracle {
    pub fn new(columns: usize, values: RangeInclusive<i64>) -> Self {
        Self { columns, values, cells: BTreeSet::new(), groups: Vec::new() }
    }

    pub fn with_cells(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    pub fn cage(mut self, total: i64, cells: Vec<Cell>) -> Self {
        self.groups.push((cells, Some(total)));
        self
    }

    /// Tiles the rectangle of `size` at `corner` with groups of `shape`.
    fn tiles(
        mut self,
        corner: (usize, usize),
        size: (usize, usize),
        shape: (usize, usize),
    ) -> Self {
        for top in (corner.0..corner.0 + size.0).step_by(shape.0) {
            for left in (corner.1..corner.1 + size.1).step_by(shape.1) {
                let cell = |at| (top + at / shape.1) * self.columns + left + at % shape.1;
                let cells: Vec<_> = (0..shape.0 * shape.1).map(cell).collect();
                self.cells.extend(&cells);
                self.groups.push((cells, None));
            }
        }
        self
    }

    pub fn grid(self, corner: (usize, usize), size: (usize, usize)) -> Self {
        self.tiles(corner, size, (1, size.1)).tiles(corner, size, (size.0, 1))
    }

    pub fn boxes(self, corner: (usize, usize), side: usize, shape: (usize, usize)) -> Self {
        self.tiles(corner, (side, side), shape)
    }

    pub fn value(&self, digit: u8) -> i64 {
        self.values.start() + i64::from(digit) - 1
    }

    fn digits(&self) -> RangeInclusive<u8> {
        1..=self.values.clone().count() as u8
    }

    /// Up to `limit` solutions, each with a digit for every cell and 0 for a hole.
    pub fn solutions(&self, puzzle: &Grid, limit: usize) -> Vec<Vec<u8>> {
        let options =
            self.cells.iter().flat_map(|&at| puzzle.allowed(at).iter().map(move |it| (at, it)));
        self.solve(options.collect(), limit)
    }

    pub fn random_solution(&self, rng: &mut Rng) -> Vec<u8> {
        let options = self.cells.iter().flat_map(|&at| self.digits().map(move |it| (at, it)));
        let mut options: Vec<_> = options.collect();
        rng.shuffle(&mut options);
        self.solve(options, 1).remove(0)
    }

    fn solve(&self, options: Vec<(Cell, u8)>, limit: usize) -> Vec<Vec<u8>> {
        let (area, mut found) = (self.cells.last().unwrap() + 1, Vec::new());
        self.extend(&mut vec![0; area.next_multiple_of(self.columns)], &options, limit, &mut found);
        found
    }

    /// Branches on the cell, or the digit of a full group, that has the fewest `options` left.
    fn extend(
        &self,
        digits: &mut [u8],
        options: &[(Cell, u8)],
        limit: usize,
        found: &mut Vec<Vec<u8>>,
    ) {
        let mut held = vec![Vec::new(); digits.len()];
        options.iter().for_each(|&option| held[option.0].push(option));
        let blanks = self.cells.iter().filter(|&&cell| digits[cell] == 0);
        let Some(mut fewest) = blanks.map(|&cell| &held[cell]).min_by_key(|it| it.len()).cloned()
        else {
            return found.push(digits.to_vec());
        };
        for (cells, _) in self.groups.iter().filter(|it| it.0.len() == self.digits().len()) {
            for digit in self.digits().filter(|&it| cells.iter().all(|&at| digits[at] != it)) {
                let places =
                    cells.iter().map(|&at| (at, digit)).filter(|it| held[it.0].contains(it));
                if fewest.len() > 1 && places.clone().count() < fewest.len() {
                    fewest = places.collect();
                }
            }
        }
        for (cell, digit) in fewest {
            digits[cell] = digit;
            let own: Vec<_> = self.groups.iter().filter(|it| it.0.contains(&cell)).collect();
            let fits = |&(at, it): &(Cell, u8)| {
                let mut shared = own.iter().filter(|group| group.0.contains(&at));
                at != cell
                    && shared.all(|(cells, total)| {
                        it != digit && self.may_add_up(cells, *total, digits, (at, it))
                    })
            };
            let is_valid = own
                .iter()
                .all(|(cells, total)| self.may_add_up(cells, *total, digits, (cell, digit)));
            if is_valid && found.len() < limit {
                self.extend(
                    digits,
                    &Vec::from_iter(options.iter().copied().filter(fits)),
                    limit,
                    found,
                );
            }
            digits[cell] = 0;
        }
    }

    /// False if `option` completes `cells` with a sum other than `total`.
    fn may_add_up(
        &self,
        cells: &[Cell],
        total: Option<i64>,
        digits: &[u8],
        option: (Cell, u8),
    ) -> bool {
        let held = cells.iter().map(|&at| if at == option.0 { option.1 } else { digits[at] });
        total.is_none_or(|total| {
            held.clone().any(|it| it == 0) || held.map(|it| self.value(it)).sum::<i64>() == total
        })
    }
}
