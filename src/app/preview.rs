//! A player's next report, as the draft would make it.

use super::{App, Caller, Result, Table, desk, notes::Due, table::table};
use crate::{
    game::ids::ForceId,
    report::Desk,
    store::{deliveries, games::Game, notes},
};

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
        let mut news = deliveries::untold(&mut tx, &game.id, &seat.force).await?;
        news.extend(
            draft.outcome.deliveries.iter().filter(|delivery| delivery.reader == seat.force).cloned(),
        );
        let mut waiting = notes::told_in(&mut tx, &game.id, None).await?;
        waiting.retain(|note| note.turn < published.turn);
        let missed = Due::load(&mut tx, &game.id, published.turn, Some(&seat.force)).await?;
        waiting.splice(..0, missed.to(&seat.force).iter().cloned());

        let field = super::Field { battle: table.start.battle.clone(), world: draft.outcome.next.clone() };
        let desk = desk::build(&published, &field, &seat.force, Some(seat), news, &waiting)?;
        Ok((table, Some(desk)))
    }
}
