//! `adjutant doctor` on servers that take the login, and then fail.

use super::{imap::NO, *};

#[track_caller]
fn assert_wrong(ran: &Ran, words: &str) {
    assert_has(&ran.stdout, &format!("WRONG  {words}"));
    assert_eq!(ran.code, Some(1));
}

#[test]
fn a_mailbox_that_withholds_its_mail_is_wrong() {
    for command in ["LIST", "UID SEARCH", "UID FETCH 1 BODY", "EXAMINE \"Spam\""] {
        let provider = Provider::start();
        provider.imap.file("Spam", "Subject: Hello\r\n\r\nMay I play?\r\n");
        provider.imap.answer(command, NO);
        assert_wrong(
            &provider.installation().run(&["doctor"]),
            "IMAP: The server takes the login, but withholds",
        );
    }
}

#[test]
fn a_sender_that_is_refused_late_is_wrong() {
    for (step, arguments) in [(Step::Recipient, &["doctor"][..]), (Step::Text, &["doctor", "--round-trip"])] {
        let provider = Provider::start();
        provider.smtp.refuse(step, |_| Some("553 Relaying disallowed".to_owned()));
        assert_wrong(&provider.installation().run(arguments), "SMTP: The server refuses the sender.");
    }
}

fn round_trip(
    installation: impl Fn(&Provider) -> Installation,
    deliver: impl Fn(&Provider, &Installation, String),
) -> Ran {
    let provider = Provider::start();
    let installation = installation(&provider);
    let doctor = installation.spawn(&["doctor", "--round-trip"]);
    deliver(&provider, &installation, wait_for("the test mail", || provider.smtp.raw_mail().pop()));
    doctor.finish()
}

#[test]
fn the_round_trip_is_proved_with_the_token_in_the_address_or_in_the_subject() {
    for (plus, to) in [("true", "post+TOKEN"), ("false", "post")] {
        let ran = round_trip(
            |provider| provider.installation().set("ADJUTANT_PLUS_ADDRESSING", plus),
            |provider, _, raw| provider.imap.file("Spam", &raw),
        );
        assert_has(&ran.ok(), &format!("a mail to {to}@example.test was fetched from the folder Spam."));
    }
}

#[test]
fn the_round_trip_is_proved_through_a_mail_server_of_ones_own() {
    let ran = round_trip(
        |provider| provider.installation().set("ADJUTANT_IMAP_URL", "").set("ADJUTANT_PIPED_MAIL", "true"),
        |_, installation, raw| drop(installation.pipe(&["take-mail"], raw.as_bytes()).ok()),
    );
    assert_has(&ran.ok(), "came by `take-mail`");
}

#[test]
fn a_mail_that_never_comes_or_comes_back_is_wrong() {
    let impatient = |provider: &Provider| provider.installation().set("ADJUTANT_MAIL_PATIENCE_SECONDS", "3");
    let lost = round_trip(impatient, |provider, _, raw| provider.imap.file("Sent", &raw));
    assert_wrong(&lost, "Round trip: a mail to post+TOKEN@example.test was sent, but had not come");

    let bounced = round_trip(Provider::installation, |provider, _, raw| {
        let head = "From: MAILER-DAEMON@example.test\r\nSubject: Undelivered\r\n\r\n550 5.1.1 no such user";
        provider.imap.file("INBOX", &format!("{head}\r\n\r\n{raw}"));
    });
    assert_wrong(&bounced, "Round trip: a mail to post+TOKEN@example.test came back.");
    assert_has(&bounced.stdout, "ADJUTANT_PLUS_ADDRESSING");
}
