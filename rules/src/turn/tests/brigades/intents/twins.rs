//! Two fields differ only in what Burke cannot see, and he does the same on both.

use super::*;

/// With a wood just east of Burke, and then without one, to show that he would heed the difference if he saw it.
#[track_caller]
fn is_blind_to(order: &'static str, one: &Exercise, other: &Exercise) {
    let acts_alike = |ground: char| {
        let [one, other] = [one, other].map(|field| {
            let field = field.clone().ground(|hex| if (16..=18).contains(&hex.0) { ground } else { '.' });
            let stages = field.order(1, "Burke", order).play(1, 8);
            stages.iter().map(|stage| stage.hexes("Burke")).collect::<Vec<_>>()
        });
        one == other
    };
    assert_eq!([acts_alike('f'), acts_alike('.')], [true, false], "{order}");
}

fn sims() -> Exercise {
    burke().brigade("Sims", Hex(21, 15), West)
}

#[test]
fn an_enemy_out_of_sight() {
    let (there, far) = (sims(), burke().brigade("Sims", Hex(42, 15), West));
    is_blind_to("If you see the enemy, withdraw to the Tavern.", &there, &far);
    is_blind_to("If the enemy reaches the Farm, withdraw to the Tavern.", &there, &far);
    let (retiring, strong) =
        (sims().order(3, "Sims", "Withdraw 1000 yards."), sims().with("Sims", "strength", json!(900)));
    is_blind_to("If the enemy retires, move to the Tavern.", &there, &retiring);
    is_blind_to("If the enemy is too strong, withdraw to the Tavern.", &there, &strong);
}

#[test]
fn a_friend_out_of_sight() {
    let idle = burke().brigade("Cole", Hex(22, 25), East).brigade("Sims", Hex(32, 25), West);
    let told = |order| idle.clone().order(2, "Cole", order);
    is_blind_to("When Cole attacks, move to the Tavern.", &idle, &told("Attack the nearest enemy."));
    is_blind_to("When Cole moves, move to the Tavern.", &idle, &told("Move to the Farm."));
    is_blind_to("When Cole reaches the Farm, move to the Tavern.", &idle, &told("Move to the Farm."));
}

#[test]
fn a_friend_who_comes_up_out_of_sight() {
    let idle = burke().brigade("Cole", FARM, West);
    let come = idle.clone().order(2, "Cole", "Move to the Kiln.");
    is_blind_to("When Cole arrives, move to the Tavern.", &idle, &come);
}
