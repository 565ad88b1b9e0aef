//! Officers ride to rally, and then the units try to recover by themselves.

use std::collections::BTreeSet;

use super::fray::Fray;
use crate::{
    battlefield::board::Board,
    model::forces::{Force, Piece},
    state::notice::Notice,
};

pub fn ride(board: &mut Board<'_>, fray: &mut Fray<'_>, officers: &BTreeSet<Piece>) {
    for &officer in officers {
        let steadied = ride_among_his_men(board, fray, officer);
        if fray.is_human(&board[officer]) {
            fray.tell(officer, Notice::Rallied { units: steadied });
        }
    }
}

/// He goes each time to the nearest of his units that has a marker, for as long as his ride lasts.
/// Returns how many he steadies.
fn ride_among_his_men(board: &mut Board<'_>, fray: &mut Fray<'_>, officer: Piece) -> usize {
    let (rules, him, here) = (&board.rules.combat, &board[officer], board.hex(officer));
    let is_his = |&unit: &Piece| {
        // A player's ride must not find him a fight that he knew nothing of.
        let (hex, at_hand) = (board.hex(unit), board.rules.sight.friends_within.into());
        let is_known = || !fray.is_human(him) || hex.distance(here) <= at_hand || board.sight.sees(him, hex);
        board[unit].troops.markers > 0 && board.forces.is_under(&board[unit], &him.id) && is_known()
    };
    let longest = rules.bound.ride.rows().iter().map(|row| rules.hexes(row.result.0)).max().unwrap_or(0);
    let mut shaken: Vec<Piece> = board.troops_within(here, longest).filter(is_his).collect();
    if shaken.is_empty() || !him.is_at_his_post(board.now.turn) || board.is_troops(officer) {
        return 0;
    }
    let (mut hexes, mut steadied) = (rules.hexes(fray.umpire.ride(him).0) >> u32::from(him.officer.lame), 0);
    while let Some(unit) =
        shaken.iter().copied().min_by_key(|&unit| board.hex(unit).distance(board.hex(officer)))
        && let Some(left) = hexes.checked_sub(board.hex(unit).distance(board.hex(officer)))
    {
        hexes = left;
        shaken.retain(|&other| other != unit);
        board.put(officer, board.hex(unit));
        steadied += usize::from(fray.umpire.rally(&mut board.forces, officer, unit) > 0);
    }
    steadied
}

pub fn recover(board: &mut Board<'_>, fray: &mut Fray<'_>) {
    for unit in board.on_map() {
        let force = &board[unit];
        let may_recover =
            if force.troops.routed { board.is_with_its_brigade(unit) } else { force.troops.disrupted };
        if may_recover && board.next_to(unit).is_none() {
            let is_with_it = |above: &Force| {
                above.position.hex == force.position.hex && above.is_at_his_post(board.now.turn)
            };
            let has_an_officer = board.forces.superiors(force).any(is_with_it);
            fray.umpire.recover(&mut board.forces[unit], has_an_officer);
        }
    }
}
