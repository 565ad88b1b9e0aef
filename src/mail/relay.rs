//! The SMTP server through which mail leaves.

use std::time::Duration;

use anyhow::ensure;
use lettre::{
    Message,
    address::Envelope,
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
    without_tokens,
};

/// RFC 5321 allows a server ten minutes to answer the final dot, and giving up sooner sends mail twice.
const PATIENCE_FOR_THE_DOT: u32 = 12;

#[derive(Clone)]
pub struct Relay {
    pub server: Endpoint,
    /// How long each step may take.
    pub patience: Duration,
}

impl Relay {
    pub fn from_url(written: &str, patience: Duration) -> anyhow::Result<Self> {
        let server = Endpoint::from_url(written, "smtp", [25, 587, 465])?;
        ensure!(server.path.is_empty(), "nothing but ?tls=required may follow the host and port");
        Ok(Self { server, patience })
    }

    /// Each mail has a connection of its own, so one whose send was cut short is never used again.
    pub async fn send(&self, message: &Message) -> Result<(), Failure> {
        let envelope = message.envelope();
        let mut connection = self.begin(envelope).await?;
        self.step(envelope, 1, connection.command(commands::Data)).await?;
        self.step(envelope, PATIENCE_FOR_THE_DOT, connection.message(&message.formatted())).await?;
        hang_up(connection).await;
        Ok(())
    }

    /// Goes as far with a mail as it can without sending it.
    pub async fn check(&self, message: &Message) -> Result<(), Failure> {
        hang_up(self.begin(message.envelope()).await?).await;
        Ok(())
    }

    async fn begin(&self, envelope: &Envelope) -> Result<AsyncSmtpConnection, Failure> {
        let mut connection = self.step_of_every_mail(self.connect(), Failure::Account).await?;
        let sender = commands::Mail::new(envelope.from().cloned(), Vec::new());
        self.step_of_every_mail(connection.command(sender), Failure::SenderAlone).await?;
        for recipient in envelope.to() {
            let recipient = commands::Rcpt::new(recipient.clone(), Vec::new());
            self.step(envelope, 1, connection.command(recipient)).await?;
        }
        Ok(connection)
    }

    async fn connect(&self) -> Result<AsyncSmtpConnection, Error> {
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
        Ok(connection)
    }

    /// Whatever goes wrong before a recipient is named is no fault of his.
    async fn step_of_every_mail<T>(
        &self,
        work: impl Future<Output = Result<T, Error>>,
        refusal: fn(String) -> Failure,
    ) -> Result<T, Failure> {
        let silent = |_| Failure::Unreachable(format!("{} did not answer in time", self.server));
        timeout(self.patience, work).await.map_err(silent)?.map_err(|why| {
            let words = without_tokens(&format!("{}: {why}", self.server));
            if why.is_permanent() || why.is_client() { refusal(words) } else { Failure::Unreachable(words) }
        })
    }

    async fn step<T>(
        &self,
        envelope: &Envelope,
        times: u32,
        work: impl Future<Output = Result<T, Error>>,
    ) -> Result<T, Failure> {
        let silent = |_| Failure::Temporary(format!("{} did not answer in time", self.server));
        timeout(self.patience * times, work).await.map_err(silent)?.map_err(|why| {
            let [from, to] = [envelope.from(), envelope.to().first()]
                .map(|address| without_tokens(&address.map(ToString::to_string).unwrap_or_default()));
            Failure::of_answer(why.status().map(u16::from), without_tokens(&why.to_string()), &from, &to)
        })
    }
}

/// A server that will not say goodbye changes nothing.
async fn hang_up(mut connection: AsyncSmtpConnection) {
    let _ = timeout(Duration::from_secs(2), connection.quit()).await;
}
