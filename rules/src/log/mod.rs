//! What happened in a turn, the rolls behind it, and the moderator's rulings on them.

pub mod aid;
pub mod event;
pub mod incident;
pub mod modifier;
pub mod named;
pub mod remark;
pub mod roll;
pub mod rolling;
pub mod ruling;
pub mod subject;
pub mod tables;
pub mod test;
#[cfg(test)]
mod tests;
pub(crate) mod turn_log;
