//! The record of a finished game's dice, which anybody may have. What it takes from the rules' types, it keeps
//! as the text that was stored. Its digest is a hash of the summary, whose own fields can therefore never change.

use std::collections::BTreeMap;

use adjutant_rules::{
    log::{
        event::{Event, Happening},
        roll::{Roll, RollName},
        ruling::{Overrule, Ruling},
        subject::Subject,
        tables::{Rows, Tables},
    },
    model::{clock::Turn, ids::DispatchId},
    state::dispatch::{Dispatch, Identity},
};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    upgrades,
    verbatim::Verbatim,
    version::{Format, Versioned},
};
use crate::secret;

pub const FORMAT: u32 = upgrades::RECORD.version();

/// The record's first line. A [`Leaf`] for each turn follows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    /// The format.
    pub dice_record: u32,
    pub game: String,
    /// Of the summary, as it was when the game ended.
    pub digest: String,
    pub summary: Verbatim<Summary>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// How many were published.
    pub turns: Turn,
    /// One, and another for each rewind after an end.
    pub secrets: Vec<Secret>,
    /// One set, and another for each change to them.
    pub tables: Vec<Verbatim<Tables>>,
    pub seals: Vec<Seal>,
    pub rulings: Vec<Ruled>,
    pub rewinds: Vec<Rewound>,
    pub amendments: Vec<Amended>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Secret {
    pub secret: String,
    /// As the players were told it.
    pub hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seal {
    pub turn: Turn,
    /// The places, in the summary's lists, of the secret and the tables with which the turn was played.
    pub secret: usize,
    pub tables: usize,
    pub hash: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ruled {
    pub turn: Turn,
    pub decision: Decision,
    pub reason: Option<String>,
}

/// The rulings that bear on dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Roll(Verbatim<OnRoll>),
    BlunderList {
        dispatch: DispatchId,
        number: u8,
        list: Rows,
    },
    /// The moderator's own faces, for one use of an aid.
    Aid {
        number: u16,
        dice: Vec<u8>,
    },
}

/// A ruling on a roll, without its `kind`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OnRoll {
    pub subject: Subject,
    pub step: RollName,
    pub with: Overrule,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rewound {
    pub from: Turn,
    pub to: Turn,
    pub on: String,
    pub reason: String,
    pub after_an_end: bool,
}

/// A change to the rules, the map or the length of the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Amended {
    pub turn: Turn,
    pub text: String,
}

/// One turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leaf {
    pub turn: Turn,
    /// What the dice of each dispatch of this turn are keyed on.
    pub dispatches: BTreeMap<DispatchId, Identity>,
    pub entries: Vec<Entry>,
    /// That of its seal.
    pub index: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub subject: Subject,
    pub what: Verbatim<Happening>,
    pub roll: Option<Verbatim<Roll>>,
}

impl Versioned for Summary {
    const FORMAT: Format = upgrades::RECORD;
}

impl Versioned for Tables {
    const FORMAT: Format = upgrades::TABLES;
}

impl Versioned for Happening {
    const FORMAT: Format = upgrades::EVENT;
}

impl Versioned for Roll {
    const FORMAT: Format = upgrades::ROLL;
}

impl Versioned for Ruling {
    const FORMAT: Format = upgrades::RULING;
}

impl Versioned for OnRoll {
    const FORMAT: Format = upgrades::RULING;

    /// The upgrades of a ruling go by its kind.
    fn from_stored(text: &str) -> serde_json::Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_str(text)?;
        fields.insert("kind".to_owned(), "roll".into());
        Self::FORMAT.upgrade(&mut fields)?;
        serde_json::from_value(fields.into())
    }
}

impl Verbatim<Summary> {
    pub fn digest(&self) -> String {
        secret::hash(self.text())
    }
}

impl Decision {
    pub fn of(ruling: &Verbatim<Ruling>) -> serde_json::Result<Option<Self>> {
        Ok(match &**ruling {
            Ruling::Roll { .. } => {
                Some(Self::Roll(Verbatim::read(&ruling.text().replacen(r#""kind":"roll","#, "", 1))?))
            }
            Ruling::BlunderList { dispatch, number, list } => {
                Some(Self::BlunderList { dispatch: dispatch.clone(), number: *number, list: Rows::of(list) })
            }
            Ruling::Aid { used } if !used.dice.is_empty() => {
                Some(Self::Aid { number: used.number, dice: used.dice.clone() })
            }
            _ => None,
        })
    }
}

impl Rewound {
    pub fn in_words(&self) -> String {
        let after = if self.after_an_end {
            " The game had ended and its story was open, so it went on with a new secret."
        } else {
            ""
        };
        let reason = if self.reason.is_empty() { String::new() } else { format!(" Reason: {}", self.reason) };
        format!("From turn {} back to turn {}, on {}.{after}{reason}", self.from, self.to, self.on)
    }
}

impl Entry {
    /// For an event that is being published.
    pub fn new(Event { subject, what, roll, .. }: Event) -> Self {
        Self { subject, what: Verbatim::new(what), roll: roll.map(Verbatim::new) }
    }

    pub fn redacted(self) -> serde_json::Result<Self> {
        Ok(Self { what: self.what.redacted()?, roll: self.roll.map(Verbatim::redacted).transpose()?, ..self })
    }
}

/// From a turn's standing dispatches, in the order in which they were written.
pub fn identities(dispatches: &[Dispatch]) -> BTreeMap<DispatchId, Identity> {
    let mut places: BTreeMap<Identity, usize> = BTreeMap::new();
    let identity = |dispatch: &Dispatch| {
        let place = places.entry(Identity::of(dispatch, 0)).or_default();
        *place += 1;
        (dispatch.id.clone(), Identity::of(dispatch, *place))
    };
    dispatches.iter().filter(|dispatch| dispatch.answers.is_none()).map(identity).collect()
}
