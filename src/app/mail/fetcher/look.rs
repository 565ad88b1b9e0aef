//! One look through every folder of the mailbox.

use std::collections::BTreeMap;

use chrono::TimeDelta;

use super::passing_over::{FEW_TRIES, MANY_TRIES, Missing, pass_over, put_off_asking};
use crate::{
    app::base::{Result, Shared, compute},
    mail::{
        self,
        mailbox::{Connection, Cursor, Fault, Fetched, Folder, Kind},
        reading::Inbound,
    },
    store::{
        Time, games,
        inbound::{
            self,
            mailboxes::{self, Unfetched},
        },
        outbox, seats,
    },
};

/// No folder can have this name, so it stands for the list of them.
const THE_LIST: &str = "*";

pub(super) struct Look<'a> {
    shared: &'a Shared,
    connection: &'a mut Connection,
    since: Time,
    cursors: BTreeMap<String, (u32, u32)>,
    unfetched: Vec<Unfetched>,
    /// Why the look is not whole, so that no turn may close on it.
    waiting_for: Option<Fault>,
}

impl<'a> Look<'a> {
    pub async fn take(shared: &'a Shared, connection: &'a mut Connection) -> anyhow::Result<()> {
        let mut tx = shared.store.read().await?;
        let first = games::first_made(&mut tx).await?.map_or(shared.now(), |made| made.min(shared.now()));
        let (cursors, unfetched) = (mailboxes::cursors(&mut tx).await?, mailboxes::unfetched(&mut tx).await?);
        drop(tx);
        let since = first - TimeDelta::days(2);
        let mut look = Self { shared, connection, since, cursors, unfetched, waiting_for: None };

        let listed = look.connection.folders().await;
        let folders = look.settle(THE_LIST, Missing::List, listed).await?;
        let folders = folders.unwrap_or_else(|| vec![look.connection.mailbox.main_folder()]);
        for folder in &folders {
            look.empty(folder).await?;
        }
        for folder in &folders {
            look.ask_again(folder).await?;
        }
        look.waiting_for.map_or(Ok(()), |fault| Err(fault.into()))
    }

    async fn empty(&mut self, folder: &Folder) -> anyhow::Result<()> {
        let key = self.connection.mailbox.key_of(&folder.name);
        let (uid_validity, last_uid) = self.cursors.get(&key).copied().unwrap_or_default();
        let cursor = Cursor { uid_validity, last_uid };
        let places = match self.connection.new_mail(folder, cursor, self.since).await {
            Err(fault) if folder.kind == Kind::Main => {
                self.connection.hang_up();
                return Err(fault.into());
            }
            found => self.settle(&folder.name, Missing::Folder, found).await?.unwrap_or_default(),
        };
        for (index, &place) in places.iter().enumerate() {
            let record = self.record_of(&folder.name, place);
            match self.connection.fetch(folder, place).await {
                Ok(mail) => self.keep(folder, mail, &record, Some(place)).await?,
                Err(fault @ Fault::NoLogin(_)) => return Err(fault.into()),
                Err(fault) => {
                    let is_last_try = record.tries + 1 >= FEW_TRIES;
                    let is_alone = is_last_try && self.gives_others(folder, &places[index + 1..]).await;
                    let tries = if is_alone { FEW_TRIES } else { MANY_TRIES };
                    // The mail behind it waits, so that a player's mails act in their order.
                    if !self.count_try(record, Missing::Mail, tries, fault).await? {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// A server that withholds the next mails too is itself in trouble, and they are not to blame.
    async fn gives_others(&mut self, folder: &Folder, later: &[Cursor]) -> bool {
        for &place in later.iter().take(3) {
            if self.connection.fetch(folder, place).await.is_ok() {
                return true;
            }
        }
        later.is_empty()
    }

    /// For the mail that was passed over.
    async fn ask_again(&mut self, folder: &Folder) -> anyhow::Result<()> {
        let (key, now) = (self.connection.mailbox.key_of(&folder.name), self.shared.now());
        let due: Vec<Unfetched> =
            self.unfetched.iter().filter(|it| it.folder == key && it.is_due_again(now)).cloned().collect();
        for record in due {
            let place = Cursor { uid_validity: record.uid_validity, last_uid: record.uid };
            match self.connection.fetch(folder, place).await {
                Ok(mail) => self.keep(folder, mail, &record, None).await?,
                Err(_) => put_off_asking(self.shared, record).await?,
            }
        }
        Ok(())
    }

    /// Notes whether the list or a folder has come.
    async fn settle<T: Send>(
        &mut self,
        name: &str,
        missing: Missing,
        answer: std::result::Result<T, Fault>,
    ) -> anyhow::Result<Option<T>> {
        let record = self.record_of(name, Cursor::default());
        match answer {
            Ok(given) if record.tries == 0 => Ok(Some(given)),
            Ok(given) => {
                let mut tx = self.shared.store.write().await?;
                mailboxes::forget_unfetched(&mut tx, &record).await?;
                tx.commit().await?;
                Ok(Some(given))
            }
            Err(fault @ Fault::NoLogin(_)) => Err(fault.into()),
            Err(_) if record.retry_at.is_some() => Ok(None),
            Err(fault) => self.count_try(record, missing, MANY_TRIES, fault).await.map(|_| None),
        }
    }

    /// Says whether it is passed over.
    async fn count_try(
        &mut self,
        mut record: Unfetched,
        missing: Missing,
        most: u32,
        fault: Fault,
    ) -> anyhow::Result<bool> {
        record.tries += 1;
        if record.tries >= most {
            pass_over(self.shared, record, missing, &fault).await?;
            return Ok(true);
        }
        if record.tries == 2 {
            // The session may be what has gone bad.
            self.connection.hang_up();
        }
        let mut tx = self.shared.store.write().await?;
        mailboxes::save_unfetched(&mut tx, &record).await?;
        tx.commit().await?;
        self.waiting_for.get_or_insert(fault);
        Ok(false)
    }

    fn record_of(&self, name: &str, place: Cursor) -> Unfetched {
        let (folder, uid_validity, uid) =
            (self.connection.mailbox.key_of(name), place.uid_validity, place.last_uid);
        let known = self
            .unfetched
            .iter()
            .find(|it| (&it.folder, it.uid_validity, it.uid) == (&folder, uid_validity, uid));
        known.cloned().unwrap_or(Unfetched { folder, uid_validity, uid, ..Unfetched::default() })
    }

    /// The mail and the cursor are stored together, so that a crash can neither skip a mail nor keep it twice.
    async fn keep(
        &mut self,
        folder: &Folder,
        mail: Fetched,
        record: &Unfetched,
        cursor: Option<Cursor>,
    ) -> anyhow::Result<()> {
        let is_wanted = is_for_a_game(self.shared, &mail, folder.kind).await?;
        let mut tx = self.shared.store.write().await?;
        if is_wanted {
            inbound::keep(&mut tx, &mail.raw, mail.arrived.unwrap_or(self.shared.now()), mail.too_large)
                .await?;
        }
        if record.tries > 0 {
            mailboxes::forget_unfetched(&mut tx, record).await?;
        }
        if let Some(Cursor { uid_validity, last_uid }) = cursor {
            mailboxes::save_cursor(&mut tx, &record.folder, uid_validity, last_uid).await?;
        }
        Ok(tx.commit().await?)
    }
}

/// All in the main folder is, but for the server's own mail. The other folders hold spam and
/// their owner's affairs, so a mail there must show that it has to do with a game.
async fn is_for_a_game(shared: &Shared, mail: &Fetched, kind: Kind) -> Result<bool> {
    let (raw, sender) = (mail.raw.clone(), shared.settings.mail_from.email.clone());
    let read = compute(move || {
        let is_own = mail::is_own(&raw, &sender);
        (is_own, (!is_own && kind != Kind::Main).then(|| Inbound::read(&raw)))
    });
    // One that stops the reader is kept, for the tray.
    let (is_own, read) = read.await.unwrap_or((false, None));
    let Some(mail) = read else { return Ok(!is_own) };
    let mut tx = shared.store.read().await?;
    let tokens = [mail.tokens.as_slice(), &mail.mentions].concat();
    Ok(outbox::named(&mut tx, &tokens, &mail.mentions).await?.is_some()
        || kind == Kind::Spam && !seats::held(&mut tx, Some(&mail.from), &[]).await?.is_empty())
}
