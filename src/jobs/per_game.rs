//! Something that each game has one of, for as long as anybody is using it.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError, Weak},
};

#[derive(Default)]
pub struct PerGame<T>(Mutex<HashMap<String, Weak<T>>>);

impl<T: Default> PerGame<T> {
    pub fn of(&self, game: &str) -> Arc<T> {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(game).and_then(Weak::upgrade).unwrap_or_else(|| {
            all.retain(|_, other| other.strong_count() > 0);
            let made = Arc::default();
            all.insert(game.to_owned(), Arc::downgrade(&made));
            made
        })
    }
}
