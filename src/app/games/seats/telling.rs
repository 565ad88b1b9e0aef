//! Telling of a step in a seat's life: the people whom it moves, and whoever made it.

use super::{SeatMove, Seats, life::Life};
use crate::{
    app::base::{Error, Result, desk, post::notices::Notice},
    report::{Report, mails::Welcome},
    store::{Db, games::Game, reports, seats::Tenure},
};

impl SeatMove {
    pub(super) fn in_words(&self) -> String {
        let Self { name, before, after, .. } = self;
        match after {
            Life::Empty => format!("The seat of {name} is empty."),
            Life::Held(player) if before.absent() == Some(player) => format!("{player} has {name} again."),
            Life::Held(player) => match before.player() {
                Some(old) => format!("{player} has {name} for good, in place of {old}."),
                None => format!("{player} has {name}."),
            },
            Life::Away(player) => format!("{player} is away, and nobody stands in as {name}."),
            Life::StoodIn { player, stand_in } => {
                format!("{player} is away, and {stand_in} stands in as {name}.")
            }
        }
    }

    /// The subject and the words for somebody who was in the seat, and has no desk after this.
    fn farewell(&self, email: &String) -> Option<(String, String)> {
        let Self { name, before, after, .. } = self;
        let story = "When the game ends, you can read its whole story.";
        Some(match (before.tenure_of(email), after.tenure_of(email)) {
            (Tenure::Holding, Tenure::Away) => {
                let meanwhile = match after.playing() {
                    Some(_) => format!("A stand-in plays {name} meanwhile."),
                    None => {
                        format!("Nobody stands in as {name}, and the moderator's notes will wait for you.")
                    }
                };
                let words = format!(
                    "The moderator has recorded that you are away. {meanwhile} Your desk is closed, and you get no reports. \
                     Tell the moderator when you are back, and you will be mailed how things stand."
                );
                (format!("you are away from the seat of {name}"), words)
            }
            (_, Tenure::Ended) if before.player() != Some(email) => (
                format!("you no longer stand in as {name}"),
                format!(
                    "Your time as the stand-in for {name} is over, and the desk is closed to you. Thank you. {story}"
                ),
            ),
            (_, Tenure::Ended) => {
                let what = if *after == Life::Empty {
                    "The moderator has emptied your seat"
                } else {
                    "Your seat has passed to another player or address"
                };
                (
                    format!("you no longer play {name}"),
                    format!("{what}, so the desk of {name} is closed to this address. {story}"),
                )
            }
            _ => return None,
        })
    }

    fn welcome(&self) -> Option<Welcome> {
        let playing = self.after.playing()?;
        match self.before.tenure_of(playing) {
            Tenure::Away => Some(Welcome::Back),
            Tenure::Ended if self.after.absent().is_some() => Some(Welcome::StandIn),
            Tenure::Ended => Some(Welcome::Player),
            Tenure::Holding if self.after.absent().is_none() => Some(Welcome::ForGood),
            Tenure::Holding => None,
        }
    }
}

impl Seats {
    pub(super) async fn tell_of_move(&self, db: &mut Db, game: &Game, moved: &SeatMove) -> Result<()> {
        // A sealed game's changes are proclaimed to all alike.
        for email in
            moved.before.playing().into_iter().chain(moved.before.absent()).filter(|_| !game.is_sealed())
        {
            if let Some((subject, words)) = moved.farewell(email) {
                self.shared.post.tell_address(db, game, email, Notice::new(&subject, &[words])).await?;
            }
        }
        let Some(welcome) = moved.welcome() else { return Ok(()) };
        let desk = match desk::load(db, game, &moved.force).await {
            Err(Error::NotFound) => {
                return Err(Error::Conflict(format!(
                    "{} is not in the game since the rewind, so nobody can take that seat yet.",
                    moved.name
                )));
            }
            desk => desk?,
        };
        let (report, standing) = (Report::of(&desk), desk::standing(db, &desk).await?);
        reports::add(db, &game.id, game.shown_turn, &[(&moved.force, &report)], self.shared.now()).await?;
        self.shared.post.mail_holder(db, &desk, welcome.body(&desk, report, &standing)).await
    }
}
