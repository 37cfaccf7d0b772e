//! Thermometers and arrows, which neither share a cell nor cross at a corner.

use super::sheet::Sheet;
use crate::model::Cell;
use crate::rules::Rule;

/// Each line is the longest of this many random walks from its first cell.
const WALKS: usize = 12;

/// Lines are drawn until they cover this share of the board.
const PERCENT_COVERED: usize = 45;

const SHORTEST: usize = 3;
const LONGEST: usize = 7;

pub fn thermometers(sheet: &mut Sheet) -> Option<Vec<Rule>> {
    let rises =
        |sheet: &Sheet, line: &[Cell], next| sheet.digit(next) > sheet.digit(line[line.len() - 1]);
    let shortest = SHORTEST + usize::from(sheet.side >= 8);
    draw(sheet, "thermo", rises, |_, line| line.len() >= shortest)
}

pub fn arrows(sheet: &mut Sheet) -> Option<Vec<Rule>> {
    let fits = |sheet: &Sheet, line: &[Cell], next| {
        sheet.sum(&line[1..]) + sheet.digit(next) <= sheet.digit(line[0])
    };
    draw(sheet, "arrow", fits, |sheet, line| {
        line.len() >= SHORTEST && sheet.sum(&line[1..]) == sheet.digit(line[0])
    })
}

/// `None` if there is room for only one line.
fn draw(
    sheet: &mut Sheet,
    name: &str,
    may_go_on: impl Fn(&Sheet, &[Cell], Cell) -> bool,
    is_whole: impl Fn(&Sheet, &[Cell]) -> bool,
) -> Option<Vec<Rule>> {
    let (mut lines, mut is_used) = (Vec::<Vec<Cell>>::new(), vec![false; sheet.side.pow(2)]);
    for start in sheet.shuffled_cells() {
        let covered: usize = lines.iter().map(Vec::len).sum();
        if is_used[start] || 100 * covered >= PERCENT_COVERED * is_used.len() {
            continue;
        }
        let walk = |_| {
            let mut line = vec![start];
            while line.len() < LONGEST {
                let last = line[line.len() - 1];
                let uncrossed = sheet.aslant(last).filter(|&next| {
                    !lines
                        .iter()
                        .chain([&line])
                        .any(|other| crosses(other, [last, next], sheet.side))
                });
                let around = sheet.beside(last).chain(uncrossed);
                let is_open = |&next: &Cell| {
                    !is_used[next] && !line.contains(&next) && may_go_on(sheet, &line, next)
                };
                let open: Vec<_> = around
                    .filter(is_open)
                    .filter(|&next| !turns_back(&line, next, sheet.side))
                    .collect();
                let Some(next) = sheet.pick(&open) else { break };
                line.push(next);
            }
            is_whole(sheet, &line).then_some(line)
        };
        if let Some(line) = (0..WALKS).filter_map(walk).max_by_key(Vec::len) {
            line.iter().for_each(|&cell| is_used[cell] = true);
            lines.push(line);
        }
    }
    lines.sort_unstable();
    (lines.len() > 1).then(|| lines.iter().map(|line| sheet.rule(name, None, line)).collect())
}

/// Whether `line` takes the other diagonal of the square that a slanting `stretch` crosses.
fn crosses(line: &[Cell], [from, to]: [Cell; 2], side: usize) -> bool {
    let corners = [from - from % side + to % side, to - to % side + from % side];
    line.windows(2).any(|stretch| stretch.iter().all(|cell| corners.contains(cell)))
}

/// Whether going on to `next` makes a turn of more than a right angle, which is hard to read.
fn turns_back(line: &[Cell], next: Cell, side: usize) -> bool {
    let &[.., before, _] = line else { return false };
    (before / side).abs_diff(next / side) + (before % side).abs_diff(next % side) == 1
}
