//! Mail does not always come in the order in which it was written. What he wrote last stands.

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId},
    state::dispatch::Kind,
};
use chrono::TimeDelta;

use crate::{
    app::base::{Error, Result},
    store::{Db, Time, inbound, inbound::Matter},
};

/// No mail is longer on its way, so dates that lie further apart come from a wrong clock.
const LONGEST_DELAY: TimeDelta = TimeDelta::days(7);
/// By how much his clock may be behind the server's, which dates what he writes at his desk.
const SLOW_CLOCK: TimeDelta = TimeDelta::minutes(2);

/// When a mail that came by the post was written.
pub struct Postmark {
    pub id: String,
    pub dated: Option<Time>,
    pub arrived_at: Time,
    /// If it replies to one of the server's answers, when that was made. Whatever its date, it was written later.
    pub after: Option<Time>,
}

impl Postmark {
    fn is_older_than(&self, dated: Time, arrived_at: Time) -> bool {
        self.dated.is_some_and(|own| own < dated && dated - own < LONGEST_DELAY)
            && self.after.is_none_or(|after| after < arrived_at)
    }
}

#[derive(Default)]
pub struct Precedence {
    /// What he has settled this turn since he wrote this mail.
    newer: Vec<Matter>,
    /// What this mail settles.
    pub(super) settled: Vec<Matter>,
}

impl Precedence {
    pub async fn of(db: &mut Db, game: &str, force: &ForceId, turn: Turn, mail: &Postmark) -> Result<Self> {
        let earlier = inbound::changes(db, game, force, turn).await?;
        let at_the_desk = inbound::unmailed_orders(db, game, force, turn).await?;
        let mailed = earlier.into_iter().filter(|other| mail.is_older_than(other.dated, other.arrived_at));
        let written = at_the_desk.into_iter().filter(|(_, at)| mail.is_older_than(*at - SLOW_CLOCK, *at));
        let newer = mailed.flat_map(|other| other.matters).chain(written.map(|(to, _)| Matter::Order(to)));
        Ok(Self { newer: newer.collect(), settled: Vec::new() })
    }

    pub fn allow(&self, matter: &Matter) -> Result<()> {
        let is_undone = |newer: &Matter| match (matter, newer) {
            (Matter::Message(_), Matter::Message(_)) => false,
            (Matter::Withdrawal(one), Matter::Order(other) | Matter::Message(other))
            | (Matter::Order(one) | Matter::Message(one), Matter::Withdrawal(other)) => one == other,
            _ => matter == newer,
        };
        if self.newer.iter().any(is_undone) {
            return Err(Error::invalid(
                "This mail is dated earlier than what you have already written on the matter, so the newer stands. \
                 If this one is your last word, your clock may be wrong: send it again as a reply to this answer.",
            ));
        }
        Ok(())
    }

    pub fn settle(&mut self, matter: Matter) {
        self.settled.push(matter);
    }
}

pub fn dispatch(kind: Kind, to: &ForceId) -> Matter {
    if kind == Kind::Order { Matter::Order(to.clone()) } else { Matter::Message(to.clone()) }
}
