//! What a player's own words ask for, and what of his mail is not acted on.

use serde::Serialize;

pub use super::{conduct::Conduct, heading::Typed};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Dispatch(Typed),
    /// This turn's dispatches to the force so named.
    Withdraw(String),
    /// Each stop as typed; none to stay where he is.
    Route(Vec<String>),
    /// His command is to follow him on his route.
    Lead,
    /// Plain steps for an order that stands: the one to the force so named, or else his only one.
    Steps {
        to: Option<String>,
        steps: String,
    },
    Conduct(Conduct),
    Question(String),
    Done,
    Help,
}

/// Something that he sent and that is not acted on. He is told of each, and `Done` does not count beside any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum Unread {
    /// They belong to no request.
    Words(String),
    InQuotation(String),
    /// A command or an option that stands in the text of a dispatch, and is carried as part of it.
    InDispatch(String),
    /// By its name, or else its type.
    Attachment(String),
    /// By its name, if it has one.
    Picture(String),
    /// S/MIME has packed the words in with their signature.
    Signed,
    Encrypted,
    /// All that lies beyond the reader's limits.
    Rest,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub requests: Vec<Request>,
    /// The courtesies before the first request.
    pub greeting: Vec<String>,
    /// Those after it.
    pub signature: Vec<String>,
    pub struck: String,
    pub unread: Vec<Unread>,
}
