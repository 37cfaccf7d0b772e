//! What each oddity costs a reading. The cheapest reading is the best explanation of the text.

use crate::error::Fault;

/// A title, a line of labels, padding or a spacer is left out. They cost the same, so that where
/// either of two could be left out, the readings tie and the user is asked.
pub const LEFT_OUT: usize = 1;
/// Dashes separate the cells, or a table lacks its outer bars.
pub const RARE_SPLIT: usize = 1;
/// The first row is kept as cells, though it counts up from an empty corner as labels do.
pub const CORNER: usize = 3;
/// A leading `*` or `-` is read as a comment or list marker, though the row uses it for blanks.
pub const BLANK_AS_MARKER: usize = 9;
/// Too many givens clash for that to be typos.
pub const DISORDER: usize = 10;
/// A given repeats in its row or column. It takes two to cost more than a [`MISTAKE`].
pub const CLASH: usize = 11;
/// Past this many, clashes say no more about how the text is laid out.
pub const MAX_CLASHES: usize = 4;
/// The side is not 9, 16 or 25: an 11x11 table is more likely 9x9 with spacers or padding. It
/// counts twice if the shape is wrong too.
pub const UNUSUAL_SIDE: usize = 12;

/// Each row or cell that is too many or too few, and each cell that is no digit or blank.
pub const MISTAKE: usize = 20;
/// A line is far from any grid's length.
pub const CUT_LINE: usize = 60;
/// A side of 10 to 13 has no digit above 9: it may be 9x9, with a stray digit in a spacer.
pub const COULD_BE_NINE: usize = 8;

/// A fault that a reading must assume: its cost, and what the user is told.
pub struct Flaw(usize, pub &'static str);

pub const UNLIKE_ROW: Flaw =
    Flaw(22, "This line is written unlike the other rows, which are too few without it");
/// A line of digits is left out, while an empty row or labels take its place.
pub const DISPLACED_ROW: Flaw = Flaw(22, "This line is not written like the rows beside it");
/// An empty row is kept as cells, though the columns have spacers, so it may be a spacer too.
pub const SPACER_AS_ROW: Flaw = Flaw(22, "Cannot tell which of the empty rows belong to the grid");
/// Markdown has no table without a header, so people leave it empty.
pub const HEADER_AS_ROW: Flaw = Flaw(
    0,
    "This could be an empty header over too few rows, or an empty first row; add the missing row",
);
pub const LABELS_OR_DIGITS: Flaw =
    Flaw(0, "The first column could be labels, or digits in rows that end with a spare delimiter");
pub const BROKEN_COUNT: Flaw = Flaw(2, "The label of this row is out of sequence");
/// A cell has moved into the next box, or a label was taken for a cell.
pub const CROOKED_WALL: Flaw = Flaw(20, "The bars of this row are out of line");
/// An empty field among written blanks is a stray comma or a lost cell.
pub const EMPTY_FIELD: Flaw =
    Flaw(20, "A field is empty, although the other blanks are written out");
/// Where blanks are zeros, dashes separate the rows, and must not be counted as cells.
pub const SEPARATING_DASH: Flaw = Flaw(20, "Both 0 and - stand for a blank here");
pub const LOOSE_COLUMNS: Flaw =
    Flaw(60, "The spaces do not show which column each digit is in; write . for a blank");

/// The sum of a reading's penalties.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub cost: usize,
    /// How many clashes the cost includes.
    pub clashes: usize,
    /// The first fault. A reading with one is at best a near miss.
    pub fault: Option<Fault>,
}

impl Score {
    pub fn add_if(&mut self, cost: usize, holds: bool) {
        self.cost += cost * usize::from(holds);
    }

    /// Adds `flaw`, if it is `at` some place.
    pub fn add_flaw(&mut self, Flaw(cost, cause): Flaw, at: Option<usize>) {
        if let Some(at) = at {
            self.add_faults(cost, 1, || Fault::new(at, cause));
        }
    }

    /// Adds `count` faults of one kind, of which `first` gives the message.
    pub fn add_faults(&mut self, cost: usize, count: usize, first: impl FnOnce() -> Fault) {
        self.cost += cost * count;
        if count > 0 {
            self.fault.get_or_insert_with(first);
        }
    }
}
