//! What carries over from one turn to the next.

pub mod course;
pub mod dispatch;
pub mod field_report;
pub mod force_edit;
mod inspection;
pub mod knowledge;
pub mod line;
pub mod memory;
pub mod news;
pub mod notice;
pub mod operations;
pub mod plan;
pub mod route;
pub mod sight;
pub mod stacks;
pub mod strength;
pub mod view;
pub mod world;
