//! A game's deadlines as an iCalendar feed.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus};

use super::Heading;

pub fn feed(game: &Heading, foreseen: &[DateTime<Utc>], base_url: &str, now: DateTime<Utc>) -> String {
    let event = |time: DateTime<Utc>, uid: String, summary: String, status: EventStatus| {
        let mut event = Event::new();
        if let Some(early) = game.early_closing() {
            event.description(early);
        }
        let or_sooner = if game.closes_early { ", or sooner if all are done" } else { "" };
        event
            .uid(&format!("{uid}-{}@adjutant", game.id))
            .timestamp(now)
            .starts(time)
            .ends(time)
            .status(status);
        event
            .summary(&format!("{}: {summary}{or_sooner}", game.name))
            .url(&format!("{base_url}/games/{}", game.id))
            .done()
    };
    let mut calendar = Calendar::new();
    calendar.name(&game.name).ttl(&chrono::Duration::hours(1));
    // Its UID is the turn's, so that an extension moves the entry instead of adding one.
    let turn = game.now.turn;
    calendar.extend(game.deadline.map(|time| {
        event(time, format!("turn-{turn}"), format!("orders due for turn {turn}"), EventStatus::Confirmed)
    }));
    calendar.extend(foreseen.iter().map(|&time| {
        event(time, time.timestamp().to_string(), "likely deadline".to_owned(), EventStatus::Tentative)
    }));
    calendar.to_string()
}
