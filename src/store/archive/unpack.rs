//! Opening an archive, which may have come from anybody.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use anyhow::{Context, anyhow, bail, ensure};
use sqlx::{AssertSqlSafe, Connection, query, query_scalar};
use zip::ZipArchive;

use super::{
    Archive, DATABASE, MANIFEST, MOST_UNPACKED_BYTES, Manifest, attach, check_references_last,
    tables::{self, Table, quoted},
};
use crate::{
    format::upgrades,
    store::{
        Db, Folder, Store,
        backups::name_damage,
        connections,
        files::{self, Kind},
        schema::{self, Version},
    },
};

const NO_ARCHIVE: &str = "it is not the archive of a game";
const DAMAGED: &str = "it is damaged or cut short";
const MOST_ENTRIES: usize = 20;
const MOST_MANIFEST_BYTES: u64 = 1 << 16;
/// Far above any real row's number, and far below those at which SQLite stops counting upwards.
const HIGHEST_NUMBER: i64 = 1 << 40;

impl Archive {
    /// Reads the file, and changes neither it nor any data folder.
    pub async fn open(file: &Path) -> anyhow::Result<Self> {
        let kind = files::kind(file)?;
        let opened = async {
            let unpack = match kind {
                Kind::Zip => unzip,
                // Some browsers unzip whatever they download.
                Kind::Folder => copy_out,
                Kind::Database { .. } => {
                    bail!("{NO_ARCHIVE}; if it is a backup of a whole server, use `adjutant restore`")
                }
                Kind::Other => bail!(NO_ARCHIVE),
            };
            let scratch = tempfile::tempdir().context("no temporary folder can be made")?;
            let folder = Folder { data: scratch.path(), backups: scratch.path() };
            let unpacked = scratch.path().join(DATABASE);
            unpack(file, &unpacked)?;
            let game = rebuild(&unpacked, &folder.database()).await.map_err(name_damage)?;
            std::fs::remove_file(unpacked)?;
            Ok(Self { store: Store::open_scratch(folder).await?, game, _folder: scratch })
        };
        opened.await.with_context(|| format!("cannot read {}", file.display()))
    }
}

fn check_manifest(manifest: impl Read) -> anyhow::Result<()> {
    let manifest: Manifest = serde_json::from_reader(manifest.take(MOST_MANIFEST_BYTES))
        .map_err(|why| anyhow!(if why.is_io() { DAMAGED } else { NO_ARCHIVE }))?;
    ensure!(manifest.format <= upgrades::ARCHIVE, schema::too_new());
    Ok(())
}

fn copy_out(folder: &Path, to: &Path) -> anyhow::Result<()> {
    let open = |name| File::open(folder.join(name)).map_err(|_| anyhow!(NO_ARCHIVE));
    check_manifest(open(MANIFEST)?)?;
    io::copy(&mut open(DATABASE)?.take(MOST_UNPACKED_BYTES), &mut File::create(to)?)?;
    Ok(())
}

fn unzip(file: &Path, to: &Path) -> anyhow::Result<()> {
    let mut zip = ZipArchive::new(File::open(file)?).map_err(|_| anyhow!(DAMAGED))?;
    // Zipped again by hand, its files lie in a folder.
    let mut place_of = |name: &str| {
        let is_it = |place: &usize| {
            let path = zip.by_index_raw(*place).map(|entry| entry.name_raw().to_owned()).unwrap_or_default();
            path.rsplit(|byte| b"/\\".contains(byte)).next() == Some(name.as_bytes())
        };
        (0..MOST_ENTRIES).find(is_it).ok_or_else(|| anyhow!(NO_ARCHIVE))
    };
    let (manifest, rows) = (place_of(MANIFEST)?, place_of(DATABASE)?);
    check_manifest(zip.by_index(manifest).map_err(|_| anyhow!(NO_ARCHIVE))?)?;

    let rows = zip.by_index(rows).map_err(|_| anyhow!(NO_ARCHIVE))?;
    let size = rows.size();
    ensure!(size <= MOST_UNPACKED_BYTES, "it would unpack to more than 2 GB");
    // The zip may lie about the size, and its checksum is tested only by reading past the end.
    match io::copy(&mut rows.take(size + 1), &mut File::create(to)?) {
        Ok(copied) if copied == size => Ok(()),
        Err(why) if why.raw_os_error().is_some() && why.kind() != ErrorKind::InvalidInput => {
            Err(why).context("it cannot be unpacked into the temporary folder")
        }
        _ => bail!(DAMAGED),
    }
}

/// Takes only rows from the file: the schema is made by the migrations that it says it has had.
/// Returns the id of its game.
async fn rebuild(unpacked: &Path, to: &Path) -> anyhow::Result<String> {
    let mut source = connections::untouched(unpacked).await?;
    let version = Version::of(&mut source).await?;
    source.close().await?;
    ensure!(!version.is_blank(), NO_ARCHIVE);

    let mut db = connections::scratch(to).await?;
    version.build(&mut db).await?;
    // A column's default value could make a small file yield rows of any size.
    let most_pages = format!("PRAGMA max_page_count = {}", 2 * MOST_UNPACKED_BYTES / 4096);
    query(AssertSqlSafe(most_pages)).execute(&mut db).await?;
    let all = tables::all(&mut db).await?;
    attach(&mut db, unpacked).await?;
    let mut tx = db.begin().await?;
    check_references_last(&mut tx).await?;
    for table in all {
        ensure!(is_plain(&mut tx, &table).await?, "its table {} is not as Adjutant writes it", table.name);
        table.copy(&mut tx, "TRUE", "", quoted).await?;
    }
    tx.commit().await.context("some of its rows refer to others that it lacks")?;
    query("DETACH source").execute(&mut db).await?;
    schema::migrate(&mut db).await?;

    for (table, _) in tables::archived(&mut db).await? {
        check_values(&mut db, &table).await?;
    }
    let games: Vec<String> = query_scalar("SELECT id FROM games LIMIT 2").fetch_all(&mut db).await?;
    db.close().await?;
    let [game] = <[String; 1]>::try_from(games).map_err(|_| anyhow!("it does not hold exactly one game"))?;
    Ok(game)
}

/// Reading a view, a virtual table or a generated column would run whatever the file's maker chose.
async fn is_plain(db: &mut Db, table: &Table) -> anyhow::Result<bool> {
    let is_table = query_scalar::<_, bool>(
        "SELECT EXISTS (SELECT 1 FROM pragma_table_list(?) WHERE schema = 'source' AND type = 'table')",
    );
    if !is_table.bind(&table.name).fetch_one(&mut *db).await? {
        return Ok(false);
    }
    let stored = tables::columns(db, "source", &table.name).await?;
    Ok(table.columns.iter().all(|column| stored.contains(column)))
}

/// The server puts ids in paths and file names, and serves a picture as the type that its row gives.
async fn check_values(db: &mut Db, table: &Table) -> anyhow::Result<()> {
    let mut rules = Vec::new();
    if table.has_own_ids {
        rules.push((
            "id",
            format!("typeof(id) = 'text' AND octet_length(id) = 20 AND id GLOB '{}'", "[0-9a-f]".repeat(20)),
        ));
    }
    if let Some(number) = &table.number {
        rules.push((number.as_str(), format!("{} BETWEEN 0 AND {HIGHEST_NUMBER}", quoted(number))));
    }
    if table.has("media_type") {
        let pictures = "'image/png', 'image/jpeg', 'image/gif', 'image/webp', 'image/bmp'";
        rules.push(("media_type", format!("media_type IN ({pictures})")));
    }
    for (column, rule) in rules {
        let breaches = format!("SELECT count(*) FROM {} WHERE ({rule}) IS NOT TRUE", quoted(&table.name));
        let breaches: i64 = query_scalar(AssertSqlSafe(breaches)).fetch_one(&mut *db).await?;
        ensure!(breaches == 0, "its table {} has a value of {column} that Adjutant never writes", table.name);
    }
    Ok(())
}
