//! Officers in a fight: attaching themselves, gestures, and the ride to rally.

use std::collections::BTreeMap;

use crate::{
    battlefield::bound::Bound,
    combat::{morale, scene::Spectacle},
    model::{
        forces::{Level, Personality, Piece},
        ids::ForceId,
        personal_action::PersonalAction,
        text::count,
    },
};

/// How near a firebrand must be to a unit to throw himself in with it.
const AT_HAND: u32 = 2;

impl Bound<'_> {
    fn tell(&mut self, officer: Piece, words: String) {
        self.account.notices.push((officer, words));
    }

    /// The troops meant by a unit or a brigade, if he can reach them this turn. Otherwise he learns only that he could not.
    fn reach(&mut self, officer: Piece, id: &ForceId, has_ridden: bool) -> Option<Piece> {
        let (board, rules, here) = (&self.board, self.umpire.rules, self.board[officer].position.hex);
        let is_meant = |&piece: &Piece| {
            !board.are_enemies(officer, piece)
                && (board[piece].id == *id || board[piece].superior() == Some(id))
        };
        let hexes = if has_ridden {
            1
        } else {
            rules.hexes(rules.leaders.movement) >> u32::from(board[officer].officer.lame)
        };
        let found = board
            .troops_within(here, hexes)
            .filter(is_meant)
            .min_by_key(|&piece| (board[piece].id != *id, board[piece].position.hex.distance(here)));
        match found.filter(|&unit| {
            board[officer].is_at_his_post(self.now.turn)
                && (!board.is_troops(officer) || board[unit].position.hex == here)
        }) {
            Some(unit) => {
                self.board.put(officer, self.board[unit].position.hex);
                return Some(unit);
            }
            None => self.tell(officer, "You could not reach the troops that you meant to join.".to_owned()),
        }
        None
    }

    /// Players' own choices, made as the turn's fighting begins. A ride to rally waits for its end.
    pub fn take_resolves(
        &mut self,
        resolves: &BTreeMap<ForceId, PersonalAction>,
        has_ridden: impl Fn(&ForceId) -> bool,
    ) {
        for officer in self
            .board
            .on_map()
            .into_iter()
            .filter(|&officer| has_ridden(&self.board[officer].id))
            .collect::<Vec<_>>()
        {
            self.board.forces[officer].officer.rides_with = None;
        }
        for (id, resolve) in resolves {
            let Some(officer) =
                self.board.forces.piece(id).filter(|&officer| !self.board[officer].position.off_map)
            else {
                continue;
            };
            let him = &mut self.board.forces[officer];
            him.officer.lends_chart = resolve.lend_chart.unwrap_or(him.officer.lends_chart);
            him.officer.rides_with.take_if(|_| resolve.leave || resolve.rally);
            let here = him.position.hex;
            let gesture = resolve.gesture.as_ref().filter(|_| self.umpire.rules.gestures.in_use);
            if let Some(unit) = gesture.and_then(|unit| self.reach(officer, unit, has_ridden(id))) {
                self.make_gesture(officer, unit);
            }
            // What else he meant to do does not pass to a successor.
            if self.umpire.fallen.iter().any(|(fallen, ..)| *fallen == officer) {
                continue;
            }
            let has_moved = has_ridden(id) || self.board[officer].position.hex != here;
            if let Some(unit) = resolve.attach.as_ref().and_then(|unit| self.reach(officer, unit, has_moved))
            {
                self.board.forces[officer].officer.rides_with = Some(self.board[unit].id.clone());
                self.tell(
                    officer,
                    format!("You have attached yourself to {}, and go where it goes.", self.board[unit].name),
                );
            }
            self.fray.ralliers.extend(resolve.rally.then_some(officer));
        }
    }

    fn make_gesture(&mut self, officer: Piece, unit: Piece) {
        let (name, before) = (self.board[officer].name.clone(), self.board[unit].name.clone());
        let gesture = self.umpire.gesture(&mut self.board.forces, officer, unit);
        self.fray.gestured.insert(officer);
        self.show(unit, Spectacle::Gesture(format!("{name} goes out before {before}. {}", gesture.account)));
    }

    /// A non-player firebrand makes a gesture when a unit of his that is at hand is about to break.
    pub(crate) fn steady(&mut self, unit: Piece) {
        let (forces, rules, turn) = (&self.board.forces, self.umpire.rules, self.now.turn);
        if !rules.gestures.in_use
            || morale::modifiers(&forces[unit], turn, &rules.morale).sum()
                > rules.gestures.about_to_break.into()
        {
            return;
        }
        let is_moved = |&officer: &Piece| {
            let him = &forces[officer];
            let is_free =
                !self.is_human(him) && !self.fray.gestured.contains(&officer) && him.is_at_his_post(turn);
            is_free
                && him.officer.personality == Some(Personality::Firebrand)
                && him.position.hex.distance(forces[unit].position.hex) <= AT_HAND
        };
        if let Some(officer) = std::iter::successors(Some(unit), |&part| forces.above(part)).find(is_moved) {
            self.make_gesture(officer, unit);
        }
    }

    /// A non-player firebrand goes in with a unit of his that is about to charge. Returns those who do.
    pub(crate) fn firebrands_attach(&mut self) -> Vec<Piece> {
        let chargers: Vec<Piece> = self
            .fray
            .chargers
            .iter()
            .flatten()
            .copied()
            .filter(|&unit| self.board.next_to(unit).is_some())
            .collect();
        let mut attached = Vec::new();
        for officer in self.board.on_map().into_iter().filter(|_| self.umpire.rules.leaders.in_use) {
            let (forces, him) = (&self.board.forces, &self.board[officer]);
            let is_free = !self.played.contains(&him.id)
                && him.officer.rides_with.is_none()
                && him.is_at_his_post(self.now.turn);
            let is_his = |&&unit: &&Piece| {
                forces[unit].position.hex.distance(him.position.hex) <= 1
                    && forces.is_under(&forces[unit], &him.id)
            };
            if is_free
                && him.officer.personality == Some(Personality::Firebrand)
                && let Some(&unit) = chargers.iter().find(is_his)
            {
                self.board.forces[officer].officer.rides_with = Some(self.board[unit].id.clone());
                attached.push(officer);
            }
        }
        attached
    }

    pub(crate) fn keep_with_their_units(&mut self) {
        for officer in self
            .board
            .on_map()
            .into_iter()
            .filter(|&officer| !self.board.is_troops(officer))
            .collect::<Vec<_>>()
        {
            let unit = self.board[officer]
                .officer
                .rides_with
                .as_ref()
                .and_then(|id| self.board.forces.get(id))
                .filter(|unit| !unit.position.off_map);
            match unit.map(|unit| unit.position.hex) {
                Some(hex) => self.board.put(officer, hex),
                None => self.board.forces[officer].officer.rides_with = None,
            }
        }
    }

    /// Every division commander whom no person plays rides to rally, and then the units try to recover by themselves.
    pub(crate) fn rally(&mut self) {
        let rides_unbidden = |&officer: &Piece| {
            let him = &self.board[officer];
            him.level == Level::Division && !self.is_human(him) && him.officer.rides_with.is_none()
        };
        self.fray.ralliers.extend(self.board.on_map().into_iter().filter(rides_unbidden).collect::<Vec<_>>());
        self.ride_to_rally();
        for unit in self.board.on_map() {
            let (forces, force) = (&self.board.forces, &self.board[unit]);
            if (force.troops.disrupted || force.troops.routed) && self.board.next_to(unit).is_none() {
                let has_an_officer = forces.superiors(force).any(|above| {
                    above.position.hex == force.position.hex && above.is_at_his_post(self.now.turn)
                });
                self.umpire.recover(&mut self.board.forces[unit], has_an_officer);
            }
        }
    }

    /// He goes each time to the nearest of his units that has a marker, for as long as his ride lasts.
    pub fn ride_to_rally(&mut self) {
        let rules = self.umpire.rules;
        for officer in std::mem::take(&mut self.fray.ralliers) {
            let (forces, him) = (&self.board.forces, &self.board[officer]);
            let is_his = |&unit: &Piece| {
                // A player's ride must not find him a fight that he knew nothing of.
                let (hex, at_hand) =
                    (forces[unit].position.hex, self.board.rules.sight.friends_within.into());
                let is_known = || {
                    !self.is_human(him)
                        || hex.distance(him.position.hex) <= at_hand
                        || self.board.sight.sees(him, hex)
                };
                forces[unit].troops.markers > 0 && forces.is_under(&forces[unit], &him.id) && is_known()
            };
            let longest =
                rules.bound.ride.rows().iter().map(|row| rules.hexes(row.result.0)).max().unwrap_or(0);
            let mut shaken: Vec<Piece> =
                self.board.troops_within(him.position.hex, longest).filter(is_his).collect();
            let is_able = him.is_at_his_post(self.now.turn) && !self.board.is_troops(officer);
            let mut hexes = if is_able && !shaken.is_empty() {
                rules.hexes(self.umpire.ride(him).0) >> u32::from(him.officer.lame)
            } else {
                0
            };
            let mut steadied = Vec::new();
            while let Some(unit) = shaken
                .iter()
                .copied()
                .min_by_key(|&unit| self.board[unit].position.hex.distance(self.board[officer].position.hex))
                .filter(|_| is_able)
            {
                let Some(left) = hexes
                    .checked_sub(self.board[unit].position.hex.distance(self.board[officer].position.hex))
                else {
                    break;
                };
                hexes = left;
                shaken.retain(|&other| other != unit);
                self.board.put(officer, self.board[unit].position.hex);
                steadied
                    .extend((self.umpire.rally(&mut self.board.forces, officer, unit) > 0).then_some(unit));
            }
            if self.is_human(&self.board[officer]) {
                let words = if steadied.is_empty() {
                    "You looked for men to rally, but steadied none.".to_owned()
                } else {
                    format!("You rode among your men, and steadied {}.", count(steadied.len(), "unit"))
                };
                self.tell(officer, words);
            }
        }
    }
}
