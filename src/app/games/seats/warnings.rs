//! People who would know more than one side does.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::text;

use crate::{
    app::base::{Caller, Error, Field, Result},
    store::{
        Db,
        accounts::{self, Role},
        games::Game,
        seats::{self, Tenure},
    },
};

/// Ends a refusal that is only a warning.
pub const ASK_AGAIN: &str = "If you mean it, say so and ask again.";

#[derive(PartialEq)]
pub(super) struct Warning {
    /// Once it is so.
    fact: String,
    /// While it is only asked for.
    forecast: String,
}

impl Warning {
    fn new(email: &str, [is, would_be]: [&str; 2], rest: &str) -> Self {
        Self { fact: format!("{email} {is} {rest}"), forecast: format!("{email} {would_be} {rest}") }
    }
}

pub(super) fn facts(warnings: Vec<Warning>) -> Vec<String> {
    warnings.into_iter().map(|warning| warning.fact).collect()
}

pub(super) fn refusal(warnings: &[Warning]) -> Error {
    let forecasts: Vec<&str> = warnings.iter().map(|warning| warning.forecast.as_str()).collect();
    Error::Invalid(format!("{} {ASK_AGAIN}", forecasts.join(" ")))
}

/// One for each fault of anybody who has a seat. What has been read cannot be unread, so past seats count.
pub(super) async fn of_game(db: &mut Db, caller: &Caller, game: &Game) -> Result<Vec<Warning>> {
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
        let rest = format!("both sides' secrets, from seats on the {sides} sides.");
        warnings.push(Warning::new(email, ["knows", "would know"], &rest));
    }
    for observer in accounts::members(db, &game.id, Role::Observer).await? {
        warnings.extend(seated.contains(&observer.email).then(|| {
            let rest = "an observer, and may have seen both sides. While he has a seat, what is open to observers is closed to him.";
            Warning::new(&observer.email, ["is", "is"], rest)
        }));
    }
    // A moderator knows that of himself.
    let own = caller.account.as_ref().map(|account| &account.email);
    for moderator in accounts::members(db, &game.id, Role::Moderator).await? {
        warnings.extend((seated.contains(&moderator.email) && own != Some(&moderator.email)).then(|| {
            let verbs = [
                "is both a player and a moderator, and so sees",
                "would be both a player and a moderator, and so see",
            ];
            Warning::new(&moderator.email, verbs, "both sides.")
        }));
    }
    Ok(warnings)
}
