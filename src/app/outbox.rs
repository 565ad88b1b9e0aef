//! Sending what waits in the outbox, and trying again.

use chrono::TimeDelta;

use super::{App, Caller, Error, MailState, Posted, Result, Seating, guarded, tray::require_reader};
use crate::{
    mail::{self, Failure, Sending},
    store::{Db, Time, games, outbox, seats},
};

/// Seconds until the next try: soon at first, then every half hour (RFC 5321, section 4.5.4.1).
const WAITS: [i64; 7] = [2, 5, 15, 60, 300, 900, 1800];
const GIVE_UP_AFTER: TimeDelta = TimeDelta::days(5);
const AFTER_A_FAULT: TimeDelta = TimeDelta::minutes(30);
const SENDER_PAUSE: TimeDelta = TimeDelta::minutes(30);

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
        outbox::mark_failed(&mut tx, id, why, Some(self.now() + AFTER_A_FAULT)).await?;
        Ok(tx.commit().await?)
    }

    async fn send_mail(&self, id: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let Some(posted) = outbox::get(&mut tx, id).await?.filter(|posted| posted.state == MailState::Queued)
        else {
            return Ok(());
        };
        let link = &self.make_link(&mut tx, &posted.grant, &posted.mail.destination).await?;
        let token = match posted.mail.turn {
            Some(_) => Some(outbox::add_reply_token(&mut tx, &posted.id).await?),
            None => None,
        };
        tx.commit().await?;

        let (seat, pictures) =
            (posted.grant.seat_id.as_deref().zip(token.as_deref()), self.pictures_of(&posted).await?);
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
                && outbox::sent_since(&mut *self.store.read().await?, self.now() - span).await? >= limit
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Marks the seat that a mail did not reach, and tells the moderator unless it was marked already.
    pub(super) async fn mark_unreachable(&self, db: &mut Db, posted: &Posted, why: &str) -> Result<()> {
        let Some(seat) = seats::opened_by(db, &posted.grant).await? else {
            return Ok(());
        };
        seats::set_trouble(db, &seat.id, Some(why)).await?;
        let game = games::get(db, &seat.game_id).await?.ok_or(Error::NotFound)?;
        // Every player gets a report. Any other mail would tell a host what this one has been doing.
        if game.is_sealed() && posted.mail.report_turn.is_some() {
            let words = [format!(
                "A report did not reach {}. Ask him for another address, and give it to his seat.",
                seat.email
            )];
            self.tell_host(db, &game, &format!("mail to {} has failed", seat.email), &words).await?;
        } else if seat.trouble.is_none() {
            let words = [
                format!("Mail to {} does not arrive: {why}", seat.email),
                "Mend the address and send it again, on the game's Mail page.".to_owned(),
            ];
            self.tell_moderators(db, &game, &format!("mail to {} has failed", seat.email), &words).await?;
        }
        Ok(())
    }

    async fn record_attempt(&self, posted: &Posted, sent: std::result::Result<(), Failure>) -> Result<()> {
        let (id, now) = (&posted.id, self.now());
        let soon = now + TimeDelta::seconds(WAITS[(posted.attempts as usize).min(WAITS.len() - 1)]);
        let retry: Option<Time> = (now < posted.queued_at + GIVE_UP_AFTER).then_some(soon);
        let mut tx = self.store.write().await?;
        outbox::resume(&mut tx).await?;
        match &sent {
            Err(Failure::Permanent(why)) => self.mark_unreachable(&mut tx, posted, why).await?,
            Err(Failure::Temporary(why) | Failure::Unreachable(why)) if retry.is_none() => {
                self.mark_unreachable(&mut tx, posted, why).await?
            }
            _ => {}
        }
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
        let mut tx = self.store.read().await?;
        let a_day = self.settings.mail_limits.1;
        let is_day_spent =
            a_day > 0 && outbox::sent_since(&mut tx, self.now() - TimeDelta::days(1)).await? >= a_day;
        Ok(outbox::pause_reason(&mut tx)
            .await?
            .or(is_day_spent.then(|| format!("The limit of {a_day} mails a day is reached."))))
    }

    /// The mail to one game's seats, for its moderator; with no game, all mail, for an administrator.
    pub async fn recent_mail(&self, caller: &Caller, game: Option<&str>) -> Result<Vec<Posted>> {
        let mut tx = self.store.read().await?;
        require_reader(&mut tx, caller, game).await?;
        // Even a subject tells who has written. Mail that goes to files has no other way to its reader.
        Ok(outbox::recent(&mut tx, game, self.settings.relay.is_none()).await?)
    }

    /// A mail that went to a file, with its text. Mail that left by SMTP is its reader's alone.
    pub async fn filed_mail(&self, caller: &Caller, id: &str) -> Result<(Posted, String)> {
        caller.require(self.settings.relay.is_none())?;
        let posted = own_mail(&mut *self.store.read().await?, caller, id).await?;
        let text = mail::read_file(&self.settings.mail_dir(), &posted.id).await.ok_or(Error::NotFound)?;
        Ok((posted, text))
    }

    /// With another address for its seat, the latest report goes there instead. Says whether that was so.
    pub async fn send_mail_again(&self, caller: &Caller, id: &str, email: Option<String>) -> Result<bool> {
        let mut tx = self.store.write().await?;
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
