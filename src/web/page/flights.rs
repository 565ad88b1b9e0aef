//! A double click acts once: the second post waits for the first, and gets its answer.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use tokio::sync::OnceCell;

use super::{Done, Posted};
use crate::{app::Error, jobs};

const REMEMBERED: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Flights(Mutex<Recent>);

type Flight = Arc<OnceCell<Done>>;

#[derive(Default)]
struct Recent {
    by_key: HashMap<String, Flight>,
    /// Oldest first, so that a post need not look through all the others.
    started: VecDeque<(Instant, String)>,
}

impl Recent {
    fn join(&mut self, key: &str) -> Flight {
        while let Some((_, old)) = self.started.pop_front_if(|(started, _)| started.elapsed() >= REMEMBERED) {
            if self.by_key.get(&old).is_some_and(|flight| Arc::strong_count(flight) > 1) {
                self.started.push_back((Instant::now(), old));
            } else {
                self.by_key.remove(&old);
            }
        }
        let flight = self.by_key.entry(key.to_owned()).or_insert_with(|| {
            self.started.push_back((Instant::now(), key.to_owned()));
            Flight::default()
        });
        flight.clone()
    }
}

impl Flights {
    /// A refusal is not remembered, since it changed nothing.
    pub async fn once(&self, key: &str, act: impl Future<Output = Posted> + Send + 'static) -> Posted {
        let flight = self.0.lock().unwrap_or_else(PoisonError::into_inner).join(key);
        // The second click makes the browser drop the first request, whose work must still finish.
        let finished = jobs::see_through(async move { flight.get_or_try_init(|| act).await.cloned() }).await;
        finished.ok_or_else(|| Error::Internal(anyhow::anyhow!("it panicked")))?
    }
}
