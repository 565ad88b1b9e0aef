//! From a step as JSON has it, to one whose parts make sense together.

use super::{
    aim::{Aim, Front, Goal, Point, Shape, Way},
    condition::{Condition, Trigger},
    fault::StepFault,
    flat::FlatStep,
    how::{Care, How},
    step::{Step, Task, Verb},
};

impl FlatStep {
    /// Nothing may be said that would go unheeded, for the read-back would then mislead.
    /// Stored steps are loaded by this too, so it may never grow stricter: a new limit belongs in the check.
    pub(crate) fn parse(&self) -> Result<Step, StepFault> {
        self.refuse_surplus()?;
        let aim = Aim {
            front: self.front()?,
            goal: self.goal()?,
            way: self.way()?,
            shape: self.shape,
            flank: self.flank,
            arm: self.arm,
        };
        refuse_a_bad_shape(&aim, self.verb)?;
        let (who, until) = (self.who.clone(), self.until.clone());
        Ok(Step { task: self.task(aim)?, trigger: self.trigger()?, how: self.how()?, who, until })
    }

    fn task(&self, aim: Aim) -> Result<Task, StepFault> {
        let friend = || self.force.clone().ok_or(StepFault::NeedsAFriend);
        Ok(match self.verb {
            Verb::Move | Verb::Scout if aim.goal.is_none() && self.road.is_none() && self.flank.is_none() => {
                return Err(StepFault::NeedsAGoal(self.verb));
            }
            Verb::Move => Task::Move(aim),
            Verb::Join => Task::Join(aim),
            Verb::Hold => Task::Hold(aim),
            Verb::Attack => Task::Attack(aim),
            Verb::Withdraw => Task::Withdraw(aim),
            Verb::Scout => Task::Scout(aim),
            Verb::Screen => Task::Screen(aim),
            Verb::Demonstrate => Task::Demonstrate(aim),
            Verb::Bombard => Task::Bombard(aim),
            Verb::Pursue => Task::Pursue(aim),
            Verb::Reserve => Task::Reserve(aim),
            Verb::Delay => Task::Delay(aim),
            Verb::Rally => Task::Rally(aim),
            Verb::Support => Task::Support(friend()?),
            Verb::Follow => Task::Follow(friend()?),
            Verb::Relieve => Task::Relieve(friend()?),
            Verb::Detach => Task::Detach,
            Verb::Rejoin => Task::Rejoin,
            Verb::Attach => Task::Attach(friend()?),
        })
    }

    fn refuse_surplus(&self) -> Result<(), StepFault> {
        let (verb, has_a_point) = (self.verb, self.place.is_some() || self.hex.is_some());
        let goes_round =
            (self.flank.is_some() || self.from.is_some()) && !matches!(verb, Verb::Move | Verb::Scout);
        if (self.enemy.is_some() || self.arm.is_some() || goes_round) && !verb.is_aimed_at_the_enemy() {
            Err(StepFault::BadEnemy)
        } else if self.place.is_some() && self.hex.is_some()
            || self.enemy.is_some()
                && (has_a_point || self.direction.is_some() || self.flank.is_some() || self.arm.is_some())
        {
            Err(StepFault::ManyGoals)
        } else if !verb.takes_a_place() && (self.has_a_place() || self.has_a_way() || self.has_a_front()) {
            Err(StepFault::TakesNoPlace(verb))
        } else if self.force.is_some() && !verb.takes_a_friend() {
            Err(StepFault::TakesNoFriend)
        } else {
            Ok(())
        }
    }

    fn goal(&self) -> Result<Option<Goal>, StepFault> {
        let named = || self.place.clone().ok_or(StepFault::NeedsAGoal(self.verb));
        let mut relative = Vec::from_iter(self.beside.clone().map(Goal::Beside));
        relative.extend(self.hand.map(|hand| Goal::Own { hand, yards: self.yards }));
        let takes_the_place = relative.is_empty();
        if let Some(other) = self.to.clone() {
            relative.push(Goal::Between(named()?, other));
        }
        if let Some(other) = self.crossing.clone() {
            relative.push(Goal::Crossing(named()?, other));
        }
        if self.across {
            relative.push(Goal::Across(named()?));
        }
        let has_another = self.direction.is_some()
            || self.hex.is_some()
            || self.enemy.is_some()
            || self.place.is_some() && !takes_the_place
            || self.yards.is_some() && self.hand.is_none();
        match relative.pop() {
            None => self.plain_goal(),
            Some(goal) if relative.is_empty() && !has_another => Ok(Some(goal)),
            Some(_) => Err(StepFault::ManyGoals),
        }
    }

    fn plain_goal(&self) -> Result<Option<Goal>, StepFault> {
        let point = self.hex.map(Point::Hex).or_else(|| self.place.clone().map(Point::Named));
        let goes_straight = matches!(self.verb, Verb::Move | Verb::Scout | Verb::Withdraw);
        match (self.direction, self.yards) {
            (Some(direction), yards) => Ok(Some(Goal::Off { from: point, direction, yards })),
            (None, None) => Ok(point.map(Goal::At).or(self.enemy.map(Goal::Enemy))),
            (None, Some(yards)) if goes_straight && point.is_none() => Ok(Some(Goal::Straight { yards })),
            (None, Some(_)) => Err(StepFault::NeedsADirection),
        }
    }

    fn way(&self) -> Result<Option<Way>, StepFault> {
        match (self.from, self.road) {
            (Some(side), None) if self.by.is_none() && self.flank.is_none() => Ok(Some(Way::From(side))),
            (Some(_), _) => Err(StepFault::TwoWays),
            (None, Some(direction)) => Ok(Some(Way::Road { from: self.by.clone(), direction })),
            (None, None) => Ok(self.by.clone().map(Way::By)),
        }
    }

    fn front(&self) -> Result<Option<Front>, StepFault> {
        match (self.facing, self.line) {
            (Some(_), Some(_)) => Err(StepFault::TwoFronts),
            (facing, line) => Ok(facing.map(Front::Facing).or(line.map(Front::Line))),
        }
    }

    fn trigger(&self) -> Result<Trigger, StepFault> {
        match (self.at, self.when.clone(), self.standing, self.meanwhile) {
            (None, None, false, false) => Ok(Trigger::InTurn),
            (None, None, false, true) if self.who.is_some() => Ok(Trigger::Meanwhile),
            (Some(time), None, false, false) => Ok(Trigger::At(time)),
            (None, Some(Condition::Time { .. }), ..) => Err(StepFault::BadStart),
            (None, Some(condition), false, false) => Ok(Trigger::When(condition)),
            (None, Some(condition), true, false) if condition.is_a_chance() => Ok(Trigger::If(condition)),
            _ => Err(StepFault::BadStart),
        }
    }

    fn how(&self) -> Result<How, StepFault> {
        let how = How {
            care: self.care,
            at_all_costs: self.at_all_costs,
            is_quick: self.quick,
            is_hidden: self.hidden,
            entrenches: self.entrench,
            refuses: self.refuse,
            keeps_with: self.keep_with.clone(),
            not_beyond: self.not_beyond.clone(),
        };
        let is_bare =
            || self.until.is_none() && how == How { at_all_costs: how.at_all_costs, ..How::default() };
        if self.entrench && self.verb != Verb::Hold {
            Err(StepFault::EntrenchesOnTheMove)
        } else if self.verb.is_of_the_chain() && !is_bare() {
            Err(StepFault::TakesNoManner(self.verb))
        } else if self.care.is_some() && self.at_all_costs
            || self.care == Some(Care::AvoidAFight) && self.verb.is_an_attack()
        {
            Err(StepFault::TwoMinds)
        } else {
            Ok(how)
        }
    }
}

fn refuse_a_bad_shape(aim: &Aim, verb: Verb) -> Result<(), StepFault> {
    let is_at_a_name = matches!(aim.goal, Some(Goal::At(Point::Named(_))));
    let suits = match aim.shape {
        None => true,
        Some(_) if !matches!(verb, Verb::Hold | Verb::Screen) => false,
        Some(Shape::Along | Shape::Rest(_)) => is_at_a_name,
        Some(Shape::Pivot(_)) => aim.goal.is_none() && aim.front.is_some(),
        Some(Shape::Extend(_)) => aim.goal.is_none() || is_at_a_name,
    };
    suits.then_some(()).ok_or(StepFault::BadShape)
}
