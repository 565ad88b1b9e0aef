//! Telling from an order's words what it asks, and so which list of mistakes suits it.

use serde::{Deserialize, Serialize};

use super::Table;

/// The broad sort of thing that an order asks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errand {
    March,
    Attack,
    Stand,
    Withdraw,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blunders {
    pub march: BlunderList,
    pub attack: BlunderList,
    pub stand: BlunderList,
    pub withdraw: BlunderList,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlunderList {
    pub words: Vec<String>,
    pub list: Table<String>,
    /// What the same rolls do on the built-in battlefield.
    pub effects: Table<Lapse>,
}

/// What an officer does when he panics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panic {
    Runs,
    Stands,
    GivesAHex,
}

impl From<Panic> for Lapse {
    fn from(panic: Panic) -> Self {
        match panic {
            Panic::Runs => Self::Runs,
            Panic::Stands => Self::Stands,
            Panic::GivesAHex => Self::GivesAHex,
        }
    }
}

/// What a command does for one turn in place of its order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lapse {
    GoesOn,
    Stands,
    FacesAbout,
    GivesAHex,
    FallsBack,
    Runs,
    FeelsForward,
    Undeployed,
    HoldsBack,
    GoesOpposite,
    /// This one lasts until he notices it.
    WrongTurn,
    HaltsShort,
    Overshoots,
    ToTheFlank,
    ToTheRear,
    GoesForward,
}

/// Lower-case words with one space around each, so that a phrase is found only whole.
fn spaced(text: &str) -> String {
    let lower = text.to_lowercase();
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}

/// Where a phrase first stands other than in a prohibition: "do not attack" is no attack.
fn first_asked(order: &str, phrase: &str) -> Option<usize> {
    let is_forbidden =
        |at: usize| [" not", " never", " don t", " no"].iter().any(|no| order[..at].ends_with(no));
    order.match_indices(&spaced(phrase)).map(|(at, _)| at).find(|&at| !is_forbidden(at))
}

/// The rest of the sentence that says "join me", if one does.
pub fn after_join_me(order: &str) -> Option<String> {
    order.split(['.', ';', '!']).map(spaced).find_map(|sentence| {
        let phrases = ["join me", "rejoin me", "come to me", "report to me"];
        let at = phrases.iter().find_map(|phrase| first_asked(&sentence, phrase))?;
        Some(sentence[at..].to_owned())
    })
}

pub fn names(order: &str, place: &str) -> bool {
    spaced(order).contains(&spaced(place))
}

impl Blunders {
    pub fn of(&self, errand: Errand) -> &BlunderList {
        match errand {
            Errand::March => &self.march,
            Errand::Attack => &self.attack,
            Errand::Stand => &self.stand,
            Errand::Withdraw => &self.withdraw,
        }
    }

    pub fn errand_of(&self, order: &str, of_its_steps: Option<Errand>) -> Errand {
        of_its_steps.unwrap_or_else(|| self.errand(order))
    }

    fn errand(&self, order: &str) -> Errand {
        let order = spaced(order);
        let first_word = |errand: Errand| {
            let at = self.of(errand).words.iter().filter_map(|word| first_asked(&order, word)).min()?;
            Some((at, errand))
        };
        let found = [Errand::March, Errand::Attack, Errand::Stand, Errand::Withdraw]
            .into_iter()
            .filter_map(first_word);
        found.min_by_key(|&(at, _)| at).map_or(Errand::March, |(_, errand)| errand)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::figures::Rules;

    #[test]
    fn the_first_thing_asked_decides_the_list() {
        let blunders = Rules::standard().blunders;
        assert_eq!(blunders.errand("Fall back to the pike and hold it."), Errand::Withdraw);
        assert_eq!(blunders.errand("Do not attack. HOLD the ford."), Errand::Stand);
        assert_eq!(blunders.errand("The household goods are safe."), Errand::March);
    }
}
