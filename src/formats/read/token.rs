//! The tokenizer: which characters and words could be cells, which are separators, and the rest.

use std::ops::Range;

/// A longer word is no grid, and is cut here so that no single step of the scan takes long.
const MAX_WORD_BYTES: usize = 4096;

/// A word this long stands for a whole grid, whatever is beside it.
pub const LONG_WORD: usize = 48;

/// Words by which programs say "nothing here".
pub const BLANK_WORDS: [&str; 10] =
    ["None", "nil", "null", "NULL", "NA", "NaN", "nan", "Nothing", "undefined", "missing"];

/// What a word processor makes of three dots.
pub const ELLIPSIS: char = '…';

/// These point from a puzzle to its answer, and count as space.
const ARROWS: [&str; 5] = ["-->", "->", "==>", "=>", "→"];

/// These wrap a value in a list, and count as space there.
const WRAPPERS: [&str; 2] = ["Some", "Just"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A word made of what cells are made of: `5`, `..53`, `-1`, `A`.
    Symbols,
    /// One cell, however long: `None`, `{127}`, or the inside of `""`.
    OneCell,
    Wall,
    Delimiter(char),
    Open,
    Close,
    Newline,
    /// A word that is not cells.
    Word,
    /// Any other sign, such as `#` or `=`.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: TokenKind,
    pub start: usize,
    pub end: usize,
}

impl Token {
    pub fn size(&self) -> usize {
        self.end - self.start
    }

    pub fn is_cells(&self) -> bool {
        matches!(self.kind, TokenKind::Symbols | TokenKind::OneCell)
    }

    /// Whether it can stand inside a row.
    pub fn fits_in_row(&self) -> bool {
        self.is_cells() || matches!(self.kind, TokenKind::Wall | TokenKind::Delimiter(_))
    }
}

/// The ASCII twin of a full-width character.
pub fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - 0xFEE0) as u8),
        _ => c,
    }
}

/// Whether `c` stands for a blank. `0` and `x` may too, depending on the grid.
pub fn is_blank_sign(c: char) -> bool {
    matches!(narrow(c), '.' | '?' | '_' | '*' | '-' | '·' | '•' | '・' | '･' | '∙' | '⋅')
        || matches!(c, '□' | '■' | '☐' | '○' | '〇' | '◯' | '×' | '–' | '—' | '−' | ELLIPSIS)
}

/// Whether `c`, repeated, can draw a border.
pub fn is_horizontal(c: char) -> bool {
    matches!(narrow(c), '-' | '=' | '_' | '*' | '~' | '–' | '—' | '−' | '¯') || is_box_drawing(c)
}

fn is_box_drawing(c: char) -> bool {
    matches!(c, '─'..='╿')
}

pub fn is_wall(c: char) -> bool {
    matches!(narrow(c), '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether `c` is white, or invisible as a byte-order mark is.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

fn is_in_word(c: char) -> bool {
    c != ' ' && (c.is_alphanumeric() || is_blank_sign(c))
}

/// Large boards use letters, so what tells cells from prose is how a word mixes them.
fn could_be_cells(word: &str) -> bool {
    let (mut length, mut lower, mut past_hex) = (0, 0, 0);
    for c in word.chars().map(narrow) {
        length += 1;
        if c.is_ascii_lowercase() || !(c.is_ascii() || is_blank_sign(c)) {
            lower += 1;
            past_hex += usize::from(!matches!(c, 'a'..='g' | 'x'));
        }
    }
    (past_hex == 0 || 2 * lower <= length) && !is_date(word)
}

/// `2024-01-05` could be ten cells, but no grid has both `0` and `-` for a blank.
fn is_date(word: &str) -> bool {
    let date = word.strip_suffix('.').unwrap_or(word).as_bytes();
    let Ok(date) = <[u8; 10]>::try_from(date) else { return false };
    let shape = date.map(|byte| if byte.is_ascii_digit() { b'#' } else { byte });
    shape == *b"####-##-##"
        && matches!(&date[..2], b"19" | b"20")
        && date[5] < b'2'
        && date[8] < b'4'
}

/// The length of the arrow or wrapper that `rest` starts with, after the text that is `done`.
fn filler(done: &str, rest: &str) -> Option<usize> {
    if !rest.starts_with(['-', '=', '→', 'S', 'J']) {
        return None;
    }
    let is_arrow = |arrow: &&&str| rest.starts_with(**arrow);
    let is_wrapper = |word: &&&str| {
        let value = rest.strip_prefix(**word).and_then(|rest| rest.strip_prefix([' ', '(']));
        value.is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
            && done.trim_end().ends_with(['[', ',', ';'])
    };
    ARROWS.iter().find(is_arrow).or_else(|| WRAPPERS.iter().find(is_wrapper)).map(|word| word.len())
}

/// The tokens of part of a text, with offsets into the whole.
#[derive(Clone)]
pub struct Tokens<'t> {
    text: &'t str,
    rest: Range<usize>,
}

impl<'t> Tokens<'t> {
    pub fn new(text: &'t str, range: Range<usize>) -> Self {
        Self { text, rest: range }
    }

    pub fn offset(&self) -> usize {
        self.rest.start
    }

    fn take_bytes(&mut self, length: usize, kind: TokenKind) -> Token {
        let start = self.rest.start;
        self.rest.start += length;
        Token { kind, start, end: start + length }
    }

    /// One cell inside a pair of brackets or quotes: `[5]`, `( )`, `""`, or the marks `{127}`.
    fn wrapped_cell(&mut self, rest: &str, before: Option<char>) -> Option<Token> {
        let (closer, longest) = match rest.as_bytes()[0] {
            b'{' => ('}', 32),
            b'[' => (']', 3),
            b'(' => (')', 3),
            quote @ (b'"' | b'\'') if !before.is_some_and(|c| is_in_word(c) || is_quote(c)) => {
                (char::from(quote), 1)
            }
            _ => return None,
        };
        let length = rest.bytes().skip(1).take(longest + 1).position(|b| b == closer as u8)?;
        let inside = &rest[1..=length];
        let is_cell = match closer {
            '}' => inside.bytes().all(|b| b.is_ascii_digit() || b.is_ascii_uppercase()),
            ']' | ')' => inside.trim().len() <= 1 && inside.trim().chars().all(is_in_word),
            _ => inside.trim().is_empty() && !rest[length + 2..].starts_with(closer),
        };
        if !is_cell || inside.contains('\n') {
            return None;
        }
        let token = self.take_bytes(length + 2, TokenKind::OneCell);
        let inner = Token { start: token.start + 1, end: token.end - 1, ..token };
        Some(if closer == '}' { token } else { inner })
    }

    fn word(&mut self, rest: &str, before: Option<char>) -> Token {
        let plain = rest.bytes().take(MAX_WORD_BYTES).take_while(u8::is_ascii_alphanumeric).count();
        let ends_word = |&(at, c): &(usize, char)| plain + at >= MAX_WORD_BYTES || !is_in_word(c);
        let length =
            rest[plain..].char_indices().find(ends_word).map_or(rest.len(), |it| plain + it.0);
        let word = &rest[..length];
        let is_cut = length >= MAX_WORD_BYTES
            || before.is_some_and(is_in_word) && !self.text[..self.rest.start].ends_with("\\n");
        let kind = match word {
            _ if length == 1 && !is_cut => TokenKind::Symbols,
            _ if BLANK_WORDS.contains(&word) => TokenKind::OneCell,
            _ if !is_cut && could_be_cells(word) => TokenKind::Symbols,
            _ => TokenKind::Word,
        };
        self.take_bytes(length, kind)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let text = self.text;
        for _ in 0..MAX_WORD_BYTES {
            // The commonest signs need no look at their neighbours.
            match text.as_bytes()[self.rest.clone()].first()? {
                b'|' => return Some(self.take_bytes(1, TokenKind::Wall)),
                b',' => return Some(self.take_bytes(1, TokenKind::Delimiter(','))),
                b' ' => {
                    self.rest.start += 1;
                    continue;
                }
                _ => {}
            }
            let (done, rest) = (&text[..self.rest.start], &text[self.rest.clone()]);
            let c = rest.chars().next()?;
            let (before, after) = (done.chars().next_back(), &rest[c.len_utf8()..]);
            if let Some(length) = filler(done, rest) {
                self.rest.start += length;
                continue;
            }
            if let Some(cell) = self.wrapped_cell(rest, before) {
                return Some(cell);
            }
            let kind = match narrow(c) {
                '\n' => TokenKind::Newline,
                delimiter @ (',' | ';' | '\t' | '&') => TokenKind::Delimiter(delimiter),
                '(' | '[' | '{' => TokenKind::Open,
                ')' | ']' | '}' => TokenKind::Close,
                // Rows on one line are often parted by a slash or an escaped newline.
                '/' if before.is_some_and(is_in_word) && after.starts_with(is_in_word) => {
                    TokenKind::Delimiter('/')
                }
                '\\' if after.starts_with('n') && before.is_some_and(is_in_word) => {
                    return Some(self.take_bytes(2, TokenKind::Delimiter('/')));
                }
                ':' if done.strip_suffix(' ').is_some_and(|done| done.ends_with(is_in_word)) => {
                    TokenKind::Wall
                }
                _ if is_wall(c) => TokenKind::Wall,
                _ if is_in_word(c) => return Some(self.word(rest, before)),
                _ if is_space(c) || is_quote(c) => {
                    self.rest.start += c.len_utf8();
                    continue;
                }
                _ => TokenKind::Sign,
            };
            return Some(self.take_bytes(c.len_utf8(), kind));
        }
        // After this much space, an empty sign separates the tokens on either side.
        Some(self.take_bytes(0, TokenKind::Sign))
    }
}
