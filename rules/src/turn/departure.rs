//! What was written for this turn leaves.

use super::inputs::Context;
use crate::{
    log::{event::Happening, roll::RollName, turn_log::TurnLog},
    post::PostOffice,
    state::{
        dispatch::{Kind, Letter, Origin},
        operations::Operations,
    },
};

/// Returns what was said in conversation, which needs no courier.
pub fn send_dispatches(cx: &Context<'_>, post: &mut PostOffice<'_>, log: &mut TurnLog) -> Vec<Letter> {
    post.couriers.retime(log);
    let mut spoken = Vec::new();
    // An answer leaves later, with the receipt that carries it.
    for dispatch in cx.inputs.dispatches.iter().filter(|dispatch| dispatch.answers.is_none()) {
        let Some(sender) = cx.start.forces.get(&dispatch.from) else { continue };
        let letter = post.register.enter(dispatch, sender.position.hex);
        if dispatch.in_person {
            log.record(letter.subject(), Happening::Spoken, None);
            spoken.push(letter);
        } else {
            post.couriers.send(log, letter, (1..=dispatch.couriers).map(RollName::Courier));
        }
    }
    spoken
}

pub fn send_field_reports(
    cx: &Context<'_>,
    operations: &mut Operations,
    post: &mut PostOffice<'_>,
    log: &mut TurnLog,
) {
    let forces = &cx.start.forces;
    for report in std::mem::take(&mut operations.field_reports) {
        let Some((from, to)) = forces.get(&report.from).zip(forces.get(&report.to)) else { continue };
        let origin = if report.is_first_sight { Origin::Sighting } else { Origin::Report };
        let letter = post.register.make(from, to, Kind::Message, report.text, origin);
        post.couriers.send(log, Letter { encloses: report.encloses, ..letter }, [RollName::Courier(1)]);
    }
}
