//! The answer to a player's mail: what was understood, what was refused, and why.

use adjutant_rules::{
    model::{personal_action::PersonalAction, text},
    orders::{route::Leg, writing::couriers_left},
    state::{dispatch::Dispatch, knowledge::Friend, route::Stop},
};

use super::{Body, Mail, Section, blank_order, titled};
use crate::report::{
    Desk, DispatchCard, capitalised,
    player::{personal_action, route},
};

const HELP: &str = include_str!("../../../templates/mail/help.txt");
const HELP_WITH_STEPS: &str = include_str!("../../../templates/mail/help-steps.txt");

#[derive(Default)]
pub struct Answer {
    pub taken: Vec<Dispatch>,
    /// All else that was done, and warnings.
    pub understood: Vec<String>,
    pub refused: Vec<String>,
    /// Why the moderator should look at the mail.
    pub held: Option<String>,
    /// His greeting and signature.
    pub left_out: String,
    pub struck: String,
    pub wants_help: bool,
}

impl Answer {
    /// In a few lines, for the moderator who pasted the mail.
    pub fn summary(&self) -> String {
        let taken = self
            .taken
            .iter()
            .map(|dispatch| format!("The {} to {} is taken.", dispatch.kind, dispatch.to_name));
        self.refused
            .iter()
            .cloned()
            .chain(taken)
            .chain(self.understood.iter().cloned())
            .collect::<Vec<_>>()
            .join(" ")
    }

    pub fn body(&self, desk: &Desk, standing: &Standing, legs: &[Leg], in_reply_to: Option<String>) -> Body {
        let subject = match (self.refused.is_empty(), self.taken.is_empty() && self.understood.is_empty()) {
            (true, _) => "your mail is understood",
            (false, true) => "your mail was NOT acted on",
            (false, false) => "part of your mail was NOT acted on",
        };
        let taken = |dispatch: &Dispatch| {
            let slip = DispatchCard::sent(dispatch, desk.view.now);
            DispatchCard { title: format!("{} taken", slip.title), ..slip }
        };
        let left_out = [("a greeting or signature", &self.left_out), ("struck out", &self.struck)]
            .into_iter()
            .filter(|(_, words)| !words.is_empty())
            .map(|(why, words)| format!("Left out, as {why}: “{words}”"));
        let mut sections = vec![
            Section { title: "Not done", paragraphs: self.refused.clone(), ..Section::default() },
            Section {
                title: "Understood",
                paragraphs: self.understood.iter().cloned().chain(left_out).collect(),
                slips: self.taken.iter().map(taken).collect(),
                pictures: Vec::new(),
            },
            standing.section(desk, legs),
        ];
        if self.wants_help {
            sections.push(Section {
                title: "Help",
                paragraphs: std::iter::once(HELP)
                    .chain(desk.is_built_in.then_some(HELP_WITH_STEPS))
                    .flat_map(|help| help.trim().split("\n\n"))
                    .map(str::to_owned)
                    .chain(personal_action::help(desk))
                    .collect(),
                ..Section::default()
            });
            sections.push(officers(desk, desk.view.friends.iter().collect()));
        }
        let body = titled(&desk.heading, subject);
        Body {
            sections,
            blank_order: Some(blank_order(desk, "")),
            mail: Mail { is_answer: true, in_reply_to, ..body.mail },
            ..body
        }
    }
}

/// All that a player has given for the turn so far.
pub struct Standing {
    pub written: Vec<Dispatch>,
    pub route: Vec<Stop>,
    pub conduct: PersonalAction,
}

impl Standing {
    pub(super) fn section(&self, desk: &Desk, legs: &[Leg]) -> Section {
        let Self { written, route: stops, conduct } = self;
        let plan = route::in_words(desk, stops, legs);
        let ride = (!plan.is_empty()).then(|| format!("You ride to:\n{}", plan.join("\n")));
        let line = |dispatch: &Dispatch| {
            format!(
                "{} to {}: “{}”",
                capitalised(&dispatch.kind.to_string()),
                dispatch.to_name,
                text::beginning(&dispatch.text)
            )
        };
        let left = text::count(couriers_left(&desk.view, desk.view.now, written), "courier");
        let done = if desk.holder.as_ref().is_some_and(|holder| holder.done) {
            "You are done"
        } else {
            "You have not said that you are done"
        };
        let list = if written.is_empty() {
            "No dispatch.".to_owned()
        } else {
            written.iter().map(line).collect::<Vec<_>>().join("\n")
        };
        let state = desk.heading.is_open().then(|| format!("You have {left} left. {done}."));
        Section {
            title: "What stands for this turn",
            paragraphs: std::iter::once(list)
                .chain(ride)
                .chain(personal_action::in_words(desk, conduct))
                .chain(state)
                .collect(),
            ..Section::default()
        }
    }
}

pub(super) fn officers(desk: &Desk, friends: Vec<&Friend>) -> Section {
    let line = |friend: &&Friend| {
        format!("{}: at {}, {}", friend.label(), friend.as_of.time.clock(), desk.place(friend.hex))
    };
    let list = friends.iter().map(line).collect::<Vec<_>>().join("\n");
    Section {
        title: "Officers, as you last knew them",
        paragraphs: Some(list).filter(|list| !list.is_empty()).into_iter().collect(),
        ..Section::default()
    }
}
