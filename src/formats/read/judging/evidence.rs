//! The evidence for and against a reading being a puzzle.

use crate::formats::read::context::{Context, Trust};
use crate::formats::read::line::{lines_before, without_margin};
use crate::formats::read::spelling::cell::SlotKind;
use crate::formats::read::spelling::counts::CellCounts;
use crate::formats::read::spelling::reading::{Reading, USUAL_SIDES};
use crate::formats::read::spelling::row::{Row, commonest, commonest_width};
use crate::formats::read::spelling::score::has_boxes;

/// A reading with less evidence than this is other text.
pub const ENOUGH: i32 = 30;

pub struct Weight {
    pub evidence: i32,
    /// The first thing that speaks against a puzzle.
    pub objection: &'static str,
    /// Whether it is too unlike a puzzle to be named as the nearest thing to one.
    pub is_noise: bool,
}

/// The weight of the weakest grid of `reading`. It is `None` if that is not even laid out like a
/// grid: such text is never reported, and attribute lines do not apply to it.
pub fn weigh(reading: &Reading, context: &Context) -> Option<Weight> {
    let (trust, is_damaged) = (context.trust(&reading.span), !reading.is_sound());
    let height = reading.rows.len() / reading.counts.len();
    let weights = reading.rows.chunks(height).zip(&reading.counts).map(|(rows, counts)| {
        let has_boxes = !reading.is_flat() && has_boxes(rows, counts);
        let square =
            WeighedSquare { reading, text: context.text, trust, counts, has_boxes, is_damaged };
        (!square.is_shapeless()).then(|| square.weight())
    });
    weights.min_by_key(|weight| weight.as_ref().map(|it| it.evidence))?
}

/// One grid of a reading, with all that is known about it.
struct WeighedSquare<'a, 't> {
    reading: &'a Reading<'t>,
    text: &'t str,
    trust: Trust,
    counts: &'a CellCounts,
    has_boxes: bool,
    is_damaged: bool,
}

impl WeighedSquare<'_, '_> {
    fn weight(&self) -> Weight {
        let is_in_doubt = self.trust != Trust::Stated;
        let credits = [
            (250, self.reading.has_loose_columns),
            (200, self.trust == Trust::Stated),
            (65, self.has_boxes),
            (65, self.is_one_word()),
            (30, self.trust == Trust::Likely),
            (30, self.has_dots() && !self.has_boxes),
            (20, self.has_clues()),
            (10, self.is_usual()),
            (-100, is_in_doubt && self.is_damaged && !self.is_near()),
        ];
        let objections = [
            (-45, is_in_doubt && self.is_disorderly(), "its digits repeat too often"),
            (
                -100,
                is_in_doubt && self.is_picture(),
                "it has too few digits, or several kinds of blank",
            ),
            (-200, is_in_doubt && self.is_ruler(), "it has too few digits"),
            (
                -80,
                self.trust == Trust::None && self.is_small_table(),
                "it looks like an ordinary table",
            ),
        ];
        let all = credits.into_iter().chain(objections.map(|(weight, holds, _)| (weight, holds)));
        let objection = objections.into_iter().find_map(|(_, holds, why)| holds.then_some(why));
        Weight {
            evidence: all.filter_map(|(weight, holds)| holds.then_some(weight)).sum(),
            objection: objection.unwrap_or("nothing marks it as a puzzle"),
            is_noise: self.is_noise(),
        }
    }

    fn is_usual(&self) -> bool {
        USUAL_SIDES.contains(&self.counts.side)
    }

    fn has_dots(&self) -> bool {
        self.counts.dots * 8 > self.counts.cells
    }

    /// About two givens a row or more, with varied values and few clashes.
    fn has_clues(&self) -> bool {
        let CellCounts { side, givens, .. } = *self.counts;
        let fewest = if self.is_damaged { side } else { 2 * (side - 1) };
        self.is_usual() && self.counts.is_orderly() && self.counts.is_varied() && givens >= fewest
    }

    /// Few other words are 81 digits long, so its givens may even clash.
    fn is_one_word(&self) -> bool {
        let CellCounts { side, cells, givens, strays, clashes, .. } = *self.counts;
        let is_like_puzzle = match (self.is_damaged, self.trust) {
            (false, Trust::None) => {
                side == 9 && givens >= 8 && (3 * clashes <= givens || self.has_dots())
            }
            (false, _) => side == 9,
            (true, Trust::None) => {
                (side..=2 * cells / 3).contains(&givens)
                    && self.counts.is_varied()
                    && !self.counts.has_mixed_blanks()
                    && (strays == 0 || cells == side * side)
            }
            (true, _) => givens > 0,
        };
        is_like_puzzle && self.reading.is_one_word()
    }

    fn is_disorderly(&self) -> bool {
        let is_sparse =
            self.is_usual() && self.has_dots() && self.counts.givens <= 3 * self.counts.side;
        !(self.counts.is_orderly() || is_sparse || self.is_damaged && self.is_one_word())
    }

    /// A picture, a game board, a table of ticks or a list of decimals.
    fn is_picture(&self) -> bool {
        let counts = self.counts;
        let has_odd_signs = counts.odd_blanks > 0 || counts.is_punctuated && counts.givens > 0;
        has_odd_signs && !(counts.is_orderly() && counts.is_varied() || self.is_one_word())
            || counts.is_punctuated && counts.has_mixed_blanks()
    }

    /// A ruler, or the leader in a table of contents.
    fn is_ruler(&self) -> bool {
        let CellCounts { side, givens, .. } = *self.counts;
        let is_line =
            givens == 0 && !matches!(self.reading.rows[0].filled().next(), Some("." | "0"));
        let counts_up = self.text[self.reading.span.start..].starts_with("12345678901");
        let is_ornament = self.trust == Trust::None && (givens < side / 2 || counts_up);
        self.reading.is_flat() && (is_line || is_ornament)
    }

    fn is_small_table(&self) -> bool {
        let (reading, counts) = (self.reading, self.counts);
        // Ranges such as `0..4`, and one row of a large board.
        let is_code = || {
            counts.odd_blanks > 0
                || reading.is_flat() && reading.slots().any(|slot| slot.kind == SlotKind::Figures)
        };
        !self.is_usual()
            && (counts.givens == 0
                || counts.is_punctuated
                || self.is_damaged
                || !counts.is_orderly()
                || counts.side < 9 && is_code()
                || self.has_named_columns())
    }

    fn has_named_columns(&self) -> bool {
        let (text, top) = (self.text, &self.reading.rows[0]);
        let above = lines_before(text, top.line.start).take(2).map(|it| without_margin(&text[it]));
        let mut table = above.take_while(|line| line.starts_with('|'));
        self.reading.headers.is_empty()
            && top.delimiter == Some('|')
            && table.any(|line| line.contains(char::is_alphabetic))
    }

    fn is_shapeless(&self) -> bool {
        let is_ragged = || self.is_damaged && !self.is_regular();
        3 * self.counts.strays > self.counts.cells || self.trust == Trust::None && is_ragged()
    }

    /// Icons, hex dumps and a compiler's margins are squares too, but with other signs.
    fn is_noise(&self) -> bool {
        let counts = self.counts;
        let has_fair_digits =
            counts.is_orderly() && counts.is_varied() && !counts.has_mixed_blanks();
        let is_walled = self.has_boxes && self.text[self.reading.span.clone()].contains('|');
        let is_whole_nine = counts.side == 9 && !self.is_damaged;
        self.trust == Trust::None && !(has_fair_digits || is_walled || is_whole_nine)
    }

    fn has_few_strays(&self) -> bool {
        self.counts.strays <= (self.counts.side / 3).max(self.counts.cells / 18)
    }

    /// Whether it has few strays, and most rows (or words of a flat grid) have the same length.
    fn is_regular(&self) -> bool {
        let slots: Vec<_> = self.reading.slots().collect();
        let lengths: Vec<_> = match self.reading.is_flat() {
            true => slots.chunk_by(|_, next| !next.separator.word).map(<[_]>::len).collect(),
            false => self.reading.rows.iter().map(Row::width).collect(),
        };
        self.has_few_strays() && 4 * commonest(lengths.iter().copied()).1 >= 3 * lengths.len()
    }

    /// Whether it is so like a puzzle that its damage is an error.
    fn is_near(&self) -> bool {
        let CellCounts { side, givens, values, .. } = *self.counts;
        let is_drawn = self.has_boxes || self.has_dots();
        let has_givens = match (is_drawn, self.trust) {
            (true, Trust::Likely) => givens > 0,
            (true, _) => givens >= side / 2 && values.count_ones() as usize > side / 3,
            (false, _) => givens >= side && self.counts.is_varied(),
        };
        let (width, height) = (commonest_width(&self.reading.rows), self.reading.rows.len());
        let has_shape = match width == side {
            true => is_drawn || height + 2 >= side && (height <= side + 2 || givens >= 2 * side),
            false => height == side && (is_drawn || width.abs_diff(side) == 1),
        };
        (self.is_usual() || is_drawn && self.trust == Trust::Likely)
            && self.has_few_strays()
            && (self.counts.is_orderly() && has_givens && has_shape || self.is_one_word())
    }
}
