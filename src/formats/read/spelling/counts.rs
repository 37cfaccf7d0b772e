//! Counts what the cells of a would-be grid hold.

use super::cell::{Slot, SlotKind};
use super::row::Row;

/// No 9x9 puzzle has fewer givens.
pub const FEWEST_GIVENS: usize = 17;

#[derive(Default)]
pub struct CellCounts {
    pub side: usize,
    pub cells: usize,
    pub givens: usize,
    /// Slots that hold neither a digit nor a blank.
    pub strays: usize,
    /// Givens that their row or column already holds.
    pub clashes: usize,
    /// A bit for each value among the givens.
    pub values: u64,
    /// Blanks written as dots or the like, which ordinary tables do not use.
    pub dots: usize,
    /// Blanks that are not written as the first one is, as in a picture or a table of ticks.
    pub odd_blanks: usize,
    pub has_empty_row_or_column: bool,
    /// Whether every row has its dots and dashes in the same places, as decimals and dates do.
    pub is_punctuated: bool,
}

impl CellCounts {
    pub fn of(rows: &[Row], side: usize) -> Self {
        Self::up_to(side, rows, side)
    }

    /// For a board whose values run up to `highest`.
    pub fn up_to(highest: usize, rows: &[Row], side: usize) -> Self {
        let mut counts = Self { side, is_punctuated: true, ..Self::default() };
        let (mut columns, mut first_blank, mut first_signs) = ([0u64; 64], None, None);
        let misfits = rows.iter().filter(|row| row.width() != side).count();
        let is_copy =
            |&row: &usize| rows[row].filled().eq(rows[row - 1].filled()) && !rows[row].is_empty();
        let doubled = (1..side).filter(|_| rows.len() > side).find(is_copy);
        for (index, row) in rows.iter().enumerate().take(side) {
            // A doubled row is one mistake, and the cells of a lone misfit are in no known column.
            let is_placed = doubled != Some(index) && (misfits != 1 || row.width() == side);
            let (mut in_row, mut signs) = (0u64, 0u64);
            for (column, (slot, in_column)) in row.slots.iter().zip(&mut columns).enumerate() {
                counts.cells += 1;
                if !slot.could_be_cell(highest) {
                    counts.strays += 1;
                } else if let Some(value) = slot.given(highest) {
                    counts.givens += 1;
                    counts.clashes +=
                        usize::from(is_placed && (in_row | *in_column) >> value & 1 == 1);
                    in_row |= 1 << value;
                    *in_column |= u64::from(is_placed) << value;
                } else {
                    counts.dots += usize::from(is_dot(&row.slots, column));
                    signs |= u64::from(matches!(slot.kind, SlotKind::BlankSign(_))) << column;
                    let is_odd =
                        slot.kind.is_blank() && *first_blank.get_or_insert(slot.kind) != slot.kind;
                    counts.odd_blanks += usize::from(is_odd);
                }
            }
            counts.values |= in_row;
            counts.has_empty_row_or_column |= in_row == 0;
            counts.is_punctuated &= signs != 0 && *first_signs.get_or_insert(signs) == signs;
        }
        counts.has_empty_row_or_column |= columns[..side].contains(&0);
        counts
    }

    /// Whether so few digits clash that they could be typos.
    pub fn is_orderly(&self) -> bool {
        self.clashes <= (self.side / 3).max(self.givens / 8)
    }

    /// Whether the givens have more values than a sparse matrix or a table of flags has.
    pub fn is_varied(&self) -> bool {
        self.values.count_ones() as usize > self.side / 2
    }

    /// Whether it mixes more kinds of blank than a typo or two would.
    pub fn has_mixed_blanks(&self) -> bool {
        self.odd_blanks > 2
    }
}

/// Whether a slot is a blank that is neither a dash, nor a decimal point.
fn is_dot(slots: &[Slot], index: usize) -> bool {
    let is_figure = |slot: &Slot| matches!(slot.kind, SlotKind::Symbol(0..=9));
    let is_point = || match slots.get(index.wrapping_sub(1)..index + 2) {
        Some([a, dot, b]) => {
            is_figure(a) && is_figure(b) && !dot.separator.word && !b.separator.word
        }
        _ => false,
    };
    match slots[index].kind {
        SlotKind::BlankSign('.') => !is_point(),
        SlotKind::BlankSign(sign) => !"-–—".contains(sign),
        SlotKind::BlankWord => slots[index].text.starts_with(['.', '_', '?', '*']),
        kind => kind == SlotKind::Braced,
    }
}
