//! Actions and fire on the built-in battlefield, and what a morale test does to a unit there.

use serde::{Deserialize, Serialize};

use crate::{
    battlefield::{
        bound::Bound,
        command::{Body, Command},
        movement::moves::Drill,
    },
    combat::{fire::Shot, leaders, morale, scene::Spectacle},
    log::{aid::Chief, roll::Modifiers},
    model::{
        distance::Distance,
        figures::fight_results::Morale,
        forces::{Force, Formation, Level, Personality, Piece},
        map::{Direction, Hex, Terrain},
    },
};

/// How a unit stood before a bridge or ford that it has just crossed. It lasts until the enemy has fired.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crossing {
    pub bank: Hex,
    pub formation: Option<Formation>,
    pub facing: Option<Direction>,
}

impl Bound<'_> {
    pub(crate) fn is_fighting(&self) -> bool {
        self.umpire.rules.bound.in_use
    }

    /// Batteries do not roll, and a brigade with neither an order nor a target has nothing to roll for.
    pub(crate) fn dice_actions(&mut self, command: &Command, has_an_order: bool) {
        for body in command.bodies.iter().filter(|_| self.umpire.rules.bound.in_use) {
            let armed: Vec<Piece> = body
                .troops
                .iter()
                .copied()
                .filter(|&piece| self.board.is_troops(piece) && self.board[piece].troops.bears_arms())
                .collect();
            let sees = armed.iter().any(|&piece| self.board[piece].position.enemy_in_sight) && has_an_order
                || armed.iter().any(|&piece| self.target(piece).is_some());
            if sees {
                let actions =
                    self.umpire.actions(&self.board.forces, body.head, &armed, self.leaders_of(body));
                self.fray.actions.extend(armed.into_iter().map(|piece| (piece, actions)));
            }
        }
    }

    fn leaders_of(&self, body: &Body) -> Modifiers {
        let (board, rules) = (&self.board, self.umpire.rules);
        let is_in_reach = |officer: &Force| {
            let hexes = body.troops.iter().map(|&piece| board[piece].position.hex);
            hexes
                .filter(|hex| hex.distance(officer.position.hex) <= rules.hexes(rules.leaders.range))
                .any(|hex| board.sight.reaches(officer.position.hex, hex))
        };
        // A regiment on its own is still of its brigade.
        let brigade = board.forces.above(body.head).filter(|&above| {
            board[body.head].level < board[above].level && board[above].level == Level::Brigade
        });
        // To regiments that are in no brigade, the head of their body is a leader like any other.
        let own = if board[body.head].level > Level::Brigade { body.guide() } else { body.head };
        leaders::modifiers(
            &board.forces,
            &board[brigade.unwrap_or(own)],
            self.now.turn,
            &rules.leaders,
            is_in_reach,
        )
    }

    pub(crate) fn actions_of(&self, piece: Piece) -> u32 {
        self.fray.actions.get(&piece).map_or(2, |&actions| actions.into())
    }

    /// The nearest enemy that it can see and reach. Muskets do not fire through friends.
    fn target(&self, piece: Piece) -> Option<Piece> {
        let (board, rules, firer) = (&self.board, self.umpire.rules, &self.board[piece]);
        let is_masked = |hex: Hex| {
            firer.troops.bears_arms()
                && firer.position.hex.between(hex).any(|between| {
                    board.troops_at(between).iter().any(|&other| !board.are_enemies(piece, other))
                })
        };
        let in_range = board.seen_by(&[piece], rules.bound.range(firer) / u32::from(rules.inches_to_a_hex));
        in_range
            .into_iter()
            .filter(|_| firer.is_deployed())
            .find(|&enemy| !board[enemy].troops.routed && !is_masked(board[enemy].position.hex))
    }

    pub(crate) fn is_in_cover(&self, piece: Piece) -> bool {
        let terrain = self.board.map().terrain_at(self.board[piece].position.hex);
        terrain.is_cover() || terrain == Terrain::Rough
    }

    pub(crate) fn is_in_flank(&self, target: Piece, from: Hex) -> bool {
        let (front, side) =
            (self.board[target].position.front(), self.board[target].position.hex.side_toward(from));
        !(-1..=1).any(|turn| front.turned(turn) == side)
    }

    /// Each unit spends on fire the actions that its move has left it.
    pub(crate) fn open_fire(&mut self, troops: &[Piece]) {
        let rules = self.umpire.rules;
        for &piece in troops {
            let moved = self
                .spent
                .get(&piece)
                .map_or(0, |&spent| spent.div_ceil((self.board.allowance(piece) / 2).max(1)));
            for volley in 0..self.actions_of(piece).saturating_sub(moved) {
                let Some(target) = self.target(piece).filter(|_| !self.board[piece].position.off_map) else {
                    break;
                };
                let (from, to) = (self.board[piece].position.hex, self.board[target].position.hex);
                let inches = from.distance(to) * u32::from(rules.inches_to_a_hex);
                if volley > 0
                    && self.board[piece].troops.is_guns()
                    && inches > rules.bound.slow_fire_beyond.into()
                {
                    break;
                }
                self.board.forces[piece].position.facing = Some(from.side_toward(to));
                let is_crossing = self.operations.crossings.contains_key(&self.board[target].id);
                let is_exposed =
                    is_crossing || self.board[target].troops.is_in_column() || self.is_in_flank(target, from);
                let shot = Shot {
                    inches: Distance::inches(inches),
                    is_exposed,
                    is_into_cover: self.is_in_cover(target),
                };
                let hits = self.umpire.fire(&mut self.board.forces, piece, target, shot);
                self.fray.fought.extend([piece, target]);
                self.show(target, Spectacle::UnderFire);
                self.board.clear_away(target);
                if hits > 0 && !self.board[target].position.off_map {
                    self.steady(target);
                    let chart = self.chart_of(target);
                    let result = self.umpire.morale(&mut self.board.forces, target, chart);
                    self.react(target, result, from);
                }
            }
        }
    }

    pub(crate) fn chart_of(&self, piece: Piece) -> Personality {
        let (forces, rules, unit) = (&self.board.forces, self.umpire.rules, &self.board[piece]);
        let near = morale::chief_of(forces, unit).filter(|chief| {
            chief.position.hex.distance(unit.position.hex) <= rules.hexes(rules.morale.chief_within)
        });
        let chief = near.map_or(Chief::Away, |chief| match self.is_human(chief) {
            true if chief.officer.lends_chart => Chief::Lends,
            true => Chief::Near,
            false => Chief::Chooses,
        });
        morale::chart(forces, unit, chief, self.now.turn, &rules.morale)
    }

    pub(crate) fn is_human(&self, force: &Force) -> bool {
        self.played.contains(&force.id) && !self.operations.generals.contains_key(&force.id)
    }

    /// Ground is given at once. Any other result waits for the unit's next move.
    pub(crate) fn react(&mut self, piece: Piece, result: Morale, threat: Hex) {
        self.board.clear_away(piece);
        let id = self.board[piece].id.clone();
        match result {
            _ if self.board[piece].position.off_map => {}
            Morale::Rout => {
                // Rule 6: whatever it was told, it will find its own way back.
                if self.board[piece].level == Level::Unit {
                    self.operations.plans.remove(&id);
                    self.board.forces[piece].chain.detached = false;
                }
                self.show(piece, Spectacle::Routs);
                self.flee(piece, threat, self.board.allowance(piece) / 2);
            }
            // Disordered in crossing, it still forms on the far side.
            Morale::Withdraw1 if self.operations.crossings.contains_key(&id) => {}
            Morale::Withdraw1 => self.flee(piece, threat, 1),
            Morale::Withdraw2 => self.flee(piece, threat, 2),
            Morale::NoEffect => {}
            _ => {
                if result == Morale::Deploy {
                    self.board.form(piece, false, u32::MAX);
                }
                self.operations.impulses.insert(id, result);
            }
        }
    }

    /// Thrown back in crossing, it re-forms on its own side as it was. With nowhere to go, it loses a stand.
    pub(crate) fn flee(&mut self, piece: Piece, threat: Hex, hexes: u32) {
        let id = self.board[piece].id.clone();
        self.operations.impulses.remove(&id);
        self.fray.driven.insert(piece);
        let crossing = self
            .operations
            .crossings
            .remove(&id)
            .filter(|crossing| self.board.can_halt(piece, crossing.bank));
        if let Some(Crossing { bank, formation, facing }) = crossing {
            self.board.put(piece, bank);
            (self.board.forces[piece].troops.formation, self.board.forces[piece].position.facing) =
                (formation, facing);
            self.use_up(piece);
        }
        let must_go_on = crossing.is_none() || self.board[piece].troops.routed;
        if must_go_on && !self.give_ground(piece, threat, hexes) && crossing.is_none() {
            self.umpire.take_stand(&mut self.board.forces, piece);
            self.board.clear_away(piece);
        }
    }

    /// What its last morale test does to this move.
    pub(crate) fn follow_impulse(&mut self, piece: Piece, drill: Drill) {
        match self.operations.impulses.remove(&self.board[piece].id) {
            Some(Morale::Stand | Morale::Deploy) => drop(self.fray.pace.insert(piece, 0)),
            Some(Morale::HalfSpeed) => drop(self.fray.pace.insert(piece, 50)),
            Some(Morale::VeerRight) => drop(self.fray.veers.insert(piece, 1)),
            Some(Morale::VeerLeft) => drop(self.fray.veers.insert(piece, -1)),
            Some(urge @ (Morale::Advance | Morale::Revenge))
                if self.board[piece].troops.bears_arms() && self.has_fight_left(piece) =>
            {
                let Some(enemy) = self.board.nearest_seen(piece).map(|enemy| self.board[enemy].position.hex)
                else {
                    return;
                };
                self.move_troops(
                    piece,
                    &[enemy],
                    false,
                    &[enemy],
                    Drill { attacks: true, withdraws: false, scouts: false, ..drill },
                );
                self.fray.pace.insert(piece, 0);
                self.fray.chargers.extend((urge == Morale::Revenge).then(|| vec![piece]));
            }
            _ => {}
        }
    }
}
