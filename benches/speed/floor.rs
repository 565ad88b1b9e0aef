//! The floor: a bare handler that commits one row, as durably as the server does.

use std::{process::Command, time::Instant};

use axum::{Router, extract::State, routing::post};
use futures_util::{StreamExt, TryStreamExt, stream};
use sqlx::{
    SqlitePool,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use crate::{CLIENTS, Floor, median, server::Process, show};

pub const FLAG: &str = "--serve-the-floor";
const COMMITS: u32 = 2000;

/// In a process of its own, as the server is.
pub async fn serve(file: &str) -> anyhow::Result<()> {
    let options = SqliteConnectOptions::new()
        .filename(file)
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full);
    let pool = SqlitePoolOptions::new().max_connections(1).connect_with(options).await?;
    sqlx::query("CREATE TABLE kept (text)").execute(&pool).await?;
    let commit = async |State(pool): State<SqlitePool>, text: String| {
        let stored = sqlx::query("INSERT INTO kept VALUES (?)").bind(text).execute(&pool).await;
        stored.map(drop).map_err(|_| axum::http::StatusCode::INTERNAL_SERVER_ERROR)
    };
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
    println!("The floor is at http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, Router::new().route("/", post(commit)).with_state(pool)).await?)
}

pub async fn measure() -> anyhow::Result<Floor> {
    let folder = crate::server::folder()?;
    let mut command = Command::new(std::env::current_exe()?);
    let (_process, url) = Process::serving(command.arg(FLAG).arg(folder.path().join("floor.db")))?;
    let (client, mut rounds) = (crate::server::client()?, Vec::new());
    for _ in 0..5 {
        let began = Instant::now();
        let commit =
            async |_| client.post(&url).body("Hold the ford.").send().await?.error_for_status().map(drop);
        stream::iter(0..COMMITS).map(commit).buffer_unordered(CLIENTS).try_collect::<()>().await?;
        rounds.push(began.elapsed() / COMMITS);
    }
    let commit = median(&rounds).as_secs_f64();
    show("The floor", &format!("{:.3} ms, {:.0} commits a second", commit * 1000.0, 1.0 / commit), None);
    Ok(Floor(median(&rounds)))
}
