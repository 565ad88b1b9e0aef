//! The one gate through which the state of a game reaches a player.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{clock::Turn, ids::ForceId, side::Side},
    state::{
        dispatch::Delivery,
        route::Stop,
        view::{Returns, View},
    },
};

use super::{
    Error, Field, Result,
    due_notes::{self, DueNotes},
};
use crate::{
    report::{Desk, Holder, Viewer, mails::Standing},
    store::{
        Db, deliveries,
        desks::{self, Particulars},
        dispatches, games,
        games::Game,
        notes,
        notes::Addressed,
        reports, seats,
        seats::{Seat, Tenure},
    },
};

pub fn build(
    game: &Game,
    field: &Field,
    force: &ForceId,
    seat: Option<&Seat>,
    news: Vec<Delivery>,
    notes: &[Addressed],
) -> Result<Desk> {
    let (battle, force) = (&field.battle, field.force(force)?);
    let mut heading = game.heading(game.shown_state(), field.world.now);
    heading.zone = seat.and_then(|seat| seat.time_zone.as_ref()?.parse().ok()).unwrap_or(heading.zone);
    let holder = |seat: &Seat| Holder {
        seat: seat.id.clone(),
        email: seat.email.clone(),
        zone: seat.time_zone.clone(),
        done: seat.done_turn == Some(game.shown_turn),
    };
    let view = View::of(&field.world, force, &battle.rules);
    Ok(Desk {
        heading,
        holder: seat.map(holder),
        returns: Returns::of(&field.world, &view, &battle.rules),
        view,
        side: battle.side(&force.side).ok_or(Error::NotFound)?.clone(),
        sides: battle.sides.iter().map(|side| Side::new(side.id.clone(), side.name.clone())).collect(),
        is_built_in: battle.is_built_in(),
        objectives: battle.objectives.clone(),
        last_turn: battle.last_turn,
        map: battle.map.clone(),
        rules: battle.rules.clone(),
        news,
        notes: notes
            .iter()
            .filter(|note| note.readers.iter().any(|reader| reader.includes(force)))
            .map(|addressed| addressed.note.clone())
            .collect(),
        side_place: battle.sides.iter().position(|side| side.id == force.side).unwrap_or(0),
        viewer: Viewer::Player,
    })
}

pub async fn load(db: &mut Db, game: &Game, force: &ForceId) -> Result<Desk> {
    let seat = seats::of_force(db, &game.id, force, Tenure::Holding).await?;
    of_seat(db, game, force, seat.as_ref()).await
}

/// The same, where it is known who holds the seat.
pub async fn of_seat(db: &mut Db, game: &Game, force: &ForceId, seat: Option<&Seat>) -> Result<Desk> {
    let field = Field::load(db, &game.id, game.shown_turn).await?;
    let (notes, news) = notes::with_news(db, &game.id, game.shown_turn, force).await?;
    build(game, &field, force, seat, news, &due_notes::dated(notes, game.shown_turn))
}

/// What he knew as a turn opened, without that turn's letters and notes.
pub async fn as_of(db: &mut Db, game: &str, force: &ForceId, turn: Turn) -> Result<Desk> {
    let game = games::get(db, game).await?.ok_or(Error::NotFound)?;
    build(&game, &Field::load(db, &game.id, turn).await?, force, None, Vec::new(), &[])
}

/// What he knew at his last report before a turn, if he has had one.
pub async fn view_before(db: &mut Db, game: &str, force: &ForceId, turn: Turn) -> Result<Option<View>> {
    let Some(last) = reports::turns(db, game, force).await?.into_iter().rfind(|&earlier| earlier < turn)
    else {
        return Ok(None);
    };
    let Field { battle, world } = Field::load(db, game, last).await?;
    Ok(world.forces.get(force).map(|force| View::of(&world, force, &battle.rules)))
}

/// The desk of every player.
pub async fn load_all(db: &mut Db, game: &Game) -> Result<Vec<Desk>> {
    let field = Field::load(db, &game.id, game.shown_turn).await?;
    let notes = DueNotes::load(db, &game.id, game.shown_turn).await?;
    let mut news: BTreeMap<ForceId, Vec<Delivery>> = BTreeMap::new();
    for delivery in deliveries::told_to_players(db, &game.id, game.shown_turn).await? {
        news.entry(delivery.reader.clone()).or_default().push(delivery);
    }
    let mut desks = Vec::new();
    for seat in seats::of_game(db, &game.id, Tenure::Holding).await? {
        // A rewind can go back to before a seated force was added.
        if field.force(&seat.force).is_ok() {
            let news = news.remove(&seat.force).unwrap_or_default();
            desks.push(build(game, &field, &seat.force, Some(&seat), news, notes.to(&seat.force))?);
        }
    }
    Ok(desks)
}

/// The route that he gave for the turn that his desk shows, or else what is left of the last.
pub fn route(desk: &Desk, particulars: &Particulars) -> Vec<Stop> {
    particulars.route.as_ref().unwrap_or(&desk.view.route).clone()
}

/// What stands for that turn: his dispatches, his route and his conduct.
pub async fn standing(db: &mut Db, desk: &Desk) -> Result<Standing> {
    let (game, turn, force) = (&desk.heading.id, desk.view.now.turn, &desk.view.own.id);
    let written = dispatches::of_turn(db, game, turn, Some(force)).await?;
    let particulars = desks::particulars(db, game, turn, force).await?;
    Ok(Standing { written, route: route(desk, &particulars), conduct: particulars.conduct })
}

/// `published` is the game as publishing would leave it, with the field `next`.
pub async fn next(
    db: &mut Db,
    published: &Game,
    next: &Field,
    delivered: &[Delivery],
    seats: &[Seat],
) -> Result<Vec<Desk>> {
    let mut news: BTreeMap<&ForceId, Vec<Delivery>> =
        seats.iter().map(|seat| (&seat.force, Vec::new())).collect();
    for delivery in deliveries::untold(db, &published.id).await?.iter().chain(delivered) {
        news.get_mut(&delivery.reader).into_iter().for_each(|news| news.push(delivery.clone()));
    }
    let missed = DueNotes::load(db, &published.id, published.turn).await?;
    let mut waiting = notes::told_in(db, &published.id, None).await?;
    waiting.retain(|note| note.turn < published.turn);
    let desk = |seat: &Seat| {
        let (news, notes) =
            (news.remove(&seat.force).unwrap_or_default(), [missed.to(&seat.force), &waiting].concat());
        build(published, next, &seat.force, Some(seat), news, &notes)
    };
    // A rewind can go back to before a seated force was added.
    seats.iter().filter(|seat| next.force(&seat.force).is_ok()).map(desk).collect()
}
