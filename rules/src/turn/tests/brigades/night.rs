//! The dark.

use super::*;

/// The lines meet at dusk.
fn meeting() -> Exercise {
    let field = Exercise { start: "1862-12-31T19:00", ..open_field() };
    field.brigade("Sims", FARM, Compass::West).brigade("Burke", Hex(19, 15), Compass::East).order(
        1,
        "Burke",
        "Attack the Farm.",
    )
}

/// The field at nightfall, and after each turn from then on.
fn night_of(field: &Exercise, seed: u64) -> Vec<Stage> {
    let stages = field.play(seed, 11).into_iter();
    let night: Vec<Stage> = stages.skip_while(|stage| !field.rules.clock.is_night(stage.0.now)).collect();
    assert!(night.len() > 5);
    night
}

fn losses(stage: &Stage) -> u32 {
    stage.lost("Abbott") + stage.lost("Zeller")
}

#[test]
fn night_ends_an_attack_and_the_troops_draw_apart_rest_and_shed_their_markers() {
    let (mut fought, mut at_dusk, mut by_morning) = (0, 0, 0);
    for seed in 1..=50 {
        let night = night_of(&meeting(), seed);
        let (dusk, last) = (&night[0], night.last().unwrap());
        fought += usize::from(losses(dusk) > 0);
        assert_eq!(losses(last), losses(dusk), "seed {seed}: {night:?}");
        assert!(last.gap("Burke", "Sims") > 1, "seed {seed}: {night:?}");
        assert!(last.0.forces.on_map().all(|force| force.troops.markers == 0), "seed {seed}: {night:?}");
        let fatigue =
            |stage: &Stage| stage.0.forces.iter().map(|force| u32::from(force.troops.fatigue)).sum::<u32>();
        (at_dusk, by_morning) = (at_dusk + fatigue(dusk), by_morning + fatigue(last));
    }
    assert!(fought > 40 && by_morning < at_dusk / 4, "{fought}: {at_dusk} to {by_morning}");
}

#[test]
fn an_attack_that_is_timed_for_the_night_goes_in() {
    let mut field = meeting();
    field.orders = vec![(1, "Burke", "At 11 pm, attack the Farm.")];
    let is_fought = |&seed: &u64| {
        let stages = field.play(seed, 11);
        losses(&stages[11]) > losses(&stages[5])
    };
    assert!((1..=10).filter(is_fought).count() >= 8);
}
