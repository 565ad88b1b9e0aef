//! What a sentence has said so far.

use super::{draft::Draft, reading::Doer};
use crate::orders::reader::doubt::Reason;

/// What carries over from one clause of a sentence to the next.
#[derive(Default)]
pub struct Flow {
    pub subject: Doer,
    pub has_a_modal: bool,
    pub is_negated: bool,
    pub is_permitted: bool,
    /// Whether the condition that governs it was understood.
    pub governed: Option<Result<(), Reason>>,
    pub is_in_readiness: bool,
    /// A remark has said what the enemy may do, and any "to" that follows is more of that.
    pub has_turned_to_the_enemy: bool,
    /// Where the clause before ends, if it was only such as "bringing your guns by hand".
    pub in_a_remark_until: Option<usize>,
    /// The clause before began with "to" and was no order, so what "and" joins to it is none.
    pub is_in_a_purpose: bool,
    /// How many drafts there were before it.
    pub first: usize,
    pub last: Made,
}

/// What the clause before has made.
#[derive(Default)]
pub enum Made {
    #[default]
    Nothing,
    Step,
    /// "Do not attack", which "until" would make a step of.
    Ban(Box<Draft>),
    News,
}
