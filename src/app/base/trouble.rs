//! Why some work that goes on by itself failed the last time, for a page to show.

use std::sync::{Mutex, PoisonError};

#[derive(Default)]
pub struct Trouble(Mutex<Option<String>>);

impl Trouble {
    pub fn note(&self, tried: &anyhow::Result<()>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) =
            tried.as_ref().err().map(|why| format!("{why:#}"));
    }

    pub fn get(&self) -> Option<String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
