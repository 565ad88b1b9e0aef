//! One turn's planning: who is free, and what each has been given to do.

use super::{saying::Reason, situation::General, subordinates::Subordinate};
use crate::{
    model::{
        clock::Turn,
        forces::Arm,
        map::{Hex, path::Ground},
    },
    state::{
        memory::{Duty, Memory, Mission},
        news::Prize,
    },
};

pub struct Council<'a> {
    pub general: &'a General<'a>,
    pub ground: Ground<'a>,
    pub forces: &'a [Subordinate<'a>],
    pub memory: &'a mut Memory,
    /// The most pressing first.
    pub tasks: Vec<Task>,
}

pub struct Task {
    /// The subordinate's place.
    pub who: usize,
    pub mission: Mission,
    pub reason: Reason,
}

impl Council<'_> {
    pub fn all(&self) -> std::ops::Range<usize> {
        0..self.forces.len()
    }

    /// What it is about, or is being given.
    pub fn mission(&self, who: usize) -> Option<&Mission> {
        let given = self.tasks.iter().find(|task| task.who == who).map(|task| &task.mission);
        given.or_else(|| self.memory.missions.get(&self.forces[who].friend.id))
    }

    pub fn has_a_new_task(&self, who: usize) -> bool {
        self.tasks.iter().any(|task| task.who == who)
    }

    pub fn give(&mut self, who: usize, duty: Duty, hex: Hex, reason: Reason) -> &mut Mission {
        let (turn, from) = (self.general.turn(), self.forces[who].hex);
        let hex = self.general.map.held_within(hex);
        let mission = Mission {
            duty,
            hex,
            by: None,
            from,
            written: turn,
            starts: turn,
            is_over: false,
            is_repeated: false,
        };
        let last = self.tasks.len();
        self.tasks.push(Task { who, mission, reason });
        &mut self.tasks[last].mission
    }

    /// Each objective with its points, if he believes it to be his side's or if not, as asked.
    pub fn objectives(&self, are_ours: bool) -> Vec<(Prize, u32)> {
        let all = self.general.stakes.objectives.iter().enumerate();
        let wanted = all.filter(|(place, _)| self.memory.holds.get(place) == Some(&are_ours));
        wanted
            .map(|(_, objective)| {
                (Prize { name: objective.name.clone(), hex: objective.hex }, objective.points)
            })
            .collect()
    }

    fn is_ours(&self, hex: Hex) -> bool {
        self.objectives(true).iter().any(|(prize, _)| prize.hex == hex)
    }

    fn age(&self, since: Turn) -> u32 {
        self.general.turn().saturating_sub(since)
    }

    /// He stays with a task until it is done, has failed or has lost its point.
    pub fn is_busy(&self, who: usize) -> bool {
        let (general, own, figures) = (self.general, &self.forces[who], self.general.figures());
        let Some(mission) = self.mission(who) else { return false };
        let has_time_left = self.age(mission.starts) < figures.gives_an_attack.into();
        let is_on_its_way = !mission.is_over && has_time_left && own.hex.distance(mission.hex) > 2;
        let is_needed = || general.enemy_within(mission.hex, general.near()) > own.men / 4;
        match &mission.duty {
            _ if self.has_a_new_task(who) => true,
            Duty::Stand => false,
            Duty::Garrison => self.is_ours(mission.hex),
            Duty::Reserve | Duty::Refuse(_) => {
                self.age(mission.written) < figures.changes_an_order_after.into()
            }
            Duty::Planned => !mission.is_over && has_time_left && !own.is_beaten(),
            Duty::Attack | Duty::Outflank | Duty::Bombard | Duty::Seize => {
                !mission.is_over && has_time_left && !own.is_beaten() && !self.is_ours(mission.hex)
            }
            Duty::Scout | Duty::Withdraw | Duty::Guard => is_on_its_way,
            Duty::BackUp | Duty::FormOn(..) => {
                has_time_left && (is_on_its_way && self.age(mission.starts) < 6 || is_needed())
            }
        }
    }

    /// It is in the first line, and the enemy would walk through the gap that it left.
    pub fn is_tied(&self, who: usize) -> bool {
        self.is_tied_by(who, |_| true)
    }

    /// The very enemy whom it would go to meet does not keep a reserve where it is.
    pub fn is_tied_from(&self, who: usize, hex: Hex) -> bool {
        let near = self.general.near();
        self.is_tied_by(who, |foe| foe.distance(hex) > near || self.forces[who].distance(foe) <= near)
    }

    fn is_tied_by(&self, who: usize, counts: impl Fn(Hex) -> bool) -> bool {
        let (general, own) = (self.general, &self.forces[who]);
        let is_its_own = |foe: Hex| {
            let (gap, others) = (
                own.distance(foe),
                self.forces.iter().filter(|other| other.arm == Arm::Infantry && !other.is_beaten()),
            );
            let stands_between =
                |hex: &Hex| hex.distance(foe) + 2 < gap && hex.distance(foe) + own.distance(*hex) <= gap + 1;
            gap <= 2 * general.near() && !others.flat_map(|other| &other.hexes).any(stands_between)
        };
        own.is_engaged || general.enemy_where(|foe| counts(foe) && is_its_own(foe)) > own.men / 6
    }

    /// Regiments that have no task in hand, and fight left in them.
    pub fn free(&self) -> impl Iterator<Item = usize> {
        self.all().filter(|&who| !self.is_busy(who) && !self.forces[who].is_guns() && self.is_fit(who))
    }

    /// He gets no returns from a person, and so takes a call for help to mean that none of that command can be spared.
    pub fn is_fit(&self, who: usize) -> bool {
        !self.forces[who].is_beaten() && !self.memory.pleas.contains_key(&self.forces[who].through.id)
    }
}
