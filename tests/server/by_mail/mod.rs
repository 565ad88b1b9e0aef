//! Mail handed over by `adjutant take-mail`, with the answers read from files.

mod accounting;
mod commands;
mod conduct;
mod doubts;
mod heralds;
mod holding;
mod precedence;
mod programs;
mod reports;
mod senders;
mod steps;
mod strangers;
mod tray;

use crate::harness::*;

struct Club {
    server: Server,
    game: Game,
}

impl Club {
    fn new() -> Self {
        Self::of(Installation::new(), &skirmish())
    }

    fn of(installation: Installation, scenario: &Value) -> Self {
        let server = installation
            .set("ADJUTANT_PIPED_MAIL", "true")
            .set("ADJUTANT_MAIL_FROM", &address("post"))
            .serve(&[]);
        Self { game: server.game(scenario), server }
    }

    #[track_caller]
    fn report(&self, player: &str, turn: u32) -> Mail {
        self.server
            .await_mail(player, &if turn == 1 { "invitation".to_owned() } else { format!("turn {turn}]") })
    }

    #[track_caller]
    fn exchange(&self, reply: &Reply) -> Mail {
        self.server.take_mail(&reply.raw());
        self.server.await_answer(reply)
    }

    /// Answers a report with one dispatch.
    #[track_caller]
    fn write(&self, report: &Mail, to: &str, text: &str) -> Mail {
        self.exchange(&report.reply(&report.order(to, text)))
    }

    /// Mail leaves in order, so once this has been answered no earlier answer is still to come.
    #[track_caller]
    fn answers_so_far(&self) -> usize {
        let last = self.exchange(&self.report("bragg", 1).reply("Help"));
        let is_answer = |mail: &&Mail| mail.header("auto-submitted") == Some("auto-replied");
        self.server
            .all_mail()
            .iter()
            .filter(is_answer)
            .filter(|mail| mail.message_id != last.message_id)
            .count()
    }

    /// The text of each dispatch that no later one has cancelled.
    fn standing(&self) -> Vec<String> {
        let file = self.game.file();
        let standing = file.as_array().unwrap().iter().filter(|entry| entry["cancelled"] == false);
        standing.map(|entry| entry["text"].as_str().unwrap().to_owned()).collect()
    }

    /// Why each mail in the game's tray is there.
    fn tray(&self) -> String {
        self.server.mail_page(&self.game).text_of("article .flag")
    }
}

#[track_caller]
fn assert_understood(answer: &Mail) {
    assert!(answer.subject.ends_with("your mail is understood"), "{}", answer.text);
}

#[track_caller]
fn assert_refused(answer: &Mail, why: &str) {
    assert!(answer.subject.ends_with("your mail was NOT acted on"), "{}", answer.text);
    assert_has(&answer.text, why);
}
