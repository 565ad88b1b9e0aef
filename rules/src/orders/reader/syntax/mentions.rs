//! The places that a clause speaks of, each with the word that governs it.

use super::terms::{Sense, Term};
use crate::{
    model::{
        forces::Arm,
        intent::{Flank, Hand},
        map::{Compass, Hex},
    },
    orders::reader::lexicon::{Feature, Prep, Word},
};

#[derive(Clone, Copy, Debug)]
pub enum Site<'t> {
    /// With the word that follows its name, as in "the Nashville Pike bridge".
    Place(&'t Term, Option<Feature>),
    Feature(Feature, &'t Term),
    Hex(Hex),
    Writer,
    /// It looks like a name, and is none that the writer knows.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub enum Party<'t> {
    Named(&'t Term),
    /// "The battery's".
    Arm(Arm, &'t Term),
    Writer,
    Him,
}

#[derive(Clone, Copy, Debug)]
pub enum Spot<'t> {
    Site(Site<'t>),
    Off {
        yards: Option<u32>,
        direction: Compass,
        from: Option<Site<'t>>,
    },
    /// Of the place that was named last.
    Side(Compass),
    /// Behind, before or to one side of a place.
    Relative(Hand, Site<'t>),
    Between(Site<'t>, Site<'t>),
    Crossing(Site<'t>, Site<'t>),
    Friend(Option<Hand>, Party<'t>),
    Own(Hand),
    Ahead,
    Back,
    Yards(u32),
    Halfway,
    /// Which of the enemies at a place, counting from 0.
    Foe {
        flank: Option<Flank>,
        arm: Option<Arm>,
        nth: Option<usize>,
    },
    /// The way in which a line runs.
    Run(Compass),
    Facing(Option<Compass>),
    /// "There", or "it".
    Before,
}

#[derive(Clone, Copy, Debug)]
pub struct Mention<'t> {
    pub prep: Option<Prep>,
    pub spot: Spot<'t>,
    /// It comes straight after the verb.
    pub is_the_object: bool,
    /// It begins with "his".
    pub is_his: bool,
}

#[derive(Clone, Copy)]
struct Terms<'a, 't> {
    rest: &'a [&'t Term],
    /// "His left" is the enemy's.
    is_about_the_enemy: bool,
    /// No word has come since the verb.
    is_the_object: bool,
}

pub fn mentions<'t>(terms: &[&'t Term], is_about_the_enemy: bool) -> Vec<Mention<'t>> {
    let matters =
        |term: &&Term| !term.is_idle() && !matches!(term.word(), Some(Word::The | Word::A | Word::That));
    let kept: Vec<&Term> = terms.iter().copied().filter(matters).collect();
    let (mut ahead, mut all) = (Terms { rest: &kept, is_about_the_enemy, is_the_object: true }, Vec::new());
    let (mut prep, mut is_the_object) = (None, true);
    while let Some(term) = ahead.rest.first() {
        ahead.is_the_object = ahead.rest.len() == kept.len();
        if let Some(spot) = ahead.attempt(|terms| terms.spot(prep)) {
            all.push(Mention { prep: prep.take(), spot, is_the_object, is_his: term.is(Word::His) });
            is_the_object = false;
            continue;
        }
        match term.word() {
            Some(Word::Prep(Prep::Of)) if prep.is_some() => {}
            Some(Word::Prep(next)) => (prep, is_the_object) = (Some(next), false),
            Some(Word::Comma | Word::And) => (prep, is_the_object) = (None, false),
            _ if matches!(
                term.sense,
                Sense::Time(_)
                    | Sense::Minutes(_)
                    | Sense::Word(Word::Troops | Word::Unit(_) | Word::State(_))
            ) =>
            {
                prep = None
            }
            _ => {}
        }
        ahead.rest = &ahead.rest[1..];
    }
    all
}

impl<'t> Terms<'_, 't> {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn next<T>(&mut self, read: impl FnOnce(&'t Term) -> Option<T>) -> Option<T> {
        let found = read(self.rest.first()?)?;
        self.rest = &self.rest[1..];
        Some(found)
    }

    fn take(&mut self, words: &[Word]) -> bool {
        self.next(|term| term.word().filter(|word| words.contains(word))).is_some()
    }

    fn need(&mut self, words: &[Word]) -> Option<()> {
        self.take(words).then_some(())
    }

    fn compass(&mut self) -> Option<Compass> {
        self.next(|term| if let Some(Word::Compass(point)) = term.word() { Some(point) } else { None })
    }

    fn feature(&mut self) -> Option<Feature> {
        self.next(|term| match term.word()? {
            Word::Feature(feature) => Some(feature),
            Word::Crossing => Some(Feature::Crossroads),
            _ => None,
        })
    }

    /// "Left", "left flank" or "left and rear".
    fn hand(&mut self) -> Option<Hand> {
        let one = |terms: &mut Self| {
            terms.next(|term| if let Some(Word::Hand(hand)) = term.word() { Some(hand) } else { None })
        };
        let hand = one(self)?;
        self.take(&[Word::Flank]);
        self.attempt(|terms| {
            terms.need(&[Word::And]).and_then(|()| one(terms)).filter(|&other| other == Hand::Rear)
        });
        Some(hand)
    }

    fn site(&mut self) -> Option<Site<'t>> {
        let first = *self.rest.first()?;
        if let Some(feature) = self.feature() {
            // "The bridge road" is a road.
            let road = |terms: &mut Self| terms.feature().filter(|&next| next == Feature::Road);
            let feature = self.attempt(road).unwrap_or(feature);
            // "The bridge at the Franklin Road ford".
            let named = |terms: &mut Self| {
                terms.need(&[Word::Prep(Prep::At), Word::Prep(Prep::Of)])?;
                terms.next(|term| matches!(term.sense, Sense::Place(_)).then_some(Site::Place(term, None)))
            };
            let is_a_line =
                matches!(feature, Feature::Road | Feature::Pike | Feature::Railway | Feature::River);
            return Some(
                (!is_a_line).then(|| self.attempt(named)).flatten().unwrap_or(Site::Feature(feature, first)),
            );
        }
        let site = self.next(|term| match term.sense {
            Sense::Place(_) => Some(Site::Place(term, None)),
            Sense::Hex(hex) => Some(Site::Hex(hex)),
            Sense::Word(Word::Me) => Some(Site::Writer),
            Sense::Unknown if term.looks_like_a_name => Some(Site::Unknown),
            _ => None,
        })?;
        Some(match site {
            Site::Place(term, _)
                if term.is_possessive
                    && self
                        .attempt(|terms| terms.site().filter(|next| matches!(next, Site::Unknown)))
                        .is_some() =>
            {
                Site::Unknown
            }
            Site::Place(term, _) => Site::Place(term, self.feature()),
            Site::Unknown => {
                while self
                    .next(|term| (term.sense == Sense::Unknown && term.looks_like_a_name).then_some(()))
                    .is_some()
                {}
                self.feature();
                site
            }
            _ => site,
        })
    }

    fn party(&mut self) -> Option<Party<'t>> {
        let is_about_the_enemy = self.is_about_the_enemy;
        self.next(|term| match term.sense {
            Sense::Force(..) => Some(Party::Named(term)),
            Sense::Word(Word::Arm(arm)) if term.is_possessive && !is_about_the_enemy => {
                Some(Party::Arm(arm, term))
            }
            Sense::Word(Word::Me) => Some(Party::Writer),
            Sense::Word(Word::Him) if !is_about_the_enemy => Some(Party::Him),
            _ => None,
        })
    }

    /// "Negley's left", where the writer's side has no Negley.
    fn enemy_general(&mut self) -> Option<()> {
        let is_a_name =
            |term: &Term| term.sense == Sense::Unknown && term.looks_like_a_name && term.is_possessive;
        self.next(|term| is_a_name(term).then_some(()))?;
        let is_his = matches!(
            self.rest.first()?.word()?,
            Word::Hand(_) | Word::Flank | Word::Ground | Word::Troops | Word::Unit(_) | Word::Arm(_)
        );
        (is_his && self.is_about_the_enemy).then_some(())
    }

    /// "The enemy's 2nd force", "his guns", "them".
    fn foe(&mut self) -> Option<(Option<Arm>, Option<usize>)> {
        let is_named = self.take(&[Word::Enemy]) || self.attempt(Self::enemy_general).is_some();
        let is_an_arm =
            |terms: &Self| terms.rest.first().is_some_and(|next| matches!(next.word(), Some(Word::Arm(_))));
        (is_named
            || self.is_about_the_enemy
                && (self.take(&[Word::Him, Word::His]) || self.is_the_object && is_an_arm(self)))
        .then_some(())?;
        let nth = self.next(|term| {
            if let Sense::Ordinal(number @ 1..) = term.sense { Some(number as usize - 1) } else { None }
        });
        let arm = self.next(|term| match term.word()? {
            Word::Arm(arm) => Some(Some(arm)),
            Word::Troops | Word::Unit(_) | Word::Ground => Some(None),
            _ => None,
        });
        Some((arm.flatten(), nth))
    }

    fn flank(&mut self) -> Option<Option<Flank>> {
        self.hand().map(Flank::of).or_else(|| self.take(&[Word::Flank]).then_some(Some(Flank::Nearer)))
    }

    fn spot(&mut self, prep: Option<Prep>) -> Option<Spot<'t>> {
        (self.attempt(Self::of_the_enemy))
            .or_else(|| self.attempt(Self::by_the_compass))
            .or_else(|| self.attempt(|terms| terms.by_two_places(prep)))
            .or_else(|| self.attempt(|terms| terms.by_a_hand(prep)))
            .or_else(|| {
                self.attempt(|terms| {
                    terms
                        .party()
                        .filter(|party| !matches!(party, Party::Writer))
                        .map(|party| Spot::Friend(None, party))
                })
            })
            .or_else(|| self.attempt(Self::site).map(Spot::Site))
            .or_else(|| {
                self.next(|term| match term.sense {
                    Sense::Yards(yards) => Some(Spot::Yards(yards)),
                    Sense::Word(Word::Halfway) => Some(Spot::Halfway),
                    Sense::Word(Word::Ahead) => Some(Spot::Ahead),
                    Sense::Word(Word::Back) => Some(Spot::Back),
                    Sense::Word(Word::There | Word::It) => Some(Spot::Before),
                    _ => None,
                })
            })
    }

    fn of_the_enemy(&mut self) -> Option<Spot<'t>> {
        if let Some((arm, nth)) = self.attempt(Self::foe) {
            let in_flank = |terms: &mut Self| {
                terms.take(&[Word::Prep(Prep::At), Word::Prep(Prep::On)]);
                terms.take(&[Word::His]);
                terms
                    .flank()
                    .filter(|_| !terms.rest.first().is_some_and(|next| next.is(Word::Prep(Prep::Of))))
            };
            return Some(Spot::Foe { flank: self.attempt(in_flank).flatten(), arm, nth });
        }
        let flank = self.flank()?;
        self.need(&[Word::Prep(Prep::Of)])?;
        self.is_the_object = true;
        self.foe().map(|(arm, nth)| Spot::Foe { flank, arm, nth })
    }

    fn by_the_compass(&mut self) -> Option<Spot<'t>> {
        if self.take(&[Word::Facing]) {
            let point = |terms: &mut Self| {
                terms.take(&[Word::Prep(Prep::To), Word::Prep(Prep::Toward)]);
                terms.compass()
            };
            return Some(Spot::Facing(self.attempt(point)));
        }
        let yards = self.next(|term| if let Sense::Yards(yards) = term.sense { Some(yards) } else { None });
        if yards.is_some() {
            self.take(&[Word::Prep(Prep::To)]);
        }
        let direction = self.compass()?;
        let opposite = |terms: &mut Self| {
            terms.take(&[Word::Prep(Prep::To), Word::And]);
            terms.compass().filter(|&other| other == direction.opposite() && yards.is_none())
        };
        if self.attempt(opposite).is_some() {
            return Some(Spot::Run(direction));
        } else if self.take(&[Word::Side]) {
            return Some(Spot::Side(direction));
        }
        let from = self.attempt(|terms| terms.need(&[Word::Prep(Prep::Of)]).and_then(|()| terms.site()));
        Some(Spot::Off { yards, direction, from })
    }

    fn by_two_places(&mut self, prep: Option<Prep>) -> Option<Spot<'t>> {
        let is_a_crossing = self.take(&[Word::Crossing]);
        if is_a_crossing {
            self.take(&[Word::Prep(Prep::Of)]);
        }
        let one = self.site().filter(|site| !matches!(site, Site::Unknown))?;
        match prep {
            _ if is_a_crossing => self.need(&[Word::And, Word::Prep(Prep::With)])?,
            Some(Prep::From) => self.need(&[Word::Prep(Prep::To)])?,
            _ => self.need(&[Word::And])?,
        }
        match self.site()? {
            other if is_a_crossing => Some(Spot::Crossing(one, other)),
            Site::Place(other, Some(Feature::Crossroads)) => {
                Some(Spot::Crossing(one, Site::Place(other, None)))
            }
            other => matches!(prep, Some(Prep::Between | Prep::From)).then_some(Spot::Between(one, other)),
        }
    }

    fn by_a_hand(&mut self, prep: Option<Prep>) -> Option<Spot<'t>> {
        let of = |terms: &mut Self, hand| {
            let friend = terms.attempt(Self::party).map(|party| Spot::Friend(Some(hand), party));
            friend.or_else(|| terms.site().map(|site| Spot::Relative(hand, site)))
        };
        match prep {
            Some(Prep::Behind) => return self.attempt(|terms| of(terms, Hand::Rear)),
            Some(Prep::Before) => return self.attempt(|terms| of(terms, Hand::Front)),
            _ => {}
        }
        if let Some(party) = self.take(&[Word::My]).then_some(Party::Writer).or_else(|| self.party()) {
            return self.hand().map(|hand| Spot::Friend(Some(hand), party));
        }
        self.take(&[Word::Your, Word::His]);
        let hand = self.hand()?;
        // "Your left brigade" is a part, and no place.
        (!self.rest.first().is_some_and(|next| matches!(next.word(), Some(Word::Unit(_))))).then_some(())?;
        let relative =
            self.attempt(|terms| terms.need(&[Word::Prep(Prep::Of)]).and_then(|()| of(terms, hand)));
        Some(relative.unwrap_or(Spot::Own(hand)))
    }
}
