//! Closing to melee on the built-in battlefield: who charges whom, over what, and who is drawn in.

use crate::{
    battlefield::{board::Going, bound::Bound},
    combat::{
        melee::{Charge, Contact, Engaged, Party},
        scene::Spectacle,
    },
    log::event::Happening,
    model::{
        forces::{Arm, Formation, Piece},
        map::{Heading, Hex},
    },
};

/// How far winning cavalry rides on into a further enemy.
const BREAKS_THROUGH: u32 = 2;

#[derive(Clone, Copy)]
struct Onset {
    attacker: Piece,
    defender: Piece,
    /// The far end of the bridge or ford that it must cross.
    landing: Option<Hex>,
}

impl Bound<'_> {
    /// Each attacking body picks one unit to close: its strongest against the shakiest enemy.
    pub(crate) fn close(&mut self) {
        self.fray.engaged.clear();
        for troops in std::mem::take(&mut self.fray.chargers) {
            let onsets = troops
                .into_iter()
                .filter(|&piece| self.is_fit_to_charge(piece))
                .flat_map(|piece| self.onsets(piece));
            let odds = |onset: &Onset| {
                let [ours, theirs] = [onset.attacker, onset.defender].map(|piece| &self.board[piece]);
                (
                    onset.landing.is_none(),
                    theirs.troops.disrupted,
                    i64::from(theirs.troops.markers) - i64::from(ours.troops.markers),
                    ours.troops.size(),
                )
            };
            if let Some(onset) = onsets.max_by_key(odds) {
                self.charge(onset, true);
            }
        }
    }

    /// Whether it will go forward against the enemy at all.
    pub(crate) fn has_fight_left(&self, piece: Piece) -> bool {
        let unit = &self.board[piece];
        !unit.troops.disrupted
            && !unit.troops.routed
            && unit.troops.fatigue < self.board.rules.execution.high_fatigue
            && !self.board.is_spent(piece)
    }

    fn is_fit_to_charge(&self, piece: Piece) -> bool {
        let unit = &self.board[piece];
        let is_free =
            !unit.position.off_map && !self.fray.engaged.contains(&piece) && self.actions_of(piece) > 0;
        is_free && self.board.is_troops(piece) && unit.troops.bears_arms() && self.has_fight_left(piece)
    }

    fn onsets(&self, attacker: Piece) -> Vec<Onset> {
        let (board, here) = (&self.board, self.board[attacker].position.hex);
        let next_to = board.enemies_within(attacker, here, 1).filter_map(|defender| {
            let stride = board.stride(here, here.side_toward(board[defender].position.hex), Going::Column)?;
            Some(Onset {
                attacker,
                defender,
                landing: stride.is_crossing.then_some(board[defender].position.hex),
            })
        });
        let held = self
            .fray
            .held_crossings
            .get(&attacker)
            .filter(|(bank, _)| bank.distance(here) <= 1)
            .into_iter()
            .flat_map(|&(_, landing)| {
                let holders = board
                    .enemies_within(attacker, landing, 1)
                    .filter(move |&enemy| board.is_across(enemy, here, landing));
                holders
                    .min_by_key(|&enemy| board[enemy].position.hex.distance(landing))
                    .map(|defender| Onset { attacker, defender, landing: Some(landing) })
            });
        next_to.chain(held).collect()
    }

    fn charge(&mut self, onset: Onset, may_break_through: bool) {
        let Onset { attacker, defender, landing } = onset;
        let (from, at, formation) = (
            self.board[attacker].position.hex,
            self.board[defender].position.hex,
            self.board[attacker].troops.formation,
        );
        [attacker, defender].into_iter().for_each(|piece| self.steady(piece));
        if landing.is_some() {
            self.board.forces[attacker].troops.formation = Some(Formation::Column);
        }
        let party =
            |unit: Piece| Party { unit, chart: self.chart_of(unit), is_in_cover: self.is_in_cover(unit) };
        let is_from_cover = self.board.map().terrain_at(from).is_cover() && self.marched.contains(&attacker);
        let charge = Charge {
            attacker: Party { is_in_cover: false, ..party(attacker) },
            defender: party(defender),
            is_in_flank: self.is_in_flank(defender, from),
            is_a_surprise: is_from_cover
                && !self.board[defender].troops.skirmishers
                && !self.board[defender].position.enemy_in_sight,
        };
        let exchange = self.umpire.exchange(&mut self.board.forces, charge);
        if exchange.has_deployed {
            self.board.forces[defender].position.facing = Some(at.side_toward(from));
        }
        self.fray.fought.extend([attacker, defender]);
        self.fray.engaged.insert(attacker);
        let has_won = match exchange.contact {
            Contact::Repulsed(result) => {
                self.board.forces[attacker].troops.formation = formation;
                self.react(attacker, result, at);
                false
            }
            Contact::DefenderGaveWay(result) => {
                self.react(defender, result, from);
                true
            }
            Contact::Melee => self.fight(onset),
        };
        [attacker, defender].into_iter().for_each(|piece| self.board.clear_away(piece));
        self.show_at(at, attacker, if has_won { Spectacle::Carries } else { Spectacle::IsRepulsed });
        if !has_won || self.board[attacker].position.off_map {
            if exchange.contact == Contact::Melee {
                self.board.forces[attacker].troops.formation = formation;
            }
            return;
        }
        self.fray.victors.insert(attacker);
        let gained = landing.unwrap_or(at);
        if self.board.can_halt(attacker, gained) {
            self.board.put(attacker, gained);
            self.marched.insert(attacker);
        }
        if landing.is_some() {
            self.board.forces[attacker].troops.formation = Some(Formation::Line);
        } else if may_break_through && self.board[attacker].troops.arm() == Arm::Cavalry {
            self.break_through(attacker, defender);
        }
    }

    /// Returns whether the attacker wins.
    fn fight(&mut self, Onset { attacker, defender, landing }: Onset) -> bool {
        let (rules, from, at) =
            (self.umpire.rules, self.board[attacker].position.hex, self.board[defender].position.hex);
        let radius = self.umpire.radius(&self.board[attacker]).0;
        let joins = |&piece: &Piece| {
            radius > 0
                && piece != attacker
                && piece != defender
                && self.board[piece].is_deployed()
                && !self.fray.engaged.contains(&piece)
        };
        let [ours, theirs] = [attacker, defender].map(|first| {
            let friends = self
                .board
                .troops_within(at, rules.hexes(radius))
                .filter(joins)
                .filter(|&piece| !self.board.are_enemies(first, piece));
            std::iter::once(first).chain(friends).collect::<Vec<Piece>>()
        });
        let sides = [
            Engaged { units: &ours, is_crossing: landing.is_some() },
            Engaged { units: &theirs, is_crossing: false },
        ];
        let has_won = self.umpire.melee(&mut self.board.forces, sides[0], sides[1]);
        self.record(
            attacker,
            Happening::Melee {
                against: self.board[defender].id.clone(),
                hex: at,
                units: [ours.len(), theirs.len()],
                has_won,
            },
            None,
        );
        for &piece in ours.iter().chain(&theirs) {
            self.board.clear_away(piece);
            self.fray.engaged.insert(piece);
            self.fray.fought.insert(piece);
        }
        // Each runs from a point beyond the contact, so that the whole side goes the same way.
        let (losers, from, to) = if has_won { (theirs, at, from) } else { (ours, from, at) };
        let threat = to.stepped(Heading::between(from, to), 4, 0);
        for piece in
            losers.into_iter().filter(|&piece| !self.board[piece].position.off_map).collect::<Vec<_>>()
        {
            self.flee(piece, threat, rules.hexes(rules.bound.loser_flees));
        }
        has_won
    }

    fn break_through(&mut self, cavalry: Piece, beaten: Piece) {
        let Some(further) =
            self.board.seen_by(&[cavalry], BREAKS_THROUGH).into_iter().find(|&enemy| enemy != beaten)
        else {
            return;
        };
        let (here, there) = (self.board[cavalry].position.hex, self.board[further].position.hex);
        let beside = self
            .board
            .same_bank(here, 1)
            .into_iter()
            .find(|&hex| hex.distance(there) == 1 && self.board.can_halt(cavalry, hex));
        let Some(hex) = beside else { return };
        self.board.put(cavalry, hex);
        if let Some(onset) = self
            .onsets(cavalry)
            .into_iter()
            .find(|onset| onset.defender == further && onset.landing.is_none())
        {
            self.umpire.note(&self.board[cavalry], "It breaks through.".to_owned());
            self.charge(onset, false);
        }
    }
}
