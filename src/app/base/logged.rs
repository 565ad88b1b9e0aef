//! A ruling as it enters the log.

use adjutant_rules::log::ruling::Ruling;

use super::lifecycle::checks::At;
use crate::{
    secret,
    store::{Time, games::Game, rulings::Logged},
};

impl Logged {
    pub(in crate::app) fn new(game: &Game, ruling: Ruling, by: &str, now: Time) -> Self {
        Self {
            id: secret::id(),
            turn: game.turn,
            corrects: ruling.is_of_the_field() && game.at() == At::Start,
            ruling,
            about: None,
            original: None,
            reason: None,
            made_by: by.to_owned(),
            made_at: now,
            undone_at: None,
            shelved: false,
        }
    }
}
