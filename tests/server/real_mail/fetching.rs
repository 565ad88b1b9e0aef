//! The mailbox: each mail acts once, and none that came in time misses its turn.

use chrono::{DateTime, SubsecRound, TimeDelta, Utc};

use super::*;

/// In whole seconds, as a mailbox keeps its times.
fn deadline_soon(game: &Game) -> DateTime<Utc> {
    let deadline = Utc::now().trunc_subsecs(0) + TimeDelta::seconds(3);
    game.api.put("/deadline", &json!({"deadline": deadline})).ok();
    deadline
}

fn scheduled() -> Value {
    with(skirmish(), json!({"schedule": {"every_hours": 48, "remind_hours": 0}}))
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_mail_acts_once_across_a_restart_and_a_change_of_uidvalidity() {
    let mut provider = Provider::start();
    let server = provider.installation().serve(&[]);
    let id = server.game(&skirmish()).id;
    let report = provider.mailpit.await_mail("palmer", "invitation");
    // A message, since a second order would cancel the first and hide the fault.
    let news = report.reply(&report.order("Cruft", "Message\nThe pike is clear."));
    provider.exchange(&news);
    // Mail leaves in order, so by this answer the first is recorded as sent.
    provider.exchange(&report.reply("Help"));

    let server = server.kill().serve(&[]);
    let game = Game::find(&server.admin(), &id);
    provider.exchange(&report.reply("Help"));

    provider.dovecot.renumber();
    // It comes after the renumbered mail, and differs from its twin as a relay's second try would.
    provider.dovecot.deliver(&Reply { headers: "Received: by relay.example.test\n", ..news.clone() });
    await_mail_page(&server, &game, "It is a second copy.");
    provider.exchange(&report.reply(&report.order("Grose", "Follow me.")));
    assert_eq!(each(&game.file(), "text"), ["The pike is clear.", "Follow me."]);
    assert_eq!(provider.mailpit.answers_to(&news).len(), 1);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn the_schedule_empties_the_mailbox_before_it_closes_a_turn() {
    let provider = Provider::start();
    let server = provider.installation().set("ADJUTANT_IMAP_POLL_SECONDS", "300").serve(&[]);
    let game = server.game(&scheduled());
    let report = provider.mailpit.await_mail("palmer", "invitation");
    provider.dovecot.deliver(&report.reply(&report.order("Cruft", "Advance.")));
    deadline_soon(&game);

    provider.mailpit.await_mail("moderator", "turn 1 is waiting for you");
    assert_fields(&game.file()[0], json!({"text": "Advance.", "sent": 1}));
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_turn_waits_for_a_mailbox_that_is_down_and_takes_only_what_came_in_time() {
    let mut provider = Provider::start();
    let server = provider.installation().serve(&[]);
    let game = server.game(&scheduled());
    let report = provider.mailpit.await_mail("palmer", "invitation");
    provider.exchange(&report.reply("Help"));
    provider.dovecot.stop();
    let [timely, late] = ["Cruft", "Grose"].map(|to| report.reply(&report.order(to, "Advance.")));
    provider.dovecot.deliver(&timely);
    let deadline = deadline_soon(&game);

    provider.mailpit.await_mail("moderator", "turn 1 waits for the mailbox");
    // The schedule tries again after two polls, and must then neither close nor mail again.
    wait_for("another try", || (Utc::now() > deadline + TimeDelta::seconds(5)).then_some(()));
    assert_has(&server.mail_page(&game).text(), "replies cannot be fetched");
    assert_eq!(game.summary()["state"], "open");
    provider.dovecot.deliver(&late);
    provider.dovecot.resume();

    provider.mailpit.await_mail("moderator", "turn 1 is waiting for you");
    assert_eq!(each(&game.file(), "to"), ["cruft"]);
    assert_has(&provider.mailpit.await_answer(&timely).subject, "understood");
    assert_has(&provider.mailpit.await_answer(&late).text, "after the deadline for turn 1");
    assert_has(&server.mail_page(&game).text_of("article .flag"), "after the deadline");
    let told = provider.mailpit.mail_to("moderator");
    assert_eq!(told.iter().filter(|mail| mail.subject.contains("waits for the mailbox")).count(), 1);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_mail_over_the_limit_is_answered_unread_and_holds_up_no_other() {
    let provider = Provider::start();
    let server = provider.installation().serve(&[]);
    let game = server.game(&skirmish());
    let report = provider.mailpit.await_mail("palmer", "invitation");
    let ballast = format!("{}\n", "x".repeat(900)).repeat(30_000);
    let answer = provider.exchange(&report.reply(&report.order("Cruft", &ballast)));
    assert!(answer.text.contains("larger than 25 MB"), "{}", answer.text);
    provider.exchange(&report.reply(&report.order("Grose", "Follow me.")));
    assert_eq!(each(&game.file(), "text"), ["Follow me."]);
}
