//! Rows, and the ways to split one into cells.

use std::ops::Range;

use super::cell::{LETTER_X, Separator, Slot, SlotKind};
use crate::formats::read::token::{
    ELLIPSIS, Token, TokenKind, is_horizontal, is_quote, is_space, narrow,
};

/// What makes one cell. A grid is split in one way throughout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RowSplit {
    /// What lies between two delimiters or walls, even nothing: `,,5,3`.
    #[default]
    Fields,
    /// Each character: `..53`.
    Symbols,
    /// Each word: `-1 -1 12 3`.
    Words,
    /// Fields, of which those outside the first and last wall are cells too: `| 5 | 3`.
    Unframed,
    /// Each character but the dashes: `530-070-000`.
    Dashed,
    /// Each character at its own column, where spaces are blanks.
    Spaced,
    /// The cells of an HTML or wiki table. This is never applied to a line.
    Markup,
}

impl RowSplit {
    pub const ALL: [Self; 6] =
        [Self::Fields, Self::Symbols, Self::Words, Self::Unframed, Self::Dashed, Self::Spaced];

    /// Whether a grid that starts with `tokens` could be split so.
    pub fn suits(self, text: &str, tokens: &[Token]) -> bool {
        let is_dashed =
            |token: &Token| text[token.start..token.end].trim_matches('-').contains('-');
        match self {
            Self::Fields => tokens.iter().any(|token| delimiter_of(token).is_some()),
            Self::Unframed => commonest_delimiter(tokens) == Some('|'),
            Self::Dashed => tokens.iter().any(is_dashed),
            _ => !tokens.is_empty(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row<'t> {
    pub line: Range<usize>,
    /// The stretch that holds the cells, with their walls and labels.
    pub body: Range<usize>,
    pub slots: Vec<Slot<'t>>,
    /// The separator of the fields, with `|` for any wall.
    pub delimiter: Option<char>,
    /// Whether a word stands right before the cells, as in `Puzzle 123`.
    pub follows_word: bool,
    pub follows_border: bool,
}

impl<'t> Row<'t> {
    /// The row made of `tokens`, which are all that `bounds` holds. There must be some.
    pub fn new(text: &'t str, tokens: &[Token], bounds: Range<usize>, split: RowSplit) -> Self {
        let body = tokens[0].start..tokens[tokens.len() - 1].end;
        // The full stop that ends a row in LaTeX's sudoku package is not a blank.
        let is_stopped = tokens[0].kind == TokenKind::Wall && text[body.clone()].ends_with("|.");
        let tokens = &tokens[..tokens.len() - usize::from(is_stopped)];
        let has_fields = matches!(split, RowSplit::Fields | RowSplit::Unframed);
        let delimiter = has_fields.then(|| commonest_delimiter(tokens)).flatten();
        let mut slots = match split {
            _ if has_fields => fields(text, tokens, delimiter, bounds.clone()),
            _ if split != RowSplit::Spaced && has_empty_field(tokens) => Vec::new(),
            _ => words(text, tokens, split),
        };
        if split == RowSplit::Fields && delimiter == Some('|') {
            slots.drain(..usize::from(slots[0].is_empty()));
            slots.pop_if(|slot| slot.is_empty());
        }
        Self { line: bounds, body, slots, delimiter, ..Self::default() }
    }

    /// This row, with other slots.
    pub fn with(&self, slots: Vec<Slot<'t>>) -> Self {
        Self { slots, line: self.line.clone(), body: self.body.clone(), ..*self }
    }

    pub fn width(&self) -> usize {
        self.slots.len()
    }

    pub fn start(&self) -> usize {
        self.slots.first().map_or(self.body.start, |slot| slot.span.start)
    }

    /// What the slots that are not empty say.
    pub fn filled(&self) -> impl Iterator<Item = &'t str> {
        self.slots.iter().map(|slot| slot.text).filter(|cell| !cell.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.slots.iter().all(Slot::is_empty)
    }

    /// Whether it is a spreadsheet row, from whose end an editor may have trimmed empty fields.
    pub fn is_sheet_row(&self) -> bool {
        matches!(self.delimiter, Some('\t' | ',' | ';'))
    }

    /// Whether it is all dashes, underscores or stars.
    pub fn is_all_strokes(&self) -> bool {
        let is_stroke = |slot: &Slot| !slot.is_empty() && slot.text.chars().all(is_horizontal);
        self.width() > 0 && self.slots.iter().all(is_stroke)
    }

    /// How many cells stand before each inner wall.
    pub fn walls(&self) -> impl Iterator<Item = usize> + Clone {
        (1..self.width()).filter(|&index| self.slots[index].separator.wall)
    }

    /// Whether every `step`th gap between its cells is wider than all the others.
    pub fn has_wider_gaps(&self, step: usize) -> bool {
        let gap = |at: usize| self.slots[at].span.start.saturating_sub(self.slots[at - 1].span.end);
        let inner = (1..self.width()).filter(|at| at % step != 0).map(gap).max();
        (step..self.width()).step_by(step).map(gap).min() > inner
    }

    /// The character of each cell that is certainly a blank on a board of `side`.
    pub fn blank_signs(&self, side: usize) -> impl Iterator<Item = char> + Clone {
        // On a large board a row may hold one 0 or one X as a digit.
        let is_repeated = |kind| self.slots.iter().filter(|slot| slot.kind == kind).count() > 1;
        self.slots.iter().filter_map(move |slot| match slot.kind {
            SlotKind::BlankSign(sign) => Some(sign),
            SlotKind::Symbol(0) if side <= 9 || is_repeated(slot.kind) => Some('0'),
            SlotKind::Symbol(LETTER_X) if side < 24 || is_repeated(slot.kind) => Some('x'),
            _ => None,
        })
    }

    pub fn has_stray(&self, side: usize) -> bool {
        self.slots.iter().any(|slot| !slot.could_be_cell(side))
    }

    pub fn is_one_word(&self) -> bool {
        self.slots.iter().skip(1).all(|slot| !slot.separator.word)
    }

    /// Whether it differs from all of `others` in its symbols, its spacing or its walls.
    pub fn is_unlike(&self, others: &[Self], side: usize) -> bool {
        let differs = |feature: &dyn Fn(&Self) -> bool| {
            let own = feature(self);
            others.iter().all(|other| feature(other) != own)
        };
        let mut own = self.blank_signs(side);
        let mut marks = others.iter().flat_map(|other| other.blank_signs(side));
        let has_own_blank = own.clone().next().and_then(|_| marks.next()).is_some_and(|usual| {
            (own.clone().all(|it| it != usual) || usual != '-' && own.any(|it| it == '-'))
                && marks.all(|mark| mark == usual)
        });
        has_own_blank
            || self.has_stray(side) && differs(&|row| row.has_stray(side))
            || self.follows_word && differs(&|row| row.follows_word)
            || differs(&|row| row.walls().next().is_some())
            || differs(&Self::is_one_word)
    }
}

/// Whether the first of `rows` is empty, and a border sets it apart as a table's header.
pub fn has_empty_header(rows: &[Row]) -> bool {
    matches!(rows, [header, first, second, ..]
        if header.is_empty() && first.follows_border && !second.follows_border)
}

/// The rows in the middle, which are surely the grid's.
pub fn middle<'r, 't>(rows: &'r [Row<'t>]) -> &'r [Row<'t>] {
    let quarter = rows.len().div_ceil(4);
    &rows[quarter..(rows.len() - quarter).min(quarter + 32)]
}

/// The value that comes most often, or the greatest of several such, and how often it does.
pub fn commonest<T: Copy + Default + Ord>(values: impl Iterator<Item = T>) -> (T, usize) {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let most = values.chunk_by(|a, b| a == b).max_by_key(|same| same.len());
    most.map_or((T::default(), 0), |same| (same[0], same.len()))
}

pub fn commonest_width<'r, 't: 'r>(rows: impl IntoIterator<Item = &'r Row<'t>>) -> usize {
    commonest(rows.into_iter().map(Row::width)).0
}

fn delimiter_of(token: &Token) -> Option<char> {
    match token.kind {
        TokenKind::Wall => Some('|'),
        TokenKind::Delimiter(delimiter) => Some(delimiter),
        _ => None,
    }
}

fn commonest_delimiter(tokens: &[Token]) -> Option<char> {
    let count = |wanted| tokens.iter().filter(|token| delimiter_of(token) == Some(wanted)).count();
    let counted = ['\t', ';', '&', ',', '|'].map(|delimiter| (count(delimiter), delimiter));
    let (count, delimiter) = counted.into_iter().max_by_key(|&(count, _)| count)?;
    (count > 0).then_some(delimiter)
}

/// Whether an empty field lies among the cells, which a split into words would drop unseen.
fn has_empty_field(tokens: &[Token]) -> bool {
    let first = tokens.iter().position(Token::is_cells).unwrap_or(0);
    let inner = &tokens[first..tokens.iter().rposition(Token::is_cells).unwrap_or(0)];
    let walls_every_cell = inner.windows(2).all(|pair| !pair.iter().all(Token::is_cells))
        && inner.iter().all(|token| !token.is_cells() || token.size() < 3);
    inner.windows(2).any(|pair| match (pair[0].kind, pair[1].kind) {
        (TokenKind::Delimiter(one), TokenKind::Delimiter(other)) => one == other && one != '\t',
        (TokenKind::Wall, TokenKind::Wall) => walls_every_cell && pair[0].end < pair[1].start,
        _ => false,
    })
}

fn fields<'t>(
    text: &'t str,
    tokens: &[Token],
    by: Option<char>,
    bounds: Range<usize>,
) -> Vec<Slot<'t>> {
    let is_delimiter = |token: &Token| by.is_some() && delimiter_of(token) == by;
    let (mut delimiters, mut start) = (tokens.iter().filter(|token| is_delimiter(token)), None);
    let field = |inside: &[Token]| {
        let delimiter = delimiters.next();
        let end = delimiter.map_or(bounds.end, |token| token.start);
        let mut cells = inside.iter().filter(|token| token.is_cells());
        let span = match (cells.next(), cells.next_back()) {
            (Some(first), last) => first.start..last.unwrap_or(first).end,
            (None, _) => {
                let is_inner = delimiter.is_some() && start.is_some();
                let (whole, at) = (start.unwrap_or(bounds.start)..end, start.unwrap_or(end));
                without_cells(text, whole, is_inner).unwrap_or(at..at)
            }
        };
        start = delimiter.map(|token| token.end);
        Slot::new(text, span, Separator::WORD)
    };
    tokens.split(is_delimiter).map(field).collect()
}

/// The span for a `field` with no cell token: its middle space, where a digit would go, or a stray
/// sign in it. At the ends of a line only `&` is stray: other signs are likely quotes or comments.
fn without_cells(text: &str, field: Range<usize>, is_inner: bool) -> Option<Range<usize>> {
    let inside = &text[field.clone()];
    if is_inner && !inside.is_empty() && inside.bytes().all(|byte| byte == b' ') {
        let middle = field.start.midpoint(field.end);
        return Some(middle..middle + 1);
    }
    let sign: char = inside.trim_matches(is_space).parse().ok()?;
    let at = field.start + inside.find(sign)?;
    let is_stray = sign == '&' || is_inner && (is_quote(sign) || matches!(narrow(sign), ',' | ';'));
    is_stray.then(|| at..at + sign.len_utf8())
}

fn words<'t>(text: &'t str, tokens: &[Token], split: RowSplit) -> Vec<Slot<'t>> {
    let (mut slots, mut separator) =
        (Vec::with_capacity(tokens.len().max(9)), Separator::default());
    for token in tokens {
        separator.word = true;
        match token.kind {
            TokenKind::Symbols if split != RowSplit::Words => {
                for (at, symbol) in text[token.start..token.end].char_indices() {
                    let (start, end) = (token.start + at, token.start + at + symbol.len_utf8());
                    if symbol == '-' && split == RowSplit::Dashed && at > 0 {
                        separator.word = true;
                        continue;
                    }
                    slots.push(Slot::new(text, start..end, std::mem::take(&mut separator)));
                    if symbol == ELLIPSIS {
                        slots.extend([0; 2].map(|_| Slot::new(text, end..end, separator)));
                    }
                }
            }
            TokenKind::Symbols | TokenKind::OneCell => {
                slots.push(Slot::new(text, token.start..token.end, std::mem::take(&mut separator)));
            }
            TokenKind::Wall => separator.wall = true,
            TokenKind::Delimiter(';' | '/') => separator.row = true,
            TokenKind::Newline => separator.line = true,
            _ => {}
        }
    }
    slots
}
