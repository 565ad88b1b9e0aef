//! Couriers leave and are rolled on the Courier Success table.

use crate::{
    combat::umpire::Setting,
    log::{
        event::{Happening, RideFate},
        modifier::{Cause, Modifiers},
        roll::RollName,
        turn_log::TurnLog,
    },
    model::{
        clock::Moment,
        figures::CourierResult,
        forces::{Force, Roster},
        ids::ForceId,
    },
    state::{
        dispatch::Letter,
        world::{Riding, World},
    },
};

pub struct Couriers<'a> {
    setting: Setting<'a>,
    /// As the turn opened.
    forces: &'a Roster,
    riding: Vec<Riding>,
    /// Each with the enemy player who will read it.
    captured: Vec<(Letter, ForceId)>,
}

impl<'a> Couriers<'a> {
    pub(super) fn new(setting: Setting<'a>, start: &'a World) -> Self {
        Self { setting, forces: &start.forces, riding: start.riding.clone(), captured: Vec::new() }
    }

    pub(super) fn end(self) -> (Vec<Riding>, Vec<(Letter, ForceId)>) {
        (self.riding, self.captured)
    }

    pub fn on_their_way(&self) -> impl Iterator<Item = &Letter> {
        self.riding.iter().map(|rider| &rider.letter)
    }

    /// Each with its captor.
    pub fn captured(&self) -> &[(Letter, ForceId)] {
        &self.captured
    }

    pub fn take(&mut self, is_due: impl Fn(&Riding) -> bool) -> Vec<Letter> {
        self.riding.extract_if(.., |rider| is_due(rider)).map(|rider| rider.letter).collect()
    }

    /// The moderator may move the arrival of a courier who left in an earlier turn.
    pub fn retime(&mut self, log: &mut TurnLog) {
        let Setting { rules, rulings, now, .. } = self.setting;
        for Riding { letter, copies, .. } in &mut self.riding {
            for (due, step) in copies {
                let ruled = rulings.overrule(&letter.subject(), *step).arrives;
                let ruled = ruled.map(|turn| rules.clock.no_earlier(now, turn));
                if let Some(arrives) = ruled.filter(|arrives| arrives.turn != due.turn) {
                    *due = arrives;
                    log.record(letter.subject(), Happening::Retimed { step: *step, arrives }, None);
                }
            }
        }
    }

    /// Rolls each courier. Only the first copy to arrive will count.
    pub fn send(&mut self, log: &mut TurnLog, letter: Letter, couriers: impl IntoIterator<Item = RollName>) {
        let forces = self.forces;
        let Some((sender, receiver)) = forces.get(&letter.paper.from).zip(forces.get(&letter.paper.to))
        else {
            return;
        };
        let (mut copies, mut is_captured) = (Vec::new(), false);
        for step in couriers {
            let (fate, arrives) = self.ride(log, &letter, step, sender, receiver);
            copies.extend(arrives.map(|arrives| (arrives, step)));
            is_captured |= fate == RideFate::Captured;
        }
        if is_captured {
            let captor = forces.nearest(sender, self.setting.played, |player| player.side != sender.side);
            self.captured.extend(captor.map(|captor| (letter.clone(), captor.id.clone())));
            log.record(
                letter.subject(),
                Happening::Captured { by: captor.map(|captor| captor.id.clone()) },
                None,
            );
        }
        if !copies.is_empty() {
            self.riding.push(Riding { letter, copies, to_hex: receiver.position.hex });
        }
    }

    fn ride(
        &self,
        log: &mut TurnLog,
        letter: &Letter,
        step: RollName,
        sender: &Force,
        receiver: &Force,
    ) -> (RideFate, Option<Moment>) {
        let (rules, roller) = (&self.setting.rules.courier, self.setting.roller());
        let overrule = self.setting.rulings.overrule(&letter.subject(), step);
        let distance =
            overrule.distance.map_or_else(|| sender.position.hex.distance(receiver.position.hex), u32::from);
        let turns = if distance <= rules.close_at_hand.into() {
            0
        } else {
            distance.div_ceil(rules.hexes_per_turn.into())
        };

        let modifiers = self.modifiers(receiver, turns);
        let (mut result, mut roll) =
            roller.roll(letter.cast(step), modifiers, |total| *rules.table.read(total));
        if result == CourierResult::Lost {
            log.record(letter.subject(), Happening::Lost { distance }, Some(roll));
            (result, roll) = roller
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
        let arrives = turn.map(|turn| self.setting.rules.clock.no_earlier(self.setting.now, turn));
        log.record(letter.subject(), Happening::Ride { step, distance, turns, fate, arrives }, Some(roll));
        (fate, arrives)
    }

    fn modifiers(&self, receiver: &Force, turns: u32) -> Modifiers {
        let Setting { rules, now, .. } = self.setting;
        let (figures, still_turns) = (&rules.courier.modifiers, receiver.position.still_turns);
        let is_still = still_turns >= rules.courier.still_after_turns.max(1).into();
        let further = turns.saturating_sub(1) as i32 * i32::from(figures.each_further_turn);
        Modifiers::default()
            .with(still_turns == 0, Cause::ReceiverMoving, figures.receiver_moving)
            .with(is_still, Cause::ReceiverStill, figures.receiver_still)
            .with(turns > 1, Cause::LongRide { turns }, further)
            .with(rules.clock.is_night(now), Cause::Night, figures.night)
    }
}
