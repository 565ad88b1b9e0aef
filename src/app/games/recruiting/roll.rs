//! A game's seats beside its recruits, and who may have which.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use adjutant_rules::model::{
    forces::Level,
    ids::{ForceId, SideId},
};

use crate::{
    address::is_same_mailbox,
    app::{
        base::{Field, Result},
        games::seats::life::Life,
    },
    store::{
        Db, accounts,
        games::Game,
        recruits::{self, Enlistment, Recruit, Wishes},
        seat_offers,
        seats::{self, Tenure},
        silence,
    },
};

/// After so many turns in a row a player is nudged, and his seat can be offered.
pub const MISSED_TOO_MANY: u32 = 2;

/// A seat under the name and rank that it had at the start, so that nothing of the battle shows in it.
#[derive(Clone)]
pub struct Billet {
    pub force: ForceId,
    pub name: String,
    pub rank: Level,
    pub side: SideId,
    pub side_name: String,
    pub life: Life,
    /// The turns in a row that its player has missed.
    pub missed: u32,
    pub is_offered: bool,
    /// Recruits are told of it, as they are not of an officer who was brought in later.
    pub is_advertised: bool,
}

impl Billet {
    pub fn is_open(&self) -> bool {
        self.life == Life::Empty && self.is_advertised
    }

    pub fn is_neglected(&self) -> bool {
        matches!(self.life, Life::Held(_)) && self.missed >= MISSED_TOO_MANY
    }

    pub fn is_to_be_had(&self) -> bool {
        self.life == Life::Empty || self.is_neglected()
    }

    /// Least is best: his side, then his rank, then the side with fewer players, and then the higher command.
    pub(super) fn misfit(&self, wishes: &Wishes, all: &[Self]) -> impl Ord + use<> {
        (
            wishes.side.as_ref().is_some_and(|side| *side != self.side),
            wishes.rank.map(|rank| (rank as u8).abs_diff(self.rank as u8)),
            all.iter().filter(|other| other.side == self.side && other.life != Life::Empty).count(),
            Reverse(self.rank),
        )
    }

    pub fn label(&self) -> String {
        format!("{} ({})", self.name, self.side_name)
    }

    /// For somebody who might yet play on the other side. Only a sealed game's players all know its seats by name.
    pub fn in_public_words(&self, is_sealed: bool) -> String {
        let command = format!("the command of one {} on the {} side", self.rank, self.side_name);
        if is_sealed { format!("{}, who has {command}", self.name) } else { command }
    }
}

pub struct Roll {
    pub billets: Vec<Billet>,
    pub recruits: Vec<Recruit>,
    /// Each side's id and name.
    pub sides: Vec<(SideId, String)>,
    /// The sides whose secrets each address has been able to read. What has been read cannot be unread.
    seen: BTreeMap<String, BTreeSet<SideId>>,
    seated: BTreeSet<String>,
}

impl Roll {
    pub(super) async fn load(db: &mut Db, game: &Game) -> Result<Self> {
        let Field { battle, world: first } = Field::load(db, &game.id, 1).await?;
        let shown = Field::load(db, &game.id, game.shown_turn).await?.world;
        let (ever, offered) = (seats::ever(db, &game.id).await?, seat_offers::of_game(db, &game.id).await?);
        let missed = silence::missed(db, &game.id, game.shown_turn).await?;
        // A moderator can change the seats at any time, but a sealed game's are those of its start.
        let present = if game.is_sealed() { &first } else { &shown };

        let mut billets = Vec::new();
        for side in &battle.sides {
            for (_, force) in present.forces.of_side(&side.id) {
                let (life, at_first) = (Life::of(&force.id, &ever), first.forces.get(&force.id));
                let was_played = !game.is_sealed() && ever.iter().any(|seat| seat.force == force.id);
                billets.extend((force.seat || was_played || life != Life::Empty).then(|| {
                    let billet = Billet {
                        force: force.id.clone(),
                        name: at_first.unwrap_or(force).name.clone(),
                        rank: at_first.unwrap_or(force).level,
                        side: side.id.clone(),
                        side_name: side.name.clone(),
                        life,
                        missed: missed.get(&force.id).copied().unwrap_or_default(),
                        is_offered: false,
                        is_advertised: force.seat && at_first.is_some(),
                    };
                    Billet { is_offered: billet.is_to_be_had() && offered.contains(&force.id), ..billet }
                }));
            }
        }

        let every_side = || battle.sides.iter().map(|side| side.id.clone());
        let mut seen: BTreeMap<String, BTreeSet<SideId>> = BTreeMap::new();
        for seat in &ever {
            let sides = seen.entry(seat.email.clone()).or_default();
            match present.forces.get(&seat.force) {
                Some(force) => sides.extend([force.side.clone()]),
                // A rewind has taken his force away, and with it all that would tell his side.
                None => sides.extend(every_side()),
            }
        }
        for email in accounts::ever_members(db, &game.id).await? {
            seen.insert(email, every_side().collect());
        }
        Ok(Self {
            billets,
            recruits: recruits::of_game(db, &game.id).await?,
            sides: battle.sides.iter().map(|side| (side.id.clone(), side.name.clone())).collect(),
            seen,
            seated: ever
                .into_iter()
                .filter(|seat| seat.tenure != Tenure::Ended)
                .map(|seat| seat.email)
                .collect(),
        })
    }

    pub fn billet(&self, force: &ForceId) -> Option<&Billet> {
        self.billets.iter().find(|billet| billet.force == *force)
    }

    pub fn billet_of(&self, email: &String) -> Option<&Billet> {
        self.billets
            .iter()
            .find(|billet| [billet.life.player(), billet.life.playing()].contains(&Some(email)))
    }

    pub fn is_seated(&self, recruit: &Recruit) -> bool {
        self.seated.iter().any(|email| is_same_mailbox(email, &recruit.email))
    }

    /// Those who are willing and have no seat.
    pub fn reserve(&self) -> impl Iterator<Item = &Recruit> {
        self.recruits.iter().filter(|one| one.state == Enlistment::Willing && !self.is_seated(one))
    }

    pub fn knows_no_side_but(&self, recruit: &Recruit, side: &SideId) -> bool {
        let his = self.seen.iter().filter(|(email, _)| is_same_mailbox(email, &recruit.email));
        his.flat_map(|(_, seen)| seen).all(|known| known == side)
    }

    pub fn may_have(&self, recruit: &Recruit, billet: &Billet) -> bool {
        billet.is_to_be_had()
            && self.reserve().any(|one| one.email == recruit.email)
            && self.knows_no_side_but(recruit, &billet.side)
    }

    /// All that he may have, with those nearest to his wishes first.
    pub fn choices_for(&self, recruit: &Recruit) -> Vec<&Billet> {
        let mut choices: Vec<&Billet> =
            self.billets.iter().filter(|one| self.may_have(recruit, one)).collect();
        choices.sort_by_key(|billet| billet.misfit(&recruit.wishes, &self.billets));
        choices
    }
}
