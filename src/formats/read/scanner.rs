//! Walks a text line by line, and asks at each place what it spells and whether that is a puzzle.

use std::iter::once;
use std::ops::Range;

use super::context::{Context, Expect};
use super::findings::Findings;
use super::found::{Finding, Passed};
use super::judging::{Assessment, judge, samurai};
use super::line::{MAX_ROW_BYTES, is_prose, line_from, lines_after, without_margin};
use super::named::{self, Named, Outcome};
use super::spelling::block::LineCache;
use super::spelling::chooser::Chooser;
use super::spelling::reading::Reading;
use super::spelling::row::RowSplit;
use super::spelling::stretch::marker;
use super::spelling::trim_rows::{self, MAX_TITLES};
use super::spelling::{declared, flat, list, markup};
use super::token::{LONG_WORD, Token, TokenKind, Tokens};
use crate::budget::Budget;
use crate::error::{Fault, Result};
use crate::formats::Text;
use crate::rules::{Declared, Rule};

pub struct Scanner<'t> {
    context: Context<'t>,
    /// How far along its line the scan has come.
    at: usize,
    /// The next format that names itself on this line, and where it starts.
    named: Option<(usize, Named)>,
    /// Where each split's last block ended, without a line marker and with one. No block is tried
    /// inside it again, which keeps the scan linear.
    no_block_before: [[usize; RowSplit::ALL.len()]; 2],
    no_list_before: usize,
    no_table_before: usize,
    no_samurai_before: usize,
    text: Text<'t>,
    findings: Findings,
    pub passed: Passed,
}

impl<'t> Scanner<'t> {
    pub fn new(text: impl Into<Text<'t>>, expect: Expect) -> Self {
        let text = text.into();
        Self {
            context: Context::new(text.string, expect),
            at: 0,
            named: None,
            no_block_before: Default::default(),
            no_list_before: 0,
            no_table_before: 0,
            no_samurai_before: 0,
            text,
            findings: Findings::default(),
            passed: Passed::default(),
        }
    }

    /// Says that the user chose the text from `start` on. A grid that is all of it is a puzzle.
    pub fn chosen_from(mut self, start: usize) -> Self {
        self.context.chosen = start;
        self
    }

    /// Says that every grid has these rules too, which may declare its board.
    pub fn under(mut self, rules: &[Rule]) -> Result<Self> {
        self.context.callers = Declared::of(rules)?;
        Ok(self)
    }

    /// The rules of the attribute lines that the next grid would get.
    pub fn pending_rules(&self) -> &[Rule] {
        &self.context.preamble.attributes.rules
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Finding>> {
        loop {
            if let Some(finding) = self.findings.pop(self.at, &self.context) {
                // The blocks of a samurai may have looked like other data, one by one.
                while self.passed.squares.pop_if(|at| finding.lines().contains(at)).is_some() {}
                return Ok(Some(finding));
            } else if self.at >= self.context.text.len() {
                return Ok(None);
            } else if self.at == self.context.line.start {
                self.start_line(budget)?;
            } else {
                self.scan_rest_of_line(false, budget)?;
            }
        }
    }

    /// The fast path for collections: takes the next line if it is just 81 digits and dots.
    /// [`next`](Self::next) would read the same puzzle from it.
    #[inline]
    pub fn next_plain_line(&mut self) -> Option<(usize, &'t [u8; 81])> {
        let (text, start) = (self.context.text.as_bytes(), self.at);
        if !self.findings.is_empty()
            || !self.context.callers.is_empty()
            || !self.context.preamble.is_idle()
            || start != self.context.line.start
        {
            return None;
        }
        let cells: &[u8; 81] = text.get(start..)?.first_chunk()?;
        // With no early exit, the compiler tests many bytes at once.
        let has_only = |blank: u8| {
            let is_stray =
                |byte: u8| u8::from(byte != blank) & u8::from(byte.wrapping_sub(b'1') > 8);
            cells.iter().fold(0, |strays, &byte| strays | is_stray(byte)) == 0
        };
        let next = match &text[start + 81..] {
            _ if !has_only(b'.') && !has_only(b'0') => return None,
            [] => start + 81,
            _ if named::could_start_sukaku(cells) => return None,
            [b'\n', ..] => start + 82,
            [b'\r', b'\n', ..] => start + 83,
            _ => return None,
        };
        // The line's end is found only if the slow path needs it.
        (self.at, self.context.last_end, self.context.line) = (next, next, next..next);
        Some((start, cells))
    }

    fn start_line(&mut self, budget: &mut Budget) -> Result<()> {
        let text = self.context.text;
        self.context.line = line_from(text, self.context.line.start, budget)?;
        let line = self.context.line.clone();
        budget.spend(line.len().min(MAX_ROW_BYTES) as u64 / 256)?;
        // A declared board comes first, as a row may look like a blank line, or a row of two cells
        // like a size header.
        let mut declared = self.declared(budget)?;
        let is_narrow = |it: &Reading| it.rows[0].width() == 2 && !self.context.is_plain_square();
        if let Some(reading) = declared.take_if(|it| it.is_sound() || is_narrow(it)) {
            return self.record(Assessment::of_puzzle(reading), budget).map(drop);
        }
        if self.context.preamble.read(self.text, line.clone()) {
            return self.move_to(line.end, budget);
        }
        self.find_named(budget)?;
        if self.named.is_none() && is_prose(&text[line.clone()]) {
            self.context.preamble.pass_line(&text[line.clone()]);
            return self.move_to(line.end, budget);
        }
        if self.named.is_none() {
            let misfit = declared.filter(|it| declared::is_final(it, &self.context));
            if let Some(reading) = misfit.map_or_else(|| self.samurai(budget), |it| Ok(Some(it)))? {
                return self.record(Assessment::of_puzzle(reading), budget).map(drop);
            }
        }
        let block = match self.block(budget)? {
            // The fault would be that of a square, where another shape is declared.
            Assessment::NearMiss(..) if !self.context.is_plain_square() => Assessment::Nothing,
            block => block,
        };
        if line.len() >= 81 && self.named.is_none() && !matches!(block, Assessment::Grids(_)) {
            let mut chooser = Chooser::new(&self.context, budget);
            flat::offer_cut(&mut chooser, &line)?;
            if let Assessment::NearMiss(fault, _) = judge(chooser.best(), &self.context, budget)? {
                return self.record(Assessment::NearMiss(fault, line.end), budget).map(drop);
            }
        }
        // A grid within the line is preferred to a block that has a fault.
        if !matches!(block, Assessment::Grids(_) | Assessment::OtherData(..)) {
            let is_miss = matches!(block, Assessment::NearMiss(..));
            if self.scan_rest_of_line(is_miss, budget)? {
                return Ok(());
            } else if is_miss {
                self.context.line = line;
            } else {
                self.context.preamble.pass_line(&text[line]);
            }
        }
        self.record(block, budget).map(drop)
    }

    /// The board that starts on this line, if rules or attribute lines say that one is to come.
    fn declared(&mut self, budget: &mut Budget) -> Result<Option<Reading<'t>>> {
        let (context, line) = (&self.context, &self.context.text[self.context.line.clone()]);
        if !context.preamble.is_stated() && context.declared().is_empty() {
            return Ok(None);
        }
        let is_sukaku = line.trim_end().len() == 81 && named::could_start_sukaku(line.as_bytes());
        if without_margin(line).starts_with("#+") || is_sukaku && context.is_plain_square() {
            return Ok(None);
        }
        self.context.preamble.advance_to(self.context.line.start);
        declared::read(&self.context, self.context.stated_layout(), budget)
    }

    /// The samurai that starts on this line, though nothing declares it.
    fn samurai(&mut self, budget: &mut Budget) -> Result<Option<Reading<'t>>> {
        let Context { text, line, .. } = &self.context;
        if line.start < self.no_samurai_before
            || !samurai::could_start(
                once(line.clone()).chain(lines_after(text, line)).map(|it| &text[it]),
            )
            || self.context.stated_side().is_some_and(|side| side != 9)
            || !self.context.declared().is_empty()
        {
            return Ok(None);
        }
        let reading = declared::read(&self.context, Some(*samurai::LAYOUT), budget)?;
        self.no_samurai_before = reading.as_ref().map_or(0, |it| it.span.end);
        Ok(reading.filter(samurai::is_meant))
    }

    /// The assessment on the block that starts on this line. Attributes that earlier one-line
    /// puzzles shared do not apply to it.
    fn block(&mut self, budget: &mut Budget) -> Result<Assessment<'t>> {
        if self.named.is_some() {
            return Ok(Assessment::Nothing);
        }
        let run =
            self.context.preamble.is_in_run().then(|| std::mem::take(&mut self.context.preamble));
        let mut assessment = self.block_from(self.context.line.clone(), budget)?;
        if let Assessment::NearMiss(_, end) = assessment {
            // The block may start with a title that forced the wrong split, so try the next lines.
            let below = lines_after(self.context.text, &self.context.line).take(MAX_TITLES);
            for line in below.take_while(|line| line.end < end) {
                let tried = self.no_block_before;
                if let Assessment::Grids(_) | Assessment::OtherData(..) =
                    self.block_from(line, budget)?
                {
                    (self.no_block_before, assessment) = (tried, Assessment::Nothing);
                    break;
                }
            }
        }
        if let Some(run) = run.filter(|_| !matches!(assessment, Assessment::Grids(_))) {
            self.context.preamble = run;
        }
        Ok(assessment)
    }

    fn block_from(&mut self, line: Range<usize>, budget: &mut Budget) -> Result<Assessment<'t>> {
        let (text, before) = (self.context.text, self.no_block_before);
        let mut chooser = Chooser::new(&self.context, budget);
        for marker in marker(&text[line.clone()]).into_iter().chain([""]) {
            let mut lines = LineCache::new(text, line.clone(), marker, false);
            let (tried, mut end) = (&mut self.no_block_before[usize::from(!marker.is_empty())], 0);
            for (split, tried_to) in RowSplit::ALL.into_iter().zip(tried) {
                if !chooser.wants(0) {
                    // One split fits perfectly, so the others must not retry these lines.
                    *tried_to = end.max(*tried_to);
                } else if line.start >= *tried_to {
                    let rows = lines.block(split, chooser.budget)?;
                    if let [_, _, .., last] = &rows[..] {
                        (*tried_to, end) = (last.line.end, last.line.end);
                        trim_rows::offer(&mut chooser, &rows, split)?;
                    }
                }
            }
        }
        let assessment = judge(chooser.best(), &self.context, budget)?;
        // A title line long enough to hold a one-line grid is scanned first.
        if let Assessment::Grids(reading) = &assessment
            && let top = reading.headers.first().unwrap_or(&reading.rows[0]).line.start
            && text[line.start..top.max(line.start)].lines().any(|title| title.len() >= 81)
        {
            self.no_block_before = before;
            return Ok(Assessment::Nothing);
        }
        Ok(assessment)
    }

    /// Scans the rest of the line. Returns whether it found something. `is_in_block` says that the
    /// line starts a damaged block, so a near miss within the line is not reported.
    fn scan_rest_of_line(&mut self, is_in_block: bool, budget: &mut Budget) -> Result<bool> {
        let (text, line) = (self.context.text, self.context.line.clone());
        let end = self.named.as_ref().map_or(line.end, |named| named.0).max(self.at);
        let mut tokens = Tokens::new(text, self.at..end);
        let (mut cells, mut start) = (Vec::new(), self.at);
        loop {
            budget.spend(1)?;
            let token = tokens.next();
            let word = token.filter(|it| it.kind == TokenKind::Symbols && it.size() >= LONG_WORD);
            if let Some(token) = token.filter(|token| token.fits_in_row() && word.is_none()) {
                cells.extend((cells.len() <= list::MAX_TOKENS).then_some(token));
                continue;
            }
            let mut bounds = start..token.map_or(end, |token| token.start);
            if let Some(word) = word {
                (cells, bounds) = (vec![word], word.start..word.end);
            }
            let mut assessment = Assessment::Nothing;
            if (1..=list::MAX_TOKENS).contains(&cells.len()) && bounds.len() <= list::MAX_BYTES {
                let mut chooser = Chooser::new(&self.context, budget);
                flat::offer(&mut chooser, &cells, bounds.clone())?;
                flat::offer_wrapped(&mut chooser, &cells, bounds.end..line.end)?;
                assessment = judge(chooser.best(), &self.context, budget)?;
            }
            if is_in_block && matches!(assessment, Assessment::NearMiss(..)) {
                assessment = Assessment::Nothing;
            }
            if self.record(assessment, budget)? || self.table_or_list(token, budget)? {
                return Ok(true);
            }
            if token.is_none() {
                let Some((start, named)) = self.named.take() else {
                    return self.move_to(line.end, budget).map(|()| false);
                };
                let end = self.findings.add_named(start, named, &mut self.context, budget)?;
                return self.move_past(end, true, budget).map(|()| true);
            }
            cells.clear();
            start = tokens.offset();
        }
    }

    /// Reads the table or the list that `token` opens. Returns whether it consumed any text.
    fn table_or_list(&mut self, token: Option<Token>, budget: &mut Budget) -> Result<bool> {
        let Some(Token { kind: kind @ (TokenKind::Open | TokenKind::Sign), start, .. }) = token
        else {
            return Ok(false);
        };
        let mut chooser = Chooser::new(&self.context, budget);
        if start >= self.no_table_before
            && let Some((rows, end)) = markup::table(self.context.text, start)
        {
            self.no_table_before = end;
            trim_rows::offer(&mut chooser, &rows, RowSplit::Markup)?;
        } else if kind == TokenKind::Open && start >= self.no_list_before {
            self.no_list_before = list::offer(&mut chooser, start)?;
        }
        let assessment = judge(chooser.best(), &self.context, budget)?;
        self.record(assessment, budget)
    }

    /// Records `assessment`. Returns whether it consumed the text, in which case the scan moves past
    /// it.
    fn record(&mut self, assessment: Assessment, budget: &mut Budget) -> Result<bool> {
        let context = &mut self.context;
        let end = match assessment {
            Assessment::Grids(reading) => self.findings.accept(*reading, true, context, budget)?,
            Assessment::NearMiss(fault, end) => {
                self.findings.refuse(fault, end, context, budget)?
            }
            Assessment::OtherData(reading, why) => {
                let end = reading.span.end;
                self.findings.accept(*reading, false, context, budget)?;
                self.passed.squares.extend((why.at >= context.chosen).then_some(why.at));
                self.note_nearest(why, i32::MAX);
                end
            }
            Assessment::Passed { why, evidence, end } => {
                context.preamble.pass_grid(end);
                context.preamble.advance_to(context.line.end);
                why.into_iter().for_each(|why| self.note_nearest(why, evidence));
                return Ok(false);
            }
            Assessment::Nothing => return Ok(false),
        };
        self.move_past(end, false, budget).map(|()| true)
    }

    fn note_nearest(&mut self, why: Fault, evidence: i32) {
        if why.at >= self.context.chosen {
            self.passed.note(why, evidence);
        }
    }

    /// Looks for a format that names itself on the rest of the line.
    fn find_named(&mut self, budget: &mut Budget) -> Result<()> {
        let mut start = self.at;
        loop {
            self.named = named::find(self.context.text, start..self.context.line.end, budget)?;
            let Some((at, named)) = &self.named else { return Ok(()) };
            start = at + named.length;
            budget.spend(named.length as u64 / 256)?;
            match &named.outcome {
                Outcome::Mention(cause) if self.context.expect != Expect::Puzzle => {
                    self.note_nearest(Fault::new(*at, cause), 0);
                }
                Outcome::Other => {}
                _ => return Ok(()),
            }
        }
    }

    /// Moves on from something that was found, and that ends at `end`.
    fn move_past(&mut self, end: usize, was_named: bool, budget: &mut Budget) -> Result<()> {
        let is_one_line = end <= self.context.line.end;
        self.context.preamble.after_grid(is_one_line);
        // Lines that a block took for its own but did not use are read again.
        let reread = |tried: usize| tried.min(end.max(tried.saturating_sub(MAX_ROW_BYTES)));
        self.no_block_before = self.no_block_before.map(|tried| tried.map(reread));
        self.move_to(end, budget)?;
        if was_named || !is_one_line || self.named.as_ref().is_some_and(|named| named.0 < end) {
            self.find_named(budget)?;
        }
        Ok(())
    }

    /// Moves to `end`, or to the next line if that is the end of one.
    fn move_to(&mut self, end: usize, budget: &mut Budget) -> Result<()> {
        self.context.line = self.context.line_at(end, budget)?;
        self.at = end;
        if end == self.context.line.end {
            self.at = (end + 1).min(self.context.text.len());
            self.context.line = self.at..self.at;
        }
        Ok(())
    }
}
