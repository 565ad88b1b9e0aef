//! A body that moves in line: it advances, wheels and halts as one, at the pace of its slowest.

use super::{approach, drill::Drill, errand::Limit, outlook::Outlook};
use crate::{
    battlefield::{
        board::Board,
        movement::{
            budget::Budget,
            march::Halt,
            moves::{Journey, Moves},
        },
    },
    model::{
        forces::{Arm, Piece},
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// A regiment that is hanging back lets the line get so many hexes ahead of it.
const MOST_LAG: u32 = 2;
/// A line passes through friends who stand no deeper than this.
const DEEPEST_PASSAGE: usize = 3;

/// The hexes that the centre of a line is to pass through.
pub struct Path {
    pub hexes: Vec<Hex>,
    /// Where each stage but the last is.
    waypoints: Vec<Hex>,
    /// It runs to the last stage.
    pub is_whole: bool,
}

impl Path {
    pub fn stages_passed(&self, centre: Hex) -> usize {
        let gone = self.hexes.iter().position(|&hex| hex == centre).map_or(0, |place| place + 1);
        let is_passed = |waypoint: &&Hex| {
            self.hexes[..gone].iter().chain([&centre]).any(|hex| hex.distance(**waypoint) <= 2)
        };
        self.waypoints.iter().take_while(is_passed).count()
    }
}

pub struct Move<'a> {
    pub outlook: &'a Outlook,
    pub front: Heading,
    pub limit: Option<Limit>,
    pub drill: Drill,
    pub held_back: &'a [Piece],
}

impl Move<'_> {
    /// `None` where a line cannot go: at a bridge or ford, astride a river, or with no way at all.
    pub fn path(&self, board: &Board<'_>, stages: &[Hex]) -> Option<Path> {
        let ranks = &self.outlook.ranks;
        let (guide, start) = (ranks.guide(), ranks.line.centre);
        let (going, waypoints) = (board.going(guide, false), stages[..stages.len() - 1].to_vec());
        let mut path = Path { hexes: Vec::new(), waypoints, is_whole: true };
        if stages == [start] {
            return Some(path);
        }
        ranks.hexes(board).into_iter().try_for_each(|hex| board.straight(start, hex, going).map(drop))?;
        for &stage in stages {
            if path.hexes.len() >= board.allowance(guide) as usize {
                path.is_whole = false;
                break;
            }
            let from = path.hexes.last().copied().unwrap_or(start);
            let stage = board.nearest(stage, |hex| board.can_stand(guide, hex))?;
            let is_short = from.distance(stage) <= board.rules.tactics.short_move.into();
            let is_direct = is_short || self.drill.attacks || self.limit.is_some();
            if is_direct && board.straight(from, stage, going).is_some() {
                path.hexes.extend(from.line_to(stage));
            } else {
                let known = if self.drill.attacks { &[][..] } else { &self.outlook.known };
                path.hexes.extend(&board.way_between(guide, [from, stage], going, known, true)?.0[1..]);
            }
        }
        let steps = std::iter::once(&start).chain(&path.hexes).zip(&path.hexes);
        let dry = steps.take_while(|&(&from, &to)| board.straight(from, to, going).is_some()).count();
        if dry < path.hexes.len() {
            (dry > 1).then_some(())?;
            path.hexes.truncate(dry);
            path.is_whole = false;
        }
        Some(path)
    }

    pub fn make(&self, board: &mut Board<'_>, moves: &mut Moves, path: &[Hex]) -> (Line, Halt) {
        let (line, halt) = self.choose(board, &moves.budget, path);
        self.form(board, moves, line, false);
        if self.drill.attacks && halt == Halt::Enemy {
            self.rush(board, moves, line);
        }
        (line, halt)
    }

    /// A line is stopped by its first touch of the enemy. The regiments that are a hex short of him go on.
    fn rush(&self, board: &mut Board<'_>, moves: &mut Moves, line: Line) {
        let known = &self.outlook.known;
        for &piece in self.outlook.ranks.core.iter().filter(|piece| !self.held_back.contains(piece)) {
            let own = Line { centre: board.hex(piece), ..line };
            let is_at_hand = |foe: &Hex| foe.distance(own.centre) == 2 && own.ahead(*foe) > 0;
            let beside = |hex: &Hex| known.iter().any(|foe| is_at_hand(foe) && foe.distance(*hex) == 1);
            let places = own
                .centre
                .neighbours()
                .into_iter()
                .filter(|hex| board.troops_at(*hex).is_empty() && beside(hex));
            if let Some(hex) =
                places.max_by_key(|&hex| line.front.reach(hex)).filter(|_| line.ahead(own.centre) <= 0)
            {
                approach::go(
                    board,
                    moves,
                    piece,
                    Journey { stages: &[hex], in_column: false, known },
                    self.drill,
                );
            }
        }
    }

    /// The farthest line along the path that all can reach together, and why it is no farther.
    fn choose(&self, board: &Board<'_>, budget: &Budget, path: &[Hex]) -> (Line, Halt) {
        let ranks = &self.outlook.ranks;
        let standing = Line { front: self.front, ..ranks.line };
        if let Some(gripped) = ranks.at_grips(board).filter(|_| !self.drill.withdraws) {
            // It can wheel only about the regiment that is held.
            let centre = if self.front == ranks.line.front { standing.centre } else { board.hex(gripped) };
            return (Line { centre, ..standing }, if path.is_empty() { Halt::Arrived } else { Halt::Enemy });
        }
        let can_move = |&&piece: &&Piece| {
            !self.held_back.contains(&piece) && budget.points(board, piece, self.drill.share) > 0
        };
        if 2 * ranks.core.iter().filter(can_move).count() < ranks.core.len() && !path.is_empty() {
            return (standing, Halt::Short);
        }
        let (open, halt) = self.open_lines(board, standing, path);
        let mut clear =
            open.iter().copied().enumerate().filter(|&(_, line)| self.is_clear(board, line)).peekable();
        let first = clear.peek().copied();
        let reached =
            clear.map(|(_, line)| line).take_while(|&line| self.can_keep_up(board, budget, line)).last();
        match (reached, first) {
            (Some(line), _) => (line, if open.last() == Some(&line) { halt } else { Halt::Short }),
            // A line that is dressed can always take a step, or dear ground would hold it for good.
            (None, Some((place, line))) if place < DEEPEST_PASSAGE && self.is_dressed(board, standing) => {
                (line, Halt::Short)
            }
            (None, None) if open.is_empty() => (standing, halt),
            (None, None) if self.drill.attacks => {
                (self.side_step(board, budget, standing, open[0]), Halt::Short)
            }
            _ => (standing, Halt::Short),
        }
    }

    /// The lines along the path, for as long as the enemy and its neighbours allow.
    fn open_lines(&self, board: &Board<'_>, standing: Line, path: &[Hex]) -> (Vec<Line>, Halt) {
        let (ranks, known) = (&self.outlook.ranks, &self.outlook.known);
        let gap = |hexes: Vec<Hex>| {
            let nearest = known.iter().flat_map(|foe| hexes.iter().map(|hex| hex.distance(*foe))).min();
            nearest.unwrap_or(u32::MAX)
        };
        let keeps_off = ranks.core.iter().map(|&piece| approach::keeps_off(board, piece, self.drill)).min();
        let (keeps_off, mut last_gap) = (keeps_off.map_or(1, u32::from), gap(ranks.hexes(board)));
        let mut open = Vec::new();
        for &centre in path.iter().take(board.allowance(ranks.guide()) as usize) {
            let line = Line { centre, ..standing };
            let own_gap = gap(line.hexes());
            if self.limit.is_some_and(|limit| !limit.allows(centre)) {
                return (open, Halt::Short);
            } else if own_gap < keeps_off && own_gap < last_gap || own_gap == 0 {
                return (open, Halt::Enemy);
            }
            open.push(line);
            if own_gap == 1 && !self.drill.withdraws {
                return (open, Halt::Enemy);
            }
            last_gap = own_gap;
        }
        let halt = if open.len() == path.len() { Halt::Arrived } else { Halt::Short };
        (open, halt)
    }

    /// A flank may overlap a friend's, but no more.
    fn is_clear(&self, board: &Board<'_>, line: Line) -> bool {
        let taken = line.hexes().into_iter().filter(|&hex| self.outlook.ranks.finds_strangers(board, hex));
        2 * taken.count() < line.width.into()
    }

    fn is_dressed(&self, board: &Board<'_>, line: Line) -> bool {
        let places = self.outlook.ranks.places(board, line);
        let out = places.iter().map(|&(piece, hex)| board.hex(piece).distance(hex));
        out.max().is_none_or(|farthest| farthest <= 1)
    }

    fn can_keep_up(&self, board: &Board<'_>, budget: &Budget, line: Line) -> bool {
        self.outlook.ranks.places(board, line).into_iter().all(|(piece, hex)| {
            let (here, going, troops) = (board.hex(piece), board.going(piece, false), &board[piece].troops);
            let hangs_back = budget.is_hampered(piece) || self.held_back.contains(&piece);
            let must_change =
                troops.is_in_column() == (troops.arm() == Arm::Infantry) && board.is_troops(piece);
            let change = board.rules.movement.change.get(&troops.arm()).filter(|_| must_change);
            let cost = || {
                board.straight(here, hex, going).or_else(|| Some(board.way(piece, hex, going, &[], false)?.1))
            };
            here == hex
                || hangs_back && here.distance(hex) <= MOST_LAG
                || cost().is_none_or(|cost| {
                    cost + change.map_or(0, |&change| change.into())
                        <= budget.points(board, piece, self.drill.share)
                })
        })
    }

    /// With friends between it and the enemy, it takes ground to the flank on which they end sooner.
    fn side_step(&self, board: &Board<'_>, budget: &Budget, standing: Line, blocked: Line) -> Line {
        let shifts = (1..=i64::from(standing.width) + 1).flat_map(|hexes| [hexes, -hexes]);
        let is_open = |line: Line| {
            board.can_stand(self.outlook.ranks.guide(), line.centre) && self.is_clear(board, line)
        };
        let Some(shift) = shifts.into_iter().find(|&shift| is_open(blocked.stepped(0, shift))) else {
            return standing;
        };
        let aside = (1..=shift.abs()).map(|hexes| standing.stepped(0, hexes * shift.signum()));
        let reached =
            aside.filter(|&line| is_open(line)).take_while(|&line| self.can_keep_up(board, budget, line));
        reached.last().unwrap_or(standing)
    }

    /// Each regiment makes for its place on the line.
    pub fn form(&self, board: &mut Board<'_>, moves: &mut Moves, line: Line, in_column: bool) {
        let (ranks, known) = (&self.outlook.ranks, &self.outlook.known);
        let stands_fast = line == ranks.line;
        let is_watched = self.outlook.gap <= board.rules.field.deploys_within.into();
        let mut places = ranks.places(board, line);
        places.sort_by_key(|&(piece, _)| -line.ahead(board.hex(piece)));
        for (piece, hex) in places.into_iter().filter(|(piece, _)| !self.held_back.contains(piece)) {
            let here = board.hex(piece);
            let is_alone = ranks.core.iter().all(|&other| other == piece || board.hex(other) != here);
            let keeps_its_works =
                board[piece].troops.entrenched && self.drill.holds && here.distance(hex) <= 2;
            if !keeps_its_works && (!stands_fast || here.distance(hex) > u32::from(is_watched && is_alone)) {
                let in_column = in_column && board[piece].troops.is_in_column();
                approach::go(board, moves, piece, Journey { stages: &[hex], in_column, known }, self.drill);
            }
        }
    }
}
