//! A dispatch as it is laid out for reading: Sent, To, From, then the text.

use std::sync::Arc;

use adjutant_rules::{
    model::{clock::Moment, letter_kind::LetterKind, sketch::Sketch, text},
    state::dispatch::{Delivery, Dispatch, Origin},
};
use serde::{Deserialize, Serialize};

use crate::report::{Desk, capitalised};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DispatchCard {
    /// "Order", "Captured message".
    pub title: String,
    pub kind: LetterKind,
    pub sent: String,
    pub to: String,
    pub from: String,
    pub text: String,
    pub remarks: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sketch: Option<Arc<Sketch>>,
}

/// The time alone on the day that it is read, and with the date on any other.
fn stamp(moment: Moment, today: Moment) -> String {
    if moment.time.is_on_the_day_of(today.time) { moment.time.clock() } else { moment.time.stamp() }
}

impl DispatchCard {
    /// On a page, "notice" is the banner under the clock, which the scripts move and hide.
    pub fn class(&self) -> String {
        if self.kind == LetterKind::Notice { "staff".to_owned() } else { self.kind.to_string() }
    }

    pub fn received(delivery: &Delivery, desk: &Desk) -> Self {
        let (paper, today) = (&delivery.paper, desk.view.now);
        let arrived = stamp(delivery.arrived, today);
        let mut remarks = Vec::new();
        if delivery.captured {
            remarks.push(format!("Taken from an enemy courier, and brought to you at {arrived}."));
        } else if delivery.in_person {
            remarks.push("Said in person.".to_owned());
        } else if let Some(hex) = paper.from_hex {
            remarks.push(format!("Written {}. Received {arrived}.", desk.place(hex)));
        }
        remarks.extend(paper.concerning.as_ref().map(|words| format!("In answer to your “{words}”")));
        remarks.extend(paper.sketch.as_ref().map(|_| "A sketch is enclosed.".to_owned()));
        if paper.wants_receipt {
            remarks.push("A receipt is asked for, and goes without your doing anything.".to_owned());
        }
        Self {
            title: if delivery.captured {
                format!("Captured {}", paper.kind)
            } else {
                capitalised(&paper.kind.to_string())
            },
            kind: paper.kind,
            sent: stamp(paper.sent, today),
            to: paper.to_name.clone(),
            from: paper.from_name.clone(),
            text: paper.text.clone(),
            sketch: paper.sketch.clone(),
            remarks,
        }
    }

    pub fn sent(dispatch: &Dispatch, today: Moment) -> Self {
        let how = match dispatch.origin {
            Origin::Route => "Said in person, on a route.".to_owned(),
            Origin::Report => "A report, by a free courier.".to_owned(),
            Origin::Automatic => "Written by the automatic general.".to_owned(),
            Origin::PassedOn => "Passed on by a free courier.".to_owned(),
            Origin::Sighting if !dispatch.in_person => "A report of the enemy, by a free courier.".to_owned(),
            _ if dispatch.in_person => "Said in person.".to_owned(),
            _ if dispatch.answers.is_some() => "Carried free, with the receipt.".to_owned(),
            _ => format!("By {}.", text::count(dispatch.couriers, "courier")),
        };
        let extras = [
            (dispatch.receipt, "A receipt is asked for."),
            (dispatch.confirms.is_some(), "Confirms a queried order."),
        ];
        let extras = extras.into_iter().filter(|(applies, _)| *applies).map(|(_, remark)| remark.to_owned());
        Self {
            title: capitalised(&dispatch.kind.to_string()),
            kind: dispatch.kind.into(),
            sent: stamp(dispatch.sent, today),
            to: dispatch.to_name.clone(),
            from: dispatch.from_name.clone(),
            text: dispatch.text.clone(),
            sketch: dispatch.sketch.clone(),
            remarks: std::iter::once(how).chain(extras).collect(),
        }
    }
}
