//! Undoing a ruling.

use std::sync::Arc;

use adjutant_rules::{log::ruling::Ruling, model::clock::State};

use super::checking::published_turn;
use crate::{
    app::{
        base::{Caller, Error, Result, access::Moderated},
        moderate::{
            Moderation,
            drafts::{Drafts, TurnInputs},
        },
    },
    report::wording::Worded,
    store::{Db, games, rulings},
};

impl Moderation {
    /// What a published turn has used can be undone only by rewinding that turn.
    pub async fn undo_ruling(&self, caller: &Caller, game: &str, id: &str) -> Result<()> {
        let mut change = self.shared.change(game).await;
        loop {
            let mut snapshot = change.read().await?;
            let game = caller.moderate(&mut snapshot, game).await?;
            check_undoing(&mut snapshot, &self.drafts, &game, id).await?;
            let Some(mut tx) = change.write(snapshot).await? else { continue };
            rulings::undo(&mut tx, id, self.shared.now()).await?;
            games::revise(&mut tx, &game.id).await?;
            return Ok(tx.commit().await?);
        }
    }
}

async fn check_undoing(db: &mut Db, drafts: &Arc<Drafts>, game: &Moderated, id: &str) -> Result<()> {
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
    let faults_before = unapplied(db, drafts, game, None).await?.len();
    let mut faults = unapplied(db, drafts, game, Some(id)).await?;
    match faults.pop().filter(|_| faults.len() >= faults_before) {
        Some(fault) => Err(Error::Conflict(format!(
            "A later ruling depends on that one ({fault}). Undo the later one first."
        ))),
        None => Ok(()),
    }
}

async fn unapplied(
    db: &mut Db,
    drafts: &Arc<Drafts>,
    game: &Moderated,
    without: Option<&str>,
) -> Result<Vec<String>> {
    let inputs = TurnInputs::load_without(db, game, without).await?;
    let mut faults: Vec<String> = inputs.start.faults.iter().map(Worded::words).collect();
    if game.state == State::Closed {
        faults.extend(drafts.play(inputs).await?.1.outcome.unapplied.iter().map(Worded::words));
    }
    Ok(faults)
}
