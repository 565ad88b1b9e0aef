//! A clock that ran a month ahead, and has been put right.

use super::*;

/// Leaves in the database what such a clock would have written.
fn date_a_month_ahead(installation: &Installation) {
    let later = |column: &str| format!("{column} = strftime('%FT%T+00:00', {column}, '+30 days')");
    let [queued, sent, next, deadline, made, until] =
        ["queued_at", "sent_at", "next_attempt_at", "deadline", "created_at", "until"].map(later);
    Database::open(&installation.data().join("adjutant.db")).run(&format!(
        "UPDATE outbox SET {queued}, {sent}, {next}; UPDATE games SET {deadline}, {made}; UPDATE outbox_pause SET {until}"
    ));
}

#[test]
fn mail_goes_on_and_the_moderator_is_told_once_of_the_deadline() {
    let provider = Provider::start();
    let server = provider.installation().set("ADJUTANT_MAILS_PER_MINUTE", "5").serve(&[]);
    let game = provider.game(&server, &scheduled());
    provider.smtp.refuse(Step::Recipient, |to| (to == address("palmer")).then(|| "451 later".to_owned()));
    game.play(1);
    provider.smtp.await_mail("bragg", "turn 2]");
    let installation = server.stop();
    date_a_month_ahead(&installation);

    provider.smtp.mend();
    let server = installation.serve(&[]);
    provider.smtp.await_mail("palmer", "turn 2]");
    let told = provider.smtp.await_mail("moderator", "the server's clock was wrong");
    assert_has(&told.text, "The deadline for turn 2 was set by the wrong clock");

    let server = server.stop().serve(&[]);
    let help = provider.smtp.await_mail("palmer", "turn 2]").reply("Help");
    provider.imap.file("INBOX", &help.raw());
    provider.smtp.await_answer(&help);
    assert_eq!(Database::of(&server).count("outbox WHERE subject LIKE '%clock%'"), 1);
}
