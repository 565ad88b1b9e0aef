//! Those to whom a player may write or ride, in the order of the muster: never by distance, and never less the dead.

use std::collections::BTreeSet;

use adjutant_rules::{
    model::{forces::Level, ids::ForceId, text},
    state::{knowledge::Friend, view::View},
};

use crate::web::page::Choice;

/// `static/addressing.js` takes what goes to the first two of these for an order.
const GROUPS: [&str; 4] = ["Your officers", "Further down your command", "Above you", "Others of your side"];

/// His own officers, his commander, the other players, and anybody that he is dealing with. The rest are found by typing.
pub fn usual(view: &View, players: &BTreeSet<ForceId>, also: &BTreeSet<&ForceId>) -> Vec<Choice> {
    let own = &view.own;
    let is_an_officer =
        |part: &&Friend| part.level >= Level::Division || part.commander.as_ref() == Some(&own.id);
    let officers = view.all_under(&own.id).filter(is_an_officer).map(|officer| &officer.id);
    let usual = officers.chain(&own.commander).chain(players).chain(also.iter().copied());
    grouped(view, view.friends.among(usual).into_iter(), false)
}

/// Regiments come last, each under its commander, so that hundreds of them do not bury the officers.
pub fn all(view: &View) -> Vec<Choice> {
    grouped(view, view.friends.iter(), true)
}

fn grouped<'a>(
    view: &'a View,
    friends: impl Iterator<Item = &'a Friend>,
    has_units_apart: bool,
) -> Vec<Choice> {
    let place = |friend: &Friend| match view.is_under_him(friend) {
        _ if friend.commander.as_ref() == Some(&view.own.id) => 0,
        is_his if has_units_apart && friend.level == Level::Unit => 5 - usize::from(is_his),
        true => 1,
        false if view.superiors(&view.own).any(|above| above.id == friend.id) => 2,
        false => 3,
    };
    let mut placed: Vec<(usize, &Friend)> = friends.map(|friend| (place(friend), friend)).collect();
    placed.sort_by_key(|&(place, _)| place);
    let heading = |place: usize, friend: &Friend| match (GROUPS.get(place), view.superiors(friend).next()) {
        (Some(heading), _) => (*heading).to_owned(),
        (None, Some(commander)) if place == 4 => format!("Your units under {}", commander.name),
        (None, Some(commander)) => format!("Units of {}", commander.name),
        (None, None) => "Other units".to_owned(),
    };
    placed
        .into_iter()
        .map(|(place, friend)| Choice::new(&friend.id, label(friend)).under(&heading(place, friend)))
        .collect()
}

/// A title that only repeats his name would not fit the list.
fn label(friend: &Friend) -> String {
    let surname = text::last_word(&friend.name);
    match &friend.title {
        Some(title) if friend.level > Level::Unit && title.contains(surname) => {
            format!("{} ({})", friend.name, friend.level)
        }
        _ => friend.label(),
    }
}
