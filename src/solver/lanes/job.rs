//! Some subtrees of one search, with what has been learnt on the way to them.

use super::model::CellId;
use super::rates::Rates;
use crate::model::{Cell, Digits};

/// The last guess on a board: it left only `digits` in `cell`.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: CellId,
    pub digits: u16,
    /// How many candidates the board had before.
    pub candidates: u16,
}

/// What is known of a board besides its cells.
#[derive(Clone, Copy, Default)]
pub struct BoardInfo {
    pub guess: Option<Guess>,
    /// In a search for unseen digits: the cell that must hold a digit which is not in
    /// [`Job::seen`].
    pub goal: Option<CellId>,
}

pub struct Job {
    /// A stack of boards.
    infos: Vec<BoardInfo>,
    /// Their cells, one board after another. The vector never shrinks, so that its memory is
    /// reused.
    cells: Vec<u16>,
    pub rates: Rates,
    /// Each cell's digits in the solutions so far. It is empty unless boards have goals.
    pub seen: Vec<Digits>,
}

impl Job {
    pub fn new(rates: Rates, seen: Vec<Digits>) -> Self {
        Self { infos: Vec::new(), cells: Vec::new(), rates, seen }
    }

    pub fn boards(&self) -> usize {
        self.infos.len()
    }

    /// The memory that the stack takes, and so the most that it can ask for when it grows.
    pub fn bytes(&self) -> usize {
        self.cells.capacity() * size_of::<u16>()
    }

    pub fn add(&mut self, board: &[Digits], goal: Option<Cell>) {
        let cells = self.push(BoardInfo { guess: None, goal: goal.map(|cell| cell as CellId) });
        cells.iter_mut().zip(board).for_each(|(word, digits)| *word = digits.0 as u16);
    }

    /// Pushes a board and returns its cells, which the caller must overwrite.
    #[inline]
    pub fn push(&mut self, info: BoardInfo) -> &mut [u16] {
        let count = self.rates.prices.len();
        let start = self.infos.len() * count;
        self.infos.push(info);
        if self.cells.len() == start {
            self.cells.resize(start + count, 0);
        }
        &mut self.cells[start..start + count]
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(BoardInfo, &mut [u16])> {
        let (info, count) = (self.infos.pop()?, self.rates.prices.len());
        Some((info, &mut self.cells[self.infos.len() * count..][..count]))
    }

    /// Deals the boards to two jobs in turn, so that both get large subtrees and small ones.
    pub fn split(self) -> [Self; 2] {
        let mut halves = [(); 2].map(|()| Self::new(self.rates.clone(), self.seen.clone()));
        let boards = self.infos.iter().zip(self.cells.chunks(self.rates.prices.len()));
        for (index, (&info, cells)) in boards.enumerate() {
            halves[index % 2].push(info).copy_from_slice(cells);
        }
        halves
    }
}
