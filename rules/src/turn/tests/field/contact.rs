//! First sight of the enemy: what a force does, and what its commander learns.

use super::*;

/// In its first turn A comes out of the wood, which hides the enemy from the chief.
fn in_sight(officer: &str) -> Game {
    let mut game = field(&["C....A.f......................1X"], &[officer, "X infantry strength=1430"]);
    game.tell("A", &[step("move", 1)]);
    assert!(!game.get("A").position.enemy_in_sight);
    game.publish();
    assert!(game.get("A").position.enemy_in_sight);
    game
}

fn reactions(game: &Game) -> usize {
    let is_his = |event: &&Event| event.subject == Subject::Force("A".into());
    game.log.iter().filter(is_his).filter(|event| matches!(event.what, Happening::Reaction { .. })).count()
}

/// Hexes gained in the turn of his reaction, and whether he is then in column.
fn reaction(officer: &str, faces: [u8; 2]) -> (i32, bool) {
    let mut game = in_sight(officer);
    let before = game.at("A").0;
    game.force_dice("A", RollName::Reaction, faces);
    game.publish();
    (game.at("A").0 - before, game.get("A").troops.is_in_column())
}

#[test]
fn on_first_sight_a_force_falls_back_deploys_feels_forward_or_goes_on() {
    let [back, halted, careful, on] =
        [[1, 2], [3, 4], [4, 5], [6, 6]].map(|faces| reaction("A brigade column", faces));
    assert!(back.0 < 0);
    assert_eq!((halted, on), ((0, false), (6, true)));
    assert!((1..=3).contains(&careful.0) && !careful.1, "{careful:?}");
}

#[test]
fn personality_weights_the_reaction() {
    let gain = |personality, faces| reaction(&format!("A brigade column personality={personality}"), faces).0;
    assert!(gain("poltroon", [3, 4]) < 0 && gain("cautious", [3, 4]) == 0 && gain("cautious", [2, 3]) < 0);
    assert!((1..6).contains(&gain("aggressive", [4, 4])) && gain("firebrand", [4, 4]) == 6);
}

#[test]
fn a_force_reacts_and_reports_only_at_first_sight() {
    let mut game = in_sight("A brigade column");
    game.turns(4);
    let sightings = game.reports().iter().filter(|report| report.contains("news: [FirstSight]")).count();
    assert_eq!((reactions(&game), sightings), (1, 1));
}

#[test]
fn a_sighting_reaches_the_map_only_by_courier_in_round_numbers() {
    let mut game = in_sight("A brigade column");
    assert_eq!(game.view("chief").foes, []);
    let mut lost = game.clone();
    game.turns(1);
    let report = &game.reports()[0];
    assert!(
        report.contains("hex: Hex(31, 0)")
            && report.contains("infantry: Some(Count { units: 1, size: Some(1500) })"),
        "{report}"
    );
    let foes = game.view("chief").foes;
    assert_eq!((foes.len(), foes[0].hex, foes[0].size, foes[0].as_of.turn), (1, Hex(31, 0), Some(1500), 2));

    lost.fixed_dice = false;
    let courier = lost.draft().made.remove(0).id;
    lost.overrule(&courier, RollName::Courier(1), json!({"result": "killed"}));
    lost.turns(1);
    assert_eq!((lost.reports(), lost.view("chief").foes), (vec![], vec![]));
}

#[test]
fn a_player_shares_the_sight_of_friends_within_three_hexes() {
    let foes = |row| field(&[row], &["A infantry", "X infantry"]).view("chief").foes.len();
    assert_eq!([foes("CffA....X"), foes("Cff.A...X")], [1, 0]);
}

#[test]
fn the_opening_turns_halt_when_a_sighting_arrives_and_not_before() {
    let shown = |row: &str| {
        let mut game = field(&[row], &["A brigade column", "X infantry"]);
        game.rules.opening.turns = 3;
        game.tell("A", &[step("move", 1)]);
        [(); 4].map(|()| {
            game.turns(1);
            game.world.shown_turn()
        })
    };
    assert_eq!(shown("C....A.f.1.......f.............X"), [1, 1, 4, 4]);
    assert_eq!(shown("C....A.f.1.....................X"), [1, 3, 4, 5]);
}
