//! The words for what the rules hold as facts.

pub mod aids;
pub mod clerk;
pub mod cues;
pub mod doubts;
mod field_reports;
mod generals;
mod incidents;
mod modifiers;
mod remarks;
mod scenes;
pub mod stakes;
pub mod steps;

/// Something of the rules that can be put into words by itself.
pub trait Worded {
    fn words(&self) -> String;
}
