//! The record of a finished game's dice, which anybody may have. Seals and digests are hashes of these
//! types as JSON, so their stored form can never change.

use std::collections::BTreeMap;

use adjutant_rules::{
    log::{
        event::{Event, Happening},
        roll::{Roll, RollName},
        ruling::{Overrule, Ruling},
        subject::Subject,
        tables::Tables,
    },
    model::{clock::Turn, ids::DispatchId},
    state::dispatch::{Dispatch, Identity},
};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::redaction;

pub const FORMAT: u32 = 1;

/// The record's first line. A [`Leaf`] for each turn follows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Head {
    /// The format.
    pub dice_record: u32,
    pub game: String,
    /// Of the summary, as it was when the game ended.
    pub digest: String,
    pub summary: Summary,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// How many were published.
    pub turns: Turn,
    /// One, and another for each rewind after an end.
    pub secrets: Vec<Secret>,
    /// One set, and another for each change to them.
    pub tables: Vec<Tables>,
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
    Roll {
        subject: Subject,
        step: RollName,
        with: Overrule,
    },
    BlunderList {
        dispatch: DispatchId,
        number: u8,
        list: adjutant_rules::log::tables::Rows,
    },
    /// The moderator's own faces, for one use of an aid.
    Aid {
        number: u16,
        dice: Vec<u8>,
    },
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
    /// A line for each entry as it was sealed, so that one that is changed or missing can be named.
    pub index: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub subject: Subject,
    pub what: Happening,
    pub roll: Option<Roll>,
}

pub fn hash(text: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(text))
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the record's maps have text for keys")
}

impl Summary {
    pub fn digest(&self) -> String {
        hash(json(self))
    }
}

impl Decision {
    pub fn of(ruling: Ruling) -> Option<Self> {
        match ruling {
            Ruling::Roll { subject, step, with } => Some(Self::Roll { subject, step, with }),
            Ruling::BlunderList { dispatch, number, list } => Some(Self::BlunderList {
                dispatch,
                number,
                list: adjutant_rules::log::tables::Rows::of(&list),
            }),
            Ruling::Aid { used } if !used.dice.is_empty() => {
                Some(Self::Aid { number: used.number, dice: used.dice })
            }
            _ => None,
        }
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
    pub fn of(event: Event) -> Self {
        redaction::all(Self { subject: event.subject, what: event.what, roll: event.roll })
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

/// Makes a turn's seal: a hash of all its events in their order, and their index.
#[derive(Default)]
pub struct Sealer {
    hasher: Sha256,
    index: String,
}

impl Sealer {
    /// The hash, and the index.
    pub fn of(log: &[Event]) -> (String, String) {
        let mut sealer = Self::default();
        log.iter().for_each(|event| sealer.add(&event.subject, &event.what, event.roll.as_ref()));
        sealer.finish()
    }

    pub fn add(&mut self, subject: &Subject, what: &Happening, roll: Option<&Roll>) {
        // Addresses are left out before sealing, so that the record can be checked without them.
        let mut text = json(&(subject, what, roll));
        if redaction::is_suspect(&text) {
            let Entry { subject, what, roll } =
                redaction::all(Entry { subject: subject.clone(), what: what.clone(), roll: roll.cloned() });
            text = json(&(subject, what, roll));
        }
        let digest = Sha256::digest(&text);
        self.hasher.update(digest);
        let name = match (roll, subject) {
            (Some(roll), _) => ["", &roll.key],
            (None, Subject::Dispatch(id)) => ["dispatch ", id.as_str()],
            (None, Subject::Force(id)) => ["force ", id.as_str()],
        };
        self.index.extend([hex::encode(&digest[..4]).as_str(), " ", name[0], name[1], "\n"]);
    }

    /// The hash, and the index.
    pub fn finish(self) -> (String, String) {
        (hex::encode(self.hasher.finalize()), self.index)
    }
}
