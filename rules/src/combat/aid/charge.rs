//! A charge as an aid: the exchange, the combat radius and the melee.

use super::{AidFault, Bench, Upshot};
use crate::{
    combat::{
        melee::{Charge, Contact, Engaged},
        scene::{Scene, Spectacle},
    },
    log::{
        aid::Assault,
        remark::{ChargeEnd, Charged, Remark, Sequel},
    },
    model::{
        distance::Distance,
        forces::{Arm, Formation, Piece},
    },
};

const MOST_NEAR: usize = 100;

impl Bench<'_> {
    pub(super) fn charge(&mut self, assault: &Assault) -> Result<Upshot, AidFault> {
        let Assault { is_in_flank, is_a_surprise, is_crossing, .. } = *assault;
        let charge = Charge {
            is_pinned: false,
            attacker: self.party(&assault.attacker)?,
            defender: self.party(&assault.defender)?,
            is_in_flank,
            is_a_surprise,
        };
        let (attacker, defender) = (charge.attacker.unit, charge.defender.unit);
        self.require_sides(attacker, defender, false)?;
        if !self.forces[attacker].troops.bears_arms() || self.forces[attacker].troops.routed {
            return Err(AidFault::CannotCharge(self.name(attacker)));
        }
        if assault.near.len() > MOST_NEAR {
            return Err(AidFault::TooManyNear { most: MOST_NEAR });
        }
        let near = assault.near.iter().map(|(id, inches)| Ok((self.unit(id)?, *inches)));
        let near: Vec<(Piece, Distance)> = near.collect::<Result<_, AidFault>>()?;

        let formation = self.forces[attacker].troops.formation;
        if is_crossing {
            self.forces[attacker].troops.formation = Some(Formation::Column);
        }
        let contact = if assault.is_melee_only {
            Contact::Melee
        } else {
            self.umpire.exchange(self.forces, charge).contact
        };
        let mut sides = [vec![attacker], vec![defender]];
        if contact == Contact::Melee {
            self.draw_in(&mut sides, &near);
        }
        let has_won = match contact {
            Contact::Repulsed(_) => false,
            Contact::DefenderGaveWay(_) => true,
            Contact::Melee => self.umpire.melee(
                self.forces,
                Engaged::in_the_open(&sides[0], is_crossing),
                Engaged::in_the_open(&sides[1], false),
            ),
        };
        self.forces[attacker].troops.formation =
            if has_won && is_crossing { Some(Formation::Line) } else { formation };
        let sight = if has_won { Spectacle::Carries } else { Spectacle::IsRepulsed };
        self.scenes.push(Scene {
            hex: self.forces[defender].position.hex,
            force: self.forces[attacker].id.clone(),
            against: Some(self.forces[defender].id.clone()),
            sight,
        });

        let (winner, loser) = if has_won { (attacker, defender) } else { (defender, attacker) };
        let end = match contact {
            Contact::Melee => ChargeEnd::Melee {
                winner: self.named(winner),
                loser_flees: self.umpire.rules.bound.loser_flees,
            },
            _ if self.forces[loser].position.off_map => ChargeEnd::ShotToPieces(self.named(loser)),
            Contact::Repulsed(result) => ChargeEnd::Repulsed(self.named(loser), self.react(loser, result)),
            Contact::DefenderGaveWay(result) => {
                ChargeEnd::GaveWay(self.named(loser), self.react(loser, result))
            }
        };
        let sequel = match (has_won && !self.forces[attacker].position.off_map, is_crossing) {
            (true, true) => Some(Sequel::FormsBeyondTheCrossing),
            (true, false) if self.forces[attacker].troops.arm() == Arm::Cavalry => {
                Some(Sequel::BreaksThrough)
            }
            _ => None,
        };
        let charged = Charged { end, sequel };
        self.note(attacker, Remark::Charge(charged.clone()));
        sides.concat().into_iter().for_each(|unit| self.take_stock(unit));
        Ok(Upshot::Charge(charged))
    }

    /// Dices the combat radius, and adds to each side the deployed units within it.
    fn draw_in(&mut self, sides: &mut [Vec<Piece>; 2], near: &[(Piece, Distance)]) {
        let radius = u32::from(self.umpire.radius(&self.forces[sides[0][0]]).0);
        for &(unit, inches) in near.iter().filter(|&&(_, inches)| radius > 0 && inches.is_within(radius)) {
            let own = sides.iter_mut().find(|side| self.forces[side[0]].side == self.forces[unit].side);
            let Some(side) = own.filter(|side| !side.contains(&unit)) else { continue };
            if self.forces[unit].is_deployed() {
                side.push(unit);
                self.note(unit, Remark::JoinsTheMelee { inches });
            } else {
                self.note(unit, Remark::StaysOut { inches });
            }
        }
    }
}
