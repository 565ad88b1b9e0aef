//! What a clause with "if", "when" or "until" waits for. One that is not wholly clear is not guessed at.

use super::reading::{Cue, Reading};
use crate::{
    model::{
        clock::GameTime,
        ids::ForceId,
        intent::{Condition, Deed},
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Form, Prep, State, Sub, Word},
        syntax::{
            mentions::{Site, Spot, mentions},
            terms::{Role, Sense, Term},
            times::hour_of,
        },
    },
};

#[derive(Clone, PartialEq)]
enum Actor {
    Himself,
    Enemy,
    Friend(ForceId),
    /// Anybody or anything else.
    Unknown,
}

/// What happens, whoever it happens to.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Appears,
    Arrives,
    Moves,
    Passes,
    Attacks,
    IsAttacked,
    IsPressed,
    Retires,
    IsStrong,
    Carries,
    /// A verb that no officer could watch for.
    Other,
}

fn event(term: &Term) -> Option<Event> {
    Some(match term.sense {
        Sense::Word(Word::State(State::Appears | State::Sees)) | Sense::Verb(Act::Find, _) => Event::Appears,
        Sense::Word(Word::State(State::Strong)) => Event::IsStrong,
        Sense::Word(Word::State(State::Gives))
        | Sense::Verb(Act::Withdraw | Act::Abandon | Act::Delay, _) => Event::Retires,
        Sense::Word(Word::State(State::Pressed)) => Event::IsPressed,
        Sense::Word(Word::State(State::Engaged)) => Event::Attacks,
        Sense::Word(Word::State(State::Arrived)) | Sense::Verb(Act::Reach | Act::Join | Act::Relieve, _) => {
            Event::Arrives
        }
        Sense::Verb(Act::Attack | Act::Engage | Act::Demonstrate, Form::Past) => Event::IsAttacked,
        Sense::Verb(Act::Attack | Act::Engage | Act::Bombard, _) => Event::Attacks,
        Sense::Verb(Act::Strike | Act::Take, _) | Sense::Word(Word::State(State::Master)) => Event::Carries,
        Sense::Verb(Act::Move | Act::Turn | Act::Advance | Act::Cross, _) => Event::Moves,
        Sense::Verb(Act::Pass, _) => Event::Passes,
        Sense::Verb(..) => Event::Other,
        _ => return None,
    })
}

impl Reading<'_> {
    pub fn cue(&self, sub: Sub, terms: &[&Term]) -> Result<Cue, Reason> {
        let has = |word: Word| terms.iter().any(|term| term.is(word));
        if has(Word::Not) || has(Word::Says) || has(Word::Hinge) {
            return Err(Reason::Condition);
        }
        let mut events: Vec<Event> = terms.iter().filter_map(|term| event(term)).collect();
        // "Attack when he does".
        if terms.last().is_some_and(|last| last.is(Word::Is) && self.typed(&last.span) == "does") {
            events.extend(
                self.drafts
                    .last()
                    .map(|last| if last.step.verb.is_an_attack() { Event::Attacks } else { Event::Moves }),
            );
        }
        if events.is_empty()
            || has(Word::State(State::Orders))
                && !terms.iter().any(|term| matches!(term.sense, Sense::Force(..)))
        {
            return self.by_the_clock(sub, terms).ok_or(Reason::Condition)?;
        }
        // In "if you find the enemy too strong" and "if he appears and attacks", the last says all.
        if events.len() > 1 {
            events.retain(|event| !matches!(event, Event::Appears));
        }
        if events.contains(&Event::IsPressed) {
            events.retain(|event| !matches!(event, Event::Retires | Event::IsAttacked | Event::Carries));
        }
        if events.contains(&Event::Attacks) {
            events.retain(|event| !matches!(event, Event::Moves | Event::IsStrong));
        }
        events.dedup();
        let [event] = events[..] else { return Err(Reason::Condition) };
        let place = if event == Event::Attacks { None } else { self.place_in(terms)? };
        let (actor, is_about_the_enemy) = (self.actor(terms, event)?, has(Word::Enemy) || has(Word::Him));
        let friend = |force, does| Condition::Friend { force, does };
        Ok(Cue::Is(match (actor, event, place) {
            (Actor::Himself | Actor::Unknown, Event::IsAttacked, _)
            | (Actor::Enemy, Event::Attacks | Event::IsAttacked, _) => Condition::EnemyAttacks,
            (Actor::Himself | Actor::Unknown, Event::IsPressed, _) | (Actor::Himself, Event::Retires, _)
                if !is_about_the_enemy =>
            {
                Condition::Pressed
            }
            (Actor::Himself, Event::Attacks, _) if has(Word::State(State::Engaged)) && !has(Word::Your) => {
                Condition::EnemyAttacks
            }
            (Actor::Himself, Event::Arrives, None) if has(Word::Enemy) => Condition::EnemyAppears,
            (Actor::Himself, Event::Arrives, None) if !is_about_the_enemy => return Ok(Cue::Done),
            (Actor::Himself, Event::Arrives, Some(place)) => return Ok(Cue::Reaching(place)),
            (Actor::Himself, Event::Moves | Event::Passes, Some(place))
                if self.drafts.last().is_some_and(|last| last.act == Act::Cross) =>
            {
                return Ok(
                    if self.drafts.last().is_some_and(|last| last.step.place.as_ref() == Some(&place)) {
                        Cue::Done
                    } else {
                        Cue::Is(Condition::Reached { place })
                    },
                );
            }
            (Actor::Himself, Event::Carries, Some(place)) if has(Word::State(State::Master)) => {
                Condition::Carried { place }
            }
            (Actor::Himself | Actor::Unknown, Event::Carries, Some(place)) if !is_about_the_enemy => {
                return Ok(Cue::Taking(place));
            }
            (Actor::Himself | Actor::Unknown, Event::Carries, None)
                if self.drafts.last().is_some_and(|last| last.step.verb.is_an_attack()) =>
            {
                return Ok(Cue::Done);
            }
            (Actor::Himself, Event::IsStrong, _) | (Actor::Enemy, Event::IsStrong, _) => {
                Condition::EnemyTooStrong
            }
            (
                Actor::Enemy,
                Event::Appears | Event::Arrives | Event::Moves | Event::Passes | Event::Carries,
                Some(place),
            ) => Condition::EnemyReaches { place },
            (Actor::Enemy, Event::Appears | Event::Arrives, None) => Condition::EnemyAppears,
            (Actor::Enemy, Event::Moves, None)
                if terms.iter().any(|term| matches!(term.verb(), Some((Act::Advance, _))))
                    || has(Word::You) =>
            {
                Condition::EnemyAttacks
            }
            (Actor::Enemy, Event::Carries, None) if has(Word::You) => Condition::Pressed,
            (Actor::Enemy, Event::IsPressed, _) if has(Word::You) => Condition::Pressed,
            (Actor::Enemy, Event::Retires | Event::IsPressed, _) => Condition::EnemyRetires,
            (
                Actor::Friend(force),
                Event::Arrives | Event::Carries | Event::Moves | Event::Passes,
                Some(place),
            ) => Condition::FriendReaches { force, place },
            (Actor::Friend(force), Event::Arrives | Event::Appears, None) => friend(force, Deed::Arrives),
            (Actor::Friend(force), Event::Moves | Event::Retires, _) => friend(force, Deed::Moves),
            (Actor::Friend(force), Event::Passes, _) => friend(force, Deed::Passes),
            (Actor::Friend(force), Event::Attacks, _) => friend(force, Deed::Attacks),
            (Actor::Friend(force), Event::IsAttacked | Event::IsPressed, _) => friend(force, Deed::IsPressed),
            _ => return Err(Reason::Condition),
        }))
    }

    /// A condition with no event in it: an hour, the light, an order, or somebody's being at a place.
    fn by_the_clock(&self, sub: Sub, terms: &[&Term]) -> Option<Result<Cue, Reason>> {
        let has = |word: Word| terms.iter().any(|term| term.is(word));
        if let Some(time) = self.hour(terms, true) {
            // "If the enemy is still there at dawn" waits for two things.
            let names_somebody =
                has(Word::Enemy) || terms.iter().any(|term| matches!(term.sense, Sense::Force(..)));
            return Some(if names_somebody { Err(Reason::TwoConditions) } else { time.map(Cue::Is) });
        } else if has(Word::State(State::Orders)) {
            return Some(Ok(Cue::Is(Condition::Ordered)));
        } else if has(Word::State(State::Done)) {
            return Some(Ok(Cue::Done));
        } else if has(Word::State(State::Necessary)) {
            return Some(Ok(Cue::AtNeed));
        }
        let is_plain = |term: &&Term| {
            term.sense != Sense::Unknown
                || term.is_idle()
                || self.prose[term.span.clone()].eq_ignore_ascii_case("still")
        };
        (terms.iter().all(is_plain) && (has(Word::Is) || sub == Sub::When)).then_some(())?;
        let place = match self.place_in(terms) {
            Ok(place) => place,
            Err(why) => return Some(Err(why)),
        };
        Some(Ok(Cue::Is(match (self.actor(terms, Event::Appears).ok()?, place) {
            (Actor::Himself, Some(place)) => Condition::Reached { place },
            (Actor::Enemy, Some(place)) => Condition::EnemyReaches { place },
            (Actor::Enemy, None) => Condition::EnemyAppears,
            (Actor::Friend(force), Some(place)) => Condition::FriendReaches { force, place },
            _ => return None,
        })))
    }

    /// A time among some terms. Only in a condition does it need no "at".
    pub fn hour(&self, terms: &[&Term], is_in_a_condition: bool) -> Option<Result<Condition, Reason>> {
        let now = self.reader.check.view.now.time;
        let at = |at: GameTime| Condition::Time { at };
        let (mut exact, mut day, mut light, mut before) = (None, None, None, None);
        for term in terms.iter().filter(|term| !term.is_idle() && !term.is(Word::The)) {
            let is_a_start = is_in_a_condition
                || !matches!(
                    before,
                    Some(Prep::By | Prep::Of | Prep::For | Prep::To | Prep::From | Prep::Through)
                );
            match &term.sense {
                Sense::Time(time) if is_a_start => exact = exact.or(Some(time.clone().map(at))),
                &Sense::Minutes(minutes) if is_in_a_condition || before == Some(Prep::At) => {
                    exact = exact.or(Some(Ok(Condition::Minutes { minutes })))
                }
                &Sense::Word(Word::Tomorrow(hour)) if is_a_start => day = Some((1, hour)),
                &Sense::Word(Word::Today(hour)) if is_a_start && hour > now.hour() => day = Some((0, hour)),
                Sense::Word(Word::State(State::Daylight)) if is_a_start => light = Some(Condition::Daylight),
                Sense::Word(Word::State(State::Dark)) if is_a_start => light = Some(Condition::Dark),
                _ => {}
            }
            before = term.prep();
        }
        let on_the_day = |(days, hour): (u64, u32)| match &exact {
            Some(Ok(Condition::Time { at })) if days > 0 && at.day() == now.day() => Some(at.a_day_later()),
            Some(Ok(Condition::Time { at })) => Some(*at),
            _ => hour_of(now, days, hour),
        };
        day.and_then(on_the_day).map(|time| Ok(at(time))).or(exact.clone()).or(light.map(Ok))
    }

    fn place_in(&self, terms: &[&Term]) -> Result<Option<String>, Reason> {
        let site = mentions(terms, true).into_iter().find_map(|mention| match mention.spot {
            Spot::Site(site)
            | Spot::Relative(_, site)
            | Spot::Off { from: Some(site), .. }
            | Spot::Crossing(site, _) => Some(site),
            _ => None,
        });
        site.filter(|site| !matches!(site, Site::Writer)).map(|site| self.name_of(site)).transpose()
    }

    /// Whom the event befalls: the last who is named before it, or else the one whom the reader sees.
    fn actor(&self, terms: &[&Term], event: Event) -> Result<Actor, Reason> {
        let verb = terms.iter().rposition(|term| self::event(term).is_some()).unwrap_or(terms.len());
        let is_passive = matches!(event, Event::IsPressed | Event::IsAttacked);
        let third = || match &self.antecedents.friend {
            Some(friend) => Actor::Friend(friend.clone()),
            None if is_passive
                || self.antecedents.is_in_the_third_person
                    && matches!(event, Event::Arrives | Event::Carries) =>
            {
                Actor::Himself
            }
            None => Actor::Enemy,
        };
        let named = |term: &&Term| match term.sense {
            Sense::Force(Role::Reader, _) | Sense::Word(Word::You | Word::Your) => Some(Ok(Actor::Himself)),
            Sense::Force(..) => Some(self.force(term).map(Actor::Friend)),
            Sense::Word(Word::I) => Some(Ok(Actor::Friend(self.reader.check.view.own.id.clone()))),
            Sense::Word(Word::Enemy) => Some(Ok(Actor::Enemy)),
            Sense::Word(Word::He | Word::Him) => Some(Ok(third())),
            _ => None,
        };
        let is_seen = terms
            .iter()
            .any(|term| term.is(Word::State(State::Sees)) || matches!(term.verb(), Some((Act::Find, _))));
        let seen =
            terms.iter().filter_map(named).find(|actor| *actor != Ok(Actor::Himself)).filter(|_| is_seen);
        let has_a_stranger = terms[..verb].iter().any(|term| {
            term.sense == Sense::Unknown && !term.is_idle()
                || matches!(term.word(), Some(Word::Troops | Word::Unit(_) | Word::Arm(_)))
        });
        let is_a_place = terms[..verb].iter().any(|term| {
            matches!(term.sense, Sense::Place(_) | Sense::Word(Word::Feature(_) | Word::It | Word::Ground))
        });
        let unnamed = match () {
            () if is_a_place => Ok(Actor::Unknown),
            () if has_a_stranger => Err(Reason::Condition),
            () => Ok(Actor::Himself),
        };
        seen.or_else(|| terms[..verb].iter().find_map(named)).unwrap_or(unnamed)
    }
}
