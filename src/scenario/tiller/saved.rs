//! A turn's saved game, held against the game that is running.

use std::collections::BTreeSet;

use adjutant_rules::model::{
    clock::GameTime,
    forces::{Changes, Force, ForceChange, Level, Roster},
    map::Map,
    placing::follow_parts,
};

use super::{
    command::stand,
    scn::{self, Scn},
};
use crate::{
    report::wording::Worded,
    scenario::{File, Reading, naming::some_of, notes::Notes},
};

/// No battle lasts a month.
const MOST_MINUTES_APART: i64 = 30 * 24 * 60;

/// What differs between the saved game and `forces`, which it names by their `oob`.
pub fn changes(game: &File, forces: &Roster, map: &Map, now: GameTime) -> Reading<Changes> {
    Notes::gather(|notes| {
        let mut scn = scn::read(game, notes)?;
        check_battle(game, &scn, forces, now, notes)?;
        let pieces = &mut scn.records.pieces;
        pieces.retain(|_, piece| piece.arrives.is_some() || piece.hex.0 >= 0 && piece.hex.1 >= 0);
        let before: Vec<&Force> = forces.in_chain_order().into_iter().map(|(_, force)| force).collect();
        let mut after: Vec<Force> = before.iter().copied().cloned().collect();
        let mut leaderless = Vec::new();
        for (place, force) in after.iter_mut().enumerate() {
            let Some(path) = &force.oob else { continue };
            match pieces.get(path) {
                Some(piece) => stand(force, piece),
                None if force.level == Level::Unit => {
                    (force.position.off_map, force.position.arrives) = (true, None)
                }
                None => leaderless.push(place),
            }
            if let Some(why) = map
                .check(force.position.hex)
                .map_err(|off| off.words())
                .err()
                .filter(|_| !force.position.off_map)
            {
                // The size of a blank map was only a guess.
                if map.terrain.is_empty() {
                    force.position.hex = map.held_within(force.position.hex);
                    notes.warn(
                        game.says(format!("{} is put at {}, since {why}", force.name, force.position.hex)),
                    );
                } else {
                    notes.fault(game.says(format!("{}: {why}. Is it a save of another battle?", force.name)));
                }
            }
        }
        follow_parts(&mut after, leaderless.clone());
        let formations: BTreeSet<&str> =
            forces.iter().filter_map(|force| force.oob.as_deref()).flat_map(above).collect();
        let has_fallen = |force: &&Force| {
            !force.position.off_map && force.oob.as_deref().is_some_and(|path| !formations.contains(path))
        };
        let fallen: Vec<&String> = leaderless
            .iter()
            .map(|&place| &after[place])
            .filter(has_fallen)
            .map(|force| &force.name)
            .collect();
        if !fallen.is_empty() {
            let why = "these leaders are not in it, so their commands go with their units; name successors if they fell";
            notes.warn(game.says(format!("{why}: {}", some_of(&fallen))));
        }
        let changed = before
            .iter()
            .zip(&after)
            .map(|(before, after)| (before.id.clone(), differences(before, after, now)));
        Some(changed.filter(|(_, change)| !change.is_empty()).collect())
    })
}

/// The paths of the formations that hold this one.
fn above(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('.').map(|(end, _)| &path[..end])
}

fn check_battle(game: &File, scn: &Scn, forces: &Roster, now: GameTime, notes: &mut Notes) -> Option<()> {
    let known: BTreeSet<&String> = forces.iter().filter_map(|force| force.oob.as_ref()).collect();
    let pieces = &scn.records.pieces;
    if known.is_empty() {
        return notes.stop(
            game.says("this game was not made from Tiller files, so a saved game fits none of its forces"),
        );
    }
    if pieces.is_empty() {
        return notes.stop(game.says("it places no units or leaders"));
    }
    let strangers: Vec<&String> = pieces.keys().filter(|path| !known.contains(path)).collect();
    let when = |time: GameTime| format!("{} on {}", time.clock(), time.date());
    let clocks = format!("its clock reads {}, and this game's reads {}", when(scn.time), when(now));
    let another = format!("it is a save of another battle, \"{}\"", scn.title);
    if strangers.len() * 2 > pieces.len() {
        let (strangers, all) = (strangers.len(), pieces.len());
        return notes.stop(
            game.says(format!("{another}: {strangers} of its {all} units and leaders fit no force here")),
        );
    }
    // Any two orders of battle have many paths in common.
    if scn.time.minutes_since(now).abs() > MOST_MINUTES_APART {
        return notes.stop(game.says(format!("{another}: {clocks}")));
    }
    if scn.time != now {
        notes.warn(game.says(format!("{clocks}. Is it the right turn's save?")));
    }
    if !strangers.is_empty() {
        notes.warn(
            game.says(format!("entries that fit no force here are passed over: {}", some_of(&strangers))),
        );
    }
    Some(())
}

fn differences(before: &Force, after: &Force, now: GameTime) -> ForceChange {
    let (Force { position, troops, .. }, was) = (after, &before.position);
    let mut change = ForceChange { off_map: Some(position.off_map), ..ForceChange::default() };
    // Of what is off the map, only that matters.
    if !position.off_map {
        change = ForceChange {
            hex: Some(position.hex),
            facing: Some(position.facing),
            strength: Some(troops.strength),
            fatigue: Some(troops.fatigue),
            formation: Some(troops.formation),
            arrives: (was.off_map && was.arrives.is_some_and(|due| due > now)).then_some(None),
            ..change
        };
    }
    change.news_to(before)
}
