//! Telling whose a mail is, and what is to become of it. Nothing here is stored.

use adjutant_rules::model::{clock::State, ids::ForceId};
use chrono::TimeDelta;

use super::player_mail::{Envelope, MailOutcome, precedence::Postmark};
use crate::{
    address,
    app::base::{Caller, Result},
    mail::reading::{Answered, Inbound, Machine},
    secret,
    store::{
        Db,
        games::Game,
        inbound::{self, InboundState, Received, Unread},
        outbox::{self, Posted},
        seats::{self, Seat},
    },
};

/// More than this from one seat is two machines answering each other.
const MOST_IN_AN_HOUR: u32 = 40;
const MOST_TRAY_CHARACTERS: usize = 100_000;

/// What must be done about a mail, besides noting its fate.
pub(super) enum FollowUp {
    Nothing,
    Bounced { about: Box<Posted>, why: String },
    ForSeat(Box<ForSeat>),
}

impl FollowUp {
    /// The force for which the mail writes.
    pub fn writer(&self) -> Option<&ForceId> {
        if let Self::ForSeat(for_seat) = self { Some(&for_seat.seat.force) } else { None }
    }
}

pub(super) struct ForSeat {
    pub game: Game,
    pub seat: Seat,
    pub outcome: Option<MailOutcome>,
    /// It gets no answer, and the seat's own address is to hear of it.
    pub is_told_of: bool,
}

/// The server's mail that a player answers, or that a machine mentions.
pub(super) async fn mail_named_in(db: &mut Db, mail: &Inbound) -> Result<Option<Posted>> {
    Ok(match mail.machine {
        Some(_) => outbox::named(db, &mail.mentions, &mail.mentions).await?,
        None => outbox::named(db, &mail.tokens, &[]).await?,
    })
}

pub(super) async fn sort_mail(
    db: &mut Db,
    unread: &Unread,
    mail: &Inbound,
    received: &mut Received,
) -> Result<FollowUp> {
    let start = |text: &str, length: usize| text.chars().take(length).collect::<String>();
    (received.sender, received.subject) = (start(&mail.from, 254), start(&mail.subject, 200));
    let named = mail_named_in(db, mail).await?;
    if let Some(machine) = &mail.machine {
        return Ok(sort_machine_mail(machine, named, received));
    }
    received.text = start(&mail.written.text, MOST_TRAY_CHARACTERS);
    let Some(answered) = named else {
        let state = if mail.may_be_automatic { InboundState::Ignored } else { InboundState::Tray };
        received.set(state, "It has no valid token, so it answers no report.");
        return Ok(FollowUp::Nothing);
    };
    let Some(seat) = seats::opened_by(db, &answered.grant).await? else {
        // It is that game's secret, and the administrator may be playing there.
        received.game_id = answered.game_id;
        received.set(
            InboundState::Tray,
            "It answers mail to a player who is away, or whose seat has since passed to another address.",
        );
        return Ok(FollowUp::Nothing);
    };
    let caller = Caller { account: None, seats: vec![seat.id.clone()] };
    let visit = caller.visit(db, &seat.game_id).await?;
    (received.game_id, received.force_id) = (Some(seat.game_id.clone()), Some(seat.force.to_string()));

    let identity = mail.message_id.as_ref().map_or_else(
        || unread.id.clone(),
        |id| secret::hash(format!("{id}\n{}\n{}", answered.id, mail.written.text)),
    );
    let (may_be_automatic, mut outcome) = (mail.may_be_automatic, None);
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
    } else if inbound::count_since(db, &seat.game_id, &seat.force, unread.arrived_at - TimeDelta::hours(1))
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
        let envelope = envelope(&visit.game, &answered, unread, mail);
        let answer = &outcome
            .insert(MailOutcome::work_out(db, &visit, &seat.force, mail, Some(envelope)).await?)
            .answer;
        received.identity = Some(identity);
        received.set(
            if answer.held.is_some() { InboundState::Tray } else { InboundState::Answered },
            answer.summary(),
        );
    }
    let is_unanswered = received.state == InboundState::Tray && received.identity.is_none();
    let is_told_of = is_unanswered && (visit.game.is_sealed() || !may_be_automatic);
    Ok(FollowUp::ForSeat(Box::new(ForSeat { game: visit.game, seat, outcome, is_told_of })))
}

/// A bounce can hold a whole secret report, so only its reason is shown, and only to that game's moderator.
fn sort_machine_mail(machine: &Machine, about: Option<Posted>, received: &mut Received) -> FollowUp {
    received.game_id =
        about.as_ref().filter(|about| about.grant.seat_id.is_some()).and_then(|about| about.game_id.clone());
    match (machine, about) {
        (Machine::AutoReply, _) => received.set(InboundState::Ignored, "It is an automatic reply."),
        (Machine::Reaction, _) => received.set(InboundState::Ignored, "It is only an emoji reaction."),
        (Machine::Bounce(why), None) => received
            .set(InboundState::Tray, format!("It is a bounce that names no mail of this server: {why}")),
        (Machine::Bounce(why), Some(about)) => {
            received.set(InboundState::Ignored, format!("Mail to {} came back: {why}", about.mail.to));
            return FollowUp::Bounced { about: Box::new(about), why: why.clone() };
        }
    }
    FollowUp::Nothing
}

fn envelope<'a>(game: &Game, answered: &'a Posted, unread: &Unread, mail: &Inbound) -> Envelope<'a> {
    let postmark = Postmark {
        id: unread.id.clone(),
        dated: mail.dated,
        arrived_at: unread.arrived_at,
        after: answered.mail.is_answer.then_some(answered.queued_at),
    };
    let quoted = Answered { text: &answered.mail.text, html: &answered.mail.html };
    Envelope { postmark, quoted, hold: hold(game, answered, unread) }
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
            "It answers a report of turn {turn}, which was withdrawn when the game was rewound. The game is at turn {open}. Reply to the latest mail instead."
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
