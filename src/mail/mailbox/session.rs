//! One login to an IMAP server. async-imap takes a refused SEARCH, FETCH or LIST for an empty answer,
//! so every command goes through [`Session::ask`], which reads its status.

use std::{fmt::Debug, io};

use anyhow::{Context, anyhow, bail};
use async_imap::{
    Client,
    error::Error,
    imap_proto::{Outcome, Response, Status},
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
};

use crate::mail::{
    endpoint::{Endpoint, Security},
    tls,
};

trait Stream: AsyncRead + AsyncWrite + Unpin + Debug + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Debug + Send> Stream for T {}

pub struct Session {
    imap: async_imap::Session<Box<dyn Stream>>,
    /// The fullest LIST that the server offers. With RFC 5819, one answer tells which of a thousand folders have news.
    pub list_command: &'static str,
    /// The folder that is open, and its UIDVALIDITY.
    pub open: Option<(String, u32)>,
}

pub enum Reply {
    Done,
    /// In the server's words. The session can go on.
    Refused(String),
}

fn said(outcome: &Outcome<'_>) -> String {
    outcome.information.as_deref().unwrap_or("it gave no reason").to_owned()
}

/// The library's word for an answer that it cannot parse quotes all of it, which may be a player's mail.
fn unquoted(why: io::Error) -> anyhow::Error {
    if why.kind() == io::ErrorKind::Other { anyhow!("its answer cannot be understood") } else { why.into() }
}

async fn greeted<S: Stream>(stream: S) -> anyhow::Result<Client<S>> {
    let mut client = Client::new(stream);
    let greeting =
        client.read_response().await.map_err(unquoted)?.context("it hung up before its greeting")?;
    if let Response::Data { status: Status::Bye, outcome } = greeting.parsed() {
        bail!("it turned the connection away: {}", said(outcome));
    }
    Ok(client)
}

impl Session {
    pub async fn begin(server: &Endpoint) -> anyhow::Result<Self> {
        let Endpoint { host, port, security, login, .. } = server;
        let plain = TcpStream::connect((host.as_str(), *port)).await?;
        let client: Client<Box<dyn Stream>> = match security {
            Security::Plain => greeted(Box::new(plain) as Box<dyn Stream>).await?,
            Security::Tls => greeted(Box::new(tls::secure(host, plain).await?) as Box<dyn Stream>).await?,
            Security::StartTls => {
                let mut client = greeted(plain).await?;
                client
                    .run_command_and_check_ok("STARTTLS", None)
                    .await
                    .context("it does not offer STARTTLS")?;
                Client::new(Box::new(tls::secure(host, client.into_inner()).await?))
            }
        };
        let (user, password) = login.clone().unwrap_or_default();
        let (imap, offers) =
            client.login_with_capabilities(user, password).await.map_err(|(why, _)| match why {
                Error::Io(why) => unquoted(why),
                Error::ConnectionLost => anyhow!("it hung up"),
                refusal => anyhow!(refusal).context("it refused the user or password"),
            })?;
        let list_command =
            if offers.is_some_and(|offers| offers.has_str("LIST-STATUS") && offers.has_str("SPECIAL-USE")) {
                r#"LIST "" "*" RETURN (SPECIAL-USE STATUS (UIDNEXT UIDVALIDITY))"#
            } else {
                r#"LIST "" "*""#
            };
        Ok(Self { imap, list_command, open: None })
    }

    /// Gives each line of the answer to `hear`. After an error the session is of no further use.
    pub async fn ask(
        &mut self,
        command: &str,
        mut hear: impl FnMut(&Response<'_>) + Send,
    ) -> anyhow::Result<Reply> {
        let asked = self.imap.run_command(command).await?;
        loop {
            let line = self.imap.read_response().await.map_err(unquoted)?.context("it hung up")?;
            match line.parsed() {
                Response::Done { tag, status: Status::Ok, .. } if *tag == asked => return Ok(Reply::Done),
                Response::Done { tag, outcome, .. } if *tag == asked => {
                    return Ok(Reply::Refused(said(outcome)));
                }
                Response::Data { status: Status::Bye, outcome } => bail!("it hung up: {}", said(outcome)),
                other => hear(other),
            }
        }
    }
}
