//! Sue de Coq: some cells where a line crosses a box (the core), with more cells in each of the two
//! (the wings). If there are as many cells as digits, and no digit can occur twice, all are used.

use crate::explain::prelude::*;

/// With more blanks to choose from, a region has too many subsets to try.
const MAX_BLANKS: u32 = 12;

/// Some blanks of a region.
#[derive(Clone, Copy)]
struct Subset {
    region: usize,
    positions: u32,
    digits: Digits,
}

impl Subset {
    /// Every choice from `positions`.
    fn all(board: &Board, region: usize, positions: u32) -> impl Iterator<Item = Self> {
        let first = Some(positions).filter(|it| (1..=MAX_BLANKS).contains(&it.count_ones()));
        let subsets = std::iter::successors(first, move |subset| {
            Some((subset - 1) & positions).filter(|&it| it != 0)
        });
        subsets.map(move |positions| {
            let cells = board.cells_at(region, positions);
            let digits = cells.fold(Digits::NONE, |all, at| all | board.candidates(at));
            Self { region, positions, digits }
        })
    }

    fn cells(self, board: &Board) -> Vec<Cell> {
        board.cells_at(self.region, self.positions).collect()
    }

    /// How many of the `core`'s digits it must use.
    fn core_use(self, core: Self) -> usize {
        (self.positions.count_ones() as usize).saturating_sub((self.digits - core.digits).len())
    }
}

pub fn sue_de_coq(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let lines: Vec<_> = board.regions().filter(|&region| board.is_line(region)).collect();
    let boxes = board.regions().filter(|&region| board.kind(region) == RegionKind::Box);
    for (block, line) in boxes.flat_map(|at| lines.iter().map(move |&line| (at, line))) {
        search.tick(board.digit_count())?;
        let shared =
            board.blank_cells(line).filter_map(|cell| board.geometry.positions(block, &[cell]));
        for core in Subset::all(board, block, shared.sum()) {
            let cells = core.cells(board);
            let spare = core.digits.len().saturating_sub(cells.len());
            if spare < 2 || cells.len() < 2 {
                continue;
            }
            let [in_line, in_box] = [line, block].map(|region| {
                let rest =
                    board.blanks(region) & !board.geometry.positions(region, &cells).unwrap_or(0);
                let is_wing = |it: &Subset| (1..spare).contains(&it.core_use(core));
                Subset::all(board, region, rest).filter(is_wing).collect::<Vec<_>>()
            });
            let blanks = board.blanks(line).max(board.blanks(block)).count_ones();
            search.tick(4 << blanks.min(MAX_BLANKS))?;
            for &one in &in_line {
                search.tick(in_box.len())?;
                for &other in &in_box {
                    if one.core_use(core) + other.core_use(core) == spare
                        && (one.digits & other.digits & core.digits).is_empty()
                    {
                        search.tick(32)?;
                        search.offer(step(board, grade, core, [one, other]));
                    }
                }
            }
        }
    }
    Ok(())
}

fn step(board: &Board, grade: Grade, core: Subset, wings: [Subset; 2]) -> Step {
    let parts = [core, wings[0], wings[1]].map(|subset| subset.cells(board));
    // The rest of each region loses its wing's digits, and the core's digits that the other wing
    // lacks.
    let owned = [0, 1].map(|wing| wings[wing].digits | (core.digits - wings[1 - wing].digits));
    let cells = parts.concat();
    let rest = |wing: usize| board.blank_cells(wings[wing].region).filter(|at| !cells.contains(at));
    let targets = (0..2)
        .flat_map(|wing| rest(wing).flat_map(move |at| board.among(at, owned[wing])))
        .collect();
    let mut step = Step::new(grade.plus(cells.len() as u8), cells.clone(), move |words, step| {
        let [line, block] = [0, 1].map(|wing| words.region(wings[wing].region));
        let [core_cells, first, second] =
            [0, 1, 2].map(|part| words.cells(&step.parts[part].1, "and"));
        let [core, one, other] =
            [core, wings[0], wings[1]].map(|subset| words.digits(subset.digits, "and"));
        let [in_line, in_box] = owned.map(|digits| words.digits(digits, "and"));
        format!(
            "The core {core_cells}, where {line} crosses {block}, has {core}\n\
             The wing in {line}, {first}, has {one}\n\
             The wing in {block}, {second}, has {other}\n\
             The wings take different digits from the core, which then needs all the rest\n\
             The pattern holds the {in_line} of {line}, and the {in_box} of {block}"
        )
    });
    step.parts = ["core", "wing", "wing"].into_iter().zip(parts).collect();
    step.marking(owned[0] | owned[1]).relying_on_cells(cells.clone()).eliminating(targets)
}
