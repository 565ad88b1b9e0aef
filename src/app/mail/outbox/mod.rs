//! Sending what waits in the outbox, and trying again.

mod attempts;
mod listing;
mod pictures;
mod seals;

use std::sync::Arc;

use chrono::TimeDelta;
use tokio::{sync::Mutex, task::JoinHandle};

use self::pictures::pictures_of;
use crate::{
    app::{
        base::{Error, Result, Shared, guarded},
        games::seats::Seats,
    },
    mail::{self, Failure, Inline, Mailer, Sending},
    store::{
        outbox::{self, Posted, refusals},
        sessions::Grant,
    },
};

type Drawing = JoinHandle<Result<Vec<Inline>>>;

pub struct Outbox {
    shared: Arc<Shared>,
    seats: Arc<Seats>,
    mailer: Mailer,
    /// The pictures of the mail that should go next, with its id. They are drawn while the one before is sent.
    drawn_ahead: Mutex<Option<(String, Drawing)>>,
}

impl Outbox {
    pub(in crate::app) fn new(shared: Arc<Shared>, seats: Arc<Seats>) -> Self {
        let settings = &shared.settings;
        let mailer = settings.relay.clone().map_or_else(|| Mailer::Files(settings.mail_dir()), Mailer::Smtp);
        Self { shared, seats, mailer, drawn_ahead: Mutex::default() }
    }

    /// Waits for a commit that may have queued mail.
    pub async fn next_commit(&self) {
        self.shared.mail_queued.notified().await;
    }

    /// Tries the next mail that is due, and says whether there was one.
    pub async fn send_next(&self) -> Result<bool> {
        // They are used now or never, since the ground may be changed while a mail waits.
        let ahead = self.drawn_ahead.lock().await.take();
        let Some(id) =
            outbox::next_due(&mut *self.shared.store.glance().await?, self.shared.now(), None).await?
        else {
            return Ok(false);
        };
        if self.is_at_limit().await? {
            return Ok(false);
        }
        let drawing = ahead.and_then(|(of, drawing)| (of == id).then_some(drawing));
        match guarded(self.draw_and_send(&id, drawing)).await {
            Err(fault @ Error::Internal(_)) => self.put_off(&id, &fault).await?,
            sent => sent?,
        }
        Ok(true)
    }

    /// The fault lies in this mail or its game, so the mail behind it goes first.
    async fn put_off(&self, id: &str, fault: &Error) -> Result<()> {
        tracing::error!("mail {id} cannot be made ready, and will be tried again: {}", fault.cause());
        let mut tx = self.shared.store.write().await?;
        let why = "The server could not make this mail ready. Its log says why.";
        outbox::mark_unready(&mut tx, id, why, self.shared.now() + outbox::LONGEST_WAIT).await?;
        Ok(tx.commit().await?)
    }

    /// The mail is read afresh even if it was drawn ahead, since its attempts may have been reset meanwhile.
    async fn draw_and_send(&self, id: &str, drawing: Option<Drawing>) -> Result<()> {
        let Some(posted) = outbox::get(&mut *self.shared.store.glance().await?, id).await? else {
            return Ok(());
        };
        // Started first, so that the two are drawn at once. A fault in that mail is met again in its turn.
        *self.drawn_ahead.lock().await = guarded(self.start_drawing_after(id)).await.unwrap_or_default();
        let pictures = match drawing {
            Some(drawing) => drawing.await.map_err(|why| Error::Internal(why.into()))??,
            None => pictures_of(&self.shared, &posted).await?,
        };
        self.send(&posted, pictures).await
    }

    async fn start_drawing_after(&self, id: &str) -> Result<Option<(String, Drawing)>> {
        let (mut db, shared) = (self.shared.store.glance().await?, self.shared.clone());
        let Some(next) = outbox::next_due(&mut db, shared.now(), Some(id)).await? else { return Ok(None) };
        let Some(posted) = outbox::get(&mut db, &next).await? else { return Ok(None) };
        Ok(Some((next, tokio::spawn(async move { pictures_of(&shared, &posted).await }))))
    }

    async fn send(&self, posted: &Posted, pictures: Vec<Inline>) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        // A rewind may have cancelled it while its map was drawn.
        if !outbox::is_queued(&mut tx, &posted.id).await? {
            return Ok(());
        }
        let link = &if posted.grant == Grant::default() {
            // A recruit has no account, and his page needs none.
            format!("{}{}", self.shared.settings.base_url, posted.mail.destination)
        } else {
            self.shared.make_link(&mut tx, &posted.grant, &posted.mail.destination).await?
        };
        let token = match posted.mail.turn {
            Some(_) => Some(outbox::add_reply_token(&mut tx, &posted.id).await?),
            None => None,
        };
        tx.commit().await?;

        let seat = posted.grant.seat_id.as_deref().zip(token.as_deref());
        let sending = Sending {
            id: &posted.id,
            from: &self.shared.settings.mail_from,
            link,
            replies: &self.shared.settings.replies,
            seat,
            pictures,
        };
        let sent = match mail::compose(&posted.mail, sending) {
            Ok(message) => self.mailer.send(&posted.id, &message).await,
            Err(why) => Err(Failure::Permanent(format!("{why:#}"))),
        };
        self.record_attempt(posted, sent).await
    }

    /// Whether as many mails have gone in the last minute or day as the provider will stand.
    async fn is_at_limit(&self) -> Result<bool> {
        let (a_minute, a_day) = self.shared.settings.mail_limits;
        for (limit, span) in [(a_minute, TimeDelta::minutes(1)), (a_day, TimeDelta::days(1))] {
            if limit > 0
                && outbox::sent_within(&mut *self.shared.store.read().await?, span, self.shared.now()).await?
                    >= limit
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lifts a pause, as when the server starts with settings that may have been mended.
    pub async fn resume(&self) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        outbox::resume(&mut tx).await?;
        self.shared.commit(tx).await
    }

    /// Why all mail is held, if it is.
    pub async fn hold(&self) -> Result<Option<String>> {
        let mut tx = self.shared.store.read().await?;
        let a_day = self.shared.settings.mail_limits.1;
        let is_day_spent =
            a_day > 0 && outbox::sent_within(&mut tx, TimeDelta::days(1), self.shared.now()).await? >= a_day;
        Ok(outbox::pause_reason(&mut tx)
            .await?
            .or(refusals::standing(&mut tx).await?)
            .or(is_day_spent.then(|| format!("The limit of {a_day} mails a day is reached."))))
    }
}
