//! Replies that a provider files outside the inbox.

use super::*;

fn news(report: &Mail, text: &str) -> Reply {
    report.reply(&report.order("Cruft", &format!("Message\n{text}")))
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn a_reply_is_found_in_any_folder_and_acts_once() {
    let provider = Provider::start();
    let (server, dovecot) = (provider.installation().set("RUST_LOG", "trace").serve(&[]), &provider.dovecot);
    let game = server.game(&skirmish());
    let report = provider.mailpit.await_mail("palmer", "invitation");
    let token = report.reply("").to.split(['+', '@']).nth(1).unwrap().to_owned();

    let stranger = Reply { from: address("seller"), to: address("post"), ..news(&report, "Buy muskets.") };
    dovecot.file("Junk", &stranger.raw());
    dovecot.file("Gesendet", &news(&report, "From the sent folder.").raw());
    dovecot.file("Drafts", &news(&report, "Only a draft.").raw());
    let own: String = report.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    dovecot.file("Archive", &format!("{own}\r\n"));

    let replies = ["First.", "Second.", "Third."].map(|text| news(&report, text));
    for (reply, folder) in replies.iter().zip([&token, "Junk", "Z&APw-ge.Alt \"1862\""]) {
        dovecot.file(folder, &reply.raw());
        provider.mailpit.await_answer(reply);
        // As when it is moved, or shown under a second label.
        dovecot.deliver(reply);
        dovecot.file("Archive", &reply.raw());
    }
    let last = report.reply("Help");
    dovecot.file(&token, &last.raw());
    provider.mailpit.await_answer(&last);

    assert_eq!(each(&game.file(), "text"), ["First.", "Second.", "Third."]);
    assert_eq!(Database::of(&server).count("inbound"), 4);
    assert_lacks(&server.log(), &token);
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn the_folder_of_the_settings_may_have_any_letters() {
    for written in ["Züge", "Z&APw-ge"] {
        let provider = Provider::start();
        let url = format!("imaps://post:{PASSWORD}@{}/{written}", provider.dovecot.tls);
        provider
            .dovecot
            .file("Z&APw-ge", "From: <stranger@example.test>\r\nSubject: Hello\r\n\r\nMay I play?\r\n");
        let server = provider.installation().set("ADJUTANT_IMAP_URL", &url).serve(&[]);
        assert_has(&server.run(&["doctor"]).ok(), &format!("opens the folder {written}"));
        let admin = server.visitor_by(&server.admin_link());
        wait_for("the tray", || admin.open("/admin/mail").text().contains("May I play?").then_some(()));
    }
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn an_order_in_a_folder_that_is_new_at_the_close_is_in_the_turn() {
    let provider = Provider::start();
    let server = provider.installation().set("ADJUTANT_IMAP_POLL_SECONDS", "300").serve(&[]);
    let game = server.game(&skirmish());
    let report = provider.mailpit.await_mail("palmer", "invitation");
    provider.dovecot.file("Junk", &news(&report, "In time.").raw());
    game.close(1);
    assert_eq!(each(&game.file(), "text"), ["In time."]);
}
