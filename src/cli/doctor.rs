//! `adjutant doctor`: tries the mail settings, and says what is wrong in plain words.

mod fetching;
mod round_trip;

use adjutant_rules::model::text::count;
use anyhow::ensure;

use self::{fetching::Reader, round_trip::Watch};
use super::print;
use crate::{
    app::App,
    mail::{self, Endpoint, Failure, Relay, Sending},
    report::mails::Mail,
    secret,
    settings::Settings,
};

#[derive(clap::Args)]
pub struct Options {
    /// Also send a test mail to this address
    #[arg(long, value_name = "EMAIL")]
    send_to: Option<String>,
    /// Also send a mail to the server's own reply address, and wait for it to be fetched
    #[arg(long)]
    round_trip: bool,
}

enum Finding {
    Good(String),
    Note(String),
    Wrong(String),
}

pub async fn run(load: impl Fn() -> anyhow::Result<Settings>, options: Options) -> anyhow::Result<()> {
    let (settings, send_to) = (&load()?, options.send_to.as_deref());
    let mut findings = vec![sending(settings, send_to).await];
    let mut reader = settings.mailbox.as_ref().map(Reader::new);
    findings.push(match &mut reader {
        Some(reader) => fetching(reader).await,
        None if settings.takes_replies => {
            Finding::Good("Replies come from your own mail server, through `adjutant take-mail`.".to_owned())
        }
        None => {
            Finding::Note("ADJUTANT_IMAP_URL is not set, so players cannot give orders by mail.".to_owned())
        }
    });
    let is_well = !findings.iter().any(|finding| matches!(finding, Finding::Wrong(_)));
    let is_to_itself = send_to.is_some_and(|to| to.eq_ignore_ascii_case(settings.replies.address.as_ref()));
    match settings.relay.as_ref().filter(|_| settings.takes_replies) {
        Some(relay) if is_well && (options.round_trip || is_to_itself && reader.is_some()) => {
            let watch = match reader {
                Some(reader) => Watch::Mailbox(Box::new(reader)),
                None => Watch::Database(Box::new(App::open(load()?).await?)),
            };
            findings.push(round_trip::run(settings, relay, watch).await);
        }
        Some(_) if is_well => findings.push(Finding::Note(
            "Only a real mail proves that replies arrive. To send one and see it come, add --round-trip."
                .to_owned(),
        )),
        None if options.round_trip => findings.push(Finding::Wrong(
            "A round trip needs ADJUTANT_SMTP_URL, and either ADJUTANT_IMAP_URL or ADJUTANT_PIPED_MAIL."
                .to_owned(),
        )),
        _ => {}
    }
    findings.extend(addresses(settings));
    for finding in &findings {
        print(&match finding {
            Finding::Good(words) => format!("ok     {words}"),
            Finding::Note(words) => format!("note   {words}"),
            Finding::Wrong(words) => format!("WRONG  {words}"),
        })?;
    }
    let wrong = findings.iter().filter(|finding| matches!(finding, Finding::Wrong(_))).count();
    ensure!(wrong == 0, "{} to mend", count(wrong, "thing"));
    Ok(())
}

async fn sending(settings: &Settings, send_to: Option<&str>) -> Finding {
    let Some(relay) = &settings.relay else {
        return Finding::Note(format!(
            "ADJUTANT_SMTP_URL is not set, so no mail leaves: it is written to {}.",
            settings.mail_dir().display()
        ));
    };
    let words = "Adjutant can send you mail. If this was filed as spam, mark it as wanted.";
    let to = send_to.unwrap_or(settings.replies.address.as_ref());
    let message = match test_mail(settings, to, "A test from Adjutant", words) {
        Ok(message) => message,
        Err(why) => return Finding::Wrong(format!("The test mail cannot be written: {why:#}.")),
    };
    let tried = if send_to.is_some() { relay.send(&message).await } else { relay.check(&message).await };
    match tried {
        Ok(()) if send_to.is_some() => {
            Finding::Good(format!("SMTP: {} took a test mail for {to}.", relay.server))
        }
        // An address that only sends need have no mailbox.
        Err(Failure::Permanent(_)) if send_to.is_none() && !settings.takes_replies => Finding::Note(format!(
            "SMTP: {} takes mail from {}, but none for {to}.",
            relay.server, settings.mail_from.email
        )),
        Ok(()) => {
            Finding::Good(format!("SMTP: {} takes mail from {}.", relay.server, settings.mail_from.email))
        }
        Err(failure) => refused(relay, &failure),
    }
}

fn refused(relay: &Relay, failure: &Failure) -> Finding {
    let cause = match failure {
        Failure::SenderAlone(words) if words.contains("(530)") => return wrong("SMTP", &relay.server, words),
        Failure::Sender(_) | Failure::SenderAlone(_) => {
            "The server refuses the sender. ADJUTANT_MAIL_FROM must be an address that this login may send from."
        }
        Failure::Permanent(_) => "The server takes no mail for that address.",
        _ => return wrong("SMTP", &relay.server, failure.words()),
    };
    Finding::Wrong(format!("SMTP: {cause}\n       The fault: {}", failure.words()))
}

fn test_mail(settings: &Settings, to: &str, subject: &str, words: &str) -> anyhow::Result<lettre::Message> {
    let mail = Mail {
        to: to.to_owned(),
        subject: subject.to_owned(),
        text: words.to_owned(),
        html: words.to_owned(),
        link_slot: secret::token(),
        ..Mail::default()
    };
    mail::compose(
        &mail,
        Sending {
            id: &secret::id(),
            from: &settings.mail_from,
            link: "",
            replies: &settings.replies,
            seat: None,
            pictures: Vec::new(),
        },
    )
}

async fn fetching(reader: &mut Reader) -> Finding {
    let (fetched, server) = (reader.new_mail().await, &reader.mailbox().server);
    match fetched {
        Ok(mails) => Finding::Good(format!(
            "IMAP: {server} opens the folder {}. It searched {}, and handed over {}.",
            server.path,
            count(reader.folders_read(), "folder"),
            count(mails.len(), "recent mail")
        )),
        Err(fault) => wrong("IMAP", server, &fault.to_string()),
    }
}

fn wrong(protocol: &str, server: &Endpoint, words: &str) -> Finding {
    let lower = words.to_lowercase();
    let says = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
    let scheme = protocol.to_lowercase();
    let cause = if ["outlook", "office365", "hotmail"].iter().any(|name| server.host.contains(name)) {
        "Outlook.com takes no passwords from programs, so it cannot be the server's mailbox. Use another provider.".to_owned()
    } else if says(&["lookup address", "name or service", "no such host"]) {
        format!("There is no server called {}. Check its spelling.", server.host)
    } else if says(&["connection refused"]) {
        format!("Nothing listens at {server}. Check the host and the port.")
    } else if says(&["certificate"]) {
        "The server's certificate is not trusted. Check the host's name, or name your own authority's certificate in SSL_CERT_FILE.".to_owned()
    } else if says(&["corrupt message", "starttls", "in time"]) {
        format!(
            "The port does not speak as the URL expects, or a firewall blocks it. Use {scheme}s:// for ports 465 and 993, and ?tls=required for 587 and 143."
        )
    } else if says(&["(534)", "(535)", "user or password"]) {
        "The user or password is refused. Gmail and Yahoo want an app password, not the one that you sign in with.".to_owned()
    } else if says(&["(530)", "authentication"]) {
        "The server wants a user and password, over an encrypted connection.".to_owned()
    } else if words.starts_with(&format!("it did not open the folder {}:", server.path)) {
        format!("The mailbox has no folder {}, or will not open it.", server.path)
    } else if words.starts_with("it did not ") {
        "The server takes the login, but withholds mail, so orders could be missed.".to_owned()
    } else {
        "The server refuses.".to_owned()
    };
    Finding::Wrong(format!(
        "{protocol}: {cause} The setting is ADJUTANT_{protocol}_URL.\n       The fault: {words}"
    ))
}

fn addresses(settings: &Settings) -> Vec<Finding> {
    let mut findings = Vec::new();
    let is_public = settings.relay.as_ref().is_some_and(|relay| !relay.server.is_local());
    if is_public && settings.mail_from.email.domain() == "localhost" {
        findings.push(Finding::Wrong(
            "ADJUTANT_MAIL_FROM is not a real address, so other servers will refuse the mail.".to_owned(),
        ));
    }
    if is_public && ["//localhost", "//127."].iter().any(|host| settings.base_url.contains(host)) {
        findings.push(Finding::Note(format!(
            "Links in mail lead to {}, which works only on this machine. Set ADJUTANT_BASE_URL.",
            settings.base_url
        )));
    }
    let (address, user) = (
        &settings.replies.address,
        settings.mailbox.as_ref().and_then(|mailbox| mailbox.server.login.as_ref()),
    );
    if let Some((user, _)) =
        user.filter(|(user, _)| user.contains('@') && !user.eq_ignore_ascii_case(address.as_ref()))
    {
        findings.push(Finding::Note(format!("Replies go to {address}, but the mailbox is that of {user}. Unless one forwards to the other, set ADJUTANT_REPLY_TO.")));
    }
    findings
}
