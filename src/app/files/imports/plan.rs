//! What some files would do to a game that exists.

use std::collections::BTreeSet;

use adjutant_rules::{
    log::ruling::Ruling,
    model::{
        forces::{Changes, Force, ForceChange},
        ids::ForceId,
        placing,
    },
    state::world::World,
};
use serde::Deserialize;

use crate::{
    app::{
        base::{Error, Result, compute},
        moderate::overview::Overview,
    },
    report::wording::Worded,
    scenario::{self, Battle, Choices, File, Found, Known, Muster, Tile},
    secret,
};

#[derive(Clone, Copy, PartialEq, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Purpose {
    /// A saved game or a position list.
    Positions,
    /// A roster, a map, or both.
    Parts,
}

/// All that accepting some files would do.
pub struct ImportPlan {
    /// The battle and the field as they would be.
    pub battle: Battle,
    pub world: World,
    pub has_new_map: bool,
    pub tiles: Vec<Tile>,
    pub added: Vec<Force>,
    pub changes: Changes,
    pub players: Vec<(ForceId, String)>,
    pub warnings: Vec<String>,
}

impl ImportPlan {
    /// Ties an acceptance to the changes that were shown.
    pub fn fingerprint(&self) -> String {
        secret::hash(serde_json::json!([self.added, self.changes, self.players]).to_string())
    }

    pub fn is_empty(&self) -> bool {
        !self.has_new_map && self.rulings().is_empty() && self.players.is_empty()
    }

    pub(super) fn rulings(&self) -> Vec<Ruling> {
        let added = (!self.added.is_empty()).then(|| Ruling::Muster { forces: self.added.clone() });
        added
            .into_iter()
            .chain((!self.changes.is_empty()).then(|| Ruling::Change { forces: self.changes.clone() }))
            .collect()
    }

    pub(super) async fn of(
        overview: &Overview,
        files: Vec<File>,
        purpose: Purpose,
        choices: Choices,
    ) -> Result<Self> {
        let mut plan = Self {
            battle: (*overview.start.battle).clone(),
            world: overview.world().clone(),
            has_new_map: false,
            tiles: Vec::new(),
            added: Vec::new(),
            changes: Changes::new(),
            players: Vec::new(),
            warnings: Vec::new(),
        };
        let read = compute(move || plan.read(files, purpose, &choices).map(|()| plan));
        let mut plan = read.await?.map_err(Error::faults)?;
        plan.players.retain(|(force, email)| {
            overview.seat(force).is_none_or(|seat| !seat.email.eq_ignore_ascii_case(email))
        });
        // An exported roster marks every held seat, which is no news to the game that it came from.
        for seat in overview.seats.iter().chain(&overview.away) {
            if let Some(change) = plan.changes.get_mut(&seat.force) {
                change.seat = None;
            }
        }
        plan.changes.retain(|_, change| !change.is_empty());
        plan.warn_of_rides(overview);
        Ok(plan)
    }

    fn read(
        &mut self,
        files: Vec<File>,
        purpose: Purpose,
        choices: &Choices,
    ) -> std::result::Result<(), Vec<String>> {
        let files = scenario::unpack(files)?;
        if purpose == Purpose::Positions {
            Found { value: self.changes, warnings: self.warnings } =
                scenario::changes(&files, &self.world, &self.battle.map)?;
        } else if let Some(battle) = scenario::battles(&files).first() {
            return Err(vec![
                battle.says(
                    "it is a whole battle. Open a new game with it, or send it as the turn's positions",
                ),
            ]);
        } else {
            let forces: Vec<Force> = self.world.forces.iter().cloned().collect();
            let known = Known { sides: &self.battle.sides, forces: &forces, map: Some(&self.battle.map) };
            let Found { value: parts, warnings } = scenario::gather(&files, choices, &known)?;
            (self.warnings, self.tiles) = (warnings, parts.tiles);
            if let Some(map) = parts.map {
                (self.battle.map, self.has_new_map) = (map.in_place_of(&self.battle.map).into(), true);
            }
            parts.muster.into_iter().for_each(|muster| self.take_muster(muster));
        }
        for ruling in self.rulings() {
            self.world.enter(&ruling, &self.battle.map).map_err(|fault| vec![fault.words()])?;
        }
        let map = &self.battle.map;
        if self.has_new_map {
            let misplaced = placing::misplaced(&self.world.forces, map);
            let fresh = misplaced.iter().map(Worded::words);
            let said: BTreeSet<String> = self.warnings.iter().cloned().collect();
            self.warnings.extend(fresh.filter(|warning| !said.contains(warning)));
        }
        let cut_off = placing::cut_off(self.world.forces.iter(), &self.battle.objectives, map);
        let mut faults = scenario::naming_faults("the game", &self.battle.sides);
        faults.extend(cut_off.iter().map(|lost| format!("{}: {}", lost.words(), lost.fault)));
        if faults.is_empty() { Ok(()) } else { Err(faults) }
    }

    fn take_muster(&mut self, Muster { sides, forces }: Muster) {
        let new: Vec<_> = sides.into_iter().filter(|side| self.battle.side(&side.id).is_none()).collect();
        self.warnings.extend(new.iter().map(|side| {
            format!("\"{}\" is not one of this game's sides, so it is added as another", side.name)
        }));
        self.battle.sides.extend(new);
        for mut force in forces {
            self.players.extend(force.player.take().map(|email| (force.id.clone(), email)));
            let Some(before) = self.world.forces.get(&force.id) else {
                self.added.push(force);
                continue;
            };
            let (id, mut change) = (force.id.clone(), ForceChange::whole(force).news_to(before));
            // Its new hex places it.
            change.unplaced.take_if(|is_unplaced| !*is_unplaced);
            self.changes.extend((!change.is_empty()).then_some((id, change)));
        }
    }

    /// He may have forgotten to move an officer in the other game.
    fn warn_of_rides(&mut self, overview: &Overview) {
        for id in overview.riders.iter().filter(|_| overview.draft.is_some()) {
            let (ridden, listed) = (overview.world().forces.get(id), self.world.forces.get(id));
            if let Some((ridden, listed)) =
                ridden.zip(listed).filter(|(ridden, listed)| ridden.position.hex != listed.position.hex)
            {
                self.warnings.push(format!(
                    "{} rode to {} this turn, but this puts him at {}",
                    ridden.name, ridden.position.hex, listed.position.hex
                ));
            }
        }
    }
}
