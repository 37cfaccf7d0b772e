//! The evidence for and against a reading being a puzzle.

use super::cell::Entry;
use super::context::{Context, Trust};
use super::line::{lines_before, without_margin};
use super::notes::*;
use super::reading::{Reading, USUAL_SIDES};
use super::row::{Row, commonest, commonest_width};
use super::survey::Survey;

/// One grid of a reading, with all that is known about it.
pub struct Square<'a, 't> {
    pub reading: &'a Reading<'t>,
    pub context: &'a Context<'t>,
    pub trust: Trust,
    pub survey: Survey,
    pub has_boxes: bool,
    pub is_damaged: bool,
}

impl Square<'_, '_> {
    pub fn notes(&self) -> impl Iterator<Item = Note> + use<> {
        let is_in_doubt = self.trust != Trust::Stated;
        let notes = [
            (DECLARED, self.trust == Trust::Stated),
            (ALONE, self.trust == Trust::Likely),
            (USUAL_SIDE, self.is_usual()),
            (UNUSUAL_SIDE, !self.is_usual()),
            (BOXES, self.has_boxes),
            (DOTS, self.has_dots() && !self.has_boxes),
            (CLUES, self.has_clues()),
            (ONE_WORD, self.is_one_word()),
            (DISORDER, is_in_doubt && self.is_disorderly()),
            (PICTURE, is_in_doubt && self.is_picture()),
            (RULER, is_in_doubt && self.is_ruler()),
            (SMALL_TABLE, self.trust == Trust::None && self.is_small_table()),
            (FAR, is_in_doubt && self.is_damaged && !self.is_near()),
        ];
        notes.into_iter().filter_map(|(note, holds)| holds.then_some(note))
    }

    fn is_usual(&self) -> bool {
        USUAL_SIDES.contains(&self.survey.side)
    }

    fn has_dots(&self) -> bool {
        self.survey.dots * 8 > self.survey.cells
    }

    fn has_clues(&self) -> bool {
        let Survey { side, givens, .. } = self.survey;
        let fewest = if self.is_damaged { side } else { 2 * (side - 1) };
        self.is_usual() && self.survey.is_orderly() && self.survey.is_varied() && givens >= fewest
    }

    fn is_one_word(&self) -> bool {
        let Survey { side, cells, givens, strays, clashes, .. } = self.survey;
        let is_like_puzzle = match (self.is_damaged, self.trust) {
            (false, Trust::None) => {
                side == 9 && givens >= 8 && (3 * clashes <= givens || self.has_dots())
            }
            (false, _) => side == 9,
            (true, Trust::None) => {
                (side..=2 * cells / 3).contains(&givens)
                    && self.survey.is_varied()
                    && !self.survey.has_mixed_blanks()
                    && (strays == 0 || cells == side * side)
            }
            (true, _) => givens > 0,
        };
        is_like_puzzle && self.reading.is_one_word()
    }

    fn is_disorderly(&self) -> bool {
        let is_sparse =
            self.is_usual() && self.has_dots() && self.survey.givens <= 3 * self.survey.side;
        !(self.survey.is_orderly() || is_sparse || self.is_damaged && self.is_one_word())
    }

    fn is_picture(&self) -> bool {
        let survey = &self.survey;
        let has_odd_signs = survey.odd_blanks > 0 || survey.is_punctuated && survey.givens > 0;
        has_odd_signs && !(survey.is_orderly() && survey.is_varied() || self.is_one_word())
            || survey.is_punctuated && survey.has_mixed_blanks()
    }

    fn is_ruler(&self) -> bool {
        let Survey { side, givens, .. } = self.survey;
        let is_line =
            givens == 0 && !matches!(self.reading.rows[0].filled().next(), Some("." | "0"));
        let counts_up = self.context.text[self.reading.span.start..].starts_with("12345678901");
        let is_ornament = self.trust == Trust::None && (givens < side / 2 || counts_up);
        self.reading.is_run() && (is_line || is_ornament)
    }

    fn is_small_table(&self) -> bool {
        let (reading, survey) = (self.reading, &self.survey);
        // Ranges such as `0..4`, and one row of a large board.
        let is_code = || {
            survey.odd_blanks > 0
                || reading.is_run() && reading.slots().any(|slot| slot.entry == Entry::Figures)
        };
        !self.is_usual()
            && (survey.givens == 0
                || survey.is_punctuated
                || self.is_damaged
                || !survey.is_orderly()
                || survey.side < 9 && is_code()
                || self.has_named_columns())
    }

    fn has_named_columns(&self) -> bool {
        let (text, top) = (self.context.text, &self.reading.rows[0]);
        let above = lines_before(text, top.line.start).take(2).map(|it| without_margin(&text[it]));
        let mut table = above.take_while(|line| line.starts_with('|'));
        self.reading.headers.is_empty()
            && top.delimiter == Some('|')
            && table.any(|line| line.contains(char::is_alphabetic))
    }

    /// Whether it is not even laid out like a grid. Such text is never reported, and attribute
    /// lines do not apply to it.
    pub fn is_shapeless(&self) -> bool {
        let is_ragged = || self.is_damaged && !self.is_regular();
        3 * self.survey.strays > self.survey.cells || self.trust == Trust::None && is_ragged()
    }

    /// Whether, if it is not taken, it is not worth a word either. Small icons, hex dumps and a
    /// compiler's margins are squares too, but their signs are not a puzzle's.
    pub fn is_noise(&self) -> bool {
        let survey = &self.survey;
        let has_fair_digits =
            survey.is_orderly() && survey.is_varied() && !survey.has_mixed_blanks();
        let is_walled =
            self.has_boxes && self.context.text[self.reading.span.clone()].contains('|');
        let is_whole_nine = survey.side == 9 && !self.is_damaged;
        self.trust == Trust::None && !(has_fair_digits || is_walled || is_whole_nine)
    }

    fn has_few_strays(&self) -> bool {
        self.survey.strays <= (self.survey.side / 3).max(self.survey.cells / 18)
    }

    /// Whether it has few strays, and most rows (or words of a run) have the same length.
    fn is_regular(&self) -> bool {
        let slots: Vec<_> = self.reading.slots().collect();
        let lengths: Vec<_> = match self.reading.is_run() {
            true => slots.chunk_by(|_, next| !next.parting.word).map(<[_]>::len).collect(),
            false => self.reading.rows.iter().map(Row::width).collect(),
        };
        self.has_few_strays() && 4 * commonest(lengths.iter().copied()).1 >= 3 * lengths.len()
    }

    /// Whether it is so like a puzzle that its damage is an error.
    fn is_near(&self) -> bool {
        let Survey { side, givens, values, .. } = self.survey;
        let is_drawn = self.has_boxes || self.has_dots();
        let has_givens = match (is_drawn, self.trust) {
            (true, Trust::Likely) => givens > 0,
            (true, _) => givens >= side / 2 && values.count_ones() as usize > side / 3,
            (false, _) => givens >= side && self.survey.is_varied(),
        };
        let (width, height) = (commonest_width(&self.reading.rows), self.reading.rows.len());
        let has_shape = match width == side {
            true => is_drawn || height + 2 >= side && (height <= side + 2 || givens >= 2 * side),
            false => height == side && (is_drawn || width.abs_diff(side) == 1),
        };
        (self.is_usual() || is_drawn && self.trust == Trust::Likely)
            && self.has_few_strays()
            && (self.survey.is_orderly() && has_givens && has_shape || self.is_one_word())
    }
}
