//! Counts what the cells of a would-be grid hold.

use super::cell::{Entry, Slot};
use super::row::Row;

/// What the cells of one grid amount to.
#[derive(Default)]
pub struct Survey {
    pub side: usize,
    pub cells: usize,
    pub givens: usize,
    pub strays: usize,
    /// Givens that their row or column already holds.
    pub clashes: usize,
    /// A bit for each value among the givens.
    pub values: u64,
    /// Blanks written as `0`, and as a sign or a word.
    pub zeros: usize,
    pub signs: usize,
    /// Blanks drawn as no ordinary table draws them.
    pub dots: usize,
    /// Blanks whose sign is not the first one's, as in a picture or a game board.
    pub odd_blanks: usize,
    /// Whether some blanks are empty and some are not, as in a table of ticks.
    pub has_ticks: bool,
    /// Whether some row or column has no given.
    pub has_empty_line: bool,
    /// Whether every row has its dots and dashes in the same places, as decimals and dates do.
    pub is_punctuated: bool,
}

impl Survey {
    pub fn of(rows: &[Row], side: usize) -> Self {
        let mut survey = Self { side, is_punctuated: true, ..Self::default() };
        let (mut columns, mut first_sign, mut first_signs) = ([0u64; 64], None, None);
        let misfits = rows.iter().filter(|row| row.width() != side).count();
        let is_copy =
            |&row: &usize| rows[row].filled().eq(rows[row - 1].filled()) && !rows[row].is_empty();
        let doubled = (1..side).filter(|_| rows.len() > side).find(is_copy);
        for (index, row) in rows.iter().enumerate().take(side) {
            // A doubled row is one slip, and the cells of a lone misfit are in no known column.
            let is_doubled = doubled == Some(index);
            let is_placed = !is_doubled && (misfits != 1 || row.width() == side);
            let (mut in_row, mut signs) = (0u64, 0u64);
            for (column, (slot, in_column)) in row.slots.iter().zip(&mut columns).enumerate() {
                survey.cells += 1;
                let value = match slot.entry {
                    _ if !slot.could_fit(side) => {
                        survey.strays += 1;
                        continue;
                    }
                    Entry::Symbol(value) if !slot.entry.is_blank() => value,
                    Entry::Figures if side > 9 => slot.text.parse().unwrap_or(0),
                    entry => {
                        if entry.is_blank() && !matches!(entry, Entry::Empty | Entry::Symbol(0)) {
                            signs |= 1 << column;
                            survey.odd_blanks +=
                                usize::from(*first_sign.get_or_insert(entry) != entry);
                        }
                        survey.zeros += usize::from(entry == Entry::Symbol(0));
                        survey.has_ticks |= slot.is_empty();
                        survey.dots += usize::from(is_dot(&row.slots, column));
                        continue;
                    }
                };
                survey.givens += 1;
                survey.clashes += usize::from(is_placed && (in_row | *in_column) >> value & 1 == 1);
                in_row |= 1 << value;
                *in_column |= u64::from(is_placed) << value;
            }
            survey.signs += signs.count_ones() as usize;
            survey.values |= in_row;
            survey.has_empty_line |= in_row == 0;
            survey.is_punctuated &= signs != 0 && *first_signs.get_or_insert(signs) == signs;
        }
        survey.has_empty_line |= columns[..side].contains(&0);
        survey.has_ticks &= first_sign.is_some();
        survey
    }

    /// Whether so few digits clash that they could be typos.
    pub fn is_orderly(&self) -> bool {
        self.clashes <= (self.side / 3).max(self.givens / 8)
    }

    /// Whether the givens have more values than a sparse matrix or a table of flags has.
    pub fn is_varied(&self) -> bool {
        self.values.count_ones() as usize > self.side / 2
    }

    /// Whether it could be a picture, a game board or a list of decimals, whatever it draws.
    pub fn is_lookalike(&self) -> bool {
        (self.odd_blanks > 2 || self.is_punctuated && self.givens > 0)
            && !(self.is_orderly() && self.is_varied())
    }
}

/// Whether a slot is a blank that is neither a dash, nor a decimal point.
fn is_dot(slots: &[Slot], index: usize) -> bool {
    let is_figure = |slot: &Slot| matches!(slot.entry, Entry::Symbol(0..=9));
    let is_point = || match slots.get(index.wrapping_sub(1)..index + 2) {
        Some([a, dot, b]) => is_figure(a) && is_figure(b) && !dot.parting.word && !b.parting.word,
        _ => false,
    };
    match slots[index].entry {
        Entry::Mark('.') => !is_point(),
        Entry::Mark(sign) => !"-–—".contains(sign),
        Entry::Blank => slots[index].text.starts_with(['.', '_', '?', '*']),
        entry => entry == Entry::Braced,
    }
}
