//! Wounds and successions that the moderator enters.

use super::Table;
use crate::harness::*;

#[test]
fn an_empty_succession_asks_who_is_to_take_over() {
    let table = Table::new();
    let asked = table.page("/roster/palmer").form("Enter the succession").submit().is(422);
    assert_has(
        &asked.refusal(),
        "Who is to take over from Palmer? Name a successor, or tick the box to let Cruft",
    );
    assert_eq!(table.game.force("palmer")["name"], "Palmer");
    let entered = asked.form("Enter the succession").send(&[("sure", "yes")]);
    assert_has(&entered.notice(), "Cruft takes over from Palmer.");
    assert_eq!(table.game.force("palmer")["name"], "Cruft");
}

#[test]
fn an_older_page_does_not_strike_down_the_successor() {
    let table = Table::new();
    let older = table.page("/roster/polk");
    table.page("/roster/polk").form("Enter the succession").send(&[("successor", "Cheatham")]);
    for (button, field, typed) in
        [("Enter the succession", "successor", "Withers"), ("Enter the wound", "turns", "2")]
    {
        assert_has(&older.form(button).set(field, typed).submit().is(409).refusal(), "meant for Polk");
    }
    assert_fields(&table.game.force("polk"), json!({"name": "Cheatham", "wounded_until": null}));
}

#[test]
fn the_junior_of_an_earlier_wound_does_not_step_in_for_a_new_one() {
    let table = Table::new();
    let api = &table.game.api;
    for force in ["/forces/palmer", "/forces/polk"] {
        let wounded = api.patch(force, &json!({"wounded_until": 2, "junior_from": 1})).ok();
        assert_eq!(wounded["junior_from"], 1);
    }
    (1..=2).for_each(|turn| table.game.play(turn));
    table.page("/roster/palmer").form("Enter the wound").send(&[("turns", "2")]);
    api.patch("/forces/polk", &json!({"wounded_until": 5})).ok();
    for force in ["palmer", "polk"] {
        assert_fields(&table.game.force(force), json!({"wounded_until": 5, "junior_from": null}));
    }
}
