//! The aids, in a game and with none.

use super::Table;
use crate::harness::*;

/// Palmer sees Cruft, who is two hexes from Maney. Thomas and Bragg are far from it all.
fn firing_line() -> Value {
    scenario(json!([
        {"id": "thomas", "level": "corps", "hex": [100, 90], "player": address("thomas")},
        {"id": "palmer", "level": "division", "commander": "thomas", "hex": [40, 44], "player": address("palmer")},
        {"id": "cruft", "level": "brigade", "commander": "palmer", "hex": [42, 44], "strength": 400},
        {"id": "grose", "level": "brigade", "commander": "palmer", "hex": [42, 46], "strength": 400},
        {"id": "bragg", "side": "rebel", "level": "army", "hex": [150, 80], "player": address("bragg")},
        {"id": "maney", "side": "rebel", "level": "brigade", "commander": "bragg", "hex": [44, 44], "strength": 400},
    ]))
}

impl Table {
    fn in_review() -> Self {
        let table = Self::of(&firing_line());
        table.game.close(1);
        table
    }

    #[track_caller]
    fn aid(&self, title: &str, picks: &[(&str, &str)]) -> Form {
        self.page("").follow("Aids").follow(title).form("Go on").send(picks).form_among("#aid", "Roll")
    }

    fn volley(&self) -> Form {
        self.aid("Fire", &[("unit", "maney"), ("enemy", "cruft")])
    }
}

#[test]
fn a_use_builds_on_earlier_entries_and_can_be_overruled_and_undone() {
    let table = Table::in_review();
    table.game.api.patch("/forces/cruft", &json!({"markers": 1})).ok();
    assert_eq!(table.volley().value("range"), "6");
    let page = table.volley().send(&[("dice", "1 9 70")]);
    assert_has(&page.text_of("#result"), "d100: 70, −10 markers = 60");
    let page = table.volley().send(&[("dice", "2 3 12")]);
    assert_has(&page.text_of("#result .upshot"), "Cruft takes 2 markers. It runs");
    assert_fields(
        &table.game.force("cruft"),
        json!({"markers": 0, "stands_lost": 1, "strength": 270, "routed": true}),
    );

    let page = page.form_among("#cruft-morale-201", "Enter the ruling").send(&[("result", "no_effect")]);
    assert_fields(&table.game.force("cruft"), json!({"stands_lost": 1, "routed": false}));
    page.form_among("#result form", "Undo").send(&[]);
    assert_fields(&table.game.force("cruft"), json!({"markers": 2, "stands_lost": 0, "strength": 390}));
}

#[test]
fn undoing_one_use_leaves_the_dice_of_another() {
    let table = Table::in_review();
    let roll = || table.aid("Morale test", &[("unit", "cruft")]).send(&[]);
    let first = roll().form_among("#result form", "Undo");
    roll();
    let third = roll().text_of("#result .line > p");
    assert_eq!(first.send(&[]).text_of("#result .line > p"), third);
    assert_eq!(table.page("/aids").count(".use"), 2);
}

#[test]
fn witnesses_read_of_a_use_with_no_dice_and_its_effects_are_kept() {
    let table = Table::in_review();
    table.volley().send(&[("dice", "1 9 70")]);
    table
        .aid("Grand Gesture", &[("officer", "palmer"), ("unit", "cruft")])
        .send(&[("dice", "71"), ("taken", "split")]);
    table.game.publish(1);

    let told = |force: &str| table.game.api.view(force)["inbox"].to_string();
    assert_has(&told("palmer"), "Cruft's brigade was under fire");
    assert_has(&told("palmer"), "A ball goes through his hat");
    assert_lacks(&told("palmer"), "d10");
    assert_eq!([told("thomas"), told("bragg")], ["[]", "[]"]);
    assert_fields(
        &table.game.force("palmer"),
        json!({"influence": 2, "melee_benefit": 1, "morale_passes": 1}),
    );
    assert_has(&table.page("/fighting?turn=1").text(), "d10: 1 and 9");
}

#[test]
fn a_charge_takes_its_distances_from_the_map_in_either_measure() {
    let table = Table::in_review();
    let form = table.aid("Charge", &[("unit", "cruft"), ("enemy", "maney"), ("measure", "hexes")]);
    assert_eq!(form.value("near-grose"), "3");
    let page = form.send(&[("melee-only", "yes"), ("dice", "6 9 9 9 9 5 5")]);
    assert_has(&page.text_of("#result"), "It is 9 inches off, and joins.");
    assert_fields(&table.game.force("maney"), json!({"disrupted": true, "stands_lost": 1}));
}

#[test]
fn a_use_that_cannot_be_made_is_refused_and_not_logged() {
    let table = Table::of(&firing_line());
    assert_has(&table.page("/aids").text(), "Turn 1 is still open");
    let ruling =
        json!({"turn": 1, "ruling": {"kind": "aid", "used": {"aid": {"morale": {"unit": "cruft"}}}}});
    assert_has(&table.game.api.post("/rulings", &ruling).refused(409), "not closed");
    table.game.close(1);
    for (field, typed, fault) in
        [("range", "10", "reaches 9 inches"), ("dice", "55", "a d10 has no such face")]
    {
        let page = table.volley().set(field, typed).submit().is(422);
        assert_has(&page.refusal(), fault);
        assert_eq!((page.form_among("#aid", "Roll").value(field), page.count(".use")), (typed, 0));
    }
    table.palmer.open(&format!("{}/aids", table.game.path())).is(404);
}

#[test]
fn the_built_in_battlefield_offers_the_aids_in_review() {
    let table = Table::of(&with(firing_line(), json!({"battlefield": "built_in"})));
    assert_lacks(&table.page("").text_of(".tabs"), "Aids");
    table.game.close(1);
    table.aid("Officer at risk", &[("officer", "thomas")]).send(&[("dice", "3 4")]);
    assert_eq!(table.game.force("thomas")["wounded_until"], 6);
}

#[test]
fn every_aid_works_for_a_visitor_with_no_game() {
    let server = Server::start();
    let list = server.visitor().open("/").follow("Aids for the table");
    assert_has(&list.text(), "Morale: firebrand");
    for (title, button, fields, upshot) in [
        (
            "Manoeuvre roll",
            "Roll",
            &[("far-division", "6"), ("measure", "hexes"), ("far-army", "7"), ("dice", "4")][..],
            "give +1",
        ),
        (
            "Fire",
            "Roll",
            &[("range", "6"), ("unit-arm", "artillery"), ("dice", "1 1 1 9 80")],
            "The target takes 3 markers",
        ),
        ("Morale test", "Roll", &[("division-chart", "none"), ("dice", "07")], "routed"),
        (
            "Charge",
            "Roll",
            &[("near-support-1", "5"), ("melee-only", "yes"), ("dice", "3 9 9 9 9 5 5")],
            "The attacker wins",
        ),
        (
            "Ride to rally",
            "Roll",
            &[("leg-1", "18"), ("stop-1-markers", "2"), ("dice", "1 5 5")],
            "removes 2 markers",
        ),
        ("Recovery", "Roll", &[("with-officer", "yes"), ("dice", "69")], "in good order again"),
        ("Officer at risk", "Roll", &[("dice", "2")], "The officer is killed."),
        ("Bridge or ford", "Give the ruling", &[("range", "3")], "must charge"),
        ("Grand Gesture", "Roll", &[("dice", "97")], "Influence 0, morale +2"),
        ("Morale passes", "Count it", &[("officer-passes", "2")], "his passes stand at 1"),
    ] {
        assert_has(&list.follow(title).form(button).send(fields).text_of(".upshot, .refusal"), upshot);
    }
}

#[test]
fn with_no_game_his_figures_and_the_count_are_kept_and_a_reload_does_not_roll_again() {
    let server = Server::start();
    let visitor = server.visitor();
    let page = visitor.open("/aids/charge").form("Roll").send(&[("unit-stands", "40"), ("flank", "yes")]);
    assert_eq!([page.form("Roll").value("unit-stands"), page.form("Roll").value("flank")], ["40", "yes"]);
    assert_eq!(visitor.open(page.url.as_str()).text_of("#result"), page.text_of("#result"));
    assert_ne!(page.press("Roll").url, page.url);

    let page = visitor.open("/aids/gesture").form("Roll").send(&[("taken", "passes"), ("dice", "71")]);
    assert_eq!([page.form("Roll").value("officer-influence"), page.form("Roll").value("dice")], ["2", ""]);
    let page = page.follow("Spend or move his points").press("Count it");
    assert_eq!(page.form("Count it").value("officer-passes"), "1");

    let page = visitor.open("/aids/morale").form("Roll").send(&[("unit-markers", "9"), ("dice", "50")]);
    assert_has(&page.refusal(), "markers: give a number from 0 to 3");
    assert_eq!(page.form("Roll").value("dice"), "50");
}

#[test]
fn a_distance_may_have_a_fraction_and_the_least_bit_counts() {
    let table = Table::in_review();
    let page = table.volley().send(&[("range", "7.5"), ("dice", "9 9")]);
    assert_has(&page.text_of("#result"), "At Cruft, 7.5 inches off");
    assert_has(&table.volley().set("range", "9 1/8").submit().refusal(), "the target is 9.125 off");
    let fire =
        json!({"fire": {"firer": "maney", "target": {"unit": "cruft"}, "inches": 2.25, "is_exposed": false}});
    table.game.api.post("/rulings", &json!({"ruling": {"kind": "aid", "used": {"aid": fire}}})).id();

    let ride = |second: &str| {
        let legs = [("leg-1", "10½"), ("leg-2", second), ("dice", "1")];
        table.server.visitor().open("/aids/rally").form("Roll").send(&legs).text_of(".upshot")
    };
    assert_has(&ride("7,5"), "he reaches 2 units");
    assert_has(&ride("7.6"), "he reaches 1 unit");
    assert_eq!(table.server.visitor().open("/aids/fire").count("[name=range][type=number]"), 0);
}

#[test]
fn a_typed_100_is_asked_about_wherever_dice_are_typed() {
    let table = Table::in_review();
    let alone = table.server.visitor().open("/aids/gesture").form("Roll").send(&[("dice", "100")]);
    let test = || table.aid("Morale test", &[("unit", "cruft")]);
    let in_a_game = test().set("dice", "100").submit();
    let overruled =
        test().send(&[]).form_among("#cruft-morale-101", "Enter the ruling").set("dice", "100").submit();
    for page in [alone, in_a_game, overruled] {
        assert_has(&page.refusal(), "Did you mean 00, the lowest roll, or 99, the highest?");
    }
}

#[test]
fn a_morale_result_has_its_published_name() {
    let table = Table::in_review();
    let form = || table.server.visitor().open("/aids/morale").form("Roll").set("division-chart", "cautious");
    assert_has(&form().send(&[("dice", "07")]).text_of(".upshot"), "WD 2");
    let page = form().send(&[("dice", "99")]);
    for part in [".upshot", ".line", "table"] {
        assert_has(&page.text_of(part), "Revenge");
    }
    let page = table.aid("Morale test", &[("unit", "cruft")]).send(&[("dice", "99")]);
    assert_has(&page.text_of("#result .upshot"), "Revenge");
}
