//! Who charges whom.

use crate::{
    battlefield::{
        board::Board,
        fighting::{charge, charge::Onset, fray::Fray},
        movement::moves::Moves,
    },
    model::forces::Piece,
};

/// The troops of each body that has gone for the enemy, and so will close with him.
pub type Chargers = Vec<Vec<Piece>>;

/// Each picks one regiment to close with each enemy that it is in contact with, the best placed first.
pub fn close(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, chargers: Chargers) {
    fray.begin_charges();
    for troops in chargers {
        let mut charged = Vec::new();
        for _ in 0..board.rules.tactics.attack.regiments_that_close {
            let is_free = |&piece: &Piece| !fray.is_engaged(piece) && moves.budget.actions(piece) > 0;
            let fit = troops.iter().copied().filter(is_free).filter(|&piece| is_fit(board, piece));
            let onsets = fit.flat_map(|piece| charge::open_to(board, &moves.crossings, piece));
            let fresh = onsets.filter(|onset| !charged.contains(&onset.defender));
            let Some(onset) = fresh.max_by_key(|&onset| odds(board, onset)) else { break };
            charged.push(onset.defender);
            charge::make(board, moves, fray, onset);
        }
    }
}

fn is_fit(board: &Board<'_>, piece: Piece) -> bool {
    let unit = &board[piece];
    !unit.position.off_map
        && board.is_troops(piece)
        && unit.troops.bears_arms()
        && !unit.troops.unready
        && board.has_fight_left(piece)
}

fn odds(board: &Board<'_>, onset: Onset) -> (bool, bool, bool, i64, u32) {
    let [ours, theirs] = [onset.attacker, onset.defender].map(|piece| &board[piece].troops);
    (
        onset.landing.is_none(),
        board.is_in_flank(onset.defender, onset.attacker),
        theirs.disrupted,
        i64::from(theirs.markers) - i64::from(ours.markers),
        ours.size(),
    )
}
