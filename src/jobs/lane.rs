//! One game's share of the machine.

use std::{
    collections::VecDeque,
    sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError},
};

use async_task::Runnable;
use tokio::{runtime::Handle, sync::Semaphore};

/// Two at least, so that a game's pages are served while its turn is played.
pub(super) static THREADS: LazyLock<usize> =
    LazyLock::new(|| std::thread::available_parallelism().map_or(2, |cores| (cores.get() / 2).max(2)));
pub(super) const READERS: usize = 4;

pub(super) struct Lane {
    queue: Mutex<Queue>,
    pub readers: Arc<Semaphore>,
}

#[derive(Default)]
struct Queue {
    /// Each runs its job as far as the next thing that it must wait for.
    steps: VecDeque<Runnable>,
    threads: usize,
}

impl Default for Lane {
    fn default() -> Self {
        Self { queue: Mutex::default(), readers: Arc::new(Semaphore::new(READERS)) }
    }
}

impl Lane {
    pub fn push(self: &Arc<Self>, step: Runnable, runtime: &Handle) {
        let mut queue = self.queue();
        if queue.threads == *THREADS {
            return queue.steps.push_back(step);
        }
        queue.threads += 1;
        drop(queue);
        let lane = self.clone();
        runtime.spawn_blocking(move || {
            step.run();
            while let Some(next) = lane.next_or_leave() {
                next.run();
            }
        });
    }

    fn next_or_leave(&self) -> Option<Runnable> {
        let mut queue = self.queue();
        let next = queue.steps.pop_front();
        queue.threads -= usize::from(next.is_none());
        next
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
