//! A mail to the server's own reply address, looked for as a player's reply would be.

use std::time::Duration;

use chrono::Utc;
use tokio::time::{Instant, sleep};

use super::{Finding, fetching::Reader, test_mail, wrong};
use crate::{
    app::App,
    mail::{
        Relay,
        mailbox::Kind,
        reading::{Inbound, Machine},
    },
    secret,
    settings::Settings,
};

const BETWEEN_LOOKS: Duration = Duration::from_secs(3);

/// Where replies turn up.
pub enum Watch {
    Mailbox(Box<Reader>),
    /// `take-mail` puts them there.
    Database(Box<App>),
}

struct Trip {
    /// In the subject. It is too short to pass for a token.
    mark: String,
    token: String,
    to: String,
}

pub async fn run(settings: &Settings, relay: &Relay, mut watch: Watch) -> Finding {
    let (mark, token, began) = (secret::id()[..12].to_owned(), secret::id(), Utc::now());
    let subject = format!("A round trip of Adjutant's, {mark}");
    let written = settings.replies.carrying(&token, &subject).and_then(|(to, subject)| {
        Ok((
            test_mail(settings, to.as_ref(), &subject, "This tries the way of replies. It can be deleted.")?,
            to,
        ))
    });
    let (message, to) = match written {
        Ok(written) => written,
        Err(why) => return Finding::Wrong(format!("The test mail cannot be written: {why:#}.")),
    };
    if let Err(failure) = relay.send(&message).await {
        return super::refused(relay, &failure);
    }
    let trip = Trip { mark, to: to.to_string().replace(&token, "TOKEN"), token };
    let give_up_at = Instant::now() + relay.patience;
    loop {
        let come = match &mut watch {
            Watch::Mailbox(reader) => match reader.new_mail().await {
                // A folder of everything has the copy that was sent, whether or not it arrived.
                Ok(come) => come
                    .into_iter()
                    .filter(|(folder, _)| folder.kind != Kind::Everything)
                    .map(|(folder, raw)| (format!("was fetched from the folder {}", folder.name), raw))
                    .collect(),
                Err(fault) => return wrong("IMAP", &reader.mailbox().server, &fault.to_string()),
            },
            Watch::Database(app) => match app.mailbox.console_mail_since(began).await {
                Ok(come) => {
                    come.into_iter().map(|raw| ("came by `take-mail`".to_owned(), raw)).collect::<Vec<_>>()
                }
                Err(why) => return Finding::Wrong(format!("The database cannot be read: {}", why.cause())),
            },
        };
        if let Some(finding) = come.iter().find_map(|(how, raw)| trip.ended_by(&Inbound::read(raw), how)) {
            return finding;
        }
        if Instant::now() >= give_up_at {
            return Finding::Wrong(format!(
                "Round trip: a mail to {} was sent, but had not come after {} seconds, so players' replies would be lost. {}",
                trip.to,
                relay.patience.as_secs(),
                trip.advice()
            ));
        }
        sleep(BETWEEN_LOOKS).await;
    }
}

impl Trip {
    fn ended_by(&self, mail: &Inbound, how: &str) -> Option<Finding> {
        let (to, how) = (&self.to, crate::mail::without_tokens(how));
        match &mail.machine {
            Some(Machine::Bounce(why)) => mail.mentions.contains(&self.token).then(|| {
                let why = crate::mail::without_tokens(why);
                Finding::Wrong(format!(
                    "Round trip: a mail to {to} came back. {}\n       The fault: {why}",
                    self.advice()
                ))
            }),
            _ if !mail.subject.contains(&self.mark) => None,
            _ if mail.tokens.contains(&self.token) => {
                Some(Finding::Good(format!("Round trip: a mail to {to} {how}.")))
            }
            _ => Some(Finding::Wrong(format!(
                "Round trip: a mail to {to} {how}, but had lost its token on the way. {}",
                self.advice()
            ))),
        }
    }

    fn advice(&self) -> &'static str {
        if self.to.contains("+TOKEN@") {
            "Check ADJUTANT_REPLY_TO, and if the provider has no plus addresses, set ADJUTANT_PLUS_ADDRESSING to false."
        } else {
            "Check that ADJUTANT_REPLY_TO leads to this mailbox."
        }
    }
}
