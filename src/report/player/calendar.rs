//! A game's deadlines as an iCalendar feed.

use chrono::{DateTime, Utc};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus, Property};

use crate::report::Heading;

const END: &str = "END:VCALENDAR";
/// A calendar must have a component (RFC 5545, section 3.6), and this one shows nothing.
const NOTHING: &str = "BEGIN:VTIMEZONE\r\nTZID:UTC\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000\r\n\
                       TZOFFSETFROM:+0000\r\nTZOFFSETTO:+0000\r\nEND:STANDARD\r\nEND:VTIMEZONE\r\n";
const MOST_OCTETS: usize = 75;

/// A deadline is an event with a start and no end, which takes no time.
pub fn feed(game: &Heading, foreseen: &[DateTime<Utc>], base_url: &str, now: DateTime<Utc>) -> String {
    let event = |time: DateTime<Utc>, uid: String, summary: String, status: EventStatus| {
        let mut event = Event::new();
        if let Some(early) = game.early_closing() {
            event.description(early);
        }
        let or_sooner = if game.closes_early { ", or sooner if all are done" } else { "" };
        event.uid(&format!("{uid}-{}@adjutant", game.id)).timestamp(now).starts(time).status(status);
        event
            .summary(&format!("{}: {summary}{or_sooner}", game.name))
            .url(&format!("{base_url}/games/{}", game.id))
            .done()
    };
    let mut calendar = Calendar::new();
    // Only what is marked as text has its commas escaped.
    calendar.append_property(Property::new("NAME", &game.name).add_parameter("VALUE", "TEXT").done());
    calendar.append_property(Property::new("X-WR-CALNAME", &game.name)).ttl(&chrono::Duration::hours(1));
    // Its UID is the turn's, so that an extension moves the entry instead of adding one.
    let turn = game.now.turn;
    calendar.extend(game.deadline.map(|time| {
        event(time, format!("turn-{turn}"), format!("orders due for turn {turn}"), EventStatus::Confirmed)
    }));
    calendar.extend(foreseen.iter().map(|&time| {
        event(time, time.timestamp().to_string(), "likely deadline".to_owned(), EventStatus::Tentative)
    }));
    let filler = if calendar.components.is_empty() { NOTHING } else { "" };
    let written = calendar.to_string();
    written
        .lines()
        .map(|line| if line == END { format!("{filler}{END}\r\n") } else { folded(line) })
        .collect()
}

/// The library lets the last part of a folded line run one octet over.
fn folded(line: &str) -> String {
    match line.split_at(line.floor_char_boundary(MOST_OCTETS)) {
        (all, "") => format!("{all}\r\n"),
        (start, rest) => format!("{start}\r\n {rest}\r\n"),
    }
}
