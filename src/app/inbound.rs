//! Mail that comes in: keeping it, telling whose it is, and answering it once.

use chrono::TimeDelta;

use super::{
    App, Caller, Error, Posted, Result, Seat,
    by_mail::{Envelope, Postmark},
    compute, desk,
};
use crate::{
    address,
    game::clock::State,
    mail::{
        MOST_INBOUND_BYTES,
        reading::{Inbound, Machine},
    },
    report::mails,
    secret,
    store::{
        Db,
        games::Game,
        inbound::{self, InboundState, Received, Unread},
        outbox, requests, seats,
    },
};

/// A mail that has stopped the reader this often goes to the tray, so that it holds up no other.
const MOST_ATTEMPTS: u32 = 3;
/// More than this from one seat is two machines answering each other.
const MOST_IN_AN_HOUR: u32 = 40;
const MOST_TRAY_CHARACTERS: usize = 100_000;
/// In a turn, a player is told of unanswered mail from this many senders, once for each, lest it loop.
const MOST_SENDERS_TOLD_OF: u32 = 5;

impl Received {
    fn set(&mut self, state: InboundState, reason: impl Into<String>) {
        (self.state, self.reason) = (state, reason.into());
    }
}

impl App {
    /// For a mail server that hands mail over itself. Once this has returned, the mail cannot be lost.
    pub async fn take_mail(&self, raw: &[u8]) -> Result<()> {
        if raw.len() > MOST_INBOUND_BYTES {
            return Err(Error::TooLarge("The mail is larger than 25 MB, so it was not taken.".to_owned()));
        }
        let mut tx = self.store.write().await?;
        inbound::keep(&mut tx, raw, self.now(), false).await?;
        Ok(tx.commit().await?)
    }

    /// Acts on every mail that is kept and not yet read, oldest first.
    pub async fn read_new_mail(&self) -> Result<()> {
        let _in_order = self.reading.lock().await;
        while inbound::has_unread(&mut *self.store.read().await?).await? {
            let mut tx = self.store.write().await?;
            let Some(mut unread) = inbound::take_unread(&mut tx).await? else { break };
            tx.commit().await?;
            let raw = std::mem::take(&mut unread.raw);
            let mail = if unread.attempts > MOST_ATTEMPTS {
                None
            } else {
                Some(compute(move || Inbound::read(&raw)).await?)
            };

            let mut tx = self.store.write().await?;
            // The command line may be reading the same mail.
            let Some(mut received) =
                inbound::get(&mut tx, &unread.id).await?.filter(|kept| kept.state == InboundState::New)
            else {
                continue;
            };
            match mail {
                Some(mail) => self.sort_mail(&mut tx, &unread, mail, &mut received).await?,
                None => {
                    received.set(InboundState::Tray, "The server could not read this mail. Its log says why.")
                }
            }
            inbound::settle(&mut tx, &received).await?;
            self.commit(tx).await?;
        }
        Ok(())
    }

    async fn sort_mail(
        &self,
        db: &mut Db,
        unread: &Unread,
        mail: Inbound,
        received: &mut Received,
    ) -> Result<()> {
        let start = |text: &str, length: usize| text.chars().take(length).collect::<String>();
        (received.sender, received.subject) = (start(&mail.from, 254), start(&mail.subject, 200));
        if let Some(machine) = &mail.machine {
            return self.sort_machine_mail(db, &mail, machine, received).await;
        }
        received.text = start(&mail.written.text, MOST_TRAY_CHARACTERS);
        let Some(answered) = outbox::named(db, &mail.tokens, &[]).await? else {
            let state = if mail.may_be_automatic { InboundState::Ignored } else { InboundState::Tray };
            received.set(state, "It has no valid token, so it answers no report.");
            return Ok(());
        };
        let Some(seat) = seats::opened_by(db, &answered.grant).await? else {
            // It is that game's secret, and the administrator may be playing there.
            received.game_id = answered.game_id;
            received.set(
                InboundState::Tray,
                "It answers mail to a player who is away, or whose seat has since passed to another address.",
            );
            return Ok(());
        };
        let caller = Caller { account: None, seats: vec![seat.id.clone()] };
        let visit = caller.visit(db, &seat.game_id).await?;
        (received.game_id, received.force_id) = (Some(seat.game_id.clone()), Some(seat.force.to_string()));

        let identity = mail.message_id.as_ref().map_or_else(
            || unread.id.clone(),
            |id| secret::hash(format!("{id}\n{}\n{}", answered.id, mail.written.text)),
        );
        let may_be_automatic = mail.may_be_automatic;
        if !address::is_same_mailbox(&mail.from, &seat.email) {
            received.set(
                InboundState::Tray,
                format!(
                    "It is not from the seat's address, {}, so it was neither acted on nor answered.",
                    seat.email
                ),
            );
        } else if inbound::is_known(db, &identity).await? {
            received.set(InboundState::Ignored, "It is a second copy.");
        } else if inbound::count_since(
            db,
            &seat.game_id,
            &seat.force,
            unread.arrived_at - TimeDelta::hours(1),
        )
        .await?
            >= MOST_IN_AN_HOUR
        {
            received.set(InboundState::Tray, format!("This seat has sent {MOST_IN_AN_HOUR} mails within the hour, so it was neither acted on nor answered."));
        } else if may_be_automatic {
            received.set(
                InboundState::Tray,
                "It has no dispatch or command, and may be an automatic reply, so it was not answered.",
            );
        } else {
            let envelope = envelope(&visit.game, &answered, unread, &mail);
            let answer = self.act_on_mail(db, &visit, &seat.force, mail, Some(envelope)).await?;
            received.identity = Some(identity);
            received.set(
                if answer.held.is_some() { InboundState::Tray } else { InboundState::Answered },
                answer.summary(),
            );
        }
        let is_unanswered = received.state == InboundState::Tray && received.identity.is_none();
        if is_unanswered && (visit.game.is_sealed() || !may_be_automatic) {
            self.tell_of_unread(db, &visit.game, &seat, received).await?;
        }
        self.tell_of_tray(db, &visit.game, &seat, received).await
    }

    /// Only the first mail in an empty tray is announced. Nobody looks in a sealed game's.
    async fn tell_of_tray(&self, db: &mut Db, game: &Game, seat: &Seat, received: &Received) -> Result<()> {
        if received.state == InboundState::Tray
            && !game.is_sealed()
            && inbound::tray_count(db, &game.id).await? == 0
        {
            let words = [
                format!("A mail for the seat of {} needs a look. {}", seat.email, received.reason),
                "It is in the tray, on the game's Mail page.".to_owned(),
            ];
            self.tell_moderators(db, game, "a mail is in your tray", &words).await?;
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
        self.mail_holder(db, &desk, mails::notice(&desk, "a mail was not acted on", &words)).await
    }

    /// A bounce can hold a whole secret report, so only its reason is shown, and only to that game's moderator.
    async fn sort_machine_mail(
        &self,
        db: &mut Db,
        mail: &Inbound,
        machine: &Machine,
        received: &mut Received,
    ) -> Result<()> {
        let about = outbox::named(db, &mail.mentions, &mail.mentions).await?;
        received.game_id = about
            .as_ref()
            .filter(|about| about.grant.seat_id.is_some())
            .and_then(|about| about.game_id.clone());
        match (machine, about) {
            (Machine::AutoReply, _) => received.set(InboundState::Ignored, "It is an automatic reply."),
            (Machine::Reaction, _) => received.set(InboundState::Ignored, "It is only an emoji reaction."),
            (Machine::Bounce(why), None) => received
                .set(InboundState::Tray, format!("It is a bounce that names no mail of this server: {why}")),
            (Machine::Bounce(why), Some(about)) => {
                outbox::mark_bounced(db, &about.id, &format!("It came back: {why}")).await?;
                self.mark_unreachable(db, &about, why).await?;
                received.set(InboundState::Ignored, format!("Mail to {} came back: {why}", about.mail.to));
            }
        }
        Ok(())
    }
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

fn envelope<'a>(game: &Game, answered: &'a Posted, unread: &Unread, mail: &Inbound) -> Envelope<'a> {
    let postmark = Postmark {
        id: unread.id.clone(),
        dated: mail.dated,
        arrived_at: unread.arrived_at,
        after: answered.mail.is_answer.then_some(answered.queued_at),
    };
    Envelope { postmark, quoted: &answered.mail.text, hold: hold(game, answered, unread) }
}

/// Why nothing in a mail may be written for the open turn, in words for its writer.
fn hold(game: &Game, answered: &Posted, unread: &Unread) -> Option<String> {
    let (turn, open) = (answered.mail.turn.unwrap_or(0), game.shown_turn);
    let deadline = game.deadline.filter(|_| game.paused_at.is_none() && game.shown_state() == State::Open);
    if unread.too_large {
        Some(
            "The mail is larger than 25 MB, so it was not read. Send it again without attachments."
                .to_owned(),
        )
    } else if answered.withdrawn {
        Some(format!(
            "It answers a report of turn {turn}, which was withdrawn when the game was rewound. The game is at turn {open}."
        ))
    } else if turn != open {
        Some(format!(
            "It answers a mail of turn {turn}, but the game is at turn {open}. Read the latest report first."
        ))
    } else if deadline.is_some_and(|deadline| unread.arrived_at > deadline) {
        Some(format!("It reached the mailbox after the deadline for turn {open}."))
    } else {
        game.require_writable(turn).err().map(|why| why.to_string())
    }
}
