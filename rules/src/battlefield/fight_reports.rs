//! When a non-player officer writes of the fighting, and which news he has.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    board::Board,
    command::Command,
    field_reports::{News, Unwritten},
    fighting::fray::Fray,
};
use crate::{
    model::{
        clock::Turn,
        forces::{Force, Piece, Roster},
        ids::ForceId,
    },
    state::plan::Plan,
};

/// The turn of each command's last report of its fight, and the men that it has lost since.
type LastReports = BTreeMap<ForceId, (Turn, u32)>;

/// What a bound has done to the commands.
pub struct Fights<'a> {
    pub board: &'a Board<'a>,
    /// How the forces stood as it began.
    pub before: &'a Roster,
    pub fray: &'a Fray<'a>,
    /// The head of the command with which each force moved.
    pub heads: &'a BTreeMap<Piece, Piece>,
    pub plans: &'a BTreeMap<ForceId, Plan>,
}

impl Fights<'_> {
    pub fn reports(
        &self,
        commands: &[Command],
        played: &BTreeSet<ForceId>,
        fights: &mut LastReports,
    ) -> Vec<Unwritten> {
        let mut reports = Vec::new();
        let mut members: BTreeMap<Piece, Vec<Piece>> = BTreeMap::new();
        self.heads.iter().for_each(|(&member, &head)| members.entry(head).or_default().push(member));
        fights.retain(|_, (reported, lost)| self.is_recent(*reported) || *lost > 0);
        for command in commands.iter().filter(|command| !played.contains(&self.before[command.head].id)) {
            let (id, members) =
                (&self.before[command.head].id, members.remove(&command.head).unwrap_or_default());
            let fallen = self.fray.umpire.fallen.iter().filter(|(officer, ..)| members.contains(officer));
            let fallen = fallen.map(|(officer, name, fate)| News::Fallen(*officer, name.clone(), *fate));
            for news in fallen.chain(self.news(id, &members, fights)) {
                let report =
                    Unwritten::of(self.board, command, self.plans.get(id), news, played, self.board.now);
                reports.extend(report);
            }
        }
        reports
    }

    fn is_recent(&self, reported: Turn) -> bool {
        self.board.now.turn < reported + u32::from(self.board.rules.field.reports_every)
    }

    /// A command that goes on fighting writes of it only so often, and keeps count of its losses meanwhile.
    fn news(&self, head: &ForceId, members: &[Piece], fights: &mut LastReports) -> Option<News> {
        let men = |force: &Force| force.troops.men(self.board.rules.movement.stacking.men_to_a_gun);
        let earlier = fights.get(head).copied();
        let lost = members
            .iter()
            .map(|&piece| men(&self.before[piece]).saturating_sub(men(&self.board[piece])))
            .fold(earlier.map_or(0, |(_, untold)| untold), u32::saturating_add);
        let won = members.iter().filter(|&&piece| self.fray.has_won_ground(piece)).count();
        let driven = members.iter().filter(|&&piece| self.fray.was_driven(piece)).count();
        if lost == 0 && won + driven == 0 {
            return None;
        }
        if let Some((reported, _)) = earlier.filter(|&(reported, _)| self.is_recent(reported)) {
            fights.insert(head.clone(), (reported, lost));
            return None;
        }
        fights.insert(head.clone(), (self.board.now.turn, 0));
        Some(match won {
            _ if driven > won => News::Driven(lost),
            0 => News::Engaged(lost),
            _ => News::Driving(lost),
        })
    }
}
