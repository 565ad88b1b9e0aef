//! Closing the record of the dice at the end, and reading it back.

use std::{collections::BTreeSet, path::Path};

use adjutant_rules::{
    log::tables::Tables,
    model::clock::{State, Turn},
};

use crate::{
    app::{App, Caller, Error, Result, Role, compute, desk, heralds::shown_heading},
    format::{
        audit::{Audit, Findings},
        record::{self, Decision, Entry, Head, Leaf, Rewound, Ruled, Secret, Summary},
        redaction,
    },
    report::mails,
    secret,
    store::{
        Archive, Db, accounts, dispatches, events,
        games::{self, Game},
        outbox, rulings,
        seals::{self, Ending},
        seats,
        sessions::Grant,
    },
};

async fn summary(db: &mut Db, game: &Game, endings: &[Ending]) -> Result<Summary> {
    let (amendments, tables): (Vec<_>, Vec<_>) = seals::amendments(db, &game.id).await?.into_iter().unzip();
    let last_tables = endings.last().map(|ending| ending.tables.clone());
    let seals = seals::of_game(db, &game.id).await?;
    let (logged, rewinds) = (rulings::log(db, &game.id, None).await?, games::rewinds(db, &game.id).await?);
    let secret = |ending: &Ending| Secret { secret: ending.secret.clone(), hash: ending.secret_hash.clone() };
    let mut secrets: Vec<Secret> = endings.iter().map(secret).collect();
    if let Some(last) = secrets.last_mut() {
        last.secret.clone_from(&game.secret);
    }
    let standing = logged.into_iter();
    let rulings = standing.filter(|logged| logged.undone_at.is_none() && logged.turn < game.turn).filter_map(
        |logged| {
            Some(Ruled { turn: logged.turn, decision: Decision::of(logged.ruling)?, reason: logged.reason })
        },
    );
    let rewinds = (0..).zip(rewinds).map(|(place, rewind)| Rewound {
        from: rewind.from_turn,
        to: rewind.to_turn,
        on: rewind.made_at.format("%Y-%m-%d").to_string(),
        reason: rewind.reason,
        after_an_end: endings.iter().any(|ending| ending.rewinds == place),
    });

    Ok(redaction::all(Summary {
        turns: game.turn.saturating_sub(1),
        secrets,
        tables: tables.into_iter().flatten().chain(last_tables).collect(),
        seals,
        rulings: rulings.collect(),
        rewinds: rewinds.collect(),
        amendments,
    }))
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
    let (events, index) = (events::of_turn(db, game, turn).await?, seals::index(db, game, turn).await?);
    compute(move || Leaf {
        turn,
        dispatches: record::identities(&written),
        entries: events.into_iter().map(Entry::of).collect(),
        index: index.unwrap_or_default(),
    })
    .await
}

/// Takes back the seals from `turn` on. The secret of a game that has ended is known, and would
/// foretell every roll, so it gets a new one. Returns what the players are to be told of that.
pub(in crate::app) async fn reopen(db: &mut Db, game: &mut Game, turn: Turn) -> Result<Option<String>> {
    seals::rewind(db, &game.id, turn).await?;
    if game.state != State::Ended {
        return Ok(None);
    }
    game.secret = secret::token();
    seals::replace_secret(db, &game.id, &game.secret).await?;
    Ok(Some(format!(
        "The game had ended, so anybody in it may have read the whole story, which is now closed again. \
         The dice's secret was known too, so from turn {turn} they are thrown with a new one, whose SHA-256 hash is {}. \
         The address of your calendar has changed with it.",
        record::hash(&game.secret)
    )))
}

impl App {
    /// Mails everybody the way to the story, the secret, and a digest that holds the record to what it is now.
    pub(in crate::app) async fn close_the_record(
        &self,
        db: &mut Db,
        game: &Game,
        subject: &str,
        why: &str,
    ) -> Result<()> {
        let mut endings = seals::endings(db, &game.id).await?;
        endings.push(Ending {
            rewinds: games::rewinds(db, &game.id).await?.len() as u32,
            secret: game.secret.clone(),
            secret_hash: record::hash(&game.secret),
            tables: Tables::of(&games::battle(db, &game.id).await?.rules),
            digest: String::new(),
        });
        let digest = summary(db, game, &endings).await?.digest();
        let ending = Ending { digest, ..endings.swap_remove(endings.len() - 1) };
        seals::add_ending(db, &game.id, &ending).await?;

        let heading = shown_heading(db, game).await?;
        let body = mails::closing(&heading, subject, why, &ending.secret, &ending.digest);
        let mut told = BTreeSet::new();
        for desk in desk::load_all(db, game).await? {
            if desk.holder.as_ref().is_some_and(|holder| told.insert(holder.email.clone())) {
                self.mail_holder(db, &desk, body.clone()).await?;
            }
        }
        let mut members = accounts::members(db, &game.id, Role::Moderator).await?;
        members.extend(accounts::members(db, &game.id, Role::Observer).await?);
        if let Some(host) = &game.host {
            members.push(accounts::ensure(db, host).await?);
        }
        for seat in seats::ever(db, &game.id).await?.iter().filter(|seat| !told.contains(&seat.email)) {
            members.push(accounts::ensure(db, &seat.email).await?);
        }
        members.retain(|member| told.insert(member.email.clone()));
        for member in members {
            let mail = body.clone().for_member(&member.email)?;
            outbox::queue(db, Some(&game.id), &Grant::account(&member.id), &mail, self.now()).await?;
        }
        Ok(())
    }

    /// Needs no server.
    pub async fn audit_archive(file: &Path) -> anyhow::Result<(Head, Findings)> {
        let archive = Archive::open(file).await?;
        let mut tx = archive.store.read().await?;
        let game = games::get(&mut tx, &archive.game).await?.ok_or(Error::NotFound)?;
        anyhow::ensure!(
            game.state == State::Ended,
            "its game has not ended, so its dice cannot be checked yet"
        );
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

    pub async fn record_head(&self, caller: &Caller, game: &str) -> Result<Head> {
        let mut tx = self.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        head(&mut tx, &game).await
    }

    /// A slow download holds no connection between turns, so each is refused if the game has been reopened meanwhile.
    pub async fn record_leaf(&self, caller: &Caller, game: &str, head: &Head, turn: Turn) -> Result<Leaf> {
        let mut tx = self.store.read().await?;
        let game = caller.look_back(&mut tx, game).await?;
        if head.summary.secrets.last().is_some_and(|last| last.secret != game.secret) {
            return Err(Error::conflict("The game has been played on. Download its record again."));
        }
        leaf(&mut tx, &game.id, turn).await
    }
}
