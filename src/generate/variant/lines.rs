//! Thermometers and arrows, which neither share a cell nor cross at a corner.

use super::draft::Draft;
use crate::generate::prelude::*;

/// Each line is the longest of this many random walks from its first cell.
const WALKS: usize = 12;

/// Lines are drawn until they cover this share of the board.
const PERCENT_COVERED: usize = 45;

const SHORTEST: usize = 3;
const LONGEST: usize = 7;

pub fn thermometers(draft: &mut Draft) -> Option<Vec<Rule>> {
    let rises =
        |draft: &Draft, line: &[Cell], next| draft.value(next) > draft.value(line[line.len() - 1]);
    let shortest = SHORTEST + usize::from(draft.layout.digit_count() >= 8);
    draw(draft, "thermo", rises, |_, line| line.len() >= shortest)
}

pub fn arrows(draft: &mut Draft) -> Option<Vec<Rule>> {
    let fits = |draft: &Draft, line: &[Cell], next| {
        draft.sum(&line[1..]) + draft.value(next) <= draft.value(line[0])
    };
    draw(draft, "arrow", fits, |draft, line| {
        line.len() >= SHORTEST && draft.sum(&line[1..]) == draft.value(line[0])
    })
}

/// `None` if there is room for only one line.
fn draw(
    draft: &mut Draft,
    name: &str,
    may_extend: impl Fn(&Draft, &[Cell], Cell) -> bool,
    is_complete: impl Fn(&Draft, &[Cell]) -> bool,
) -> Option<Vec<Rule>> {
    let (mut lines, mut is_used) = (Vec::<Vec<Cell>>::new(), vec![false; draft.layout.area()]);
    let count = draft.layout.cells().count();
    for start in draft.shuffled_cells() {
        let covered: usize = lines.iter().map(Vec::len).sum();
        if is_used[start] || 100 * covered >= PERCENT_COVERED * count {
            continue;
        }
        let walk = |_| {
            let mut line = vec![start];
            while line.len() < LONGEST {
                let last = line[line.len() - 1];
                let is_crossed = |next| {
                    lines.iter().chain([&line]).any(|it| crosses(it, [last, next], draft.layout))
                };
                let uncrossed = draft.diagonal_neighbours(last).filter(|&next| !is_crossed(next));
                let around = draft.neighbours(last).chain(uncrossed);
                let is_open = |&next: &Cell| {
                    !is_used[next] && !line.contains(&next) && may_extend(draft, &line, next)
                };
                let around = around.filter(|&next| !turns_back(&line, next, draft.layout));
                let open: Vec<_> = around.filter(is_open).collect();
                let Some(next) = draft.pick(&open) else { break };
                line.push(next);
            }
            is_complete(draft, &line).then_some(line)
        };
        if let Some(line) = (0..WALKS).filter_map(walk).max_by_key(Vec::len) {
            line.iter().for_each(|&cell| is_used[cell] = true);
            lines.push(line);
        }
    }
    lines.sort_unstable();
    (lines.len() > 1).then(|| lines.iter().map(|line| draft.rule(name, None, line)).collect())
}

/// Whether `line` takes the other diagonal of the 2x2 square that `diagonal` goes across.
fn crosses(line: &[Cell], diagonal: [Cell; 2], layout: &Layout) -> bool {
    let [from, to] = diagonal.map(|cell| layout.position(cell));
    let corners = [layout.cell_at(from.0, to.1), layout.cell_at(to.0, from.1)];
    line.windows(2).any(|stretch| stretch.iter().all(|&cell| corners.contains(&Some(cell))))
}

/// Whether going on to `next` makes a turn of more than a right angle, which is hard to read.
fn turns_back(line: &[Cell], next: Cell, layout: &Layout) -> bool {
    let &[.., before, _] = line else { return false };
    let [from, to] = [before, next].map(|cell| layout.position(cell));
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1) == 1
}
