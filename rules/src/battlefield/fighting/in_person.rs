//! What players have chosen to do in person: attach themselves, make a gesture, or ride to rally.

use std::collections::{BTreeMap, BTreeSet};

use super::{fray::Fray, gestures};
use crate::{
    battlefield::board::Board,
    model::{forces::Piece, ids::ForceId, personal_action::PersonalAction},
    state::notice::Notice,
};

/// Returns those who will ride to rally. `rode` are the officers who have ridden a route this turn.
pub fn act(
    board: &mut Board<'_>,
    fray: &mut Fray<'_>,
    actions: &BTreeMap<ForceId, PersonalAction>,
    rode: &BTreeSet<ForceId>,
) -> BTreeSet<Piece> {
    for force in board.forces.iter_mut().filter(|force| !force.position.off_map && rode.contains(&force.id)) {
        force.officer.rides_with = None;
    }
    let mut ralliers = BTreeSet::new();
    for (id, action) in actions {
        let Some(officer) = board.forces.piece(id).filter(|&officer| !board[officer].position.off_map) else {
            continue;
        };
        let (here, him) = (board.hex(officer), &mut board.forces[officer].officer);
        him.lends_chart = action.lend_chart.unwrap_or(him.lends_chart);
        him.rides_with.take_if(|_| action.leave || action.rally);
        let gesture = action.gesture.as_ref().filter(|_| board.rules.combat.gestures.in_use);
        if let Some(unit) = gesture.and_then(|unit| reach(board, fray, officer, unit, rode.contains(id))) {
            gestures::make(board, fray, officer, unit);
        }
        // What else he meant to do does not pass to a successor.
        if fray.umpire.fallen.iter().any(|(fallen, ..)| *fallen == officer) {
            continue;
        }
        let has_moved = rode.contains(id) || board.hex(officer) != here;
        if let Some(unit) =
            action.attach.as_ref().and_then(|unit| reach(board, fray, officer, unit, has_moved))
        {
            board.forces[officer].officer.rides_with = Some(board[unit].id.clone());
            fray.tell(officer, Notice::Attached { unit: board[unit].name.clone() });
        }
        ralliers.extend(action.rally.then_some(officer));
    }
    ralliers
}

/// Takes him to the troops meant by a unit or a brigade, if he can reach them this turn.
/// Otherwise he learns only that he could not.
fn reach(
    board: &mut Board<'_>,
    fray: &mut Fray<'_>,
    officer: Piece,
    id: &ForceId,
    has_ridden: bool,
) -> Option<Piece> {
    let (rules, him, here) = (&board.rules.combat, &board[officer], board.hex(officer));
    let is_meant = |&piece: &Piece| {
        !board.are_enemies(officer, piece) && (board[piece].id == *id || board[piece].superior() == Some(id))
    };
    let hexes =
        if has_ridden { 1 } else { rules.hexes(rules.leaders.movement) >> u32::from(him.officer.lame) };
    let found = board
        .troops_within(here, hexes)
        .filter(is_meant)
        .min_by_key(|&piece| (board[piece].id != *id, board.hex(piece).distance(here)))
        .filter(|&unit| {
            him.is_at_his_post(board.now.turn) && (!board.is_troops(officer) || board.hex(unit) == here)
        });
    match found {
        Some(unit) => board.put(officer, board.hex(unit)),
        None => fray.tell(officer, Notice::CouldNotAttach),
    }
    found
}
