use std::{collections::BTreeSet, sync::LazyLock};

use adjutant_rules::{
    model::{
        forces::{Arm, Force, Level},
        map::{Hexside, ObstacleKind},
    },
    state::world::World,
};
use sha2::{Digest, Sha256};
use strum::IntoEnumIterator;

use super::*;
use crate::scenario::{Checked, from_bytes, unread_orders};

const SMALL: Request = Request { seed: 1, size: Size::Division, kind: Kind::Meeting, players: 2 };

/// Of every size and kind, with more of the small ones, which are quick to make.
static BATTLES: LazyLock<Vec<(Request, Scenario)>> = LazyLock::new(|| {
    let sizes = [Size::Division, Size::Division, Size::Division, Size::Corps, Size::Army];
    let battles = Kind::iter().flat_map(|kind| sizes.map(|size| (size, kind)));
    (1..)
        .zip(battles)
        .map(|(seed, (size, kind))| Request { seed, size, kind, players: size.most_players() })
        .map(|request| (request, generate(request).unwrap()))
        .collect()
});

fn of_side<'a>(battle: &'a Scenario, side: &'a Side) -> impl Iterator<Item = &'a Force> {
    battle.forces.iter().filter(|force| force.side == side.id)
}

#[test]
fn a_battle_passes_the_check_and_its_plans_are_understood() {
    for (_, scenario) in BATTLES.iter() {
        let Checked { battle, forces, start, .. } = scenario.clone().check().unwrap();
        assert!(
            battle
                .sides
                .iter()
                .all(|side| battle.plans.iter().filter(|plan| plan.side == side.id).count() > 1)
        );
        assert_eq!(unread_orders(&battle, &World::at_start(forces, start)), [""; 0], "{}", scenario.name);
    }
}

#[test]
fn what_is_printed_reads_back_as_the_same_battle() {
    for (_, battle) in BATTLES.iter() {
        assert_eq!(&from_bytes(to_toml(battle).unwrap().as_bytes()).unwrap(), battle);
    }
}

#[test]
fn water_never_runs_uphill() {
    for (_, Scenario { map, name, .. }) in BATTLES.iter() {
        let level = |side: &Hexside| map.height_at(side.hex).min(map.height_at(side.seen_from_beyond().hex));
        let waters =
            map.obstacles.iter().filter(|it| matches!(it.kind, ObstacleKind::Creek | ObstacleKind::Stream));
        let levels: Vec<Vec<u8>> = waters.map(|water| water.along.iter().map(level).collect()).collect();
        assert!(levels.iter().any(|course| course.first() > course.last()), "{name} has no running water");
        for course in levels {
            assert!(course.iter().rev().is_sorted(), "{name}: {course:?}");
        }
    }
}

fn assert_every_battery_can_reach_every_objective(battle: &Scenario) {
    let (ground, guns) = (Ground::new(&battle.map), Rules::standard().movement.guns);
    for battery in battle.forces.iter().filter(|force| force.troops.arm == Some(Arm::Artillery)) {
        for objective in &battle.objectives {
            let way = ground.way(battery.position.hex, objective.hex, &guns);
            assert!(way.is_some(), "{}: {} to {:?}", battle.name, battery.name, objective.name);
        }
    }
}

#[test]
fn every_battery_of_both_sides_can_reach_every_objective() {
    BATTLES.iter().for_each(|(_, battle)| assert_every_battery_can_reach_every_objective(battle));
}

#[test]
#[ignore = "makes 600 battles: cargo test --release --lib -- --ignored a_hundred_battles"]
fn a_hundred_battles_of_each_size_and_kind_have_their_objectives_within_reach() {
    for (size, kind) in Size::iter().flat_map(|size| Kind::iter().map(move |kind| (size, kind))) {
        for seed in 1..=100 {
            let battle = generate(Request { seed, size, kind, ..SMALL }).unwrap();
            assert_every_battery_can_reach_every_objective(&battle);
        }
    }
}

#[test]
fn a_meeting_is_even_and_an_attacker_has_three_men_to_two() {
    for (request, battle) in BATTLES.iter() {
        let infantry = |side| -> u32 {
            let regiments = of_side(battle, side).filter(|force| force.troops.arm == Some(Arm::Infantry));
            regiments.filter_map(|force| force.troops.strength).sum()
        };
        let (one, other) = (infantry(&battle.sides[0]), infantry(&battle.sides[1]));
        assert_eq!(one.max(other) * 10 / one.min(other), if request.kind == Kind::Meeting { 10 } else { 15 });
    }
}

#[test]
fn no_name_is_used_twice() {
    for (_, battle) in BATTLES.iter() {
        let places = battle.map.names().map(|(name, _)| name);
        let names = Vec::from_iter(places.chain(battle.forces.iter().map(|force| force.name.as_str())));
        assert_eq!(BTreeSet::from_iter(&names).len(), names.len(), "{}", battle.name);
    }
}

#[test]
fn a_seed_gives_the_same_battle_on_every_machine() {
    let printed = |seed| to_toml(&generate(Request { seed, ..SMALL }).unwrap()).unwrap();
    assert_ne!(printed(1), printed(2));
    // A deliberate change to the generator or to its names changes this figure.
    assert_eq!(
        hex::encode(&Sha256::digest(serde_json::to_vec(&generate(SMALL).unwrap().map).unwrap())[..8]),
        "3bb0f5762fbfaf0e"
    );
    assert_eq!(printed(1), printed(1));
}

#[test]
fn the_scenario_does_not_tell_its_seed() {
    let seed = 7_340_918_265;
    let printed = to_toml(&generate(Request { seed, ..SMALL }).unwrap()).unwrap();
    assert!(!printed.contains(&seed.to_string()) && !printed.contains("seed"));
}

#[test]
fn the_players_share_the_senior_seats_and_change_nothing_else() {
    let [mut alone, mut five] = [1, 5].map(|players| generate(Request { players, ..SMALL }).unwrap());
    let seats = |battle: &Scenario| {
        let of =
            |side| Vec::from_iter(of_side(battle, side).filter(|force| force.seat).map(|force| force.level));
        BTreeSet::from_iter(battle.sides.iter().map(of))
    };
    let (division, brigade) = (Level::Division, Level::Brigade);
    assert_eq!(seats(&alone), [vec![division]].into());
    assert_eq!(seats(&five), [vec![division, brigade], vec![division, brigade, brigade]].into());
    alone.forces.iter_mut().chain(&mut five.forces).for_each(|force| force.seat = false);
    assert_eq!(alone, five);
}

#[test]
fn each_size_seats_as_many_players_as_it_says_and_refuses_more() {
    for (request, battle) in BATTLES.iter() {
        assert_eq!(battle.forces.iter().filter(|force| force.seat).count(), request.players);
    }
    for players in [0, 9] {
        let refusal = generate(Request { players, ..SMALL }).unwrap_err().to_string();
        assert_eq!(refusal, format!("a battle of division size has seats for 1 to 8 players, not {players}"));
    }
}
