//! Seating players, recording absences, and admitting moderators and observers.

use askama::Template;
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{Error, Opened, Seating, Table},
    game::{clock::State, forces::Force, ids::ForceId},
    web::page::{Choice, Done, Form, Frame, Page, Posted, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/people.html")]
struct PeoplePage<'a> {
    frame: Frame,
    table: &'a Table,
    path: String,
    /// The forces that have a player or are meant for one, each with its side's name.
    seats: Vec<(&'a str, &'a Force)>,
    others: Vec<Choice>,
}

pub async fn show_people(visitor: Visitor, Path(game): GamePath) -> Page {
    let table = &visitor.app.table(&visitor.caller, &game).await?;
    let is_seat = |force: &Force| {
        force.seat || table.seats.iter().chain(&table.away).any(|seat| seat.force == force.id)
    };
    let forces = table
        .sides()
        .into_iter()
        .flat_map(|(side, forces)| forces.into_iter().map(move |(_, force)| (side, force)));
    let (seats, others) =
        (forces.filter(|(_, force)| is_seat(force)).collect(), table.choices(|force| !is_seat(force)));
    show(&PeoplePage {
        frame: super::frame(&visitor, table, "People"),
        table,
        path: table.path(),
        seats,
        others,
    })
}

pub async fn save_seats(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let is_changed =
        |force: &ForceId| form.text(&format!("email-{force}")) != form.text(&format!("was-{force}"));
    let changed = form.each::<ForceId>("seat").into_iter().filter(is_changed);
    let mut changes: Vec<(ForceId, Seating)> = changed
        .map(|force| (force.clone(), Seating::Player(form.filled(&format!("email-{force}")))))
        .collect();
    match (form.filled("other"), form.filled("email")) {
        (Some(force), Some(email)) => changes.push((force, Seating::Player(Some(email)))),
        (None, None) => {}
        _ => return Err(Error::invalid("For another seat, give both the force and the address.").into()),
    }
    visitor.app.seat(&visitor.caller, &game, changes).await?;
    Ok(Done::back("The seats are saved."))
}

pub async fn absence(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let (seating, notice) = if form.has("returned") {
        (Seating::Back, "The player has his seat again.")
    } else {
        (Seating::Away { stand_in: form.filled("stand_in") }, "The absence is recorded.")
    };
    let force = form.filled("force").ok_or_else(|| Error::invalid("Choose who is away."))?;
    visitor.app.seat(&visitor.caller, &game, vec![(force, seating)]).await?;
    Ok(Done::back(notice))
}

pub async fn seat_link(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let link = visitor.app.seat_link(&visitor.caller, &game, &form.text("force").into()).await?;
    Ok(Done::back(format!("This link opens that seat, once: {link}")))
}

pub async fn open_to_observers(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let opened = Opened { desks: form.each("desks"), true_map: form.has("true_map") };
    visitor.app.open_to_observers(&visitor.caller, &game, &opened).await?;
    Ok(Done::back("What observers see is saved."))
}

pub async fn member(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let (email, role) = (form.text("email"), form.parsed("role")?);
    visitor.app.set_member(&visitor.caller, &game, email, role).await?;
    Ok(Done::back(if role.is_some() {
        format!("{email} is invited.")
    } else {
        format!("{email} is removed.")
    }))
}
