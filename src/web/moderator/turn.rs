//! The turn: starting the game, seeing who has written, closing and publishing.

use adjutant_rules::model::{clock::State, text};
use askama::Template;
use axum::{
    extract::Path,
    response::{IntoResponse, Redirect},
};

use super::{GamePath, entry::Entry, sheet, telling::Tray};
use crate::{
    app::{Error, Logged, MessageFile, Overview, Role, Seat},
    report::wording::Worded,
    web::{
        gallery::show_gallery,
        map::Part,
        page::{Done, Form, Frame, Page, Posted, Visitor, show},
    },
};

#[derive(Template)]
#[template(path = "moderator/turn.html")]
struct TurnPage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    writers: Vec<Writer<'a>>,
    entries: Vec<Entry<'a>>,
    rulings: Vec<Logged>,
    tray: Tray,
}

struct Writer<'a> {
    seat: &'a Seat,
    dispatches: usize,
    has_route: bool,
    is_off_the_field: bool,
    missed: Option<u32>,
    done: bool,
}

pub async fn show_turn(visitor: Visitor, Path(game): GamePath, query: Form) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let listed = app.games.get(caller, &game).await?;
    if listed.role == Some(Role::Observer) {
        return show_gallery(&visitor, &game, &query).await;
    }
    if listed.role == Some(Role::Host) {
        return Ok(Redirect::to(&format!("/games/{game}/host")).into_response());
    }
    if listed.role.is_none() {
        let page = match listed.seats.first() {
            Some((force, _)) => format!("forces/{force}"),
            None if listed.heading.state == State::Ended => "story".to_owned(),
            None => "host".to_owned(),
        };
        return Ok(Redirect::to(&format!("/games/{game}/{page}")).into_response());
    }
    if Part::asked(&query).is_some() {
        return super::map::show_map(visitor, Path(game), query).await;
    }
    let turn = listed.heading.now.turn;
    let file = app.moderation.message_file(caller, &game, Some(turn)).await?;
    let mut rulings = app.moderation.rulings(caller, &game, Some(turn)).await?;
    rulings.retain(|logged| logged.undone_at.is_none());
    let tray = Tray::load(&visitor, &game).await?;
    if let Some(draft) = &file.overview.draft {
        return sheet::show_sheet(&visitor, &file, draft, rulings, tray);
    }

    let MessageFile { overview, entries, .. } = &file;
    let missed = app.moderation.missed_turns(caller, &game).await?;
    let writers = overview.seats.iter().map(|seat| Writer {
        seat,
        dispatches: entries
            .iter()
            .filter(|entry| entry.dispatch.from == seat.force && !entry.cancelled)
            .count(),
        has_route: overview.riders.contains(&seat.force),
        is_off_the_field: overview.start.force(&seat.force).is_ok_and(|force| force.position.off_map),
        missed: missed.get(&seat.force).copied(),
        done: seat.done_turn == Some(turn),
    });
    let page = TurnPage {
        frame: super::frame(&visitor, overview, "Turn"),
        overview,
        path: overview.path(),
        writers: writers.collect(),
        entries: entries.iter().map(|entry| Entry::of(entry, overview)).collect(),
        rulings,
        tray,
    };
    show(&page)
}

pub async fn start(visitor: Visitor, Path(game): GamePath) -> Posted {
    Ok(Done::back(super::people::start(&visitor, &game).await?))
}

pub async fn close(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let turn = form.turn()?;
    Ok(Done::back(match visitor.app.turns.close(&visitor.caller, &game, turn).await? {
        Some(_) => String::new(),
        None => format!("Nothing was changed: turn {turn} had already been published."),
    }))
}

pub async fn publish(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let Visitor { app, caller, .. } = &visitor;
    let (turn, before) = (form.turn()?, app.games.get(caller, &game).await?.heading);
    app.turns.publish(caller, &game, turn, form.number("draft", "Draft")?).await?;
    let after = app.moderation.overview(caller, &game).await?;
    let notice = if before.now.turn > turn {
        format!("Nothing was changed: turn {turn} had already been published.")
    } else if after.heading.state == State::Ended {
        format!("Turn {turn} is published. The battle is over.")
    } else if after.heading.is_mid_batch {
        format!("Turn {turn} is published. No report goes out until the batch of opening turns ends.")
    } else {
        format!("Turn {turn} is published.")
    };
    Ok(Done::to(format!("/games/{game}"), notice))
}

pub async fn end(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    if !form.has("sure") {
        return Err(Error::invalid("Tick the box to say that the game is over.").into());
    }
    let Visitor { app, caller, .. } = &visitor;
    let notice = match app.games.get(caller, &game).await?.heading.state {
        State::Ended => "Nothing was changed: the game had already ended.",
        _ => "The game has ended.",
    };
    app.games.end(caller, &game).await?;
    Ok(Done::to(format!("/games/{game}"), notice))
}
