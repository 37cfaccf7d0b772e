//! Which lines are a grid's, and whether they hold anything else.

use std::ops::Range;

use super::found::{Extent, ExtentKind};
use super::line::{
    MAX_ROW_BYTES, head, is_bare_border, line_after, line_before, margin, without_margin,
};
use super::spelling::cell::Slot;
use super::spelling::row::{Row, RowSplit};
use super::token::{is_quote, is_space, is_wall};

type Span = Range<usize>;

/// How many borders, empty rows and remarks a table may have above its cells, or below.
const MAX_SPARE_LINES: usize = 4;

/// How far below a grid the code around it may close.
const MAX_CLOSER_BYTES: usize = 256;

/// The extent of lines that must not be replaced.
pub fn shared_extent(text: &str, lines: Span) -> Extent {
    Extent { margin: common_margin(text, &[], lines.start), lines, kind: ExtentKind::Shared }
}

/// The extent of a grid. `own` spans its first row to its last. Borders count only within `room`.
pub fn extent(
    text: &str,
    rows: &[Row],
    headers: &[Row],
    split: RowSplit,
    own: Span,
    room: Span,
) -> Extent {
    let margin = common_margin(text, rows, own.start);
    let is_table = split == RowSplit::Fields && rows.iter().all(|row| is_table_row(text, row));
    let labelled = cover(own.clone(), headers.iter().map(|header| header.line.clone()));
    let is_one_line = rows.get(1).is_some_and(|second| second.line == rows[0].line);
    let framed = (!is_one_line).then(|| with_frame(text, own.clone(), &room));
    let mut lines = cover(labelled.clone(), framed);
    let mut is_shared =
        !owns_lines(text, rows.iter().chain(headers), split, labelled, margin.len());
    if is_table {
        let kind = if is_shared { ExtentKind::Shared } else { ExtentKind::Table };
        return Extent { lines: whole_table(text, lines, &room, kind), margin, kind };
    }
    while let Some(closer) = line_after(text, &lines)
        .filter(|line| closes_code(&text[line.clone()]) && lines.end - own.end <= MAX_CLOSER_BYTES)
    {
        (lines.end, is_shared) = (closer.end, true);
    }
    Extent { lines, margin, kind: if is_shared { ExtentKind::Shared } else { ExtentKind::Alone } }
}

fn common_margin(text: &str, rows: &[Row], top: usize) -> Span {
    let before_cells = |row: &Row| row.start().max(top);
    let opening = head(&text[top..rows.first().map_or(text.len(), before_cells)]);
    let opening = opening.split('\n').next().unwrap_or("");
    let unmarked = opening.trim_start_matches('\u{feff}');
    let (start, mut common) = (top + opening.len() - unmarked.len(), margin(unmarked));
    let on_own_line = |row: &&Row| row.line.start > top && text[..row.line.start].ends_with('\n');
    for row in rows.iter().filter(on_own_line) {
        let other = &text[row.line.start..before_cells(row)];
        let differs = common.char_indices().zip(other.chars()).find(|&((_, a), b)| a != b);
        let length = differs.map_or(common.len().min(other.len()), |((at, _), _)| at);
        common = &common[..length];
    }
    // A star before a lone line is an Org heading or a bullet, which no other line may copy.
    let is_one_line = rows.iter().all(|row| !on_own_line(&row));
    let length = common.find('*').filter(|_| is_one_line).unwrap_or(common.len());
    start..start + length
}

fn is_table_row(text: &str, row: &Row) -> bool {
    let line = text[row.line.clone()].trim_end_matches(is_space);
    let is_barred = without_margin(line).starts_with('|') && line.ends_with('|');
    let has_bar = |pair: &[Slot]| text[pair[0].span.end..pair[1].span.start].contains('|');
    row.delimiter == Some('|') && is_barred && row.slots.windows(2).all(has_bar)
}

/// The line above `lines` and the line below, where they lie in `room` and `belong`.
fn neighbours(
    text: &str,
    lines: &Span,
    room: &Span,
    belong: impl Fn(&str) -> bool,
) -> [Option<Span>; 2] {
    let above = line_before(text, lines.start).filter(|line| line.start >= room.start);
    let below = line_after(text, lines).filter(|line| line.end < room.end);
    [above, below].map(|line| line.filter(|line| belong(&text[line.clone()])))
}

fn cover(lines: Span, others: impl IntoIterator<Item = Span>) -> Span {
    others.into_iter().fold(lines, |all, line| all.start.min(line.start)..all.end.max(line.end))
}

/// `lines`, extended over the table's borders and empty rows. A shared table also takes in rows
/// with no digit.
fn whole_table(text: &str, lines: Span, room: &Span, kind: ExtentKind) -> Span {
    let is_spare = |line: &str| {
        let line = without_margin(line);
        let is_remark =
            || kind == ExtentKind::Shared && !line.contains(|c: char| c.is_ascii_digit());
        line.starts_with('|') && (line.chars().all(|c| "|-+: ".contains(c)) || is_remark())
    };
    (0..MAX_SPARE_LINES).fold(lines, |lines, _| {
        let spare = neighbours(text, &lines, room, is_spare);
        cover(lines, spare.into_iter().flatten())
    })
}

/// `rows`, extended over the borders above and below. Plain dashes that are short, or on one side
/// only, belong to the document and are left out.
fn with_frame(text: &str, rows: Span, room: &Span) -> Span {
    // Three tildes or dashes are markup.
    let borders =
        neighbours(text, &rows, room, |it| is_bare_border(it) && without_margin(it).len() > 3);
    let width = |line: &str| without_margin(line).chars().count();
    let [above, below] = borders.clone().map(|line| Some(width(&text[line?])));
    let row = width(head(&text[rows.clone()]).lines().next().unwrap_or(""));
    let is_pair = above == below && above.is_some_and(|border| border + 2 >= row);
    let is_joint = |c| c == '+' || is_wall(c) || matches!(c, '┌'..='╋' | '╒'..='╰');
    let is_frame = |line: &Span| is_pair || text[line.clone()].contains(is_joint);
    cover(rows, borders.into_iter().flatten().filter(is_frame))
}

/// Whether, besides the rows, `lines` hold only margins, borders and brackets that match.
fn owns_lines<'r>(
    text: &str,
    rows: impl Iterator<Item = &'r Row<'r>>,
    split: RowSplit,
    lines: Span,
    margin_length: usize,
) -> bool {
    let mut bodies: Vec<_> = rows.map(|row| row.body.clone()).collect();
    bodies.sort_by_key(|body| body.start);
    bodies.dedup();
    bodies.push(lines.end..lines.end);
    let (mut at, mut depth) = (lines.start, 0);
    for body in bodies {
        if body.start.saturating_sub(at) > MAX_ROW_BYTES {
            return false;
        }
        let between = &text[at..body.start.max(at)];
        let newlines = between.matches('\n').count();
        for (index, piece) in between.split('\n').enumerate() {
            let starts_line = index > 0 || at == lines.start;
            let marker = margin(piece).trim_start_matches('\u{feff}');
            let is_margin = starts_line && marker.trim_end().len() <= margin_length;
            if starts_line && index < newlines && is_bare_border(piece) {
                continue;
            }
            let piece = if is_margin { &piece[margin(piece).len()..] } else { piece };
            for c in piece.chars() {
                match c {
                    '(' | '[' | '{' => depth += 1,
                    ')' | ']' | '}' => depth -= 1,
                    ',' | ';' if depth > 0 => {}
                    _ if is_space(c) || is_quote(c) && (depth > 0 || split == RowSplit::Fields) => {
                    }
                    _ => return false,
                }
            }
        }
        at = body.end;
    }
    depth == 0
}

fn closes_code(line: &str) -> bool {
    let closers = ["]", ")", "}", "\"\"\"", "'''", "\\end{", "</"];
    closers.iter().any(|closer| line.trim_start().starts_with(closer))
}
