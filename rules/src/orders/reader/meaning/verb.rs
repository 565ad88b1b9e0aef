//! Which task a verb means, which depends on what follows it.

use super::reading::{Doer, Reading};
use crate::{
    model::intent::Verb,
    orders::reader::{
        lexicon::{Act, Feature, Form, Manner, Prep, Word},
        syntax::{
            clauses::Clause,
            mentions::{Mention, Site, Spot, mentions},
            terms::{Sense, Term},
        },
    },
};

impl Reading<'_> {
    fn names_a_road(&self, spot: Spot<'_>) -> bool {
        match spot {
            Spot::Site(Site::Feature(feature, _) | Site::Place(_, Some(feature))) => {
                matches!(feature, Feature::Road | Feature::Pike)
            }
            Spot::Site(site @ Site::Place(..)) => self.name_of(site).is_ok_and(|name| self.is_a_road(&name)),
            _ => false,
        }
    }

    /// With no enemy named, to strike a road is to reach it, and to clear it is to make room.
    pub fn done_to_a_road(&self, clause: &Clause<'_>, act: Act) -> Option<Act> {
        let object = mentions(&clause.rest, false).into_iter().next().filter(|first| first.is_the_object);
        if act != Act::Strike
            || clause.has(Word::Enemy)
            || !object.is_some_and(|object| self.names_a_road(object.spot))
        {
            return Some(act);
        }
        match &*self.typed(&clause.head?.span).to_lowercase() {
            "strike" | "hit" => Some(Act::Reach),
            "clear" => None,
            _ => Some(act),
        }
    }

    pub fn verb(
        &self,
        act: Act,
        rest: &[&Term],
        object: Option<&Doer>,
        is_about_the_enemy: bool,
    ) -> Option<Verb> {
        let found = mentions(rest, is_about_the_enemy);
        let first = found.first().filter(|first| first.is_the_object).map(|first| first.spot);
        let has = |word: Word| rest.iter().any(|term| term.is(word));
        let is_a_prize = matches!(first, Some(Spot::Site(_) | Spot::Crossing(..) | Spot::Foe { .. }))
            || matches!(first, Some(Spot::Before)) && !self.antecedents.places.is_empty()
            || first.is_some() && has(Word::Any);
        let has_ground = has(Word::Ground) || has(Word::How(Manner::InReserve));
        let mut nouns = rest.iter().filter(|term| !term.is_idle());
        let has_a_strange_object = found.is_empty()
            && !has_ground
            && object.is_none()
            && nouns
                .next()
                .is_some_and(|first| matches!(first.word(), Some(Word::The | Word::A | Word::Your)))
            && nouns.next().is_some_and(|noun| noun.sense == Sense::Unknown);
        // "Send the prisoners to the rear".
        let sends_a_thing = act == Act::Send
            && object.is_none()
            && rest
                .iter()
                .find(|term| {
                    !term.is_idle()
                        && !matches!(
                            term.word(),
                            Some(Word::The | Word::A | Word::Your | Word::Back | Word::Prep(Prep::Up))
                        )
                })
                .is_some_and(|noun| noun.sense == Sense::Unknown);
        let is_for_the_enemy = has(Word::Enemy)
            || matches!(first, Some(Spot::Foe { .. }))
            || has(Word::Says) && self.antecedents.enemy_at.is_some();
        Some(match act {
            _ if sends_a_thing => return None,
            _ if has_a_strange_object
                && !matches!(
                    act,
                    Act::Attack | Act::Support | Act::Follow | Act::Relieve | Act::Scout | Act::Delay
                ) =>
            {
                return None;
            }
            // "To McCook's assistance".
            Act::Send
            | Act::Move
            | Act::Advance
            | Act::Detach
            | Act::Give
            | Act::Hold
            | Act::Keep
            | Act::Form
                if rest.iter().any(|term| term.verb() == Some((Act::Support, Form::Base)))
                    && (has(Word::His)
                        || found.iter().any(|mention| matches!(mention.spot, Spot::Friend(..)))) =>
            {
                Verb::Support
            }
            Act::Send if object.is_none() && found.is_empty() => return None,
            Act::Send
                if matches!(first, Some(Spot::Foe { .. }))
                    && (has(Word::Enemy) || !self.antecedents.is_in_the_third_person) =>
            {
                Verb::Attack
            }
            Act::Send if object.is_none() && matches!(first, Some(Spot::Site(Site::Writer))) => return None,
            Act::Turn if matches!(first, Some(Spot::Foe { .. })) => Verb::Attack,
            // "Sweep the enemy from the house".
            Act::Move
                if matches!(first, Some(Spot::Foe { .. }))
                    && found.get(1).is_some_and(|next| next.prep == Some(Prep::From)) =>
            {
                Verb::Attack
            }
            Act::Move | Act::Turn | Act::Advance | Act::Send | Act::Reach | Act::Pass | Act::Cross => {
                Verb::Move
            }
            Act::Take | Act::Use | Act::Follow | Act::Pursue
                if first.is_some_and(|first| self.names_a_road(first)) =>
            {
                Verb::Move
            }
            Act::Follow
                if matches!(first, Some(Spot::Before))
                    && self.antecedents.places.last().is_some_and(|last| self.is_a_road(last)) =>
            {
                Verb::Move
            }
            Act::Take if object.is_some() => Verb::Move,
            Act::Take | Act::Strike if is_a_prize && !matches!(first, Some(Spot::Site(Site::Writer))) => {
                Verb::Attack
            }
            Act::Strike
                if found.iter().any(|mention| {
                    (matches!(mention.spot, Spot::Foe { .. })
                        || mention.prep == Some(Prep::At)
                            && matches!(mention.spot, Spot::Site(Site::Place(..))))
                        && matches!(
                            mention.prep,
                            Some(Prep::At | Prep::Against | Prep::On | Prep::To | Prep::Through)
                        )
                }) =>
            {
                Verb::Attack
            }
            Act::Destroy if matches!(first, Some(Spot::Foe { .. })) => Verb::Attack,
            Act::Take | Act::Strike | Act::Use | Act::Destroy | Act::Give => return None,
            Act::Follow if matches!(first, Some(Spot::Foe { .. })) => Verb::Pursue,
            Act::Follow => Verb::Follow,
            Act::Join
                if matches!(first, Some(Spot::Foe { .. }))
                    || matches!(found[..], [Mention { spot: Spot::Own(_), .. }, ..]) =>
            {
                return None;
            }
            Act::Join => Verb::Move,
            Act::JoinMe => Verb::Join,
            Act::Keep
                if !has_ground
                    && (object.is_none() || found.is_empty())
                    && !matches!(first, Some(Spot::Own(_) | Spot::Site(Site::Place(..)))) =>
            {
                return None;
            }
            Act::Leave if !matches!(object, Some(Doer::Part(_))) => return None,
            Act::Hold
                if matches!(first, Some(Spot::Foe { .. }))
                    && found.get(1).is_some_and(|next| matches!(next.spot, Spot::Own(_))) =>
            {
                Verb::Demonstrate
            }
            Act::Hold
            | Act::Keep
            | Act::Form
            | Act::Dig
            | Act::Extend
            | Act::Wait
            | Act::Cease
            | Act::Leave => Verb::Hold,
            Act::Engage if found.is_empty() => return None,
            Act::Attack | Act::Engage | Act::Outflank => Verb::Attack,
            Act::Pursue => Verb::Pursue,
            Act::Demonstrate => Verb::Demonstrate,
            Act::Bombard => Verb::Bombard,
            Act::Withdraw | Act::Abandon => Verb::Withdraw,
            Act::Delay if has(Word::You) || has(Word::Your) && found.is_empty() => return None,
            Act::Delay => Verb::Delay,
            Act::Rally => Verb::Rally,
            Act::Find if !is_for_the_enemy => return None,
            Act::Scout | Act::Find => Verb::Scout,
            Act::Screen => Verb::Screen,
            Act::Support => Verb::Support,
            Act::Relieve => Verb::Relieve,
            Act::Detach if matches!(object, Some(Doer::Part(_))) => Verb::Move,
            Act::Detach => Verb::Detach,
            Act::Rejoin => Verb::Rejoin,
            Act::Attach => Verb::Attach,
        })
    }
}
