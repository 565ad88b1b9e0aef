//! All that a player can do by mail.

use super::*;

#[test]
fn one_mail_holds_several_dispatches_with_their_options() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let dispatches = [
        report.order("BG Hazen", "Message\n2 couriers\nReceipt\n\nCan you hold?"),
        report.order("hazen", "In person\n\nHold hex 41,44."),
        report.order("Gen. Cruft", "Advance."),
        report.order("Grose", "Follow him."),
    ];
    let answer = club.exchange(&report.reply(&dispatches.concat()));

    assert_has(&answer.subject, "part of your mail was NOT acted on");
    assert_has(&answer.text, "Your order to “Grose” (“Follow him.”) was not taken");
    assert_has(&answer.text, "no couriers left");
    let sent = club.game.api.view("palmer")["sent"].take();
    assert_eq!(each(&sent, "text"), ["Can you hold?", "Hold hex 41,44.", "Advance."]);
    assert_fields(&sent[0], json!({"to": "hazen", "kind": "message", "couriers": 2, "receipt": true}));
    assert_fields(&sent[2], json!({"to": "cruft", "kind": "order", "couriers": 1}));
    assert_has(&club.server.await_mail("hazen", "Palmer speaks to you").text, "Hold hex 41,44.");
}

#[test]
fn each_addressee_gets_a_copy_and_one_can_be_withdrawn() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    assert_understood(&club.write(&report, "Cruft, Grose and Hazen", "Advance."));
    assert_eq!(each(&club.game.file(), "to"), ["cruft", "grose", "hazen"]);

    assert_has(&club.exchange(&report.reply("Withdraw: Grose")).text, "Your order to Grose is withdrawn");
    assert_eq!(each(&club.game.file(), "to"), ["cruft", "hazen"]);
    assert_refused(&club.exchange(&report.reply("Withdraw: Grose")), "no dispatch to Grose");
}

#[test]
fn a_route_carries_words_in_person_to_those_it_visits() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let words = report.order("Cruft", "In person\n\nTake hex 44,43.");
    let answer = club.exchange(&report.reply(&format!("Route: Cruft; 41,44\n\n{words}")));
    assert_understood(&answer);
    assert_has(&answer.text, "You will say: “Take hex 44,43.”");

    club.game.play(1);
    assert_eq!(club.game.api.view("palmer")["hex"], json!([41, 44]));
    assert_fields(&club.game.file()[0], json!({"to": "cruft", "text": "Take hex 44,43.", "arrives": 1}));
}

#[test]
fn a_queried_order_is_confirmed() {
    let club = Club::new();
    club.game.api.patch("/forces/cruft", &json!({"disrupted": true, "rating": "E"})).ok();
    club.game.send(&order(1, "palmer", "cruft", "Advance."), json!({"implementation": [2, 2]}));
    let confirm = |turn| club.write(&club.report("palmer", turn), "Cruft", "Confirm\n\nAdvance, I say.");
    assert_refused(&confirm(1), "nothing to confirm");
    club.game.play(1);
    assert_understood(&confirm(2));

    let id = each(&club.game.api.view("palmer")["sent"], "id").pop().unwrap().to_owned();
    // Without the +2 of a confirmation this would be delayed.
    club.game.fix_dice(&id, json!({"implementation": [2, 3]}));
    club.game.play(2);
    assert_fields(&club.game.entry(&id), json!({"implementation": "as_written", "implemented": 2}));
}

#[test]
fn an_answer_goes_free_with_the_receipt() {
    let club = Club::new();
    club.game
        .send(&with(message(1, "palmer", "hazen", "Can you hold?"), json!({"receipt": true})), json!({}));
    club.game.play(1);
    assert_understood(&club.write(&club.report("hazen", 2), "Palmer", "Answer\n\nUntil dark."));

    let view = club.game.api.view("hazen");
    assert_eq!((each(&view["sent"], "text"), &view["couriers_left"]), (vec!["Until dark."], &json!(2)));
}

#[test]
fn a_question_help_and_no_orders_place_nothing() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let say = |words| club.exchange(&report.reply(words));
    assert_understood(&say("Question: May I ford the river?"));
    assert_has(&club.server.await_mail("moderator", "").text, "May I ford the river?");

    let help = say("Help").text;
    for words in ["Withdraw: a name", "Cruft", "You have not said that you are done"] {
        assert_has(&help, words);
    }
    assert_lacks(&help, "Polk");
    assert_has(&say("No orders").text, "couriers left. You are done.");
    assert_eq!((club.game.file(), club.tray()), (json!([]), String::new()));
}

#[test]
fn a_doubtful_name_is_asked_about_and_an_enemys_reads_like_nobodys() {
    let mut battle = skirmish();
    for (force, name) in [(2, "John Smith"), (3, "Morgan Smith"), (5, "Preston Smith")] {
        battle["forces"][force]["name"] = name.into();
    }
    let club = Club::of(Installation::new(), &battle);
    let report = club.report("palmer", 1);
    let doubt = club.exchange(&report.reply(&format!("{}Done", report.order("Smith", "Advance."))));
    for words in ["“John Smith”", "“Morgan Smith”", "Which do you mean?", "You are not marked as done"]
    {
        assert_refused(&doubt, words);
    }
    assert_lacks(&(doubt.text + &doubt.html), "Preston");

    let [enemy, nobody] = ["Bragg", "Stagg"].map(|name| {
        let answer = club.write(&report, name, "Surrender.");
        assert_refused(&answer, "You know of no");
        answer.text.replace(&answer.link(), "").replace(name, "")
    });
    assert_eq!(enemy, nobody);
    assert_eq!(club.game.file(), json!([]));
}
