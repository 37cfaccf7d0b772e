//! A stream of tasks on threads. Only the calling thread talks to the budget's watcher, as Emacs
//! requires.

use std::collections::{BTreeMap, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::channel;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use crate::budget::Budget;
use crate::error::Result;
use crate::memory::has_room;

pub const MAX_THREADS: usize = 256;

/// The address space that a thread takes: its stack, and a heap that the C library sets aside.
const BYTES_PER_THREAD: usize = 72 << 20;

/// How long the calling thread waits for the others before it gives the watcher a turn.
const WAIT: Duration = Duration::from_millis(2);

/// How many items may be under way, besides two for each thread. It bounds the memory in use.
const AHEAD: usize = 64;

/// As many of `threads` as memory has room for, the calling one included. Start the others with
/// [`thread::Builder`], which returns an error where [`thread::spawn`] would panic.
pub fn affordable(mut threads: usize) -> usize {
    while threads > 1 && !has_room(threads.saturating_mul(BYTES_PER_THREAD)) {
        threads /= 2;
    }
    threads
}

/// Runs `task` on each item that `produce` makes, and gives `consume` the results in order.
/// The calling thread does both of those, and in between is one of the `threads`.
///
/// The others last for the whole stream, as a system can be slow to give a new thread a core.
pub fn stream<I: Send, T: Send>(
    threads: usize,
    budget: &mut Budget,
    mut produce: impl FnMut(&mut Budget) -> Result<Option<I>>,
    task: impl Fn(I, &mut Budget) -> Result<T> + Sync,
    mut consume: impl FnMut(T, &mut Budget) -> Result<()>,
) -> Result<()> {
    let threads = affordable(threads);
    let queue = Queue { items: Mutex::new(Some(VecDeque::new())), changed: Condvar::new() };
    let (sender, outcomes) = channel();
    let work = || {
        let is_open = |_| queue.lock().is_some();
        let budget = &mut Budget::watched(&is_open);
        while let Some((index, item)) = queue.wait_for_item() {
            let outcome = catch_unwind(AssertUnwindSafe(|| task(item, budget)));
            sender.send((index, outcome)).expect("the receiver outlives the threads");
        }
    };
    thread::scope(|scope| {
        let _close = CloseOnDrop(&queue);
        let (mut produced, mut consumed, mut results) = (0, 0, BTreeMap::new());
        loop {
            while produced - consumed < AHEAD + 2 * threads
                && let Some(item) = produce(budget)?
            {
                queue.push((produced, item));
                if (1..threads).contains(&produced) {
                    // If the system refuses a thread, the others do its share.
                    drop(thread::Builder::new().spawn_scoped(scope, work));
                }
                produced += 1;
            }
            if consumed == produced {
                return Ok(());
            }
            let next = match queue.pop() {
                Some((index, item)) => Some((index, Ok(task(item, budget)))),
                None => outcomes.recv_timeout(WAIT).ok(),
            };
            for (index, outcome) in next.into_iter().chain(outcomes.try_iter()) {
                results.insert(index, outcome.unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            while let Some(result) = results.remove(&consumed) {
                consume(result, budget)?;
                consumed += 1;
            }
            budget.poll()?;
        }
    })
}

/// The items that no thread has taken yet, or `None` once the stream has ended.
struct Queue<I> {
    items: Mutex<Option<VecDeque<I>>>,
    changed: Condvar,
}

impl<I> Queue<I> {
    fn lock(&self) -> MutexGuard<'_, Option<VecDeque<I>>> {
        self.items.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn push(&self, item: I) {
        self.lock().as_mut().expect("the stream has not ended").push_back(item);
        self.changed.notify_one();
    }

    fn pop(&self) -> Option<I> {
        self.lock().as_mut()?.pop_front()
    }

    fn wait_for_item(&self) -> Option<I> {
        let is_empty =
            |items: &mut Option<VecDeque<I>>| items.as_ref().is_some_and(VecDeque::is_empty);
        self.changed.wait_while(self.lock(), is_empty).ok()?.as_mut()?.pop_front()
    }
}

/// Stops the other threads however the calling one leaves: by result, quit or panic.
struct CloseOnDrop<'q, I>(&'q Queue<I>);

impl<I> Drop for CloseOnDrop<'_, I> {
    fn drop(&mut self) {
        *self.0.lock() = None;
        self.0.changed.notify_all();
    }
}
