//! The events of the turn that is being played, in the order in which they happen.

use super::{
    event::{Event, Happening},
    roll::Roll,
    subject::Subject,
};
use crate::model::clock::Moment;

pub struct TurnLog {
    now: Moment,
    events: Vec<Event>,
}

impl TurnLog {
    pub fn new(now: Moment) -> Self {
        Self { now, events: Vec::new() }
    }

    pub fn record(&mut self, subject: Subject, what: Happening, roll: Option<Roll>) {
        self.events.push(Event { at: self.now, subject, what, roll });
    }

    pub fn extend(&mut self, events: Vec<Event>) {
        self.events.extend(events);
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn into_events(self) -> Vec<Event> {
        self.events
    }
}
