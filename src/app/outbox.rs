//! Sending what waits in the outbox, and trying again.

mod attempts;

use chrono::TimeDelta;

use super::{App, Caller, Error, MailState, Posted, Result, Seating, guarded, tray::require_reader};
use crate::{
    mail::{self, Failure, Sending},
    store::{
        Db,
        outbox::{self, refusals},
        seats,
    },
};

impl App {
    /// Tries the next mail that is due, and says whether there was one.
    pub async fn send_next_mail(&self) -> Result<bool> {
        let Some(id) = outbox::next_due(&mut *self.store.glance().await?, self.now()).await? else {
            return Ok(false);
        };
        if self.is_at_limit().await? {
            return Ok(false);
        }
        match guarded(self.send_mail(&id)).await {
            Err(fault @ Error::Internal(_)) => self.put_off(&id, &fault).await?,
            sent => sent?,
        }
        Ok(true)
    }

    /// The fault lies in this mail or its game, so the mail behind it goes first.
    async fn put_off(&self, id: &str, fault: &Error) -> Result<()> {
        tracing::error!("mail {id} cannot be made ready, and will be tried again: {}", fault.cause());
        let mut tx = self.store.write().await?;
        let why = "The server could not make this mail ready. Its log says why.";
        outbox::mark_unready(&mut tx, id, why, self.now() + outbox::LONGEST_WAIT).await?;
        Ok(tx.commit().await?)
    }

    async fn send_mail(&self, id: &str) -> Result<()> {
        let Some(posted) = outbox::get(&mut *self.store.glance().await?, id).await? else { return Ok(()) };
        let pictures = self.pictures_of(&posted).await?;
        let mut tx = self.store.write().await?;
        // A rewind may have cancelled it while its map was drawn.
        if !outbox::is_queued(&mut tx, id).await? {
            return Ok(());
        }
        let link = &self.make_link(&mut tx, &posted.grant, &posted.mail.destination).await?;
        let token = match posted.mail.turn {
            Some(_) => Some(outbox::add_reply_token(&mut tx, &posted.id).await?),
            None => None,
        };
        tx.commit().await?;

        let seat = posted.grant.seat_id.as_deref().zip(token.as_deref());
        let sending = Sending {
            id: &posted.id,
            from: &self.settings.mail_from,
            link,
            replies: &self.settings.replies,
            seat,
            pictures,
        };
        let sent = match mail::compose(&posted.mail, sending) {
            Ok(message) => self.mailer.send(&posted.id, &message).await,
            Err(why) => Err(Failure::Permanent(format!("{why:#}"))),
        };
        self.record_attempt(&posted, sent).await
    }

    /// Whether as many mails have gone in the last minute or day as the provider will stand.
    async fn is_at_limit(&self) -> Result<bool> {
        let (a_minute, a_day) = self.settings.mail_limits;
        for (limit, span) in [(a_minute, TimeDelta::minutes(1)), (a_day, TimeDelta::days(1))] {
            if limit > 0
                && outbox::sent_within(&mut *self.store.read().await?, span, self.now()).await? >= limit
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lifts a pause, as when the server starts with settings that may have been mended.
    pub async fn resume_mail(&self) -> Result<()> {
        let mut tx = self.store.write().await?;
        outbox::resume(&mut tx).await?;
        self.commit(tx).await
    }

    /// Why all mail is held, if it is.
    pub async fn mail_hold(&self) -> Result<Option<String>> {
        let mut tx = self.store.read().await?;
        let a_day = self.settings.mail_limits.1;
        let is_day_spent =
            a_day > 0 && outbox::sent_within(&mut tx, TimeDelta::days(1), self.now()).await? >= a_day;
        Ok(outbox::pause_reason(&mut tx)
            .await?
            .or(refusals::standing(&mut tx).await?)
            .or(is_day_spent.then(|| format!("The limit of {a_day} mails a day is reached."))))
    }

    /// The mail to one game's seats, for its moderator; with no game, all mail, for an administrator.
    pub async fn recent_mail(&self, caller: &Caller, game: Option<&str>) -> Result<Vec<Posted>> {
        let mut tx = self.store.read().await?;
        require_reader(&mut tx, caller, game).await?;
        // Even a subject tells who has written. Mail that goes to files has no other way to its reader.
        Ok(outbox::recent(&mut tx, game, self.settings.relay.is_none(), caller.address()).await?)
    }

    /// A mail that went to a file, with its text. Mail that left by SMTP is its reader's alone.
    pub async fn filed_mail(&self, caller: &Caller, id: &str) -> Result<(Posted, String)> {
        caller.require(self.settings.relay.is_none())?;
        let mut tx = self.store.read().await?;
        let posted = own_mail(&mut tx, caller, id).await?;
        caller.respect_seals(&mut tx, &posted).await?;
        drop(tx);
        let text = mail::read_file(&self.settings.mail_dir(), &posted.id).await.ok_or(Error::NotFound)?;
        Ok((posted, text))
    }

    /// With another address for its seat, the latest report goes there instead. Says whether that was so.
    pub async fn send_mail_again(&self, caller: &Caller, id: &str, email: Option<String>) -> Result<bool> {
        let game = own_mail(&mut *self.store.read().await?, caller, id).await?.game_id;
        let mut tx = self.write_in(&game.unwrap_or_default()).await?;
        let posted = own_mail(&mut tx, caller, id).await?;
        let seat = seats::opened_by(&mut tx, &posted.grant).await?;
        if posted.withdrawn || seat.is_none() && posted.grant.seat_id.is_some() {
            return Err(Error::conflict(
                "That mail is out of date: its turn was rewound, or its seat has another address.",
            ));
        }
        let email = email.filter(|email| !email.eq_ignore_ascii_case(&posted.mail.to));
        if let Some((seat, email)) = seat.as_ref().zip(email) {
            let game = caller.moderate(&mut tx, &seat.game_id).await?;
            self.change_seat(&mut tx, &game, &seat.force, Seating::Readdress(email)).await?;
            return self.commit(tx).await.map(|()| true);
        }
        super::mailing::require_leave()?;
        if let Some(seat) = seat {
            seats::set_trouble(&mut tx, &seat.id, None).await?;
        }
        if posted.state == MailState::Sent {
            // A copy, since a mailbox drops a Message-ID that it has already seen.
            outbox::queue(&mut tx, posted.game_id.as_deref(), &posted.grant, &posted.mail, self.now())
                .await?;
        } else {
            outbox::send_again(&mut tx, id, self.now()).await?;
            outbox::resume(&mut tx).await?;
        }
        self.commit(tx).await.map(|()| false)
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
