//! What a named or described place is to a step: its goal, its way, or an end of its line.

use super::{
    draft::Draft,
    ground::{Candidate, Exactness, Ground},
    manner::wing,
    reading::Reading,
};
use crate::{
    model::intent::{Beside, Goal, Hand, Point, Shape, Verb},
    orders::reader::{
        lexicon::{Act, Feature, Prep},
        syntax::mentions::{Mention, Party, Site, Spot},
    },
};

impl Reading<'_> {
    pub fn site(&self, site: Site<'_>, all: &[Mention<'_>], ground: &mut Ground, draft: &mut Draft) -> usize {
        let (Mention { prep, is_the_object, .. }, verb) = (all[0], draft.step.verb);
        if let Some(taken) = self.described(site, all, ground, draft) {
            return taken;
        } else if draft.act == Act::Abandon && is_the_object {
            return 0;
        } else if matches!(site, Site::Writer) {
            let rallies = matches!(draft.act, Act::Form | Act::Rally) && prep == Some(Prep::On);
            if rallies
                || verb == Verb::Move && matches!(prep, None | Some(Prep::To | Prep::At | Prep::Toward))
            {
                draft.step.verb = Verb::Join;
            } else if matches!(verb, Verb::Withdraw | Verb::Delay)
                && matches!(prep, Some(Prep::To | Prep::On | Prep::Toward))
            {
                let goal =
                    self.party(Party::Writer).map(|force| Goal::Beside(Beside { force, side: Hand::Front }));
                ground.goal.get_or_insert(Candidate { exactness: Exactness::Rough, goal, prep });
            }
            return 0;
        }
        let point = self.point(site);
        let name = if let Ok(Point::Named(name)) = &point { Some(name.clone()) } else { None };
        let is_a_road = matches!(site, Site::Feature(Feature::Road | Feature::Pike, _))
            || name.as_ref().is_some_and(|name| self.is_a_road(name));
        let is_a_stream = name.as_ref().is_some_and(|name| self.is_a_stream(name));
        let stands = matches!(verb, Verb::Hold | Verb::Screen | Verb::Reserve | Verb::Rally | Verb::Bombard);
        let has_a_later_goal = all[1..].iter().take(4).any(|later| {
            matches!(later.prep, Some(Prep::To | Prep::Toward))
                || matches!(later.spot, Spot::Off { .. } | Spot::Yards(_))
        });
        // "The Murfreesboro road" only says which way he is to set out.
        if matches!(site, Site::Place(_, Some(Feature::Road | Feature::Pike)))
            && !is_a_road
            && has_a_later_goal
        {
            return 0;
        }
        let is_taken_as_a_way = is_the_object
            && (matches!(draft.act, Act::Take | Act::Use | Act::Follow | Act::Pursue) && is_a_road
                || draft.act == Act::Pass);
        let is_a_way = match prep {
            Some(Prep::Via | Prep::By) => true,
            Some(Prep::Along | Prep::Up | Prep::Down) if stands => false,
            Some(Prep::Along | Prep::Up | Prep::Down) => is_a_road || has_a_later_goal,
            Some(Prep::Through | Prep::Beyond | Prep::Around) => {
                !stands && (has_a_later_goal || ground.goal.is_some())
            }
            Some(Prep::Across) => !is_a_stream && (is_a_road || has_a_later_goal || ground.goal.is_some()),
            Some(Prep::On) => {
                is_a_road
                    && !stands
                    && (has_a_later_goal
                        || verb == Verb::Move && draft.act != Act::Send
                        || ground.goal.is_some())
            }
            Some(Prep::At) | None if draft.act == Act::Cross => {
                !is_a_stream && (prep.is_some() || !is_a_road || has_a_later_goal)
            }
            _ => is_taken_as_a_way,
        };
        if std::mem::take(&mut ground.faces_the_next) {
            let from = ground
                .goal
                .as_ref()
                .and_then(|held| held.goal.as_ref().ok()?.point())
                .map_or(self.here(), |point| self.locate(point));
            draft.step.facing = draft.or_fault(point).map(|point| from.bearing_to(self.locate(&point)));
        } else if is_a_way {
            // Any road will do for one who says only "the road".
            let is_wanted = !matches!(site, Site::Feature(..) | Site::Unknown)
                || name.is_some()
                || draft.act == Act::Cross && !is_a_road;
            if is_wanted
                && draft.step.by.is_none()
                && !(matches!(site, Site::Feature(Feature::Road, _)) && has_a_later_goal)
            {
                draft.step.by = draft.or_fault(self.name_of(site));
                ground.along = prep.filter(|_| is_a_road).or(is_taken_as_a_way.then_some(Prep::Along));
            }
        } else if !matches!(prep, Some(Prep::From | Prep::With | Prep::Of))
            || verb.is_an_attack() && ground.names_the_enemy
            || draft.act == Act::Extend
        {
            let crosses = is_a_stream
                && (matches!(prep, Some(Prep::Across | Prep::Beyond))
                    || draft.act == Act::Cross && prep.is_none());
            let exactness = self.exactness(site, &point);
            let goal = match (point, name.clone()) {
                (_, Some(stream)) if crosses => Ok(Goal::Across(stream)),
                (Ok(point), _) if prep == Some(Prep::Beyond) || draft.act == Act::Cross && is_a_road => {
                    let direction = self.here().bearing_to(self.locate(&point));
                    Ok(Goal::Off { from: Some(point), direction, yards: None })
                }
                (point, _) => point.map(Goal::At),
            };
            self.offer_a_site(Candidate { exactness, goal, prep }, name, ground, draft);
        }
        0
    }

    fn offer_a_site(&self, new: Candidate, name: Option<String>, ground: &mut Ground, draft: &mut Draft) {
        let stands = matches!(draft.step.verb, Verb::Hold | Verb::Screen);
        let held = ground.goal.as_ref().and_then(|held| Some((held.exactness, held.goal.clone().ok()?)));
        let resting = ground.wing.filter(|_| matches!(new.prep, Some(Prep::On | Prep::At))).and_then(wing);
        let is_another_end = resting.is_some() && matches!(draft.step.shape, Some(Shape::Rest(_)))
            || stands && new.prep.is_none() && new.exactness == Exactness::Point
            || draft.act == Act::Extend && new.prep == Some(Prep::To) && draft.step.shape.is_none();
        match (held, name) {
            (Some((exactness, Goal::At(Point::Named(one)))), Some(other))
                if is_another_end && one != other && (exactness == Exactness::Point || resting.is_some()) =>
            {
                draft.step.shape = None;
                ground.goal = Some(Candidate {
                    exactness: Exactness::Point,
                    goal: Ok(Goal::Between(one, other)),
                    ..new
                });
            }
            // He crosses the stream on his way.
            (Some((_, Goal::Across(stream))), _) if matches!(new.prep, Some(Prep::To | Prep::Toward)) => {
                draft.step.by.get_or_insert(stream);
                ground.goal = Some(new);
            }
            _ if resting.is_some() => {
                (draft.step.shape, ground.goal) = (resting.map(Shape::Rest), Some(new));
            }
            _ if ground.goal.as_ref().is_none_or(|held| held.exactness < new.exactness) => {
                ground.goal = Some(new)
            }
            _ => {}
        }
        ground.wing = ground.wing.filter(|_| resting.is_none());
    }

    /// "The road south-east from the forest", "the woods north of the house", "the hill in your front".
    fn described(
        &self,
        site: Site<'_>,
        all: &[Mention<'_>],
        ground: &mut Ground,
        draft: &mut Draft,
    ) -> Option<usize> {
        let Site::Feature(feature, _) = site else { return None };
        let start = |mention: Option<&Mention<'_>>| match *mention? {
            Mention {
                prep: Some(Prep::From | Prep::At), spot: Spot::Site(site @ Site::Place(..)), ..
            } => Some(self.name_of(site)),
            _ => None,
        };
        let early_start = start(all.get(1)).filter(|_| feature == Feature::Road);
        let next = all.get(1 + usize::from(early_start.is_some()));
        match (feature, next.map(|next| next.spot)) {
            (Feature::Road, Some(Spot::Off { direction, from: None, yards: None }))
                if !matches!(draft.step.verb, Verb::Screen) || all[0].prep == Some(Prep::By) =>
            {
                let from = early_start.or_else(|| start(all.get(2)));
                let taken = 1 + usize::from(from.is_some());
                (draft.step.road, draft.step.by) =
                    (Some(direction), from.and_then(|from| draft.or_fault(from)));
                Some(taken)
            }
            // "Picket the roads to the north".
            (Feature::Road, Some(Spot::Off { from: None, .. })) => Some(0),
            (Feature::Woods, Some(Spot::Off { direction, from, .. }))
                if !matches!(all[0].prep, Some(Prep::By | Prep::Through)) =>
            {
                let anchor = from.map(|site| self.point(site)).transpose().ok()?;
                let goal =
                    self.woods(anchor.map_or(self.here(), |point| self.locate(&point)), Some(direction))?;
                ground.goal.get_or_insert(Candidate {
                    exactness: Exactness::Point,
                    goal: Ok(goal),
                    prep: all[0].prep,
                });
                Some(1)
            }
            // What comes next says where it is.
            (_, Some(Spot::Off { from: Some(_), .. }))
                if matches!(all[0].prep, Some(Prep::By | Prep::Through)) =>
            {
                Some(1)
            }
            (_, Some(Spot::Own(_) | Spot::Ahead | Spot::Relative(..) | Spot::Off { from: Some(_), .. }))
                if next?.prep != Some(Prep::To) =>
            {
                Some(0)
            }
            (Feature::Woods, _)
                if self.name_of(site).is_err()
                    && !matches!(all[0].prep, Some(Prep::By | Prep::Through | Prep::From)) =>
            {
                let goal = self.woods(self.here(), None)?;
                ground.goal.get_or_insert(Candidate {
                    exactness: Exactness::Rough,
                    goal: Ok(goal),
                    prep: all[0].prep,
                });
                Some(0)
            }
            _ => None,
        }
    }
}
