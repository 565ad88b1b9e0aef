//! The IMAP mailbox to which replies come. It is only read: nothing in it is marked, moved or deleted.

mod folders;
mod session;

use std::{collections::BTreeMap, time::Duration};

use anyhow::{anyhow, ensure};
use async_imap::imap_proto::{
    AttributeValue, MailboxDatum, Outcome, Response, ResponseCode, Status, StatusAttribute,
};
use chrono::{DateTime, Utc};
pub use folders::{Folder, Kind};
use session::{Reply, Session};
use tokio::time::timeout;

use super::{MOST_INBOUND_BYTES, endpoint::Endpoint, without_tokens};

const PATIENCE_FOR_A_MAIL: u32 = 5;

#[derive(Clone)]
pub struct Mailbox {
    pub server: Endpoint,
    pub patience: Duration,
}

/// A place in a folder. Its UIDs mean nothing once the validity changes.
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

/// Its words hold no token, and so can be logged.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// Nothing can be asked at all.
    #[error("{0}")]
    NoLogin(String),
    /// What was asked for did not come.
    #[error("{0}")]
    Withheld(String),
}

fn withheld(what: &str, why: &str) -> Fault {
    Fault::Withheld(without_tokens(&format!("{what}: {why}")))
}

/// It logs in when it has to, and stays so, since providers frown on a login every few seconds.
pub struct Connection {
    session: Option<Session>,
    pub mailbox: Mailbox,
}

async fn in_time<T>(patience: Duration, work: impl Future<Output = anyhow::Result<T>>) -> anyhow::Result<T> {
    timeout(patience, work).await.map_err(|_| anyhow!("it did not answer in time"))?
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

    /// Tells a folder from that of another mailbox, and holds no password.
    pub fn key_of(&self, folder: &str) -> String {
        let user = self.server.login.as_ref().map_or("", |(user, _)| user);
        format!("{user}@{}/{folder}", self.server.host)
    }

    pub fn main_folder(&self) -> Folder {
        Folder::main(&self.server.path)
    }

    pub fn connection(&self) -> Connection {
        Connection { session: None, mailbox: self.clone() }
    }
}

impl Connection {
    pub fn is_logged_in(&self) -> bool {
        self.session.is_some()
    }

    /// Dovecot lists a folder that another program has made, as cPanel's Exim does, only to a new login.
    pub fn hang_up(&mut self) {
        self.session = None;
    }

    /// Finds out whether the server has dropped a session that lay idle, so that no folder or mail is blamed for that.
    pub async fn wake(&mut self) {
        if self.is_logged_in() && self.ask("it is asleep", "NOOP", 1, |_| {}).await.is_err() {
            self.hang_up();
        }
    }

    /// Every folder that can hold a reply, with the main one first.
    pub async fn folders(&mut self) -> Result<Vec<Folder>, Fault> {
        let session = self.take_session().await?;
        let (command, open) = (session.list_command, session.open.clone());
        self.session = Some(session);
        let (main, mut folders, mut ends) = (self.mailbox.server.path.clone(), Vec::new(), BTreeMap::new());
        self.ask("it did not list its folders", command, 1, |line| match line {
            Response::MailboxData(MailboxDatum::List(listed)) => {
                folders.extend(Folder::listed(listed, &main))
            }
            Response::MailboxData(MailboxDatum::Status { mailbox, status }) => {
                ends.insert(mailbox.to_string(), end_of(status));
            }
            _ => {}
        })
        .await?;
        // A server's word on the folder that is open may be stale.
        ends.remove(&open.unwrap_or_default().0);
        for folder in folders.iter_mut().filter(|folder| folder.kind != Kind::Main) {
            folder.end = ends.get(&folder.spelling).copied().flatten();
        }
        if folders.iter().all(|folder| folder.kind != Kind::Main) {
            folders.push(self.mailbox.main_folder());
        }
        folders.sort_by_key(|folder| folder.kind);
        Ok(folders)
    }

    /// The places of the mail after the cursor, in order.
    /// A first scan goes back only to `since`, so that years of somebody's own mail are left alone.
    pub async fn new_mail(
        &mut self,
        folder: &Folder,
        cursor: Cursor,
        since: DateTime<Utc>,
    ) -> Result<Vec<Cursor>, Fault> {
        if folder.ends_at(cursor) {
            return Ok(Vec::new());
        }
        let uid_validity = self.open(folder).await?;
        let last = if uid_validity == cursor.uid_validity { cursor.last_uid } else { 0 };
        let search = if last == 0 {
            since.format("UID SEARCH SINCE %d-%b-%Y").to_string()
        } else {
            format!("UID SEARCH UID {}:*", last.saturating_add(1))
        };
        let failed = format!("it did not search the folder {}", folder.name);
        let (mut found, mut warning) = (None::<Vec<u32>>, None);
        self.ask(&failed, &search, 1, |line| match line {
            Response::MailboxData(MailboxDatum::Search(uids)) => found.get_or_insert_default().extend(uids),
            Response::Data { status: Status::No | Status::Bad, outcome } => {
                warning = outcome.information.as_deref().map(str::to_owned)
            }
            _ => {}
        })
        .await?;
        if let (None, Some(why)) = (&found, warning) {
            return Err(withheld(&failed, &why));
        }
        let mut uids = found.unwrap_or_default();
        // "n:*" names the last mail even when its UID is below n.
        uids.retain(|&uid| uid > last);
        uids.sort_unstable();
        Ok(uids.into_iter().map(|last_uid| Cursor { uid_validity, last_uid }).collect())
    }

    /// A mail that has just been moved or deleted is a fault too: the next search will not name it.
    pub async fn fetch(&mut self, folder: &Folder, place: Cursor) -> Result<Fetched, Fault> {
        let uid = place.last_uid;
        let failed = format!("it did not hand over mail {uid} of the folder {}", folder.name);
        let open = self.session.as_ref().and_then(|session| session.open.clone());
        let uid_validity = match open {
            Some((spelling, uid_validity)) if spelling == folder.spelling => uid_validity,
            _ => self.open(folder).await?,
        };
        if uid_validity != place.uid_validity {
            return Err(withheld(&failed, "the folder has been numbered afresh"));
        }
        let about = self.items(&failed, uid, "(RFC822.SIZE INTERNALDATE)").await?;
        let size = about.size.ok_or_else(|| withheld(&failed, "it said nothing of that mail"))?;
        let too_large = size as usize > MOST_INBOUND_BYTES;
        let raw =
            self.items(&failed, uid, if too_large { "BODY.PEEK[HEADER]" } else { "BODY.PEEK[]" }).await?.raw;
        if raw.is_empty() {
            return Err(withheld(&failed, "it sent none of its text"));
        }
        Ok(Fetched { raw, arrived: about.arrived, too_large })
    }

    async fn items(&mut self, failed: &str, uid: u32, wanted: &str) -> Result<Items, Fault> {
        let mut items = Items::default();
        self.ask(failed, &format!("UID FETCH {uid} {wanted}"), PATIENCE_FOR_A_MAIL, |line| match line {
            Response::Fetch(_, given) if given.contains(&AttributeValue::Uid(uid)) => {
                given.iter().for_each(|item| items.take(item))
            }
            _ => {}
        })
        .await?;
        Ok(items)
    }

    /// Returns its UIDVALIDITY.
    async fn open(&mut self, folder: &Folder) -> Result<u32, Fault> {
        let (failed, mut given) = (format!("it did not open the folder {}", folder.name), None);
        if let Some(session) = &mut self.session {
            session.open = None;
        }
        self.ask(&failed, &format!("EXAMINE {}", folder.quoted()), 1, |line| {
            if let Response::Data {
                outcome: Outcome { code: Some(ResponseCode::UidValidity(it)), .. }, ..
            } = line
            {
                given = Some(*it);
            }
        })
        .await?;
        let uid_validity = given.ok_or_else(|| withheld(&failed, "it gives no UIDVALIDITY"))?;
        if let Some(session) = &mut self.session {
            session.open = Some((folder.spelling.clone(), uid_validity));
        }
        Ok(uid_validity)
    }

    async fn take_session(&mut self) -> Result<Session, Fault> {
        match self.session.take() {
            Some(session) => Ok(session),
            None => in_time(self.mailbox.patience, Session::begin(&self.mailbox.server))
                .await
                .map_err(|why| Fault::NoLogin(without_tokens(&format!("{why:#}")))),
        }
    }

    /// The session is taken out meanwhile, so that one whose command was cut short is never used again.
    async fn ask(
        &mut self,
        failed: &str,
        command: &str,
        patience: u32,
        hear: impl FnMut(&Response<'_>) + Send,
    ) -> Result<(), Fault> {
        let mut session = self.take_session().await?;
        let reply = in_time(self.mailbox.patience * patience, session.ask(command, hear)).await;
        let reply = reply.map_err(|why| withheld(failed, &format!("{why:#}")))?;
        self.session = Some(session);
        match reply {
            Reply::Done => Ok(()),
            Reply::Refused(why) => Err(withheld(failed, &why)),
        }
    }
}

fn end_of(status: &[StatusAttribute]) -> Option<Cursor> {
    let (mut uid_validity, mut last_uid) = (None, None);
    for item in status {
        match item {
            StatusAttribute::UidValidity(given) => uid_validity = Some(*given),
            StatusAttribute::UidNext(next) => last_uid = next.checked_sub(1),
            _ => {}
        }
    }
    Some(Cursor { uid_validity: uid_validity?, last_uid: last_uid? })
}

/// What a FETCH has given.
#[derive(Default)]
struct Items {
    size: Option<u32>,
    arrived: Option<DateTime<Utc>>,
    raw: Vec<u8>,
}

impl Items {
    fn take(&mut self, item: &AttributeValue<'_>) {
        match item {
            AttributeValue::Rfc822Size(size) => self.size = Some(*size),
            AttributeValue::InternalDate(date) => {
                let date = DateTime::parse_from_str(date.trim(), "%d-%b-%Y %H:%M:%S %z");
                self.arrived = date.ok().map(|date| date.to_utc());
            }
            AttributeValue::BodySection { data: Some(raw), .. }
            | AttributeValue::Rfc822(Some(raw))
            | AttributeValue::Rfc822Header(Some(raw)) => self.raw = raw.to_vec(),
            _ => {}
        }
    }
}
