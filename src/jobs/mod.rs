//! Where work runs. Every request and every worker is a job, and no job runs on the threads that
//! serve the sockets and the write lock. The jobs of one game share a lane, so that however much
//! that game asks for, the others have their turn at the processor and the database.

mod lane;
mod per_game;

use std::sync::{
    Arc, LazyLock, Mutex, PoisonError, Weak,
    atomic::{AtomicUsize, Ordering},
};

pub use async_task::Task;
pub use per_game::PerGame;
use tokio::{runtime::Handle, sync::OwnedSemaphorePermit};
use tracing::Instrument;

use self::lane::Lane;

static LANES: LazyLock<PerGame<Lane>> = LazyLock::new(PerGame::default);

tokio::task_local! {
    static JOB: Arc<Job>;
}

#[derive(Default)]
struct Job {
    lane: Arc<Lane>,
    /// Above zero while it has the write lock or waits for it.
    write_claims: Arc<AtomicUsize>,
    reader: Mutex<Weak<OwnedSemaphorePermit>>,
}

impl Job {
    fn current() -> Option<Arc<Self>> {
        JOB.try_with(Arc::clone).ok()
    }

    fn is_writing(&self) -> bool {
        self.write_claims.load(Ordering::SeqCst) > 0
    }

    fn start<T: Send + 'static>(self, work: impl Future<Output = T> + Send + 'static) -> Task<T> {
        let (job, runtime) = (Arc::new(self), Handle::current());
        let work = JOB.scope(job.clone(), Box::pin(work.in_current_span()));
        let schedule = move |step: async_task::Runnable| {
            // Every game waits for the holder of the write lock, so he waits for nobody.
            if job.is_writing() {
                runtime.spawn_blocking(|| step.run());
            } else {
                job.lane.push(step, &runtime);
            }
        };
        let (first_step, task) = async_task::Builder::new().propagate_panic(true).spawn(|()| work, schedule);
        first_step.schedule();
        task
    }
}

/// Starts a job in a game's lane, or with no game in a lane of its own. Dropping the task ends it.
pub fn start<T: Send + 'static>(
    game: Option<&str>,
    work: impl Future<Output = T> + Send + 'static,
) -> Task<T> {
    Job { lane: game.map(|game| LANES.of(game)).unwrap_or_default(), ..Job::default() }.start(work)
}

/// Starts a job that helps the present one, in its lane.
pub fn start_beside<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Task<T> {
    let Some(job) = Job::current() else { return start(None, work) };
    let write_claims = if job.is_writing() { job.write_claims.clone() } else { Arc::default() };
    Job { lane: job.lane.clone(), write_claims, ..Job::default() }.start(work)
}

/// Does work that goes on to its end even if the caller gives up. Gives nothing if it panicked.
pub async fn see_through<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> Option<T> {
    let (done, result) = tokio::sync::oneshot::channel();
    start_beside(async move { drop(done.send(work.await)) }).detach();
    result.await.ok()
}

pub fn is_writing() -> bool {
    Job::current().is_some_and(|job| job.is_writing())
}

/// Marks the present job as one that has the write lock, or waits for it.
pub struct WriteClaim(Arc<AtomicUsize>);

impl WriteClaim {
    pub fn make() -> Self {
        let claims = Job::current().map(|job| job.write_claims.clone()).unwrap_or_default();
        claims.fetch_add(1, Ordering::SeqCst);
        Self(claims)
    }
}

impl Drop for WriteClaim {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::SeqCst);
    }
}

/// One of the reading connections that a game may have at once.
pub struct ReadShare {
    _permit: Option<Arc<OwnedSemaphorePermit>>,
}

impl ReadShare {
    /// A job that has a share already, or the write lock, must not wait for those who wait for it.
    pub async fn take() -> Self {
        let Some(job) = Job::current().filter(|job| !job.is_writing()) else { return Self { _permit: None } };
        let held = || job.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let mut permit = held().upgrade();
        if permit.is_none() {
            permit = job.lane.readers.clone().acquire_owned().await.ok().map(Arc::new);
            *held() = permit.as_ref().map(Arc::downgrade).unwrap_or_default();
        }
        Self { _permit: permit }
    }
}

#[cfg(test)]
mod tests;
