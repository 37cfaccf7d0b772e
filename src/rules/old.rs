//! The rules as variants, until their last users have moved to [`Rule::new`].

use super::{Cage, Constraint, Datum, Primitive, Rule, Rules, Square};
use crate::grid::Cell;

impl Rule {
    pub(super) fn stated(&self) -> Self {
        let cells = |squares: &[Square]| -> Vec<_> {
            squares.iter().map(|&(row, column)| Datum::cell(row, column)).collect()
        };
        Self::new(
            self.name(),
            match self {
                Self::Box { rows, columns } => {
                    vec![Datum::integer(*rows), Datum::integer(*columns)]
                }
                Self::Jigsaw(map) => vec![Datum::string(map)],
                Self::Region(squares) => cells(squares),
                Self::Cage { sum, squares } => {
                    [vec![Datum::integer(*sum)], cells(squares)].concat()
                }
                _ => self.arguments().to_vec(),
            },
        )
    }
}

#[derive(Clone, Debug)]
pub struct Old {
    cages: Vec<Cage>,
    neighbours: Vec<Vec<Cell>>,
}

impl Old {
    pub fn new(side: usize, stated: &[Rule], primitives: &[Primitive]) -> Self {
        let mut old = Self { cages: Vec::new(), neighbours: vec![Vec::new(); side * side] };
        for Primitive { rule, cells, constraint } in primitives {
            match (stated[*rule].name(), constraint) {
                ("cage", Constraint::Sum(sum)) => {
                    old.cages.extend(Cage::new(sum.total, cells.clone(), side))
                }
                ("non-consecutive", _) => {
                    old.neighbours[cells[0]].push(cells[1]);
                    old.neighbours[cells[1]].push(cells[0]);
                }
                _ => {}
            }
        }
        old
    }
}

impl Rules {
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.old.neighbours[cell]
    }

    pub fn cages(&self) -> &[Cage] {
        &self.old.cages
    }
}
