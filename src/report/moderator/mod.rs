//! What only the moderator reads, made from the true world.

pub mod aid_tables;
pub mod export;
pub mod fighting;
pub mod message_file;
pub mod odds;
pub mod rulings;
