//! A mail's requests, each in its turn, and last of all whether he is done.

use adjutant_rules::model::text;

use super::{
    conduct, dispatches,
    secretary::{MOST_REQUESTS, Secretary},
    steps,
};
use crate::{
    app::base::{Error, Result},
    mail::reading::orders::Request,
    store::Db,
};

impl Secretary<'_> {
    pub(super) async fn work_through(&mut self, db: &mut Db, mut requests: Vec<Request>) -> Result<()> {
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
