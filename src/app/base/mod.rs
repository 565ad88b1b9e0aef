//! What every group of use cases stands on. It imports none of them.

pub(super) mod access;
pub(super) mod bounded_cache;
pub(super) mod change;
pub(super) mod clock;
pub(super) mod compute;
pub(super) mod desk;
mod due_notes;
mod error;
mod field;
pub(super) mod field_cache;
pub(super) mod heading;
pub(super) mod lifecycle;
mod links;
mod logged;
pub(super) mod mail_limit;
pub(super) mod post;
pub(super) mod request_key;
pub(super) mod route_cache;
pub(super) mod shared;
pub(super) mod trouble;
pub(super) mod underlay;

pub use access::Caller;
pub use compute::{compute, guarded};
pub use error::{Error, Result};
pub use field::Field;
pub use shared::Shared;
