//! What a moderator changes: tables, and single rolls.

use strum::IntoEnumIterator;

use super::*;
use crate::{
    log::{modifier::Modifiers, subject::Subject},
    model::figures::RulesFault,
};

/// Has the first force make a roll of that kind, with an overrule on it. Returns what came of it.
fn overruled(test: Test, with: Value) -> String {
    let mut table = tabletop(&["a infantry markers=1 disrupted", "x infantry"]);
    table.set(json!({"gestures": {"juniors_step_in": true}}));
    table.set(json!({"bound": {"exchange_ends_percent": [20, 100]}}));
    let mut rule = |id: &str, test, with: Value| {
        let (subject, with) = (Subject::Force(id.into()), serde_json::from_value(with).unwrap());
        table.rulings.push(Ruling::Roll { subject, step: RollName::Fight(test, 1), with });
    };
    rule("x", Test::Acts, json!({"result": "no"}));
    rule("x", Test::Blows, json!({"result": "0"}));
    rule("x", Test::Multiplier, json!({"result": "5"}));
    let leading_to_it = match test {
        Test::Acts => vec![(Test::ExchangeEnds, "no"), (Test::Fire, "1")],
        Test::Blows => vec![(Test::Multiplier, "1")],
        Test::Wound | Test::Junior => vec![(Test::Casualty, "wounded")],
        _ => vec![],
    };
    leading_to_it.into_iter().for_each(|(test, result)| rule("a", test, json!({"result": result})));
    rule("a", test, with);
    let outcome = table.run(|umpire, forces| match test {
        Test::Actions => json!(umpire.actions(forces, 0, &[0], Modifiers::default())),
        Test::Fire => json!(volley(umpire, forces)),
        Test::Morale => json!(umpire.morale(forces, 0, Personality::Aggressive)),
        Test::Acts => json!((exchange(umpire, forces), forces[1].troops.size()).1 < 400),
        Test::ExchangeEnds => json!(exchange(umpire, forces).steps == 1),
        Test::Radius => json!(umpire.radius(&forces[0]).0),
        Test::Blows => json!((melee(umpire, forces), forces[1].troops.markers).1),
        Test::Multiplier => json!(melee(umpire, forces)),
        Test::Casualty => json!(umpire.casualty(forces, 0)),
        Test::Wound => json!((umpire.casualty(forces, 0), forces[0].officer.wounded_until).1),
        Test::Junior => json!((umpire.casualty(forces, 0), forces[0].officer.junior_from).1),
        Test::Ride => json!(umpire.ride(&forces[0]).0),
        Test::Rally => json!(umpire.rally(forces, 0, 0)),
        Test::Recovery => {
            umpire.recover(&mut forces[0], false);
            json!(!forces[0].troops.disrupted)
        }
        Test::Gesture => json!(umpire.gesture(forces, 0, 1).influence),
    });
    let roll = table.rolls_of(test).find(|roll| roll.key.ends_with("/a")).unwrap();
    assert!(roll.original_result.is_some(), "the record of {test} keeps the server's own result");
    outcome.to_string().replace('"', "")
}

#[test]
fn every_kind_of_roll_is_overruled_by_its_dice_and_by_its_result() {
    for test in Test::iter() {
        // Dice and what comes of them, and then a result that goes the other way.
        let (dice, by_dice, result, by_result) = match test {
            Test::Actions => (vec![2], "0", "2", "2"),
            Test::Fire => (vec![1, 3], "2", "0", "0"),
            Test::Morale => (vec![9], "rout", "revenge", "revenge"),
            Test::Acts => (vec![70], "false", "yes", "true"),
            Test::ExchangeEnds => (vec![19], "true", "no", "false"),
            Test::Radius => (vec![1], "0", "12", "12"),
            Test::Blows => (vec![4], "0", "2", "2"),
            Test::Multiplier => (vec![10], "true", "1", "false"),
            Test::Casualty => (vec![1], "killed", "unhurt", "unhurt"),
            Test::Wound => (vec![6], "8", "1", "3"),
            Test::Junior => (vec![3], "7", "1", "5"),
            Test::Ride => (vec![6], "36", "18", "18"),
            Test::Rally => (vec![70], "0", "yes", "1"),
            Test::Recovery => (vec![49], "true", "no", "false"),
            Test::Gesture => (vec![71], "2", "20", "-2"),
        };
        let outcomes = [json!({"dice": dice}), json!({"result": result})].map(|with| overruled(test, with));
        assert_eq!(outcomes, [by_dice, by_result], "{test}");
    }
}

#[test]
fn a_figure_that_no_die_can_show_is_refused() {
    let fault = |bound| {
        crate::model::figures::Rules::standard()
            .overridden(&serde_json::json!({"combat": {"bound": bound}}))
            .unwrap_err()
    };
    assert_eq!(
        fault(serde_json::json!({"hits_on": 15})),
        RulesFault::TooHigh { key: "combat.bound.hits_on", most: 10 }
    );
    assert_eq!(
        fault(serde_json::json!({"rally_percent": 200})),
        RulesFault::TooHigh { key: "combat.bound.rally_percent", most: 100 }
    );
}
