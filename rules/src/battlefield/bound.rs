//! One turn on the built-in battlefield: each side in turn moves, fires and closes, and then both rally.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    board::Board, command, command::Command, conduct::Cue, field_reports::Unwritten,
    tactics::mistakes::Manner,
};
use crate::{
    combat::{
        scene::{Scene, Spectacle},
        umpire::Umpire,
    },
    log::{
        event::{Event, Happening},
        roll::{Modifiers, Roll, RollName},
        rolling::Roller,
        subject::Subject,
    },
    model::{
        clock::Moment,
        forces::{CommandState, Force, Piece},
        ids::{ForceId, SideId},
        map::Hex,
        stakes::Objective,
    },
    state::{operations::Operations, world::World},
    turn::Inputs,
};

pub struct Bound<'a> {
    pub(super) board: Board<'a>,
    pub(super) operations: Operations,
    pub(super) roller: Roller<'a>,
    pub(super) now: Moment,
    pub(super) played: &'a BTreeSet<ForceId>,
    pub(super) objectives: &'a [Objective],
    /// How each command goes about its order this turn, where that is not simply as written.
    pub manners: BTreeMap<ForceId, Manner>,
    pub docked: BTreeMap<ForceId, u32>,
    /// By where the forces stood as the turn started.
    pub(super) out_of_range: BTreeSet<Piece>,
    pub(super) marched: BTreeSet<Piece>,
    /// Movement points.
    pub(super) spent: BTreeMap<Piece, u32>,
    /// Batteries that have had to leave their places, and so stay limbered.
    pub(super) shaken_off: BTreeSet<Piece>,
    pub umpire: Umpire<'a>,
    pub(super) fray: Fray,
    pub(super) account: Account,
}

/// What the fighting of this turn has done so far.
#[derive(Default)]
pub(super) struct Fray {
    /// Of those that have rolled for them.
    pub actions: BTreeMap<Piece, u8>,
    /// What morale has done to this move: the per cent that is left of it, and the hexsides that it is off course.
    pub pace: BTreeMap<Piece, u32>,
    pub veers: BTreeMap<Piece, i32>,
    /// Each body that will pick a unit to close, and the bank and landing of each bridge that can only be charged.
    pub chargers: Vec<Vec<Piece>>,
    pub held_crossings: BTreeMap<Piece, (Hex, Hex)>,
    /// In a melee of this side's bound.
    pub engaged: BTreeSet<Piece>,
    /// Those that have fired or been fired on, have won ground, or have lost it.
    pub fought: BTreeSet<Piece>,
    pub victors: BTreeSet<Piece>,
    pub driven: BTreeSet<Piece>,
    pub gestured: BTreeSet<Piece>,
    pub ralliers: BTreeSet<Piece>,
}

/// What the moderator is told of a bound.
#[derive(Default)]
pub struct Account {
    pub log: Vec<Event>,
    /// The rules of conduct that were acted on.
    pub cues: BTreeMap<Piece, Vec<Cue>>,
    /// The head of the command with which each force moved.
    pub heads: BTreeMap<Piece, Piece>,
    /// What players' own officers have to be told.
    pub notices: Vec<(Piece, String)>,
    pub scenes: Vec<Scene>,
    pub(crate) reports: Vec<Unwritten>,
}

impl<'a> Bound<'a> {
    /// `ridden` is the world once the players have ridden their routes.
    pub fn new(start: &World, ridden: &World, inputs: &'a Inputs<'a>, objectives: &'a [Objective]) -> Self {
        let is_troops = start.forces.which_are_troops();
        let is_detached = |force: &Force| {
            start.forces.command_state(force, &inputs.rules.command, start.now.turn) == CommandState::Detached
        };
        Self {
            out_of_range: start
                .forces
                .pieces()
                .filter(|&piece| is_troops[piece] && is_detached(&start.forces[piece]))
                .collect(),
            board: Board::new(ridden.forces.clone(), start.now, inputs.map, inputs.rules),
            operations: ridden.operations.clone(),
            roller: Roller::new(inputs.dice, inputs.rulings, start.now),
            now: start.now,
            played: inputs.played,
            objectives,
            manners: BTreeMap::new(),
            docked: BTreeMap::new(),
            marched: BTreeSet::new(),
            spent: BTreeMap::new(),
            shaken_off: BTreeSet::new(),
            umpire: Umpire::new(inputs.setting(start.now)),
            fray: Fray::default(),
            account: Account::default(),
        }
    }

    pub fn play(&mut self) {
        self.board.make_room(|_| false);
        let before = self.board.forces.clone();
        for side in self.sides_in_order() {
            // What the enemy's last bound has cost them in movement and fire is over.
            self.spent.retain(|&piece, _| self.board[piece].side != side);
            self.operations
                .crossings
                .retain(|id, _| self.board.forces.get(id).is_some_and(|unit| unit.side != side));
            let commands = self.commands_of(&side);
            for command in &commands {
                self.account.heads.extend(command.members.iter().map(|&member| (member, command.head)));
                self.manoeuvre(command);
            }
            self.keep_with_their_units();
            self.bring_up_escorts(&side);
            if self.is_fighting() {
                let troops = commands.iter().flat_map(|command| &command.members).copied();
                self.open_fire(&troops.filter(|&piece| self.board.is_troops(piece)).collect::<Vec<_>>());
                let firebrands = self.firebrands_attach();
                self.close();
                self.keep_with_their_units();
                firebrands
                    .into_iter()
                    .for_each(|officer| self.board.forces[officer].officer.rides_with = None);
            }
        }
        if self.is_fighting() {
            self.rally();
        }
        self.clear_overrun_officers();
        self.tire_and_rest();
        for piece in before.pieces().filter(|&piece| !before[piece].position.off_map) {
            if self.board[piece].position.off_map && self.board.is_troops(piece) {
                self.show(piece, Spectacle::IsDestroyed);
            }
        }
        self.report_fights(&before);
    }

    /// Leaves the forces and their plans in `next`.
    pub fn finish(mut self, next: &mut World) -> Account {
        for (officer, name, fate) in std::mem::take(&mut self.umpire.fallen) {
            // What he was to be told of his own doings no longer holds.
            self.account.notices.retain(|(told, _)| *told != officer);
            self.show(officer, Spectacle::Falls(format!("{name} is {fate}.")));
        }
        for (side, men) in self.umpire.lost {
            let lost = self.operations.score.lost.entry(side).or_default();
            *lost = lost.saturating_add(men);
        }
        (next.forces, next.operations) = (self.board.forces, self.operations);
        Account { log: self.umpire.log, ..self.account }
    }

    /// Those nearest their goals come first, and so clear the road for the rest.
    fn commands_of(&mut self, side: &SideId) -> Vec<Command> {
        let mut commands = self.commands();
        commands.retain(|command| self.board[command.head].side == *side);
        commands.sort_by_cached_key(|command| {
            let course =
                self.operations.plans.get(&self.board[command.head].id).and_then(|plan| plan.course.as_ref());
            course.map_or(u32::MAX, |course| course.goal.distance(command.middle(&self.board)))
        });
        commands
    }

    pub(super) fn commands(&mut self) -> Vec<Command> {
        command::commands(&self.board, &mut self.operations.plans, self.played, self.now.turn)
    }

    /// The senior officer of each side throws, and the highest moves first.
    fn sides_in_order(&mut self) -> Vec<SideId> {
        let mut seniors: BTreeMap<SideId, Piece> = BTreeMap::new();
        for piece in self.board.on_map() {
            seniors.entry(self.board[piece].side.clone()).or_insert(piece);
        }
        let mut thrown = Vec::new();
        for (side, senior) in seniors {
            let (total, roll) = self.roller.roll(
                self.roller.cast_for(&self.board[senior], RollName::FirstMove),
                Modifiers::default(),
                |total| total,
            );
            self.record(senior, Happening::FirstMove { total }, Some(roll));
            thrown.push((std::cmp::Reverse(total), side));
        }
        // Ties go to each side in turn.
        if self.now.turn.is_multiple_of(2) {
            thrown.reverse();
        }
        thrown.sort_by_key(|(total, _)| *total);
        thrown.into_iter().map(|(_, side)| side).collect()
    }

    fn tire_and_rest(&mut self) {
        let (figures, is_night) =
            (&self.board.rules.field.fatigue, self.board.rules.clock.is_night(self.now));
        for piece in self.board.on_map() {
            let (has_marched, is_engaged) = (
                self.marched.contains(&piece),
                self.fray.fought.contains(&piece) || self.board.next_to(piece).is_some(),
            );
            let is_troops = self.board.is_troops(piece);
            let force = &mut self.board.forces[piece];
            match (has_marched, is_night) {
                _ if is_engaged && !has_marched || !is_troops => {}
                (true, true) => force.tire(figures.night_march),
                (true, false) => {}
                (false, true) => force.rest(figures.rest_at_night),
                (false, false) => force.rest(figures.rest),
            }
        }
    }

    pub(super) fn record(&mut self, piece: Piece, what: Happening, roll: Option<Roll>) {
        self.umpire.log.push(Event {
            at: self.now,
            subject: Subject::Force(self.board[piece].id.clone()),
            what,
            roll,
        });
    }

    pub(super) fn cue(&mut self, piece: Piece, cue: Cue) {
        let cues = self.account.cues.entry(piece).or_default();
        cues.extend((!cues.contains(&cue)).then_some(cue));
    }
}
