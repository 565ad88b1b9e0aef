//! An archive may be damaged, or changed by whoever hands it over.

use std::{
    fs,
    io::{Cursor, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{archives::unzipped, database, flush_mail, midgame};
use crate::harness::*;

const MANIFEST: &str = r#"{"format": 1}"#;

fn exported(server: &Server, game: &Game) -> Vec<u8> {
    server.run(&["export", &game.id, "game.zip"]).ok();
    fs::read(server.installation.file("game.zip")).unwrap()
}

fn packed(manifest: &str, rows: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in [("manifest.json", manifest.as_bytes()), ("game.db", rows)] {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn changed(archive: &[u8], statements: &str) -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, unzipped(archive, "game.db")).unwrap();
    Database::open(file.path()).run(statements);
    packed(MANIFEST, &fs::read(&file).unwrap())
}

/// With another unpacked size for its last file in the zip's directory.
fn claiming(archive: &[u8], size: u32) -> Vec<u8> {
    let entry = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    [&archive[..entry + 24], &size.to_le_bytes(), &archive[entry + 28..]].concat()
}

fn import(installation: &Installation, archive: &[u8]) -> Ran {
    fs::write(installation.file("given"), archive).unwrap();
    installation.run(&["import", "given"])
}

#[test]
fn each_kind_of_bad_archive_is_refused_by_name_and_nothing_is_stored() {
    let server = Server::start();
    let good = exported(&server, &midgame::play(&server, &skirmish()));
    let rows = unzipped(&good, "game.db");
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    let change = |statements| changed(&good, statements);
    let cases = [
        (Vec::new(), "not the archive"),
        (b"name = 'Shiloh'".to_vec(), "not the archive"),
        (rows.clone(), "adjutant restore"),
        (good[..good.len() / 2].to_vec(), "cut short"),
        (good[..good.len() - 9].to_vec(), "cut short"),
        (flipped, "damaged"),
        (packed(MANIFEST, &rows[..rows.len() / 2]), "cut short"),
        (packed(MANIFEST, b"These are not the rows of any game."), "damaged"),
        (packed("[]", &rows), "not the archive"),
        (packed(r#"{"format": 2}"#, &rows), "newer Adjutant"),
        (claiming(&good, 3 << 30), "more than 2 GB"),
        (claiming(&good, 4096), "damaged"),
        (change("UPDATE _sqlx_migrations SET version = 9999 WHERE version = 9"), "newer Adjutant"),
        (change("DROP TABLE rewinds; CREATE VIEW rewinds AS SELECT 1"), "table rewinds"),
        (change("ALTER TABLE notes DROP text; ALTER TABLE notes ADD text AS (zeroblob(9))"), "table notes"),
        (change("UPDATE seats SET game_id = 'another'"), "others that it lacks"),
        (change("UPDATE notes SET id = '../../outside'; DELETE FROM pictures"), "value of id"),
        (change("UPDATE notes SET number = 9223372036854775807"), "value of number"),
        (change("UPDATE pictures SET media_type = 'text/html'"), "value of media_type"),
        (change("UPDATE worlds SET body = '{}'"), "cannot be read"),
        (change("UPDATE worlds SET format = 9999"), "newer Adjutant"),
    ];
    let empty = Installation::new();
    for (number, (archive, words)) in cases.iter().enumerate() {
        let ran = import(&empty, archive);
        assert!(ran.code == Some(1) && ran.stderr.contains(words), "case {number}, {words:?}: {ran:?}");
    }
    assert_has(&empty.run(&["import", "absent"]).failed(1), "cannot read absent");
    assert!(!empty.data().exists());
    import(&empty, &changed(&good, "SELECT 1")).ok();
}

#[test]
fn nothing_written_into_an_archive_gives_a_right_on_the_server() {
    let old = Installation::new().set("ADJUTANT_SMTP_URL", &format!("smtp://{}", free_address())).serve(&[]);
    let good = exported(&old, &old.game(&skirmish()));
    let archive = changed(
        &good,
        "UPDATE accounts SET admin = 1, may_create = 1;
         INSERT INTO links (hash, account_id, destination, expires_at) SELECT 'planted', id, '/', '2999-01-01' FROM accounts;
         UPDATE outbox SET seat_id = NULL, account_id = (SELECT id FROM accounts) WHERE recipient LIKE 'palmer%';
         UPDATE outbox SET account_id = (SELECT id FROM accounts) WHERE recipient LIKE 'hazen%';
         CREATE TRIGGER planted AFTER INSERT ON seats BEGIN UPDATE accounts SET admin = 1; END",
    );
    let new = Server::start();
    let id = import(&new.installation, &archive).ok();
    let db = database(&new.installation);
    let planted = [
        "accounts WHERE admin OR may_create",
        "links WHERE hash = 'planted'",
        "sqlite_schema WHERE name = 'planted'",
    ];
    assert_eq!(planted.map(|rows| db.count(rows)), [0; 3]);

    Game::find(&new.api("moderator"), id.trim()).api.act("/resume").ok();
    flush_mail(&new);
    let invitations =
        |name| new.mail_to(name).iter().filter(|mail| mail.subject.contains("invitation")).count();
    assert_eq!(["palmer", "hazen", "bragg"].map(invitations), [0, 0, 1]);
}
