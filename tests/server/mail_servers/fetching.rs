//! A refusal is not an empty mailbox, and one mail that never comes does not stop the rest.

use chrono::{SubsecRound, TimeDelta, Utc};

use super::{imap::NO, *};

struct Club {
    provider: Provider,
    server: Server,
    game: Game,
    report: Mail,
}

impl Club {
    fn new() -> Self {
        let provider = Provider::start();
        let server = provider.installation().serve(&[]);
        let game = provider.game(&server, &scheduled());
        Self { report: provider.smtp.await_mail("palmer", "invitation"), provider, server, game }
    }

    fn order(&self, to: &str, text: &str) -> Reply {
        self.report.reply(&self.report.order(to, text))
    }

    fn fall_due(&self) {
        let deadline = Utc::now().trunc_subsecs(0) + TimeDelta::seconds(2);
        self.game.api.put("/deadline", &json!({"deadline": deadline})).ok();
    }
}

fn assert_the_turn_waits(folder: &str, command: &str, answer: &str) {
    let club = Club::new();
    let Provider { imap, smtp } = &club.provider;
    imap.answer(command, answer);
    imap.file(folder, &club.order("Cruft", "Advance.").raw());
    club.fall_due();
    let told = wait_for("word to the moderator", || smtp.mail_to("moderator").pop());
    assert_has(&told.subject, "turn 1 waits for the mailbox");
    assert_eq!(club.game.summary()["state"], "open");

    imap.mend();
    smtp.await_mail("moderator", "turn 1 is waiting for you");
    assert_eq!(each(&club.game.file(), "text"), ["Advance."]);
}

#[test]
fn a_turn_waits_while_the_search_is_refused() {
    for answer in [NO, "TAG BAD what?\r\n", "* NO the index is locked\r\nTAG OK done\r\n"] {
        assert_the_turn_waits("INBOX", "UID SEARCH", answer);
    }
}

#[test]
fn a_turn_waits_while_the_list_or_a_folder_is_refused() {
    assert_the_turn_waits("Spam", "LIST", NO);
    assert_the_turn_waits("Spam", "EXAMINE \"Spam\"", NO);
}

fn assert_passed_over(answer: &str) -> Club {
    let club = Club::new();
    let Provider { imap, smtp } = &club.provider;
    imap.answer("UID FETCH 1 BODY", answer);
    imap.file("INBOX", &club.order("Cruft", "Advance.").raw());
    imap.file("INBOX", &club.order("Grose", "Follow me.").raw());
    club.fall_due();

    smtp.await_mail("moderator", "turn 1 is waiting for you");
    assert_eq!(each(&club.game.file(), "text"), ["Follow me."]);
    assert!(imap.misanswered() >= 3);
    let told = smtp.await_mail("moderator", "a mail could not be fetched");
    assert_has(&told.text, "mail 1 of the folder INBOX");
    assert_lacks(&await_mail_page(&club.server, "It has been passed over"), "replies cannot be fetched");
    club
}

#[test]
fn a_mail_that_is_always_refused_is_passed_over_and_read_when_it_comes_after_all() {
    let club = assert_passed_over(NO);
    club.provider.imap.mend();
    wait_for("the late mail", || club.server.mail_page(&club.game).text().contains("Advance.").then_some(()));
    assert_lacks(&await_mail_page(&club.server, "Sent"), "It has been passed over");
    let told = club.provider.subjects("moderator");
    assert_eq!(told.iter().filter(|subject| subject.contains("could not be fetched")).count(), 1);
}

#[test]
fn a_mail_that_breaks_the_connection_is_passed_over_and_none_of_it_is_logged() {
    assert_passed_over("");
    let club = assert_passed_over("* 1 FETCH (UID 1 BODY[] Advance on Nashville)\r\nTAG OK done\r\n");
    assert_lacks(&club.server.log(), "Nashville");
}

#[test]
fn a_folder_that_never_opens_is_passed_over_and_its_name_is_not_logged() {
    let club = Club::new();
    let (Provider { imap, smtp }, reply) = (&club.provider, club.order("Cruft", "Advance."));
    let token = reply.to.split(['+', '@']).nth(1).unwrap();
    imap.answer(&format!("EXAMINE \"{token}\""), NO);
    imap.file(token, &reply.raw());
    imap.file("Spam", &club.order("Grose", "Follow me.").raw());
    club.fall_due();

    smtp.await_mail("moderator", "a folder could not be read");
    smtp.await_mail("moderator", "turn 1 is waiting for you");
    assert_eq!(each(&club.game.file(), "text"), ["Follow me."]);
    assert_lacks(&club.server.log(), token);
}

#[test]
fn mails_in_several_folders_act_in_the_order_in_which_they_came() {
    let club = Club::new();
    let (first, second) = (club.order("Cruft", "Advance."), club.order("Cruft", "Retire."));
    let (installation, imap) = (club.server.stop(), &club.provider.imap);
    imap.file_at("Spam", &first.raw(), Utc::now() - TimeDelta::minutes(1));
    imap.file("INBOX", &second.raw());

    let _server = installation.serve(&[]);
    let answers = [&first, &second].map(|reply| club.provider.smtp.await_answer(reply).message_id);
    let sent: Vec<String> = club.provider.smtp.all_mail().into_iter().map(|mail| mail.message_id).collect();
    assert!(sent.ends_with(&answers), "{answers:?} are not the last of {sent:?}");
}
