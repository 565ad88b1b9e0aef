//! All that one officer may be shown.

use std::sync::Arc;

use adjutant_rules::{
    model::{
        clock::{Moment, State, Turn},
        figures::Rules,
        intent::Intent,
        map::{Hex, Map},
        personal_action::PersonalAction,
        side::Side,
        stakes::Objective,
    },
    state::{
        dispatch::{Delivery, Dispatch, Kind},
        route::Stop,
        view::{Returns, View},
    },
};
use chrono::{DateTime, Utc};
use chrono_tz::Tz;

use super::read_back::steps_line;
use crate::{
    report::{
        Note,
        wording::{Worded, stakes::side_name, steps},
    },
    schedule,
};

/// The game's clock and deadline, which head every page and mail.
#[derive(Clone)]
pub struct Heading {
    pub id: String,
    pub name: String,
    pub state: State,
    pub now: Moment,
    /// Only while it is running.
    pub deadline: Option<DateTime<Utc>>,
    /// That deadline is this turn's own, and not the schedule's.
    pub has_moved_deadline: bool,
    pub closes_early: bool,
    /// The turn is open only to the moderator, in the middle of a batch of opening turns.
    pub is_mid_batch: bool,
    pub paused: bool,
    /// It was restored or imported, and waits to be let go on.
    pub held: bool,
    /// The address of its host, if it is sealed.
    pub host: Option<String>,
    pub zone: Tz,
    /// The path of the feed of its deadlines.
    pub calendar: String,
    /// By which the dice can be checked, once the end has made the secret known.
    pub secret_hash: String,
}

impl Heading {
    pub fn is_sealed(&self) -> bool {
        self.host.is_some()
    }

    pub fn is_open(&self) -> bool {
        self.state == State::Open
    }

    /// To be said beside every deadline.
    pub fn early_closing(&self) -> Option<&'static str> {
        self.closes_early.then_some("The turn closes early, as soon as every player is done.")
    }

    /// Pages and mail both use this, so they cannot disagree.
    pub fn status(&self) -> String {
        match (self.state, self.deadline) {
            (State::Setup, _) => "The game has not started.".to_owned(),
            (State::Ended, _) => "The game has ended.".to_owned(),
            (State::Closed, _) => "The turn is closed.".to_owned(),
            (State::Open, _) if self.is_mid_batch => {
                "No orders are taken until this batch of turns ends.".to_owned()
            }
            (State::Open, Some(deadline)) => {
                let due = format!("Orders are due by {}.", schedule::in_words(deadline, self.zone));
                self.early_closing().map_or_else(|| due.clone(), |early| format!("{due} {early}"))
            }
            (State::Open, None) if self.paused => {
                "The schedule is paused, so there is no deadline.".to_owned()
            }
            (State::Open, None) if self.closes_early => {
                "There is no deadline: the turn closes as soon as every player is done.".to_owned()
            }
            (State::Open, None) => "Orders are taken until the turn is closed.".to_owned(),
        }
    }
}

/// The player in the seat.
pub struct Holder {
    pub seat: String,
    pub email: String,
    /// The time zone that he has chosen for himself.
    pub zone: Option<String>,
    pub done: bool,
}

/// Who is looking at a desk.
#[derive(Clone, Copy, PartialEq)]
pub enum Viewer {
    Player,
    Moderator,
    Observer,
}

pub struct Desk {
    pub heading: Heading,
    pub holder: Option<Holder>,
    pub view: View,
    pub returns: Returns,
    pub side: Side,
    /// The place of his side among the sides, which gives its colour.
    pub side_place: usize,
    /// Without their briefings.
    pub sides: Vec<Side>,
    pub is_built_in: bool,
    /// As they were held at the start.
    pub objectives: Vec<Objective>,
    pub last_turn: Option<Turn>,
    pub map: Arc<Map>,
    pub rules: Arc<Rules>,
    /// What this turn's report brought, and what has been said to him since.
    pub news: Vec<Delivery>,
    pub notes: Vec<Note>,
    pub viewer: Viewer,
}

/// An officer's own papers. A sent dispatch shows nothing of its fate.
pub struct Correspondence {
    pub inbox: Vec<Delivery>,
    pub sent: Vec<Dispatch>,
    /// Cancelled this turn by his own later order.
    pub cancelled: Vec<Dispatch>,
    /// Written for turns that were rewound.
    pub shelved: Vec<Dispatch>,
    /// The route that he will ride this turn.
    pub route: Vec<Stop>,
    pub conduct: PersonalAction,
}

impl Desk {
    /// Who holds an objective now is for him to find out.
    pub fn stakes(&self) -> Vec<String> {
        let objective = |objective: &Objective| {
            let holder = objective.side.as_ref().map_or("neither side".to_owned(), |side| {
                format!("the {} side", side_name(side, &self.sides))
            });
            format!("{}: held at the start by {holder}.", objective.words())
        };
        let last = self.last_turn.map(|last| format!("The last turn is turn {last}."));
        last.into_iter().chain(self.objectives.iter().map(objective)).collect()
    }

    pub fn path(&self) -> String {
        format!("/games/{}/forces/{}", self.heading.id, self.view.own.id)
    }

    /// What his browser keeps unsaved words under, so that a seat's next holder does not find them.
    pub fn draft_scope(&self) -> String {
        self.holder.as_ref().map_or_else(|| self.path(), |holder| holder.seat.clone())
    }

    pub fn may_write(&self) -> bool {
        self.heading.is_open() && self.viewer != Viewer::Observer
    }

    /// One who is off the field can still ask the moderator, and say that he is done.
    pub fn may_command(&self) -> bool {
        self.may_write() && !self.view.is_off_map
    }

    /// What he is told of the steps of his own order, on the battlefield that has a use for them.
    pub fn steps(&self, kind: Option<Kind>, intent: Option<&Intent>) -> Option<String> {
        let words =
            || intent.map(|intent| steps::in_words(intent, &self.view, &self.map)).unwrap_or_default();
        (self.is_built_in && kind == Some(Kind::Order)).then(|| steps_line(&words()))
    }

    pub fn officer(&self) -> String {
        self.view.own.label()
    }

    pub fn briefings(&self) -> Vec<String> {
        self.side
            .briefing
            .iter()
            .chain(&self.view.briefing)
            .map(|briefing| briefing.trim().to_owned())
            .collect()
    }

    /// "in hex 41,44, at Round Forest"
    pub fn place(&self, hex: Hex) -> String {
        self.map
            .describe(hex)
            .map_or_else(|| format!("in hex {hex}"), |place| format!("in hex {hex}, {place}"))
    }
}
