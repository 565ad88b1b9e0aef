//! His dispatches.

use super::{
    council::Task as Given,
    saying::{Instruction, Saying},
    situation::General,
    subordinates::Subordinate,
};
use crate::{
    model::{
        ids::ForceId,
        intent::{
            Aim, Beside, Care, Flank, FlatIntent, Goal, Hand, How, LastOrder, MOST_STEPS, Step, Task,
            Trigger, Way, Who, Wing,
        },
    },
    orders::{places, writing::Writing},
    reports::duty,
    state::{
        dispatch::Kind,
        memory::{Duty, Mission},
    },
};

/// A task has two steps at most.
pub const MOST_TASKS: usize = MOST_STEPS / 2;

impl General<'_> {
    /// By word of mouth, if its reader is beside him.
    pub(super) fn order(&self, to: &ForceId, text: String, intent: FlatIntent) -> Writing {
        Writing {
            turn: self.turn(),
            from: self.view.own.id.clone(),
            to: to.clone(),
            kind: Kind::Order,
            text,
            intent: Some(intent),
            in_person: self.view.addressee(to).is_ok_and(|reader| self.view.is_beside(reader)),
            ..Writing::default()
        }
    }

    pub(super) fn message(&self, to: &ForceId, saying: &Saying) -> Writing {
        Writing {
            kind: Kind::Message,
            intent: None,
            ..self.order(to, self.clerk.write(saying), FlatIntent::default())
        }
    }

    /// One order for all the tasks that go through one officer.
    pub(super) fn order_for(&self, to: &ForceId, tasks: &[&Given], forces: &[Subordinate<'_>]) -> Writing {
        let his = forces.iter().filter(|own| own.through.id == *to).count();
        let all_stand = tasks.len() == his && tasks.iter().all(|task| task.mission.duty == Duty::Stand);
        let is_for_parts = !all_stand && forces[tasks[0].who].friend.id != *to;
        let mut tasks = tasks[..if all_stand { 1 } else { tasks.len() }].to_vec();
        tasks.sort_by_key(|task| task.mission.starts);

        let instruction = |(place, task): (usize, &Given)| {
            let own = &forces[task.who];
            let mut steps = self.steps(&task.mission, own);
            steps
                .iter_mut()
                .for_each(|step| step.who = is_for_parts.then(|| Who::Parts(vec![own.friend.id.clone()])));
            steps[0].trigger = match task.mission.starts.saturating_sub(self.turn()) {
                0 if place == 0 => Trigger::InTurn,
                0 => Trigger::Meanwhile,
                turns => Trigger::At(self.rules.clock.after(self.view.now, turns).time),
            };
            Instruction { reason: task.reason.clone(), steps }
        };
        let instructions: Vec<Instruction> = tasks.into_iter().enumerate().map(instruction).collect();
        let steps = || instructions.iter().flat_map(|instruction| &instruction.steps);
        let last_order = is_for_parts.then_some(LastOrder::CarryOn);
        let intent =
            FlatIntent { steps: steps().map(Into::into).collect(), last_order, ..FlatIntent::default() };
        let name = |id: &ForceId| {
            self.view.known(id).map_or_else(|| id.to_string(), |friend| self.view.plainest_name(friend))
        };
        let (writer, names) = (self.view.own.id.clone(), duty::names_in(steps(), name));
        let saying = Saying::Order {
            writer,
            temper: self.temper,
            at: self.view.now,
            instructions,
            names,
            is_for_parts,
        };
        self.order(to, self.clerk.write(&saying), intent)
    }

    pub(super) fn steps(&self, mission: &Mission, own: &Subordinate<'_>) -> Vec<Step> {
        let there = Aim { goal: places::point_out(mission.hex, own.hex, self.map), ..Aim::default() };
        let aim = Aim { way: mission.by.clone().map(Way::By), ..there.clone() };
        let with = |task: Task, how: How| Step { how, ..Step::plain(task) };
        let digs_in = |aim: Aim| with(Task::Hold(aim), How { entrenches: true, ..How::default() });
        match mission.duty.clone() {
            Duty::Stand | Duty::Planned => vec![Step::plain(Task::Hold(Aim::default()))],
            Duty::Guard | Duty::Garrison | Duty::BackUp => vec![digs_in(aim)],
            Duty::Seize => vec![Step::plain(Task::Move(aim)), digs_in(Aim::default())],
            Duty::Attack => vec![Step::plain(Task::Attack(aim))],
            Duty::Outflank => vec![Step::plain(Task::Attack(Aim { flank: Some(Flank::Nearer), ..aim }))],
            Duty::Bombard => vec![Step::plain(Task::Bombard(there))],
            Duty::Scout => {
                vec![with(Task::Scout(aim), How { care: Some(Care::AvoidAFight), ..How::default() })]
            }
            Duty::Reserve => vec![Step::plain(Task::Reserve(aim))],
            Duty::Withdraw => vec![Step::plain(Task::Withdraw(aim))],
            Duty::FormOn(force, wing) => {
                let side = if wing == Wing::Left { Hand::Left } else { Hand::Right };
                vec![Step::plain(Task::Hold(Aim {
                    goal: Some(Goal::Beside(Beside { force, side })),
                    ..Aim::default()
                }))]
            }
            Duty::Refuse(wing) => {
                vec![with(Task::Hold(Aim::default()), How { refuses: Some(wing), ..How::default() })]
            }
        }
    }
}
