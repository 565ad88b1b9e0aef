//! Steps, read back and corrected by mail.

use super::*;

fn club() -> Club {
    Club::of(Installation::new(), &built_in_skirmish())
}

#[test]
fn the_answer_reads_an_order_back_and_a_line_corrects_it() {
    let club = club();
    let report = club.report("palmer", 1);
    let answer =
        club.write(&report, "Cruft", "2 couriers\n\nHold the Round Forest. If it rains, withdraw.\n\nDone");
    assert_has(&answer.text, "Its steps: Hold at Round Forest.");
    assert_has(&answer.text, "Not read as a step: “If it rains, withdraw”");
    assert_has(&answer.text, "You are not marked as done");

    assert_refused(
        &club.exchange(&report.reply("Steps: Move to Narnia")),
        "“Move to Narnia” (it names no place",
    );
    let corrections = [
        ("Steps for Cruft: Join me.\nDone".to_owned(), json!({"steps": [{"do": "join"}]})),
        (report.order("Cruft", "Steps: attack"), json!({"steps": [{"do": "attack"}]})),
        ("Steps: none".to_owned(), Value::Null),
    ];
    for (correction, intent) in corrections {
        assert_understood(&club.exchange(&report.reply(&correction)));
        let kept =
            json!({"text": "Hold the Round Forest. If it rains, withdraw.", "couriers": 2, "intent": intent});
        assert_fields(&club.game.file()[0], kept);
    }
    assert_has(&club.exchange(&report.reply("Help")).text, "Steps for a name:");
}

#[test]
fn steps_under_an_order_are_no_part_of_its_words_unless_the_moderator_moves_the_troops() {
    let words = "You know what to do.\nSteps: Scout north.";
    let scout = json!({"steps": [{"do": "scout", "direction": "north"}]});
    for (club, text, intent) in [(club(), "You know what to do.", scout), (Club::new(), words, Value::Null)] {
        assert_understood(&club.write(&club.report("palmer", 1), "Cruft", words));
        assert_fields(&club.game.file()[0], json!({"text": text, "intent": intent}));
    }
}

#[test]
fn a_route_leads_the_command_and_its_orders_have_steps() {
    let club = club();
    let report = club.report("palmer", 1);
    assert_refused(&club.exchange(&report.reply("Lead my command")), "in the same mail");
    let mail =
        format!("Route: Cruft\nLead my command\n\n{}", report.order("Cruft", "In person\n\nHold hex 43,44."));
    assert_has(&club.exchange(&report.reply(&mail)).text, "Its steps: Hold at hex 43,44.");
    assert_understood(&club.exchange(&report.reply("Steps for Cruft: Withdraw")));
    let stop = club.game.api.view("palmer")["route"][0].take();
    assert_fields(
        &stop,
        json!({"leading": true, "text": "Hold hex 43,44.", "intent": {"steps": [{"do": "withdraw"}]}}),
    );
}

#[test]
fn a_confirmation_keeps_the_steps_of_its_order() {
    let club = club();
    club.write(&club.report("palmer", 1), "Cruft", "Move to the Cowan House.");
    club.game.fix_dice(club.game.file()[0]["id"].as_str().unwrap(), json!({}));
    let id = club.game.file()[0]["id"].take();
    let verify = json!({"kind": "roll", "subject": {"dispatch": id}, "step": "implementation", "with": {"result": "verify"}});
    club.game.api.post("/rulings", &json!({"ruling": verify})).id();
    (1..=2).for_each(|turn| club.game.play(turn));
    let answer = club.write(&club.report("palmer", 3), "Cruft", "Confirm\n\nYes, I mean it.");
    assert_understood(&answer);
    assert_has(&answer.text, "Its steps: Move to Cowan House.");
}

#[test]
fn done_waits_for_the_read_back_where_it_could_close_the_turn() {
    let battle = with(built_in_skirmish(), json!({"schedule": {"close_early": true}}));
    let club = Club::of(Installation::new(), &battle);
    let report = club.report("palmer", 1);
    assert_has(
        &club.write(&report, "Cruft", "Hold the Round Forest.\n\nDone").text,
        "You are not marked as done",
    );
    assert_has(&club.exchange(&report.reply("Done")).text, "You are done with turn 1");
}
