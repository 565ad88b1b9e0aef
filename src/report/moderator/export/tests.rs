use adjutant_rules::model::{
    forces::{
        Arm, Chain, CommandState, Force, Formation, Level, Officer, Personality, Position, Rating, Roster,
        Troops,
    },
    map::{Direction, Hex, Map},
    text,
};
use proptest::{collection::vec, option, prelude::*, sample::select, test_runner::RngSeed};
use serde_json::json;
use strum::IntoEnumIterator;

use super::{forces, set_up};
use crate::scenario::{
    self, File, Scenario,
    sheet::{self, Known},
};

fn file(text: String) -> File {
    File { name: "out.csv".to_owned(), bytes: text.into_bytes() }
}

fn odd_text() -> impl Strategy<Value = String> {
    let pieces = [
        "=", "+", "-", "@", "'", "\"", ",", ";", "|", "\t", "\n", " ", "\\", "[", "]", "é", "将", "Smith",
        "f1", "none", "Name", "Total", "1.0", "'''", "=\"x\"", "Union",
    ];
    vec(select(pieces.to_vec()), 1..5)
        .prop_map(|pieces| pieces.concat())
        .prop_filter("blank", |text| !text.trim().is_empty())
}

fn any_of<T: IntoEnumIterator + Clone + std::fmt::Debug + 'static>() -> impl Strategy<Value = T> {
    select(T::iter().collect::<Vec<_>>())
}

prop_compose! {
    fn any_force()(
        (name, title, aliases, briefing) in (odd_text(), option::of(odd_text()), vec(odd_text(), 0..3), option::of(odd_text())),
        (level, rating, arm, facing) in (any_of::<Level>(), any_of::<Rating>(), option::of(any_of::<Arm>()), option::of(any_of::<Direction>())),
        (formation, personality, command_state) in (option::of(any_of::<Formation>()), option::of(any_of::<Personality>()), option::of(any_of::<CommandState>())),
        (column, row, fatigue, strength) in (0..60, 0..60, 0..900_u16, option::of(any::<u32>())),
        [disrupted, routed, off_map, seat, is_late] in any::<[bool; 5]>(),
        ([influence, melee_benefit, morale_passes, heart], [markers, stands_lost], [lame, lends_chart], turn) in (any::<[i8; 4]>(), any::<[u8; 2]>(), any::<[bool; 2]>(), option::of(1..99_u32)),
    ) -> Force {
        let bare = Force::new("".into(), name, "".into(), level, Hex(column, row));
        Force {
            title: title.as_deref().map(text::one_line),
            briefing: briefing.as_deref().map(text::tidy),
            oob: is_late.then(|| "2.10".to_owned()),
            aliases, seat,
            chain: Chain { command_state, ..bare.chain.clone() },
            officer: Officer {
                rating, personality, influence, melee_benefit, morale_passes, lame, lends_chart,
                wounded_in: turn, wounded_until: turn, junior_from: turn,
                ..bare.officer.clone()
            },
            troops: Troops {
                arm, formation, fatigue, strength, disrupted, routed, heart, markers, stands_lost, heart_until: turn,
                ..bare.troops.clone()
            },
            position: Position {
                facing, off_map, arrives: is_late.then(|| "1863-07-01T14:20".parse().unwrap()),
                ..bare.position.clone()
            },
            ..bare
        }
    }
}

prop_compose! {
    fn any_scenario()(mut forces in vec(any_force(), 1..8), names in [odd_text(), odd_text(), odd_text()], minutes in 21..60) -> Scenario {
        for (place, force) in forces.iter_mut().enumerate() {
            force.id = format!("f{place}").into();
            force.side = ["first", "second"][place % 2].into();
            force.chain.commander = place.checked_sub(2).map(|above| format!("f{above}").into());
            force.officer.rides_with = (place == 0).then(|| "f0".into()).or(force.chain.commander.clone());
            force.chain.attached_to = place.checked_sub(4).map(|above| format!("f{above}").into());
        }
        let [name, one, other] = names;
        let blank = Scenario::blank(text::one_line(&name), "1863-07-01T06:00".parse().unwrap(), [one, other], 60, 60);
        let rules = json!({"clock": {"day_minutes": minutes}}).as_object().unwrap().clone();
        Scenario { forces, rules, description: Some(format!("{name}\r\n")), setup: false, ..blank }
    }
}

fn out_and_in(scenario: Scenario) -> Scenario {
    let game = scenario.check().unwrap();
    let out = set_up::scenario(game.name, game.start, game.battle, &game.forces, game.schedule).unwrap();
    scenario::from_bytes(set_up::toml(&out).unwrap().as_bytes()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_roster_taken_out_comes_back_the_same(Scenario { forces, sides, map, .. } in any_scenario()) {
        let out = file(forces::roster(&forces.clone().into(), &sides).unwrap());
        for already in [&[][..], &forces] {
            let back = sheet::roster(&out, &Known { sides: &sides, forces: already, map: Some(&map) }).unwrap();
            prop_assert_eq!((&back.value.forces, &back.value.sides, back.warnings.len()), (&forces, &sides, 0));
        }
    }

    #[test]
    fn positions_taken_out_change_nothing_and_put_a_moved_force_back(Scenario { forces, sides, .. } in any_scenario()) {
        let (mut forces, map) = (Roster::from(forces), Map::blank(61, 61));
        let (out, before) = (file(forces::positions(&forces, &sides).unwrap()), forces.clone());
        prop_assert!(sheet::positions(&out, &forces, &map).unwrap().value.is_empty());
        forces.iter_mut().for_each(|force| (force.position.hex, force.troops.routed) = (Hex(60, 60), !force.troops.routed));
        forces.change(&sheet::positions(&out, &forces, &map).unwrap().value, &map).unwrap();
        prop_assert_eq!(forces, before);
    }

    #[test]
    fn no_cell_is_a_formula(Scenario { forces, sides, .. } in any_scenario()) {
        let out = forces::roster(&forces.into(), &sides).unwrap();
        for row in csv::Reader::from_reader(out.as_bytes()).records() {
            prop_assert!(row.unwrap().iter().all(|cell| !cell.trim_start().starts_with(['=', '+', '-', '@'])));
        }
    }

    #[test]
    fn a_scenario_taken_out_comes_back_the_same(scenario in any_scenario()) {
        prop_assert_eq!(out_and_in(scenario.clone()), scenario);
    }
}

#[test]
fn the_bundled_battle_comes_back_with_its_map_and_rules() {
    let battle = scenario::bundled("stones-river").unwrap();
    let (back, battle) = (out_and_in(battle.clone()).check().unwrap(), battle.check().unwrap());
    assert_eq!((back.battle, back.forces), (battle.battle, battle.forces));
}

#[test]
fn the_template_is_read_without_a_warning() {
    let found = sheet::roster(&file(forces::TEMPLATE.to_owned()), &Known::default()).unwrap();
    assert_eq!((found.value.forces.len(), found.value.sides.len(), found.warnings), (7, 2, Vec::new()));
}
