//! The IMAP mailbox to which replies come. It is only read: nothing in it is marked, moved or deleted.

use std::{fmt::Debug, time::Duration};

use anyhow::{Context, anyhow, ensure};
use async_imap::{Client, Session, types::Fetch};
use chrono::{DateTime, Utc};
use futures_util::TryStreamExt;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::TcpStream,
    time::timeout,
};

use super::{
    MOST_INBOUND_BYTES,
    endpoint::{Endpoint, Security},
    tls,
};

trait Stream: AsyncRead + AsyncWrite + Unpin + Debug + Send {}
impl<T: AsyncRead + AsyncWrite + Unpin + Debug + Send> Stream for T {}

#[derive(Clone)]
pub struct Mailbox {
    pub server: Endpoint,
    patience: Duration,
}

/// How far a mailbox has been fetched. Its UIDs mean nothing once the validity changes.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Cursor {
    pub uid_validity: u32,
    pub last_uid: u32,
}

pub struct Fetched {
    pub raw: Vec<u8>,
    /// When it reached the mailbox.
    pub arrived: Option<DateTime<Utc>>,
    /// Then only its headers are fetched.
    pub too_large: bool,
}

pub struct Connection {
    session: Session<Box<dyn Stream>>,
    mailbox: Mailbox,
}

async fn in_time<T>(patience: Duration, work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    timeout(patience, work).await.map_err(|_| anyhow!("it did not answer in time"))?
}

async fn greeted<S: Stream>(stream: S) -> anyhow::Result<Client<S>> {
    let mut client = Client::new(stream);
    client.read_response().await?.context("it hung up before its greeting")?;
    Ok(client)
}

impl Mailbox {
    pub fn from_url(written: &str, patience: Duration) -> anyhow::Result<Self> {
        let mut server = Endpoint::from_url(written, "imap", [143, 143, 993])?;
        ensure!(server.login.is_some(), "it needs a user and password, as in imaps://user:password@host");
        if server.path.is_empty() {
            server.path = "INBOX".to_owned();
        }
        Ok(Self { server, patience })
    }

    /// Tells one mailbox from another, and holds no password.
    pub fn name(&self) -> String {
        format!(
            "{}@{}/{}",
            self.server.login.as_ref().map_or("", |(user, _)| user),
            self.server.host,
            self.server.path
        )
    }

    pub async fn connect(&self) -> anyhow::Result<Connection> {
        in_time(self.patience, async {
            let Endpoint { host, port, security, login, .. } = &self.server;
            let plain = TcpStream::connect((host.as_str(), *port)).await?;
            let client: Client<Box<dyn Stream>> = match security {
                Security::Plain => greeted(Box::new(plain) as Box<dyn Stream>).await?,
                Security::Tls => {
                    greeted(Box::new(tls::secure(host, plain).await?) as Box<dyn Stream>).await?
                }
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
            let session = client
                .login(user, password)
                .await
                .map_err(|(why, _)| why)
                .context("it refused the user or password")?;
            Ok(Connection { session, mailbox: self.clone() })
        })
        .await
    }
}

impl Connection {
    /// The UIDs after the cursor, in order, and the validity under which they hold.
    /// A first scan goes back only to `since`, so that years of somebody's own mail are left alone.
    pub async fn new_mail(
        &mut self,
        cursor: Cursor,
        since: DateTime<Utc>,
    ) -> anyhow::Result<(Vec<u32>, u32)> {
        let Self { session, mailbox } = self;
        in_time(mailbox.patience, async {
            let folder = session
                .examine(&mailbox.server.path)
                .await
                .with_context(|| format!("it has no folder {}", mailbox.server.path))?;
            let uid_validity = folder.uid_validity.context("it gives no UIDVALIDITY")?;
            let last = if uid_validity == cursor.uid_validity { cursor.last_uid } else { 0 };
            let search = if last == 0 {
                since.format("SINCE %d-%b-%Y").to_string()
            } else {
                format!("UID {}:*", last.saturating_add(1))
            };
            // "n:*" names the last mail even when its UID is below n.
            let mut uids: Vec<u32> =
                session.uid_search(search).await?.into_iter().filter(|&uid| uid > last).collect();
            // A search over a broken connection comes back empty, which must not pass for no mail.
            session.run_command_and_check_ok("NOOP").await?;
            uids.sort_unstable();
            Ok((uids, uid_validity))
        })
        .await
    }

    pub async fn fetch(&mut self, uid: u32) -> anyhow::Result<Fetched> {
        in_time(self.mailbox.patience * 5, async {
            let about = self.items(uid, "(RFC822.SIZE INTERNALDATE)", |about| about.size.is_some()).await?;
            let too_large = about.size.is_some_and(|size| size as usize > MOST_INBOUND_BYTES);
            let wanted = if too_large { "BODY.PEEK[HEADER]" } else { "BODY.PEEK[]" };
            let mail = self.items(uid, wanted, |mail| mail.body().or(mail.header()).is_some()).await?;
            let raw = mail.body().or(mail.header()).unwrap_or_default().to_vec();
            Ok(Fetched { raw, arrived: about.internal_date().map(|date| date.to_utc()), too_large })
        })
        .await
    }

    /// A mail that has just been deleted is a fault too: the next search will not name it.
    async fn items(&mut self, uid: u32, items: &str, has_them: fn(&Fetch) -> bool) -> anyhow::Result<Fetch> {
        let answers: Vec<Fetch> = self.session.uid_fetch(uid.to_string(), items).await?.try_collect().await?;
        answers
            .into_iter()
            .find(|answer| answer.uid == Some(uid) && has_them(answer))
            .with_context(|| format!("it did not hand over mail {uid}"))
    }
}
