//! Reinforcements whose time has come stand on the map as the next turn opens.

use super::inputs::Context;
use crate::{
    battlefield::{board::Board, movement::room},
    state::world::World,
};

/// Before review, so that the moderator's own placing stands.
pub fn bring_on(cx: &Context<'_>, next: &mut World) {
    let awaited = next.forces.iter_mut().map(|force| &mut force.position);
    for position in awaited.filter(|position| position.arrives.is_some() && !position.unplaced) {
        // One that came early is not to come again.
        position.off_map =
            position.arrives.take_if(|time| *time <= next.now.time || !position.off_map).is_none();
    }
    if cx.is_built_in() {
        let mut board = Board::new(next.forces.clone(), cx.now, cx.inputs.map, cx.rules);
        room::make(&mut board, |piece| cx.start.forces[piece].position.off_map);
        next.forces = board.forces;
    }
}
