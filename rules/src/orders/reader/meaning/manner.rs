//! How a step is to be done, and for how long.

use super::{draft::Draft, reading::Reading};
use crate::{
    model::intent::{Care, Condition, Hand, Shape, Verb, Wing},
    orders::reader::{
        doubt::Reason,
        lexicon::{Manner, Prep, Word},
        syntax::{
            mentions::{Party, Site, Spot, mentions},
            terms::{Sense, Term},
        },
    },
};

/// What goes with "refusing" or "in touch with" comes within so many terms of it.
const REACH: usize = 4;

pub fn wing(hand: Hand) -> Option<Wing> {
    match hand {
        Hand::Left => Some(Wing::Left),
        Hand::Right => Some(Wing::Right),
        Hand::Front | Hand::Rear => None,
    }
}

impl Reading<'_> {
    /// Takes the words of manner off the terms, with whatever they govern.
    pub fn manner(&self, terms: &mut Vec<&Term>, draft: &mut Draft) {
        let (all, mut at) = (std::mem::take(terms), 0);
        while let Some(&term) = all.get(at) {
            at += 1;
            match (term.word(), all.get(at).map(|next| &next.sense)) {
                (Some(Word::How(manner)), _) => at += self.one_manner(manner, &all[at..], draft),
                (Some(Word::Prep(Prep::For)), Some(&Sense::Minutes(minutes))) => {
                    draft.step.until = Some(Condition::Minutes { minutes });
                    at += 1;
                }
                _ => terms.push(term),
            }
        }
    }

    /// Returns how many of the terms after it are its own.
    fn one_manner(&self, manner: Manner, after: &[&Term], draft: &mut Draft) -> usize {
        let step = &mut draft.step;
        match manner {
            Manner::AllCosts => step.at_all_costs = true,
            Manner::Avoid => step.care = Some(Care::AvoidAFight),
            Manner::Feel => step.care = Some(Care::FeelForward),
            Manner::Quick => step.quick = true,
            Manner::Hidden => step.hidden = true,
            Manner::Entrenched => step.entrench = step.verb == Verb::Hold,
            Manner::InReserve if matches!(step.verb, Verb::Hold | Verb::Move) => step.verb = Verb::Reserve,
            Manner::Fighting if step.verb == Verb::Withdraw => step.verb = Verb::Delay,
            Manner::UntilPressed => step.until = Some(Condition::Pressed),
            Manner::InReserve | Manner::Fighting => {}
            Manner::KeepWith | Manner::NotBeyond | Manner::Refuse | Manner::Extend | Manner::Pivot => {
                return self.with_its_object(manner, after, draft);
            }
        }
        0
    }

    fn with_its_object(&self, manner: Manner, after: &[&Term], draft: &mut Draft) -> usize {
        let own = after
            .iter()
            .take(REACH)
            .take_while(|term| !matches!(term.word(), Some(Word::Comma | Word::And | Word::How(_))))
            .count();
        let spot =
            |length: usize| mentions(&after[..length], false).first().map(|mention| (length, mention.spot));
        let found = (1..=own).find_map(spot);
        match (manner, found.map(|(_, spot)| spot)) {
            (Manner::KeepWith, Some(Spot::Friend(_, party))) => {
                draft.step.keep_with = self.party(party).map_err(|why| draft.fault = Some(why)).ok()
            }
            (Manner::KeepWith, Some(Spot::Site(Site::Writer))) => {
                draft.step.keep_with = self.party(Party::Writer).ok()
            }
            (Manner::NotBeyond, Some(Spot::Site(site))) => {
                draft.step.not_beyond = draft.or_fault(self.name_of(site))
            }
            (Manner::NotBeyond, _) => draft.fail(Reason::Limited),
            (Manner::Refuse, Some(Spot::Own(hand))) => draft.step.refuse = wing(hand),
            (Manner::Extend, Some(Spot::Own(hand)))
                if draft.step.verb == Verb::Hold || draft.step.verb == Verb::Screen =>
            {
                draft.step.shape = wing(hand).map(Shape::Extend);
            }
            (Manner::Pivot, Some(Spot::Own(hand)))
                if draft.step.verb == Verb::Hold || draft.step.verb == Verb::Screen =>
            {
                draft.step.shape = wing(hand).map(Shape::Pivot);
            }
            _ => return 0,
        }
        let length = found.map_or(0, |(length, _)| length);
        let rest = &after[length..];
        let length = length
            + rest.iter().take_while(|term| matches!(term.word(), Some(Word::Flank | Word::Hand(_)))).count();
        // The flank is bent back toward some place, which is not the step's own.
        let says_whither = manner == Manner::Refuse
            && after.get(length).is_some_and(|next| next.is(Word::Prep(Prep::Toward)));
        let whither = after[length..]
            .iter()
            .take(3)
            .position(|term| matches!(term.sense, Sense::Place(_)))
            .filter(|_| says_whither);
        length + whither.map_or(0, |place| place + 1)
    }
}
