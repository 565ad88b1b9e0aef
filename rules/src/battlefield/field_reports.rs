//! What non-player officers report unasked, and to whom.

use std::collections::BTreeSet;

use super::{board::Board, command::Command};
use crate::{
    model::{
        clock::Moment,
        figures::fight_results::OfficerFate,
        forces::{Force, Level, Piece},
        ids::ForceId,
        map::Hex,
    },
    state::{
        field_report::FieldReport,
        knowledge::{Friend, Sighting},
        plan::{Plan, Source},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    FirstSight,
    Arrived,
    InPosition,
    Finished,
    WayBarred,
    NoWay,
    FoughtOut,
    Nightfall,
    /// With the men that it has lost.
    Engaged(u32),
    Driving(u32),
    Driven(u32),
    /// With the name that he had.
    Fallen(Piece, String, OfficerFate),
}

/// What a report has to say.
#[derive(Debug)]
pub struct Situation {
    pub news: News,
    /// The middle of his command.
    pub hex: Hex,
    /// When the order that he is under was written.
    pub ordered: Option<Moment>,
    /// The name of whoever has taken a dead officer's place.
    pub successor: Option<String>,
    pub sees: Vec<Sighting>,
}

/// A report that the clerk has yet to write.
pub(crate) struct Unwritten {
    from: ForceId,
    pub to: ForceId,
    friends: Vec<Friend>,
    pub situation: Situation,
}

impl Unwritten {
    /// None if there is no player to tell.
    pub fn of(
        board: &Board<'_>,
        command: &Command,
        plan: Option<&Plan>,
        news: News,
        played: &BTreeSet<ForceId>,
        at: Moment,
    ) -> Option<Self> {
        let (forces, officer) = (&board.forces, &board[*command.members.first()?]);
        let order = plan.and_then(|plan| match &plan.source {
            Source::Order { from, written, .. } => Some((from, *written)),
            Source::Leading | Source::Own => None,
        });
        let nearest =
            forces.nearest(officer, played, |other| other.side == officer.side).map(|player| &player.id);
        let above = forces.superiors(officer).map(|above| &above.id);
        let answerable = order.iter().map(|(sender, _)| *sender).chain(above).find(|id| played.contains(id));
        let to = match news {
            News::FirstSight => nearest?,
            News::InPosition
            | News::Finished
            | News::WayBarred
            | News::FoughtOut
            | News::Nightfall
            | News::NoWay => answerable?,
            News::Arrived | News::Engaged(_) | News::Driving(_) | News::Driven(_) | News::Fallen(..) => {
                answerable.or(nearest)?
            }
        };
        let news = if news == News::Finished && order.is_none() { News::InPosition } else { news };
        // A death moves officers up, and the reader must know what to call them.
        let vacated =
            if let News::Fallen(piece, _, OfficerFate::Killed) = news { Some(&board[piece]) } else { None };
        let is_named = |force: &Force| {
            let has_stepped_up = |top: &Force| {
                force.level != Level::Unit && (force.id == top.id || forces.is_under(force, &top.id))
            };
            news == News::Arrived || vacated.is_some_and(has_stepped_up)
        };
        let heeds = u32::from(board.rules.tactics.heeds_within);
        let reach = if news == News::FirstSight { board.sight.range + heeds } else { heeds };
        let eyes: Vec<Piece> =
            if news == News::FirstSight { command.members.clone() } else { command.eyes() };
        let sees: Vec<Sighting> =
            board.seen_by(&eyes, reach).into_iter().map(|enemy| Sighting::of(&board[enemy], at)).collect();
        let friends = command
            .members
            .iter()
            .filter(|&&member| is_named(&board[member]))
            .map(|&member| Friend::seen(&board[member], at))
            .collect();
        let situation = Situation {
            news,
            hex: command.middle(board),
            ordered: order.map(|(_, written)| written),
            successor: vacated.map(|force| force.name.clone()),
            sees,
        };
        Some(Self { from: officer.id.clone(), to: to.clone(), friends, situation })
    }

    pub fn with_text(self, text: String) -> FieldReport {
        let Self { from, to, friends, situation: Situation { news, sees, .. } } = self;
        FieldReport { from, to, text, sees, friends, is_first_sight: news == News::FirstSight }
    }
}
