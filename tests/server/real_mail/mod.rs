//! Mail through a real SMTP server and a real IMAP server, with TLS and passwords.

mod alone;
mod delivery;
mod doctor;
mod fetching;
mod folders;
mod whole_game;

use std::net::SocketAddr;

use crate::harness::*;

fn smtp_url(password: &str, server: SocketAddr) -> String {
    format!("smtp://post:{password}@{server}?tls=required")
}

struct Provider {
    mailpit: Mailpit,
    dovecot: Dovecot,
    authority: Authority,
}

impl Provider {
    fn start() -> Self {
        let authority = Authority::new();
        Self { mailpit: Mailpit::secure(&authority), dovecot: Dovecot::start(&authority), authority }
    }

    fn installation(&self) -> Installation {
        Installation::new()
            .set("SSL_CERT_FILE", &self.authority.file("ca.pem"))
            .set("ADJUTANT_MAIL_FROM", &address("post"))
            .set("ADJUTANT_SMTP_URL", &smtp_url(PASSWORD, self.mailpit.smtp))
            .set("ADJUTANT_IMAP_URL", &format!("imaps://post:{PASSWORD}@{}", self.dovecot.tls))
            .set("ADJUTANT_IMAP_POLL_SECONDS", "1")
            // Waiting on a page asks for it many times a second.
            .set("ADJUTANT_REQUESTS_PER_MINUTE", "100000")
    }

    #[track_caller]
    fn exchange(&self, reply: &Reply) -> Mail {
        self.dovecot.deliver(reply);
        self.mailpit.await_answer(reply)
    }
}

/// The game's Mail page, once it has these words.
#[track_caller]
fn await_mail_page(server: &Server, game: &Game, words: &str) -> Page {
    let (admin, path) = (server.visitor_by(&server.admin_link()), format!("{}/mail", game.path()));
    wait_for(words, || Some(admin.open(&path).ok()).filter(|page| page.text().contains(words)))
}
