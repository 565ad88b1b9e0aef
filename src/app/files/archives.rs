//! One game out of the server as a file, and into it again.

use std::path::Path;

use adjutant_rules::model::text;
use anyhow::{Context, anyhow, bail};

use crate::{
    app::base::{Error, Field, Result, Shared, clock::Clock, desk, guarded, shared::data_folder},
    settings::Settings,
    store::{
        Archive,
        accounts::{self, Role},
        games::{self, Named},
        inbound,
    },
};

const MOST_LISTED: usize = 50;

pub struct Exported {
    pub name: String,
    /// Mails that wait for its moderator, and stay behind.
    pub in_tray: u32,
}

pub struct Imported {
    pub id: String,
    pub name: String,
    /// The game was on this server already.
    pub is_copy: bool,
    pub is_held: bool,
    /// The addresses of its moderators, or of its host.
    pub managers: Vec<String>,
}

/// `game` is an id, a name, or the address of any of the game's pages.
pub async fn export_game(settings: Settings, game: &str, file: &Path) -> anyhow::Result<Exported> {
    data_folder(&settings).require_database()?;
    let shared = Shared::open(settings, Clock::real()).await?;
    let mut tx = shared.store.read().await?;
    let game = choose(games::names(&mut tx).await?, game)?;
    let is_rewinding = games::get(&mut tx, &game.id).await?.is_some_and(|game| game.rewinding.is_some());
    anyhow::ensure!(
        !is_rewinding,
        "{} is being rewound; let the server finish that, and try again",
        game.name
    );
    let in_tray = inbound::tray_count(&mut tx, &game.id).await?;
    drop(tx);
    shared.store.export(&game, file).await.with_context(|| format!("cannot export {}", game.name))?;
    Ok(Exported { name: game.name, in_tray })
}

pub async fn import_game(settings: Settings, file: &Path) -> anyhow::Result<Imported> {
    let archive = Archive::open(file).await?;
    let cannot_import = || format!("cannot import {}", file.display());
    guarded(try_out(&archive))
        .await
        .map_err(|why| anyhow!("its game cannot be read: {}", why.cause()))
        .with_context(cannot_import)?;
    let shared = Shared::open(settings, Clock::real()).await?;
    let id = shared.store.import(&archive, shared.now()).await.with_context(cannot_import)?;

    let mut tx = shared.store.read().await?;
    let game = games::get(&mut tx, &id).await?.ok_or(Error::NotFound)?;
    let moderators = accounts::members(&mut tx, &id, Role::Moderator).await?;
    Ok(Imported {
        is_copy: id != archive.game,
        is_held: game.held,
        managers: moderators.into_iter().map(|account| account.email).chain(game.host).collect(),
        name: text::one_line(&game.name),
        id,
    })
}

/// Reads what the next turn would, so that a game that cannot go on never reaches the server.
async fn try_out(archive: &Archive) -> Result<()> {
    let mut tx = archive.store.read().await?;
    let game = games::get(&mut tx, &archive.game).await?.ok_or(Error::NotFound)?;
    game.schedule.check().map_err(Error::invalid)?;
    Field::load(&mut tx, &game.id, game.turn).await?;
    desk::load_all(&mut tx, &game).await.map(drop)
}

fn choose(all: Vec<Named>, written: &str) -> anyhow::Result<Named> {
    let written = written.trim();
    let in_address = written.split_once("/games/").and_then(|(_, rest)| rest.split(['/', '?', '#']).next());
    let id = in_address.unwrap_or(written);
    if let Some(game) = all.iter().find(|game| game.id == id) {
        return Ok(game.clone());
    }
    let named: Vec<&Named> =
        all.iter().filter(|game| game.name.to_lowercase() == written.to_lowercase()).collect();
    match named[..] {
        [game] => Ok(game.clone()),
        [] if all.is_empty() => bail!("this server has no games"),
        [] => bail!("this server has no game \"{written}\". Its newest are:{}", list(all.iter())),
        _ => bail!("several games are named \"{written}\"; give the id of one:{}", list(named.into_iter())),
    }
}

fn list<'a>(games: impl Iterator<Item = &'a Named>) -> String {
    let line = |game: &Named| format!("\n  {}  {}, turn {}", game.id, text::one_line(&game.name), game.turn);
    games.take(MOST_LISTED).map(line).collect()
}
