//! Mail that is not a player's own.

use super::*;

fn advance(club: &Club) -> Reply {
    let report = club.report("palmer", 1);
    report.reply(&report.order("Cruft", "Advance."))
}

#[test]
fn mail_with_no_token_or_from_another_address_places_nothing_and_is_not_answered() {
    let club = Club::new();
    let bare =
        || Reply { body: "Sent 12:00\nTo: Cruft\nFrom: Palmer\n\nAdvance.".to_owned(), ..advance(&club) };
    for reply in [
        Reply { to: address("post"), ..bare() },
        Reply { to: address("post+0123456789abcdef0123456789abcdef"), ..bare() },
        Reply { from: address("stranger"), ..bare() },
        Reply { from: address("hazen"), ..bare() },
    ] {
        club.server.take_mail(&reply.raw());
    }
    assert_eq!((club.answers_so_far(), club.game.file()), (0, json!([])));
    assert!(club.server.mail_to("stranger").is_empty());
    assert_eq!(club.tray().matches("not from the seat's address").count(), 2);
    let admins = club.server.visitor_by(&club.server.admin_link()).open("/admin/mail");
    assert_eq!(admins.text_of("article .flag").matches("no valid token").count(), 2);
}

#[test]
fn without_plus_addressing_the_token_travels_in_the_subject() {
    let club = Club::of(Installation::new().set("ADJUTANT_PLUS_ADDRESSING", "false"), &skirmish());
    let reply = advance(&club);
    assert_eq!(reply.to, address("post"));
    club.server.take_mail(&Reply { subject: "My orders".to_owned(), ..advance(&club) }.raw());
    assert_eq!(club.game.file(), json!([]));

    assert_understood(&club.exchange(&reply));
    assert_eq!(each(&club.game.file(), "text"), ["Advance."]);
}

#[test]
fn a_bounce_marks_the_seat_and_alerts_the_moderator_and_is_not_answered() {
    let club = Club::new();
    let report = club.report("palmer", 1);
    let bounce = Reply {
        from: "MAILER-DAEMON@example.test".to_owned(),
        to: address("post"),
        subject: "failure notice".to_owned(),
        headers: "Return-Path: <>\n",
        body: format!(
            "<palmer@example.test>:\n550 5.1.1 No such user\n\n--- Below this line is a copy of the message.\n\nMessage-ID: <{}>\n\n{}",
            report.message_id, report.text
        ),
        ..report.reply("")
    };
    club.server.take_mail(&bounce.raw());

    let alert = club.server.await_mail("moderator", "mail to palmer@example.test has failed");
    assert_has(&alert.text, "No such user");
    assert_lacks(&alert.text, &report.link());
    assert_has(
        &club.server.visitor_by(&alert.link()).open(&club.game.path()).text(),
        "Mail does not reach palmer@example.test",
    );
    assert_eq!(club.answers_so_far(), 0);
}

#[test]
fn an_auto_reply_is_neither_acted_on_nor_answered() {
    let club = Club::new();
    for headers in
        ["Auto-Submitted: auto-replied\n", "X-Auto-Response-Suppress: All\n", "X-Apple-Action: VACATION\n"]
    {
        club.server.take_mail(&Reply { headers, ..advance(&club) }.raw());
    }
    assert_eq!((club.answers_so_far(), club.game.file()), (0, json!([])));
    assert!(club.server.mail_to("moderator").is_empty());
}
