//! The boards that are being swept, a lane each.

use super::board::ClassicBoard;
use super::sweep::Report;
use super::{branch, sweep};
use crate::solver::chutes::CELLS;
use crate::solver::vector::{Kernel, LaneSet, MAX_LANES, Task, Vector, Words};

#[derive(Clone, Copy)]
pub struct Lanes {
    kernel: Kernel,
    all: LaneSet,
    busy: LaneSet,
    cells: [Words; CELLS],
    /// For each stuck lane, the key of the cell to branch on.
    choices: Words,
}

impl Lanes {
    pub fn new(kernel: Kernel) -> Self {
        let width = kernel.run(Width);
        let (all, nothing) = (LaneSet(u32::MAX >> (MAX_LANES - width)), Words([0; MAX_LANES]));
        Self { kernel, all, busy: LaneSet(0), cells: [nothing; CELLS], choices: nothing }
    }

    pub fn busy(&self) -> LaneSet {
        self.busy
    }

    pub fn idle(&self) -> LaneSet {
        LaneSet(self.all.0 & !self.busy.0)
    }

    #[inline]
    pub fn load(&mut self, lane: usize, board: &ClassicBoard) {
        self.busy.0 |= 1 << lane;
        for (words, &candidates) in self.cells.iter_mut().zip(&board.0) {
            words.0[lane % MAX_LANES] = candidates;
        }
    }

    #[inline]
    pub fn board(&self, lane: usize) -> ClassicBoard {
        ClassicBoard(std::array::from_fn(|cell| self.cells[cell].0[lane % MAX_LANES]))
    }

    /// Takes the board out of some busy lane.
    pub fn unload(&mut self) -> Option<ClassicBoard> {
        let lane = self.busy.each().next()?;
        self.busy.0 &= !(1 << lane);
        Some(self.board(lane))
    }

    /// Moves boards from `source` into the idle lanes, until either runs out.
    #[inline]
    pub fn refill_from(&mut self, source: &mut Self) {
        for (to, from) in self.idle().each().zip(source.busy.each()) {
            self.busy.0 |= 1 << to;
            source.busy.0 &= !(1 << from);
            for (own, theirs) in self.cells.iter_mut().zip(&source.cells) {
                own.0[to % MAX_LANES] = theirs.0[from % MAX_LANES];
            }
        }
    }

    /// Propagates once on every board. The lanes that fail or are solved fall idle.
    pub fn sweep(&mut self) -> Report {
        let report = self.kernel.run(&mut *self);
        self.busy.0 &= !(report.failed.0 | report.solved.0);
        report
    }

    /// Makes a guess in a stuck lane, and fills `other` with the board on which it is wrong.
    #[inline]
    pub fn split(&mut self, lane: usize, other: &mut ClassicBoard) {
        let lane = lane % MAX_LANES;
        for (candidates, words) in other.0.iter_mut().zip(&self.cells) {
            *candidates = words.0[lane];
        }
        let (cell, digit) = self.guess(lane);
        other.0[cell] &= !digit;
    }

    /// Makes a guess in each `stuck` lane, and pushes the boards on which they are wrong.
    #[inline]
    pub fn split_all(&mut self, stuck: LaneSet, waiting: &mut Vec<Self>) {
        let height = waiting.len();
        waiting.extend_from_slice(std::slice::from_ref(self));
        let others = &mut waiting[height];
        others.busy = stuck;
        for lane in stuck.each() {
            let (cell, digit) = self.guess(lane);
            others.cells[cell].0[lane] &= !digit;
        }
    }

    /// Fixes the chosen cell to its lowest digit. Returns the cell, and the digit as a set.
    #[inline]
    fn guess(&mut self, lane: usize) -> (usize, u16) {
        let cell = branch::cell_of(self.choices.0[lane]);
        let candidates = &mut self.cells[cell].0[lane];
        *candidates &= candidates.wrapping_neg();
        (cell, *candidates)
    }
}

struct Width;

impl Task for Width {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector>(self) -> usize {
        V::LANES * V::STEPS
    }
}

impl Task for &mut Lanes {
    type Output = Report;

    #[inline(always)]
    fn run<V: Vector>(self) -> Report {
        let report = sweep::sweep::<V>(&mut self.cells, self.busy);
        if !report.stuck.is_empty() {
            for step in 0..V::STEPS {
                branch::choose::<V>(&self.cells, step).store(&mut self.choices, step);
            }
        }
        report
    }
}
