//! Where a step leads, and by which way.

use super::{context::Reader, draft::Draft};
use crate::{
    model::{
        intent::{StepFault, Verb},
        map::{Compass, Hex},
    },
    orders::{
        check::Check,
        enemy, places,
        reader::{
            doubt::Reason,
            lexicon::{
                names::{ARMS, ENEMY},
                verbs::Manner,
            },
            syntax::cursor::Cursor,
        },
    },
};

/// He counts as being at a place that is within so many hexes.
const THERE: u32 = 8;

/// A point, as the words give it.
enum Mention {
    Named(Result<String, Reason>),
    Hex(Hex),
    Writer,
}

impl Reader<'_> {
    /// "The Nashville Pike", or "the road south-east from Round Forest".
    pub(super) fn road(&self, words: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        let mut ahead = *words;
        if let Some(Ok(name)) = self.names.place(&mut ahead) {
            let is_road = self.check.map.place(&name).is_some_and(|place| place.is_road);
            // "The road north" is any road, even on a map where one is called "the road".
            let is_any = words.sees("the road") && words.before(ahead).rest.len() == 2;
            if is_road && !is_any {
                (*words, draft.step.by) = (ahead, Some(name));
                return true;
            }
        }
        if !words.take("the road|the trail|the lane|the track") {
            return false;
        }
        let from = |words: &mut Cursor<'_>| {
            words.attempt(|words| words.need("from|of|out of|at").and_then(|()| self.names.place(words)))
        };
        words.take("running|leading|going|that runs|that leads|which runs|which leads");
        let start = from(words);
        draft.step.road = words.direction();
        draft.step.by = start.or_else(|| from(words)).and_then(|place| draft.or_fault(place));
        true
    }

    pub(super) fn way(&self, words: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        let (mut ahead, verb) = (*words, draft.step.verb);
        if matches!(verb, Verb::Move | Verb::Withdraw) && draft.from.is_none() && ahead.take("from|out of") {
            let Some(place) = self.names.place(&mut ahead) else { return false };
            (*words, draft.from) = (ahead, draft.or_fault(place));
            return true;
        }
        if draft.step.has_a_way() {
            return false;
        }
        // "Fall back on the pike" names his goal, unless another follows.
        if verb == Verb::Withdraw
            && ahead.sees("on")
            && !ahead.up_to(",|.|;|?|and|then").holds("to|toward|towards")
        {
            return false;
        }
        let may_be_any_place = ahead.take("by|by way of|via|through|past|crossing at");
        if !may_be_any_place
            && (verb == Verb::Hold || !ahead.take("along|down|up|on|over|using|following|taking|out"))
        {
            return false;
        }
        if !self.road(&mut ahead, draft) {
            let Some(place) = self.names.place(&mut ahead).filter(|_| may_be_any_place) else { return false };
            draft.step.by = draft.or_fault(place);
        }
        *words = ahead;
        true
    }

    fn point(&self, words: &mut Cursor<'_>) -> Option<Mention> {
        self.names.place(words).map(Mention::Named).or_else(|| words.hex().map(Mention::Hex))
    }

    /// A direction, unless it only begins a name such as "West Woods".
    fn bearing(&self, words: &mut Cursor<'_>) -> Option<Compass> {
        let mut named = *words;
        named.take("to|toward|towards");
        let is_named = self.names.place(&mut named).is_some();
        words.attempt(|words| words.direction().filter(|_| !is_named || words.rest.len() <= named.rest.len()))
    }

    pub(super) fn goal(&self, words: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        if self.foe(words, draft) {
            return true;
        }
        let has_a_point = draft.step.place.is_some() || draft.step.hex.is_some() || draft.is_from_the_writer;
        if has_a_point {
            return false;
        }
        let is_hold = draft.step.verb == Verb::Hold;
        let found = words.attempt(|words| {
            let mut yards = words.yards();
            let mut direction = self.bearing(words);
            if yards.is_none() && direction.is_none() {
                let _ = words.take("to|toward|towards|at|on|upon|onto|into|in|near|for|around|as far as|up to|over to|down to|in the direction of|to the vicinity of")
                    || is_hold && words.take("along|astride")
                    || draft.foe.is_some() && words.take("from|out of|off|holding");
                words.take("a point|a position|the ground|the area|just");
                yards = words.yards();
                direction = self.bearing(words);
            }
            let point = match direction {
                Some(_) => words.attempt(|words| {
                    words.need("of")?;
                    if draft.foe.is_some() && words.take("me") { Some(Mention::Writer) } else { self.point(words) }
                }),
                None if yards.is_none() => Some(self.point(words)?),
                None => None,
            };
            let is_repeat = yards.is_some() && draft.step.yards.is_some() || direction.is_some() && draft.step.direction.is_some();
            (!is_repeat).then_some((yards, direction, point))
        });
        let Some((yards, direction, point)) = found else { return false };
        let Some(point) = point else {
            (draft.step.yards, draft.step.direction) =
                (yards.or(draft.step.yards), direction.or(draft.step.direction));
            return true;
        };
        // In "march north to the ford" the direction only describes the way.
        let short_of_it = draft.step.yards.filter(|_| draft.step.direction.is_none());
        (draft.step.yards, draft.step.direction) = (yards, direction);
        match point {
            Mention::Named(place) => draft.step.place = draft.or_fault(place),
            Mention::Hex(hex) => draft.step.hex = Some(hex),
            Mention::Writer => draft.is_from_the_writer = true,
        }
        if short_of_it.is_some() {
            draft.fault.get_or_insert(Reason::DistanceAndPlace);
        }
        true
    }

    fn foe(&self, words: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        let is_attack = draft.step.verb == Verb::Attack
            || draft.manner == Manner::Forward && draft.step.verb == Verb::Move;
        let foe = words.attempt(|words| {
            (is_attack && draft.foe.is_none()).then_some(())?;
            let is_against = words.take("on|upon|against");
            (is_against || draft.step.verb == Verb::Attack).then_some(())?;
            words.need(ENEMY)?;
            let which = words.attempt(|words| {
                let number = words.word().parse::<usize>().ok()?.checked_sub(1)?;
                words.skip(1);
                words.need("st|nd|rd|th").map(|()| number)
            });
            Some((words.choose(ARMS).flatten(), which.unwrap_or(0)))
        });
        if foe.is_some() {
            (draft.step.verb, draft.foe) = (Verb::Attack, foe);
        }
        foe.is_some()
    }

    /// Judges what can be judged only once the whole step is read.
    pub(super) fn settle(&self, draft: &mut Draft) {
        let step = &mut draft.step;
        let Check { view, to, in_person, map } = self.check;
        let is_far =
            |name: &String| places::named(name, to.hex, map).is_some_and(|hex| hex.distance(to.hex) > THERE);
        let mut fault = None;
        if step.yards.is_some() && step.direction.is_none() && !draft.is_forward {
            fault = Some(Reason::Refused(StepFault::NeedsADirection));
        } else if step.place.is_none() && step.hex.is_none() && draft.from.as_ref().is_some_and(is_far) {
            fault = Some(Reason::NotAtTheStart);
        } else if let Some((arm, which)) = draft.foe {
            let named = step.place.as_ref().and_then(|name| places::named(name, view.own.hex, map));
            let anchor =
                step.hex.filter(|_| in_person).or(named).or(draft.is_from_the_writer.then_some(view.own.hex));
            let known = anchor.map(|anchor| enemy::near(view, anchor, step.direction, step.yards, arm));
            match known.unwrap_or_default().get(which) {
                Some(&hex) => {
                    (step.enemy, step.place, step.hex, step.direction, step.yards) =
                        (Some(hex), None, None, None, None)
                }
                None if which > 0 || draft.is_from_the_writer => fault = Some(Reason::UnknownEnemy),
                None => {}
            }
        }
        draft.fault = draft.fault.take().or(fault);
    }
}
