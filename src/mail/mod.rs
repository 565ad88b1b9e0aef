//! Sending, fetching and reading mail.

mod compose;
mod endpoint;
mod failure;
pub mod mailbox;
pub mod reading;
mod relay;
mod tls;
mod webhook;

use std::{
    path::{Path, PathBuf},
    sync::LazyLock,
};

pub use compose::{Inline, Replies, Sending, compose, is_own};
pub use endpoint::Endpoint;
pub use failure::Failure;
use lettre::Message;
use regex::Regex;
pub use relay::Relay;
pub use webhook::Webhook;

pub const MOST_INBOUND_BYTES: usize = 25 * 1024 * 1024;

/// For a mail server's words, which may quote a sign-in link, a reply address or a folder named after one.
pub fn without_tokens(words: &str) -> String {
    static TOKEN: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("[0-9a-fA-F]{20,}").expect("the pattern is fixed"));
    TOKEN.replace_all(words, "TOKEN").into_owned()
}

pub enum Mailer {
    Smtp(Relay),
    Files(PathBuf),
}

impl Mailer {
    pub async fn send(&self, id: &str, message: &Message) -> Result<(), Failure> {
        match self {
            Self::Smtp(relay) => relay.send(message).await,
            Self::Files(folder) => write_file(folder, id, message)
                .await
                .map_err(|why| Failure::Unreachable(format!("cannot write to {}: {why}", folder.display()))),
        }
    }
}

/// Written under another name first, so that nobody reads half a mail.
async fn write_file(folder: &Path, id: &str, message: &Message) -> std::io::Result<()> {
    let partial = folder.join(format!(".{id}.part"));
    tokio::fs::create_dir_all(folder).await?;
    tokio::fs::write(&partial, message.formatted()).await?;
    tokio::fs::rename(partial, folder.join(format!("{id}.eml"))).await
}

/// The text of a mail that went to a file, with its sign-in link.
pub async fn read_file(folder: &Path, id: &str) -> Option<String> {
    let bytes = tokio::fs::read(folder.join(format!("{id}.eml"))).await.ok()?;
    Some(mail_parser::MessageParser::new().parse(&bytes)?.body_text(0)?.into_owned())
}
