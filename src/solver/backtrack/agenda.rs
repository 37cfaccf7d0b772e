//! The queue of primitives to run again, because one of their cells has changed.

use std::collections::VecDeque;

use crate::model::Cell;
use crate::rules::Primitive;

pub struct Agenda<'r> {
    /// Only those that say more than the peers do.
    primitives: Vec<&'r Primitive>,
    /// For each cell, the primitives that hold it. Empty if there are none at all.
    watchers: Vec<Vec<usize>>,
    due: VecDeque<usize>,
    is_due: Vec<bool>,
}

impl<'r> Agenda<'r> {
    pub fn new(primitives: &'r [Primitive], cells: usize) -> Self {
        let primitives: Vec<_> = primitives.iter().filter(|own| !own.only_makes_peers()).collect();
        let count = primitives.len();
        let mut watchers = vec![Vec::new(); if count == 0 { 0 } else { cells }];
        for (index, primitive) in primitives.iter().enumerate() {
            primitive.cells.iter().for_each(|&cell| watchers[cell].push(index));
        }
        Self { primitives, watchers, due: (0..count).collect(), is_due: vec![true; count] }
    }

    #[inline]
    pub fn note_change(&mut self, cell: Cell) {
        for &index in self.watchers.get(cell).into_iter().flatten() {
            if !std::mem::replace(&mut self.is_due[index], true) {
                self.due.push_back(index);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty()
    }

    pub fn take(&mut self) -> Option<&'r Primitive> {
        let index = self.due.pop_front()?;
        self.is_due[index] = false;
        Some(self.primitives[index])
    }
}
