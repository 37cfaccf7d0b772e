//! Which rows, or which columns, could be left out of a grid.
//!
//! An empty row may be part of the puzzle, padding around it or a spacer between its
//! bands, and `---------` may be a border or a row of blanks. Columns are alike.

use std::ops::Range;

/// The most optional rows that are kept at an edge. This limits the number of selections for a
/// spreadsheet with much padding.
const MAX_KEPT: usize = 2;

/// How many rows may stand between two spacers: one, a band, or a whole grid.
const PERIODS: [usize; 8] = [1, 2, 3, 4, 5, 9, 16, 25];

/// What a row or a column could be. Any but `Cells` may be left out of the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowRole {
    Cells,
    Empty,
    Labels,
    Title,
}

/// The rows or columns to keep: those in `range`, but for a spacer after every `period` of them.
pub struct Selection {
    range: Range<usize>,
    pub period: Option<usize>,
}

impl Selection {
    pub fn keeps(&self, index: usize) -> bool {
        self.range.contains(&index)
            && self.period.is_none_or(|period| (index - self.range.start) % (period + 1) != period)
    }

    pub fn count(&self) -> usize {
        self.range.len() - self.period.map_or(0, |period| self.range.len() / (period + 1))
    }
}

/// Every way to leave out rows whose `roles` allow it, from the fewest on.
pub fn selections(roles: &[RowRole]) -> Vec<Selection> {
    let has_cells = roles.contains(&RowRole::Cells);
    let cuts = |edge: &mut dyn Iterator<Item = &RowRole>| {
        let edge: Vec<_> = edge
            .take(roles.len() / if has_cells { 1 } else { 2 })
            .take_while(|&&role| role != RowRole::Cells)
            .collect();
        let solid = edge.iter().rposition(|&&role| role != RowRole::Empty).map_or(0, |at| at + 1);
        let is_near = |cut: usize, most: usize| cut <= most && cut + MAX_KEPT >= most;
        (0..=edge.len())
            .filter(|&cut| is_near(cut, solid) || has_cells && is_near(cut, edge.len()))
            .collect::<Vec<_>>()
    };
    let (mut all, ends) = (Vec::new(), cuts(&mut roles.iter().rev()));
    for start in cuts(&mut roles.iter()) {
        for range in ends.iter().map(|cut| start..roles.len() - cut) {
            let is_spaced = |&period: &usize| {
                let mut spacers = roles[range.clone()].iter().skip(period).step_by(period + 1);
                has_cells
                    && range.len() > period
                    && !range.len().is_multiple_of(period + 1)
                    && spacers.all(|&role| role == RowRole::Empty)
            };
            let periods = [None].into_iter().chain(PERIODS.into_iter().filter(is_spaced).map(Some));
            all.extend(periods.map(|period| Selection { range: range.clone(), period }));
        }
    }
    all
}
