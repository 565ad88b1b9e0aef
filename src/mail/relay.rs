//! The SMTP server through which mail leaves.

use std::time::Duration;

use anyhow::ensure;
use lettre::{
    Address, Message,
    transport::smtp::{
        Error,
        authentication::{Credentials, DEFAULT_MECHANISMS},
        client::{AsyncSmtpConnection, TlsParameters},
        commands,
        extension::ClientId,
    },
};
use tokio::time::timeout;

use super::{
    Failure,
    endpoint::{Endpoint, Security},
};

/// RFC 5321 allows a server ten minutes to answer the final dot, and giving up sooner sends mail twice.
const PATIENCE_FOR_THE_DOT: u32 = 12;

#[derive(Clone)]
pub struct Relay {
    pub server: Endpoint,
    /// How long each step may take.
    patience: Duration,
}

impl Relay {
    pub fn from_url(written: &str, patience: Duration) -> anyhow::Result<Self> {
        let server = Endpoint::from_url(written, "smtp", [25, 587, 465])?;
        ensure!(server.path.is_empty(), "nothing but ?tls=required may follow the host and port");
        Ok(Self { server, patience })
    }

    /// Each mail has a connection of its own, so one whose send was cut short is never used again.
    pub async fn send(&self, message: &Message) -> Result<(), Failure> {
        let mut connection = self.begin(message.envelope().from()).await?;
        for recipient in message.envelope().to() {
            self.step(1, connection.command(commands::Rcpt::new(recipient.clone(), Vec::new()))).await?;
        }
        self.step(1, connection.command(commands::Data)).await?;
        self.step(PATIENCE_FOR_THE_DOT, connection.message(&message.formatted())).await?;
        hang_up(connection).await;
        Ok(())
    }

    /// Goes as far as it can without sending anything.
    pub async fn check(&self, from: &Address) -> Result<(), Failure> {
        hang_up(self.begin(Some(from)).await?).await;
        Ok(())
    }

    /// Whatever goes wrong before a recipient is named would go wrong for every mail.
    async fn begin(&self, from: Option<&Address>) -> Result<AsyncSmtpConnection, Failure> {
        let silent = |_| Failure::Unreachable(format!("{} did not answer in time", self.server));
        timeout(self.patience, self.connect(from)).await.map_err(silent)?.map_err(|why| {
            let words = format!("{}: {why}", self.server);
            if why.is_permanent() || why.is_client() {
                Failure::Sender(words)
            } else {
                Failure::Unreachable(words)
            }
        })
    }

    async fn connect(&self, from: Option<&Address>) -> Result<AsyncSmtpConnection, Error> {
        let Endpoint { host, port, security, login, .. } = &self.server;
        let (name, tls) = (ClientId::default(), || TlsParameters::new(host.clone()));
        let wrapped = (*security == Security::Tls).then(tls).transpose()?;
        let mut connection =
            AsyncSmtpConnection::connect_tokio1((host.as_str(), *port), None, &name, wrapped, None).await?;
        if *security == Security::StartTls {
            connection.starttls(tls()?, &name).await?;
        }
        if let Some((user, password)) = login.clone() {
            connection.auth(DEFAULT_MECHANISMS, &Credentials::new(user, password)).await?;
        }
        connection.command(commands::Mail::new(from.cloned(), Vec::new())).await?;
        Ok(connection)
    }

    async fn step<T>(&self, times: u32, work: impl Future<Output = Result<T, Error>>) -> Result<T, Failure> {
        let silent = |_| Failure::Temporary(format!("{} did not answer in time", self.server));
        timeout(self.patience * times, work)
            .await
            .map_err(silent)?
            .map_err(|why| refusal(why.status().map(u16::from), why.to_string()))
    }
}

/// A server that will not say goodbye changes nothing.
async fn hang_up(mut connection: AsyncSmtpConnection) {
    let _ = timeout(Duration::from_secs(2), connection.quit()).await;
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
