//! Acknowledgements, queries and receipts ride back.

use super::inputs::Context;
use crate::{
    log::{event::Happening, roll::RollName, subject::Subject, turn_log::TurnLog},
    model::{forces::Force, letter_kind::LetterKind, text},
    orders::reader::Reader,
    post::{PostOffice, couriers::Couriers, deliveries::Deliveries},
    state::{
        dispatch::{Letter, Paper},
        view::View,
        world::World,
    },
};

pub fn send(
    cx: &Context<'_>,
    next: &mut World,
    post: &mut PostOffice<'_>,
    log: &mut TurnLog,
    arrivals: &[Letter],
    queried: &[Letter],
) {
    for letter in arrivals {
        if letter.in_person {
            acknowledge_on_the_spot(cx, next, &mut post.deliveries, log, letter);
        } else if !queried.contains(letter) {
            send_one(cx, &mut post.couriers, log, letter, LetterKind::Acknowledgement, None);
        }
    }
    for order in queried {
        send_one(cx, &mut post.couriers, log, order, LetterKind::Query, None);
    }
    // A receipt leaves in the first turn in which its reader could answer.
    if cx.start.opening.batch_from.is_none() {
        for letter in &cx.start.receipts_due {
            next.receipts_due.retain(|due| due.dispatch != letter.dispatch);
            send_receipt(cx, &mut post.couriers, log, letter);
        }
    }
}

pub fn acknowledge_on_the_spot(
    cx: &Context<'_>,
    next: &mut World,
    deliveries: &mut Deliveries<'_>,
    log: &mut TurnLog,
    words: &Letter,
) {
    if let Some(reply) = write(cx, log, words, LetterKind::Acknowledgement, None) {
        deliveries.hand_over(next, log, &reply, cx.now);
    }
}

fn send_receipt(cx: &Context<'_>, couriers: &mut Couriers<'_>, log: &mut TurnLog, letter: &Letter) {
    let answer = cx.inputs.dispatches.iter().find(|answer| answer.answers.as_ref() == Some(&letter.dispatch));
    let logged = log.events().len();
    send_one(cx, couriers, log, letter, LetterKind::Receipt, answer.map(|answer| answer.text.as_str()));

    // The answer has its own entry in the message file, which shows the ride that it shared.
    let ride = log.events()[logged..].iter().find_map(|event| match event.what {
        Happening::Ride { distance, turns, fate, arrives, .. } => {
            Some(Happening::Ride { step: RollName::Courier(1), distance, turns, fate, arrives })
        }
        _ => None,
    });
    if let Some((answer, ride)) = answer.zip(ride) {
        log.record(Subject::Dispatch(answer.id.clone()), ride, None);
    }
}

fn send_one(
    cx: &Context<'_>,
    couriers: &mut Couriers<'_>,
    log: &mut TurnLog,
    to: &Letter,
    kind: LetterKind,
    answer: Option<&str>,
) {
    if let Some(reply) = write(cx, log, to, kind, answer) {
        couriers.send(log, reply, [RollName::Reply]);
    }
}

/// The first words that made no step, of an order that has none. Only its writer's own view is consulted.
fn not_made_out(cx: &Context<'_>, order: &Letter, reader: &Force) -> Option<String> {
    (cx.is_built_in() && cx.intent_of(order).is_none()).then_some(())?;
    let view = View::of(cx.start, cx.start.forces.get(&order.paper.from)?, cx.rules);
    let read = view
        .addressee(&reader.id)
        .ok()
        .map(|to| Reader::new(&view, to, order.in_person, cx.inputs.map).read(&order.paper.text));
    let doubt = read.and_then(|read| read.doubts.into_iter().next());
    Some(text::beginning(doubt.as_ref().map_or(&order.paper.text, |doubt| &doubt.words)))
}

/// The wording depends on nothing but the kind of reply and what the writer knows already, so it cannot tell how the order was taken.
fn write(
    cx: &Context<'_>,
    log: &mut TurnLog,
    to: &Letter,
    kind: LetterKind,
    answer: Option<&str>,
) -> Option<Letter> {
    let writer = cx.start.forces.get(&to.paper.to).filter(|writer| !writer.position.off_map)?;
    let on_the_spot = to.in_person && kind == LetterKind::Acknowledgement;
    let wording = &cx.rules.wording;
    let unread = (kind == LetterKind::Query).then(|| not_made_out(cx, to, writer)).flatten();
    let pattern = match kind {
        LetterKind::Query if unread.is_some() => &wording.unclear,
        LetterKind::Query => &wording.query,
        LetterKind::Receipt => &wording.receipt,
        _ if on_the_spot => &wording.spoken_acknowledgement,
        _ => &wording.acknowledgement,
    };
    let rewritten = cx.inputs.rulings.reply_wording(&to.dispatch, kind).map(text::tidy);
    let words = rewritten.unwrap_or_else(|| {
        text::fill(pattern, &[("time", &to.paper.sent.time.clock()), ("words", &unread.unwrap_or_default())])
    });
    log.record(to.subject(), Happening::Reply { reply: kind, text: words.clone(), on_the_spot }, None);

    let paper = Paper {
        id: cx.inputs.dice.id(&to.identity.named(&kind.to_string())),
        kind,
        from: writer.id.clone(),
        from_name: writer.name.clone(),
        from_hex: Some(writer.position.hex),
        to: to.paper.from.clone(),
        to_name: to.paper.from_name.clone(),
        text: answer.map_or_else(|| words.clone(), |answer| format!("{words}\n\n{answer}")),
        sent: cx.now,
        wants_receipt: false,
        in_reply_to: Some(to.dispatch.clone()),
        concerning: Some(text::beginning(&to.paper.text)),
    };
    Some(Letter {
        dispatch: to.dispatch.clone(),
        identity: to.identity.clone(),
        written: to.written,
        in_person: on_the_spot,
        confirms: false,
        is_sighting: false,
        sees: Vec::new(),
        friends: Vec::new(),
        intent: None,
        paper,
    })
}
