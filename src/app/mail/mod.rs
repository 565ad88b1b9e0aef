//! Mail as it leaves the server, and as it comes in.

pub(super) mod fetcher;
pub(super) mod inbox;
pub(super) mod outbox;
mod unreachable;
