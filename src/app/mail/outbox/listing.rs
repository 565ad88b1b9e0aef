//! The mail that has gone or waits, as a moderator or an administrator sees it and sends it again.

use super::Outbox;
use crate::{
    app::{
        base::{Caller, Error, Result, mail_limit},
        games::seats::life::Seating,
        mail::inbox::tray::require_reader,
    },
    mail,
    store::{
        Db,
        outbox::{self, MailState, Posted},
        seats,
    },
};

impl Outbox {
    /// The mail to one game's seats, for its moderator; with no game, all mail, for an administrator.
    pub async fn recent(&self, caller: &Caller, game: Option<&str>) -> Result<Vec<Posted>> {
        let mut tx = self.shared.store.read().await?;
        require_reader(&mut tx, caller, game).await?;
        // Even a subject tells who has written. Mail that goes to files has no other way to its reader.
        Ok(outbox::recent(&mut tx, game, self.shared.settings.relay.is_none(), caller.address()).await?)
    }

    /// A mail that went to a file, with its text. Mail that left by SMTP is its reader's alone.
    pub async fn filed(&self, caller: &Caller, id: &str) -> Result<(Posted, String)> {
        caller.require(self.shared.settings.relay.is_none())?;
        let mut tx = self.shared.store.read().await?;
        let posted = own_mail(&mut tx, caller, id).await?;
        caller.respect_seals(&mut tx, &posted).await?;
        drop(tx);
        let text =
            mail::read_file(&self.shared.settings.mail_dir(), &posted.id).await.ok_or(Error::NotFound)?;
        Ok((posted, text))
    }

    /// With another address for its seat, the latest report goes there instead. Says whether that was so.
    pub async fn send_again(&self, caller: &Caller, id: &str, email: Option<String>) -> Result<bool> {
        let game = own_mail(&mut *self.shared.store.read().await?, caller, id).await?.game_id;
        let mut tx = self.shared.write_in(&game.unwrap_or_default()).await?;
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
            self.seats.change_one(&mut tx, &game, &seat.force, Seating::Readdress(email)).await?;
            return self.shared.commit(tx).await.map(|()| true);
        }
        mail_limit::require_allowance()?;
        if let Some(seat) = seat {
            seats::set_trouble(&mut tx, &seat.id, None).await?;
        }
        if posted.state == MailState::Sent {
            // A copy, since a mailbox drops a Message-ID that it has already seen.
            outbox::queue(&mut tx, posted.game_id.as_deref(), &posted.grant, &posted.mail, self.shared.now())
                .await?;
        } else {
            outbox::send_again(&mut tx, id, self.shared.now()).await?;
            outbox::resume(&mut tx).await?;
        }
        self.shared.commit(tx).await.map(|()| false)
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
