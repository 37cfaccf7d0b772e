//! Fish: if a digit's places in some rows lie in as many columns, those rows use the columns up.
//! The same holds with rows and columns exchanged. Places outside the columns are *fins*: the fish
//! then acts only on cells that see them all.

use super::prelude::*;

/// The most base lines of a fish with fins.
const MOST_FINNED: usize = 4;

/// Base lines and as many cover lines, as masks of their numbers.
#[derive(Clone, Copy)]
struct Fish {
    digit: Digit,
    /// The first region of each kind of line.
    first_base: usize,
    first_cover: usize,
    bases: u32,
    covers: u32,
}

pub fn find<const SIZE: usize>(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    for fish in shoals(board) {
        search.tick(SIZE * SIZE * board.side())?;
        for Choice { chosen, union } in choices(fish.places(board), SIZE, SIZE) {
            search.tick(board.side())?;
            Fish { bases: chosen, covers: union, ..fish }.offer(board, search, grade);
            if !search.wants(grade.rating) {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Finds finned fish: for each candidate, a fish that eliminates it and whose fins all see it.
pub fn finned(board: &Board, search: &mut Search, grade: Grade) -> Result<()> {
    let side = board.side();
    for (size, fish) in (2..=MOST_FINNED).flat_map(|size| shoals(board).map(move |it| (size, it))) {
        for victim in board.holders(fish.digit).iter() {
            search.tick(size * size * side)?;
            let (row, column) = (victim / side, victim % side);
            let (own_base, own_cover) =
                if fish.first_base == 0 { (row, column) } else { (column, row) };
            let unseen = fish.places(board).enumerate().map(|(line, places)| {
                let is_seen = |at: usize| {
                    board.geometry.are_peers(victim, board.cell_at(fish.first_base + line, 1 << at))
                };
                let unseen: u32 = bits(places).filter(|&at| !is_seen(at)).map(|at| 1 << at).sum();
                if unseen == 0 || line == own_base { 0 } else { unseen | 1 << own_cover }
            });
            for Choice { chosen, union } in choices(unseen, size, size) {
                search.tick(side)?;
                let fish = Fish { bases: chosen, covers: union, ..fish };
                if fish.cells(board, !union).next().is_some() {
                    fish.offer(board, search, grade.plus(size as u8));
                }
            }
        }
    }
    Ok(())
}

/// For each digit and direction, a fish with no lines yet.
fn shoals(board: &Board) -> impl Iterator<Item = Fish> {
    // The regions start with the rows and then the columns.
    let directions = [(0, board.side()), (board.side(), 0)];
    board.digits().flat_map(move |digit| {
        directions.map(|(first_base, first_cover)| Fish {
            digit,
            first_base,
            first_cover,
            bases: 0,
            covers: 0,
        })
    })
}

impl Fish {
    fn places(self, board: &Board) -> impl Iterator<Item = u32> {
        (0..board.side()).map(move |line| board.places(self.first_base + line, self.digit))
    }

    /// The digit's places in the base lines at `positions`.
    fn cells(self, board: &Board, positions: u32) -> impl Iterator<Item = Cell> + Clone {
        let bases = bits(self.bases).map(move |line| self.first_base + line);
        bases.flat_map(move |base| board.cells_at(base, board.places(base, self.digit) & positions))
    }

    fn offer(self, board: &Board, search: &mut Search, grade: Grade) {
        let (only, fins) = (Digits::only(self.digit), self.cells(board, !self.covers));
        let covers = bits(self.covers).map(|line| self.first_cover + line);
        let covered =
            covers.flat_map(|at| board.cells_at(at, board.places(at, self.digit) & !self.bases));
        let sees_fins = |&cell: &Cell| fins.clone().all(|fin| board.geometry.are_peers(cell, fin));
        let victims: Vec<_> = covered.filter(sees_fins).map(|cell| (cell, self.digit)).collect();
        if victims.is_empty() {
            return;
        }
        let named: Vec<_> = fins.clone().collect();
        let mut step =
            Step::new(grade, self.cells(board, !0), move |words, _| self.tell(words, &named));
        for base in bits(self.bases).map(|line| self.first_base + line) {
            let elsewhere = board.blanks(base) & !self.covers;
            step = step.lacking(only, board.cells_at(base, elsewhere));
        }
        step = step.about(only).part("base", self.cells(board, self.covers));
        if fins.clone().next().is_some() {
            step = step.part("fin", fins);
        }
        search.offer(step.eliminating(victims));
    }

    fn tell(self, words: &Words, fins: &[Cell]) -> String {
        let noun = |first| if first == 0 { "rows" } else { "columns" };
        let numbers = |lines| list(bits(lines).map(|line| (line + 1).to_string()), "and");
        let (base, cover, digit) =
            (noun(self.first_base), noun(self.first_cover), words.digit(self.digit));
        let (bases, covers) = (numbers(self.bases), numbers(self.covers));
        let start =
            format!("In the base {base} {bases}, the digit {digit} fits only in {cover} {covers}");
        let end = format!("the base leaves no {digit} for the rest of those {cover}");
        if fins.is_empty() {
            return format!("{start}\n{}", capital(end));
        }
        let (fin, seen) =
            if fins.len() == 1 { ("the fin", "the fin") } else { ("a fin", "all the fins") };
        format!(
            "{start}, or in a fin\nIf it is in {fin}, {}, the cells that see {seen} lose it\n\
             If not, {end}",
            words.cells(fins, "or")
        )
    }
}
