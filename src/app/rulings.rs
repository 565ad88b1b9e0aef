//! Making and undoing rulings.

use adjutant_rules::{
    log::ruling::{Overrule, Ruling},
    model::{
        clock::{State, Turn},
        forces::{Changes, Fields},
        ids::ForceId,
        text,
    },
};

use super::{
    App, At, Caller, Error, Field, Logged, Result, Seating, Table,
    access::Moderated,
    draft::Materials,
    recall::{self, Recalled},
    table::table,
};
use crate::{
    report,
    report::moderator::message_file::Line,
    secret,
    store::{Db, Time, dispatches, events, games, games::Game, rulings},
};

impl Logged {
    pub(super) fn new(game: &Game, ruling: Ruling, by: &str, now: Time) -> Self {
        Self {
            id: secret::id(),
            turn: game.turn,
            corrects: ruling.is_of_the_field() && game.at() == At::Start,
            ruling,
            about: None,
            original: None,
            reason: None,
            made_by: by.to_owned(),
            made_at: now,
            undone_at: None,
            shelved: false,
        }
    }
}

/// The moment that a change was meant for; what is left out is not checked.
#[derive(Clone, Copy, Default)]
pub struct Meant {
    pub turn: Option<Turn>,
    pub at: Option<At>,
}

/// Rulings that hold together, and for an open turn the field as they leave it.
pub(super) struct Weighed(Vec<Logged>, Option<Recalled>);

impl Weighed {
    /// After anything else that changes the field in the same transaction.
    pub async fn store(&self, db: &mut Db, game: &Game) -> Result<()> {
        for logged in &self.0 {
            rulings::add(db, &game.id, logged).await?;
        }
        if let Some(corrected) = &self.1 {
            corrected.keep_as_stored(db, &game.id).await?;
        }
        Ok(games::revise(db, &game.id).await?)
    }
}

impl App {
    /// Makes all of the rulings or none, and returns their ids.
    pub async fn rule(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        made: Vec<Ruling>,
        reason: &str,
    ) -> Result<Vec<String>> {
        let rule = |_: &Table| Ok((made.clone(), ()));
        Ok(self.rule_on_table(caller, game, meant, reason, rule).await?.0)
    }

    /// The same for rulings that follow from the game as it lies. `rule` also gives what he is to be told.
    pub(super) async fn rule_on_table<T: Send>(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        reason: &str,
        rule: impl Fn(&Table) -> Result<(Vec<Ruling>, T)> + Send,
    ) -> Result<(Vec<String>, T)> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let table = table(&mut snapshot, &game).await?;
            let (made, told) = rule(&table)?;
            let weighed = self.weigh(&mut snapshot, &game, &table, meant, made, reason).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            weighed.store(&mut tx, &game).await?;
            tx.commit().await?;
            return Ok((weighed.0.into_iter().map(|logged| logged.id).collect(), told));
        }
    }

    /// Changes any fields of one force; `player` seats or unseats.
    pub async fn change_force(
        &self,
        caller: &Caller,
        game: &str,
        meant: Meant,
        force: &ForceId,
        mut fields: Fields,
    ) -> Result<()> {
        let player = fields.remove("player").map(serde_json::from_value::<Option<String>>).transpose();
        let ruling =
            (!fields.is_empty()).then(|| Ruling::Change { forces: Changes::from([(force.clone(), fields)]) });
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            let table = table(&mut snapshot, &game).await?;
            table.world().forces.get(force).ok_or(Error::NotFound)?;
            let made = ruling.iter().cloned().collect();
            let weighed = self.weigh(&mut snapshot, &game, &table, meant, made, "").await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            weighed.store(&mut tx, &game).await?;
            let player =
                player.map_err(|_| Error::invalid("The player must be an email address, or null."))?;
            if let Some(email) = player {
                self.change_seat(&mut tx, &game, force, Seating::Player(email)).await?;
            }
            return self.commit(tx).await;
        }
    }

    /// Checks rulings against the game, one after another, and stores nothing.
    pub(super) async fn weigh(
        &self,
        db: &mut Db,
        game: &Moderated,
        table: &Table,
        meant: Meant,
        made: Vec<Ruling>,
        reason: &str,
    ) -> Result<Weighed> {
        game.require_moment(meant.turn, meant.at)?;
        if text::is_too_long(reason) {
            return Err(Error::TooLarge("A reason holds at most 20,000 characters.".to_owned()));
        }
        let mut world = table.world().clone();
        let mut weighed = Vec::new();
        for mut ruling in made {
            if let Ruling::Intent { dispatch, intent } = &mut ruling {
                *intent = super::steps::checked(db, table, dispatch, intent).await?;
            }
            if let Ruling::Aid { used } = &mut ruling {
                used.number = super::aids::next_number(db, game, &weighed).await?;
            }
            ruling.check(game.turn).map_err(Error::invalid)?;
            table
                .draft
                .iter()
                .try_for_each(|draft| ruling.check_against(&draft.outcome.log))
                .map_err(Error::invalid)?;
            check_subject(db, table, &ruling).await?;
            if let Some(turn) =
                published_turn(db, &game.id, &ruling).await?.filter(|_| !retimes_a_rider(table, &ruling))
            {
                return Err(Error::Conflict(format!(
                    "That was settled in turn {turn}, which is published. Rewind to it to rule otherwise."
                )));
            }
            let original = match &ruling {
                Ruling::Change { forces } => {
                    Some(report::moderator::rulings::changes(&world.forces.originals(forces), &world.forces))
                }
                _ => original(table, &ruling),
            };
            world.enter(&ruling, &table.start.battle.map).map_err(Error::invalid)?;
            let reason = Some(text::tidy(reason)).filter(|reason| !reason.is_empty());
            let logged = Logged { original, reason, ..Logged::new(game, ruling, &game.by, self.now()) };
            weighed.push(logged);
            super::aids::check_last(db, game, &weighed).await?;
        }
        let mut start = recall::load(db, &game.id, game.turn).await?;
        start.field = Field { battle: table.start.battle.clone(), world: world.into() };
        Ok(Weighed(weighed, (game.at() == At::Start).then_some(start)))
    }

    /// What a published turn has used can be undone only by rewinding that turn.
    pub async fn undo_ruling(&self, caller: &Caller, game: &str, id: &str) -> Result<()> {
        let mut change = self.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            check_undoing(&mut snapshot, &game, id).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            rulings::undo(&mut tx, id, self.now()).await?;
            games::revise(&mut tx, &game.id).await?;
            return Ok(tx.commit().await?);
        }
    }

    /// The rulings of one turn, or of the whole game.
    pub async fn rulings(&self, caller: &Caller, game: &str, turn: Option<Turn>) -> Result<Vec<Logged>> {
        let mut tx = self.store.read().await?;
        caller.moderate(&mut tx, game).await?;
        Ok(rulings::log(&mut tx, game, turn).await?)
    }
}

async fn check_undoing(db: &mut Db, game: &Moderated, id: &str) -> Result<()> {
    let logged = rulings::get(db, &game.id, id).await?.ok_or(Error::NotFound)?;
    game.require_current(game.turn)?;
    let is_yet_to_count = matches!(logged.ruling, Ruling::Roll { .. } | Ruling::Note { .. })
        && logged.ruling.dispatch().is_some();
    if logged.turn < game.turn
        && (!is_yet_to_count || published_turn(db, &game.id, &logged.ruling).await?.is_some())
    {
        return Err(Error::Conflict(format!(
            "Turn {} is published. Rewind it to undo that ruling.",
            logged.turn
        )));
    }
    if let Ruling::Waiver { .. } = logged.ruling {
        return Err(Error::conflict("To undo a waiver, withdraw the dispatch."));
    }
    let faults_before = unapplied(db, game, None).await?.len();
    let mut faults = unapplied(db, game, Some(id)).await?;
    match faults.pop().filter(|_| faults.len() >= faults_before) {
        Some(fault) => Err(Error::Conflict(format!(
            "A later ruling depends on that one ({fault}). Undo the later one first."
        ))),
        None => Ok(()),
    }
}

/// The published turn, if any, that holds what a ruling on a dispatch would replace.
async fn published_turn(db: &mut Db, game: &str, ruling: &Ruling) -> Result<Option<Turn>> {
    let events = events::of_dispatches(db, game, ruling.dispatch().as_slice()).await?;
    Ok(events.iter().find(|event| ruling.replaces(event)).map(|event| event.at.turn))
}

/// Once his roll is published, only the arrival of a courier still under way can be changed.
fn retimes_a_rider(table: &Table, ruling: &Ruling) -> bool {
    let Ruling::Roll { subject, step, with } = ruling else { return false };
    let riders =
        table.start.world.riding.iter().filter(|rider| subject.dispatch() == Some(&rider.letter.dispatch));
    *with == Overrule { arrives: with.arrives, ..Overrule::default() }
        && riders.flat_map(|rider| &rider.copies).any(|(_, copy)| copy == step)
}

async fn unapplied(db: &mut Db, game: &Moderated, without: Option<&str>) -> Result<Vec<String>> {
    let materials = Materials::load_without(db, game, without).await?;
    let mut faults = materials.start.faults.to_vec();
    if game.state == State::Closed {
        faults.extend(materials.play().await?.1.outcome.unapplied.clone());
    }
    Ok(faults)
}

async fn check_subject(db: &mut Db, table: &Table, ruling: &Ruling) -> Result<()> {
    if let Some(id) = ruling.dispatch().filter(|id| table.made_by_draft(id).is_none()) {
        dispatches::get(db, &table.heading.id, id).await?.ok_or(Error::NotFound)?;
    }
    if let Some(force) = ruling.added().iter().find(|force| table.start.battle.side(&force.side).is_none()) {
        return Err(Error::invalid(format!("\"{}\" is not one of the sides", force.side)));
    }
    if let Ruling::Verdict { winner, .. } = ruling {
        if !table.start.battle.is_built_in() {
            return Err(Error::invalid(
                "Only the built-in battlefield takes a verdict. End the game on the Schedule page.",
            ));
        }
        if let Some(side) = winner.as_ref().filter(|side| table.start.battle.side(side).is_none()) {
            return Err(Error::invalid(format!("\"{side}\" is not one of the sides")));
        }
    }
    match ruling.force() {
        Some(id) if table.start.force(id).is_err() => {
            Err(Error::invalid(format!("there is no force \"{id}\" in this turn")))
        }
        _ => Ok(()),
    }
}

/// The line of the draft that a ruling replaces.
fn original(table: &Table, ruling: &Ruling) -> Option<String> {
    let event = table.draft.as_ref()?.outcome.log.iter().find(|event| ruling.replaces(event))?;
    Some(Line::of(event, &table.start.world.forces).in_words())
}
