//! The exchange before a melee, and the melee.

use super::{fire::Shot, morale::Plight, umpire::Umpire};
use crate::{
    log::{
        incident::{Incident, Weight},
        modifier::Modifiers,
        test::Test,
    },
    model::{
        distance::Distance,
        figures::{combat::Inches, fight_results::Morale},
        forces::{Arm, Force, Formation, Personality, Piece, Roster},
    },
};

/// Ties are rolled again, but the moderator's own results could tie for ever. The defender then holds.
const MOST_TIES: usize = 20;

/// One of the two units in contact.
#[derive(Clone, Copy)]
pub struct Party {
    pub unit: Piece,
    pub chart: Personality,
    pub is_in_cover: bool,
    pub plight: Plight,
}

#[derive(Clone, Copy)]
pub struct Charge {
    pub attacker: Party,
    pub defender: Party,
    pub is_in_flank: bool,
    /// He is engaged in front, and can do nothing about his flank.
    pub is_pinned: bool,
    /// The defender had no skirmishers to warn him, and loses his first step.
    pub is_a_surprise: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contact {
    Melee,
    Repulsed(Morale),
    DefenderGaveWay(Morale),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exchange {
    pub contact: Contact,
    pub steps: usize,
    /// The defender has formed line, or faced to his flank.
    pub has_deployed: bool,
}

impl Force {
    /// Cavalry fights mounted, so only on a bridge is it ever in march column.
    pub fn is_deployed(&self) -> bool {
        !self.troops.routed && (!self.troops.is_in_column() || self.troops.arm() == Arm::Cavalry)
    }
}

/// Those of one side in a melee, the unit in contact first.
#[derive(Clone, Copy)]
pub struct Engaged<'a> {
    pub units: &'a [Piece],
    /// The unit in contact cannot strike: it is crossing a bridge, a ford or breastworks, or is still taken in flank.
    pub is_hampered: bool,
    /// Those who have only joined in from their cover or breastworks, and keep their places if the melee is lost.
    pub sheltered: &'a [Piece],
}

impl<'a> Engaged<'a> {
    pub fn in_the_open(units: &'a [Piece], is_hampered: bool) -> Self {
        Self { units, is_hampered, sheltered: &[] }
    }

    /// If the melee is lost.
    pub fn who_flee(self) -> impl Iterator<Item = Piece> + 'a {
        self.units.iter().copied().filter(|unit| !self.sheltered.contains(unit))
    }
}

impl Umpire<'_> {
    /// The two take turns, the defender first.
    pub fn exchange(&mut self, forces: &mut Roster, charge: Charge) -> Exchange {
        let (rules, Charge { attacker, defender, .. }) = (&self.rules.bound, charge);
        self.note(&forces[attacker.unit], Incident::Closes { with: (&forces[defender.unit]).into() });
        let mut exchange = Exchange { contact: Contact::Melee, steps: 0, has_deployed: false };
        for (step, &ends) in rules.exchange_ends_percent.iter().enumerate() {
            let (actor, other, is_defenders) =
                if step % 2 == 0 { (defender, attacker, true) } else { (attacker, defender, false) };
            let is_flanked = charge.is_in_flank && !exchange.has_deployed;
            let is_helpless = step == 0 && charge.is_a_surprise
                || is_defenders && is_flanked && charge.is_pinned
                || forces[actor.unit].troops.routed
                || rules.range(&forces[actor.unit]) == 0;
            exchange.steps += 1;
            if !is_helpless
                && self.chance(&forces[actor.unit], Test::Acts, rules.acts_percent, Incident::Acts)
            {
                if is_defenders && (is_flanked || !forces[actor.unit].is_deployed()) {
                    (forces[actor.unit].troops.formation, exchange.has_deployed) =
                        (Some(Formation::Line), true);
                    self.note(&forces[actor.unit], Incident::Deploys);
                } else {
                    let is_exposed = forces[other.unit].troops.is_in_column() || !is_defenders && is_flanked;
                    let shot = Shot {
                        inches: Distance::inches(self.rules.inches_to_a_hex),
                        is_exposed,
                        is_into_cover: other.is_in_cover,
                        is_enfilade: is_flanked && other.plight.is_flanked,
                    };
                    let is_shocked = is_defenders || is_flanked && other.plight.is_flanked;
                    let must_test = self.fire(forces, actor.unit, other.unit, shot) > 0 || is_shocked;
                    let result = if must_test {
                        self.morale_in(other.plight, forces, other.unit, other.chart)
                    } else {
                        Morale::NoEffect
                    };
                    if !is_defenders && result == Morale::Deploy && !forces[other.unit].is_deployed() {
                        (forces[other.unit].troops.formation, exchange.has_deployed) =
                            (Some(Formation::Line), true);
                    }
                    let is_gone = forces[other.unit].position.off_map;
                    exchange.contact = match is_defenders {
                        true if result.stops() || is_gone => Contact::Repulsed(result),
                        false if result.gives_ground() || is_gone => Contact::DefenderGaveWay(result),
                        _ => Contact::Melee,
                    };
                }
            }
            if exchange.contact != Contact::Melee
                || self.chance(&forces[attacker.unit], Test::ExchangeEnds, ends, Incident::ExchangeEnds)
            {
                break;
            }
        }
        exchange
    }

    pub fn radius(&mut self, attacker: &Force) -> Inches {
        let incident = |&Inches(inches): &Inches| Incident::Radius { inches };
        let table = &self.rules.bound.radius;
        self.roll(attacker, Test::Radius, Modifiers::default(), |total| *table.read(total), incident)
    }

    /// Returns whether the attacker wins. The losers are left disrupted, and are for the caller to move.
    pub fn melee(&mut self, forces: &mut Roster, attackers: Engaged<'_>, defenders: Engaged<'_>) -> bool {
        let (rules, sides) = (&self.rules.bound, [attackers, defenders]);
        let blows = sides.map(|side| {
            let adds = |(place, &unit): (usize, &Piece)| {
                let (unit, is_hampered) = (&forces[unit], place == 0 && side.is_hampered);
                let each = rules
                    .points
                    .get(&unit.troops.arm())
                    .filter(|_| unit.is_deployed() && !is_hampered)
                    .map_or(0, |&points| u32::from(points));
                each.saturating_mul(rules.stands(unit))
            };
            let points = side.units.iter().enumerate().map(adds).fold(0, u32::saturating_add);
            self.handful(
                &forces[side.units[0]],
                (Test::Blows, points / u32::from(rules.points_to_a_die)),
                rules.melee_hits_on,
                |hits| Incident::Blows { points, units: side.units.len(), hits },
            )
        });
        // Both sides reckon before any loss is taken off, since the blows fall together.
        let weights =
            [0, 1].map(|own| self.weight(forces, sides[own].units, sides[1 - own].units, blows[own].0));
        for (own, (hits, faces)) in blows.iter().enumerate() {
            let struck = sides[1 - own].units;
            struck.iter().for_each(|&unit| self.endanger(forces, unit, faces));
            struck.iter().cycle().take((*hits).into()).for_each(|&unit| self.strike(forces, unit, 1));
            struck.iter().for_each(|&unit| forces[unit].tire(rules.fatigue_for_a_melee));
        }

        let mut products = [0, 0];
        for _ in 0..MOST_TIES {
            products = [0, 1].map(|own| {
                let (weight, leader) = (weights[own], &forces[sides[own].units[0]]);
                let incident = |&times: &u8| Incident::Product { weight, times };
                weight.times(self.roll(
                    leader,
                    Test::Multiplier,
                    Modifiers::default(),
                    |total| total,
                    incident,
                ))
            });
            if products[0] != products[1] {
                break;
            }
        }
        let losers = if products[0] > products[1] { defenders } else { attackers };
        self.note(&forces[losers.units[0]], Incident::LosesTheMelee { flees: rules.loser_flees });
        losers.who_flee().for_each(|unit| forces[unit].troops.disrupted = true);
        self.take_stand(forces, losers.units[0]);
        products[0] > products[1]
    }

    fn weight(&self, forces: &Roster, own: &[Piece], enemy: &[Piece], new_markers: u8) -> Weight {
        let stands: i64 = own.iter().map(|&unit| i64::from(self.rules.bound.stands(&forces[unit]))).sum();
        let markers = enemy.iter().map(|&unit| i64::from(forces[unit].troops.markers)).sum::<i64>()
            + i64::from(new_markers);
        let is_with_them = |officer: &&Force| {
            officer.is_at_his_post(self.now.turn)
                && own.iter().any(|&unit| officer.officer.rides_with.as_ref() == Some(&forces[unit].id))
        };
        let benefit: i64 =
            forces.iter().filter(is_with_them).map(|officer| i64::from(officer.officer.melee_benefit)).sum();
        let gestures =
            benefit + own.iter().map(|&unit| i64::from(forces[unit].heart_in(self.now.turn))).sum::<i64>();
        Weight { stands, markers, gestures }
    }
}
