//! The weights of the reader: the cost of each oddity in a reading, and the evidence for a puzzle.

use crate::error::Fault;

/// A reading with less evidence than this is other text.
pub const ENOUGH: i32 = 30;

/// With less evidence than this, it is not mentioned even when no grid is found.
pub const WORTH_NAMING: i32 = -75;

/// The same threshold for a long text, where nothing near the square says that it is a puzzle. Such
/// texts are full of tables and code.
pub const WORTH_NAMING_IN_LONG_TEXT: i32 = 10;
pub const LONG_TEXT_BYTES: usize = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// How badly the reading explains the text. Costs decide between readings.
    pub cost: usize,
    /// How strongly it suggests a puzzle. Evidence decides whether the cheapest is accepted.
    pub evidence: i32,
    /// What the user is told, for a repair or an objection.
    pub says: &'static str,
}

const fn excuse(cost: usize) -> Note {
    Note { cost, evidence: 0, says: "" }
}

/// A mistake in the text. A reading that needs a repair is at best a near miss.
const fn repair(cost: usize, says: &'static str) -> Note {
    Note { cost, evidence: 0, says }
}

const fn credit(evidence: i32) -> Note {
    Note { cost: 0, evidence, says: "" }
}

const fn objection(cost: usize, against: i32, says: &'static str) -> Note {
    Note { cost, evidence: -against, says }
}

/// A title, a line of labels, padding or a spacer. They cost the same, so that where one
/// or another could be left out, the readings tie and the user is asked.
pub const LEFT_OUT: Note = excuse(1);
/// Markdown has no table without a header, so people leave it empty.
pub const EMPTY_HEADER: Note = excuse(0);
/// Dashes that separate cells, or a table without its outer bars.
pub const RARE_SPLIT: Note = excuse(1);
/// The first row is kept as cells, though it counts up from an empty corner as labels do.
pub const CORNER: Note = excuse(3);
/// A leading `*` or `-` is read as a comment or list marker, though the row uses it for blanks.
pub const BLANK_AS_MARKER: Note = excuse(9);
/// A given that repeats in its row or column. One clash may be a typo, so it takes two to cost more
/// than a `SLIP`.
pub const CLASH: Note = excuse(11);
/// Past this many, clashes say no more about how the text is laid out.
pub const MAX_CLASHES: usize = 4;
/// A side other than 9, 16 or 25: an 11x11 table is more likely 9x9 with spacers or padding. It
/// counts twice if the shape is wrong too.
pub const UNUSUAL_SIDE: Note = excuse(12);

/// Each row or cell that is too many or too few, and each cell that is no digit or blank.
pub const SLIP: Note = repair(20, "");
/// A line that is far from any grid's length.
pub const CUT_LINE: Note = repair(60, "");
pub const UNLIKE_ROW: Note =
    repair(22, "This line is written unlike the other rows, which are too few without it");
/// A line of digits is left out, while an empty row or labels stand in for it.
pub const DISPLACED_ROW: Note = repair(22, "This line is not written like the rows beside it");
/// An empty row is kept as cells, though the columns have spacers, so it may be a spacer too.
pub const SPACER_AS_ROW: Note =
    repair(22, "Cannot tell which of the empty rows belong to the grid");
pub const BROKEN_COUNT: Note = repair(2, "The label of this row is out of sequence");
/// A cell has slipped into the next box, or a label was taken for a cell.
pub const CROOKED_WALL: Note = repair(20, "The bars of this row are out of line");
/// An empty field among written blanks is a stray comma or a lost cell.
pub const EMPTY_FIELD: Note =
    repair(20, "A field is empty, although the other blanks are written out");
/// Where blanks are zeros, dashes separate the rows, and must not be counted as cells.
pub const PARTING_DASH: Note = repair(20, "Both 0 and - stand for a blank here");
/// Blanks are spaces, and the columns are unclear. This is noted only for rows whose digits look
/// like a puzzle's, so it is evidence too.
pub const LOOSE_COLUMNS: Note = Note {
    cost: 60,
    evidence: 250,
    says: "The spaces do not show which column each digit is in; write . for a blank",
};
/// A side of 10 to 13 with no digit above 9: probably 9x9, with a stray digit in a spacer.
pub const COULD_BE_NINE: Note = repair(8, "");

/// The user said that it is a puzzle.
pub const DECLARED: Note = credit(200);
/// It is the whole text, or the text is a collection.
pub const ALONE: Note = credit(30);
/// Hardly anything but a sudoku is 9, 16 or 25 square.
pub const USUAL_SIDE: Note = credit(10);
pub const BOXES: Note = credit(65);
/// Few other words are 81 digits long, so its givens may even clash.
pub const ONE_WORD: Note = credit(65);
/// Its blanks are dots or the like, which ordinary tables do not use.
pub const DOTS: Note = credit(30);
/// It has about two givens a row or more, with varied values and few clashes.
pub const CLUES: Note = credit(20);

pub const DISORDER: Note = objection(10, 45, "its digits repeat too often");
pub const SEVERAL_SOLUTIONS: Note =
    objection(0, 35, "it has no boxes drawn, and more than one solution");
pub const SMALL_TABLE: Note = objection(0, 80, "it looks like an ordinary table");
/// A picture, a game board, a table of ticks or a list of decimals.
pub const PICTURE: Note = objection(0, 100, "it has too few digits, or several kinds of blank");
/// A ruler, or the leader in a table of contents.
pub const RULER: Note = objection(0, 200, "it has too few digits");
/// It needs a repair, and is too unlike a puzzle for that to be an error.
pub const FAR: Note = objection(0, 100, "");

/// The sum of a reading's notes.
#[derive(Clone, Debug, Default)]
pub struct Score {
    pub cost: usize,
    pub evidence: i32,
    /// The first repair that it needs.
    pub fault: Option<Fault>,
    /// The first thing that speaks against it.
    pub objection: Option<&'static str>,
    /// Whether it is not even laid out like a grid.
    pub is_shapeless: bool,
    /// Whether it is too unlike a puzzle to be named as the nearest thing.
    pub is_noise: bool,
}

impl Score {
    pub fn add(&mut self, note: Note, times: usize) {
        self.cost += note.cost * times;
        self.evidence += note.evidence * times as i32;
        self.objection = self.objection.or((times > 0 && note.evidence < 0).then_some(note.says));
    }

    pub fn add_if(&mut self, note: Note, holds: bool) {
        self.add(note, holds.into());
    }

    /// Adds a repair, if it is needed `at` some place.
    pub fn repair(&mut self, note: Note, at: Option<usize>) {
        if let Some(at) = at {
            self.repair_with(note, 1, || Fault::new(at, note.says));
        }
    }

    /// Adds a repair whose message depends on the text.
    pub fn repair_with(&mut self, note: Note, times: usize, fault: impl FnOnce() -> Fault) {
        self.add(note, times);
        if times > 0 {
            self.fault.get_or_insert_with(fault);
        }
    }
}
