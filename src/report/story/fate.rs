//! What became of a dispatch, in a sentence or two.

use std::collections::BTreeMap;

use adjutant_rules::{
    log::{
        event::{Happening, Implementation, RideFate},
        roll::RollName,
    },
    model::{
        clock::{Moment, Turn},
        figures::Execution,
        forces::Roster,
        text::count,
    },
};

use super::Filed;

/// "2 hours 20 minutes"
pub fn duration(minutes: i64) -> String {
    match (minutes / 60, minutes % 60) {
        (0, minutes) => count(minutes, "minute"),
        (hours, 0) => count(hours, "hour"),
        (hours, minutes) => format!("{} {}", count(hours, "hour"), count(minutes, "minute")),
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Journey {
    NeverLeft,
    Spoken,
    Arrived(Moment),
    OnTheRoad,
    Killed,
    Captured,
    Undeliverable,
}

impl Journey {
    pub fn is_lost(self) -> bool {
        matches!(self, Self::Killed | Self::Captured | Self::Undeliverable)
    }
}

impl Filed {
    pub(super) fn journey(&self, last: Turn) -> Journey {
        let (mut copies, mut lost) = (BTreeMap::new(), Journey::NeverLeft);
        for event in &self.events {
            match event.what {
                // After a reply has left, this is the reply's fate.
                Happening::Reply { .. } => break,
                Happening::Undeliverable => return Journey::Undeliverable,
                Happening::Ride { step: RollName::Courier(number), arrives: Some(arrives), .. }
                | Happening::Retimed { step: RollName::Courier(number), arrives } => {
                    copies.insert(number, arrives);
                }
                Happening::Ride { step: RollName::Courier(_), fate: RideFate::Captured, .. } => {
                    lost = Journey::Captured
                }
                Happening::Ride { step: RollName::Courier(_), .. } if lost != Journey::Captured => {
                    lost = Journey::Killed
                }
                _ => {}
            }
        }
        match copies.into_values().min() {
            _ if self.dispatch.heard || self.dispatch.in_person && !self.events.is_empty() => Journey::Spoken,
            Some(arrives) if arrives.turn > last => Journey::OnTheRoad,
            Some(arrives) => Journey::Arrived(arrives),
            None => lost,
        }
    }

    /// Also says whether it miscarried.
    pub(super) fn fate(&self, last: Turn, forces: &Roster) -> (String, bool) {
        let journey = self.journey(last);
        let mut words = vec![match journey {
            _ if self.is_cancelled => "Its writer sent a later order in its place.".to_owned(),
            Journey::NeverLeft => "It had not left when the game ended.".to_owned(),
            Journey::Spoken => "It was said in person.".to_owned(),
            Journey::Arrived(at) => match at.time.minutes_since(self.dispatch.sent.time) {
                ..=0 => "It arrived at once.".to_owned(),
                minutes => format!("It arrived at {}, after {}.", at.time.clock(), duration(minutes)),
            },
            Journey::OnTheRoad => "It was still on the road when the game ended.".to_owned(),
            Journey::Killed => "It never arrived: the courier was killed.".to_owned(),
            Journey::Captured => "It never arrived: the courier was captured.".to_owned(),
            Journey::Undeliverable => "Nobody was left to read it.".to_owned(),
        }];
        let mut has_miscarried = journey.is_lost();
        let mut has_replied = false;
        for event in &self.events {
            has_replied |= matches!(event.what, Happening::Ride { step: RollName::Reply, .. });
            let (said, is_amiss) = match &event.what {
                Happening::Captured { by: Some(captor) } if has_replied => {
                    (format!("{} of the enemy read the reply.", forces.name(captor)), false)
                }
                Happening::Captured { by: Some(captor) } => {
                    (format!("{} of the enemy read it.", forces.name(captor)), true)
                }
                Happening::Implementation { result: Implementation::Delayed, implemented: Some(at) } => {
                    (format!("He put it off until {}.", at.time.clock()), true)
                }
                Happening::Implementation { result: Implementation::Ignored, .. } => {
                    ("He ignored it.".to_owned(), true)
                }
                Happening::Implementation { result: Implementation::Verify, .. } | Happening::Unclear => {
                    ("He sent to ask what was meant.".to_owned(), true)
                }
                Happening::Displaced { by, .. } => {
                    (format!("It gave way to an order from {}.", forces.name(by)), false)
                }
                Happening::Execution { result, account, .. } => match result {
                    Execution::AsWritten => ("He carried it out as written.".to_owned(), false),
                    Execution::Inspired => ("He carried it out with a will.".to_owned(), false),
                    Execution::Waver => ("He wavered.".to_owned(), true),
                    Execution::Blunder => ("He blundered.".to_owned(), true),
                    Execution::Panic => {
                        (format!("He panicked. {}", account.as_deref().unwrap_or_default()), true)
                    }
                },
                Happening::Blunder { mistake } => (mistake.clone(), true),
                Happening::Ride { step: RollName::Reply, arrives: None, .. } => {
                    ("The reply was lost.".to_owned(), false)
                }
                _ => continue,
            };
            words.push(said);
            has_miscarried |= is_amiss;
        }
        (words.join(" "), has_miscarried)
    }
}
