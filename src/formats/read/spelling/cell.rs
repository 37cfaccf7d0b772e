//! From what the cells say to digits: blanks, pencil marks, and which symbols a board uses.

use std::ops::{Range, RangeInclusive};

use crate::error::Fault;
use crate::formats::read::context::Context;
use crate::formats::read::token::{BLANK_WORDS, is_blank_sign, is_space, narrow};
use crate::model::{Digit, Digits, Grid, Layout, Symbols};

/// In a grid with blanks, fewer cells than this with unbraced pencil marks are taken for typos.
const MIN_BARE_MARKS: usize = 3;

/// On a small board with other blanks, it takes this many zeros to show that 0 is a digit.
const MIN_ZEROS: usize = 3;

/// `X` in base 36: a blank, unless a board in letters is large enough to need it.
pub const LETTER_X: u32 = 33;

/// What a slot has in place of a hole.
pub const HOLE: &str = "#";

/// What one cell says, before the board's symbols are known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlotKind {
    Empty,
    /// A blank written as one character, such as `.`.
    BlankSign(char),
    /// A blank written as several characters: `___`, `-1`, `nil`.
    BlankWord,
    /// One character, by its value in base 36.
    Symbol(u32),
    /// Several decimal digits: a number on a large board, pencil marks on a small one.
    Figures,
    /// Pencil marks in braces.
    Braced,
    Other,
}

impl SlotKind {
    fn of(cell: &str) -> Self {
        let mut chars = cell.chars().map(narrow);
        let Some(first) = chars.next() else { return Self::Empty };
        if chars.clone().next().is_none() {
            let other = if is_blank_sign(first) { Self::BlankSign(first) } else { Self::Other };
            return first.to_digit(36).map_or(other, Self::Symbol);
        }
        // Bold and underlined givens, a player's digits in .sdx, and the floats of data frames.
        let wrappings = [("**", "**"), ("*", "*"), ("_", "_"), ("u", ""), ("", ".0"), ("", ".")];
        let wrapped = wrappings.into_iter().find_map(|(before, after)| {
            let symbol: char = cell.strip_prefix(before)?.strip_suffix(after)?.parse().ok()?;
            symbol.to_digit(if before == after { 36 } else { 10 })
        });
        match wrapped {
            Some(value) => Self::Symbol(value),
            None if first == '{' && cell.ends_with('}') => Self::Braced,
            None if cell.bytes().all(|byte| byte.is_ascii_digit()) => Self::Figures,
            None if cell == "-1" || BLANK_WORDS.contains(&cell) => Self::BlankWord,
            None if is_blank_sign(first) && chars.all(|c| c == first) => Self::BlankWord,
            None => Self::Other,
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(
            self,
            Self::Empty | Self::BlankSign(_) | Self::BlankWord | Self::Symbol(0 | LETTER_X)
        )
    }
}

/// The separators between a slot and the one before it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Separator {
    pub word: bool,
    pub wall: bool,
    /// A semicolon or a slash, which end rows where a grid has one line.
    pub row: bool,
    pub line: bool,
}

impl Separator {
    pub const WORD: Self = Self { word: true, wall: false, row: false, line: false };
}

/// Where one cell is written, and what it says.
#[derive(Clone, Debug)]
pub struct Slot<'t> {
    pub span: Range<usize>,
    pub text: &'t str,
    pub kind: SlotKind,
    pub separator: Separator,
}

impl<'t> Slot<'t> {
    pub fn new(text: &'t str, span: Range<usize>, separator: Separator) -> Self {
        let text = &text[span.clone()];
        let (text, kind) = match *text.as_bytes() {
            [digit @ b'0'..=b'9'] => (text, SlotKind::Symbol((digit - b'0').into())),
            [b'.'] => (text, SlotKind::BlankSign('.')),
            _ => (text.trim_matches(is_space), SlotKind::of(text.trim_matches(is_space))),
        };
        Self { span, text, kind, separator }
    }

    pub fn is_empty(&self) -> bool {
        self.kind == SlotKind::Empty
    }

    /// Whether it is a player's digit in an .sdx file.
    pub fn is_played(&self) -> bool {
        self.text.len() == 2 && self.text.starts_with('u')
    }

    /// Whether this could be a cell on a board of this side, under any choice of symbols.
    pub fn could_be_cell(&self, side: usize) -> bool {
        match self.kind {
            SlotKind::Symbol(0 | LETTER_X) => true,
            SlotKind::Symbol(value) => value as usize <= side + if side > 9 { 9 } else { 0 },
            SlotKind::Figures if side > 9 => self.text.parse().is_ok_and(|it: usize| it <= side),
            SlotKind::Figures => self.marks(Symbols::From(1), side).is_some(),
            kind => kind != SlotKind::Other,
        }
    }

    /// The value that it holds on a board of this side, whatever the board's symbols.
    pub fn given(&self, side: usize) -> Option<u32> {
        match self.kind {
            SlotKind::Symbol(value) if !self.kind.is_blank() => Some(value),
            SlotKind::Figures if side > 9 => self.text.parse().ok(),
            _ => None,
        }
    }

    fn marks(&self, symbols: Symbols, digit_count: usize) -> Option<Digits> {
        let written = self.text.trim_matches(['{', '}']);
        let digits = written.chars().map(|mark| digit(mark.to_digit(36)?, symbols, digit_count));
        digits.collect::<Option<Digits>>().filter(|marks| marks.len() == written.len())
    }

    pub fn fault(&self, cause: String) -> Fault {
        Fault::new(self.span.start, cause)
    }
}

fn digit(value: u32, symbols: Symbols, digit_count: usize) -> Option<Digit> {
    let digit = match symbols {
        Symbols::Numbers => value,
        Symbols::From(first) => (value + 1).checked_sub(first.into())?,
        Symbols::Letters => value.checked_sub(9)?,
    };
    (1..=digit_count as u32).contains(&digit).then_some(digit as Digit)
}

/// The grid that `slots` spell. There is one for each cell and hole of `layout`.
pub fn decode(slots: &[&Slot], layout: Layout, context: &Context) -> Result<Grid, Fault> {
    let (digit_count, lowest) = (layout.digit_count(), layout.value(1) as u8);
    let has_values = context.declared().values.is_some();
    let symbols = match context.preamble.attributes.symbols {
        Some((Symbols::From(first), _)) if has_values && first != lowest => {
            return Err(slots[0].fault(":symbols and the rule values start differently".into()));
        }
        Some((symbols, _)) => symbols,
        None if lowest != 1 => Symbols::From(lowest),
        None => infer_symbols(slots, &layout, has_values)?,
    };
    let kinds = || layout.cells().map(|cell| slots[cell].kind);
    let takes_bare_marks = kinds().filter(|&it| it == SlotKind::Figures).count() >= MIN_BARE_MARKS
        || !kinds().any(SlotKind::is_blank);
    let has_short_blank = kinds().any(|kind| matches!(kind, SlotKind::BlankSign(_)));

    let mut grid = Grid::empty(layout);
    grid.symbols = symbols;
    for cell in layout.cells() {
        let (slot, written) = (slots[cell], slots[cell].text);
        let stray = || {
            let [low, high] = [1, digit_count as Digit].map(|digit| symbols.write(digit));
            slot.fault(format!("\"{written:.20}\" is not a blank or a digit from {low} to {high}"))
        };
        match slot.kind {
            // Among single dots, `..` is two cells with no space between.
            SlotKind::BlankWord if has_short_blank && written.chars().count() == 2 => {
                return Err(stray());
            }
            SlotKind::Symbol(value) => match digit(value, symbols, digit_count) {
                Some(digit) => grid.set(cell, digit),
                None if slot.kind.is_blank() => {}
                None => return Err(stray()),
            },
            kind if kind.is_blank() => {}
            SlotKind::Figures if symbols == Symbols::Numbers => {
                let digit = written.parse().ok().filter(|&it: &Digit| it as usize <= digit_count);
                grid.set(cell, digit.ok_or_else(stray)?);
            }
            SlotKind::Figures | SlotKind::Braced => {
                grid.mark(cell, slot.marks(symbols, digit_count).ok_or_else(stray)?);
                if !takes_bare_marks && slot.kind == SlotKind::Figures {
                    let cause = format!("is not one digit; pencil marks are {{{written}}}");
                    return Err(slot.fault(format!("\"{written}\" {cause}")));
                }
            }
            _ => return Err(stray()),
        }
    }
    Ok(grid)
}

/// The symbols that `slots` show. On a board that `has_values` declared from 1, `0` is a blank.
fn infer_symbols(slots: &[&Slot], layout: &Layout, has_values: bool) -> Result<Symbols, Fault> {
    let side = layout.digit_count();
    let (mut counts, mut has_numbers, mut has_other_blanks) = ([0; 36], false, false);
    for slot in slots {
        match slot.kind {
            SlotKind::Symbol(value) if value != LETTER_X => counts[value as usize] += 1,
            SlotKind::Figures => has_numbers = true,
            SlotKind::Other => {}
            _ => {
                let marks = slot.text.strip_prefix('{').unwrap_or("").chars();
                marks.filter_map(|c| c.to_digit(36)).for_each(|it| counts[it as usize] += 1);
                has_other_blanks = true;
            }
        }
    }
    counts[LETTER_X as usize] = 0;
    let count =
        |values: RangeInclusive<usize>| values.filter_map(|it| counts.get(it)).sum::<usize>();
    if count(side.max(9) + 1..=side + 9) > count(1..=9) {
        return Ok(Symbols::Letters);
    }
    let is_numbered = has_numbers && side > 9 && count(10..=35) == 0;
    let zero_is_blank = if is_numbered { Symbols::Numbers } else { Symbols::From(1) };
    if has_values || layout.standard_side().is_none() {
        return Ok(zero_is_blank);
    }
    let mut zeros = (0..slots.len()).filter(|&cell| slots[cell].kind == SlotKind::Symbol(0));
    let houses = |cell: usize| 1u64 << (cell / side) | 1 << (32 + cell % side);
    let no_zero_repeats = |seen: u64, cell| (seen & houses(cell) == 0).then(|| seen | houses(cell));
    let is_digit =
        !has_numbers && counts[side] == 0 && zeros.clone().try_fold(0, no_zero_repeats).is_some();
    // On a small board 0 is nearly always a blank, so it takes more to show that it is not.
    let is_shown = side > 9 || has_other_blanks && counts[0] >= MIN_ZEROS;
    match zeros.next() {
        _ if is_digit && is_shown && counts[0] > 0 => Ok(Symbols::From(0)),
        Some(cell) if has_other_blanks && (side > 9 || is_digit) => {
            let as_blank = zero_is_blank.range(side);
            let cure = match zero_is_blank {
                Symbols::Numbers => format!("or number the digits {as_blank}"),
                _ => format!("or \":symbols {}\" if it is a digit", Symbols::From(0).range(side)),
            };
            Err(slots[cell].fault(format!(
                "0 could be a digit or a blank here; put \"#+ATTR_SUDOKU: :symbols {as_blank}\" \
                 above the grid if it is a blank, {cure}"
            )))
        }
        _ => Ok(zero_is_blank),
    }
}
