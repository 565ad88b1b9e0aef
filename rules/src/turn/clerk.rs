//! Who writes the text that a turn stores.

pub use crate::battlefield::tactics::initiative::Opportunity;
use crate::{
    general::Saying,
    model::{figures::blunders::Panic, forces::succession::Vacancy, writes::Writes},
    reports::{
        account::Witnessed,
        situation::{Answer, Relay, Situation},
    },
    state::notice::Notice,
};

/// Each kind of facts that a turn needs in words is listed here. A lower layer takes a `&dyn Writes` of its own facts.
pub trait Clerk:
    Writes<Saying>
    + Writes<Situation>
    + Writes<Answer>
    + Writes<Relay>
    + Writes<Witnessed>
    + Writes<Notice>
    + Writes<Opportunity>
    + Writes<Panic>
    + Writes<Vacancy>
{
}
