//! What he has to say, for the clerk to put into words.

use std::collections::BTreeMap;

use crate::{
    model::{
        clock::Moment,
        forces::Personality,
        ids::ForceId,
        intent::{Step, Wing},
    },
    reports::Named,
    state::news::Prize,
};

#[derive(Debug)]
pub enum Saying {
    Order {
        writer: ForceId,
        temper: Option<Personality>,
        at: Moment,
        instructions: Vec<Instruction>,
        /// Of the forces that their steps name.
        names: BTreeMap<ForceId, String>,
        /// The rest of the command keeps to its last order.
        is_for_parts: bool,
    },
    /// He has had no order, and is carrying out this one of the opening plan.
    KeepsToThePlan(String),
    AwaitsOrders,
    /// To one who has asked for it: whom he is sending, if anybody.
    Help(Option<Named>),
}

#[derive(Debug)]
pub struct Instruction {
    pub reason: Reason,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    /// It has its part of the front, between these neighbours.
    Sector(Vec<Named>),
    Unguarded(Prize),
    /// With the men that he believes to be there, and the other commands that are to go in.
    Assault {
        prize: Prize,
        enemy: u32,
        with: Vec<Named>,
    },
    OpenFlank {
        prize: Prize,
        pinned_by: Named,
    },
    Guns(Prize),
    Target,
    Threatened {
        prize: Prize,
        enemy: u32,
    },
    /// It is worth too much to be left empty.
    Precious(Prize),
    Pressed(Named),
    Flank(Named, Wing),
    OwnFlank(Wing),
    TooStrong,
    Beaten,
    Unknown(Prize),
    Reserve,
    /// He has seen no sign that it was obeyed.
    Again,
}
