//! `adjutant doctor`: tries the mail settings, and says what is wrong in plain words.

use anyhow::ensure;
use chrono::Utc;

use super::print;
use crate::{
    game::text::count,
    mail::{
        self, Endpoint, Failure, Sending,
        mailbox::{Cursor, Mailbox},
    },
    report::mails::Mail,
    secret,
    settings::Settings,
};

enum Finding {
    Good(String),
    Note(String),
    Wrong(String),
}

pub async fn run(settings: &Settings, send_to: Option<&str>) -> anyhow::Result<()> {
    let mut findings = vec![sending(settings, send_to).await];
    findings.push(match &settings.mailbox {
        Some(mailbox) => fetching(mailbox).await,
        None if settings.takes_replies => {
            Finding::Good("Replies come from your own mail server, through `adjutant take-mail`.".to_owned())
        }
        None => {
            Finding::Note("ADJUTANT_IMAP_URL is not set, so players cannot give orders by mail.".to_owned())
        }
    });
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
    let tried = match send_to.map(|to| test_mail(settings, to)) {
        Some(Ok(message)) => relay.send(&message).await,
        Some(Err(why)) => return Finding::Wrong(format!("The test mail cannot be written: {why:#}.")),
        None => relay.check(&settings.mail_from.email).await,
    };
    match (tried, send_to) {
        (Ok(()), Some(to)) => Finding::Good(format!("SMTP: {} took a test mail for {to}.", relay.server)),
        (Ok(()), None) => {
            Finding::Good(format!("SMTP: {} takes mail from {}.", relay.server, settings.mail_from.email))
        }
        (
            Err(
                Failure::Temporary(words)
                | Failure::Permanent(words)
                | Failure::Unreachable(words)
                | Failure::Sender(words),
            ),
            _,
        ) => wrong("SMTP", &relay.server, &words),
    }
}

fn test_mail(settings: &Settings, to: &str) -> anyhow::Result<lettre::Message> {
    let words = "Adjutant can send you mail. If this was filed as spam, mark it as wanted.".to_owned();
    let mail = Mail {
        to: to.to_owned(),
        subject: "A test from Adjutant".to_owned(),
        text: words.clone(),
        html: words,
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

async fn fetching(mailbox: &Mailbox) -> Finding {
    let tried = async { mailbox.connect().await?.new_mail(Cursor::default(), Utc::now()).await };
    match tried.await {
        Ok(_) => Finding::Good(format!("IMAP: {} opens the folder {}.", mailbox.server, mailbox.server.path)),
        Err(why) => wrong("IMAP", &mailbox.server, &format!("{why:#}")),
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
    } else if says(&["no folder"]) {
        format!("The mailbox has no folder {}.", server.path)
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
