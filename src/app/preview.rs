//! The players' next desks, as the draft would make them.

use std::collections::BTreeMap;

use adjutant_rules::{model::ids::ForceId, state::dispatch::Delivery};

use super::{App, Caller, Field, Result, Seat, Table, desk, notes::Due, table::table};
use crate::{
    report::Desk,
    store::{Db, deliveries, games::Game, notes},
};

/// `published` is the game as publishing would leave it, with the field `next`.
pub(super) async fn next_desks(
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
    let missed = Due::load(db, &published.id, published.turn, None).await?;
    let mut waiting = notes::told_in(db, &published.id, None).await?;
    waiting.retain(|note| note.turn < published.turn);
    let desk = |seat: &Seat| {
        let (news, notes) =
            (news.remove(&seat.force).unwrap_or_default(), [missed.to(&seat.force), &waiting].concat());
        desk::build(published, next, &seat.force, Some(seat), news, &notes)
    };
    // A rewind can go back to before a seated force was added.
    seats.iter().filter(|seat| next.force(&seat.force).is_ok()).map(desk).collect()
}

impl App {
    /// There is no desk unless the turn is closed and publishing it would send reports.
    pub async fn preview(
        &self,
        caller: &Caller,
        game: &str,
        force: Option<&ForceId>,
    ) -> Result<(Table, Option<Desk>)> {
        let mut tx = self.store.read().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let table = table(&mut tx, &game).await?;
        let seat = force.map_or(table.seats.first(), |force| table.seat(force));
        let Some((draft, seat)) = table.draft.as_ref().filter(|_| !table.batch_goes_on()).zip(seat) else {
            return Ok((table, None));
        };
        let mut published = Game::clone(&game);
        published.advance(&draft.outcome.next, self.now());
        let next = Field { battle: table.start.battle.clone(), world: draft.outcome.next.clone() };
        let seats = std::slice::from_ref(seat);
        let desk = next_desks(&mut tx, &published, &next, &draft.outcome.deliveries, seats).await?.pop();
        Ok((table, desk))
    }
}
