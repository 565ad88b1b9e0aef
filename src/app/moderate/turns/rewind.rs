//! Reopening a closed or published turn.

use std::{collections::BTreeSet, sync::Arc};

use adjutant_rules::{
    model::{
        clock::{State, Turn},
        ids::ForceId,
        placing, text,
    },
    state::{dispatch::Dispatch, route::Stop, world::World},
};

use super::Turns;
use crate::{
    app::{
        base::{
            Caller, Error, Field, Result, access::Moderated, compute, field_cache, field_cache::CachedField,
            post::notices::Notice,
        },
        games::unsaid::words_on_route,
        story::closing::reopen,
    },
    report::wording::Worded,
    store::{
        Db, Tx, announcements, dispatches, games, games::Game, notes, resolves, rewinding, seats,
        seats::Tenure, worlds::Packed,
    },
};

pub struct Rewound {
    /// How many of the moderator's entries are offered back to him.
    pub shelved: usize,
    pub is_paused: bool,
}

/// How the game stood on the page from which a rewind is asked for.
#[derive(Clone, Copy)]
pub struct Seen {
    pub turn: Turn,
    pub has_ended: bool,
}

impl Seen {
    fn require_unchanged(self, game: &Game) -> Result<()> {
        let has_ended = game.state == State::Ended;
        if (self.turn, self.has_ended) == (game.turn, has_ended) {
            return Ok(());
        }
        let now = if has_ended { "has ended".to_owned() } else { format!("is at turn {}", game.turn) };
        Err(Error::Conflict(format!(
            "The game has moved on since you opened that page, and {now}. Nothing was rewound: look at it again first."
        )))
    }
}

/// What a rewind needs that takes time to work out.
struct WayBack {
    turn: Turn,
    shown_turn: Turn,
    world: Packed,
    /// Of the abandoned turns.
    routes: Vec<(Turn, ForceId, Vec<Stop>)>,
    /// What was to be said on them.
    unsaid: Vec<Dispatch>,
}

async fn packed(world: Arc<World>) -> Result<Packed> {
    Ok(compute(move || Packed::new(&world, None)).await??)
}

impl WayBack {
    /// There is none to the turn that is open.
    async fn find(db: &mut Db, game: &Game, turn: Turn) -> Result<Option<Self>> {
        if !game.has_way_back_to(turn)? {
            return Ok(None);
        }
        let (routes, mut unsaid) = (dispatches::routes_after(db, &game.id, turn).await?, Vec::new());
        for (later, rider, stops) in &routes {
            unsaid.extend(words_on_route(db, &game.id, *later, rider, stops).await?);
        }
        let CachedField { stored: world, field, .. } = field_cache::load(db, &game.id, turn).await?;
        if world.operations.score.verdict.is_some() {
            return Err(Error::Conflict(format!(
                "The battle ended with turn {}. Rewind to that turn or an earlier one.",
                turn - 1
            )));
        }
        if let Some(lost) = placing::cut_off(world.forces.iter(), &[], &field.battle.map).first() {
            return Err(Error::Conflict(format!(
                "In turn {turn}, {} was in hex {}, which has since been cut off the map. Enlarge the map first.",
                lost.words(),
                lost.fault.hex
            )));
        }
        // The players are told from this field, which must be in memory by then.
        let shown_turn = world.shown_turn();
        Field::load(db, &game.id, shown_turn).await?;
        Ok(Some(Self { turn, shown_turn, world: packed(world).await?, routes, unsaid }))
    }
}

impl Turns {
    /// The turn is open again with what was written for it, on the same field and, unless the game had
    /// ended, with the same dice. If it is open already, nothing happens.
    pub async fn rewind(
        &self,
        caller: &Caller,
        game: &str,
        turn: Turn,
        reason: &str,
        seen: Option<Seen>,
    ) -> Result<Option<Rewound>> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let mut game = caller.moderate(&mut snapshot, game).await?;
            seen.map_or(Ok(()), |seen| seen.require_unchanged(&game))?;
            let Some(way_back) = WayBack::find(&mut snapshot, &game, turn).await? else { return Ok(None) };
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            if dispatches::routes_after(&mut tx, &game.id, turn).await? != way_back.routes {
                continue;
            }
            self.turn_back(&mut tx, &mut game, &way_back, reason).await?;
            let shelved = self.clear_undone(tx, &game.id, &way_back.world).await?;
            return Ok(Some(Rewound { shelved, is_paused: game.paused_at.is_some() }));
        }
    }

    /// Settles the rewind, and tells of it. The game stays shut until the rest is cleared.
    async fn turn_back(
        &self,
        db: &mut Db,
        game: &mut Moderated,
        way_back: &WayBack,
        reason: &str,
    ) -> Result<()> {
        let (id, now, shown_before) =
            (&game.id.clone(), self.shared.now(), (game.shown_turn, game.shown_state()));
        let &WayBack { turn, shown_turn, .. } = way_back;
        rewinding::begin(db, id).await?;
        dispatches::remove_routes_after(db, id, turn).await?;
        dispatches::shelve(db, id, &way_back.unsaid, now).await?;
        resolves::rewind(db, id, turn).await?;
        notes::rewind(db, id, turn).await?;
        announcements::withdraw_after(db, id, turn).await?;
        seats::rewind(db, id, shown_turn).await?;
        let new_secret = reopen(db, game, turn).await?;
        games::log_rewind(db, game, turn, reason, &game.by, now).await?;

        game.rewind(turn, shown_turn, now);
        games::save(db, game).await?;

        // A rewind within a batch changes nothing that players have seen, so they are not told of it.
        if (game.shown_turn, game.shown_state()) != shown_before {
            let mut words = vec![match game.shown_state() {
                State::Open => format!(
                    "The moderator has reopened turn {turn}. What you wrote for it stands, and you may change it."
                ),
                _ => "The moderator is playing the last batch of turns again, on the same orders.".to_owned(),
            }];
            if game.shown_turn < shown_before.0 {
                words.push(format!(
                    "Every report after turn {} is withdrawn: please put it out of your mind. What you wrote for later turns is shelved on your desk.",
                    game.shown_turn
                ));
            }
            words.extend(new_secret);
            words.extend(Some(text::tidy(reason)).filter(|reason| !reason.is_empty()));
            let subject = format!("the game goes back to turn {}", game.shown_turn);
            self.shared.post.tell_players(db, game, Notice::new(&subject, &words)).await?;
            self.tell_the_deskless(db, game, &subject).await?;
        }
        Ok(())
    }

    /// A short rewind is done within the transaction that it is given.
    async fn clear_undone(&self, mut tx: Tx, game: &str, world: &Packed) -> Result<usize> {
        loop {
            let shelved = rewinding::step(&mut tx, game, world, self.shared.now()).await?;
            self.shared.commit(tx).await?;
            match shelved {
                Some(shelved) => return Ok(shelved),
                None => tx = self.shared.store.write().await?,
            }
        }
    }

    /// Those that a stop of the server, or a fault, has cut short.
    pub async fn finish_rewinds(&self) -> Result<()> {
        let unfinished = rewinding::unfinished(&mut *self.shared.store.glance().await?).await?;
        for id in &unfinished {
            let mut change = self.shared.change(id).await;
            let mut snapshot = change.read().await?;
            let Some(game) = games::get(&mut snapshot, id).await?.filter(|game| game.rewinding.is_some())
            else {
                continue;
            };
            let world = packed(field_cache::load(&mut snapshot, id, game.turn).await?.stored).await?;
            if let Some(tx) = change.write(snapshot).await? {
                self.clear_undone(tx, id, &world).await?;
            }
        }
        Ok(())
    }

    /// Those who are away, or whose officer had not yet come, have read the withdrawn reports too.
    async fn tell_the_deskless(&self, db: &mut Db, game: &Game, subject: &str) -> Result<()> {
        let field = Field::load(db, &game.id, game.shown_turn).await?;
        let mut seated = seats::ever(db, &game.id).await?;
        seated.retain(|seat| seat.tenure != Tenure::Ended);
        let (with_desks, without): (Vec<_>, Vec<_>) = seated
            .iter()
            .partition(|seat| seat.tenure == Tenure::Holding && field.force(&seat.force).is_ok());
        let mut told: BTreeSet<&String> = with_desks.into_iter().map(|seat| &seat.email).collect();
        for seat in without.into_iter().filter(|seat| told.insert(&seat.email)) {
            let until = if seat.tenure == Tenure::Away {
                "you are back"
            } else {
                "your officer is in the game again"
            };
            let words = format!(
                "The moderator has gone back to turn {}. Any later report that you have read is withdrawn: \
                 please put it out of your mind. There is nothing for you to do until {until}.",
                game.shown_turn
            );
            self.shared.post.tell_address(db, game, &seat.email, Notice::new(subject, &[words])).await?;
        }
        Ok(())
    }

    pub async fn rewinds(&self, caller: &Caller, game: &str) -> Result<Vec<games::Rewind>> {
        let mut tx = self.shared.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(games::rewinds(&mut tx, game).await?)
    }
}
