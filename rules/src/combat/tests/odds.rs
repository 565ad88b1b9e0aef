//! Frequencies with the server's dice, against figures enumerated exactly from the published rules.

use super::*;

const TRIALS: u32 = 6000;

/// The mean of each thing that is measured. Every trial is in a turn of its own, and so has dice of its own.
fn means<const N: usize>(forces: &[&str], trial: impl Fn(&mut Tabletop) -> [usize; N]) -> [f64; N] {
    let mut table = tabletop(forces);
    // Nobody runs from the exchange, so that its length is the dice's alone.
    table.set(json!({"morale": {"in_use": false}}));
    let (fresh, mut sums) = (table.forces.clone(), [0; N]);
    for turn in 1..=TRIALS {
        (table.forces, table.now.turn) = (fresh.clone(), turn);
        sums.iter_mut().zip(trial(&mut table)).for_each(|(sum, measure)| *sum += measure);
    }
    sums.map(|sum| sum as f64 / f64::from(TRIALS))
}

/// Within three standard errors: 0.02 for a share, and 0.03 for a count of acts, whose deviation is under 0.75.
#[track_caller]
fn assert_near<const N: usize>(found: [f64; N], exact: [f64; N], tolerance: f64) {
    let is_near = found.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < tolerance);
    assert!(is_near, "{found:?} is not {exact:?}");
}

/// 0.2, 0.8 × 0.4, 0.48 × 0.6, 0.192 × 0.8, and the rest.
#[test]
fn an_exchange_lasts_from_one_step_to_five() {
    let shares = means(&LINES, |table| {
        let steps = table.run(exchange).steps;
        [1, 2, 3, 4, 5].map(|length| usize::from(steps == length))
    });
    assert_near(shares, [0.2, 0.32, 0.288, 0.1536, 0.0384], 0.02);
}

/// The attacker has steps 2 and 4, so 0.7 × (0.8 + 0.192). The defender has the rest: 0.7 × (1 + 0.48 + 0.0384).
#[test]
fn the_defender_fires_half_as_often_again_as_the_attacker() {
    let volleys = means(&LINES, |table| {
        table.run(exchange);
        ["/a", "/x"].map(|by| table.rolls_of(Test::Fire).filter(|roll| roll.key.ends_with(by)).count())
    });
    assert_near(volleys, [0.6944, 1.0629], 0.03);
}

/// It has one, two or three tries at 70%: 1 − (0.52 × 0.3 + 0.4416 × 0.09 + 0.0384 × 0.027).
#[test]
fn a_column_deploys_in_time_four_times_in_five() {
    let deployed = means(&["a infantry", "x infantry formation=column"], |table| {
        table.run(exchange);
        [usize::from(!table.forces[1].troops.is_in_column())]
    });
    assert_near(deployed, [0.8032], 0.02);
}

/// Each figure is a sum over both sides' hits, which are binomial at 0.3. Each term is the share of the untied
/// pairs of d10 in which the attacker's stands, plus the markers on his enemy, give the higher product.
#[test]
fn melees_are_won_as_often_as_the_rules_imply() {
    let wins = [
        // One die each; 4 + hits against 4 + hits.
        LINES,
        // Three dice to one; 6 + 2 + hits against 4 + hits.
        ["a cavalry strength=600", "x infantry markers=2"],
        // No dice to three; 8 against 8 + hits.
        ["a infantry strength=800 formation=column", "x infantry strength=800"],
        // No dice at all; 1 against 2 wins 20 pairs and ties 5.
        ["a infantry strength=100", "x infantry strength=200"],
    ]
    .map(|forces| means(&forces, |table| [usize::from(table.run(melee))])[0]);
    assert_near(wins, [0.5, 0.7887, 0.4458, 20.0 / 95.0], 0.02);
}

#[test]
fn each_radius_and_each_ride_comes_a_third_of_the_time() {
    let shares = means(&["d division"], |table| {
        let (radius, ride) =
            table.run(|umpire, forces| (umpire.radius(&forces[0]).0, umpire.ride(&forces[0]).0));
        [radius == 0, radius == 6, radius == 12, ride == 18, ride == 24, ride == 36].map(usize::from)
    });
    assert_near(shares, [1.0 / 3.0; 6], 0.02);
}
