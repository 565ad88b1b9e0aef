//! One step: a verb, and what is said of where, which way, when and how.

use super::{context::Reader, draft::Draft};
use crate::{
    model::{
        clock::GameTime,
        forces::{Arm, Level},
        intent::Verb,
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{
            phrases::{AT_ALL_COSTS, ENTRENCHED, KEEPING_WITH, LINES, MANNERS, OWN_GROUND},
            verbs::Manner,
        },
        syntax::cursor::Cursor,
    },
};

impl Reader<'_> {
    /// Reads on from the verb for as long as the words belong to it.
    pub(super) fn step(
        &self,
        words: &mut Cursor<'_>,
        (verb, manner): (Verb, Manner),
    ) -> Result<Draft, Reason> {
        let mut draft = Draft::new(verb, manner);
        self.object(words, &mut draft);
        loop {
            let mut ahead = *words;
            let is_set_off = ahead.take(",");
            let is_read = self.circumstance(&mut ahead, &mut draft)
                || draft.step.verb.takes_a_place()
                    && (self.way(&mut ahead, &mut draft) || !is_set_off && self.goal(&mut ahead, &mut draft));
            if !is_read {
                break;
            }
            *words = ahead;
        }
        self.settle(&mut draft);
        draft.fault.take().map_or(Ok(draft), Err)
    }

    /// "Your division", but not "your battery" to one who has more than that.
    pub(super) fn his_command(&self, words: &mut Cursor<'_>) -> bool {
        let level = match self.check.to.level {
            Level::Unit => "regiment|battalion|unit",
            Level::Brigade => "brigade",
            Level::Division => "division|brigades",
            Level::Corps => "corps|wing|divisions",
            Level::Army => "army",
        };
        let arm = match self.check.to.arm {
            Some(Arm::Artillery | Arm::HorseArtillery) => "battery|guns",
            Some(Arm::Cavalry) => "cavalry|troopers",
            _ => "",
        };
        let whole = |words: &mut Cursor<'_>| {
            words.need("your|his|your whole|your entire|all your|all of your|the whole of your")?;
            (words.take("command|men|boys|men up|boys up|troops|force|forces")
                || words.take(level)
                || words.take(arm))
            .then_some(())
        };
        words.take("yourself") || words.attempt(whole).is_some()
    }

    /// What must come straight after the verb.
    fn object(&self, words: &mut Cursor<'_>, draft: &mut Draft) {
        match (draft.step.verb, draft.manner) {
            (Verb::Support | Verb::Attach, _) => {
                let friend = if words.take("me") {
                    Some(Ok(&self.check.view.own))
                } else {
                    self.names.friend(words, |_| false)
                };
                let friend = friend.unwrap_or(Err(Reason::UnknownFriend));
                draft.step.force = draft.or_fault(friend).map(|friend| friend.id.clone());
                words.take("command|men|troops|attack|for orders|for duty");
            }
            (Verb::Rejoin, _) => {
                let is_his = |words: &mut Cursor<'_>| {
                    let friend = self.names.friend(words, |_| false)?.ok()?;
                    (self.check.to.commander.as_ref() == Some(&friend.id)).then_some(())
                };
                if !words.take("your command|your brigade|your division|your corps|the brigade|the division|the corps|your commander") {
                    words.attempt(is_his);
                }
            }
            (Verb::Detach, _) => {
                words.take("from your command|from your brigade|from your division|from your corps|from the brigade|from the division|from the corps");
            }
            (_, Manner::Face) => {
                let facing = words.direction().ok_or(Reason::NeedsAFacing);
                draft.step.facing = draft.or_fault(facing);
            }
            (_, Manner::Cross) => {
                let crossed = self.names.place(words);
                words.take("the river|the creek|the stream");
                let at = words.attempt(|words| words.need("at|by").and_then(|()| self.names.place(words)));
                draft.step.by = at.or(crossed).and_then(|place| draft.or_fault(place));
            }
            (_, Manner::Take | Manner::ByRoad) if !self.his_command(words) && !self.road(words, draft) => {
                if draft.manner == Manner::Take {
                    draft.step.verb = Verb::Attack;
                }
                let place = self.names.place(words).filter(|_| draft.manner == Manner::Take);
                draft.step.place = draft.or_fault(place.unwrap_or(Err(Reason::UnknownPlace)));
            }
            _ => {}
        }
    }

    fn circumstance(&self, words: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        let (verb, now) = (draft.step.verb, self.check.view.now.time);
        let has_a_front = draft.step.has_a_front() || !verb.takes_a_place();
        let line = |words: &mut Cursor<'_>| {
            (words.take(LINES) || draft.manner == Manner::Form || words.sees("running")).then_some(())?;
            words.line().filter(|_| !has_a_front)
        };
        let facing = |words: &mut Cursor<'_>| {
            words
                .need("facing|fronting|faced|to face|with your front")
                .and_then(|()| words.direction())
                .filter(|_| !has_a_front)
        };
        if words.take(AT_ALL_COSTS) {
            draft.step.at_all_costs = true;
        } else if verb == Verb::Hold && words.take(ENTRENCHED) {
            draft.step.entrench = true;
        } else if let Some(neighbour) = words.attempt(|words| {
            matches!(verb, Verb::Move | Verb::Attack).then_some(())?;
            words.need(KEEPING_WITH).and_then(|()| self.names.friend(words, |_| false))
        }) {
            draft.step.keep_with = draft.or_fault(neighbour).map(|friend| friend.id.clone());
        } else if let Some(line) = words.attempt(line) {
            draft.step.line = Some(line);
        } else if let Some(facing) = words.attempt(facing) {
            draft.step.facing = Some(facing);
        } else if let Some(time) =
            words.attempt(|words| self.start(words).filter(|_| draft.step.at.is_none()))
        {
            draft.step.at = draft.or_fault(time);
        } else if let Some(time) = words.attempt(|words| {
            words.need("until|till").and_then(|()| words.time(now)).filter(|_| verb == Verb::Hold)
        }) {
            draft.until = draft.or_fault(time);
        } else if verb == Verb::Hold
            && words.take("there|it|that position|that place|that point|that ground|that line")
        {
            draft.refers_back = true;
        } else if matches!(verb, Verb::Move | Verb::Scout | Verb::Attack)
            && words.take("forward|ahead|to your front|to the front|in your front|in front of you|before you")
        {
            draft.is_forward = true;
        } else {
            let with_his_command = |words: &mut Cursor<'_>| {
                words.take("with");
                self.his_command(words).then_some(())
            };
            return words.take(MANNERS)
                || verb == Verb::Hold && (words.take(OWN_GROUND) || words.take(LINES))
                || verb == Verb::Withdraw && words.take("to the rear|back")
                || verb == Verb::Join && words.take("here|there")
                || verb == Verb::Move && words.take("in column")
                || words.attempt(with_his_command).is_some();
        }
        true
    }

    /// "At 7:20".
    pub(super) fn start(&self, words: &mut Cursor<'_>) -> Option<Result<GameTime, Reason>> {
        words.attempt(|words| {
            words.need("at|at about|at exactly|starting at|beginning at|not before|no earlier than")?;
            // "At 41, 44" is a hex, and "at Five Forks" a place.
            (words.clone().hex().is_none() && self.names.place(&mut words.clone()).is_none()).then_some(())?;
            words.time(self.check.view.now.time)
        })
    }
}
