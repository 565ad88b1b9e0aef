//! The player's pages. Each is made from a [`Desk`] and his own papers, and from nothing else.

mod addressees;
mod command;
mod conduct;
mod desk;
mod papers;
mod pointing;
mod route;

use adjutant_rules::model::ids::ForceId;
use axum::{
    Router,
    extract::Path,
    routing::{get, post},
};

use super::page::{Frame, Tab, Visitor};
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
        .route("/restore", post(desk::restore))
        .route("/point", post(pointing::point))
        .route("/route", get(route::show_route).post(route::save_route))
        .route("/inbox", get(papers::correspondence))
        .route("/reports", get(papers::report));
    Router::new()
        .nest("/games/{game}/forces/{force}", seat)
        .route("/games/{game}/steps", post(super::steps::read_back))
}

fn frame(visitor: &Visitor, desk: &Desk, title: &str) -> Frame {
    let pages = [("Desk", ""), ("Route", "/route"), ("Correspondence", "/inbox"), ("Reports", "/reports")];
    let tabs = pages.map(|(label, page)| Tab::new(label, desk.path() + page));
    let host = desk.heading.is_sealed().then(|| Tab::new("Host", format!("/games/{}/host", desk.heading.id)));
    visitor.frame(title).in_game(
        &desk.heading,
        desk.view.own.name.clone(),
        tabs.into_iter().chain(host).collect(),
    )
}
