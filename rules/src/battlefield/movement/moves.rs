//! One unit's move, within the rules of conduct.

use super::march::{Gait, Halt, Moved};
use crate::{
    battlefield::{
        bound::Bound,
        command::Body,
        conduct::Cue,
        fighting::fire::Crossing,
        tactics::mistakes::{Lapse, Manner},
    },
    model::{
        forces::{Arm, Formation, Piece},
        intent::{Step, Verb},
        map::{Direction, Heading, Hex},
    },
    state::plan::Plan,
};

/// How near to a known enemy troops will go when they are not attacking: marching, scouting, and guns.
pub(crate) const KEEPS_OFF: u32 = 3;
const SCOUTS_KEEP_OFF: u32 = 5;
const GUNS_KEEP_OFF: u32 = 4;
/// Guns that see the enemy this near stay unlimbered while their infantry is at hand.
pub(crate) const GOOD_RANGE: u32 = 8;

/// How all the troops of one command move this turn.
#[derive(Clone, Copy)]
pub struct Drill {
    pub percent: u32,
    pub docked: u32,
    pub attacks: bool,
    pub withdraws: bool,
    pub holds: bool,
    pub scouts: bool,
    pub at_all_costs: bool,
    pub no_skirmishers: bool,
    /// In line or in column, whatever the enemy does.
    pub in_line: Option<bool>,
}

impl Drill {
    pub fn of(step: Option<&Step>, plan: Option<&Plan>, manner: Manner, docked: u32) -> Self {
        let verb = step.map(Step::verb);
        let drill = Self {
            percent: manner.percent.into(),
            docked,
            attacks: matches!(verb, Some(Verb::Attack | Verb::Support)),
            withdraws: verb == Some(Verb::Withdraw),
            holds: verb.is_none_or(|verb| verb == Verb::Hold),
            scouts: verb == Some(Verb::Scout),
            at_all_costs: step.is_some_and(|step| step.at_all_costs),
            no_skirmishers: plan.is_some_and(|plan| plan.intent.forbids_skirmishers()),
            in_line: None,
        };
        match manner.lapse {
            Some(Lapse::FeelsForward) => Self { in_line: Some(true), ..drill.slowed(50) },
            Some(Lapse::Undeployed) => Self { in_line: Some(false), ..drill },
            _ => drill,
        }
    }

    pub fn slowed(self, percent: u32) -> Self {
        Self { percent: self.percent * percent / 100, ..self }
    }
}

impl Bound<'_> {
    /// What it has left to spend this turn.
    pub(crate) fn points(&self, piece: Piece, drill: Drill) -> u32 {
        let in_range = if self.out_of_range.contains(&piece) {
            self.board.rules.field.out_of_range_percent.into()
        } else {
            100
        };
        let share = drill.percent * in_range * self.fray.pace.get(&piece).unwrap_or(&100) / 10_000;
        let whole = self.board.allowance(piece).saturating_mul(share * self.actions_of(piece)) / 200;
        whole.saturating_sub(drill.docked).saturating_sub(self.spent.get(&piece).copied().unwrap_or(0))
    }

    /// Its dice, or its morale, have left it less than a whole move.
    pub(crate) fn is_checked(&self, piece: Piece) -> bool {
        self.actions_of(piece) < 2
            || self.fray.pace.contains_key(&piece)
            || self.fray.veers.contains_key(&piece)
    }

    fn spend(&mut self, piece: Piece, points: u32) {
        let spent = self.spent.entry(piece).or_default();
        *spent = spent.saturating_add(points);
    }

    /// It has done all that it can this turn.
    pub(crate) fn use_up(&mut self, piece: Piece) {
        self.spend(piece, u32::MAX);
    }

    /// Moves it by way of each stage in turn. Returns why it halted, and how many of the stages before the last it passed.
    pub(crate) fn move_troops(
        &mut self,
        piece: Piece,
        stages: &[Hex],
        in_column: bool,
        known: &[Hex],
        drill: Drill,
    ) -> (Halt, usize) {
        if self.is_kept_in_place(piece, drill) {
            return (Halt::Enemy, 0);
        }
        let (force, start) = (&self.board[piece], self.board[piece].position.hex);
        let keeps_off = match () {
            () if drill.withdraws || !self.board.is_troops(piece) => 2,
            () if drill.scouts => SCOUTS_KEEP_OFF,
            () if !force.troops.bears_arms() => GUNS_KEEP_OFF,
            () if drill.attacks && self.has_fight_left(piece) => 1,
            () if self.board.is_spent(piece) => SCOUTS_KEEP_OFF,
            () => KEEPS_OFF,
        };
        let (formation, facing) = (force.troops.formation, force.position.facing);
        let off_course = self.fray.veers.get(&piece).zip(stages.first().filter(|&&stage| stage != start));
        let off_course = off_course.map(|(&turn, &stage)| {
            [start.stepped(
                start.side_toward(stage).turned(turn).into(),
                start.distance(stage).min(3).into(),
                0,
            )]
        });
        let stages = off_course.as_ref().map_or(stages, |stage| stage);
        let (mut halt, mut passed) = (Halt::Short, 0);
        for (place, &stage) in stages.iter().enumerate() {
            let is_passed =
                |hex: Hex| place + 1 < stages.len() && hex.distance(stage) <= if in_column { 1 } else { 2 };
            if !is_passed(self.board[piece].position.hex) {
                let (points, here) = (self.points(piece, drill), self.board[piece].position.hex);
                let moved = self.board.march(
                    piece,
                    stage,
                    Gait { points, is_fresh: here == start, in_column, keeps_off, known },
                );
                self.spend(piece, points - moved.points_left);
                halt = moved.halt;
                self.note_crossing(piece, &moved, formation, facing);
            }
            // A waypoint that is taken up by other troops, or that cannot be reached, must not hold it back.
            let is_out_of_reach = halt == Halt::NoWay
                || halt == Halt::Arrived
                || self.board[piece].position.hex == start
                    && halt == Halt::Short
                    && start.distance(stage) <= 3;
            if place + 1 == stages.len() || !is_passed(self.board[piece].position.hex) && !is_out_of_reach {
                break;
            }
            (halt, passed) = (Halt::Short, passed + 1);
        }
        if self.board[piece].position.hex != start {
            self.marched.insert(piece);
            if self.out_of_range.contains(&piece) {
                self.cue(piece, Cue::OutOfRange);
            }
        }
        (if off_course.is_some() { Halt::Short } else { halt }, passed)
    }

    fn note_crossing(
        &mut self,
        piece: Piece,
        moved: &Moved,
        formation: Option<Formation>,
        facing: Option<Direction>,
    ) {
        if let Halt::HeldCrossing { bank, landing } = moved.halt {
            self.fray.held_crossings.insert(piece, (bank, landing));
        }
        if let Some(bank) = moved.bank.filter(|_| self.board.is_troops(piece) && self.is_fighting()) {
            self.operations
                .crossings
                .insert(self.board[piece].id.clone(), Crossing { bank, formation, facing });
        }
    }

    /// Troops that are at grips with the enemy leave only to withdraw.
    fn is_kept_in_place(&mut self, piece: Piece, drill: Drill) -> bool {
        let is_engaged = self.board.is_troops(piece) && self.board.next_to(piece).is_some();
        let is_disrupted = self.board[piece].troops.disrupted;
        if is_engaged && is_disrupted && !drill.withdraws {
            self.cue(piece, Cue::StaysEngaged);
        }
        is_engaged && !drill.withdraws && (is_disrupted || drill.attacks || drill.holds)
    }

    pub(crate) fn has_a_field_of_fire(&self, piece: Piece, guide: Hex, drill: Drill) -> bool {
        let battery = &self.board[piece];
        let is_unlimbered = battery.troops.is_guns() && !battery.troops.is_in_column();
        is_unlimbered
            && !drill.withdraws
            && battery.position.hex.distance(guide) <= 3
            && !self.board.seen_by(&[piece], GOOD_RANGE).is_empty()
    }

    /// Ends its move: deployed and facing one way if that is given, with skirmishers out where it needs them.
    pub(crate) fn take_post(
        &mut self,
        piece: Piece,
        facing: Option<Heading>,
        has_halted: bool,
        drill: Drill,
    ) {
        if let Some(facing) =
            facing.filter(|_| self.board.is_troops(piece) && !self.shaken_off.contains(&piece))
        {
            let deploys = match self.board[piece].troops.arm() {
                Arm::Infantry => true,
                Arm::Cavalry => has_halted && drill.holds,
                _ => has_halted || !self.marched.contains(&piece),
            };
            let points = if drill.percent == 0 || self.fray.pace.get(&piece) == Some(&0) {
                self.board.allowance(piece)
            } else {
                self.points(piece, drill)
            };
            if deploys {
                let left = self.board.form(piece, false, points);
                self.spend(piece, points - left);
            }
            let close = self
                .board
                .next_to(piece)
                .map(|enemy| self.board[piece].position.hex.side_toward(self.board[enemy].position.hex));
            self.board.forces[piece].position.facing = Some(close.unwrap_or(facing.side()));
        }
        let is_closing = drill.attacks && !self.board.seen_by(&[piece], 2).is_empty();
        self.board.forces[piece].troops.skirmishers =
            !drill.no_skirmishers && !is_closing && self.board.needs_skirmishers(piece);
    }

    /// With no step in hand, troops keep their ground and face the enemy, and strays come home.
    pub(crate) fn stand_by(
        &mut self,
        body: &Body,
        drill: Drill,
        is_where_it_was_sent: bool,
        has_arrived: bool,
    ) {
        let known = self.enemy_known_to(body);
        let deploys = self.board.rules.field.deploys_within.into();
        for &piece in &body.troops {
            let home = self
                .board
                .home(piece, self.played)
                .filter(|_| !is_where_it_was_sent && !self.board[piece].chain.escort);
            if let Some(home) = home {
                self.cue(piece, Cue::Returns(home));
                let here = self.board[piece].position.hex;
                let goal = home.hex.stepped(Heading::between(home.hex, here), (home.within / 2).into(), 0);
                let goal = self
                    .board
                    .same_bank(home.hex, home.within)
                    .into_iter()
                    .min_by_key(|hex| hex.distance(goal))
                    .unwrap_or(home.hex);
                let is_near = known.iter().any(|enemy| enemy.distance(here) <= deploys);
                self.move_troops(piece, &[goal], !is_near, &known, drill);
            }
            let here = self.board[piece].position.hex;
            let threat = known
                .iter()
                .copied()
                .min_by_key(|enemy| enemy.distance(here))
                .filter(|enemy| enemy.distance(here) <= deploys);
            // One that ended its march with too little left to form line does so now.
            let front = (has_arrived && home.is_none()).then(|| self.board[piece].position.front().into());
            self.take_post(piece, threat.map(|enemy| Heading::between(here, enemy)).or(front), true, drill);
        }
    }
}
