//! The attribute lines and headers above a grid, and which grids they apply to.

use std::ops::Range;

use super::line::{MAX_ROW_BYTES, head, is_blank, line_after, margin, without_margin};
use super::token::LONG_WORD;
use crate::error::Fault;
use crate::formats::attributes::{Attributes, KEYWORD};
use crate::formats::text::{Text, opens_sudoku_block};
use crate::formats::words::starts_with_keyword;
use crate::model::{Grid, SIDES};
use crate::rules::Declared;

/// What has come since the attribute lines.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Since {
    #[default]
    Nothing,
    Title,
    /// So much text that the lines no longer declare what follows to be a puzzle.
    Prose,
    /// Something that leaves it in doubt whether the lines are meant for the next grid.
    Obstacle(&'static str),
    /// Only one-line puzzles, which share the attribute lines.
    Run,
}

#[derive(Default)]
pub struct Preamble {
    pub attributes: Attributes,
    /// The board that their rules declare.
    pub declared: Declared,
    /// The side that a header or an attribute states.
    pub side: Option<usize>,
    /// A size header that goes with its grid when that is replaced.
    pub header: Option<Range<usize>>,
    /// A fault in the attribute lines, which spoils their grid.
    fault: Option<Fault>,
    /// Whether a size header or LaTeX's sudoku environment has just come.
    is_announced: bool,
    since: Since,
    /// Whether the attribute lines are a `sudoku` block's, and expire at its end.
    is_in_block: bool,
    /// The end of the first text since the attribute lines that looks like a grid but was rejected.
    other_grid_end: Option<usize>,
}

impl Preamble {
    /// Whether it says that a puzzle follows.
    pub fn is_stated(&self) -> bool {
        let is_near = matches!(self.since, Since::Nothing | Since::Title | Since::Run);
        self.is_announced || self.attributes.start.is_some() && is_near
    }

    /// Whether a puzzle on the next line can ignore the preamble, as the scanner's fast path does.
    pub fn is_idle(&self) -> bool {
        let is_spent = self.attributes.start.is_none() || self.is_in_run();
        is_spent && self.side.is_none() && !self.is_announced && !self.has_rules()
    }

    pub fn is_in_run(&self) -> bool {
        self.since == Since::Run
    }

    fn has_rules(&self) -> bool {
        !self.attributes.rules.is_empty() || self.fault.is_some()
    }

    /// Why the next grid cannot be read under these lines.
    pub fn fault(&self) -> Option<Fault> {
        let (Since::Obstacle(obstacle), Some(at)) = (self.since, self.attributes.start) else {
            return self.fault.clone();
        };
        let cause = format!(
            "This #+ATTR_SUDOKU: line does not apply to the next grid, as {obstacle} stands \
             between them; move it to just above its grid, or delete it"
        );
        Some(Fault::new(at, cause))
    }

    /// Consumes `line` if it is blank or describes the next grid. Returns whether it did.
    pub fn read(&mut self, text: Text, line: Range<usize>) -> bool {
        self.advance_to(line.start);
        let whole = &text[line.clone()];
        let mut at = line.start + margin(whole).len();
        // Inside a block, Org puts a comma before a keyword.
        at += usize::from(text[at..line.end].starts_with(",#+"));
        let own = &text[at..line.end];
        if Attributes::is_own_line(own) {
            self.add(line.start, at, |attributes| attributes.read_line(own));
            return true;
        }
        if Attributes::is_near_miss(head(whole)) {
            self.add(line.start, at, |_| {
                Err(format!("To hold, these rules must be on a line that starts with {KEYWORD}"))
            });
            return true;
        }
        let header = opens_sudoku_block(own).then(|| text.header_at(line.start));
        if let Some(header) = header.filter(|header| *header != Ok("")) {
            self.add(line.start, at, |attributes| {
                header?.lines().try_for_each(|line| attributes.read_line(line))
            });
            self.read_keyword(own);
            return true;
        }
        if line.len() > MAX_ROW_BYTES {
            return false;
        }
        let content = without_margin(whole);
        let is_keyword = content.starts_with("#+");
        let is_environment = matches!(content, "\\begin{sudoku}" | "\\begin{sudoku-block}");
        let side = size_header(content);
        let is_blank = content.is_empty() && is_blank(whole) && !whole.contains([';', '\t']);
        if self.is_in_run() && (is_keyword || is_environment || is_blank || side.is_some()) {
            self.expire();
        }
        if is_keyword {
            self.read_keyword(content);
        }
        if let Some(side) = side {
            // `4 4` may give the boxes of a 16x16 board, and `5 5` those of a 25x25 one.
            let below = line_after(&text, &line).map_or("", |line| &text[line]);
            let symbols = below.chars().filter(|c| !"|-+ ".contains(*c)).count();
            self.side = Some(if side <= 5 && symbols >= side * side { side * side } else { side });
            self.header = Some(line).filter(|_| !content.contains(['x', '×']));
        }
        self.is_announced |= is_environment || side.is_some();
        is_environment || side.is_some() || is_blank || is_keyword && content.len() < LONG_WORD
    }

    /// Adds the attribute line at `start`, which `read` parses. A fault is reported at `at`.
    fn add(
        &mut self,
        start: usize,
        at: usize,
        read: impl FnOnce(&mut Attributes) -> Result<(), String>,
    ) {
        if matches!(self.since, Since::Run | Since::Obstacle(_)) {
            self.expire();
        }
        let earlier = self.attributes.rules.len();
        let declared = read(&mut self.attributes).and_then(|()| {
            Declared::of(&self.attributes.rules[earlier..]).map_err(|error| error.to_string())
        });
        match declared {
            Ok(declared) => self.declared = merged(declared, &self.declared),
            Err(cause) => drop(self.fault.get_or_insert(Fault::new(at, cause))),
        }
        self.attributes.start.get_or_insert(start);
        self.side = self.attributes.symbols.map(|(_, side)| side).or(self.side);
        (self.since, self.other_grid_end) = (Since::Nothing, None);
    }

    /// Attribute lines right above a `sudoku` block or a `#+CALL:` apply only to that.
    fn read_keyword(&mut self, line: &str) {
        let is_adjacent = self.since == Since::Nothing;
        if starts_with_keyword(line, "#+begin_src") {
            self.is_in_block = is_adjacent && opens_sudoku_block(line);
        } else if starts_with_keyword(line, "#+end_src") && self.is_in_block
            || starts_with_keyword(line, "#+call:") && is_adjacent
        {
            *self = Self::default();
        }
    }

    /// Notes a line that held no grid. Text ends a size header's effect, except for one title line
    /// under attribute lines.
    pub fn pass_line(&mut self, line: &str) {
        let line = head(line);
        if self.is_in_run() {
            return self.expire();
        }
        let is_text =
            || line.contains(char::is_alphanumeric) && !without_margin(line).starts_with("#+");
        if self.is_idle() || !is_text() {
            return;
        }
        match self.since {
            _ if self.attributes.start.is_none() => self.expire(),
            _ if is_heading(line) => self.obstruct("a heading"),
            Since::Nothing => self.since = Since::Title,
            Since::Title => self.since = Since::Prose,
            _ => {}
        }
        if self.since != Since::Title {
            self.forget_header();
        }
    }

    /// Notes rejected, grid-like text up to `end`, which the attribute lines may be meant for.
    pub fn pass_grid(&mut self, end: usize) {
        if self.since == Since::Prose {
            self.other_grid_end = Some(self.other_grid_end.map_or(end, |first| first.min(end)));
        }
    }

    /// Notes that no grid starts before `at`. Rejected text that ends by then was not part of
    /// a real grid, so it becomes an obstacle.
    pub fn advance_to(&mut self, at: usize) {
        if self.other_grid_end.take_if(|end| *end <= at).is_some() {
            self.obstruct("what could be another grid");
        }
    }

    /// Cuts the attribute lines off from the next grid. If they have rules, that grid gets a fault.
    /// Otherwise they are dropped silently.
    fn obstruct(&mut self, obstacle: &'static str) {
        if self.has_rules() {
            (self.since, self.attributes.symbols) = (Since::Obstacle(obstacle), None);
            self.forget_header();
        } else {
            self.expire();
        }
    }

    /// The attributes for the next grid, whose own form marks these clues. What cannot be shared
    /// is moved out, so only this grid gets it.
    pub fn take(&mut self, clues: Option<Grid>) -> Attributes {
        let shared = self.attributes.shared();
        Attributes { clues, ..std::mem::replace(&mut self.attributes, shared) }
    }

    /// Notes a grid or a near miss. The attributes then expire, except along consecutive one-line
    /// puzzles.
    pub fn after_grid(&mut self, is_one_line: bool) {
        let is_obstructed = matches!(self.since, Since::Obstacle(_));
        if is_one_line && self.attributes.start.is_some() && !is_obstructed {
            self.attributes = self.attributes.shared();
            (self.since, self.other_grid_end) = (Since::Run, None);
            self.forget_header();
        } else {
            self.expire();
        }
    }

    fn forget_header(&mut self) {
        (self.is_announced, self.header) = (false, None);
        self.side = self.attributes.symbols.map(|(_, side)| side);
    }

    fn expire(&mut self) {
        *self = Self { is_in_block: self.is_in_block, ..Self::default() };
    }
}

/// `own`, with what only `other` declares. Lowering the rules reports any contradiction.
pub fn merged(mut own: Declared, other: &Declared) -> Declared {
    own.shape = own.shape.or(other.shape);
    own.values = own.values.or(other.values.clone());
    own
}

fn is_heading(line: &str) -> bool {
    line.starts_with('*') && line.trim_start_matches('*').starts_with(' ')
}

/// The side that a line such as `9 9` or `6x6` states.
fn size_header(line: &str) -> Option<usize> {
    let (rows, columns) = Some(line).filter(|line| line.len() <= 8)?.split_once([' ', 'x', '×'])?;
    let side = rows.parse().ok().filter(|side| SIDES.contains(side))?;
    (columns.trim_start_matches([' ', 'x']) == rows).then_some(side)
}
