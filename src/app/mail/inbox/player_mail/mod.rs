//! Doing what a player's mail asks, by the same steps as his desk, and telling him what came of it.

mod conduct;
mod dispatches;
mod doubts;
mod names;
pub(super) mod precedence;
mod quoting;
mod requests;
mod route;
mod secretary;
mod sifting;
mod steps;

use adjutant_rules::model::ids::ForceId;
use precedence::{Postmark, Precedence};

use self::secretary::Secretary;
use crate::{
    app::{
        base::{Field, Result, Shared, access::Visit, desk, route_cache},
        play::submission::Submission,
    },
    mail::reading::{Answered, Inbound},
    report::{
        Desk,
        mails::{Answer, Body},
    },
    store::{Db, deliveries, inbound, inbound::Changes},
};

/// What is known of a mail that came by the post, and not of one that a moderator pastes.
pub struct Envelope<'a> {
    pub postmark: Postmark,
    pub quoted: Answered<'a>,
    /// Why it cannot write for the open turn.
    pub hold: Option<String>,
}

/// All that a mail does, with nothing stored yet.
pub struct MailOutcome {
    pub answer: Answer,
    submission: Submission,
    desk: Desk,
    reply: Body,
    /// With the id of the mail that made them.
    changes: Option<(String, Changes)>,
}

impl MailOutcome {
    pub async fn store(self, shared: &Shared, db: &mut Db) -> Result<Answer> {
        self.submission.store(shared, db).await?;
        if let Some((mail, changes)) = &self.changes {
            inbound::record_changes(db, mail, changes).await?;
        }
        shared.post.mail_holder(db, &self.desk, self.reply).await?;
        Ok(self.answer)
    }

    pub async fn work_out(
        db: &mut Db,
        visit: &Visit,
        force: &ForceId,
        mail: &Inbound,
        envelope: Option<Envelope<'_>>,
    ) -> Result<Self> {
        let game = &visit.game;
        let field = &Field::load(db, &game.id, game.turn).await?;
        let mut desk = desk::load(db, game, force).await?;
        let turn = if visit.is_moderator() { game.turn } else { game.shown_turn };
        let (postmark, quoted, hold) = match envelope {
            Some(Envelope { postmark, quoted, hold }) => (Some(postmark), Some(quoted), hold),
            None => (None, None, None),
        };
        let mut secretary = Secretary {
            visit,
            desk: &desk,
            submission: Submission::new(visit, field, true),
            inbox: deliveries::told(db, &game.id, force, 0).await?,
            turn,
            answer: Answer::default(),
            precedence: match &postmark {
                Some(postmark) => Precedence::of(db, &game.id, force, turn, postmark).await?,
                None => Precedence::default(),
            },
            is_leading: false,
            is_in_doubt: false,
            has_unseen_steps: false,
            was_done: hold.is_none()
                && desk.heading.is_open()
                && desk.holder.as_ref().is_some_and(|holder| holder.done),
            is_done: None,
        };
        let requests = secretary.sift(mail.written.clone(), quoted, hold);
        secretary.work_through(db, requests).await?;
        let changes = postmark.map(|postmark| (postmark.id.clone(), secretary.changes(&postmark)));
        let Secretary { answer, is_done, submission, .. } = secretary;
        desk.holder.iter_mut().for_each(|holder| holder.done = is_done.unwrap_or(holder.done));
        let standing = submission.standing(db, &desk).await?;
        let reply = answer.body(
            &desk,
            &standing,
            &route_cache::of(&desk, &standing.route).await?,
            mail.message_id.clone(),
        );
        Ok(Self { answer, submission, desk, reply, changes })
    }
}
