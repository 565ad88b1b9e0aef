//! Nothing is lost: not by a crash, a full disk, an upgrade, or a move to another server.

mod archives;
mod backups;
mod bad_archives;
mod failing_games;
mod frozen;
mod kills;
mod midgame;
mod opening;
mod relay;
mod stopping;
mod unavailable;

use std::{collections::BTreeMap, fs, path::Path};

use crate::harness::*;

const GO_ON: &str = "Let the game go on";

fn database(installation: &Installation) -> Database {
    Database::open(&installation.data().join("adjutant.db"))
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// Every file directly in a folder, with its bytes.
fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(Result::unwrap);
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default())
    };
    entries.map(file).collect()
}

/// Mail leaves in order, so once this has come, any earlier mail that has not is being held.
fn flush_mail(server: &Server) {
    let before = server.mail_to("latecomer").len();
    server.game(&scenario(
        json!([{"id": "wood", "level": "division", "hex": [1, 1], "player": address("latecomer")}]),
    ));
    wait_for("a new game's invitation", || (server.mail_to("latecomer").len() > before).then_some(()));
}
