//! The four cases of a bridge or ford, each over a creek and over water one and two hexes wide.

use super::{fixed_fights::*, *};
use crate::log::incident::Incident;

/// The row with its `#` as each kind of crossing, and the hexes at the near and far ends of that.
fn crossings(row: &str, forces: &[&str]) -> [(Game, Hex, Hex); 3] {
    let bank = Hex(row.find('#').unwrap() as i32 - 1, 0);
    [0, 1, 2].map(|width| {
        let mut game = battle(&[&row.replace('#', &"#".repeat(width))], forces);
        if width == 0 {
            game.dig_creek(bank);
        }
        // With any enemy in sight, a line stays a line.
        game.rules.field.deploys_within = 16;
        (game, bank, Hex(bank.0 + width as i32 + 1, 0))
    })
}

#[test]
fn a_line_with_half_its_move_left_crosses_and_ends_just_beyond() {
    for row in ["CA#======1=X", "CA===#======1=X"] {
        for (mut game, _, landing) in crossings(row, &LINES) {
            game.tell("A", &[step("move", 1)]);
            game.fight(&[]);
            assert_eq!(
                (game.at("A"), game.get("A").troops.is_in_column()),
                (landing, false),
                "{:?}",
                game.drawn()
            );
        }
    }
}

#[test]
fn a_line_with_less_halts_at_the_bridge_and_crosses_in_the_next_turn() {
    for (mut game, bank, landing) in crossings("CA====#======1=X", &LINES) {
        game.tell("A", &[step("move", 1)]);
        for end in [bank, landing] {
            game.fight(&[]);
            assert_eq!(game.at("A"), end, "{:?}", game.drawn());
        }
    }
}

#[test]
fn a_column_crosses_and_goes_on_as_usual() {
    for (mut game, ..) in crossings("CA========#===========1", &["A infantry column"]) {
        game.tell("A", &[step("move", 1)]);
        game.fight(&[]);
        assert_eq!((game.at("A"), game.get("A").troops.is_in_column()), (Hex(13, 0), true));
    }
}

#[test]
fn fire_takes_a_crossing_line_for_a_column_in_that_turn_only() {
    for (mut game, _, landing) in crossings("C=A#===X==1", &LINES) {
        game.tell("A", &[step("move", 1)]);
        for _ in 0..2 {
            game.fight(&["X fire-1 [5]"]);
            assert!(game.has_rolled("X fire"));
            assert_eq!((game.at("A"), game.get("A").troops.markers), (landing, 1), "{:?}", game.drawn());
        }
    }
}

#[test]
fn disordered_it_forms_on_the_far_side_and_thrown_back_it_re_forms_on_its_own() {
    for (result, is_thrown_back) in [("withdraw_1", false), ("withdraw_2", true)] {
        for (mut game, bank, landing) in crossings("C=A#===X==1", &LINES) {
            game.tell("A", &[step("move", 1)]);
            game.fight(&["X fire-1 [5]", &format!("A morale {result}")]);
            let unit = game.get("A");
            assert_eq!(unit.position.hex, if is_thrown_back { bank } else { landing }, "{:?}", game.drawn());
            assert!(unit.troops.disrupted && !unit.troops.is_in_column());
        }
    }
}

#[test]
fn a_held_bridge_is_charged_in_column_under_fire_and_the_winner_forms_line_beyond_it() {
    for row in ["C=A#X=====1", "C=A#=X====1", "CA=#X=====1", "CA=#=X====1"] {
        for (mut game, _, landing) in crossings(row, &LINES) {
            game.tell("A", &[step("attack", 1)]);
            game.fight(&[&A_WINS[..], &["X acts yes", "X fire-1 [5]"]].concat());
            let has_no_points = |event: &Event| {
                matches!(&event.what, Happening::Fight { incident: Incident::Blows { points: 0, .. } })
            };
            assert!(game.log.iter().any(has_no_points), "{row}: {:?}", game.drawn());
            let unit = game.get("A");
            assert_eq!(
                (unit.position.hex, unit.troops.markers, unit.troops.is_in_column()),
                (landing, 1, false),
                "{row}"
            );
        }
    }
}

#[test]
fn a_charge_that_is_stopped_stays_on_its_own_side_as_it_was() {
    for (mut game, bank, _) in crossings("C=A#=X====1", &LINES) {
        game.tell("A", &[step("attack", 1)]);
        game.fight(&["X acts yes", "A morale stand"]);
        assert!(game.has_rolled("A morale") && game.melees().is_empty());
        assert_eq!((game.at("A"), game.get("A").troops.is_in_column()), (bank, false));
    }
}

#[test]
fn cavalry_that_carries_a_bridge_never_breaks_through() {
    for (mut game, _, landing) in crossings("C=A#X=Y====1", &["A cavalry column", "X infantry", "Y infantry"])
    {
        game.tell("A", &[step("attack", 1)]);
        game.fight(&A_WINS);
        assert_eq!((game.at("A"), game.melees().len()), (landing, 1));
    }
}

#[test]
fn there_is_fire_but_no_melee_across_a_creek_with_no_bridge() {
    for has_a_creek in [false, true] {
        let mut game = battle(&["C..AX....1"], &LINES);
        if has_a_creek {
            game.dig_creek(game.at("A"));
        }
        game.tell("A", &[step("attack", 1)]);
        game.fight(&A_WINS);
        assert_eq!((game.has_rolled("A fire"), game.melees().is_empty()), (true, has_a_creek));
    }
}
