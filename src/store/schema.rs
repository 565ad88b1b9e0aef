//! The migrations, and which of them a database has had.

use anyhow::{bail, ensure};
use sqlx::{migrate::Migrator, query_as, query_scalar};

use super::Db;

static MIGRATIONS: Migrator = sqlx::migrate!();

/// The migrations that a database has had, all of which this program knows.
#[derive(Default)]
pub struct Version(Vec<i64>);

impl Version {
    /// Only reads, and refuses a database that this program must not touch.
    pub async fn of(db: &mut Db) -> anyhow::Result<Self> {
        let tables: Vec<String> =
            query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0")
                .fetch_all(&mut *db)
                .await?;
        if !tables.iter().any(|name| name == "_sqlx_migrations") {
            ensure!(tables.is_empty(), "it is the database of some other program");
            return Ok(Self::default());
        }
        let applied: Vec<(i64, Vec<u8>)> =
            query_as("SELECT version, substr(checksum, 1, 64) FROM _sqlx_migrations LIMIT 10000")
                .fetch_all(db)
                .await?;
        for (version, checksum) in &applied {
            match MIGRATIONS.iter().find(|known| known.version == *version) {
                None => bail!("{}", too_new()),
                Some(known) => ensure!(
                    *known.checksum == **checksum,
                    "it was written by a program with another migration {version}, and was left as it is"
                ),
            }
        }
        Ok(Self(applied.into_iter().map(|(version, _)| version).collect()))
    }

    pub fn is_blank(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_current(&self) -> bool {
        MIGRATIONS.iter().all(|known| self.0.contains(&known.version))
    }

    /// Gives an empty database the schema of this version.
    pub async fn build(&self, db: &mut Db) -> anyhow::Result<()> {
        let earlier = MIGRATIONS.iter().filter(|known| self.0.contains(&known.version)).cloned().collect();
        Ok(Migrator::with_migrations(earlier).run(db).await?)
    }
}

pub fn too_new() -> String {
    format!(
        "it was written by a newer Adjutant than this one, {}, and was left as it is; install the newer one",
        env!("CARGO_PKG_VERSION")
    )
}

pub async fn migrate(db: &mut Db) -> anyhow::Result<()> {
    Ok(MIGRATIONS.run(db).await?)
}
