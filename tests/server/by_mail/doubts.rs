//! Lines that only the game can show to be more than they seem, and what they do to `Done`.

use super::{accounting::assert_told_and_not_done, *};

#[test]
fn words_typed_into_either_form_of_the_report_are_quoted_back() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let (line, added) = ("Nothing has reached you.", "Cruft to the knoll.");
    let html = format!("<div>Done</div><blockquote>{}</blockquote>", report.html);
    let html = html.replace(line, &format!("{line}<br>{added}"));
    let text = report.reply("Done").body.replace(line, &format!("{line}\n> {added}"));
    for (media_type, body) in [("text/plain", text), ("text/html", html)] {
        let answer = club.exchange(&Reply { media_type, body, ..report.reply("") });
        assert_told_and_not_done(&answer, &format!("“{added}”"));
    }
}

#[test]
fn a_dispatch_that_seems_to_begin_inside_another_is_queried() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let send = |more: &str| club.exchange(&report.reply(&format!("To: Cruft\n\nHold.\n\n{more}\n\nDone")));
    assert_told_and_not_done(&send("To Gen. Grose\n\nAttack."), "“To Gen. Grose” was read as part");
    assert_told_and_not_done(&send("To Grose: attack."), "nothing went to Grose");
    assert_told_and_not_done(&send("Withdraw: Grose"), "“Withdraw: Grose” was read as part");
    let answer = send("To the left: a ford.");
    assert_understood(&answer);
    assert_has(&answer.text, "Your order to Cruft is taken. It cancels");
}

#[test]
fn a_signature_that_names_another_officer_is_quoted_back() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let signed = |line: &str| club.exchange(&report.reply(&format!("Done\n\n-- \nJohn\n{line}")));
    assert_told_and_not_done(&signed("Make that Grose"), "“Make that Grose”");
    assert_understood(&signed("Gen. Palmer"));
}

#[test]
fn a_mail_that_is_not_wholly_acted_on_takes_back_an_earlier_done() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let say = |words: &str| club.exchange(&report.reply(words));
    for faulty in ["To: Nobody\n\nHold.\n\nDone", "keep the guns back"] {
        assert_understood(&say("Done"));
        assert_has(&say("Thank you.").text, "couriers left. You are done.");
        let answer = say(faulty);
        assert_told_and_not_done(&answer, "though you were before this mail");
        assert_eq!(answer.text.matches("not marked as done").count(), 1);
        assert_has(&say("Help").text, "You have not said that you are done");
    }
}
