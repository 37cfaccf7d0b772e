//! Walks a text line by line, and hands out what it finds.

use std::collections::VecDeque;
use std::iter::successors;
use std::ops::Range;

use super::block::gather;
use super::boxes::drawn_box;
use super::extent::{Form, extent};
use super::flat::{LONG_WORD, cut_line, flat};
use super::line::{MAX_ROW_BYTES, line_after, line_from};
use super::list::{MAX_RUN_BYTES, MAX_RUN_TOKENS, list};
use super::preamble::Preamble;
use super::row::Split;
use super::shape::{Outcome, Shaped, shape};
use super::strangers::MAX_STRANGERS;
use super::token::{Kind, Token, Tokens};
use super::{Context, Expect, Finding, Found, Passed};
use crate::budget::Budget;
use crate::error::Result;
use crate::grid::Grid;

pub struct Scanner<'t> {
    context: Context<'t>,
    line: Range<usize>,
    /// How far along `line` the scan has come. Past its end, the next line is due.
    at: usize,
    /// Where the last finding's lines end.
    floor: usize,
    /// Where each split's last block ended. Not trying again inside it keeps the scan linear.
    no_block_before: [usize; Split::ALL.len()],
    no_list_before: usize,
    /// The last grid on this line, whose answer may come next.
    beside: Option<Grid>,
    ready: VecDeque<Finding>,
    pub passed: Passed,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, expect: Expect) -> Self {
        Self {
            context: Context { text, expect, chosen: 0, preamble: Preamble::default() },
            line: 0..0,
            at: 0,
            floor: 0,
            no_block_before: [0; Split::ALL.len()],
            no_list_before: 0,
            beside: None,
            ready: VecDeque::new(),
            passed: Passed::default(),
        }
    }

    /// Says that the user chose the text from `start` on. A grid that is all of it is a puzzle.
    pub fn chosen_from(mut self, start: usize) -> Self {
        self.context.chosen = start;
        self
    }

    pub fn next(&mut self, budget: &mut Budget) -> Result<Option<Finding>> {
        while self.ready.is_empty() && self.at < self.context.text.len() {
            self.step(budget)?;
        }
        Ok(self.ready.pop_front())
    }

    /// The fast path for collections: takes the next line if it is just 81 digits and dots.
    /// [`next`](Self::next) would read the same puzzle from it.
    #[inline]
    pub fn next_plain_line(&mut self) -> Option<(usize, &'t [u8; 81])> {
        let (text, start) = (self.context.text.as_bytes(), self.at);
        let is_idle = self.ready.is_empty() && self.context.preamble.is_idle();
        if !is_idle || start != self.line.start {
            return None;
        }
        let cells: &[u8; 81] = text.get(start..)?.first_chunk()?;
        let (mut strays, mut dots, mut zeros) = (0u8, 0u8, 0u8);
        for &byte in cells {
            strays |= u8::from(byte != b'.' && !byte.is_ascii_digit());
            dots |= u8::from(byte == b'.');
            zeros |= u8::from(byte == b'0');
        }
        let next = match &text[start + 81..] {
            _ if strays != 0 || dots & zeros != 0 => return None,
            [] => start + 81,
            [b'\n', ..] => start + 82,
            [b'\r', b'\n', ..] => start + 83,
            _ => return None,
        };
        // The line's end is found only if the slow path needs it.
        (self.at, self.floor, self.line) = (next, next, next..next);
        Some((start, cells))
    }

    fn step(&mut self, budget: &mut Budget) -> Result<()> {
        let text = self.context.text;
        if self.at > self.line.start {
            return self.along_line(budget);
        }
        self.line = line_from(text, self.line.start, budget)?;
        self.beside = None;
        let line = self.line.clone();
        budget.spend(line.len().min(MAX_ROW_BYTES) as u64 / 256)?;
        if self.context.preamble.read(text, line.clone()) {
            self.move_past(line.end);
            return Ok(());
        }
        let is_in_run = self.context.preamble.is_in_run();
        let run = is_in_run.then(|| std::mem::take(&mut self.context.preamble));
        let tried = self.no_block_before;
        let (outcome, end) = self.block(budget)?;
        if let Outcome::Grids(_) = outcome {
            return self.accept(outcome, end, budget);
        }
        if let Some(run) = run {
            self.context.preamble = run;
        }
        if let Some(fault) = cut_line(text, line.clone()) {
            return self.accept(Outcome::Miss { fault, damage: 0 }, line.end, budget);
        }
        self.along_line(budget)?;
        match outcome {
            _ if !self.ready.is_empty() => {}
            Outcome::Miss { .. } => {
                self.line = line;
                self.accept(outcome, end, budget)?;
            }
            _ => {
                if self.context.preamble.is_far() && self.could_be_grid(&line, tried, budget)? {
                    self.context.preamble.obstruct("what could be another grid");
                }
                self.context.preamble.pass(&text[line]);
            }
        }
        Ok(())
    }

    /// Whether a grid would start on `line` if one were declared there.
    fn could_be_grid(
        &self,
        line: &Range<usize>,
        tried: [usize; Split::ALL.len()],
        budget: &mut Budget,
    ) -> Result<bool> {
        let mut trial = Self::new(self.context.text, Expect::Puzzle);
        (trial.line, trial.at, trial.no_block_before) = (line.clone(), line.start, tried);
        trial.no_list_before = if self.no_list_before > line.end + 4096 { usize::MAX } else { 0 };
        if let (Outcome::Grids(_), _) = trial.block(budget)? {
            return Ok(true);
        }
        trial.along_line(budget)?;
        Ok(matches!(trial.ready.front(), Some(Finding::Grid(_))))
    }

    /// The best account of the block that starts on this line, and where it ends.
    fn block(&mut self, budget: &mut Budget) -> Result<(Outcome, usize)> {
        let (outcome, end) = self.block_from(self.line.clone(), budget)?;
        if let Outcome::Miss { .. } = outcome {
            // A title may have begun it, under a split that does not suit the grid below.
            let text = self.context.text;
            let below = successors(line_after(text, &self.line), |line| line_after(text, line));
            for line in below.take(MAX_STRANGERS).take_while(|line| line.end < end) {
                let tried = self.no_block_before;
                if let (Outcome::Grids(_), _) = self.block_from(line, budget)? {
                    self.no_block_before = tried;
                    return Ok((Outcome::Nothing, end));
                }
            }
        }
        Ok((outcome, end))
    }

    fn block_from(&mut self, line: Range<usize>, budget: &mut Budget) -> Result<(Outcome, usize)> {
        let (mut best, mut best_end) = (Outcome::Nothing, line.end);
        for (split, tried_to) in Split::ALL.into_iter().zip(&mut self.no_block_before) {
            if line.start < *tried_to {
                continue;
            }
            let block = gather(self.context.text, line.clone(), split, budget)?;
            *tried_to = if block.rows.len() < 3 { 0 } else { block.end };
            budget.spend(block.rows.len() as u64)?;
            match shape(&self.context, block.rows, split) {
                Outcome::Grids(grids) if has_long_title(self.context.text, &line, &grids[0]) => {
                    *tried_to = 0
                }
                grids @ Outcome::Grids(_) => return Ok((grids, block.end)),
                Outcome::Nothing => {}
                miss => (best, best_end) = (best.or_closer(miss), best_end.max(block.end)),
            }
        }
        Ok((best, best_end))
    }

    /// Goes on along the line, up to the next finding.
    fn along_line(&mut self, budget: &mut Budget) -> Result<()> {
        let mut tokens = Tokens::new(self.context.text, self.at..self.line.end);
        let (mut run, mut run_start) = (Vec::new(), self.at);
        loop {
            budget.spend(1)?;
            let token = tokens.next();
            let is_long =
                |token: &Token| token.kind == Kind::Symbols && token.end - token.start >= LONG_WORD;
            if let Some(token) = token.filter(|token| token.fits_in_row() && !is_long(token)) {
                run.extend((run.len() <= MAX_RUN_TOKENS).then_some(token));
                continue;
            }
            let run_end = token.map_or(self.line.end, |token| token.start);
            budget.spend(run.len() as u64 / 16)?;
            let (outcome, end) = match token {
                Some(word) if is_long(&word) => self.long_word(word),
                _ if run.len() > MAX_RUN_TOKENS || run_end - run_start > MAX_RUN_BYTES => {
                    (Outcome::Nothing, run_end)
                }
                _ => (flat(&self.context, &run, run_start..run_end), run_end),
            };
            let (outcome, end) = match (outcome, token) {
                (Outcome::Nothing, Some(Token { kind: Kind::Open, start, .. }))
                    if start >= self.no_list_before =>
                {
                    let (outcome, end) = list(&self.context, start, budget)?;
                    self.no_list_before = end;
                    (outcome, end)
                }
                (outcome, _) => (outcome, end),
            };
            if !matches!(outcome, Outcome::Nothing) {
                return self.accept(outcome, end, budget);
            }
            if token.is_none() {
                self.move_past(self.line.end);
                return Ok(());
            }
            (run, run_start) = (Vec::new(), tokens.offset());
        }
    }

    /// Reads a word that is a whole grid, or is one together with the rest that was wrapped off it.
    fn long_word(&self, word: Token) -> (Outcome, usize) {
        let text = self.context.text;
        let alone = flat(&self.context, &[word], word.start..word.end);
        let below = (word.end + 2 >= self.line.end).then(|| line_after(text, &self.line)).flatten();
        if let (Some(below), false) = (below, matches!(alone, Outcome::Grids(_)))
            && let (start, rest) = (&text[word.start..word.end], text[below.clone()].trim())
            && start.len() + rest.len() == 81
            && rest.chars().all(|c| c.is_ascii_digit() || start.contains(c))
        {
            let tokens: Vec<_> = Tokens::new(text, word.start..below.end).take(4).collect();
            if let grids @ Outcome::Grids(_) = flat(&self.context, &tokens, word.start..below.end) {
                return (grids, below.end);
            }
        }
        (alone, word.end)
    }

    /// Hands out `outcome`, which was read up to `end`, and moves on.
    fn accept(&mut self, outcome: Outcome, mut end: usize, budget: &mut Budget) -> Result<()> {
        if let Outcome::Grids(grids) = &outcome {
            let titles = self.line.start..grids[0].rows[0].line.start.max(self.line.start);
            let lines = self.context.text[titles].split_inclusive('\n');
            let headings = lines.filter(|line| line.starts_with('*') && line.ends_with('\n'));
            headings.for_each(|line| self.context.preamble.pass(line));
        }
        match (outcome, self.context.preamble.fault()) {
            (Outcome::Nothing, _) => {}
            (_, Some(fault)) | (Outcome::Miss { fault, .. }, _) => {
                let lines = self.line.start..self.line_at(end, budget)?.end;
                self.floor = self.floor.max(lines.end);
                self.ready.push_back(Finding::Fault { fault, lines });
            }
            (Outcome::Grids(grids), None) => {
                let last_rows = grids
                    .iter()
                    .flat_map(|shaped| shaped.rows.last().into_iter().chain(&shaped.headers));
                end = last_rows.map(|row| row.line.end).max().unwrap_or(end);
                let mut grids = grids.into_iter().peekable();
                while let Some(shaped) = grids.next() {
                    let ceiling = grids.peek().map_or(usize::MAX, |next| next.rows[0].line.start);
                    self.hand_out(shaped, ceiling, budget)?;
                }
            }
        }
        self.context.preamble.serve(end <= self.line.end);
        // Lines that a block took for its own but did not use are read again.
        self.no_block_before = self
            .no_block_before
            .map(|tried_to| tried_to.min(end.max(tried_to.saturating_sub(MAX_ROW_BYTES))));
        self.line = self.line_at(end, budget)?;
        if end < self.line.end {
            self.at = end.max(self.at + 1);
        } else {
            self.move_past(self.line.end);
        }
        Ok(())
    }

    /// The line that holds `at`, which is not before the one being read.
    fn line_at(&self, at: usize, budget: &mut Budget) -> Result<Range<usize>> {
        if at <= self.line.end {
            return Ok(self.line.clone());
        }
        let text = self.context.text;
        line_from(text, text[..at].rfind('\n').map_or(0, |newline| newline + 1), budget)
    }

    /// No line from `ceiling` on is this grid's.
    fn hand_out(&mut self, shaped: Shaped, ceiling: usize, budget: &mut Budget) -> Result<()> {
        budget.spend(shaped.rows.len() as u64)?;
        let is_inline =
            shaped.rows[0].line.end < self.line.end || shaped.rows[0].line.start > self.line.start;
        let puzzle_beside =
            self.beside.take().filter(|_| shaped.rows[0].body.start < self.line.end);
        if puzzle_beside.is_some_and(|puzzle| shaped.grid.completes(&puzzle)) {
            return Ok(());
        }
        self.beside = is_inline.then(|| shaped.grid.clone());
        let top = self.line_at(shaped.rows[0].body.start, budget)?;
        let bottom = self.line_at(shaped.rows[shaped.rows.len() - 1].body.end, budget)?;
        let mut extent =
            extent(self.context.text, &shaped, top.start..bottom.end, self.floor..ceiling);
        if let Some(header) = self
            .context
            .preamble
            .header
            .take()
            .filter(|header| header.end + 1 == extent.lines.start)
            && extent.form == Form::Alone
        {
            extent.lines.start = header.start;
        }
        // Lines that two grids have a claim to must stay.
        if extent.lines.start < self.floor {
            extent.form = Form::Shared;
        }
        self.floor = self.floor.max(extent.lines.end);
        let drawn_box = drawn_box(&shaped.rows);
        let places =
            shaped.rows.into_iter().flat_map(|row| row.slots).map(|slot| slot.span).collect();
        let attributes = self.context.preamble.attributes.clone();
        self.context.preamble.attributes.givens = None;
        let found = Found {
            grid: shaped.grid,
            places,
            extent,
            attributes,
            drawn_box,
            about: Default::default(),
        };
        self.ready.push_back(match found.changed_clue() {
            Some(fault) => Finding::Fault { fault, lines: found.extent.lines },
            None => Finding::Grid(Box::new(found)),
        });
        Ok(())
    }

    fn move_past(&mut self, line_end: usize) {
        self.at = (line_end + 1).min(self.context.text.len());
        self.line = self.at..self.at;
    }
}

/// Whether a line that `shaped` took for a title, from `top` on, has room for a grid of its own.
fn has_long_title(text: &str, top: &Range<usize>, shaped: &Shaped) -> bool {
    let start = shaped.headers.first().unwrap_or(&shaped.rows[0]).line.start;
    let lines = successors(Some(top.clone()), |line| line_after(text, line));
    lines.take(2 * MAX_STRANGERS).any(|line| line.end < start && line.len() >= 81)
}
