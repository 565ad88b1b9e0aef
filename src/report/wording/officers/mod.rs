//! What officers write and witness, as a history would have it: by name and landmark, in round numbers, and with no dice.

mod account;
mod answers;
mod enemy;
mod orders;
mod reports;
pub mod terms;
#[cfg(test)]
mod tests;
mod troops;
mod voice;

use adjutant_rules::model::{figures::Rules, map::Map};
pub use orders::relayed;

/// It knows only what every player knows.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
}
