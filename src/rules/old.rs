//! The cages, until the picture draws from the shapes.

use super::Rules;
use crate::grid::Cell;

pub struct Cage {
    pub sum: i64,
    pub cells: Vec<Cell>,
}

impl Rules {
    pub fn cages(&self) -> Vec<Cage> {
        let cages = self.primitives().iter().filter_map(|primitive| primitive.sum_of_sets());
        cages.map(|(cells, sum)| Cage { sum, cells: cells.to_vec() }).collect()
    }
}
