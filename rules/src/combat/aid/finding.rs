//! What comes of a use of an aid.

use std::collections::BTreeMap;

use crate::{
    combat::{scene::Scene, umpire::Misfit},
    log::{
        event::Event,
        remark::{Charged, Crossed, PointsUsed, Response},
    },
    model::{clock::Turn, figures::fight_results::OfficerFate, ids::SideId},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub upshot: Upshot,
    pub log: Vec<Event>,
    pub scenes: Vec<Scene>,
    /// Men, by side.
    pub lost: BTreeMap<SideId, u32>,
    /// The server's own face stood in for it.
    pub misfit: Option<Misfit>,
    /// His own faces that no roll needed.
    pub spare: Vec<u8>,
}

/// The gist of it. Officers and units go by the names that they had at the time.
#[derive(Clone, Debug, PartialEq)]
pub enum Upshot {
    Actions {
        from_leaders: i32,
        total: u8,
        actions: u8,
    },
    Casualty(Risked),
    Crossing(Crossed),
    Morale(Response),
    NoHits,
    /// A target that is destroyed makes no response.
    Hits {
        target: String,
        markers: u8,
        response: Option<Response>,
    },
    Charge(Charged),
    Rally {
        inches: u32,
        units: usize,
        markers: u32,
    },
    NoRecovery {
        unit: String,
    },
    Recovery {
        unit: String,
        is_disrupted: bool,
    },
    Gesture {
        officer: Risked,
        influence: i8,
        morale: i8,
    },
    Points(PointsUsed),
}

/// An officer who has been at risk.
#[derive(Clone, Debug, PartialEq)]
pub struct Risked {
    pub name: String,
    pub fate: OfficerFate,
    pub turns_out: Option<Turn>,
}
