//! Who throws the dice of a fight, and keeps its record.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    fmt::Display,
    str::FromStr,
};

use crate::{
    log::{
        event::{Event, Happening},
        incident::{Chance, Incident},
        modifier::Modifiers,
        roll::RollName,
        rolling::Roller,
        ruling::Rulings,
        subject::Subject,
        test::Test,
    },
    model::{
        clock::Moment,
        dice::{Dice, Faces},
        figures::{
            Rules,
            combat::CombatRules,
            fight_results::{Answer, OfficerFate},
        },
        forces::{Force, Piece, succession::Vacancy},
        ids::{ForceId, SideId},
        map::Map,
        writes::Writes,
    },
};

/// No unit is so large that it needs more, and a mistyped strength must not throw millions.
const MOST_DICE: u32 = 200;

/// All that bears on a fight besides the forces.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub rules: &'a Rules,
    pub map: &'a Map,
    pub dice: &'a Dice,
    /// The forces that players hold.
    pub played: &'a BTreeSet<ForceId>,
    pub rulings: &'a Rulings,
    pub now: Moment,
    pub titles: &'a dyn Writes<Vacancy>,
}

impl<'a> Setting<'a> {
    pub(crate) fn roller(&self) -> Roller<'a> {
        Roller::new(self.dice, self.rulings, self.now)
    }
}

/// One of the moderator's own faces, which fell to a roll whose die cannot show it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Misfit {
    pub face: u8,
    pub test: Test,
}

pub struct Umpire<'a> {
    pub rules: &'a CombatRules,
    pub(super) all_rules: &'a Rules,
    pub(super) map: &'a Map,
    pub(super) played: &'a BTreeSet<ForceId>,
    pub(super) now: Moment,
    pub(super) titles: &'a dyn Writes<Vacancy>,
    roller: Roller<'a>,
    /// Each force's rolls of each kind are numbered through the turn.
    counts: BTreeMap<(ForceId, Test), u16>,
    /// Faces that the moderator has thrown himself, taken in order for as long as they last.
    pub own_dice: VecDeque<u8>,
    /// The first of those faces that was passed over.
    pub(super) misfit: Option<Misfit>,
    /// The number after which each force's rolls of each kind start.
    pub(super) numbers_after: u16,
    pub log: Vec<Event>,
    /// Men, by side.
    pub lost: BTreeMap<SideId, u32>,
    /// Each with the name that he had.
    pub fallen: Vec<(Piece, String, OfficerFate)>,
}

impl<'a> Umpire<'a> {
    pub fn new(Setting { rules, map, dice, played, rulings, now, titles }: Setting<'a>) -> Self {
        Self {
            rules: &rules.combat,
            all_rules: rules,
            map,
            played,
            now,
            titles,
            roller: Roller::new(dice, rulings, now),
            counts: BTreeMap::new(),
            own_dice: VecDeque::new(),
            misfit: None,
            numbers_after: 0,
            log: Vec::new(),
            lost: BTreeMap::new(),
            fallen: Vec::new(),
        }
    }

    /// Throws so many dice. `read` gets their faces and their total, which for a d100 is held within 0 to 99.
    pub(super) fn throw<R: Display + FromStr>(
        &mut self,
        by: &Force,
        (test, dice): (Test, u32),
        modifiers: Modifiers,
        read: impl Fn(&[u8], u8) -> R,
        incident: impl FnOnce(&R) -> Incident,
    ) -> (R, Faces) {
        let number = self
            .counts
            .entry((by.id.clone(), test))
            .and_modify(|count| *count = count.saturating_add(1))
            .or_insert(self.numbers_after + 1);
        let (cast, dice) =
            (self.roller.cast_for(by, RollName::Fight(test, *number)), dice.min(MOST_DICE) as usize);
        let mut faces = self.roller.faces(&cast, dice).to_vec();
        for face in &mut faces {
            let own = self.own_dice.pop_front().map(|own| test.die().face(own));
            if let Some(own) = own.filter(|&own| !test.die().shows(own)) {
                self.misfit.get_or_insert(Misfit { face: own, test });
            }
            *face = own.filter(|&own| test.die().shows(own)).unwrap_or(*face);
        }
        let (result, roll) = self.roller.roll_with(cast, faces.into(), modifiers, read);
        let faces = roll.dice.clone();
        let what = Happening::Fight { incident: incident(&result) };
        self.log.push(Event { at: self.now, subject: Subject::Force(by.id.clone()), what, roll: Some(roll) });
        (result, faces)
    }

    /// One die, read on its total.
    pub(super) fn roll<R: Display + FromStr>(
        &mut self,
        by: &Force,
        test: Test,
        modifiers: Modifiers,
        read: impl Fn(u8) -> R,
        incident: impl FnOnce(&R) -> Incident,
    ) -> R {
        self.throw(by, (test, 1), modifiers, |_, total| read(total), incident).0
    }

    /// It comes off on a d100 below `percent`.
    pub(super) fn chance(
        &mut self,
        by: &Force,
        test: Test,
        percent: u8,
        incident: impl FnOnce(Chance) -> Incident,
    ) -> bool {
        let read = |total: u8| if total < percent { Answer::Yes } else { Answer::No };
        self.roll(by, test, Modifiers::default(), read, |&answer| {
            incident(Chance { percent, comes_off: answer == Answer::Yes })
        }) == Answer::Yes
    }

    /// Something that follows with no roll of its own.
    pub fn note(&mut self, about: &Force, incident: Incident) {
        self.record(about, Happening::Fight { incident });
    }

    pub fn record(&mut self, about: &Force, what: Happening) {
        self.log.push(Event { at: self.now, subject: Subject::Force(about.id.clone()), what, roll: None });
    }
}
