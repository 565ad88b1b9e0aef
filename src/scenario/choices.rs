//! What the files leave open.

use std::collections::BTreeMap;

use adjutant_rules::model::map::Terrain;

/// What only the moderator can say about his files.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// The file to read, where there are several battles.
    pub battle: Option<String>,
    /// The side of each nation.
    pub sides: BTreeMap<String, String>,
    pub terrain: BTreeMap<String, Terrain>,
    /// The nation that each number of an objective's owner stands for.
    pub owners: BTreeMap<u32, String>,
}
