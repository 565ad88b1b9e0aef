//! The time of day, which a test can set.

use std::sync::Arc;

use chrono::Utc;

use crate::store::Time;

#[derive(Clone)]
pub struct Clock(Arc<dyn Fn() -> Time + Send + Sync>);

impl Clock {
    pub fn new(now: impl Fn() -> Time + Send + Sync + 'static) -> Self {
        Self(Arc::new(now))
    }

    pub fn real() -> Self {
        Self::new(Utc::now)
    }

    pub fn now(&self) -> Time {
        (self.0)()
    }
}
