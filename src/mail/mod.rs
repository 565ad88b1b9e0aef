//! Sending, fetching and reading mail.

mod compose;
mod endpoint;
pub mod mailbox;
pub mod reading;
mod relay;
mod tls;
mod webhook;

use std::path::{Path, PathBuf};

pub use compose::{Inline, Replies, Sending, compose};
pub use endpoint::Endpoint;
use lettre::Message;
pub use relay::Relay;
pub use webhook::Webhook;

pub const MOST_INBOUND_BYTES: usize = 25 * 1024 * 1024;

/// Why a mail was not sent, in the server's own words.
#[derive(Debug, PartialEq)]
pub enum Failure {
    /// This mail may go through later.
    Temporary(String),
    /// This mail never will.
    Permanent(String),
    /// The server cannot be reached, so no mail can go for now.
    Unreachable(String),
    /// The server refuses the sender, so no mail can go until the administrator acts.
    Sender(String),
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
