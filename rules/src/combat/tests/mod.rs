//! The four systems away from any map, with the moderator's dice or the server's.

mod bound;
mod gestures;
mod leaders;
mod morale;
mod odds;
mod settings;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{
    fire::Shot,
    melee::{Charge, Engaged, Exchange, Party},
    umpire::{Setting, Umpire},
};
use crate::{
    log::{
        roll::{Roll, RollName},
        ruling::Ruling,
        test::Test,
    },
    model::{
        clock::Moment,
        dice::Dice,
        distance::Distance,
        figures::Rules,
        forces::{Force, Personality, Roster},
        map::Map,
        writes::Literal,
    },
    state::world::World,
};

/// The standard rules with Adjutant's own figures pinned, so that tuning those moves no test.
pub fn pinned_rules() -> Rules {
    let thirds = |[low, middle, high]: [&str; 3]| json!([{"rolls": "1-2", "result": low}, {"rolls": "3-4", "result": middle}, {"rolls": "5-6", "result": high}]);
    let bound = json!({
        "one_action_from": 2, "two_actions_from": 5, "men_to_a_stand": 100, "guns_to_a_stand": 2,
        "men_lost_to_a_hit": 10, "stands_to_a_die": 2, "hits_on": 3, "hits_exposed_on": 5, "hits_in_cover_on": 2,
        "small_arms_range": 9, "gun_range": 36, "canister_range": 6, "points": {"artillery": 2}, "loser_flees": 6,
        "radius": thirds(["0", "6", "12"]), "ride": thirds(["18", "24", "36"]), "recovers_percent": 50,
        "recovers_with_officer_percent": 70, "fatigue_for_a_hit": 30, "fatigue_for_a_melee": 100,
        "spent_at_percent_lost": 33, "slow_fire_beyond": 18,
    });
    let morale = json!({"usual_chart": "aggressive", "each_marker": -5, "each_stand_lost": -10});
    let gestures = json!({"extras": true, "juniors_step_in": false, "about_to_break": -20});
    let combat = json!({"bound": bound, "morale": morale, "gestures": gestures});
    Rules::standard().overridden(&json!({"combat": combat})).unwrap()
}

struct Tabletop {
    forces: Roster,
    rules: Rules,
    now: Moment,
    rulings: Vec<Ruling>,
    /// Of the last thing that was done.
    rolls: Vec<Roll>,
}

/// Each force is "id level-or-arm" and then any of `of=commander`, `field=value` or a field that is true.
/// Tests name them by their places in the list. A unit has 400 men or 4 guns unless it says otherwise.
fn tabletop(forces: &[&str]) -> Tabletop {
    let force = |line: &&str| {
        let words: Vec<&str> = line.split(' ').collect();
        let mut fields =
            json!({"id": words[0], "name": words[0], "side": "union", "hex": [0, 0], "level": words[1]});
        if !["army", "corps", "division", "brigade"].contains(&words[1]) {
            (fields["level"], fields["arm"], fields["formation"]) =
                (json!("unit"), json!(words[1]), json!("line"));
        }
        for word in &words[2..] {
            let (key, value) = word.split_once('=').unwrap_or((word, "true"));
            fields[if key == "of" { "commander" } else { key }] = value.parse().unwrap_or(json!(value));
        }
        serde_json::from_value(fields).unwrap()
    };
    let forces: Vec<Force> = forces.iter().map(force).collect();
    let World { forces, now, .. } = World::at_start(forces.into(), "1862-12-31T08:00".parse().unwrap());
    Tabletop { forces, rules: pinned_rules(), now, rulings: vec![], rolls: vec![] }
}

impl Tabletop {
    fn set(&mut self, combat: Value) {
        self.rules = self.rules.overridden(&json!({"combat": combat})).unwrap();
    }

    /// With the server's dice.
    fn run<R>(&mut self, deed: impl FnOnce(&mut Umpire<'_>, &mut Roster) -> R) -> R {
        let setting = Setting {
            rules: &self.rules,
            map: &Map::blank(1, 1),
            dice: &Dice::new("secret"),
            played: &BTreeSet::new(),
            now: self.now,
            titles: &Literal,
            rulings: &self.rulings.clone().into(),
        };
        let mut umpire = Umpire::new(setting);
        let result = deed(&mut umpire, &mut self.forces);
        self.rolls = umpire.log.into_iter().filter_map(|event| event.roll).collect();
        result
    }

    /// With these faces, which must be just as many as the rules call for.
    #[track_caller]
    fn throw<R>(&mut self, faces: &[u8], deed: impl FnOnce(&mut Umpire<'_>, &mut Roster) -> R) -> R {
        let result = self.run(|umpire, forces| {
            umpire.own_dice = faces.iter().copied().collect();
            deed(umpire, forces)
        });
        assert_eq!(self.rolls.iter().flat_map(|roll| roll.dice.to_vec()).collect::<Vec<_>>(), faces);
        result
    }

    fn rolls_of(&self, wanted: Test) -> impl Iterator<Item = &Roll> {
        self.rolls.iter().filter(move |roll| matches!(roll.step, RollName::Fight(test, _) if test == wanted))
    }
}

const LINES: [&str; 2] = ["a infantry", "x infantry"];

// In each of these the first force goes against the second.

fn volley(umpire: &mut Umpire<'_>, forces: &mut Roster) -> u8 {
    umpire.fire(forces, 0, 1, Shot { inches: Distance::inches(9_u8), ..Shot::default() })
}

fn charge() -> Charge {
    let party =
        |unit| Party { unit, chart: Personality::Aggressive, is_in_cover: false, plight: Default::default() };
    Charge {
        attacker: party(0),
        defender: party(1),
        is_in_flank: false,
        is_pinned: false,
        is_a_surprise: false,
    }
}

fn exchange(umpire: &mut Umpire<'_>, forces: &mut Roster) -> Exchange {
    umpire.exchange(forces, charge())
}

fn melee(umpire: &mut Umpire<'_>, forces: &mut Roster) -> bool {
    umpire.melee(forces, Engaged::in_the_open(&[0], false), Engaged::in_the_open(&[1], false))
}
