//! What a use of an aid needs besides being logged as a ruling.

use std::sync::Arc;

use adjutant_rules::{log::ruling::Ruling, model::clock::State};

use crate::{
    app::{
        base::{Error, Result, access::Moderated},
        moderate::drafts::{Drafts, TurnInputs},
    },
    report::wording::Worded,
    store::{
        Db,
        rulings::{self, Logged},
    },
};

/// An undone use keeps its number, so that a new one has neither its dice nor the rulings on them.
pub(super) async fn next_number(db: &mut Db, game: &Moderated, unstored: &[Logged]) -> Result<u16> {
    if game.state != State::Closed {
        return Err(Error::Conflict(format!(
            "The aids are used once a turn is closed, and before it is published. Turn {} is not closed.",
            game.turn
        )));
    }
    let logged = rulings::log(db, &game.id, Some(game.turn)).await?;
    let numbers = logged.iter().chain(unstored).filter_map(|logged| match &logged.ruling {
        Ruling::Aid { used } => Some(used.number),
        _ => None,
    });
    Ok(numbers.max().unwrap_or(0).saturating_add(1))
}

/// Only playing the turn shows whether a use can be made, and whether his dice fit its rolls.
pub(super) async fn check_last(
    db: &mut Db,
    drafts: &Arc<Drafts>,
    game: &Moderated,
    unstored: &[Logged],
) -> Result<()> {
    let Some(Logged { ruling: Ruling::Aid { used }, .. }) = unstored.last() else { return Ok(()) };
    let inputs = TurnInputs::load(db, game).await?.with(unstored.iter().map(|logged| logged.ruling.clone()));
    let (_, draft) = drafts.play(inputs).await?;
    let fault = match draft.outcome.findings.get(&used.number).cloned() {
        Some(Ok(finding)) => finding.misfit.map(|misfit| misfit.words()),
        Some(Err(fault)) => Some(fault.words()),
        None => None,
    };
    fault.map_or(Ok(()), |fault| Err(Error::invalid(format!("{fault}."))))
}
