//! Adjutant: a moderator's server for play-by-email courier games. See docs/architecture.md.

mod address;
mod app;
mod cli;
mod format;
mod jobs;
mod mail;
mod report;
mod scenario;
mod schedule;
mod secret;
mod settings;
mod store;
mod web;
mod worker;

#[tokio::main]
async fn main() -> std::process::ExitCode {
    cli::run().await
}
