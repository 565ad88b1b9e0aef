//! Who writes the text that a turn stores.

use crate::{
    battlefield::{field_reports::Situation, scenes::Witnessed},
    general::Saying,
    model::writes::Writes,
};

/// Each kind of facts that a turn needs in words is listed here. A lower layer takes a `&dyn Writes` of its own facts.
pub trait Clerk: Writes<Saying> + Writes<Situation> + Writes<Witnessed> {}
