//! The record of the dice, as it is read back.

use adjutant_rules::model::clock::Turn;

use super::Stories;
use crate::{
    app::base::{Caller, Error, Result, compute},
    format::{
        Verbatim,
        record::{self, Decision, Head, Leaf, Rewound, Ruled, Secret, Summary},
        redaction,
    },
    store::{
        Db, dispatches, events,
        games::{self, Game},
        rulings::{self, Published},
        seals::{self, Ending},
    },
};

fn damaged(why: serde_json::Error) -> Error {
    Error::Internal(why.into())
}

pub(super) async fn summary(db: &mut Db, game: &Game, endings: &[Ending]) -> Result<Verbatim<Summary>> {
    let (amendments, tables): (Vec<_>, Vec<_>) = seals::amendments(db, &game.id).await?.into_iter().unzip();
    let last_tables = endings.last().map(|ending| ending.tables.clone());
    let seals = seals::of_game(db, &game.id).await?;
    let rewinds = games::rewinds(db, &game.id).await?;
    let secret = |ending: &Ending| Secret { secret: ending.secret.clone(), hash: ending.secret_hash.clone() };
    let mut secrets: Vec<Secret> = endings.iter().map(secret).collect();
    if let Some(last) = secrets.last_mut() {
        last.secret.clone_from(&game.secret);
    }
    let mut ruled = Vec::new();
    for Published { turn, ruling, reason } in rulings::published(db, &game.id, game.turn).await? {
        ruled.extend(Decision::of(&ruling).map_err(damaged)?.map(|decision| Ruled {
            turn,
            decision,
            reason,
        }));
    }
    let rewinds = (0..).zip(rewinds).map(|(place, rewind)| Rewound {
        from: rewind.from_turn,
        to: rewind.to_turn,
        on: rewind.made_at.format("%Y-%m-%d").to_string(),
        reason: rewind.reason,
        after_an_end: endings.iter().any(|ending| ending.rewinds == place),
    });

    let summary = Summary {
        turns: game.turn.saturating_sub(1),
        secrets,
        tables: tables.into_iter().flatten().chain(last_tables).collect(),
        seals,
        rulings: ruled,
        rewinds: rewinds.collect(),
        amendments,
    };
    Verbatim::new(summary).redacted().map_err(damaged)
}

/// Only of a game that has ended.
pub(super) async fn head(db: &mut Db, game: &Game) -> Result<Head> {
    let endings = seals::endings(db, &game.id).await?;
    Ok(Head {
        dice_record: record::FORMAT,
        game: redaction::text(&game.name).into_owned(),
        digest: endings.last().map(|ending| ending.digest.clone()).unwrap_or_default(),
        summary: summary(db, game, &endings).await?,
    })
}

pub(super) async fn leaf(db: &mut Db, game: &str, turn: Turn) -> Result<Leaf> {
    let written = dispatches::of_turn(db, game, turn, None).await?;
    let (events, index) = (events::stored(db, game, turn).await?, seals::index(db, game, turn).await?);
    let (dispatches, entries) = compute(move || (record::identities(&written), events.entries())).await?;
    Ok(Leaf { turn, dispatches, entries: entries?, index: index.unwrap_or_default() })
}

impl Stories {
    pub async fn record_head(&self, caller: &Caller, game: &str) -> Result<Head> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        head(&mut tx, &game).await
    }

    /// A slow download holds no connection between turns, so each is refused if the game has been reopened meanwhile.
    pub async fn record_leaf(&self, caller: &Caller, game: &str, head: &Head, turn: Turn) -> Result<Leaf> {
        let mut tx = self.shared.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        if head.summary.secrets.last().is_some_and(|last| last.secret != game.secret) {
            return Err(Error::conflict("The game has been played on. Download its record again."));
        }
        leaf(&mut tx, &game.id, turn).await
    }
}
