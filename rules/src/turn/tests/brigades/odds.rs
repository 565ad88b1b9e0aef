//! What a plan is worth, over many seeds. `--nocapture` prints the figures that the manual gives.

use super::*;

const ATTACK: &str = "Attack the Farm.";

/// A rebel brigade at the farm, facing west.
fn held() -> Exercise {
    open_field().division("Vance", Hex(27, 15)).brigade("Sims", FARM, Compass::West)
}

struct Outcomes {
    /// Men taken for each that the attackers lost.
    exchange: f64,
    carried: f64,
}

fn outcomes(name: &str, exercise: &Exercise, trials: u32, turns: u32) -> Outcomes {
    let (mut taken, mut lost, mut carried) = (0, 0, 0);
    for seed in 1..=trials {
        let stages = exercise.play(seed.into(), turns);
        let last = stages.last().unwrap();
        (taken, lost) = (taken + last.lost("Zeller"), lost + last.lost("Abbott"));
        carried += u32::from(last.is_carried());
    }
    let (exchange, carried) = (f64::from(taken) / f64::from(lost), f64::from(carried) / f64::from(trials));
    println!("{name}: {exchange:.2} men taken for each lost, and carried in {:.0}%", carried * 100.0);
    Outcomes { exchange, carried }
}

#[test]
fn with_one_of_two_brigades_on_the_flank_they_take_twice_as_many_men_for_each_that_they_lose() {
    let attack = |name, first: Hex, second: Hex, front| {
        let exercise = held().division("Dale", Hex(12, 15)).brigade("Burke", first, Compass::East);
        let exercise =
            exercise.brigade("Cole", second, front).order(1, "Burke", ATTACK).order(1, "Cole", ATTACK);
        outcomes(name, &exercise, 400, 6).exchange
    };
    let in_front = attack("Two in front", Hex(16, 13), Hex(16, 17), Compass::East);
    let in_flank = attack("One on the flank", Hex(16, 15), Hex(24, 6), Compass::South);
    assert!(in_flank >= 2.0 * in_front, "{in_flank} against {in_front}");
}

#[test]
fn three_brigades_together_do_better_than_the_same_three_an_hour_apart() {
    let field = open_field().division("Vance", Hex(27, 15));
    let field = field.brigade("Sims", Hex(24, 13), Compass::West).brigade("Tate", Hex(24, 17), Compass::West);
    let field = field.division("Dale", Hex(10, 15)).brigade("Burke", Hex(14, 15), Compass::East);
    let field = field.brigade("Cole", Hex(14, 11), Compass::East).brigade("Eads", Hex(14, 19), Compass::East);
    let every = |turns: u32| {
        (0..)
            .zip(["Burke", "Cole", "Eads"])
            .fold(field.clone(), |all, (place, to)| all.order(1 + place * turns, to, ATTACK))
    };
    let together = outcomes("Three together", &every(0), 100, 12);
    let apart = outcomes("Three an hour apart", &every(3), 100, 12);
    assert!(together.exchange > 1.25 * apart.exchange && together.carried > apart.carried + 0.1);
}

#[test]
fn equal_numbers_seldom_carry_a_woods_edge_or_entrenchments_from_the_front() {
    let carried = |name, field: Exercise| {
        let field = field.division("Dale", Hex(12, 15)).brigade("Burke", Hex(16, 15), Compass::East);
        outcomes(name, &field.order(1, "Burke", ATTACK), 100, 9).carried
    };
    let open = carried("One against one in the open", held());
    let wood = carried("Against a wood's edge", held().ground(|hex| if hex.0 >= FARM.0 { 'f' } else { '.' }));
    let works = carried("Against breastworks", held().with("Sims", "entrenched", json!(true)));
    assert!(wood <= 0.15 && works <= 0.15 && open > 2.0 * wood.max(works));
}

#[test]
fn a_division_with_a_reserve_holds_longer_than_one_without() {
    let field = open_field().division("Dale", Hex(10, 15));
    let field = [("Burke", 14, 11), ("Cole", 14, 15), ("Eads", 14, 19), ("Ford", 11, 15)]
        .into_iter()
        .fold(field, |all, (name, column, row)| all.brigade(name, Hex(column, row), Compass::East));
    let field = field.order(1, "Dale", ATTACK).division("Vance", Hex(29, 15));
    let line = field.brigade("Sims", Hex(24, 13), Compass::West).brigade("Tate", Hex(24, 17), Compass::West);
    let turns_held = |name, field: Exercise| {
        let holds = |seed| field.play(seed, 12).iter().take_while(|stage| !stage.is_carried()).count();
        let turns = (1..=60).map(holds).sum::<usize>() as f64 / 60.0;
        println!("{name}: held for {turns:.1} turns");
        turns
    };
    let without = turns_held("With no reserve", line.clone());
    assert!(turns_held("With a reserve", line.brigade("Upton", Hex(27, 15), Compass::West)) > without + 1.0);
}
