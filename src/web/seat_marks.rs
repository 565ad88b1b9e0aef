//! Choosing which officers are seats: for a moderator at any time, and for a host before the start.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    forces::{Force, Level, Roster},
    ids::ForceId,
    text,
};
use askama::Template;
use axum::{Router, extract::Path, routing::get};

use crate::{
    app::Role,
    scenario::Battle,
    web::page::{Done, Form, Frame, Page, Posted, Visitor, show},
};

pub fn routes() -> Router {
    Router::new().route("/games/{game}/seats", get(show_marks).post(save_marks))
}

#[derive(Template)]
#[template(path = "seat_marks.html")]
struct SeatMarks<'a> {
    frame: Frame,
    path: String,
    has_automatic_generals: bool,
    /// Each side's name, with its officers and their depths in the chain of command.
    sides: Vec<(&'a str, Vec<(usize, &'a Force)>)>,
}

fn page(frame: Frame, game: &str, battle: &Battle, forces: &Roster) -> Page {
    let may_be_a_seat =
        |(depth, force): &(usize, &Force)| force.seat || force.level > Level::Unit || *depth == 0;
    let sides = battle.sides.iter().map(|side| {
        (side.name.as_str(), forces.of_side(&side.id).into_iter().filter(may_be_a_seat).collect())
    });
    show(&SeatMarks {
        frame,
        path: format!("/games/{game}"),
        has_automatic_generals: battle.has_automatic_generals(),
        sides: sides.collect(),
    })
}

async fn show_marks(visitor: Visitor, Path(game): Path<String>) -> Page {
    const TITLE: &str = "Choose the seats";
    let Visitor { app, caller, .. } = &visitor;
    if app.games.get(caller, &game).await?.role == Some(Role::Host) {
        let (heading, field) = app.moderation.field_to_host(caller, &game).await?;
        let frame = visitor.frame(TITLE).in_game(&heading, "Host".to_owned(), Vec::new());
        return page(frame, &game, &field.battle, &field.world.forces);
    }
    let overview = &app.moderation.overview(caller, &game).await?;
    let frame = visitor.frame(TITLE).in_game(&overview.heading, "Moderator".to_owned(), Vec::new());
    page(frame, &game, &overview.start.battle, &overview.world().forces)
}

async fn save_marks(visitor: Visitor, Path(game): Path<String>, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let ticked: BTreeSet<ForceId> = form.starting("seat-").map(|(id, _)| id.into()).collect();
    let shown: BTreeSet<ForceId> = form.all("marked").iter().map(|id| id.as_str().into()).collect();
    let marks: Vec<(ForceId, bool)> =
        ticked.symmetric_difference(&shown).map(|force| (force.clone(), ticked.contains(force))).collect();
    app.moderation.mark_seats(caller, &game, &marks).await?;

    let added = marks.iter().filter(|(_, is_seat)| *is_seat).count();
    let seats = |number: usize| text::count(number, "seat");
    let notice = match (added, marks.len() - added) {
        (0, 0) => "Nothing was changed.".to_owned(),
        (added, 0) => format!("You have added {}.", seats(added)),
        (0, removed) => format!("You have removed {}.", seats(removed)),
        (added, removed) => format!("You have added {}, and removed {removed}.", seats(added)),
    };
    let next = if app.games.get(caller, &game).await?.role == Some(Role::Host) { "host" } else { "people" };
    Ok(Done::to(format!("/games/{game}/{next}"), notice))
}
