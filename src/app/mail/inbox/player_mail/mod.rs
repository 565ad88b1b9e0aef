//! Doing what a player's mail asks, by the same steps as his desk, and telling him what came of it.

mod conduct;
mod dispatches;
mod doubts;
mod names;
pub(super) mod precedence;
mod quoting;
mod route;
mod sifting;
mod steps;

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId, text},
    state::{dispatch::Delivery, view::View},
};
use precedence::{Postmark, Precedence};

use crate::{
    app::{
        base::{Error, Field, Result, Shared, access::Visit, desk, route_cache},
        play::submission::Submission,
    },
    mail::reading::{Answered, Inbound, orders::Request},
    report::{
        Desk,
        mails::{Answer, Body},
    },
    store::{
        Db, deliveries,
        inbound::{self, Changes},
    },
};

const MOST_REQUESTS: usize = 100;

/// What is known of a mail that came by the post, and not of one that a moderator pastes.
pub struct Envelope<'a> {
    pub postmark: Postmark,
    pub quoted: Answered<'a>,
    /// Why it cannot write for the open turn.
    pub hold: Option<String>,
}

/// One mail being worked through.
struct Clerk<'a> {
    visit: &'a Visit,
    desk: &'a Desk,
    submission: Submission,
    inbox: Vec<Delivery>,
    turn: Turn,
    answer: Answer,
    precedence: Precedence,
    /// The mail says that his command is to follow him.
    is_leading: bool,
    /// An order was not wholly read into steps, so he should see the answer before the turn can close.
    is_in_doubt: bool,
    /// Steps were read from his prose, and only the answer will show them to him.
    has_unseen_steps: bool,
    /// He has said that he is done, and this mail is one that can take that back.
    was_done: bool,
    /// Whether he is done, if this mail settles that.
    is_done: Option<bool>,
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
        let mut clerk = Clerk {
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
        let requests = clerk.sift(mail.written.clone(), quoted, hold);
        clerk.work_through(db, requests).await?;
        let changes = postmark.map(|postmark| (postmark.id.clone(), clerk.changes(&postmark)));
        let Clerk { answer, is_done, submission, .. } = clerk;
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

impl Clerk<'_> {
    async fn work_through(&mut self, db: &mut Db, mut requests: Vec<Request>) -> Result<()> {
        self.is_leading = self.desk.is_built_in && requests.contains(&Request::Lead);
        let has_a_route =
            requests.iter().any(|request| matches!(request, Request::Route(stops) if !stops.is_empty()));

        // Withdrawals free couriers for the dispatches.
        requests.sort_by_key(|request| match request {
            Request::Withdraw(_) => 0,
            Request::Route(_) => 1,
            _ => 2,
        });
        requests.truncate(MOST_REQUESTS);
        let says_done = requests.contains(&Request::Done);
        requests.reverse();
        while let Some(request) = requests.pop() {
            let (what, done) = match request {
                Request::Withdraw(name) => (
                    format!("Nothing to “{}” was withdrawn", text::beginning(&name)),
                    self.withdraw(db, &name).await,
                ),
                Request::Route(stops) => (
                    "Your route, and what you were to say on it, was not taken".to_owned(),
                    self.route(db, &stops, &mut requests).await,
                ),
                Request::Dispatch(typed) => (dispatches::not_taken(&typed), self.dispatch(db, &typed).await),
                Request::Lead => {
                    ("Your command will not follow you".to_owned(), self.check_leading(has_a_route))
                }
                Request::Steps { to, steps } => {
                    (steps::NOT_TAKEN.to_owned(), self.correct(db, to.as_deref(), &steps).await)
                }
                Request::Conduct(line) => (conduct::NOT_TAKEN.to_owned(), self.conduct(db, line).await),
                Request::Question(text) => {
                    ("Your question was not passed on".to_owned(), self.ask(db, &text).await)
                }
                Request::Done => continue,
                Request::Help => {
                    self.answer.wants_help = true;
                    continue;
                }
            };
            self.note(&what, done)?;
        }
        if says_done || self.was_done && !self.answer.refused.is_empty() {
            self.settle_done(db).await?;
        }
        Ok(())
    }

    /// A refusal goes into the answer, and the rest of the mail is still acted on.
    fn note(&mut self, what: &str, done: Result<()>) -> Result<()> {
        match done {
            Err(fault @ (Error::Internal(_) | Error::Unavailable(_))) => return Err(fault),
            Err(refusal) => self.answer.refused.push(format!("{what}. {refusal}")),
            Ok(()) => {}
        }
        Ok(())
    }

    fn view(&self) -> &View {
        &self.desk.view
    }

    async fn ask(&mut self, db: &mut Db, text: &str) -> Result<()> {
        self.submission.ask(db, &self.desk.view.own.id, text).await?;
        self.answer
            .understood
            .push(format!("Your question has gone to the moderator: “{}”", text::beginning(text)));
        Ok(())
    }

    /// An earlier "Done" falls with this mail's, so that the turn waits for his correction.
    async fn settle_done(&mut self, db: &mut Db) -> Result<()> {
        let finished = self.finish(db).await;
        if finished.is_ok() || !self.was_done {
            return self.note("You are not marked as done", finished);
        }
        self.submission.set_done(db, &self.desk.view.own.id, self.turn, false).await?;
        self.is_done = Some(false);
        self.note("You are not marked as done, though you were before this mail", finished)
    }

    /// Being done could close the turn before he has seen what was refused.
    async fn finish(&mut self, db: &mut Db) -> Result<()> {
        if !self.answer.refused.is_empty() {
            return Err(Error::invalid(
                "That gives you time to mend what is listed above. If it needs no mending, reply with \"Done\" alone.",
            ));
        }
        if self.is_in_doubt {
            return Err(Error::invalid(
                "Part of an order was not read as a step. Correct it, or reply with \"Done\" alone.",
            ));
        }
        if self.has_unseen_steps && self.visit.game.schedule.close_early {
            return Err(Error::invalid(
                "The turn could close before you had seen how your order was read. If the steps here are right, reply with \"Done\" alone.",
            ));
        }
        if self.desk.heading.is_open() {
            self.submission.set_done(db, &self.desk.view.own.id, self.turn, true).await?;
            self.is_done = Some(true);
        }
        self.answer.understood.push(format!("You are done with turn {}.", self.view().now.turn));
        Ok(())
    }
}
