//! The SMTP server through which mail leaves.

use std::time::Duration;

use anyhow::{Context, bail};
use lettre::{
    Message,
    transport::smtp::{
        Error,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, TlsParameters},
        extension::ClientId,
    },
};
use percent_encoding::percent_decode_str;
use tokio::time::timeout;
use url::Url;

use super::Failure;

const TO_CONNECT: Duration = Duration::from_secs(60);
/// RFC 5321 allows a server ten minutes to answer the final dot; giving up sooner sends mail twice.
const TO_SEND: Duration = Duration::from_secs(12 * 60);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Security {
    Plain,
    StartTls,
    Tls,
}

#[derive(Clone)]
pub struct Relay {
    host: String,
    port: u16,
    security: Security,
    credentials: Option<Credentials>,
}

impl Relay {
    /// Read here and not by lettre, which takes a misspelt parameter as leave to send in plain text.
    /// No fault repeats the URL, since it holds a password.
    pub fn from_url(written: &str) -> anyhow::Result<Self> {
        let escapes = "in a password, write / as %2F, ? as %3F and # as %23";
        let url = Url::parse(written)
            .with_context(|| format!("it is not a URL such as smtps://user:password@host; {escapes}"))?;
        if !["", "/"].contains(&url.path()) || url.fragment().is_some() {
            bail!("nothing but ?tls=required may follow the host and port; {escapes}");
        }
        let (security, port) = match (url.scheme(), url.query()) {
            ("smtps", None | Some("tls=required")) => (Security::Tls, 465),
            ("smtp", Some("tls=required")) => (Security::StartTls, 587),
            ("smtp", None) => (Security::Plain, 25),
            ("smtp" | "smtps", Some(_)) => bail!("the only parameter that it takes is ?tls=required"),
            _ => bail!("it must start with smtps:// or smtp://"),
        };
        let host = url
            .host_str()
            .filter(|host| !host.is_empty())
            .context("it names no host")?
            .trim_matches(['[', ']'])
            .to_owned();
        let decoded = |part: &str| percent_decode_str(part).decode_utf8_lossy().into_owned();
        let credentials =
            url.password().map(|password| Credentials::new(decoded(url.username()), decoded(password)));
        if credentials.is_none() && !url.username().is_empty() {
            bail!("it has a user but no password");
        }
        let is_local = host == "localhost"
            || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback());
        if credentials.is_some() && security == Security::Plain && !is_local {
            bail!("it would send the password unencrypted; add ?tls=required, or use smtps://");
        }
        Ok(Self { host, port: url.port().unwrap_or(port), security, credentials })
    }

    /// Each mail has a connection of its own, so one whose send was cut short is never used again.
    pub(super) async fn send(&self, message: &Message) -> Result<(), Failure> {
        let silent = || Failure::Unreachable(format!("{}:{} did not answer in time", self.host, self.port));
        let mut connection =
            timeout(TO_CONNECT, self.connect()).await.map_err(|_| silent())?.map_err(|why| {
                let words = format!("{}:{}: {why}", self.host, self.port);
                if why.is_permanent() || why.is_client() {
                    Failure::Sender(words)
                } else {
                    Failure::Unreachable(words)
                }
            })?;
        let sent = timeout(TO_SEND, connection.send(message.envelope(), &message.formatted())).await;
        sent.map_err(|_| silent())?.map_err(|why| refusal(why.status().map(u16::from), why.to_string()))?;
        // The mail is accepted, so a server that will not say goodbye changes nothing.
        let _ = timeout(Duration::from_secs(5), connection.quit()).await;
        Ok(())
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, Error> {
        let (name, tls) = (ClientId::default(), || TlsParameters::new(self.host.clone()));
        let wrapped = (self.security == Security::Tls).then(tls).transpose()?;
        let mut connection =
            AsyncSmtpConnection::connect_tokio1((self.host.as_str(), self.port), None, &name, wrapped, None)
                .await?;
        if self.security == Security::StartTls {
            connection.starttls(tls()?, &name).await?;
        }
        if let Some(credentials) = &self.credentials {
            connection.auth(DEFAULT_MECHANISMS, credentials).await?;
        }
        Ok(connection)
    }
}

/// Some permanent refusals are about the sender, and must not fail the player.
fn refusal(code: Option<u16>, words: String) -> Failure {
    let has =
        |status: &&str| words.split(|c: char| !c.is_ascii_digit() && c != '.').any(|word| word == *status);
    match code {
        Some(530 | 534 | 535) => Failure::Sender(words),
        Some(500..) if ["5.4.5", "5.7.26", "5.7.30"].iter().any(has) => Failure::Sender(words),
        Some(500..) => Failure::Permanent(words),
        _ => Failure::Temporary(words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_of_url_gives_its_security_and_port() {
        let read = |url| Relay::from_url(url).map(|relay| (relay.security, relay.port)).ok();
        assert_eq!(read("smtps://me%40club.test:p%2Fw@smtp.club.test"), Some((Security::Tls, 465)));
        assert_eq!(
            read("smtp://me@club.test:pw@smtp.club.test?tls=required"),
            Some((Security::StartTls, 587))
        );
        assert_eq!(read("smtp://mailpit:1025"), Some((Security::Plain, 1025)));
        for wrong in [
            "smtp://host?tls=requried",
            "smtp://host?tsl=required",
            "http://host",
            "host:25",
            "smtp://a:b@host",
        ] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_refusal_of_the_sender_is_told_from_one_of_the_recipient() {
        let kind = |code, words: &str| refusal(Some(code), words.to_owned());
        assert!(matches!(kind(451, "4.3.0 try later"), Failure::Temporary(_)));
        assert!(matches!(kind(550, "5.1.1 no such user at 15.4.52.1"), Failure::Permanent(_)));
        for (code, words) in
            [(530, ""), (535, ""), (550, "5.4.5 Daily quota"), (550, "5.7.26 no SPF"), (550, "5.7.30 no")]
        {
            assert!(matches!(kind(code, words), Failure::Sender(_)), "{code} {words}");
        }
    }
}
