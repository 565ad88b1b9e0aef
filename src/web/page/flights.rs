//! A double click acts once: the second post waits for the first, and gets its answer.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use tokio::sync::OnceCell;

use super::{Done, Posted};
use crate::app::Error;

const REMEMBERED: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Flights(Mutex<HashMap<String, Flight>>);

type Flight = (Instant, Arc<OnceCell<Done>>);

impl Flights {
    /// A refusal is not remembered, since it changed nothing.
    pub async fn once(&self, key: &str, act: impl Future<Output = Posted> + Send + 'static) -> Posted {
        let flight = {
            let mut flights = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            flights.retain(|_, (started, flight)| {
                started.elapsed() < REMEMBERED || Arc::strong_count(flight) > 1
            });
            flights.entry(key.to_owned()).or_insert_with(|| (Instant::now(), Arc::default())).1.clone()
        };
        // The second click makes the browser drop the first request, whose work must still finish.
        let finished = tokio::spawn(async move { flight.get_or_try_init(|| act).await.cloned() }).await;
        finished.map_err(|why| Error::Internal(why.into()))?
    }
}
