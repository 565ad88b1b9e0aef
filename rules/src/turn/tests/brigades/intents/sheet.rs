//! What an officer is waiting for shows on the action sheet.

use super::*;
use crate::{
    model::intent::{Condition, Trigger},
    orders::reader::Reader,
};

/// What Burke awaits, by each turn's sheet.
fn awaited(field: &Exercise, turns: u32) -> Vec<Vec<Trigger>> {
    let mut game = Game {
        world: field.play(1, 0).remove(0).0,
        rules: field.rules.clone(),
        map: serde_json::from_value(field.map.clone()).unwrap(),
        played: ["Abbott".into(), "Zeller".into()].into(),
        objectives: Some(Vec::new()),
        ..game(&[])
    };
    let play = |turn| {
        for &(_, to, text) in field.orders.iter().filter(|order| order.0 == turn) {
            let view = game.view(chief_of(to));
            let read = Reader::new(&view, view.addressee(&to.into()).unwrap(), false, &game.map).read(text);
            game.write(chief_of(to), to, json!({"text": text, "intent": read.intent.unwrap()}));
        }
        game.publish();
        let line = game.sheet.iter().find(|action| action.force.as_str() == "Burke").unwrap();
        line.awaited.iter().map(|step| step.trigger.clone()).collect()
    };
    (1..=turns).map(play).collect()
}

#[test]
fn a_step_that_waits_for_the_word_shows_until_he_has_it() {
    let field = burke().order(1, "Burke", "Be ready to move to the Tavern.").order(3, "Burke", "Go ahead.");
    let word = vec![Trigger::When(Condition::Ordered)];
    assert_eq!(awaited(&field, 3), [word.clone(), word, vec![]]);
}

#[test]
fn a_standing_instruction_shows_while_he_does_something_else() {
    let field = burke().order(1, "Burke", "Move to the Farm. If you see the enemy, withdraw to the Tavern.");
    assert_eq!(awaited(&field, 1), [[Trigger::If(Condition::EnemyAppears)]]);
    assert_eq!(awaited(&burke().order(1, "Burke", "Move to the Farm."), 1), [[]]);
}
