//! Written text, with the position of each cell.

use std::ops::Range;

/// Text without a final newline, and the bytes at which each cell's symbol stands in it.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub text: String,
    pub places: Vec<Range<usize>>,
}

impl Written {
    pub(super) fn push_cell(&mut self, symbol: &str) {
        self.places.push(self.text.len()..self.text.len() + symbol.len());
        self.text.push_str(symbol);
    }

    pub(super) fn push_spaces(&mut self, count: usize) {
        self.text.extend(std::iter::repeat_n(' ', count));
    }
}
