//! Limits on work, progress, and cancellation.
//!
//! Limits count units of work and never time, so that results repeat on any machine.

use crate::error::{Error, Result};

/// Units of work between two calls of the watcher.
const WORK_PER_POLL: u64 = 32;

/// Called often with the progress so far. Returning false cancels the work.
pub type Watcher<'a> = &'a dyn Fn(u64) -> bool;

/// Every loop that can run long calls [`spend`](Self::spend). A unit of work is about one node
/// of a search, and must stay well under a millisecond on the largest board.
pub struct Budget<'a> {
    spent: u64,
    limit: u64,
    next_poll: u64,
    done: u64,
    threads: usize,
    watcher: Watcher<'a>,
}

impl<'a> Budget<'a> {
    pub fn unlimited() -> Self {
        Self::watched(&|_| true)
    }

    pub fn watched(watcher: Watcher<'a>) -> Self {
        Self { spent: 0, limit: u64::MAX, next_poll: WORK_PER_POLL, done: 0, threads: 1, watcher }
    }

    #[inline]
    pub fn spend(&mut self, work: u64) -> Result<()> {
        self.spent += work;
        if self.spent > self.limit {
            return Err(Error::OverBudget);
        }
        if self.spent >= self.next_poll { self.poll() } else { Ok(()) }
    }

    /// Calls the watcher without counting any work.
    pub fn poll(&mut self) -> Result<()> {
        self.next_poll = self.spent + WORK_PER_POLL;
        if (self.watcher)(self.done) { Ok(()) } else { Err(Error::Cancelled) }
    }

    /// Sets the progress that the watcher is given: solutions counted, puzzles solved, steps taken.
    pub fn report(&mut self, done: u64) {
        self.done = done;
    }

    /// Lets a long search use up to `threads` threads. Its result and its work stay the same.
    pub fn allow_threads(&mut self, threads: usize) {
        self.threads = threads;
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// A budget with the same watcher, whose work is not counted here.
    pub fn unmetered(&self) -> Self {
        Self { done: self.done, ..Self::watched(self.watcher) }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Runs `task` on at most `work` more units. `None` means that they ran out.
    pub fn within<T>(
        &mut self,
        work: u64,
        task: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        let outer_limit = self.limit;
        self.limit = outer_limit.min(self.spent.saturating_add(work));
        let outcome = task(self);
        self.limit = outer_limit;
        match outcome {
            Err(Error::OverBudget) if self.spent <= outer_limit => Ok(None),
            other => other.map(Some),
        }
    }
}
