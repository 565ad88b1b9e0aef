//! Where a step leads, and by which way.

use super::{draft::Draft, features::MOST_CHOICES, manner::wing, reading::Reading};
use crate::{
    model::{
        ids::ForceId,
        intent::{Beside, Flank, Goal, Hand, Point, Shape, Verb},
        map::{Compass, Heading, Hex, round_yards},
    },
    orders::reader::{
        doubt::Reason,
        lexicon::{Act, Prep},
        syntax::mentions::{Mention, Party, Site, Spot},
    },
    state::knowledge::Friend,
};

/// Of several places in one clause, the step goes to the most exact, and of those to the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exactness {
    Hand,
    Direction,
    /// A mere "ford", or a friend.
    Rough,
    /// A road or stream.
    Line,
    Point,
}

pub struct Candidate {
    pub exactness: Exactness,
    pub goal: Result<Goal, Reason>,
    pub prep: Option<Prep>,
}

/// What the mentions of a clause have come to so far.
#[derive(Default)]
pub struct Ground {
    pub goal: Option<Candidate>,
    pub yards: Option<u32>,
    pub is_halfway: bool,
    pub is_straight: bool,
    pub names_the_enemy: bool,
    /// Which enemy at the place, counting from 0.
    pub nth: Option<usize>,
    pub is_from_the_writer: bool,
    /// He is to go up or down the road.
    pub along: Option<Prep>,
    /// The flank that the next place is for.
    pub wing: Option<Hand>,
    pub faces_the_next: bool,
}

impl Reading<'_> {
    pub fn party(&self, party: Party<'_>) -> Result<ForceId, Reason> {
        match party {
            Party::Named(term) => self.force(term),
            Party::Arm(arm, term) => {
                let check = self.reader.check;
                let is_such = |friend: &&Friend| friend.arm == Some(arm) && friend.id != check.to.id;
                let such: Vec<&Friend> = check.view.friends.iter().filter(is_such).collect();
                if !(1..=MOST_CHOICES).contains(&such.len()) {
                    return Err(Reason::UnknownFriend);
                }
                self.the_one(term, &such, |friend| check.view.plainest_name(friend))
                    .map(|friend| friend.id.clone())
            }
            Party::Writer => Ok(self.reader.check.view.own.id.clone()),
            Party::Him => self.antecedents.friend.clone().ok_or(Reason::UnknownFriend),
        }
    }

    pub fn aim(&self, mentions: &[Mention<'_>], draft: &mut Draft) {
        let (mut ground, mut at) = (Ground::default(), 0);
        while at < mentions.len() {
            at += 1 + self.mention(&mentions[at..], &mut ground, draft);
        }
        self.settle(ground, draft);
    }

    /// Reads the first, and returns how many more it has taken with it.
    fn mention(&self, all: &[Mention<'_>], ground: &mut Ground, draft: &mut Draft) -> usize {
        let (Mention { prep, spot, .. }, verb) = (all[0], draft.step.verb);
        let mut offer = |exactness, goal| {
            if ground.goal.as_ref().is_none_or(|held| held.exactness < exactness) {
                ground.goal = Some(Candidate { exactness, goal, prep });
            }
        };
        let stands = matches!(verb, Verb::Hold | Verb::Screen);
        match spot {
            Spot::Site(site) => return self.site(site, all, ground, draft),
            Spot::Off { direction, from: None, yards: None } if prep == Some(Prep::From) => {
                draft.step.from = Some(direction)
                    .filter(|_| verb.is_aimed_at_the_enemy() || matches!(verb, Verb::Move | Verb::Scout));
            }
            Spot::Off { direction, from: None, yards } => {
                offer(Exactness::Direction, Ok(Goal::Off { from: None, direction, yards }))
            }
            Spot::Off { direction, from: Some(Site::Writer), yards } if ground.names_the_enemy => {
                offer(Exactness::Point, Ok(Goal::Off { from: None, direction, yards }));
                ground.is_from_the_writer = true;
            }
            Spot::Off { direction, from: Some(site), yards } => {
                let point = self.point(site);
                offer(
                    self.exactness(site, &point),
                    point.map(|from| Goal::Off { from: Some(from), direction, yards }),
                );
            }
            Spot::Side(direction) => {
                let from = match ground.goal.take().map(|held| held.goal) {
                    Some(Ok(Goal::At(point))) => Ok(point),
                    Some(other) => other.and(Err(Reason::UnknownPlace)),
                    None => {
                        self.antecedents.places.last().cloned().map(Point::Named).ok_or(Reason::UnknownPlace)
                    }
                };
                let goal =
                    from.map(|from| Goal::Off { from: Some(from), direction, yards: Some(round_yards(1)) });
                ground.goal = Some(Candidate { exactness: Exactness::Point, goal, prep });
            }
            Spot::Halfway => ground.is_halfway = true,
            Spot::Relative(hand, site) => {
                let point = self.point(site);
                let off = |from: Point| Goal::Off {
                    direction: self.side_of(&from, hand),
                    from: Some(from),
                    yards: None,
                };
                offer(self.exactness(site, &point), point.map(off));
            }
            Spot::Between(_, site) if prep == Some(Prep::From) && !stands => {
                return self.site(site, &[Mention { prep: Some(Prep::To), ..all[0] }], ground, draft);
            }
            Spot::Between(one, other) => {
                let goal = self.name_of(one).and_then(|one| Ok(Goal::Between(one, self.name_of(other)?)));
                ground.goal = Some(Candidate { exactness: Exactness::Point, goal, prep });
            }
            Spot::Crossing(one, other) => offer(
                Exactness::Point,
                self.name_of(one).and_then(|one| Ok(Goal::Crossing(one, self.name_of(other)?))),
            ),
            Spot::Friend(None, one)
                if prep == Some(Prep::Between)
                    && let Some(Spot::Friend(None, other)) = all.get(1).map(|next| next.spot) =>
            {
                let both = self.party(one).and_then(|one| Ok((one, self.party(other)?)));
                draft.step.keep_with = both.clone().ok().map(|(_, other)| other);
                offer(
                    Exactness::Point,
                    both.map(|(force, other)| {
                        Goal::Beside(Beside { side: self.hand_toward(&force, &other), force })
                    }),
                );
                return 1;
            }
            Spot::Friend(None, _)
                if verb.is_aimed_at_the_enemy()
                    || matches!(prep, Some(Prep::With | Prep::For | Prep::From | Prep::By | Prep::Of)) => {}
            Spot::Friend(hand, party) => {
                // A flank that rests on a friend puts the command on his other hand.
                let resting =
                    ground.wing.take().map(|own| if own == Hand::Left { Hand::Right } else { Hand::Left });
                let side =
                    resting.or(hand).unwrap_or(if verb == Verb::Screen { Hand::Front } else { Hand::Rear });
                match self.party(party) {
                    Ok(force)
                        if force == self.reader.check.view.own.id && hand.is_none() && verb == Verb::Move =>
                    {
                        draft.step.verb = Verb::Join
                    }
                    Ok(force) if force == self.reader.check.to.id && draft.step.who.is_none() => {
                        hand.into_iter()
                            .for_each(|hand| offer(Exactness::Hand, Ok(Goal::Own { hand, yards: None })));
                    }
                    force => offer(
                        if hand.is_some() { Exactness::Point } else { Exactness::Rough },
                        force.map(|force| Goal::Beside(Beside { force, side })),
                    ),
                }
            }
            Spot::Own(hand)
                if draft.act == Act::Extend && wing(hand).is_some() && prep != Some(Prep::From) =>
            {
                draft.step.shape = wing(hand).map(Shape::Extend)
            }
            // "His trains and rear".
            Spot::Own(hand) if ground.names_the_enemy && (prep.is_none() || all[0].is_his) => {
                draft.step.flank = draft.step.flank.or(Flank::of(hand))
            }
            Spot::Own(hand) if stands && matches!(prep, None | Some(Prep::With)) => ground.wing = Some(hand),
            Spot::Own(_) if matches!(prep, Some(Prep::From | Prep::With | Prep::Of)) => {}
            Spot::Own(Hand::Front) if verb.is_aimed_at_the_enemy() && prep != Some(Prep::To) => {}
            Spot::Own(hand) => offer(Exactness::Hand, Ok(Goal::Own { hand, yards: None })),
            Spot::Ahead => ground.is_straight = true,
            Spot::Back if verb == Verb::Move => draft.step.verb = Verb::Withdraw,
            Spot::Back => {}
            Spot::Before => {
                // "Move to the ford and hold it" needs no second naming of the ford.
                let is_there_by_then =
                    stands && self.drafts.last().is_some_and(|last| last.step.has_a_place());
                if let Some(place) = self
                    .antecedents
                    .places
                    .last()
                    .filter(|_| !is_there_by_then || self.condition_to_come.is_some())
                {
                    offer(Exactness::Rough, Ok(Goal::At(Point::Named(place.clone()))));
                }
            }
            Spot::Yards(yards) => ground.yards = ground.yards.or(Some(yards)),
            Spot::Foe { .. } if matches!(prep, Some(Prep::With | Prep::From | Prep::For)) => {}
            Spot::Foe { flank, arm, nth } => {
                let flank = flank.or((prep == Some(Prep::Around)).then_some(Flank::Nearer));
                let is_against = prep == Some(Prep::Against)
                    || prep == Some(Prep::On)
                        && matches!(draft.act, Act::Advance | Act::Move)
                        && flank.is_none();
                if verb == Verb::Move && is_against {
                    draft.step.verb = Verb::Attack;
                }
                let is_aimed = draft.step.verb.is_aimed_at_the_enemy();
                draft.step.flank = draft
                    .step
                    .flank
                    .or(flank.filter(|_| is_aimed || matches!(verb, Verb::Move | Verb::Scout)));
                draft.step.arm = draft.step.arm.or(arm.filter(|_| is_aimed));
                ground.is_straight |= matches!(verb, Verb::Move | Verb::Scout) && flank.is_none();
                (ground.names_the_enemy, ground.nth) =
                    (ground.names_the_enemy || is_aimed, ground.nth.or(nth));
            }
            Spot::Run(line) if !draft.step.has_a_front() => draft.step.line = Some(line),
            Spot::Facing(Some(facing)) => (draft.step.facing, draft.step.line) = (Some(facing), None),
            Spot::Facing(None) => match all.get(1).map(|next| next.spot) {
                Some(Spot::Site(_)) => ground.faces_the_next = true,
                // "Change front to the right, so as to face west".
                Some(Spot::Own(_)) if all.iter().any(|later| matches!(later.spot, Spot::Facing(Some(_)))) => {
                    return 1;
                }
                Some(Spot::Own(_)) => draft.fail(Reason::NeedsAFacing),
                _ => {}
            },
            Spot::Run(_) => {}
        }
        0
    }

    pub fn point(&self, site: Site<'_>) -> Result<Point, Reason> {
        if let Site::Hex(hex) = site { Ok(Point::Hex(hex)) } else { self.name_of(site).map(Point::Named) }
    }

    pub fn exactness(&self, site: Site<'_>, point: &Result<Point, Reason>) -> Exactness {
        match (site, point) {
            (Site::Feature(..) | Site::Unknown | Site::Writer, _) => Exactness::Rough,
            (_, Ok(Point::Named(name))) if self.is_a_road(name) || self.is_a_stream(name) => Exactness::Line,
            _ => Exactness::Point,
        }
    }

    pub fn locate(&self, point: &Point) -> Hex {
        match point {
            Point::Named(name) => self.hex_of(name),
            Point::Hex(hex) => *hex,
        }
    }

    /// A place faces the nearest enemy that the writer knows of, or else away from the reader.
    fn side_of(&self, point: &Point, hand: Hand) -> Compass {
        let hex = self.locate(point);
        let foe = self
            .reader
            .check
            .view
            .foes
            .iter()
            .map(|foe| foe.hex)
            .filter(|foe| *foe != hex)
            .min_by_key(|foe| foe.distance(hex));
        let front = foe.map_or(Heading::between(self.here(), hex), |foe| Heading::between(hex, foe));
        let (ahead, right) = match hand {
            Hand::Front => (1, 0),
            Hand::Rear => (-1, 0),
            Hand::Left => (0, -1),
            Hand::Right => (0, 1),
        };
        hex.bearing_to(hex.stepped(front, 20 * ahead, 20 * right))
    }

    /// On which hand of one friend another is believed to stand.
    fn hand_toward(&self, one: &ForceId, other: &ForceId) -> Hand {
        let [from, to] =
            [one, other].map(|id| self.reader.check.view.known(id).map_or(self.here(), |friend| friend.hex));
        let right = self.side_of(&Point::Hex(from), Hand::Right);
        if Heading::between(from, to).agreement(right.into()) > 0 { Hand::Right } else { Hand::Left }
    }
}
