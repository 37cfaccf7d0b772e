//! Aligned exclusion: list the ways to fill a group of two or three cells, and strike out those
//! that leave nothing for a *witness*, a cell that sees the whole group. A candidate in none of the
//! other ways is false.

use crate::explain::prelude::*;

/// With fewer, the pattern is a subset or a wing.
const MIN_WITNESSES: usize = 2;
const MAX_GROUP: usize = 3;

pub fn find<const SIZE: usize>(board: &Board, search: &mut StepSearch, grade: Grade) -> Result<()> {
    let peers = &board.geometry.peers;
    let blanks: Vec<_> = board.cells().filter(|&cell| board.is_blank(cell)).collect();
    // Only a cell with no more candidates than the group has cells can be emptied by it.
    let emptiable: CellSet =
        blanks.iter().copied().filter(|&cell| board.candidates(cell).len() <= SIZE).collect();
    let (mut seen, mut witnesses) = (Vec::new(), Vec::new());
    for (index, &first) in blanks.iter().enumerate() {
        let seen_by_first: Vec<_> = (emptiable & peers[first]).iter().collect();
        for &second in &blanks[index + 1..] {
            search.tick(1 + seen_by_first.len() / 4)?;
            seen.clear();
            seen.extend(seen_by_first.iter().filter(|&&cell| peers[second].contains(cell)));
            if seen.len() < MIN_WITNESSES {
                continue;
            }
            let mut try_group = |group: &[Cell]| {
                search.tick(1 + seen.len())?;
                let offered =
                    group.iter().fold(Digits::NONE, |all, &at| all | board.candidates(at));
                let is_witness = |&&cell: &&Cell| {
                    peers[group[SIZE - 1]].contains(cell)
                        && (board.candidates(cell) - offered).is_empty()
                };
                witnesses.clear();
                witnesses.extend(seen.iter().filter(is_witness));
                Aligned { board, cells: group, witnesses: &witnesses }.offer_step(search, grade)
            };
            if SIZE == 2 {
                try_group(&[first, second])?;
            } else {
                // As in Sukaku Explainer, the third cell has few candidates and sees one of the
                // others.
                let thirds = emptiable & (peers[first] | peers[second]);
                let mut thirds = thirds.iter().filter(|&third| third != first && third != second);
                thirds.try_for_each(|third| try_group(&[first, second, third]))?;
            }
            if !search.wants(grade.rating) {
                return Ok(());
            }
        }
    }
    Ok(())
}

struct Aligned<'a> {
    board: &'a Board<'a>,
    cells: &'a [Cell],
    witnesses: &'a [Cell],
}

impl Aligned<'_> {
    fn offer_step(&self, search: &mut StepSearch, grade: Grade) -> Result<()> {
        if self.witnesses.len() < MIN_WITNESSES {
            return Ok(());
        }
        let board = self.board;
        let mut unsupported = [Digits::NONE; MAX_GROUP];
        (0..self.cells.len()).for_each(|at| unsupported[at] = board.candidates(self.cells[at]));
        self.fill(&mut [0; MAX_GROUP], 0, Digits::NONE, &mut unsupported);
        search.tick(self.cells.iter().map(|&cell| board.candidates(cell).len()).product())?;
        let Some((&cell, lost)) =
            self.cells.iter().zip(unsupported).find(|(_, lost)| !lost.is_empty())
        else {
            return Ok(());
        };
        let others: Vec<_> = self.cells.iter().copied().filter(|&other| other != cell).collect();
        let (pattern, witnesses) = ([self.cells, self.witnesses].concat(), self.witnesses.to_vec());
        let step = Step::new(grade, pattern.clone(), move |words, _| {
            let (cell, lost) = (words.cell(cell), words.digits(lost, "or"));
            let (others, witnesses) = (words.cells(&others, "and"), words.cells(&witnesses, "or"));
            format!(
                "Put {lost} in {cell}, and try each way to fill {others}, the rest of the group\n\
                 Each makes a clash, or leaves a witness with no candidate: {witnesses}"
            )
        });
        let step = step
            .labelling("group", self.cells.to_vec())
            .labelling("witness", self.witnesses.to_vec());
        let step = step.marking(board.all_digits()).relying_on_cells(pattern);
        search.offer(step.eliminating(board.among(cell, lost).collect()));
        Ok(())
    }

    /// Tries each way to fill the cells from number `filled` on, and removes the digits of those
    /// that work from `unsupported`. Returns whether any works.
    fn fill(
        &self,
        digits: &mut [Digit; MAX_GROUP],
        filled: usize,
        used: Digits,
        unsupported: &mut [Digits],
    ) -> bool {
        let (board, cell) = (self.board, self.cells[filled]);
        let seen = (0..filled).filter(|&at| board.geometry.are_peers(cell, self.cells[at]));
        let mut options = board.candidates(cell) - seen.map(|at| digits[at]).collect();
        for &witness in self.witnesses {
            if let Some(last) = (board.candidates(witness) - used).single() {
                options -= Digits::only(last);
            }
        }
        if filled + 1 < self.cells.len() {
            let works = |&digit: &Digit| {
                digits[filled] = digit;
                self.fill(digits, filled + 1, used | Digits::only(digit), unsupported)
            };
            options = options.iter().filter(works).collect();
        }
        unsupported[filled] -= options;
        !options.is_empty()
    }
}
