//! Fish: if a digit's places in some rows lie in as many columns, those rows use the columns up.
//! The same holds with rows and columns exchanged. Places outside the columns are *fins*: the fish
//! then acts only on cells that see them all.

use crate::explain::prelude::*;

/// The most base lines of a fish with fins.
const MAX_FINNED: usize = 4;

#[derive(Clone, Copy)]
struct Fish<'a> {
    board: &'a Board<'a>,
    digit: Digit,
    /// The rows and the columns of one grid, or the other way round.
    base_lines: &'a [usize],
    cover_lines: &'a [usize],
    /// The lines that the fish has, as masks of indices in those two lists.
    bases: u32,
    covers: u32,
}

pub fn find<const SIZE: usize>(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    for fish in Fish::orientations(board) {
        search.tick(SIZE * SIZE * board.digit_count())?;
        for Choice { chosen, union } in choices(fish.places(), SIZE, SIZE) {
            search.tick(board.digit_count())?;
            search.offer(Fish { bases: chosen, covers: union, ..fish }.step(grade));
            if !search.wants(grade.rating) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Finds finned fish: for each candidate, a fish that eliminates it and whose fins all see it.
pub fn finned(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let sized = |size| Fish::orientations(board).map(move |fish| (size, fish));
    for (size, fish) in (2..=MAX_FINNED).flat_map(sized) {
        for target in board.cells_with(fish.digit).iter() {
            search.tick(size * size * board.digit_count())?;
            let position_in = |&line| board.geometry.positions(line, &[target]);
            let Some(own_cover) = fish.base_lines.iter().find_map(position_in) else { continue };
            // The cover lines must hold the target, and every place that does not see it.
            let to_cover = fish.base_lines.iter().zip(fish.places()).map(|(line, places)| {
                let is_seen = |bit| board.geometry.are_peers(target, board.cell_at(*line, bit));
                let unseen: u32 = bits(places).map(|at| 1 << at).filter(|&it| !is_seen(it)).sum();
                if unseen == 0 || position_in(line).is_some() { 0 } else { unseen | own_cover }
            });
            for Choice { chosen, union } in choices(to_cover, size, size) {
                search.tick(board.digit_count())?;
                let fish = Fish { bases: chosen, covers: union, ..fish };
                if fish.cells(!union).next().is_some() {
                    search.offer(fish.step(grade.plus(size as u8)));
                }
            }
        }
    }
    Ok(())
}

impl<'a> Fish<'a> {
    /// For each digit, grid and direction, a fish with no lines yet. The base lines must be full:
    /// a shorter line need not hold the digit at all.
    fn orientations(board: &'a Board) -> impl Iterator<Item = Self> {
        let grids = board.geometry.grids.iter();
        let directions = grids.flat_map(|it| [(&it.rows, &it.columns), (&it.columns, &it.rows)]);
        let directions = directions.filter(|(_, covers)| covers.len() == board.digit_count());
        board.digits().flat_map(move |digit| {
            directions.clone().map(move |(base_lines, cover_lines)| Self {
                board,
                digit,
                base_lines,
                cover_lines,
                bases: 0,
                covers: 0,
            })
        })
    }

    fn places(self) -> impl Iterator<Item = u32> {
        self.base_lines.iter().map(move |&line| self.board.places(line, self.digit))
    }

    /// The digit's places in the base lines at `positions`.
    fn cells(self, positions: u32) -> impl Iterator<Item = Cell> + Clone {
        bits(self.bases).flat_map(move |base| self.cells_in(self.base_lines[base], positions))
    }

    fn cells_in(self, line: usize, positions: u32) -> impl Iterator<Item = Cell> + Clone {
        self.board.cells_at(line, self.board.places(line, self.digit) & positions)
    }

    fn step(self, grade: Grade) -> Option<Step> {
        let Self { board, digit, .. } = self;
        let bases = bits(self.bases).map(|base| self.base_lines[base]);
        let covers = bits(self.covers).map(|cover| self.cover_lines[cover]);
        let fins = self.cells(!self.covers);
        let covered = covers.clone().flat_map(|line| self.cells_in(line, !self.bases));
        let sees_fins = |&cell: &Cell| fins.clone().all(|fin| board.geometry.are_peers(cell, fin));
        let targets: Vec<_> = covered.filter(sees_fins).map(|cell| (cell, digit)).collect();
        if targets.is_empty() {
            return None;
        }
        let (lines, fin_cells) =
            ([bases.clone().collect(), covers.collect()], fins.clone().collect::<Vec<_>>());
        let reason = move |words: &Wording, _: &Step| describe(words, digit, &lines, &fin_cells);
        let mut step = Step::new(grade, self.cells(!0), reason).marking(Digits::only(digit));
        step = step.labelling("base", self.cells(self.covers));
        if fins.clone().next().is_some() {
            step = step.labelling("fin", fins);
        }
        let elsewhere = bases.flat_map(|at| board.cells_at(at, board.blanks(at) & !self.covers));
        Some(step.relying_on(Digits::only(digit), elsewhere).eliminating(targets))
    }
}

/// `lines` has the base lines and then the cover lines.
fn describe(words: &Wording, digit: Digit, lines: &[Vec<usize>; 2], fins: &[Cell]) -> String {
    let are_rows = words.rules.regions()[lines[1][0]].kind == RegionKind::Row;
    let (digit, noun) = (words.digit(digit), if are_rows { "rows" } else { "columns" });
    let [bases, covers] = lines.each_ref().map(|lines| words.regions(lines, usize::MAX));
    let start = format!("In the base {bases}, the digit {digit} fits only in {covers}");
    let end = format!("the base leaves no {digit} for the rest of those {noun}");
    let (fin, seen) = match fins.len() {
        0 => return format!("{start}\n{}", capitalise(end)),
        1 => ("the fin", "the fin"),
        _ => ("a fin", "all the fins"),
    };
    format!(
        "{start}, or in a fin\nIf it is in {fin}, {}, the cells that see {seen} lose it\n\
         If not, {end}",
        words.cells(fins, "or")
    )
}
