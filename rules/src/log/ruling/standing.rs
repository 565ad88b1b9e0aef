//! The rulings that stand for one turn, as the turn consults them.

use std::collections::BTreeMap;

use super::{Overrule, Ruling};
use crate::{
    log::{roll::RollName, subject::Subject},
    model::{
        figures::Table,
        ids::{DispatchId, ForceId},
        intent::Intent,
        letter_kind::LetterKind,
    },
};

/// Oldest first.
#[derive(Default, PartialEq)]
pub struct Rulings {
    all: Vec<Ruling>,
    overrules: BTreeMap<(Subject, RollName), Overrule>,
}

impl From<Vec<Ruling>> for Rulings {
    fn from(all: Vec<Ruling>) -> Self {
        let mut overrules: BTreeMap<(Subject, RollName), Overrule> = BTreeMap::new();
        for ruling in &all {
            if let Ruling::Roll { subject, step, with } = ruling {
                overrules.entry((subject.clone(), *step)).or_default().then(with);
            }
        }
        Self { all, overrules }
    }
}

impl Rulings {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Ruling> {
        self.all.iter()
    }

    pub fn has(&self, ruling: &Ruling) -> bool {
        self.all.contains(ruling)
    }

    pub fn overrule(&self, subject: &Subject, step: RollName) -> Overrule {
        self.overrules.get(&(subject.clone(), step)).cloned().unwrap_or_default()
    }

    pub fn blunder_list(&self, id: &DispatchId, wanted: u8) -> Option<&Table<String>> {
        self.iter().rev().find_map(|ruling| match ruling {
            Ruling::BlunderList { dispatch, number, list } if dispatch == id && *number == wanted => {
                Some(list)
            }
            _ => None,
        })
    }

    pub fn intent(&self, id: &DispatchId) -> Option<Intent> {
        self.iter().rev().filter(|ruling| ruling.dispatch() == Some(id)).find_map(Ruling::intent)
    }

    pub fn reply_wording(&self, id: &DispatchId, kind: LetterKind) -> Option<&str> {
        self.iter().rev().find_map(|ruling| match ruling {
            Ruling::ReplyWording { dispatch, reply, text } if dispatch == id && *reply == kind => {
                Some(text.as_str())
            }
            _ => None,
        })
    }

    pub fn docked(&self, id: &ForceId, in_next_turn: bool) -> u32 {
        let points = |ruling: &Ruling| match ruling {
            Ruling::Dock { force, points, next_turn } if force == id && *next_turn == in_next_turn => {
                u32::from(*points)
            }
            _ => 0,
        };
        self.iter().map(points).sum()
    }
}
