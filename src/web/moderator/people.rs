//! Seating players, recording absences, and admitting moderators and observers.

use std::collections::BTreeSet;

use adjutant_rules::model::{clock::State, ids::ForceId};
use askama::Template;
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::{
        ASK_AGAIN, Error, Life, Opening, Orders, Overview, Result, Role, SeatChange, Seating, SeatsOverview,
        Terms, TurnOrders,
    },
    web::page::{Choice, Done, Fields, Form, Frame, Page, Posted, Stored, Visitor, show},
};

#[derive(Template)]
#[template(path = "moderator/people.html")]
struct PeoplePage<'a> {
    frame: Frame,
    overview: &'a Overview,
    path: String,
    seats: Vec<Row>,
    others: Vec<Choice>,
    seating: SeatsOverview,
}

/// A force that has had a player, is meant for one, or has its desk open to observers.
struct Row {
    force: ForceId,
    name: String,
    /// None if a rewind has gone back to before the force was added.
    side: Option<String>,
    life: Life,
    is_automatic: bool,
}

impl Row {
    fn label(&self) -> String {
        format!("{} ({})", self.name, self.side.as_deref().unwrap_or("not in the game since the rewind"))
    }

    fn address(&self) -> &str {
        self.life.player().map_or("", String::as_str)
    }
}

impl PeoplePage<'_> {
    fn desks(&self) -> Vec<Choice> {
        let choice = |row: &Row| {
            let remark = match row.life {
                Life::Empty if !self.overview.opened.desks.contains(&row.force) => return None,
                Life::Empty => ", with no player",
                Life::Away(_) => ", whose player is away",
                Life::Held(_) | Life::StoodIn { .. } => "",
            };
            Some(Choice::new(&row.force, row.label() + remark))
        };
        self.seats.iter().filter_map(choice).collect()
    }

    fn shows_observers(&self) -> bool {
        self.overview.has_observers()
            || self.overview.opened.true_map
            || !self.overview.opened.desks.is_empty()
    }

    fn papers_of(&self, row: &Row) -> Option<String> {
        self.seating.papers.get(&row.force).filter(|_| row.life.playing().is_some()).map(TurnOrders::in_words)
    }

    fn orders_choices(&self) -> Vec<Choice> {
        vec![
            Choice::new("keep", "stand, and whoever takes the seat is shown them"),
            Choice::new("withdraw", "are withdrawn, and their words are shelved at the desk"),
        ]
    }

    fn without_stand_in(&self) -> String {
        let player = if self.overview.start.battle.has_automatic_generals() {
            "the automatic general plays the seat (the dice, if it is not one of the chosen seats)"
        } else {
            "the dice play the seat"
        };
        format!("With none, {player}, and your notes wait until he is back.")
    }

    fn was_warned(&self, form: &Fields) -> bool {
        form.was_refused() && self.frame.refused().is_some_and(|refused| refused.message.ends_with(ASK_AGAIN))
    }
}

fn rows(overview: &Overview, seating: &SeatsOverview) -> Vec<Row> {
    let mut unlisted: BTreeSet<&ForceId> = seating.ever_seated.iter().chain(&overview.opened.desks).collect();
    let row = |force: &ForceId| Row {
        force: force.clone(),
        name: overview.world().forces.name(force),
        side: None,
        life: overview.life(force),
        is_automatic: false,
    };
    let mut rows = Vec::new();
    for (side, forces) in overview.sides() {
        for (_, force) in forces.into_iter().filter(|(_, force)| unlisted.remove(&force.id) || force.seat) {
            let is_automatic = force.seat && overview.start.battle.has_automatic_generals();
            rows.push(Row { side: Some(side.to_owned()), is_automatic, ..row(&force.id) });
        }
    }
    let is_in_use = |row: &Row| row.life != Life::Empty || overview.opened.desks.contains(&row.force);
    rows.extend(unlisted.into_iter().map(row).filter(is_in_use));
    rows
}

pub async fn show_people(visitor: Visitor, Path(game): GamePath) -> Page {
    let Visitor { app, caller, .. } = &visitor;
    let overview = &app.moderation.overview(caller, &game).await?;
    let seating = app.seats.overview(caller, &game).await?;
    let seats = rows(overview, &seating);
    show(&PeoplePage {
        frame: super::frame(&visitor, overview, "People"),
        overview,
        path: overview.path(),
        others: overview.choices(|force| !seats.iter().any(|row| row.force == force.id)),
        seats,
        seating,
    })
}

/// Makes the changes on the terms that the form gives, and says what came of them.
async fn reseat(
    visitor: &Visitor,
    game: &str,
    form: &Form,
    changes: Vec<SeatChange>,
) -> Result<Option<String>> {
    let orders = if form.has("orders") { form.choice("orders")? } else { Orders::Keep };
    let terms = Terms { orders, warn_first: !form.has("sure") };
    let done = visitor.app.seats.change(&visitor.caller, game, changes, terms).await?.done;
    Ok((!done.is_empty()).then(|| done.join(" ")))
}

/// A host gets the same answer for any force that is no seat, and for none at all, so it tells him nothing.
async fn require_still_seats(visitor: &Visitor, game: &str, changes: &[SeatChange]) -> Result<()> {
    let Visitor { app, caller, .. } = visitor;
    if app.games.get(caller, game).await?.role == Some(Role::Host) {
        let places = app.seats.places(caller, game).await?;
        if changes.iter().any(|change| places.iter().all(|place| place.force != change.force)) {
            return Err(Error::conflict(
                "One of those officers is no longer a seat, so nothing was saved. The present seats are below.",
            ));
        }
    }
    Ok(())
}

pub async fn save_seats(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let for_good = |force, email| SeatChange { force, seating: Seating::ForGood(email), seen: None };
    let mut changes = Vec::new();
    for force in form.each::<ForceId>("seat") {
        let field = format!("email-{force}");
        if form.is_edited(&field) {
            changes.push(for_good(force, form.filled(&field)));
        }
    }
    match (form.filled("other"), form.filled("email")) {
        (Some(force), Some(email)) => changes.push(for_good(force, Some(email))),
        (None, None) => {}
        _ => return Err(Error::invalid("For another seat, give both the force and the address.").into()),
    }
    require_still_seats(&visitor, &game, &changes).await?;
    let done = reseat(&visitor, &game, &form, changes).await?;
    if form.has("start") {
        return Ok(Done::back(start(&visitor, &game).await?));
    }
    Ok(Done::back(
        done.map_or("No seat was changed.".to_owned(), |done| format!("The seats are saved. {done}")),
    ))
}

/// Starts the game, and says who has been invited.
pub(super) async fn start(visitor: &Visitor, game: &str) -> Result<&'static str> {
    let Visitor { app, caller, .. } = visitor;
    let listed = app.games.get(caller, game).await?;
    let was_setup = listed.heading.state == State::Setup;
    let has_players = app.seats.places(caller, game).await?.iter().any(|place| place.player.is_some());
    if was_setup && !has_players && listed.role == Some(Role::Host) {
        return Err(Error::invalid(
            "A sealed game cannot start with nobody in it. Give a seat an address first, such as your own.",
        ));
    }
    app.games.start(caller, game).await?;
    Ok(if !was_setup {
        "The game had already started."
    } else if has_players {
        "The game has started, and the invitations are on their way."
    } else {
        "The game has started with no players, so nobody was mailed. Each is invited as you give him a seat."
    })
}

pub async fn absence(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let force: ForceId = form.filled("force").ok_or_else(|| Error::invalid("Choose who is away."))?;
    let seating = if form.has("returned") {
        Seating::Back
    } else if form.has("for_good") {
        Seating::ForGood(form.filled("for_good"))
    } else {
        Seating::Away { stand_in: form.filled("stand_in") }
    };
    let change = SeatChange { seen: form.filled(&format!("seen-{force}")), force, seating };
    let done = reseat(&visitor, &game, &form, vec![change]).await?;
    Ok(Done::back(done.unwrap_or_else(|| "The seat was already so, and nothing was changed.".to_owned())))
}

pub async fn seat_link(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let link = visitor.app.seats.link(&visitor.caller, &game, &form.text("force").into()).await?;
    Ok(Done::back(format!("This link opens that seat, once: {link}")))
}

pub async fn open_to_observers(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let stored = visitor.app.moderation.overview(&visitor.caller, &game).await?.opened;
    let wanted = form.over(&Stored::default().ticks("desks", &stored.desks)).each::<ForceId>("desks");
    let opening = Opening {
        open: wanted.iter().filter(|force| !stored.desks.contains(force)).cloned().collect(),
        close: stored.desks.iter().filter(|force| !wanted.contains(force)).cloned().collect(),
        true_map: form.is_edited("true_map").then(|| form.has("true_map")),
    };
    let has_changed = visitor.app.moderation.open_to_observers(&visitor.caller, &game, opening).await?;
    Ok(Done::back(if has_changed {
        "What observers see is saved."
    } else {
        "What observers see is unchanged."
    }))
}

pub async fn member(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let (email, role) = (form.text("email"), form.parsed("role")?);
    Ok(Done::back(
        visitor.app.seats.set_member(&visitor.caller, &game, email, role, !form.has("sure")).await?,
    ))
}
