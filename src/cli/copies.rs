//! `adjutant backup`, `restore`, `export` and `import`

use std::path::Path;

use adjutant_rules::model::text;

use super::print;
use crate::{app, settings::Settings};

const BUTTON: &str = "opens it and presses \"Let the game go on\"";

pub async fn back_up(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    app::back_up(settings, file).await?;
    eprintln!("The backup is in {}. It holds every game's secrets, so keep it to yourself.", file.display());
    Ok(())
}

pub async fn restore(settings: &Settings, file: &Path) -> anyhow::Result<()> {
    let restored = app::restore(settings, file).await?;
    eprintln!("The backup is restored, and the server can be started.");
    if let Some(kept) = restored.kept {
        eprintln!("What it replaced is kept in {}.", kept.display());
    }
    if restored.held > 0 {
        eprintln!("Each game is paused, with its mail held, until its moderator or host {BUTTON}.");
    }
    Ok(())
}

pub async fn export(settings: Settings, game: &str, file: &Path) -> anyhow::Result<()> {
    let exported = app::export_game(settings, game, file).await?;
    eprintln!(
        "{} is in {}. The archive holds both sides' secrets and the players' addresses.",
        exported.name,
        file.display()
    );
    if exported.in_tray > 0 {
        let mails = text::count(exported.in_tray, "mail");
        eprintln!("It does not hold the moderator's tray, which has {mails}.");
    }
    Ok(())
}

/// Prints the game's id.
pub async fn import(settings: Settings, file: &Path) -> anyhow::Result<()> {
    let site = settings.base_url.clone();
    let game = app::import_game(settings, file).await?;
    if game.is_copy {
        eprintln!("This server has that game already, so it was added beside it as a copy.");
    }
    eprintln!("{} is at {site}/games/{}", game.name, game.id);
    if game.is_held {
        let managers = text::one_line(&game.managers.join(" or "));
        eprintln!("It is paused, with its mail held, until {managers} {BUTTON}.");
    }
    print(&game.id)
}
