//! What a body is to do this turn, and what it makes of that: line or column, where to, and facing which way.

use super::{drill::Drill, outlook::Outlook};
use crate::{
    battlefield::board::{Board, ROUGHLY_THE_SAME},
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// A line does not wheel for less than some 25 degrees.
const NEARLY_THE_SAME: i64 = 900;
/// Within some 40 degrees of the way that a line runs.
const ON_THE_END: i64 = 760;

/// A command has the greatest of its bodies'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    FoughtOut,
    Arrived,
    NoWay,
    Stalled,
    /// By the enemy.
    Stopped,
    Moving,
}

/// No farther than this along a heading, for a neighbour's sake.
#[derive(Clone, Copy)]
pub struct Limit {
    pub from: Hex,
    pub along: Heading,
    pub hexes: i64,
}

impl Limit {
    pub fn allows(self, hex: Hex) -> bool {
        self.along.hexes_along(self.from, hex) <= self.hexes
    }
}

pub struct Errand {
    pub line: Line,
    /// Those that are not yet behind it.
    pub waypoints: Vec<Hex>,
    /// It goes for an enemy in its way who is so near.
    pub closes_within: Option<u32>,
    /// It does not form column even with no enemy in sight.
    pub keeps_line: bool,
    /// It goes to the very line, even under the enemy's eye.
    pub is_exact: bool,
    pub limit: Option<Limit>,
    /// It leaves alone any enemy who is beyond this.
    pub bound: Option<Limit>,
    pub drill: Drill,
    /// What its command is to make of it, whatever comes of the move.
    pub counts_as: Option<Progress>,
}

pub struct Decision {
    pub in_line: bool,
    /// Its own centre, if it is to stay.
    pub goal: Hex,
    pub front: Heading,
    pub has_a_quarry: bool,
    /// Of the enemy, or of the place that it is to attack.
    pub is_near: bool,
}

impl Errand {
    /// To stand on a line, and attack nobody.
    pub fn to(line: Line, drill: Drill) -> Self {
        let drill = Drill { attacks: false, ..drill };
        Self {
            line,
            waypoints: Vec::new(),
            closes_within: None,
            keeps_line: false,
            is_exact: false,
            limit: None,
            bound: None,
            drill,
            counts_as: None,
        }
    }

    pub fn decide(&self, board: &Board<'_>, outlook: &Outlook) -> Decision {
        let (drill, start) = (self.drill, outlook.ranks.line.centre);
        let (deploys, short_move) =
            (u32::from(board.rules.field.deploys_within), u32::from(board.rules.tactics.short_move));
        let to_go = if self.waypoints.is_empty() { start.distance(self.line.centre) } else { u32::MAX };
        // Once deployed it is slower to form column again, or it would change at every glimpse.
        let is_deployed = outlook.ranks.is_deployed(board);
        let is_near =
            outlook.gap <= deploys + if is_deployed { 2 } else { 0 } || drill.attacks && to_go <= deploys / 2;
        // A line cannot get past the friends in its way, as a column can.
        let is_behind_the_line =
            || !drill.attacks && !drill.withdraws && to_go > deploys && outlook.is_covered(board);
        let would_deploy = self.keeps_line
            || self.limit.is_some()
            || is_near && (is_deployed || !drill.withdraws) && !is_behind_the_line()
            || is_deployed && to_go <= short_move;
        let quarry =
            self.quarry(board, outlook).filter(|(hex, _)| self.bound.is_none_or(|bound| bound.allows(*hex)));
        // Under the enemy's eye nobody shuffles for the sake of a hex or two.
        let is_settled =
            to_go <= if is_near && !drill.withdraws && !drill.attacks && !self.is_exact { 2 } else { 0 };
        let (goal, front) = quarry.unwrap_or_else(|| {
            (if is_settled { start } else { self.line.centre }, self.front(board, outlook, to_go))
        });
        let held = outlook.ranks.line.front;
        let is_bound = match drill.holds && is_settled {
            true => outlook.is_held_to_its_front(board),
            false => outlook.is_engaged_in_front(board) && !drill.withdraws,
        };
        let keeps_front = is_bound || is_near && is_deployed && held.agreement(front) >= NEARLY_THE_SAME;
        Decision {
            in_line: drill.in_line.unwrap_or(would_deploy),
            goal,
            front: if keeps_front { held } else { front },
            has_a_quarry: quarry.is_some(),
            is_near,
        }
    }

    fn onward(&self, from: Hex) -> Heading {
        let next = self.waypoints.first().copied().unwrap_or(self.line.centre);
        if from.distance(next) > 2 { Heading::between(from, next) } else { self.line.front }
    }

    /// Toward an enemy who threatens it; else the way that it was told, or on the march the way that it is going.
    fn front(&self, board: &Board<'_>, outlook: &Outlook, to_go: u32) -> Heading {
        let (start, figures) = (outlook.ranks.line.centre, &board.rules.field);
        let is_there = to_go <= board.rules.tactics.short_move.into();
        let meant = if is_there || self.drill.withdraws { self.line.front } else { self.onward(start) };
        let heeds = if is_there { figures.engages_within } else { figures.deploys_within };
        let threat = outlook.threat(board, heeds.into()).filter(|_| !self.drill.attacks);
        let toward = threat.map(|foe| Heading::between(start, outlook.mass_about(foe)));
        toward.filter(|toward| toward.agreement(meant) < ROUGHLY_THE_SAME).unwrap_or(meant)
    }

    /// Where its centre is to go to meet an enemy, and the way to face. It goes straight on at one who is in its
    /// lane, and wheels only on one who is close at hand or at its post.
    fn quarry(&self, board: &Board<'_>, outlook: &Outlook) -> Option<(Hex, Heading)> {
        let reach = self.closes_within.filter(|_| outlook.ranks.is_armed(board))?;
        let (own, post) = (outlook.ranks.line, self.line.centre);
        let onward = Line { front: self.onward(own.centre), ..own };
        let is_at_its_post = |foe: Hex| foe.distance(post) <= board.rules.tactics.short_move.into();
        let is_in = |lane: Line, foe: Hex| {
            let is_short_of_it = !self.waypoints.is_empty() || lane.ahead(foe) <= lane.ahead(post);
            lane.ahead(foe) > 0 && lane.beyond_flank(foe) <= 0 && (is_short_of_it || is_at_its_post(foe))
        };
        // Brigades that are sent against one place would crowd together if each turned toward it.
        let is_well_aimed =
            outlook.ranks.is_deployed(board) && own.front.agreement(onward.front) >= ROUGHLY_THE_SAME;
        let lanes = || is_well_aimed.then_some(own).into_iter().chain([onward]);
        let is_at_hand = |foe: Hex| outlook.ranks.distance(board, foe) < board.musket_range();
        let is_wanted =
            |&foe: &Hex| lanes().any(|lane| is_in(lane, foe)) || is_at_hand(foe) || is_at_its_post(foe);
        // A flank is made for from farther off, while there is room to gain it.
        let farther = reach + reach / 2;
        let foe = outlook.foes_within(board, farther).find(is_wanted)?;
        if let Some(line) = round_the_flank(board, outlook, foe).filter(|_| self.waypoints.is_empty()) {
            return Some((line.centre, line.front));
        }
        (outlook.ranks.distance(board, foe) <= reach).then_some(())?;
        let as_near = outlook.ranks.distance(board, foe) + 1;
        let straight_on = lanes().find_map(|lane| {
            let foe = outlook.foes_within(board, as_near).find(|&foe| is_in(lane, foe))?;
            Some((lane.stepped(lane.ahead(foe), 0).centre, lane.front))
        });
        let mass = outlook.mass_about(foe);
        Some(straight_on.unwrap_or((mass, Heading::between(own.centre, mass))))
    }
}

/// A line that comes on the end of the enemy's squares up to it, and keeps out from before his muskets.
fn round_the_flank(board: &Board<'_>, outlook: &Outlook, foe: Hex) -> Option<Line> {
    let own = outlook.ranks.line;
    let is_formed = |&&enemy: &&Piece| board.is_armed(enemy) && board[enemy].is_deployed();
    let his =
        Line { centre: foe, front: board.front(*board.troops_at(foe).iter().find(is_formed)?), width: 1 };
    let front = [his.front.to_the_right(), his.front.to_the_right().about()]
        .into_iter()
        .find(|along| along.agreement(Heading::between(own.centre, foe)) >= ON_THE_END)?;
    let has_room_to_wheel = outlook.ranks.distance(board, foe) > board.musket_range();
    (own.width > 1 && (has_room_to_wheel || own.front.agreement(front) >= ROUGHLY_THE_SAME)).then_some(())?;
    let shifted = (0..=i64::from(own.width / 2)).map(|back| Line {
        centre: his.stepped(-back, 0).centre,
        front,
        ..own
    });
    let is_behind_his_front = |line: &Line| line.ends().iter().all(|&end| his.ahead(end) <= 0);
    shifted.filter(|line| board.can_stand(outlook.ranks.guide(), line.centre)).find(is_behind_his_front)
}
