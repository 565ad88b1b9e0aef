//! The player's pages. Each is made from a [`Desk`] and his own papers, and from nothing else.

mod conduct;
mod desk;
mod papers;
mod route;

use adjutant_rules::{
    model::{forces::Level, ids::ForceId},
    state::{knowledge::Friend, view::View},
};
use axum::{
    Router,
    extract::Path,
    routing::{get, post},
};

use super::page::{Choice, Frame, Tab, Visitor};
use crate::report::Desk;

type SeatPath = Path<(String, ForceId)>;

pub fn routes() -> Router {
    let seat = Router::new()
        .route("/", get(desk::show_desk))
        .route("/done", post(desk::set_done))
        .route("/conduct", post(conduct::save_conduct))
        .route("/ask", post(desk::ask))
        .route("/zone", post(desk::set_zone))
        .route("/write", post(desk::write))
        .route("/withdraw", post(desk::withdraw))
        .route("/route", get(route::show_route).post(route::save_route))
        .route("/inbox", get(papers::correspondence))
        .route("/reports", get(papers::report));
    Router::new()
        .nest("/games/{game}/forces/{force}", seat)
        .route("/games/{game}/steps", post(super::steps::read_back))
}

fn frame(visitor: &Visitor, desk: &Desk, title: &str) -> Frame {
    let pages = [("Desk", ""), ("Route", "/route"), ("Correspondence", "/inbox"), ("Reports", "/reports")];
    let tabs = pages.map(|(label, page)| Tab { label, path: desk.path() + page });
    let host = desk
        .heading
        .is_sealed()
        .then(|| Tab { label: "Host", path: format!("/games/{}/host", desk.heading.id) });
    visitor.frame(title).in_game(
        &desk.heading,
        desk.view.own.name.clone(),
        tabs.into_iter().chain(host).collect(),
    )
}

fn is_under_him(view: &View, friend: &Friend) -> bool {
    view.superiors(friend).any(|above| above.id == view.own.id)
}

/// Everybody he knows of, in the order of the muster: never by distance, and never less the dead.
fn addressees(view: &View) -> Vec<Choice> {
    const GROUPS: [&str; 4] =
        ["Directly under you", "Further down your command", "Above you", "Others of your side"];
    let above_him: Vec<&Friend> = view.superiors(&view.own).collect();
    // Those who have one commander mostly follow one another, and are all under him or all not.
    let (mut commander, mut is_his) = (None, false);
    let mut grouped = Vec::new();
    for friend in view.friends.iter() {
        if commander != friend.commander.as_ref() {
            (commander, is_his) = (friend.commander.as_ref(), is_under_him(view, friend));
        }
        let group = match (friend.level, is_his) {
            _ if friend.commander.as_ref() == Some(&view.own.id) => 0,
            (Level::Unit, true) => 4,
            (Level::Unit, false) => 5,
            (_, true) => 1,
            _ if above_him.iter().any(|above| above.id == friend.id) => 2,
            _ => 3,
        };
        grouped.push((group, friend));
    }
    grouped.sort_by_key(|&(group, _)| group);
    // Regiments come last, each under its commander, so that hundreds of them do not bury the officers.
    let heading = |group: usize, friend: &Friend| match (GROUPS.get(group), view.superiors(friend).next()) {
        (Some(heading), _) => (*heading).to_owned(),
        (None, Some(commander)) => format!("Units of {}", commander.name),
        (None, None) => "Other units".to_owned(),
    };
    grouped
        .into_iter()
        .map(|(group, friend)| Choice::new(&friend.id, friend.label()).under(&heading(group, friend)))
        .collect()
}
