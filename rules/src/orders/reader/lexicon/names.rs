//! The words that go with the names of officers.

pub const ABBREVIATIONS: &str =
    "gen|genl|brig|maj|lt|lieut|col|capt|mt|st|mr|mrs|dr|yds|yd|rd|hrs|co|bde|div|vic|regt|obt";

/// The first are generals' and the second colonels'. The last tell nobody apart.
pub const RANKS: [&str; 3] = [
    "gen|genl|general|generals|brigadier|bg|mg|lg",
    "col|colonel",
    "brig|maj|major|lt|lieut|lieutenant|capt|captain",
];

/// "Hazen's brigade" is Hazen.
pub const COMMANDS: &str = "command|corps|division|brigade|battery|regiment|battalion|cavalry|men|troops|force|people|boys|line|column|bde|div";
