//! The moderator's decisions. Each is an input to the turn, never a patch on its result.

pub mod dice;
mod fault;
mod overrule;
mod standing;

use std::collections::BTreeMap;

pub use fault::RulingFault;
use fault::check_words;
pub use overrule::{MOST_TURNS_AHEAD, Overrule};
use serde::{Deserialize, Serialize};
pub use standing::Rulings;
use utoipa::ToSchema;

use super::{
    aid::Use,
    event::{Event, Happening},
    roll::RollName,
    subject::Subject,
};
use crate::model::{
    clock::Turn,
    figures::Table,
    forces::{Changes, Force},
    ids::{DispatchId, ForceId, SideId},
    intent::{FlatIntent, Intent},
    letter_kind::LetterKind,
    text,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
pub enum Ruling {
    Roll {
        subject: Subject,
        step: RollName,
        with: Overrule,
    },
    /// List 1 replaces the one that the server offers; each further list is rolled on as well.
    BlunderList {
        dispatch: DispatchId,
        number: u8,
        #[schema(value_type = Vec<Object>)]
        list: Table<String>,
    },
    ReplyWording {
        dispatch: DispatchId,
        reply: LetterKind,
        text: String,
    },
    /// The order is rolled for, whatever outranks it.
    Precedence {
        dispatch: DispatchId,
    },
    Finished {
        dispatch: DispatchId,
    },
    Note {
        dispatch: DispatchId,
        text: String,
    },
    /// A record that a dispatch went in spite of a refusal.
    Waiver {
        dispatch: DispatchId,
        refusal: String,
    },
    Initiative {
        force: ForceId,
        chance: String,
    },
    /// Movement points lost to a long talk.
    Dock {
        force: ForceId,
        points: u16,
        next_turn: bool,
    },
    Change {
        #[schema(value_type = Object)]
        #[serde(deserialize_with = "crate::model::values::with_its_path")]
        forces: Changes,
    },
    Reinforce {
        force: Box<Force>,
    },
    /// Many reinforcements at once, as a roster gives them.
    Muster {
        forces: Vec<Force>,
    },
    /// For each officer, the forces that he sees where they stand.
    Sightings {
        #[schema(value_type = Object)]
        seen: BTreeMap<ForceId, Vec<ForceId>>,
    },
    /// These officers now know where the force stands.
    Seen {
        by: Vec<ForceId>,
        force: ForceId,
        label: Option<String>,
    },
    /// The steps by which the built-in battlefield is to carry out an order.
    Intent {
        dispatch: DispatchId,
        intent: FlatIntent,
    },
    /// The battle ends with this turn, and this side wins it; with none, it is drawn.
    Verdict {
        winner: Option<SideId>,
        #[serde(default)]
        text: String,
    },
    /// A use of an aid, which builds on the entries before it.
    Aid {
        used: Box<Use>,
    },
    /// The opening turns end with this one.
    Halt,
}

impl Ruling {
    /// A ruling on a dispatch follows it from turn to turn; any other holds for one turn.
    pub fn dispatch(&self) -> Option<&DispatchId> {
        match self {
            Self::Roll { subject, .. } => subject.dispatch(),
            Self::BlunderList { dispatch, .. }
            | Self::ReplyWording { dispatch, .. }
            | Self::Precedence { dispatch }
            | Self::Finished { dispatch }
            | Self::Intent { dispatch, .. }
            | Self::Note { dispatch, .. }
            | Self::Waiver { dispatch, .. } => Some(dispatch),
            _ => None,
        }
    }

    /// The force whose turn this ruling bears on.
    pub fn force(&self) -> Option<&ForceId> {
        match self {
            Self::Roll { subject, .. } => subject.force(),
            Self::Initiative { force, .. } | Self::Dock { force, .. } => Some(force),
            _ => None,
        }
    }

    /// Only for a ruling that has been made, since its steps are checked then.
    pub fn intent(&self) -> Option<Intent> {
        match self {
            Self::Intent { intent, .. } => Intent::stored(intent).ok(),
            _ => None,
        }
    }

    /// The forces that it brings into the game.
    pub fn added(&self) -> &[Force] {
        match self {
            Self::Reinforce { force } => std::slice::from_ref(force),
            Self::Muster { forces } => forces,
            _ => &[],
        }
    }

    /// Whether it describes the field: the turn's start while that is open, and its end once closed.
    pub fn is_of_the_field(&self) -> bool {
        matches!(
            self,
            Self::Change { .. }
                | Self::Reinforce { .. }
                | Self::Muster { .. }
                | Self::Sightings { .. }
                | Self::Seen { .. }
                | Self::Finished { .. }
        )
    }

    /// Whether this takes the place of an event of the draft.
    pub fn replaces(&self, event: &Event) -> bool {
        let rolled = |step: RollName| event.roll.as_ref().is_some_and(|roll| roll.step == step);
        let is_about = (self.dispatch(), self.force()) == (event.subject.dispatch(), event.subject.force());
        is_about
            && match (self, &event.what) {
                (Self::Roll { step, .. }, _) => rolled(*step),
                (Self::BlunderList { number, .. }, _) => rolled(RollName::Blunder(*number)),
                (Self::ReplyWording { reply, .. }, Happening::Reply { reply: kind, .. }) => reply == kind,
                (Self::Precedence { .. }, Happening::Displaced { .. })
                | (Self::Intent { .. }, Happening::Unclear) => true,
                _ => false,
            }
    }

    /// A volley has as many dice as its stands give it, whoever throws them.
    pub fn check_against(&self, draft: &[Event]) -> Result<(), RulingFault> {
        let Self::Roll { with: Overrule { dice: Some(dice), .. }, .. } = self else { return Ok(()) };
        match draft.iter().filter(|event| self.replaces(event)).find_map(|event| event.roll.as_ref()) {
            Some(roll) if roll.original_dice.len() != dice.len() => {
                Err(RulingFault::DiceCount { thrown: roll.original_dice.len(), given: dice.len() })
            }
            _ => Ok(()),
        }
    }

    pub fn check(&self, turn: Turn) -> Result<(), RulingFault> {
        match self {
            Self::Roll { step, with, .. } => with.check(*step, turn),
            Self::BlunderList { number: 0, .. } => Err(RulingFault::ListZero),
            Self::BlunderList { list, .. } => list.rows().iter().try_for_each(|row| check_words(&row.result)),
            Self::ReplyWording { text, .. }
            | Self::Note { text, .. }
            | Self::Initiative { chance: text, .. } => check_words(text),
            Self::Verdict { text, .. } if !text.is_empty() => check_words(text),
            Self::Seen { label: Some(label), .. } if !text::is_name(label) => Err(RulingFault::LabelLength),
            Self::Seen { by, .. } if by.is_empty() => Err(RulingFault::NoObserver),
            _ if self.added().iter().any(|force| force.player.is_some()) => Err(RulingFault::Seated),
            _ => Ok(()),
        }
    }
}
