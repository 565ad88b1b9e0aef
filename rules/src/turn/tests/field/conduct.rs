//! Rules of conduct 1 to 11: who goes with whom.

use super::*;
use crate::{
    battlefield::conduct::Home,
    model::intent::{IntentFault, StepFault},
    orders::refusal::Refusal,
};

const OPEN: [&str; 7] = [
    "........................",
    "..A.....................",
    "........................",
    "2.BD................1...",
    "........................",
    "..E.....................",
    "........................",
];

fn rule_of_return(game: &Game, id: &str) -> Option<(u8, u32)> {
    game.reminders(id).into_iter().find_map(|cue| match cue {
        Cue::Returns(Home { rule, within, .. }) => Some((rule, within)),
        _ => None,
    })
}

#[test]
fn rule_1_an_order_to_a_brigade_moves_all_its_regiments() {
    let mut game = field(&OPEN, &["B brigade", "A infantry of=B", "D infantry of=B", "E infantry of=B"]);
    game.tell("B", &[step("move", 1)]);
    assert_eq!(game.reminders("B"), [Cue::MovesWhole]);
    game.turns(6);
    game.assert_near("ABDE", 3, game.farm(1));
}

#[test]
fn rule_2_a_unit_beyond_command_range_loses_a_quarter_of_its_movement() {
    let march = |row: &str| {
        let mut game = field(&[row], &["B brigade", "A infantry of=B column"]);
        let start = game.at("A");
        game.tell("A", &[step("move", 1)]);
        let reminders = game.reminders("A");
        game.turns(1);
        (game.at("A").distance(start), reminders)
    };
    assert_eq!(march("B==A====================1"), (12, vec![]));
    assert_eq!(march("B===A===================1"), (9, vec![Cue::OutOfRange]));
}

#[test]
fn rule_3_an_order_to_a_division_or_corps_moves_all_but_what_is_detached() {
    for head in ["D", "corps"] {
        let forces = [
            "corps corps at=D",
            "D division of=corps",
            "A brigade of=D",
            "B brigade of=D",
            "E brigade of=D detached",
        ];
        let mut game = field(&OPEN, &forces);
        game.tell(head, &[step("move", 1)]);
        assert_eq!(game.reminders(head), [Cue::MovesWhole]);
        game.turns(6);
        game.assert_near("ABD", 4, game.farm(1));
        assert_eq!(game.at("E"), Hex(2, 5));
    }
}

#[test]
fn rule_3_a_player_takes_his_command_along_only_when_he_leads_it() {
    let ride = |leading: bool| {
        let mut game = field(
            &OPEN,
            &["B brigade played", "A infantry of=B", "D infantry of=B", "E infantry of=B detached"],
        );
        game.route("B", json!([{"hex": game.farm(1), "leading": leading}]));
        game.turns(7);
        assert_eq!((game.at("B"), game.at("E")), (game.farm(1), Hex(2, 5)));
        game
    };
    ride(true).assert_near("AD", 3, Hex(20, 3));
    let alone = ride(false);
    assert_eq!((alone.at("A"), alone.at("D")), (Hex(2, 1), Hex(3, 3)));
}

/// E is detached from D, which marches off long after. `parts` are E's troops.
fn stays_away_until_ordered_back(forces: &[&str], parts: &str) {
    let mut game = field(&OPEN, forces);
    game.tell("E", &[json!({"do": "detach"})]);
    game.turns(8);
    game.tell("D", &[step("move", 1)]);
    assert_eq!(game.reminders("E"), [Cue::StaysAway]);
    game.turns(8);
    game.assert_near("A", 3, game.farm(1));
    game.assert_near(parts, 2, Hex(2, 5));

    game.tell("E", &[json!({"do": "rejoin"})]);
    game.turns(8);
    game.assert_near(parts, 3, game.at("D"));
    assert_eq!(game.reminders("E"), []);
    game.tell("D", &[step("move", 2)]);
    game.turns(8);
    game.assert_near(parts, 4, game.farm(2));
}

#[test]
fn rule_4_a_detached_regiment_stays_away_until_it_is_ordered_back() {
    stays_away_until_ordered_back(&["D brigade", "A infantry of=D", "E infantry of=D"], "E");
}

#[test]
fn rule_5_an_attached_brigade_goes_with_its_new_division_and_is_worse_off() {
    let forces = ["B division", "A brigade of=B", "D division", "own brigade of=D at=D", "E brigade of=B"];
    let mut game = field(&OPEN, &forces);
    let attach = [json!({"do": "attach", "force": "D"})];
    let before = game.tell("E", &attach);
    game.turns(3);
    assert_eq!(game.reminders("E"), [Cue::Attached]);
    game.tell("D", &[step("move", 1)]);
    game.turns(7);
    game.assert_near("DE", 4, game.farm(1));
    assert_eq!(game.at("A"), Hex(2, 1));

    let after = game.tell("E", &[json!({"do": "hold"})]);
    game.turns(1);
    let is_in_command =
        |order| game.modifiers(order, RollName::Implementation).contains(&"+1 InCommand".to_owned());
    assert_eq!((is_in_command(&before), is_in_command(&after)), (true, false));
}

#[test]
fn rule_5_a_division_commander_may_not_attach() {
    let mut game = field(&OPEN, &["B division played", "A brigade of=B", "D division"]);
    let order = json!({"intent": {"steps": [{"do": "attach", "force": "D"}]}});
    let fault = IntentFault::Step { number: 1, fault: StepFault::TooJuniorToAttach };
    assert_eq!(game.try_write("B", "A", order), Err(Refusal::BadIntent(fault)));
}

#[test]
fn rule_6_a_unit_that_routed_finds_its_own_way_back_once_it_has_rallied() {
    let mut game = field(&["BA............E"], &["B brigade", "A infantry of=B", "E infantry of=B routed"]);
    assert_eq!(rule_of_return(&game, "E"), None);
    game.change("E", json!({"routed": false, "hex": [14, 0]}));
    game.turns(1);
    assert_eq!(rule_of_return(&game, "E"), Some((6, 3)));
    game.turns(5);
    game.assert_near("E", 3, Hex(0, 0));
}

#[test]
fn rule_6_a_unit_that_the_moderator_moved_off_finds_its_own_way_back() {
    let mut game = field(&OPEN, &["B brigade", "A infantry of=B", "E infantry of=B"]);
    game.change("E", json!({"hex": game.farm(1)}));
    game.turns(1);
    assert_eq!((game.at("E"), rule_of_return(&game, "E")), (game.farm(1), Some((6, 3))));
    game.turns(6);
    game.assert_near("BE", 3, Hex(2, 3));
}

#[test]
fn rule_7_a_detached_battery_stays_away_until_it_is_ordered_back() {
    stays_away_until_ordered_back(&["D brigade", "A infantry of=D", "E artillery of=D"], "E");
}

#[test]
fn rule_8_a_battery_returns_to_its_brigade_or_division_unless_told_otherwise() {
    for (parent, range) in [("B brigade", 3), ("B division", 6)] {
        let mut game = field(&["BA.............G.1"], &[parent, "A infantry of=B", "G artillery of=B"]);
        assert_eq!(rule_of_return(&game, "G"), Some((8, range)));
        let mut posted = game.clone();
        game.turns(6);
        game.assert_near("G", range, Hex(0, 0));

        posted.tell("G", &[step("move", 1)]);
        assert_eq!(rule_of_return(&posted, "G"), None);
        posted.turns(10);
        posted.assert_near("G", 1, posted.farm(1));
    }
}

#[test]
fn rule_9_a_battalion_with_no_officer_keeps_together_within_five_hexes_of_its_division() {
    let rows = ["DA....G..........", "................H"];
    let forces = [
        "D division",
        "A brigade of=D",
        "guns brigade of=D at=G off_map",
        "G artillery of=guns",
        "H artillery of=guns",
    ];
    let mut game = field(&rows, &forces);
    assert_eq!([rule_of_return(&game, "G"), rule_of_return(&game, "H")], [Some((9, 5)); 2]);
    game.turns(6);
    game.assert_near("GH", 5, game.at("D"));
    assert!(game.gap("G", "H") <= 3, "{:#?}", game.drawn());
}

#[test]
fn rule_10_a_detached_battalion_stays_away_until_it_is_ordered_back() {
    stays_away_until_ordered_back(
        &["D division", "A brigade of=D", "E brigade of=D", "B artillery of=E"],
        "BE",
    );
}

#[test]
fn rule_11_corps_and_army_artillery_stays_within_command_range_unless_detached() {
    for (parent, range) in [("K corps", 12), ("K army", 28)] {
        let row = "K...............................GH";
        let mut game = field(&[row], &[parent, "G artillery of=K", "H artillery of=K detached"]);
        assert_eq!([rule_of_return(&game, "G"), rule_of_return(&game, "H")], [Some((11, range)), None]);
        game.turns(8);
        game.assert_near("G", range, Hex(0, 0));
        assert_eq!(game.at("H"), Hex(33, 0));
    }
}
