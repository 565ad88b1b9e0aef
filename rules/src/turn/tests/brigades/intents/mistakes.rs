//! Wavering and blunders bear on every task.

use super::*;

const ORDERS: [&str; 8] = [
    "Follow Cole.",
    "Relieve Cole.",
    "Form on Cole's left.",
    "Screen the Mill.",
    "Stand in reserve at the Mill.",
    "Demonstrate against the Farm.",
    "Pursue the enemy.",
    "Attack the enemy's right flank.",
];

/// Every roll for execution has this result.
fn rolling(field: &Exercise, execution: &str) -> Exercise {
    let table = json!({"execution": {"table": [{"rolls": "2-12", "result": execution}]}});
    // An automatic general rolls for nothing.
    Exercise { is_for_generals_too: false, rules: field.rules.overridden(&table).unwrap(), ..field.clone() }
}

fn field(order: &'static str) -> Exercise {
    burke().brigade("Cole", Hex(26, 27), East).brigade("Sims", FARM, West).order(1, "Burke", order)
}

#[test]
fn one_who_wavers_makes_less_ground() {
    for order in ORDERS {
        let gained = |roll| rolling(&field(order), roll).after(1).at("Burke").distance(POST);
        assert!(gained("waver") < gained("as_written"), "{order}");
    }
}

#[test]
fn one_who_blunders_stands_elsewhere() {
    for order in ORDERS {
        let hexes = |roll| rolling(&field(order), roll).after(1).hexes("Burke");
        assert_ne!(hexes("blunder"), hexes("as_written"), "{order}");
    }
}

#[test]
fn a_part_shares_the_wavering_of_the_officer_who_sends_it() {
    let field = dale().order(1, "Dale", "Send Cole to the Depot.");
    let column = |roll| rolling(&field, roll).after(1).at("Cole").0;
    assert!(column("waver") < column("as_written"));
}

#[test]
fn guns_that_are_to_bombard_share_in_wavering_and_blunders() {
    let field = country().brigade("Burke", TAVERN, East).battery("Gray", "Burke", Hex(3, 15));
    let field = field.order(1, "Burke", "Bombard the Depot.");
    let [usual, wavering, blundering] =
        ["as_written", "waver", "blunder"].map(|roll| rolling(&field, roll).after(1).at("Gray"));
    assert!(wavering.0 < usual.0 && blundering != usual, "{usual} {wavering} {blundering}");
}
