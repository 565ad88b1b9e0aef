//! Officers in a fight on the map, and who learns of it.

use super::{fixed_fights::*, *};
use crate::{log::incident::Incident, model::forces::Personality};

impl Game {
    fn resolve(&mut self, officer: &str, resolve: Value) {
        self.resolves.insert(officer.into(), serde_json::from_value(resolve).unwrap());
    }

    /// All that a player has been told.
    fn told(&self, player: &str) -> String {
        self.inbox(player).into_iter().map(|got| got.paper.text).collect::<Vec<_>>().join("\n")
    }

    /// The modifiers and the incident of the first roll that is so named.
    fn working(&self, id: &str, roll: &str) -> (i32, Incident) {
        let found = |event: &Event| match (&event.what, &event.roll) {
            (Happening::Fight { incident }, Some(made))
                if made.step.to_string() == roll && event.subject == Subject::Force(id.into()) =>
            {
                Some((made.modifiers.sum(), incident.clone()))
            }
            _ => None,
        };
        self.log.iter().find_map(found).unwrap()
    }
}

const DIVISION: [&str; 4] = ["D division played", "b brigade of=D at=A", "A infantry of=b", "X infantry"];

#[test]
fn a_leader_counts_within_six_hexes_and_in_line_of_sight() {
    let modifier = |row| {
        let mut game = battle(&[row], &LINES);
        game.fight(&[]);
        game.working("A", "actions-1").0
    };
    assert_eq!(["C.....A..X", "C......A..X", "C.f.A..X"].map(modifier), [1, 0, 0]);
}

#[test]
fn a_division_commander_counts_for_regiments_that_are_in_no_brigade() {
    let mut game = battle(&["C.......D.A..X"], &["D division", "A infantry of=D", "X infantry"]);
    game.fight(&[]);
    assert_eq!(game.working("D", "actions-1").0, 1);
}

#[test]
fn a_chief_within_four_hexes_lends_his_chart_if_he_is_np_or_chooses_to() {
    let is_lent = |row, is_played: bool, resolve: Value| {
        let mut game =
            battle(&[row], &["d division at=A personality=cautious", "A infantry of=d", "X infantry"]);
        game.force("chief").officer.personality = serde_json::from_value(json!("exceptional")).unwrap();
        game.played.retain(|_| is_played);
        game.resolve("chief", resolve);
        game.fight(&[REBELS_FIRST, "X fire-1 1"]);
        matches!(game.working("A", "morale-1").1, Incident::Morale { chart: Personality::Exceptional, .. })
    };
    let (near, far) = ("C...A..X", "C....A..X");
    assert_eq!([near, far].map(|row| is_lent(row, true, json!({"lend_chart": true}))), [true, false]);
    assert_eq!([near, far].map(|row| is_lent(row, false, json!({}))), [true, false]);
    assert!(!is_lent(near, true, json!({})));
}

#[test]
fn a_brigades_commander_leaves_with_its_last_stand() {
    let has_left = |other| {
        let mut game =
            battle(&["CA..X.Z"], &["A infantry", "Y brigade at=X", "X infantry of=Y strength=10", other]);
        game.fight(&["A fire-1 1"]);
        (game.get("X").position.off_map, game.get("Y").position.off_map)
    };
    assert_eq!(["Z infantry", "Z infantry of=Y"].map(has_left), [(true, true), (true, false)]);
}

#[test]
fn an_np_firebrand_makes_one_gesture_when_his_unit_is_about_to_break() {
    let influence = |personality: &str, markers: u8, in_use| {
        let officer = format!("b brigade at=A personality={personality}");
        let unit = format!("A infantry of=b stands_lost=1 markers={markers}");
        let mut game = battle(&["C.A..X"], &[&officer, &unit, "X infantry"]);
        game.rules.combat.gestures.in_use = in_use;
        game.fight(&["X fire-1 1", "b gesture 71"]);
        (game.get("b").officer.influence, game.working("A", "morale-1").0)
    };
    assert_eq!(influence("firebrand", 1, true), (2, -10));
    assert_eq!(influence("firebrand", 0, true), (0, -15));
    assert_eq!(influence("aggressive", 1, true), (0, -20));
    assert_eq!(influence("firebrand", 1, false), (0, -20));
}

#[test]
fn a_player_attaches_himself_within_18_inches_and_goes_with_the_unit_until_he_leaves() {
    let mut game = battle(&["C.......D.....A..X"], &DIVISION);
    game.resolve("D", json!({"attach": "A"}));
    game.fight(&["X fire-1 1", "A morale withdraw_2"]);
    assert_eq!((game.working("b", "actions-1").0, game.at("A").0, game.at("D").0), (2, 12, 12));
    game.resolve("D", json!({"leave": true}));
    game.fight(&[]);
    assert_eq!(game.get("D").officer.rides_with, None);

    let mut game = battle(&["C......D......A..X"], &DIVISION);
    game.resolve("D", json!({"attach": "A"}));
    game.fight(&[]);
    assert!(game.get("D").officer.rides_with.is_none() && game.told("D").contains("CouldNotAttach"));
}

#[test]
fn a_player_who_is_killed_is_told_so_and_goes_on_as_his_successor() {
    let mut game = battle(&["C.D.A..X"], &DIVISION);
    game.resolve("D", json!({"attach": "A"}));
    game.fight(&["X fire-1 [10]", "D casualty killed"]);
    assert_eq!((game.get("D").name.as_str(), game.get("D").position.off_map), ("b", false));
    assert!(game.told("D").contains(r#"Falls { officer: "D", fate: Killed }"#), "{}", game.told("D"));
    game.write("D", "b", json!({"intent": {"steps": [{"do": "hold"}]}}));
}

#[test]
fn a_player_reads_the_account_of_his_gesture_unless_gestures_are_switched_off() {
    for in_use in [true, false] {
        let mut game = battle(&["C.D.A..X"], &DIVISION);
        game.rules.combat.gestures.in_use = in_use;
        game.resolve("D", json!({"gesture": "A"}));
        game.fight(&["D gesture 92"]);
        let account = &game.rules.combat.gestures.table.read(92).account;
        let gains = if in_use { (2, 1) } else { (0, 0) };
        assert_eq!((game.get("D").officer.influence, game.get("A").troops.heart), gains);
        assert_eq!(game.told("D").contains(account), in_use);
    }
}

#[test]
fn a_division_commander_rides_to_rally_as_far_as_his_dice_go_and_a_player_only_by_choice() {
    let markers = |officer, resolve: Value, ride: &str| {
        let mut game =
            battle(&["CD...A...E"], &[officer, "A infantry of=D markers=2", "E infantry of=D markers=2"]);
        game.resolve("D", resolve);
        game.fight(&[ride, "D rally yes", "D rally-2 no"]);
        ["A", "E"].map(|id| game.get(id).troops.markers)
    };
    assert_eq!(markers("D division played", json!({"rally": true}), "D ride 18"), [1, 2]);
    assert_eq!(markers("D division played", json!({"rally": true}), "D ride 24"), [1, 0]);
    assert_eq!(markers("D division played", json!({}), "D ride 24"), [2, 2]);
    assert_eq!(markers("D division", json!({}), "D ride 36"), [1, 0]);
}

#[test]
fn a_fight_and_a_fallen_officer_that_the_chief_cannot_see_reach_him_by_courier() {
    let mut game =
        battle(&["Cfff....A..X"], &["b brigade at=A rides_with=A", "A infantry of=b", "X infantry"]);
    game.fight(&["X fire-1 [1,1,1,1,10]", "b casualty killed"]);
    let knows =
        |game: &Game| [r#""b", fate: Killed"#, "Engaged]"].map(|news| game.told("chief").contains(news));
    assert_eq!(knows(&game), [false; 2]);
    assert!(!["fire", "killed"].iter().any(|word| game.told("chief").to_lowercase().contains(word)));
    game.fight(&[]);
    assert_eq!(knows(&game), [true; 2], "{}", game.told("chief"));
}

#[test]
fn a_witness_is_told_of_a_charge_and_one_who_cannot_see_is_told_nothing() {
    let mut game = battle(&["Dfff....C..AX......"], &["D division played", "A infantry", "X infantry"]);
    game.tell("A", &[json!({"do": "attack", "direction": "east"})]);
    game.fight(&A_WINS);
    let told = game.told("chief");
    assert!(told.contains("charges: [Carries]") && told.contains("holder: Some(Ours)"), "{told}");
    assert_eq!(game.told("D"), "");
}

#[test]
fn a_players_ride_to_rally_is_the_same_whatever_has_befallen_units_that_he_cannot_see() {
    let ride = |unit| {
        let mut game = battle(&["CDff..A"], &["D division played", unit]);
        game.resolve("D", json!({"rally": true}));
        game.fight(&[]);
        (game.at("D"), game.told("D"))
    };
    assert_eq!(ride("A infantry of=D markers=2"), ride("A infantry of=D"));
}

#[test]
fn a_firebrand_who_has_been_attached_is_at_risk_and_his_successor_is_named() {
    let forces = [
        "d division at=A rides_with=A personality=firebrand",
        "b brigade of=d at=A",
        "A infantry of=b",
        "X infantry",
    ];
    let mut game = battle(&["Cfff....A..X"], &forces);
    game.fight(&["X fire-1 [10]", "d casualty killed"]);
    game.fight(&[]);
    assert!(
        [r#""d", fate: Killed"#, r#"successor: "b""#].iter().all(|fact| game.told("chief").contains(fact)),
        "{}",
        game.told("chief")
    );
    let names: Vec<String> = game.view("chief").friends.iter().map(|friend| friend.name.clone()).collect();
    assert_eq!(names, ["b", r#"Vacancy { last_holder: "b" }"#, "A"]);
}

#[test]
fn a_witness_is_told_that_a_unit_is_destroyed() {
    let mut game = battle(&["CA..X"], &["A infantry", "X infantry strength=10"]);
    game.fight(&["A fire-1 1"]);
    assert!(game.told("chief").contains("to_the_enemy: Some((IsDestroyed"));
}
