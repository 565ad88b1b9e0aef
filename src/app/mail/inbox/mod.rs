//! Mail that comes in: keeping it, telling whose it is, and answering it once.

mod player_mail;
mod sorting;
pub(super) mod tray;

use std::sync::Arc;

use sorting::{FollowUp, ForSeat, sort_mail};
use tokio::sync::Mutex;

use self::sorting::mail_named_in;
use super::unreachable::mark_unreachable;
use crate::{
    app::base::{Error, Result, Shared, compute, desk, post::notices::Notice},
    mail::{MOST_INBOUND_BYTES, reading::Inbound},
    report::mails,
    store::{
        Db,
        games::Game,
        inbound::{self, InboundState, Received, Unread},
        outbox, requests,
        seats::Seat,
    },
};

pub struct Inbox {
    shared: Arc<Shared>,
    /// Held while mail is read, so that a player's mails act in the order in which they came.
    reading: Mutex<()>,
}

/// A mail that has stopped the reader this often goes to the tray, so that it holds up no other.
const MOST_ATTEMPTS: u32 = 3;
/// In a turn, a player is told of unanswered mail from this many senders, once for each, lest it loop.
const MOST_SENDERS_TOLD_OF: u32 = 5;

impl Received {
    fn set(&mut self, state: InboundState, reason: impl Into<String>) {
        (self.state, self.reason) = (state, reason.into());
    }
}

impl Inbox {
    pub(in crate::app) fn new(shared: Arc<Shared>) -> Self {
        Self { shared, reading: Mutex::default() }
    }

    /// For a mail server that hands mail over itself. Once this has returned, the mail cannot be lost.
    pub async fn take(&self, raw: &[u8]) -> Result<()> {
        if raw.len() > MOST_INBOUND_BYTES {
            return Err(Error::TooLarge("The mail is larger than 25 MB, so it was not taken.".to_owned()));
        }
        let mut tx = self.shared.store.write().await?;
        inbound::keep(&mut tx, raw, self.shared.now(), false).await?;
        Ok(tx.commit().await?)
    }

    /// Acts on every mail that is kept and not yet read, oldest first.
    pub async fn read_new(&self) -> Result<()> {
        let _in_order = self.reading.lock().await;
        while inbound::has_unread(&mut *self.shared.store.read().await?).await? {
            let mut tx = self.shared.store.write().await?;
            let Some(mut unread) = inbound::take_unread(&mut tx).await? else { break };
            tx.commit().await?;
            let raw = std::mem::take(&mut unread.raw);
            if unread.attempts > MOST_ATTEMPTS {
                self.give_up_on(&unread).await?;
            } else {
                self.settle_mail(&unread, &compute(move || Inbound::read(&raw)).await?).await?;
            }
        }
        Ok(())
    }

    async fn give_up_on(&self, unread: &Unread) -> Result<()> {
        let mut tx = self.shared.store.write().await?;
        if let Some(mut received) = still_new(&mut tx, unread).await? {
            received.set(InboundState::Tray, "The server could not read this mail. Its log says why.");
            inbound::settle(&mut tx, &received).await?;
        }
        self.shared.commit(tx).await
    }

    async fn settle_mail(&self, unread: &Unread, mail: &Inbound) -> Result<()> {
        // Only to know whose turn to wait for. What decides is read again from each snapshot.
        let named = mail_named_in(&mut *self.shared.store.read().await?, mail).await?;
        let game = named.and_then(|posted| posted.game_id).unwrap_or_default();
        let mut change = self.shared.change(&game).await;
        loop {
            let mut snapshot = change.read().await?;
            let Some(mut received) = still_new(&mut snapshot, unread).await? else { return Ok(()) };
            let follow_up = sort_mail(&mut snapshot, unread, mail, &mut received).await?;
            let Some(mut tx) = change.write_for(snapshot, follow_up.writer()).await? else { continue };
            if still_new(&mut tx, unread).await?.is_some() {
                self.follow_up(&mut tx, follow_up, &received).await?;
                inbound::settle(&mut tx, &received).await?;
            }
            return self.shared.commit(tx).await;
        }
    }

    async fn follow_up(&self, db: &mut Db, follow_up: FollowUp, received: &Received) -> Result<()> {
        match follow_up {
            FollowUp::Nothing => Ok(()),
            FollowUp::Bounced { about, why } => {
                outbox::mark_bounced(db, &about.id, &format!("It came back: {why}")).await?;
                mark_unreachable(&self.shared.post, db, &about, &why).await
            }
            FollowUp::ForSeat(for_seat) => {
                let ForSeat { game, seat, outcome, is_told_of } = *for_seat;
                if let Some(outcome) = outcome {
                    outcome.store(&self.shared, db).await?;
                }
                if is_told_of {
                    self.tell_of_unread(db, &game, &seat, received).await?;
                }
                self.tell_of_tray(db, &game, &seat, received).await
            }
        }
    }

    /// Only the first mail in an empty tray is announced. Nobody looks in a sealed game's.
    async fn tell_of_tray(&self, db: &mut Db, game: &Game, seat: &Seat, received: &Received) -> Result<()> {
        if received.state == InboundState::Tray
            && !game.is_sealed()
            && inbound::tray_count(db, &game.id).await? == 0
        {
            let reason = match received.identity {
                Some(_) => format!("He was told: {}", received.reason),
                None => received.reason.clone(),
            };
            let words = [
                format!("A mail for the seat of {} needs a look. {reason}", seat.email),
                "It is in the tray, on the game's Mail page.".to_owned(),
            ];
            self.shared.post.tell_moderators(db, game, Notice::new("a mail is in your tray", &words)).await?;
        }
        Ok(())
    }

    /// Tells the seat's own address of a mail that got no answer. Its sender may be anybody, so its words are not quoted.
    async fn tell_of_unread(&self, db: &mut Db, game: &Game, seat: &Seat, received: &Received) -> Result<()> {
        if !is_first_from(db, game, seat, &received.sender).await? {
            return Ok(());
        }
        let advice = if game.is_sealed() {
            "The game is sealed, so no moderator will read it. If it was yours, write at your desk instead."
        } else {
            "The moderator has it. If it was yours, write at your desk instead, or ask him to enter it for you."
        };
        let words = [
            format!("A mail from {} came for your seat. {}", received.sender, received.reason),
            advice.to_owned(),
        ];
        let desk = desk::load(db, game, &seat.force).await?;
        self.shared.post.mail_holder(db, &desk, mails::notice(&desk, "a mail was not acted on", &words)).await
    }
}

/// The command line may be reading the same mail.
async fn still_new(db: &mut Db, unread: &Unread) -> Result<Option<Received>> {
    Ok(inbound::get(db, &unread.id).await?.filter(|kept| kept.state == InboundState::New))
}

/// Notes the sender, unless he or too many others have been noted this turn.
async fn is_first_from(db: &mut Db, game: &Game, seat: &Seat, sender: &str) -> Result<bool> {
    for place in 1..=MOST_SENDERS_TOLD_OF {
        let key = format!("unread/{}/{}/{place}", seat.id, game.shown_turn);
        match requests::earlier(db, &key).await? {
            Some((noted, _)) if noted == sender => break,
            Some(_) => {}
            None => {
                requests::record(db, &key, sender, "").await?;
                return Ok(true);
            }
        }
    }
    Ok(false)
}
