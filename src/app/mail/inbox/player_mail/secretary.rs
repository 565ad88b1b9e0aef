//! What is in hand while one mail is worked through.

use adjutant_rules::{
    model::clock::Turn,
    state::{dispatch::Delivery, view::View},
};

use super::precedence::{Postmark, Precedence};
use crate::{
    app::{
        base::{Error, Result, access::Visit},
        play::submission::Submission,
    },
    report::{Desk, mails::Answer},
    store::inbound::Changes,
};

pub const MOST_REQUESTS: usize = 100;

/// One mail being worked through.
pub struct Secretary<'a> {
    pub visit: &'a Visit,
    pub desk: &'a Desk,
    pub submission: Submission,
    pub inbox: Vec<Delivery>,
    pub turn: Turn,
    pub answer: Answer,
    pub precedence: Precedence,
    /// The mail says that his command is to follow him.
    pub is_leading: bool,
    /// An order was not wholly read into steps, so he should see the answer before the turn can close.
    pub is_in_doubt: bool,
    /// Steps were read from his prose, and only the answer will show them to him.
    pub has_unseen_steps: bool,
    /// He has said that he is done, and this mail is one that can take that back.
    pub was_done: bool,
    /// Whether he is done, if this mail settles that.
    pub is_done: Option<bool>,
}

impl Secretary<'_> {
    pub fn view(&self) -> &View {
        &self.desk.view
    }

    /// A refusal goes into the answer, and the rest of the mail is still acted on.
    pub fn note(&mut self, what: &str, done: Result<()>) -> Result<()> {
        match done {
            Err(fault @ (Error::Internal(_) | Error::Unavailable(_))) => return Err(fault),
            Err(refusal) => self.answer.refused.push(format!("{what}. {refusal}")),
            Ok(()) => {}
        }
        Ok(())
    }

    pub fn changes(&mut self, mail: &Postmark) -> Changes {
        Changes {
            turn: self.turn,
            dated: mail.dated.unwrap_or(mail.arrived_at),
            arrived_at: mail.arrived_at,
            matters: std::mem::take(&mut self.precedence.settled),
            dispatches: self.answer.taken.iter().map(|dispatch| dispatch.id.clone()).collect(),
        }
    }
}
