//! A player who misses turns, and the reserve that can replace him.

use super::{Table, recruits::with_open_seats};
use crate::harness::*;

impl Table {
    /// Everybody but Palmer says that he is done.
    fn play_without_palmer(&self, turns: std::ops::RangeInclusive<u32>) {
        for turn in turns {
            for force in ["hazen", "bragg"] {
                self.game
                    .api
                    .put(&format!("/forces/{force}/done"), &json!({"turn": turn, "done": true}))
                    .is(204);
            }
            self.game.play(turn);
        }
    }

    fn offer(&self, force: &str) -> Page {
        self.page("/recruits").form("Offer it to the reserve").with_hidden("force", force).submit()
    }

    fn subjects(&self, name: &str, words: &str) -> usize {
        self.server.mail_to(name).iter().filter(|mail| mail.subject.contains(words)).count()
    }
}

#[test]
fn a_silent_player_is_nudged_once_and_his_seat_goes_to_the_first_who_takes_it() {
    let table = Table::of(&with_open_seats());
    let link = table.post_a_link();
    table.enlist(&link, "ann", &[]);
    table.enlist(&link, "bob", &[]);
    table.play_without_palmer(1..=1);
    assert_has(&table.offer("palmer").is(409).refusal(), "not to be had");
    table.play_without_palmer(2..=3);
    table.server.await_mail("palmer", "turn 4");
    assert_eq!(["palmer", "hazen"].map(|name| table.subjects(name, "still with us")), [1, 0]);
    assert_has(
        &table.server.await_mail("moderator", "fallen silent").text,
        "2 turns from palmer@example.test (Palmer).",
    );
    for page in ["", "/recruits"] {
        assert_eq!(table.page(page).text().matches("He has missed 3 turns").count(), 1);
    }

    assert_has(&table.offer("palmer").ok().notice(), "offered to 2 recruits");
    table.server.await_mail("palmer", "your seat is on offer");
    let offer = table.server.await_mail("ann", "a seat is offered").text;
    assert_has(&offer, "one division on the Union side");
    assert_lacks(&offer, "Palmer");
    let [first, second] = ["ann", "bob"].map(|name| table.papers_of(name).form("Take the seat"));
    first.submit().ok();
    assert_has(&second.submit().is(409).refusal(), "no longer on offer");
    table.server.await_mail("ann", "invitation to play Palmer");
    assert_eq!(["ann", "bob", "palmer"].map(|name| table.reads(name, "palmer")), [true, false, false]);
}

#[test]
fn a_player_who_has_only_asked_a_question_is_no_longer_marked() {
    let table = Table::of(&with_open_seats());
    table.play_without_palmer(1..=2);
    assert_has(&table.page("").text(), "He has missed 2 turns");
    table.desk().form("Ask").send(&[("text", "Is the river fordable?")]);
    assert_lacks(&table.page("").text(), "He has missed");
}

#[test]
fn a_player_who_writes_again_keeps_his_seat_and_the_offer_does_not_come_back() {
    let table = Table::of(&with_open_seats());
    table.enlist(&table.post_a_link(), "ann", &[]);
    table.play_without_palmer(1..=2);
    table.offer("palmer").ok();
    let taking = table.papers_of("ann").form("Take the seat");
    table.order("cruft", "Hold your ground.").submit().ok();
    assert_has(&taking.submit().is(409).refusal(), "no longer on offer");

    table.play_without_palmer(3..=5);
    assert_has(&table.page("/recruits").text(), "He has missed 2 turns.");
    assert_eq!(table.papers_of("ann").count(".offer"), 0);
}

#[test]
fn nobody_who_has_seen_the_other_side_is_offered_a_seat_or_given_one() {
    let table = Table::of(&with_open_seats());
    let link = table.post_a_link();
    table.add_observer("olive").ok();
    table.page("/people").form_among("form:has([value='olive@example.test'])", "Remove").submit().ok();
    table.seating("hazen", None).submit().ok();
    table.seating("bragg", None).submit().ok();
    for name in ["bragg", "olive", "hazen"] {
        table.enlist(&link, name, &[]);
    }

    assert_has(&table.offer("cruft").ok().notice(), "offered to 1 recruit,");
    let taking = table.papers_of("hazen").form("Take the seat");
    table.server.await_mail("hazen", "a seat is offered");
    for name in ["bragg", "olive"] {
        assert_eq!(
            (table.subjects(name, "a seat is offered"), table.papers_of(name).count(".offer")),
            (0, 0)
        );
        table.papers_of(name).form("Save my wishes").with_added("take", "cruft").submit().is(409);
        let seating = table.page("/recruits").form_among("#recruit-3", "Seat him").set("force", "cruft");
        let refused = seating.with_hidden("email", &address(name)).submit().is(422);
        assert_has(&refused.refusal(), "may have seen the other side");
    }
    taking.submit().ok();
    assert_has(&table.page("/recruits").press("Fill the open seats by lot").notice(), "filled 1 seat");
    assert!(table.reads("bragg", "bragg"));
    assert_has(&table.page("/recruits").text_of(".recruit"), "olive@");
}

#[test]
fn a_tag_on_his_address_does_not_take_a_former_player_to_the_other_side() {
    let table = Table::of(&with_open_seats());
    table.seating("hazen", None).submit().ok();
    table.enlist(&table.post_a_link(), "hazen+2", &[("side", "rebel")]);
    let seats = table.page("/recruits").text_of(".recruit option");
    assert_has(&seats, "Cruft");
    assert_lacks(&seats, "Polk");
}

#[test]
fn a_player_whose_officer_is_not_on_the_field_misses_no_turn_and_is_asked_for_no_orders() {
    let mut battle = with_open_seats();
    let palmer = battle["forces"].as_array_mut().unwrap().iter_mut().find(|force| force["id"] == "palmer");
    palmer.unwrap()["off_map"] = json!(true);
    let table = Table::of(&battle);
    table.play_without_palmer(1..=3);
    let report = table.server.await_mail("palmer", "turn 4").text;
    assert_has(&report, "You are not on the field, so you can write to nobody.");
    assert_lacks(&report, "couriers this turn");
    assert_eq!(table.subjects("palmer", "still with us"), 0);
    assert_lacks(&table.page("/recruits").text(), "has missed");
    let desk = table.desk();
    assert_eq!(desk.count("#write"), 0);
    assert_has(&desk.text_of("#orders"), "You are not on the field");
    assert_lacks(&desk.text(), "Plan a route");
    let route = desk.follow("Route");
    assert_eq!((route.count("#off-the-field"), route.count("#route")), (1, 0));
    assert_eq!(table.page("").text().matches("Not on the field").count(), 1);
}
