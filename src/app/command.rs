//! Rulings that touch several forces at once: moving a command, and the fall of an officer.

use serde_json::json;

use super::{App, Caller, Error, Meant, Result, Table, games::table};
use crate::game::{
    forces::{
        Changes, Fields, Force,
        succession::{self, Newcomer},
    },
    ids::ForceId,
    map::Hex,
    ruling::Ruling,
};

pub enum Deed {
    /// With `whole`, all that an order to it would move keeps its place around it.
    Move {
        to: Hex,
        whole: bool,
    },
    Wound {
        turns: u16,
    },
    /// With no newcomer, the senior officer under him steps up.
    Succeed(Option<Newcomer>),
}

impl Deed {
    fn changes(self, table: &Table, force: &Force) -> Changes {
        let (world, played) = (table.world(), table.seats.iter().map(|seat| seat.force.clone()).collect());
        let set =
            |force: &Force, field: &str, value| (force.id.clone(), Fields::from([(field.to_owned(), value)]));
        match self {
            Self::Move { to, whole } => {
                let own_order =
                    |part: &Force| world.orders.get(&part.id).and_then(|book| book.standing.as_ref());
                let stays = |part: &Force| {
                    table.seat(&part.id).is_some()
                        || own_order(part).is_some_and(|order| {
                            order.binds(table.heading.now.turn, &table.start.battle.rules)
                        })
                };
                let parts = if whole { world.forces.moving_with(force, stays) } else { Vec::new() };
                parts
                    .into_iter()
                    .chain([force])
                    .map(|part| set(part, "hex", json!(part.hex.shifted(force.hex, to))))
                    .collect()
            }
            Self::Wound { turns } => {
                Changes::from([set(force, "wounded_until", json!(world.now.turn + u32::from(turns)))])
            }
            Self::Succeed(newcomer) => succession::succeed(&world.forces, force, newcomer, &played),
        }
    }
}

impl App {
    /// Returns how many forces were changed.
    pub async fn command(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        force: &ForceId,
        deed: Deed,
        reason: &str,
    ) -> Result<usize> {
        let mut tx = self.store.write().await?;
        let game = caller.moderate(&mut tx, game).await?;
        let table = table(&mut tx, &game).await?;
        let forces = deed.changes(
            &table,
            table.world().forces.get(force).ok_or_else(|| Error::invalid("Choose a force."))?,
        );
        let count = forces.len();
        self.log_rulings(&mut tx, &game, meant, vec![Ruling::Change { forces }], reason).await?;
        tx.commit().await?;
        Ok(count)
    }
}
