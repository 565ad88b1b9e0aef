//! An officer who has attached himself to a unit goes where it goes.

use crate::battlefield::board::Board;

pub fn keep_with_their_units(board: &mut Board<'_>) {
    for officer in board.on_map() {
        if board.is_troops(officer) {
            continue;
        }
        let unit = board[officer].officer.rides_with.as_ref().and_then(|id| board.forces.get(id));
        match unit.filter(|unit| !unit.position.off_map).map(|unit| unit.position.hex) {
            Some(hex) => board.put(officer, hex),
            None => board.forces[officer].officer.rides_with = None,
        }
    }
}
