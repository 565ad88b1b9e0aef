//! What the mailbox keeps withholding is passed over in the end, or it would stop every schedule for good.

use chrono::TimeDelta;

use crate::{
    app::base::{Result, Shared, post::notices::Notice},
    mail::mailbox::Fault,
    store::{
        Time,
        inbound::mailboxes::{self, Unfetched},
    },
};

/// For one mail of a server that is otherwise well.
pub(super) const FEW_TRIES: u32 = 5;
/// For what looks like an outage: a folder, or one mail after another.
pub(super) const MANY_TRIES: u32 = 30;
/// A mail that was passed over is still asked for, for about two days.
const MOST_TRIES: u32 = 80;
const LONGEST_WAIT: TimeDelta = TimeDelta::hours(1);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Missing {
    Mail,
    Folder,
    List,
}

impl Unfetched {
    /// A time further off than any wait was set by a clock that ran ahead.
    pub(super) fn is_due_again(&self, now: Time) -> bool {
        let is_time = self.retry_at.is_some_and(|time| time <= now || time > now + LONGEST_WAIT);
        is_time && self.uid > 0 && self.tries < MOST_TRIES
    }
}

pub(super) async fn pass_over(
    shared: &Shared,
    mut record: Unfetched,
    missing: Missing,
    fault: &Fault,
) -> Result<()> {
    let (subject, advice) = match missing {
        Missing::Mail => (
            "a mail could not be fetched",
            "If it holds a player's orders, they have not been read. Find it in the mailbox yourself, \
             and have his moderator paste it on the game's Mail page.",
        ),
        Missing::Folder => (
            "a folder could not be read",
            "Orders that are filed there are not read. Look in it yourself, and move any to the inbox.",
        ),
        Missing::List => (
            "the folders could not be listed",
            "Orders that are filed as spam, or in any other folder, are not read. Look for them yourself, \
             and move any to the inbox.",
        ),
    };
    let words = [
        format!(
            "The mailbox was asked {} times, and {}.",
            record.tries,
            fault.to_string().trim_end_matches('.')
        ),
        "It has been passed over, so that turns can close. The server will go on asking for it.".to_owned(),
        advice.to_owned(),
    ];
    tracing::error!("{subject}, and is passed over: {fault}");
    record.retry_at = Some(shared.now());
    let mut tx = shared.store.write().await?;
    mailboxes::save_unfetched(&mut tx, &record).await?;
    if missing == Missing::Mail {
        mailboxes::save_cursor(&mut tx, &record.folder, record.uid_validity, record.uid).await?;
    }
    mailboxes::put_in_tray(&mut tx, &record, subject, &words.join(" "), shared.now()).await?;
    shared.post.tell_administrators(&mut tx, Notice::new(subject, &words)).await?;
    shared.commit(tx).await
}

/// Ever more seldom.
pub(super) async fn put_off_asking(shared: &Shared, mut record: Unfetched) -> Result<()> {
    record.tries += 1;
    let wait = TimeDelta::seconds(1 << record.tries.saturating_sub(FEW_TRIES).min(12));
    record.retry_at = Some(shared.now() + wait.min(LONGEST_WAIT));
    let mut tx = shared.store.write().await?;
    mailboxes::save_unfetched(&mut tx, &record).await?;
    Ok(tx.commit().await?)
}
