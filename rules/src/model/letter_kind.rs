//! The kinds of paper that can reach an officer.

use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema, Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LetterKind {
    Order,
    Message,
    Acknowledgement,
    Query,
    Receipt,
    /// Something that the reader's own officer found out.
    Notice,
}
