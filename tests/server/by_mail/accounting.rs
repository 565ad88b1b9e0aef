//! All that a player sends is acted on, is a courtesy, or is quoted back, and then `Done` does not count.

use super::*;

const ORDER: &str = "To: Cruft\n\nAdvance.\n\nDone";

#[track_caller]
pub(super) fn assert_told_and_not_done(answer: &Mail, words: &str) {
    assert_has(&answer.subject, "NOT acted on");
    assert_has(&answer.text, words);
    assert_has(&answer.text, "You have not said that you are done");
}

fn with_part(reply: Reply, part: &str) -> Reply {
    let body = format!("--b\n\n{}\n--b\nContent-Type: {part}\n--b--", reply.body);
    Reply { media_type: "multipart/mixed; boundary=b", body, ..reply }
}

/// As Outlook quotes, with no marks.
fn unmarked(report: &Mail, above: &str, below: &str) -> Reply {
    let headers =
        "From: Adjutant <post@example.test>\nSent: Thursday, December 24, 2026 8:05 PM\nSubject: Report";
    Reply { body: format!("{above}\n\n{headers}\n\n{}\n\n{below}", report.text), ..report.reply("") }
}

#[test]
fn words_outside_every_dispatch_are_quoted_back() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    for (body, words) in [
        (format!("keep the guns back\n\n{ORDER}"), "“keep the guns back”"),
        (format!("{ORDER}\n\nGrose too"), "“Grose too”"),
        ("My orders are attached.\n\nDone".to_owned(), "“My orders are attached.”"),
    ] {
        assert_told_and_not_done(&club.exchange(&report.reply(&body)), words);
    }
    let answer =
        club.exchange(&report.reply(&format!("Hi Jim,\n\nHere are my orders.\n\n{ORDER}\n\nThanks,\nBob")));
    assert_has(&answer.text, "You are done with turn 1");
    assert_has(&answer.text, "“Hi Jim, Here are my orders. Thanks, Bob”");
}

#[test]
fn an_attachment_that_is_not_read_is_named() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    for (part, words) in [
        ("application/pdf; name=\"orders.pdf\"\n\nx", "“orders.pdf” was not read"),
        ("image/png; name=\"sketch.png\"\n\nx", "The picture “sketch.png” is not carried"),
    ] {
        assert_told_and_not_done(&club.exchange(&with_part(report.reply(ORDER), part)), words);
    }
    assert_eq!(club.standing(), ["Advance."]);
}

#[test]
fn a_mail_packed_in_with_its_signature_is_refused_with_that_cause() {
    let club = Club::new();
    let media_type = "application/pkcs7-mime; smime-type=signed-data";
    let reply = Reply { media_type, body: "x".to_owned(), ..club.report("palmer", 1).reply("") };
    let answer = club.exchange(&reply);
    assert_refused(&answer, "signed with S/MIME");
    assert_lacks(&answer.text, "No dispatch or command was found");
}

#[test]
fn an_order_below_an_unmarked_quotation_is_quoted_back() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    for below in [report.order("Grose", "Follow him."), "Have Grose follow him.".to_owned()] {
        assert_told_and_not_done(&club.exchange(&unmarked(&report, ORDER, &below)), "ollow him.”");
    }
    assert_eq!(club.standing(), ["Advance."]);
}

#[test]
fn nothing_in_the_servers_own_mail_is_taken_for_his_words() {
    let club = Club::of(Installation::new(), &built_in_skirmish());
    club.game.send(
        &message(1, "hazen", "palmer", "They come.\n\nSend me a battery.\nDone"),
        json!({"couriers": [[2, 2]]}),
    );
    (1..=2).for_each(|turn| club.game.play(turn));
    let report = club.report("palmer", 3);
    let help = club.exchange(&report.reply("Help\n\nTo: Cruft\n\nHold the Round Forest."));
    for quoted in [&report, &help] {
        let html = |tag: &str| Reply {
            media_type: "text/html",
            body: format!("<div>No orders</div><{tag}>{}</{tag}>", quoted.html),
            ..quoted.reply("")
        };
        for reply in [unmarked(quoted, "No orders", ""), html("div"), html("blockquote")] {
            assert_understood(&club.exchange(&reply));
        }
    }
}

#[test]
fn a_dispatch_to_himself_inside_his_message_is_news_that_he_passes_on() {
    let club = Club::new();
    let text = "Look here.\n\nTo: Palmer\nFrom: Grose\n\nThey are at the ford.";
    assert_understood(
        &club.exchange(&club.report("palmer", 1).reply(&format!("To: Hazen\nMessage\n\n{text}"))),
    );
    assert_eq!(club.standing(), [text]);
}

#[test]
fn a_reaction_is_neither_answered_nor_put_in_the_tray() {
    let club = Club::new();
    let reply = club.report("palmer", 1).reply("👍\n\nPalmer reacted via Gmail");
    club.server.take_mail(&with_part(reply, "text/vnd.google.email-reaction+json\n\n{}").raw());
    assert_eq!((club.answers_so_far(), club.tray()), (0, String::new()));
}
