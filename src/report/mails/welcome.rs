//! The mail to somebody who takes a seat in a game that is under way.

use adjutant_rules::state::{dispatch::Dispatch, route::Stop};

use super::{Body, Section, Standing, invitation};
use crate::report::{Desk, DispatchCard, Report, player::personal_action};

#[derive(Clone, Copy, PartialEq)]
pub enum Welcome {
    Player,
    StandIn,
    /// A stand-in keeps the seat.
    ForGood,
    Back,
}

impl Welcome {
    pub fn body(self, desk: &Desk, report: Report, standing: &Standing) -> Body {
        let (game, name) = (&desk.heading.name, &desk.view.own.name);
        let mut body = invitation(desk, report);
        match self {
            Self::Player => {}
            Self::StandIn => {
                body.lead.insert(1, "You stand in for a player who is away, until he is back.".to_owned())
            }
            Self::ForGood => {
                body.mail.subject = format!("{game}: the seat of {name} is yours for good");
                body.lead = vec![format!(
                    "You are no longer a stand-in: the moderator has given you {name} for good."
                )];
            }
            Self::Back => {
                body.mail.subject = format!("{game}: welcome back to the seat of {name}");
                body.lead = vec![format!(
                    "Welcome back. You play {name} again, and this is how things stand. \
                     Your desk has every dispatch that came while you were away, and any reports that a stand-in got."
                )];
            }
        }
        if desk.view.verdict.is_none() {
            body.sections.insert(0, inherited(desk, standing));
        }
        body
    }
}

fn stop_in_words(desk: &Desk, stop: &Stop) -> String {
    let friend = stop.force.as_ref().and_then(|id| desk.view.addressee(id).ok());
    let place = friend.map(|friend| friend.name.clone()).or(stop.hex.map(|hex| format!("Hex {hex}")));
    let words = stop.text.as_ref().map(|text| format!(", to say: “{text}”"));
    place.unwrap_or_default() + &words.unwrap_or_default()
}

/// In full, since they may be another man's words. With none, the section is left out.
fn inherited(desk: &Desk, standing: &Standing) -> Section {
    let taken = |dispatch: &Dispatch| {
        let slip = DispatchCard::sent(dispatch, desk.view.now);
        DispatchCard { title: format!("{} taken", slip.title), ..slip }
    };
    let slips: Vec<DispatchCard> = standing.written.iter().map(taken).collect();
    let stops: Vec<String> = standing.route.iter().map(|stop| stop_in_words(desk, stop)).collect();
    let ride = (!stops.is_empty()).then(|| format!("Your route:\n{}", stops.join("\n")));
    let mut paragraphs: Vec<String> =
        ride.into_iter().chain(personal_action::in_words(desk, &standing.conduct)).collect();
    if !(slips.is_empty() && paragraphs.is_empty()) {
        let unless =
            if desk.heading.is_open() { " It goes ahead unless you change it at your desk." } else { "" };
        paragraphs.insert(0, format!("This was given for your officer before you took the seat.{unless}"));
    }
    Section { title: "What stands for this turn", paragraphs, slips, pictures: Vec::new() }
}
