//! People who would know more than one side does.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    app::{Caller, Error, Field, Result, Role},
    game::text,
    store::{
        Db, accounts,
        games::Game,
        seats::{self, Tenure},
    },
};

/// Ends a refusal that is only a warning.
pub const ASK_AGAIN: &str = "If you mean it, say so and ask again.";

pub(super) fn refusal(warnings: &[String]) -> Error {
    Error::Invalid(format!("{} {ASK_AGAIN}", warnings.join(" ")))
}

/// One for each fault of anybody who has a seat. What has been read cannot be unread, so past seats count.
pub(super) async fn of_game(db: &mut Db, caller: &Caller, game: &Game) -> Result<Vec<String>> {
    let Field { battle, world } = Field::load(db, &game.id, game.shown_turn).await?;
    let ever = seats::ever(db, &game.id).await?;
    let seated: BTreeSet<&String> =
        ever.iter().filter(|seat| seat.tenure != Tenure::Ended).map(|seat| &seat.email).collect();
    let mut sides: BTreeMap<&String, BTreeSet<String>> = BTreeMap::new();
    for seat in ever.iter().filter(|seat| seated.contains(&seat.email)) {
        let side = world.forces.get(&seat.force).and_then(|force| battle.side(&force.side));
        sides.entry(&seat.email).or_default().extend(side.map(|side| side.name.clone()));
    }
    let mut warnings = Vec::new();
    for (email, sides) in sides.into_iter().filter(|(_, sides)| sides.len() > 1) {
        let sides = text::listed(&Vec::from_iter(sides));
        warnings.push(format!("{email} knows both sides' secrets, from seats on the {sides} sides."));
    }
    for observer in accounts::members(db, &game.id, Role::Observer).await? {
        warnings.extend(seated.contains(&observer.email).then(|| {
            format!(
                "{} is an observer, and may have seen both sides. While he has a seat, what is open to observers is closed to him.",
                observer.email
            )
        }));
    }
    // A moderator knows that of himself.
    let own = caller.account.as_ref().map(|account| &account.email);
    for moderator in accounts::members(db, &game.id, Role::Moderator).await? {
        warnings.extend((seated.contains(&moderator.email) && own != Some(&moderator.email)).then(|| {
            format!("{} is both a player and a moderator, and so sees both sides.", moderator.email)
        }));
    }
    Ok(warnings)
}
