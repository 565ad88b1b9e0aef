//! A charge: over what it goes, who is drawn in, and where both sides end.

use super::{fray::Fray, gestures, reactions, surprise};
use crate::{
    battlefield::{
        board::{Board, Going},
        movement::{crossings::Crossings, moves::Moves},
    },
    combat::{
        melee::{Charge, Contact, Engaged, Party},
        morale::Plight,
    },
    log::{event::Happening, incident::Incident},
    model::{
        forces::{Arm, Formation, Piece},
        map::{Heading, Hex},
    },
};

#[derive(Clone, Copy)]
pub struct Onset {
    pub attacker: Piece,
    pub defender: Piece,
    /// The far end of the bridge or ford that it must cross.
    pub landing: Option<Hex>,
}

/// The charges that a unit could make from where it stands.
pub fn open_to(board: &Board<'_>, crossings: &Crossings, attacker: Piece) -> Vec<Onset> {
    let here = board.hex(attacker);
    let next_to = board.enemies_within(attacker, here, 1).filter_map(|defender| {
        let stride = board.stride(here, here.side_toward(board.hex(defender)), Going::Column)?;
        Some(Onset { attacker, defender, landing: stride.is_crossing.then_some(board.hex(defender)) })
    });
    let held = crossings.held_against(attacker).filter(|(bank, _)| bank.distance(here) <= 1);
    let over = held.and_then(|(_, landing)| {
        let holders =
            board.enemies_within(attacker, landing, 1).filter(|&enemy| board.is_across(enemy, here, landing));
        let defender = holders.min_by_key(|&enemy| board.hex(enemy).distance(landing))?;
        Some(Onset { attacker, defender, landing: Some(landing) })
    });
    next_to.chain(over).collect()
}

/// Cavalry that wins on dry ground rides on, once, into a further enemy.
pub fn make(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, onset: Onset) {
    if surprise::breaks(board, moves, fray, onset.attacker, onset.defender)
        || balks(board, moves, fray, onset)
    {
        return;
    }
    let has_carried = go_in(board, moves, fray, onset);
    if has_carried
        && onset.landing.is_none()
        && board[onset.attacker].troops.arm() == Arm::Cavalry
        && let Some(further) = ride_on(board, &moves.crossings, onset)
    {
        fray.umpire.note(&board[onset.attacker], Incident::BreaksThrough);
        go_in(board, moves, fray, further);
    }
}

/// Before cover or breastworks a unit tests its morale, and goes in only if nothing stops it.
fn balks(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, onset: Onset) -> bool {
    let Onset { attacker, defender, .. } = onset;
    let plight = reactions::plight_in_charging(board, fray, attacker, defender);
    if !plight.charges_cover && !plight.charges_works {
        return false;
    }
    let chart = reactions::chart_of(board, fray, attacker);
    let result = fray.umpire.morale_in(plight, &mut board.forces, attacker, chart);
    if result.stops() {
        let at = board.hex(defender);
        fray.engaged.insert(attacker);
        fray.fought.insert(attacker);
        reactions::react(board, moves, fray, attacker, result, at);
        fray.show_a_charge(at, &board[attacker], &board[defender], false);
    }
    result.stops()
}

/// Returns whether the attacker has won, and is still on the field.
fn go_in(board: &mut Board<'_>, moves: &mut Moves, fray: &mut Fray<'_>, onset: Onset) -> bool {
    let Onset { attacker, defender, landing } = onset;
    let (from, at, formation) = (board.hex(attacker), board.hex(defender), board[attacker].troops.formation);
    [attacker, defender].into_iter().for_each(|piece| gestures::steady(board, fray, piece));
    if landing.is_some() {
        board.forces[attacker].troops.formation = Some(Formation::Column);
    }
    let party = |unit: Piece, enemy: Piece| Party {
        unit,
        chart: reactions::chart_of(board, fray, unit),
        is_in_cover: board.is_in_cover(unit, board.hex(enemy)),
        plight: reactions::plight(board, fray, unit, enemy),
    };
    let is_from_cover = board.map().terrain_at(from).is_cover() && moves.has_marched(attacker);
    let in_the_open = reactions::plight_in_charging(board, fray, attacker, defender);
    let charge = Charge {
        attacker: Party { is_in_cover: false, plight: in_the_open, ..party(attacker, defender) },
        defender: party(defender, attacker),
        is_in_flank: board.is_in_flank(defender, attacker),
        is_pinned: board.is_pinned(defender),
        is_a_surprise: board[defender].troops.unready
            || is_from_cover
                && !board[defender].troops.skirmishers
                && !board[defender].position.enemy_in_sight,
    };
    let exchange = fray.umpire.exchange(&mut board.forces, charge);
    if exchange.has_deployed {
        board.forces[defender].position.facing = Some(at.side_toward(from));
    }
    let is_flanked = charge.is_in_flank && !exchange.has_deployed;
    fray.fought.extend([attacker, defender]);
    fray.engaged.insert(attacker);
    let has_won = match exchange.contact {
        Contact::Repulsed(result) => {
            board.forces[attacker].troops.formation = formation;
            reactions::react(board, moves, fray, attacker, result, at);
            false
        }
        Contact::DefenderGaveWay(result) => {
            reactions::react(board, moves, fray, defender, result, from);
            true
        }
        Contact::Melee => melee(board, moves, fray, onset, is_flanked),
    };
    if has_won {
        reactions::take_prisoners(board, fray, defender, Plight { is_flanked, ..charge.defender.plight });
    }
    [attacker, defender].into_iter().for_each(|piece| board.clear_away(piece));
    fray.show_a_charge(at, &board[attacker], &board[defender], has_won);
    if !has_won || board[attacker].position.off_map {
        if exchange.contact == Contact::Melee {
            board.forces[attacker].troops.formation = formation;
        }
        return false;
    }
    moves.take_ground(board, attacker, landing.unwrap_or(at));
    if landing.is_some() {
        board.forces[attacker].troops.formation = Some(Formation::Line);
    }
    true
}

/// Returns whether the attacker wins.
fn melee(
    board: &mut Board<'_>,
    moves: &mut Moves,
    fray: &mut Fray<'_>,
    onset: Onset,
    is_flanked: bool,
) -> bool {
    let Onset { attacker, defender, landing } = onset;
    let (rules, from, at) = (&board.rules.combat, board.hex(attacker), board.hex(defender));
    let radius = fray.umpire.radius(&board[attacker]).0;
    let joins = |&piece: &Piece| {
        radius > 0
            && piece != attacker
            && piece != defender
            && board[piece].is_deployed()
            && !board[piece].troops.unready
            && !fray.is_engaged(piece)
            && !(is_flanked && board.are_enemies(attacker, piece) && board.is_in_flank(piece, attacker))
    };
    let [ours, theirs] = [attacker, defender].map(|first| {
        let near = board.troops_within(at, rules.hexes(radius)).filter(joins);
        std::iter::once(first)
            .chain(near.filter(|&piece| !board.are_enemies(first, piece)))
            .collect::<Vec<Piece>>()
    });
    let is_over_works = board[defender].troops.entrenched && !is_flanked;
    let has_shelter = |&piece: &Piece| reactions::has_the_shelter(board, piece, attacker) && !is_flanked;
    let sheltered: Vec<Piece> = theirs[1..].iter().copied().filter(has_shelter).collect();
    let attackers = Engaged::in_the_open(&ours, landing.is_some() || is_over_works);
    let defenders = Engaged { units: &theirs, is_hampered: is_flanked, sheltered: &sheltered };
    let has_won = fray.umpire.melee(&mut board.forces, attackers, defenders);
    let (against, units) = (board[defender].id.clone(), [ours.len(), theirs.len()]);
    fray.umpire.record(&board[attacker], Happening::Melee { against, hex: at, units, has_won });
    for &piece in ours.iter().chain(&theirs) {
        board.clear_away(piece);
        fray.engaged.insert(piece);
        fray.fought.insert(piece);
    }
    // Each runs from a point beyond the contact, so that the whole side goes the same way.
    let (losers, from, to) = if has_won { (defenders, at, from) } else { (attackers, from, at) };
    let threat = to.stepped(Heading::between(from, to), 4, 0);
    let losers: Vec<Piece> = losers.who_flee().filter(|&piece| !board[piece].position.off_map).collect();
    for piece in losers {
        reactions::flee(board, moves, fray, piece, threat, rules.hexes(rules.bound.loser_flees));
    }
    has_won
}

/// Puts the winner beside the next enemy, and returns the charge that it can make on him.
fn ride_on(board: &mut Board<'_>, crossings: &Crossings, won: Onset) -> Option<Onset> {
    let (cavalry, reach) = (won.attacker, board.rules.field.breaks_through.into());
    let further = board.seen_by(&[cavalry], reach).into_iter().find(|&enemy| enemy != won.defender)?;
    let is_beside = |&hex: &Hex| hex.distance(board.hex(further)) == 1 && board.can_halt(cavalry, hex);
    let beside = board.same_bank(board.hex(cavalry), 1).into_iter().find(is_beside)?;
    board.put(cavalry, beside);
    open_to(board, crossings, cavalry)
        .into_iter()
        .find(|onset| onset.defender == further && onset.landing.is_none())
}
