//! Mail servers that misbehave in ways that Mailpit and Dovecot cannot be made to.

mod clock;
mod doctor;
mod fetching;
mod imap;
mod order;
mod proxy;
mod refusals;
mod smtp;

use std::sync::Arc;

use self::{
    imap::Imap,
    smtp::{Smtp, Step},
};
use crate::harness::*;

const PLAYERS: [&str; 3] = ["palmer", "hazen", "bragg"];

struct Provider {
    smtp: Arc<Smtp>,
    imap: Arc<Imap>,
}

impl Provider {
    fn start() -> Self {
        Self { smtp: Smtp::start(), imap: Imap::start() }
    }

    fn installation(&self) -> Installation {
        Installation::new()
            .set("ADJUTANT_MAIL_FROM", &address("post"))
            .set("ADJUTANT_SMTP_URL", &self.smtp.url)
            .set("ADJUTANT_IMAP_URL", &self.imap.url)
            .set("ADJUTANT_IMAP_POLL_SECONDS", "1")
            .set("ADJUTANT_REQUESTS_PER_MINUTE", "0")
    }

    /// Returns once every invitation has come.
    fn game(&self, server: &Server, battle: &Value) -> Game {
        let game = server.game(battle);
        Database::of(server).await_the_mail();
        game
    }

    fn subjects(&self, name: &str) -> Vec<String> {
        self.smtp.mail_to(name).into_iter().map(|mail| mail.subject).collect()
    }
}

fn scheduled() -> Value {
    with(skirmish(), json!({"schedule": {"every_hours": 48, "remind_hours": 0}}))
}

/// The administrator's page of all mail, once it has these words.
#[track_caller]
fn await_mail_page(server: &Server, words: &str) -> String {
    let admin = server.visitor_by(&server.admin_link());
    wait_for(words, || Some(admin.open("/admin/mail").ok().text()).filter(|page| page.contains(words)))
}

#[track_caller]
fn assert_in_order(subjects: &[String], expected: &[&str]) {
    let is_so = subjects.len() == expected.len()
        && subjects.iter().zip(expected).all(|(has, words)| has.contains(words));
    assert!(is_so, "{subjects:#?} are not {expected:#?}");
}
