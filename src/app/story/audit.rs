//! Checking the dice of an archived game.

use std::path::Path;

use adjutant_rules::model::clock::State;

use super::record::{head, leaf};
use crate::{
    app::base::Error,
    format::{
        audit::{Audit, Findings},
        record::Head,
    },
    store::{Archive, games},
};

/// Needs no server.
pub async fn audit_archive(file: &Path) -> anyhow::Result<(Head, Findings)> {
    let archive = Archive::open(file).await?;
    let mut tx = archive.store.read().await?;
    let game = games::get(&mut tx, &archive.game).await?.ok_or(Error::NotFound)?;
    anyhow::ensure!(game.state == State::Ended, "its game has not ended, so its dice cannot be checked yet");
    let unreadable = |why: Error| anyhow::anyhow!("its game cannot be read: {}", why.cause());
    let head = head(&mut tx, &game).await.map_err(unreadable)?;
    let mut audit = Audit::of(&head);
    // By the seals, since a forged count of turns could be endless. The audit misses any other turn.
    for seal in &head.summary.seals {
        audit.check(leaf(&mut tx, &game.id, seal.turn).await.map_err(unreadable)?);
    }
    let findings = audit.finish();
    Ok((head, findings))
}
