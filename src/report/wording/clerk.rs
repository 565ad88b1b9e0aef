//! The text that a turn stores, in English.

use adjutant_rules::{
    battlefield::{field_reports::Situation, scenes::Witnessed},
    general::Saying,
    model::{figures::Rules, map::Map, writes::Writes},
    turn::clerk::Clerk,
};

use super::{Worded, field_reports, generals};

/// It knows only what every player knows: the map, and the game's own patterns for replies and reports.
pub struct English<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
}

impl Clerk for English<'_> {}

impl Writes<Saying> for English<'_> {
    fn write(&self, saying: &Saying) -> String {
        generals::in_words(saying, self.map)
    }
}

impl Writes<Situation> for English<'_> {
    fn write(&self, situation: &Situation) -> String {
        field_reports::in_words(situation, self.map, self.rules)
    }
}

impl Writes<Witnessed> for English<'_> {
    fn write(&self, witnessed: &Witnessed) -> String {
        witnessed.words()
    }
}
