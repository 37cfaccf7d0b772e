//! Where a newly written grid goes: in place of the old one, or below it.

use std::ops::Range;

use super::Edit;
use super::lookahead::Lookahead;
use crate::budget::Budget;
use crate::error::Result;
use crate::formats::read::Found;
use crate::formats::starts_with_keyword;
use crate::formats::write::AttributeLines;

/// Past this many edits, those of one grid and those on neighbouring lines are joined. That makes
/// them quick to make and to undo, and leaves each grid whole if the user quits.
const FEW_EDITS: usize = 500;

/// Emacs cannot be interrupted during one edit, so joining stops at this size.
const MAX_JOINED_BYTES: usize = 1 << 19;

/// Where new lines can stand, and what must be around them.
#[derive(Clone, Debug, Default)]
pub struct Spot {
    /// The end of the line that they follow.
    pub at: usize,
    /// What starts each line, if not the margin of the old grid.
    pub margin: Option<String>,
    /// The lines that open and close a comment, where a margin does not make one.
    pub brackets: Option<(String, String)>,
}

/// What only Emacs knows about a buffer.
pub trait Host {
    /// Whether these lines are part of a program, and so must stay.
    fn is_code(&mut self, lines: Range<usize>) -> Result<bool>;

    /// The first spot, from the end of a line on, that cuts nothing in two.
    fn below(&mut self, end: usize) -> Result<Spot>;
}

/// A text that is being edited: it gathers the edits, from top to bottom.
pub struct Page<'t> {
    text: &'t str,
    host: &'t mut dyn Host,
    /// Each with whether it goes on with the grid of the one before.
    edits: Vec<(Edit, bool)>,
    /// Where, in the old text, the last new grid ends.
    written: Option<Spot>,
    /// The last answer that was already below its puzzle.
    old_answer: Range<usize>,
    /// The attribute lines or the blank line that must follow the last new grid, and the start of
    /// the grid that needs them. They wait, as an edit to that grid may make them needless.
    pending: Option<(Edit, usize)>,
}

impl<'t> Page<'t> {
    pub fn new(text: &'t str, host: &'t mut dyn Host) -> Self {
        Self { text, host, edits: Vec::new(), written: None, old_answer: 0..0, pending: None }
    }

    pub fn into_edits(mut self) -> Vec<Edit> {
        self.flush_pending(usize::MAX);
        let (is_many, mut joined) = (self.edits.len() > FEW_EDITS, Vec::<Edit>::new());
        for (edit, is_same_grid) in self.edits {
            if let Some(last) = joined.last_mut() {
                let between = &self.text[last.span.end..edit.span.start];
                // A replacement character may stand for a raw byte, which must not be rewritten.
                let is_near = is_same_grid && !between.contains(char::REPLACEMENT_CHARACTER)
                    || between == "\n" && last.text.len() < MAX_JOINED_BYTES;
                if between.is_empty() || is_many && is_near {
                    last.join(between, edit);
                    continue;
                }
            }
            joined.push(edit);
        }
        joined
    }

    /// Whether `found` is an answer that an earlier command put below its puzzle.
    pub fn is_answer(&self, found: &Found) -> bool {
        self.old_answer.contains(&found.places[0].start)
    }

    /// Whether a new grid has already been put after the start of `found`. Edits must stay in
    /// order, so `found` itself can no longer be changed.
    pub fn has_passed(&self, found: &Found) -> bool {
        self.written.as_ref().is_some_and(|spot| spot.at > found.extent.lines.start)
    }

    pub fn can_replace(&mut self, found: &Found) -> Result<bool> {
        Ok(!self.has_passed(found) && !self.host.is_code(found.extent.lines.clone())?)
    }

    /// Replaces `found` by `attributes` and `new`. It must be the last one taken from the `findings`.
    pub fn replace(
        &mut self,
        (found, findings): (&Found, &mut Lookahead),
        mut attributes: AttributeLines,
        new: Edit,
        budget: &mut Budget,
    ) -> Result<()> {
        let (lines, margin) = (found.extent.lines.clone(), &self.text[found.extent.margin.clone()]);
        let spot = Spot { at: lines.end, margin: Some(margin.into()), brackets: None };
        if findings.inherits(found) {
            attributes.0 += &shared_lines(found).0;
            self.pending.take_if(|(_, next)| *next == lines.start);
        }
        // A byte-order mark belongs to the file.
        let start =
            lines.start.max(self.text.len() - self.text.trim_start_matches('\u{feff}').len());
        let new = spot.fit(&attributes, new);
        if new.text == self.text[start..lines.end] {
            return Ok(());
        }
        let above = self.text[..lines.start].lines().next_back().unwrap_or("");
        let follows_new = self.written.as_ref().is_some_and(|spot| spot.at + 1 == lines.start);
        let was_table = is_table_line(&self.text[lines.clone()]);
        let needs_gap = !was_table && (follows_new || is_table_line(above));
        let mut edit =
            Edit::new(start..start, if needs_gap { spot.blank() + "\n" } else { "".into() });
        edit.join("", Edit { span: start..lines.end, ..new });
        self.push(edit);
        self.finish_grid((found, findings), spot, !was_table, budget)
    }

    /// Puts `attributes` and `new` below `found`. False means that they are there already.
    pub fn add_below(
        &mut self,
        (found, findings): (&Found, &mut Lookahead),
        attributes: &AttributeLines,
        new: Edit,
        budget: &mut Budget,
    ) -> Result<bool> {
        let lines = found.extent.lines.clone();
        let (spot, is_tight) = match self.written.take_if(|spot| spot.at >= lines.end) {
            Some(spot) => (spot, false),
            None => {
                let mut spot = self.host.below(table_end(self.text, lines.end))?;
                spot.margin.get_or_insert_with(|| self.text[found.extent.margin.clone()].into());
                // Right below one of these, Org would take the new table for a part of it.
                let above = self.text[..spot.at].rsplit('\n').next().unwrap_or("").trim_start();
                let needs_gap = is_table_line(above) || starts_with_keyword(above, "#+RESULTS");
                (spot, !needs_gap && !self.text[lines].contains(['\n', '|']))
            }
        };
        let mut edit = Edit::new(spot.at..spot.at, spot.gap(is_tight));
        edit.join("", Edit { span: spot.at..spot.at, ..spot.fit(attributes, new) });
        if self.text[spot.at..].starts_with(&edit.text) {
            let start =
                if self.old_answer.end == spot.at { self.old_answer.start } else { spot.at };
            self.old_answer = start..spot.at + edit.text.len();
            self.written = Some(Spot { at: self.old_answer.end, ..spot });
            return Ok(false);
        }
        self.pending.take_if(|(pending, _)| pending.span.start == spot.at);
        self.push(edit);
        self.finish_grid((found, findings), spot, true, budget).map(|()| true)
    }

    /// Notes what must follow the grid that now ends at `spot`: attribute lines for the rest of
    /// its run, or a blank line where Org would join two tables.
    fn finish_grid(
        &mut self,
        (found, findings): (&Found, &mut Lookahead),
        spot: Spot,
        is_new_table: bool,
        budget: &mut Budget,
    ) -> Result<()> {
        let (AttributeLines(mut shared), end) = (shared_lines(found), spot.at..spot.at);
        if shared.pop().is_some()
            && let Some(next) = findings.next_in_run(found, spot.at, budget)?
        {
            let lines = spot.fit(&AttributeLines::default(), Edit::new(0..0, shared)).text;
            self.pending = Some((Edit::new(end, spot.gap(false) + &lines), next));
        } else if is_new_table && self.text[spot.at..].get(1..).is_some_and(is_table_line) {
            self.pending = Some((Edit::new(end, format!("\n{}", spot.blank())), usize::MAX));
        }
        self.written = Some(spot);
        Ok(())
    }

    /// Adds the pending edit, if it starts `before` that byte.
    fn flush_pending(&mut self, before: usize) {
        if let Some((pending, _)) = self.pending.take_if(|(pending, _)| pending.span.start < before)
        {
            self.push(pending);
        }
    }

    pub fn push(&mut self, edit: Edit) {
        self.push_grid([edit]);
    }

    /// Adds `edits`, which are all to one grid.
    pub fn push_grid(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for (index, edit) in edits.into_iter().enumerate() {
            self.flush_pending(edit.span.start);
            self.edits.push((edit, index > 0));
        }
    }
}

impl Spot {
    fn margin(&self) -> &str {
        self.margin.as_deref().unwrap_or("")
    }

    pub(super) fn blank(&self) -> String {
        self.margin().trim_end().into()
    }

    /// What comes between the line that ends here and the new lines.
    fn gap(&self, is_tight: bool) -> String {
        if is_tight { "\n".into() } else { format!("\n{}\n", self.blank()) }
    }

    /// `new` below `attributes`, with the margin and in the brackets.
    pub(super) fn fit(&self, attributes: &AttributeLines, new: Edit) -> Edit {
        let mut whole = Edit::new(0..0, attributes.0.as_str());
        if let Some((open, close)) = &self.brackets {
            // A title or a rule's string must not end the comment.
            whole.text = format!("{open}\n{}", attributes.without(&[close]).0);
        }
        whole.join("", new);
        whole.text.extend(self.brackets.iter().flat_map(|(_, close)| ["\n", close]));
        let margin = self.margin();
        if !margin.is_empty() {
            let newlines = Vec::from_iter(whole.text.match_indices('\n').map(|(at, _)| at));
            for span in whole.filled.iter_mut().chain(&mut whole.tracked) {
                let shift = margin.len() * (1 + newlines.partition_point(|&at| at < span.start));
                *span = span.start + shift..span.end + shift;
            }
            whole.text = format!("{margin}{}", whole.text.replace('\n', &format!("\n{margin}")));
        }
        whole
    }
}

/// What the attribute lines of `found` give to each grid that shares them.
fn shared_lines(found: &Found) -> AttributeLines {
    let range = found.attributes.symbols.map(|(symbols, count)| symbols.range(count));
    AttributeLines::default().rules(&found.attributes.rules).line(":symbols", range)
}

/// The end of the table, with its formulas, that holds the line that ends at `end`; or else `end`.
pub fn table_end(text: &str, end: usize) -> usize {
    if !is_table_line(text[..end].rsplit('\n').next().unwrap_or("")) {
        return end;
    }
    let belongs =
        |line: &&str| is_table_line(line) || starts_with_keyword(line.trim_start(), "#+TBLFM:");
    end + text[end..].split('\n').skip(1).take_while(belongs).map(|it| it.len() + 1).sum::<usize>()
}

pub fn is_table_line(line: &str) -> bool {
    line.trim_start_matches([' ', '\t']).starts_with('|')
}
