//! The order of battle as our chain of command, in which a formation and its leader are one force.

use std::collections::BTreeMap;

use adjutant_rules::model::{
    forces::{Force, Level},
    ids,
    ids::SideId,
    map::Hex,
    placing::follow_parts,
    side::Side,
};

use super::{
    oob::{Entry, Kind, Oob},
    scn::Piece,
};
use crate::scenario::naming::{Ids, as_name};

#[derive(Default)]
pub struct Command {
    pub sides: Vec<Side>,
    /// Each nation with the name of its side.
    pub nations: Vec<(String, String)>,
    pub forces: Vec<Force>,
    ids: Ids,
}

impl Command {
    /// With no `pieces`, every leader and unit is in the battle, at 0,0.
    pub fn new(
        oob: &Oob,
        pieces: Option<&BTreeMap<String, Piece>>,
        chosen: &BTreeMap<String, String>,
    ) -> Self {
        let entries = &oob.entries;
        let piece = |entry: &Entry| pieces.and_then(|pieces| pieces.get(&entry.path));
        let (mut present, mut leaders) = (vec![false; entries.len()], vec![None; entries.len()]);
        // Backward, so that a formation hears from all its parts, and from its first leader last.
        for (index, entry) in entries.iter().enumerate().rev() {
            present[index] |=
                !matches!(entry.kind, Kind::Formation(_)) && (pieces.is_none() || piece(entry).is_some());
            if let Some(parent) = entry.parent.filter(|_| present[index]) {
                present[parent] = true;
                if matches!(entry.kind, Kind::Leader(_)) {
                    leaders[parent] = Some(index);
                }
            }
        }
        let mut command = Self::default();
        let (mut made, mut leaderless) = (BTreeMap::<usize, usize>::new(), Vec::new());
        for (index, entry) in entries.iter().enumerate().filter(|(index, _)| present[*index]) {
            if entry.parent.is_some_and(|parent| leaders[parent] == Some(index)) {
                continue;
            }
            let above = entry.parent.map(|parent| &command.forces[made[&parent]]);
            let above = above.map(|above| (above.id.clone(), above.side.clone(), above.level));
            let side = above
                .as_ref()
                .map_or_else(|| command.side_of(&entry.nation, chosen), |above| above.1.clone());
            let level = level(entry.kind, above.as_ref().map(|above| above.2));
            let leader = leaders[index].map(|leader| &entries[leader]);
            let head = leader.unwrap_or(entry);
            let mut force =
                Force::new(command.ids.make(&head.name).into(), head.name.clone(), side, level, Hex(0, 0));
            force.chain.commander = above.map(|above| above.0);
            force.title = leader.map(|_| entry.name.clone());
            force.seat = leader.is_some() && level >= Level::Corps;
            force.oob = Some(head.path.clone());
            match head.kind {
                Kind::Formation(_) => leaderless.push(command.forces.len()),
                Kind::Leader(rating) => force.officer.rating = rating,
                Kind::Unit { arm, strength, quality } => {
                    (force.troops.arm, force.troops.strength, force.officer.rating) =
                        (Some(arm), Some(strength), quality);
                }
            }
            if let Some(piece) = piece(head).filter(|_| !matches!(head.kind, Kind::Formation(_))) {
                stand(&mut force, piece);
            }
            made.insert(index, command.forces.len());
            command.forces.push(force);
        }
        follow_parts(&mut command.forces, leaderless);
        command
    }

    pub fn side_of(&mut self, nation: &str, chosen: &BTreeMap<String, String>) -> SideId {
        let choice = chosen
            .get(nation)
            .or_else(|| Some(chosen.iter().find(|(key, _)| key.eq_ignore_ascii_case(nation))?.1));
        let name = choice
            .map(|name| as_name(name))
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| nation.to_owned());
        let place =
            self.sides.iter().position(|side| side.name.eq_ignore_ascii_case(&name)).unwrap_or_else(|| {
                let id = ids::from_name(&name, |id| self.sides.iter().any(|side| side.id.as_str() == id));
                self.sides.push(Side::new(id.into(), name));
                self.sides.len() - 1
            });
        if !self.nations.iter().any(|(known, _)| known == nation) {
            self.nations.push((nation.to_owned(), self.sides[place].name.clone()));
        }
        self.sides[place].id.clone()
    }
}

/// A further leader is an officer with no troops, a step below his formation's own.
fn level(kind: Kind, above: Option<Level>) -> Level {
    match (kind, above) {
        (Kind::Formation(level), _) => level,
        (Kind::Unit { .. }, _) => Level::Unit,
        (Kind::Leader(_), Some(Level::Army)) => Level::Corps,
        (Kind::Leader(_), Some(Level::Corps)) => Level::Division,
        (Kind::Leader(_), _) => Level::Brigade,
    }
}

pub fn stand(force: &mut Force, piece: &Piece) {
    (force.position.hex, force.position.off_map, force.position.arrives) =
        (piece.hex, piece.arrives.is_some(), piece.arrives);
    force.position.unplaced = false;
    if force.level == Level::Unit {
        (force.troops.strength, force.troops.fatigue) = (Some(piece.strength), piece.fatigue);
        (force.position.facing, force.troops.formation) = (piece.facing, Some(piece.formation));
    }
}
