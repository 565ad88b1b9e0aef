//! Sending what waits in the outbox, and trying again.

use chrono::TimeDelta;

use super::{App, Caller, Error, Posted, Result, compute};
use crate::{
    mail::{self, Failure, Inline},
    report::mails::MAP_PICTURE,
    store::{Db, Time, games, notes, outbox},
};

/// Seconds until the next try: soon at first, then every half hour (RFC 5321, section 4.5.4.1).
const WAITS: [i64; 7] = [2, 5, 15, 60, 300, 900, 1800];
const GIVE_UP_AFTER: TimeDelta = TimeDelta::days(5);
const SENDER_PAUSE: TimeDelta = TimeDelta::minutes(30);

impl App {
    /// Tries the next mail that is due, and says whether there was one.
    pub async fn send_next_mail(&self) -> Result<bool> {
        let Some(posted) = outbox::next_due(&mut *self.store.read().await?, self.now()).await? else {
            return Ok(false);
        };
        let mut tx = self.store.write().await?;
        let link = self.make_link(&mut tx, &posted.grant, &posted.mail.destination).await?;
        tx.commit().await?;

        let pictures = self.pictures_of(&posted).await?;
        let sent = match mail::compose(&posted.id, &posted.mail, &self.settings.mail_from, &link, pictures) {
            Ok(message) => self.mailer.send(&posted.id, &message).await,
            Err(why) => Err(Failure::Permanent(format!("{why:#}"))),
        };
        self.record_attempt(&posted, sent).await?;
        Ok(true)
    }

    /// A map that cannot be drawn is left out: the report matters more.
    async fn pictures_of(&self, posted: &Posted) -> Result<Vec<Inline>> {
        let (Some(game), Some(chart)) = (&posted.game_id, posted.mail.chart.clone()) else {
            return Ok(Vec::new());
        };
        let mut tx = self.store.read().await?;
        let mut pictures = Vec::new();
        for id in &posted.mail.pictures {
            let picture = notes::picture(&mut tx, game, id).await?;
            pictures.extend(picture.map(|picture| Inline {
                id: id.clone(),
                media_type: picture.media_type,
                bytes: picture.bytes,
            }));
        }
        let map = games::battle(&mut tx, game).await?.map;
        drop(tx);
        match compute(move || chart.picture(&map)).await.unwrap_or_else(|why| Err(why.into())) {
            Ok(bytes) => pictures.push(Inline {
                id: MAP_PICTURE.to_owned(),
                media_type: "image/png".to_owned(),
                bytes,
            }),
            Err(why) => tracing::warn!("a report's map could not be drawn: {why:#}"),
        }
        Ok(pictures)
    }

    async fn record_attempt(&self, posted: &Posted, sent: std::result::Result<(), Failure>) -> Result<()> {
        let (id, now) = (&posted.id, self.now());
        let soon = now + TimeDelta::seconds(WAITS[(posted.attempts as usize).min(WAITS.len() - 1)]);
        let retry: Option<Time> = (now < posted.queued_at + GIVE_UP_AFTER).then_some(soon);
        let mut tx = self.store.write().await?;
        outbox::resume(&mut tx).await?;
        match sent {
            Ok(()) => outbox::mark_sent(&mut tx, id, now).await?,
            Err(Failure::Temporary(why)) => outbox::mark_failed(&mut tx, id, &why, retry).await?,
            Err(Failure::Permanent(why)) => outbox::mark_failed(&mut tx, id, &why, None).await?,
            Err(Failure::Unreachable(why)) => {
                tracing::warn!("mail cannot be sent for now: {why}");
                outbox::mark_failed(&mut tx, id, &why, retry).await?;
                outbox::pause(&mut tx, &why, soon).await?;
            }
            // It is not the player's fault, so his mail waits however long the mending takes.
            Err(Failure::Sender(why)) => {
                tracing::error!("all mail is held, because the mail server refuses the sender: {why}");
                outbox::mark_failed(&mut tx, id, &why, Some(now)).await?;
                outbox::pause(&mut tx, &why, now + SENDER_PAUSE).await?;
            }
        }
        Ok(tx.commit().await?)
    }

    /// Lifts a pause, as when the server starts with settings that may have been mended.
    pub async fn resume_mail(&self) -> Result<()> {
        let mut tx = self.store.write().await?;
        outbox::resume(&mut tx).await?;
        self.commit(tx).await
    }

    /// Why all mail is held, if it is.
    pub async fn mail_hold(&self) -> Result<Option<String>> {
        Ok(outbox::pause_reason(&mut *self.store.read().await?).await?)
    }

    /// The mail to one game's seats, for its moderator; with no game, all mail, for an administrator.
    pub async fn recent_mail(&self, caller: &Caller, game: Option<&str>) -> Result<Vec<Posted>> {
        let mut tx = self.store.read().await?;
        match game {
            Some(game) => drop(caller.moderate(&mut tx, game).await?),
            None => caller.require(caller.is_admin())?,
        }
        Ok(outbox::recent(&mut tx, game).await?)
    }

    /// A mail that went to a file, with its text. Mail that left by SMTP is its reader's alone.
    pub async fn filed_mail(&self, caller: &Caller, id: &str) -> Result<(Posted, String)> {
        let posted = own_mail(&mut *self.store.read().await?, caller, id).await?;
        let text = mail::read_file(&self.settings.mail_dir(), &posted.id).await.ok_or(Error::NotFound)?;
        Ok((posted, text))
    }

    pub async fn send_mail_again(&self, caller: &Caller, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        own_mail(&mut tx, caller, id).await?;
        outbox::send_again(&mut tx, id, self.now()).await?;
        outbox::resume(&mut tx).await?;
        self.commit(tx).await
    }
}

/// An administrator may handle any mail, and a moderator that to his own game's seats.
async fn own_mail(db: &mut Db, caller: &Caller, id: &str) -> Result<Posted> {
    caller.require(true)?;
    let posted = outbox::get(db, id).await?.ok_or(Error::NotFound)?;
    match posted.game_id.as_ref().filter(|_| posted.grant.seat_id.is_some()) {
        Some(game) if !caller.is_admin() => drop(caller.moderate(db, game).await?),
        _ => caller.require(caller.is_admin())?,
    }
    Ok(posted)
}
