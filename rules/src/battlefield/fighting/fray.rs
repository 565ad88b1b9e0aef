//! What the fighting of a turn has done so far.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    battlefield::board::Board,
    combat::{
        scene::{Scene, Spectacle},
        umpire::{Setting, Umpire},
    },
    log::{
        event::{Event, Happening},
        roll::Roll,
        subject::Subject,
    },
    model::{
        clock::Moment,
        figures::fight_results::Morale,
        forces::{Force, Piece, Roster},
        ids::ForceId,
        map::Hex,
    },
    state::{notice::Notice, operations::Operations},
};

pub struct Fray<'a> {
    pub umpire: Umpire<'a>,
    now: Moment,
    /// The seats that are held, and not by an automatic general.
    people: BTreeSet<ForceId>,
    /// Results of morale tests that wait for each unit's next move.
    pub(super) impulses: BTreeMap<ForceId, Morale>,
    /// In a melee of this side's bound.
    pub(super) engaged: BTreeSet<Piece>,
    /// Those that have fired or been fired on, and those that have lost ground.
    pub(super) fought: BTreeSet<Piece>,
    pub(super) driven: BTreeSet<Piece>,
    /// Units that have broken in this side's bound.
    pub(super) routed: Vec<Piece>,
    /// Those past whom friends have run this turn.
    pub(super) run_past: BTreeSet<Piece>,
    /// Unready troops that have tested their morale at the alarm.
    pub(super) alarmed: BTreeSet<Piece>,
    /// Those that have gone for the enemy this turn. By night, only they fire or are fired on.
    assailants: BTreeSet<Piece>,
    pub(super) gestured: BTreeSet<Piece>,
    scenes: Vec<Scene>,
    notices: Vec<(Piece, Notice)>,
}

pub struct Record {
    pub log: Vec<Event>,
    /// What there was to see.
    pub scenes: Vec<Scene>,
    /// What players' own officers have to be told.
    pub notices: Vec<(Piece, Notice)>,
}

impl<'a> Fray<'a> {
    pub fn new(setting: Setting<'a>, operations: &Operations) -> Self {
        Self {
            umpire: Umpire::new(setting),
            now: setting.now,
            people: operations.people(setting.played),
            impulses: operations.impulses.clone(),
            engaged: BTreeSet::new(),
            fought: BTreeSet::new(),
            driven: BTreeSet::new(),
            routed: Vec::new(),
            run_past: BTreeSet::new(),
            alarmed: BTreeSet::new(),
            assailants: BTreeSet::new(),
            gestured: BTreeSet::new(),
            scenes: Vec::new(),
            notices: Vec::new(),
        }
    }

    /// Leaves the losses and the impulses in `operations`.
    pub fn end(mut self, board: &Board<'_>, operations: &mut Operations) -> Record {
        for (officer, name, fate) in std::mem::take(&mut self.umpire.fallen) {
            // What he was to be told of his own doings no longer holds.
            self.notices.retain(|(told, _)| *told != officer);
            self.show(&board[officer], Spectacle::Falls { officer: name, fate });
        }
        operations.score.add_losses(self.umpire.lost);
        operations.impulses = self.impulses;
        operations.engaged = self.fought.iter().map(|&piece| board[piece].id.clone()).collect();
        Record { log: self.umpire.log, scenes: self.scenes, notices: self.notices }
    }

    pub fn is_human(&self, force: &Force) -> bool {
        self.people.contains(&force.id)
    }

    pub fn is_engaged(&self, piece: Piece) -> bool {
        self.engaged.contains(&piece)
    }

    pub fn has_fought(&self, piece: Piece) -> bool {
        self.fought.contains(&piece)
    }

    pub fn was_driven(&self, piece: Piece) -> bool {
        self.driven.contains(&piece)
    }

    pub fn note_assailants(&mut self, troops: impl Iterator<Item = Piece>) {
        self.assailants.extend(troops);
    }

    pub fn is_an_assailant(&self, piece: Piece) -> bool {
        self.assailants.contains(&piece)
    }

    pub fn begin_charges(&mut self) {
        self.engaged.clear();
    }

    pub fn take_impulse(&mut self, unit: &Force) -> Option<Morale> {
        self.impulses.remove(&unit.id)
    }

    pub fn take_routed(&mut self) -> Vec<Piece> {
        std::mem::take(&mut self.routed)
    }

    /// Puts a roll that is not the umpire's in its place among his.
    pub fn record_roll(&mut self, about: &Force, what: Happening, roll: Roll) {
        self.umpire.log.push(Event {
            at: self.now,
            subject: Subject::Force(about.id.clone()),
            what,
            roll: Some(roll),
        });
    }

    pub fn tell(&mut self, officer: Piece, notice: Notice) {
        self.notices.push((officer, notice));
    }

    pub fn show_the_destroyed(&mut self, board: &Board<'_>, before: &Roster) {
        for piece in before.pieces().filter(|&piece| !before[piece].position.off_map) {
            if board[piece].position.off_map && board.is_troops(piece) {
                self.show(&board[piece], Spectacle::IsDestroyed);
            }
        }
    }

    pub(super) fn show(&mut self, force: &Force, sight: Spectacle) {
        self.scenes.push(Scene { hex: force.position.hex, force: force.id.clone(), against: None, sight });
    }

    pub(super) fn show_a_charge(&mut self, hex: Hex, attacker: &Force, defender: &Force, has_won: bool) {
        let sight = if has_won { Spectacle::Carries } else { Spectacle::IsRepulsed };
        self.scenes.push(Scene {
            hex,
            force: attacker.id.clone(),
            against: Some(defender.id.clone()),
            sight,
        });
    }
}
