use adjutant_rules::{
    log::{
        aid::Use,
        event::{Event, Happening},
    },
    model::{figures::Rules, forces::Force, map::Map},
};
use serde_json::{Value, json};

use super::*;
use crate::report::wording::clerk::Titles;

struct Tabletop {
    forces: Roster,
    log: Vec<Event>,
}

/// Two divisions of one corps, against two enemy regiments. Every unit has four stands.
fn table() -> Tabletop {
    let forces = [
        "army army",
        "corps corps army",
        "first division corps",
        "second division corps",
        "left brigade first",
        "right brigade second",
        "foot unit left",
        "horse unit left",
        "!foe unit",
        "!reserve unit",
    ];
    let force = |line: &str| -> Force {
        let words: Vec<&str> = line.split(' ').collect();
        let (id, side) = (words[0].trim_start_matches('!'), line.starts_with('!').to_string());
        let fields = json!({"id": id, "name": id, "side": side, "level": words[1], "hex": [0, 0], "commander": words.get(2)});
        serde_json::from_value(fields).unwrap()
    };
    Tabletop { forces: Vec::from(forces.map(force)).into(), log: Vec::new() }
}

impl Tabletop {
    fn with(mut self, changes: Value) -> Self {
        self.forces.change(&serde_json::from_value(changes).unwrap(), &Map::blank(1, 1)).unwrap();
        self
    }

    fn attempt(&mut self, aid: &Value, dice: &[u8]) -> Result<Finding, String> {
        let used: Use = serde_json::from_value(json!({"aid": aid, "dice": dice})).unwrap();
        used.play_alone(&mut self.forces, &Rules::standard(), "seed", &Titles).map_err(|fault| fault.words())
    }

    /// Returns the upshot. The dice must be just those that it rolls.
    #[track_caller]
    fn play(&mut self, aid: &Value, dice: &[u8]) -> String {
        let finding = self.attempt(aid, dice).unwrap();
        let rolled = finding.log.iter().flat_map(|event| &event.roll).flat_map(|roll| roll.dice.to_vec());
        assert_eq!(rolled.collect::<Vec<_>>(), dice);
        let happenings: Vec<Happening> = finding.log.iter().map(|event| event.what.clone()).collect();
        let stored: Vec<Happening> = serde_json::from_value(json!(happenings)).unwrap();
        assert_eq!(stored, happenings, "they must load as they were stored");
        self.log = finding.log;
        finding.upshot.words()
    }

    fn force(&self, id: &str) -> &Force {
        self.forces.get(&id.into()).unwrap()
    }

    #[track_caller]
    fn says(&self, wanted: &str) {
        let has = |event: &Event| matches!(&event.what, Happening::Fight { incident } if incident.words().contains(wanted));
        assert!(self.log.iter().any(has), "{:#?}", self.log);
    }
}

fn manoeuvre(brigade: &str, leaders: &[(&str, &str, u32, bool)]) -> Value {
    let leader = |&(officer, attachment, inches, seen): &(&str, &str, u32, bool)| json!({"officer": officer, "attachment": attachment, "inches": inches, "is_in_sight": seen});
    json!({"manoeuvre": {"brigade": brigade, "leaders": leaders.iter().map(leader).collect::<Vec<_>>()}})
}

fn gesture(rule_set: &str, taken: &str) -> Value {
    json!({"gesture": {"officer": "first", "unit": "foot", "rule_set": rule_set, "taken": taken, "junior": true}})
}

fn charge(attacker: &str, more: Value) -> Value {
    let mut assault =
        json!({"attacker": {"unit": attacker}, "defender": {"unit": "foe"}, "is_melee_only": true});
    assault.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    json!({"charge": assault})
}

#[test]
fn leaders_give_three_and_four_as_in_the_published_example() {
    let mut table = table().with(json!({"army": {"exceptional": true}}));
    let army = ("army", "unattached", 18, true);
    let right = manoeuvre(
        "right",
        &[("second", "unattached", 19, true), ("corps", "to_this_brigade", 0, true), army],
    );
    assert_eq!(table.play(&right, &[1]), "Its leaders give +4, and the roll comes to 5: 2 actions.");
    assert_eq!(table.force("corps").officer.rides_with, Some("right".into()));
    let left = manoeuvre("left", &[("first", "unattached", 3, true), ("corps", "elsewhere", 1, true), army]);
    assert_eq!(table.play(&left, &[1]), "Its leaders give +3, and the roll comes to 4: 1 action.");
    let unseen = manoeuvre("left", &[("army", "unattached", 1, false)]);
    assert_eq!(table.play(&unseen, &[1]), "Its leaders give +0, and the roll comes to 1: 0 actions.");
}

#[test]
fn a_crossing_is_ruled_in_each_of_its_cases() {
    for (column, half, enemy, fired, words, is_disrupted) in [
        (false, false, 2, "disordered", "halts at the crossing", false),
        (false, true, 4, "nothing", "folds into column, and ends its move just beyond, in line", false),
        (true, false, 4, "nothing", "goes on as usual", false),
        (false, true, 4, "disordered", "still forms on the far side", true),
        (false, true, 4, "thrown_back", "re-forms on its own side", true),
        (true, true, 3, "nothing", "must charge across", false),
    ] {
        let mut table = table();
        let crossing = json!({"unit": "foot", "is_in_column": column, "has_half_its_move": half, "enemy_inches": enemy, "fired": fired, "forms": "line"});
        table.play(&json!({"crossing": crossing}), &[]);
        table.says(words);
        assert_eq!(table.force("foot").troops.disrupted, is_disrupted, "{words}");
    }
}

#[test]
fn the_chief_lends_his_chart_only_within_twelve_inches_and_if_he_chooses() {
    for (chief, chart) in [
        (json!([12, "lends"]), "firebrand"),
        (json!([12, "chooses"]), "firebrand"),
        (json!([12, "near"]), "cautious"),
        (json!([13, "lends"]), "cautious"),
    ] {
        let mut table =
            table().with(json!({"army": {"personality": "firebrand"}, "first": {"personality": "cautious"}}));
        table.play(&json!({"morale": {"unit": "foot", "chief": chief}}), &[50]);
        table.says(&format!("On the {chart} chart"));
    }
}

#[test]
fn fire_marks_the_target_puts_its_officer_at_risk_and_tests_its_morale() {
    let mut table = table();
    let fire = json!({"fire": {"firer": "foe", "target": {"unit": "foot", "officers": ["first"]}, "inches": 9, "is_exposed": true}});
    let upshot = table.play(&fire, &[5, 10, 2, 12]);
    assert_eq!(upshot, "foot takes 1 marker. It falls back two hexes, disrupted. That is 6 inches.");
    let foot = table.force("foot");
    assert_eq!((foot.troops.markers, foot.troops.strength, foot.troops.disrupted), (1, Some(390), true));
    assert_eq!(table.force("first").name, "left");
}

#[test]
fn a_regiment_is_no_officer_at_risk() {
    let refusal =
        table().attempt(&json!({"casualty": {"officer": "foot", "junior": false}}), &[]).unwrap_err();
    assert_eq!(refusal, "foot is a unit. Choose the officer who is with it");
}

#[test]
fn a_use_that_is_refused_changes_nothing() {
    let fire = |firer: &str, inches: u32| json!({"fire": {"firer": firer, "target": {"unit": "foot", "officers": ["first"]}, "inches": inches, "is_exposed": false}});
    for (aid, fault) in [
        (fire("foe", 10), "reaches 9 inches"),
        (fire("horse", 1), "of the same side"),
        (fire("corps", 1), "no men of his own"),
        (fire("nobody", 1), "no force"),
        (manoeuvre("horse", &[]), "batteries do not roll"),
        (manoeuvre("left", &[("second", "unattached", 1, true)]), "not above"),
        (charge("horse", json!({})), "cannot charge"),
        (json!({"points": {"officer": "first", "deed": "spend_a_pass"}}), "no morale pass"),
        (json!({"rally": {"officer": "first", "stops": [["foot", 1], ["foot", 1]]}}), "twice"),
    ] {
        let mut table = table().with(json!({"horse": {"arm": "artillery"}}));
        let before = table.forces.clone();
        assert!(table.attempt(&aid, &[]).unwrap_err().contains(fault), "{fault}");
        assert_eq!(table.forces, before);
    }
}

#[test]
fn own_dice_that_do_not_fit_or_are_not_needed_are_named() {
    let finding = table().attempt(&manoeuvre("left", &[]), &[34, 7]).unwrap();
    assert_eq!(
        finding.misfit.unwrap().words(),
        "Your 34 falls to the actions roll, and a d10 has no such face"
    );
    assert_eq!(finding.spare, [7]);
}

#[test]
fn deployed_units_within_the_radius_join_a_melee() {
    let near = json!({"near": [["horse", 6], ["reserve", 7], ["horse", 1]]});
    let mut table = table();
    let upshot = table.play(&charge("foot", near.clone()), &[3, 1, 9, 9, 9, 4, 8]);
    table.says("32 points in 2 units");
    table.says("(8 stands + 1 marker on the enemy) × 4 = 36.");
    assert_eq!(upshot, "foot wins the melee. The losing side flees 6 inches, disrupted.");
    assert_eq!((table.force("foe").troops.stands_lost, table.force("reserve").troops.disrupted), (1, false));

    let mut table = self::table().with(json!({"horse": {"formation": "column"}}));
    assert!(table.play(&charge("foot", near), &[6, 9, 9, 9, 9, 5, 5]).starts_with("foe wins"));
    table.says("is not deployed, and stays out");
}

#[test]
fn winning_cavalry_may_break_through_but_not_over_a_bridge() {
    let cavalry = || table().with(json!({"horse": {"arm": "cavalry"}}));
    assert!(cavalry().play(&charge("horse", json!({})), &[1, 9, 9, 9, 9, 1]).contains("may break through"));
    let upshot = cavalry().play(&charge("horse", json!({"is_crossing": true})), &[1, 9, 9, 1]);
    assert!(upshot.ends_with("does not break through."), "{upshot}");
}

#[test]
fn the_defenders_fire_can_stop_a_charge() {
    let upshot = table().play(&charge("foot", json!({"is_melee_only": false})), &[0, 9, 9, 25]);
    assert_eq!(upshot, "foot fails to close. It stops.");
}

#[test]
fn an_officer_rallies_as_far_as_his_ride_lasts() {
    let mut table = table().with(json!({"foot": {"markers": 3}, "horse": {"markers": 1}}));
    let ride = json!({"rally": {"officer": "first", "stops": [["foot", 10], ["horse", 9]]}});
    assert_eq!(
        table.play(&ride, &[1, 69, 70]),
        "With a ride of 18 inches he reaches 1 unit, and removes 1 marker."
    );
    assert_eq!(
        table.play(&ride, &[3, 0, 0, 0]),
        "With a ride of 24 inches he reaches 2 units, and removes 3 markers."
    );
}

#[test]
fn a_gesture_is_spelled_out_for_each_set_of_rules() {
    for (rule_set, influence, morale) in [
        ("on_to_richmond", "+2 on his melee benefit", "+5 on its morale rolls and +1 in melee"),
        ("fire_and_fury", "+2 on his charge modifier", "+1 on its manoeuvre and charge rolls"),
        ("johnny_reb", "-2 on his modifier to a regiment's basic morale point", "-1 on all its morale rolls"),
    ] {
        let mut table = table();
        let upshot = table.play(&gesture(rule_set, "melee"), &[58, 6, 3]);
        assert!(upshot.starts_with("first is wounded. He is out for 6 turns"), "{upshot}");
        [influence, morale].into_iter().for_each(|words| table.says(words));
        let him = table.force("first");
        assert_eq!(
            (him.officer.influence, him.officer.junior_from, him.officer.wounded_until),
            (2, Some(6), Some(7))
        );
    }
}

#[test]
fn points_are_split_moved_and_spent() {
    let mut table = table();
    let mut count_after = |aid: &Value, dice: &[u8]| {
        table.play(aid, dice);
        (table.force("first").officer.melee_benefit, table.force("first").officer.morale_passes)
    };
    let points = |deed: &str| json!({"points": {"officer": "first", "deed": deed}});
    assert_eq!(count_after(&gesture("on_to_richmond", "split"), &[71]), (1, 1));
    assert_eq!(count_after(&points("move_to_passes"), &[]), (0, 2));
    assert_eq!(count_after(&points("spend_a_pass"), &[]), (0, 1));
    assert_eq!(count_after(&gesture("on_to_richmond", "passes"), &[54]), (0, -1));
    assert_eq!(count_after(&points("move_to_melee"), &[]), (-1, 0));
}
