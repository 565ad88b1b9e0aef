//! A host's hand on the schedule.

use adjutant_rules::model::clock::State;
use chrono::TimeDelta;

use super::{Pace, Pacing, clear_old_done_marks};
use crate::{
    app::base::{Error, Result, post::notices::Notice},
    schedule,
    store::{
        Db,
        games::{self, Game},
        seats::{self, Tenure},
    },
};

/// Without it he could write his own orders, and close the turn before the others had written theirs.
const LEAST_NOTICE: TimeDelta = TimeDelta::hours(24);

impl Pacing {
    /// Says whether the players are told of anything.
    pub(super) async fn pace_openly(&self, db: &mut Db, mut game: Game, pace: Pace) -> Result<bool> {
        let (before, now) = (game.clone(), self.shared.now());
        let is_for_this_turn = matches!(pace, Pace::Deadline(_) | Pace::LocalDeadline { .. });
        if let Pace::LocalDeadline { turn, .. } = pace {
            game.require_writable(turn)?;
        }
        let pace =
            if let Pace::Schedule(schedule) = pace { Pace::Schedule(schedule.unattended()) } else { pace };
        pace.apply(&mut game, now)?;

        let seated = seats::of_game(db, &game.id, Tenure::Holding).await?;
        let has_guests = seated.iter().any(|seat| Some(&seat.email) != game.host.as_ref());
        let soonest = before.deadline.map_or(now + LEAST_NOTICE, |old| old.min(now + LEAST_NOTICE));
        if has_guests && before.shown_state() == State::Open && game.deadline.is_some_and(|new| new < soonest)
        {
            if is_for_this_turn {
                return Err(Error::Invalid(format!(
                    "In a sealed game a deadline is brought forward only with a day's notice. The earliest is {}.",
                    schedule::in_words(soonest, game.schedule.zone)
                )));
            }
            game.set_deadline(Some(soonest), now);
        }
        games::save(db, &game).await?;

        let mut words = Vec::new();
        words.extend(
            (game.schedule != before.schedule)
                .then(|| format!("The host has changed the schedule. {}", game.schedule.in_words())),
        );
        match (before.paused_at.is_some(), game.paused_at.is_some()) {
            (false, true) => words.push("The host has paused the schedule.".to_owned()),
            (true, false) => words.push("The host has set the schedule running again.".to_owned()),
            _ => {}
        }
        if game.deadline != before.deadline && game.shown_state() == State::Open {
            words.push(game.deadline.map_or("This turn now has no deadline.".to_owned(), |deadline| {
                format!("This turn's deadline is now {}.", schedule::in_words(deadline, game.schedule.zone))
            }));
        }
        words.extend(clear_old_done_marks(db, &before, &game).await?);
        if !words.is_empty() {
            self.shared.post.proclaim(db, &game, Notice::new("the schedule has changed", &words)).await?;
        }
        Ok(!words.is_empty() && game.state != State::Setup)
    }
}
