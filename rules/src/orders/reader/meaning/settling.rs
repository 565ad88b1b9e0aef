//! What can be judged of a step's ground only once its whole clause is read.

use super::{
    draft::Draft,
    ground::{Exactness, Ground},
    manner::wing,
    reading::Reading,
};
use crate::{
    model::{
        intent::{Flank, Goal, Hand, Point, Shape, Verb},
        map::{Compass, Heading, round_yards},
    },
    orders::{
        enemy, places,
        reader::{
            doubt::Reason,
            lexicon::{Act, Prep},
        },
    },
};

impl Reading<'_> {
    pub fn settle(&self, ground: Ground, draft: &mut Draft) {
        let Ground { goal, yards, is_straight, names_the_enemy, nth, along, .. } = ground;
        let (verb, prep) = (draft.step.verb, goal.as_ref().and_then(|goal| goal.prep));
        let exactness = goal.as_ref().map(|goal| goal.exactness);
        // "Hold the crest" needs no name, nor does an attack on the enemy at some unnamed spot.
        let needs_no_name = |why: &Reason| {
            *why == Reason::UnknownPlace
                && exactness == Some(Exactness::Rough)
                && (names_the_enemy
                    || verb == Verb::Hold && prep.is_none() && !self.has_an_unknown_name(draft))
        };
        let goal = goal
            .map(|goal| goal.goal)
            .filter(|goal| !goal.as_ref().is_err_and(needs_no_name))
            .and_then(|goal| draft.or_fault(goal));
        let goes = matches!(verb, Verb::Move | Verb::Scout | Verb::Withdraw);
        let goal = match (goal, yards) {
            (Some(Goal::Off { from, direction, yards: None }), Some(_)) => {
                Some(Goal::Off { from, direction, yards })
            }
            (Some(Goal::Own { hand, .. }), _) => Some(Goal::Own { hand, yards }),
            (Some(Goal::At(point)), None) if ground.is_halfway => {
                let (here, there) = (self.here(), self.locate(&point));
                let yards = Some(round_yards(here.distance(there).div_ceil(2).max(1)));
                Some(Goal::Off { from: Some(point), direction: there.bearing_to(here), yards })
            }
            (Some(Goal::At(point)), Some(_)) if prep == Some(Prep::Toward) && goes => {
                Some(Goal::Off { from: None, direction: self.here().bearing_to(self.locate(&point)), yards })
            }
            (Some(Goal::At(Point::Named(road))), _)
                if along.is_some_and(|along| along != Prep::Via) && self.is_a_road(&road) =>
            {
                let meets = |way: &String| {
                    *way != road
                        && places::closest(&road, way, self.here(), self.reader.check.map)
                            .is_some_and(|[one, other]| one.distance(other) <= 1)
                };
                Some(
                    draft
                        .step
                        .by
                        .clone()
                        .filter(meets)
                        .map_or(Goal::At(Point::Named(road.clone())), |way| Goal::Crossing(road, way)),
                )
            }
            (None, _) if matches!(along, Some(Prep::Up | Prep::Down)) => {
                draft.step.by.as_ref().and_then(|road| self.up_or_down(road, along == Some(Prep::Up), yards))
            }
            (None, Some(yards))
                if goes && (is_straight || verb != Verb::Move || draft.act == Act::Advance) =>
            {
                Some(Goal::Straight { yards })
            }
            (None, Some(_)) if !goes => {
                Some(Goal::Own { hand: if verb == Verb::Delay { Hand::Rear } else { Hand::Front }, yards })
            }
            (None, None) if draft.act == Act::Cross => {
                let ford = draft.step.by.as_ref().map_or(self.here(), |ford| self.hex_of(ford));
                self.nearest_stream(ford).map(Goal::Across)
            }
            (goal, _) => goal,
        };
        draft.is_vague = goal.as_ref().is_some_and(|goal| {
            goal.yards().is_none()
                && (exactness <= Some(Exactness::Direction) || matches!(goal, Goal::Across(_)))
        });
        draft.step.set_goal(goal.as_ref());
        let is_bare =
            goal.is_none() && draft.step.road.is_none() && draft.step.flank.is_none() && yards.is_none();
        if is_bare
            && (verb == Verb::Scout
                || verb == Verb::Move && (is_straight || draft.act == Act::Advance || along.is_some()))
        {
            (draft.step.hand, draft.is_vague) = (Some(Hand::Front), true);
        } else if is_bare && verb == Verb::Move && draft.step.by.is_some() {
            (draft.step.place, draft.is_vague) = (draft.step.by.clone(), true);
        }
        if matches!(verb, Verb::Hold | Verb::Screen) {
            let is_a_line = exactness <= Some(Exactness::Line)
                && matches!(&goal, Some(Goal::At(Point::Named(name))) if self.is_a_road(name) || self.is_a_stream(name));
            let pivot = ground.wing.and_then(wing).filter(|_| goal.is_none()).map(Shape::Pivot);
            draft.step.shape = draft
                .step
                .shape
                .or((prep == Some(Prep::Along)
                    && (is_a_line
                        || exactness == Some(Exactness::Point)
                            && goal.as_ref().is_some_and(|goal| matches!(goal, Goal::At(Point::Named(_))))))
                .then_some(Shape::Along))
                .or(pivot);
            if verb == Verb::Screen && goal.is_none() {
                draft.step.hand =
                    ground.wing.filter(|&hand| hand != Hand::Front && !draft.step.has_a_front());
                draft.step.shape = draft.step.shape.filter(|_| draft.step.hand.is_none());
            }
        }
        if draft.act == Act::Outflank {
            draft.step.flank.get_or_insert(Flank::Nearer);
        }
        let is_pointed_out = nth.is_some()
            || ground.is_from_the_writer
            || draft.step.direction.is_some()
            || draft.step.hex.is_some();
        if names_the_enemy && is_pointed_out && matches!(prep, None | Some(Prep::At | Prep::On | Prep::From))
        {
            self.pick_out_the_enemy(nth.unwrap_or(0), ground.is_from_the_writer, draft);
        }
    }

    fn has_an_unknown_name(&self, draft: &Draft) -> bool {
        let words = self.prose[draft.words.clone()].split_whitespace().skip(1);
        self.prose.contains(char::is_lowercase)
            && words.into_iter().any(|word| word.starts_with(char::is_uppercase))
    }

    /// Up is the more northerly way, or on a road that runs east and west, the way on which more of it lies.
    fn up_or_down(&self, road: &str, is_up: bool, yards: Option<u32>) -> Option<Goal> {
        let (here, place) = (self.here(), self.reader.check.map.place(road)?);
        let (run, on) = (places::run(&place, here)?, place.nearest_to(here));
        let length = |way: Heading| place.hexes.iter().filter(|&&hex| way.hexes_along(on, hex) > 0).count();
        let is_forward = match (run.agreement(Compass::North.into()), length(run), length(run.about())) {
            (_, ahead, behind) if ahead.min(behind) < 4 => ahead > behind,
            (-250..=250, ahead, behind) => ahead > behind,
            (northing, ..) => (northing > 0) == is_up,
        };
        let direction = on.bearing_to(on.stepped(run, if is_forward { 20 } else { -20 }, 0));
        Some(Goal::Off { from: None, direction, yards })
    }

    /// "The enemy 300 yards north of the house" is the one whom the writer's map shows there.
    fn pick_out_the_enemy(&self, nth: usize, is_from_the_writer: bool, draft: &mut Draft) {
        let (check, step) = (self.reader.check, &mut draft.step);
        let is_a_plain_place = step.to.is_none() && step.crossing.is_none() && !step.across;
        if step.flank.is_some() || step.arm.is_some() || !is_a_plain_place {
            return;
        }
        let named = step.place.as_ref().and_then(|name| places::named(name, check.view.own.hex, check.map));
        let anchor = step
            .hex
            .filter(|_| check.in_person)
            .or(named)
            .or(is_from_the_writer.then_some(check.view.own.hex));
        let known = anchor.map(|anchor| enemy::near(check.view, anchor, step.direction, step.yards));
        match known.unwrap_or_default().get(nth) {
            Some(&hex) => step.set_goal(Some(&Goal::Enemy(hex))),
            None if nth > 0 || is_from_the_writer => draft.fail(Reason::UnknownEnemy),
            None => {}
        }
    }
}
