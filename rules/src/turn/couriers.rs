//! Couriers leave and are rolled on the Courier Success table.

use super::Play;
use crate::{
    log::{
        event::{Happening, RideFate},
        roll::{Modifiers, RollName},
    },
    model::{clock::Moment, figures::CourierResult, forces::Force, map::Hex},
    state::{
        dispatch::{Delivery, Dispatch, Identity, Kind, Letter, Origin},
        knowledge::Friend,
        world::Riding,
    },
};

impl Play<'_> {
    /// Sends off what was written, and returns what was said in conversation.
    pub(super) fn send_dispatches(&mut self) -> Vec<Letter> {
        self.retime_riders();
        let mut spoken = Vec::new();
        // An answer leaves later, with the receipt that carries it.
        for dispatch in self.inputs.dispatches.iter().filter(|dispatch| dispatch.answers.is_none()) {
            let Some(sender) = self.start.forces.get(&dispatch.from) else { continue };
            let letter = self.seal(dispatch, sender.position.hex);
            if dispatch.in_person {
                self.record(letter.subject(), Happening::Spoken, None);
                spoken.push(letter);
            } else {
                self.send(letter, (1..=dispatch.couriers).map(RollName::Courier));
            }
        }
        spoken
    }

    fn seal(&mut self, dispatch: &Dispatch, from_hex: Hex) -> Letter {
        let mut identities = (1..).map(|place| Identity::of(dispatch, place));
        let identity = identities
            .find(|identity| !self.identities.contains(identity))
            .unwrap_or_else(|| Identity::of(dispatch, 0));
        self.identities.insert(identity.clone());
        Letter::of(dispatch, identity, self.identities.len(), from_hex)
    }

    /// A dispatch that the turn itself writes, entered in the message file like any other.
    pub(super) fn make(
        &mut self,
        from: &Force,
        to: &Force,
        kind: Kind,
        text: String,
        origin: Origin,
    ) -> Letter {
        let in_person = origin == Origin::Route;
        let [writer, reader] = [from, to].map(|force| Friend::seen(force, self.now));
        let mut dispatch = Dispatch::free("".into(), self.now, &writer, &reader, kind, text, origin);
        dispatch.heard = in_person && self.is_played(&to.id);
        let mut letter = self.seal(&dispatch, if in_person { to.position.hex } else { from.position.hex });
        dispatch.id = self.inputs.dice.id(&letter.identity.named("dispatch"));
        (letter.dispatch, letter.paper.id) = (dispatch.id.clone(), dispatch.id.clone());
        self.made.push(dispatch);
        letter
    }

    /// Rolls each courier. Only the first copy to arrive will count.
    pub(super) fn send(&mut self, letter: Letter, couriers: impl IntoIterator<Item = RollName>) {
        let forces = &self.start.forces;
        let Some((sender, receiver)) = forces.get(&letter.paper.from).zip(forces.get(&letter.paper.to))
        else {
            return;
        };
        let mut copies = Vec::new();
        let mut is_captured = false;
        for step in couriers {
            let (fate, arrives) = self.ride(&letter, step, sender, receiver);
            copies.extend(arrives.map(|arrives| (arrives, step)));
            is_captured |= fate == RideFate::Captured;
        }
        if is_captured {
            self.capture(&letter, sender);
        }
        if !copies.is_empty() {
            self.next.riding.push(Riding { letter, copies, to_hex: receiver.position.hex });
        }
    }

    fn ride(
        &mut self,
        letter: &Letter,
        step: RollName,
        sender: &Force,
        receiver: &Force,
    ) -> (RideFate, Option<Moment>) {
        let rules = &self.rules.courier;
        let overrule = self.inputs.rulings.overrule(&letter.subject(), step);
        let distance =
            overrule.distance.map_or_else(|| sender.position.hex.distance(receiver.position.hex), u32::from);
        let turns = if distance <= rules.close_at_hand.into() {
            0
        } else {
            distance.div_ceil(rules.hexes_per_turn.into())
        };

        let modifiers = self.courier_modifiers(receiver, turns);
        let (mut result, mut roll) =
            self.roller.roll(letter.cast(step), modifiers, |total| *rules.table.read(total));
        if result == CourierResult::Lost {
            self.record(letter.subject(), Happening::Lost { distance }, Some(roll));
            (result, roll) = self
                .roller
                .roll(letter.cast(step.loss()), Modifiers::default(), |total| *rules.loss_table.read(total));
        }

        let due = letter.paper.sent.turn + turns;
        let most_late = if turns == 0 { rules.close_at_hand_most_late } else { u8::MAX };
        let rolled = match result {
            CourierResult::Lost | CourierResult::Killed | CourierResult::Captured => None,
            CourierResult::Late(late) => Some(due + u32::from(late.min(most_late))),
            CourierResult::Early(early) if turns >= rules.early_from_ride.into() => {
                Some(due - turns.min(early.into()))
            }
            CourierResult::Early(_) | CourierResult::OnTime => Some(due),
        };
        let turn = overrule.arrives.or(rolled);
        let fate = match turn {
            None if result == CourierResult::Captured => RideFate::Captured,
            None => RideFate::Killed,
            Some(turn) if turn > due => RideFate::Late,
            Some(turn) if turn < due => RideFate::Early,
            Some(_) => RideFate::OnTime,
        };
        let arrives = turn.map(|turn| self.rules.clock.no_earlier(self.now, turn));
        self.record(letter.subject(), Happening::Ride { step, distance, turns, fate, arrives }, Some(roll));
        (fate, arrives)
    }

    fn courier_modifiers(&self, receiver: &Force, turns: u32) -> Modifiers {
        let rules = &self.rules.courier;
        let figures = &rules.modifiers;
        let further = turns.saturating_sub(1) as i32 * i32::from(figures.each_further_turn);
        Modifiers::default()
            .with(receiver.position.still_turns == 0, "receiver on the move", figures.receiver_moving)
            .with(
                receiver.position.still_turns >= rules.still_after_turns.max(1).into(),
                "receiver standing still",
                figures.receiver_still,
            )
            .with(turns > 1, &format!("a ride of {turns} turns"), further)
            .with(self.rules.clock.is_night(self.now), "night", figures.night)
    }

    fn capture(&mut self, letter: &Letter, sender: &Force) {
        let captor =
            self.nearest_player(sender, |player| player.side != sender.side).map(|player| player.id.clone());
        if let Some(captor) = &captor {
            self.deliveries.push((
                Delivery::captured(letter, captor.clone(), self.next.now),
                Some(letter.identity.clone()),
            ));
        }
        self.record(letter.subject(), Happening::Captured { by: captor }, None);
    }

    /// The moderator may move the arrival of a courier who left in an earlier turn.
    fn retime_riders(&mut self) {
        let mut riders = std::mem::take(&mut self.next.riding);
        for Riding { letter, copies, .. } in &mut riders {
            for (due, step) in copies {
                let ruled = self.inputs.rulings.overrule(&letter.subject(), *step).arrives;
                let ruled = ruled.map(|turn| self.rules.clock.no_earlier(self.now, turn));
                if let Some(arrives) = ruled.filter(|arrives| arrives.turn != due.turn) {
                    *due = arrives;
                    self.record(letter.subject(), Happening::Retimed { step: *step, arrives }, None);
                }
            }
        }
        self.next.riding = riders;
    }
}

impl<'a> Play<'a> {
    pub(super) fn nearest_player(&self, to: &Force, suits: impl Fn(&Force) -> bool) -> Option<&'a Force> {
        self.start.forces.nearest(to, self.inputs.played, suits)
    }
}
