//! What non-player officers report unasked: in prose, by landmark and direction, with round numbers.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    board::Board,
    bound::Bound,
    command::Command,
    manoeuvre::HEEDS_WITHIN,
    plan::{Plan, Source},
};
use crate::game::{
    clock::Moment,
    dispatch::sighting::{self, Sighting},
    forces::Piece,
    ids::ForceId,
    knowledge::Friend,
    text,
};

/// A report that is written, and leaves with the next turn's couriers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tiding {
    pub from: ForceId,
    pub to: ForceId,
    pub text: String,
    pub sees: Vec<Sighting>,
    /// A reinforcement says what it is made of.
    pub friends: Vec<Friend>,
    /// Its arrival halts the opening turns.
    pub is_first_sight: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum News {
    FirstSight,
    Arrived,
    InPosition,
    Finished,
    WayBarred,
    NoWay,
}

impl Tiding {
    /// None if there is no player to tell.
    pub fn of(
        board: &Board<'_>,
        command: &Command,
        plan: Option<&Plan>,
        news: &News,
        played: &BTreeSet<ForceId>,
        at: Moment,
    ) -> Option<Self> {
        let (forces, officer, wording) =
            (&board.forces, &board[*command.members.first()?], &board.rules.wording);
        let order = plan.and_then(|plan| match &plan.source {
            Source::Order { from, written, .. } => Some((from, written.time.clock())),
            Source::Leading | Source::Own => None,
        });
        let nearest = forces
            .nearest(officer, |other| other.side == officer.side && played.contains(&other.id))
            .map(|player| &player.id);
        let above = forces.superiors(officer).map(|above| &above.id);
        let answerable = order.iter().map(|(sender, _)| *sender).chain(above).find(|id| played.contains(id));
        let (pattern, to) = match news {
            News::FirstSight => (&wording.sighting, nearest?),
            News::Arrived => (&wording.arrived, answerable.or(nearest)?),
            News::InPosition => (&wording.in_position, answerable?),
            News::Finished if order.is_none() => (&wording.in_position, answerable?),
            News::Finished => (&wording.finished, answerable?),
            News::WayBarred => (&wording.way_barred, answerable?),
            News::NoWay => (&wording.no_way, answerable?),
        };
        let here = command.middle(board);
        let place = board.map().describe(here).unwrap_or_else(|| "that has no name on my map".to_owned());
        let time = order.map(|(_, time)| time).unwrap_or_default();

        let reach = if *news == News::FirstSight { board.sight.range + HEEDS_WITHIN } else { HEEDS_WITHIN };
        let eyes: Vec<Piece> =
            if *news == News::FirstSight { command.members.clone() } else { command.eyes() };
        let sees: Vec<Sighting> =
            board.seen_by(&eyes, reach).into_iter().map(|enemy| Sighting::of(&board[enemy], at)).collect();
        let foes: Vec<_> = sees.iter().map(|sighting| &sighting.foe).collect();
        let mut sentences = vec![text::fill(pattern, &[("place", &place), ("time", &time)])];
        sentences.extend(
            sighting::account(&foes, here, board.map()).into_iter().map(|group| format!("I see {group}.")),
        );
        let friends = command
            .members
            .iter()
            .filter(|_| *news == News::Arrived)
            .map(|&member| Friend::seen(&board[member], at))
            .collect();
        Some(Self {
            friends,
            from: officer.id.clone(),
            to: to.clone(),
            text: sentences.join(" "),
            sees,
            is_first_sight: *news == News::FirstSight,
        })
    }
}

impl Bound<'_> {
    pub(super) fn report(&mut self, command: &Command, plan: Option<&Plan>, news: News) {
        self.operations.tidings.extend(Tiding::of(&self.board, command, plan, &news, self.played, self.now));
    }
}
