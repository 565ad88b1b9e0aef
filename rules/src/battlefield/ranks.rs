//! A body of troops as it stands: its line, who is in it, and how much fight is left in it.

use super::{
    board::{Board, OF_THAT_HEXSIDE},
    command::Body,
};
use crate::{
    model::{
        forces::{Arm, Level, Piece, Roster},
        map::{Heading, Hex},
    },
    state::line::Line,
};

pub struct Ranks {
    pub head: Piece,
    /// The regiments that are together, or the guns of a body that has no regiments.
    pub core: Vec<Piece>,
    pub strays: Vec<Piece>,
    /// The guns and wagons that go with the regiments.
    pub train: Vec<Piece>,
    pub line: Line,
    routed: usize,
}

/// No two of so many are more than one hex farther apart than their number.
pub fn are_in_one_piece(hexes: &[Hex]) -> bool {
    hexes.iter().all(|one| hexes.iter().all(|other| one.distance(*other) as usize <= hexes.len() + 1))
}

/// For each brigade that has unrouted, undetached infantry regiments on the map, whether those are in one piece.
pub fn brigades_in_one_piece(forces: &Roster) -> Vec<bool> {
    let mut regiments: Vec<Vec<Hex>> = vec![Vec::new(); forces.pieces().len()];
    for piece in forces.pieces() {
        let unit = &forces[piece];
        let is_in_line = !unit.position.off_map && !unit.troops.routed && !unit.chain.detached;
        if let Some(brigade) = forces.above(piece).filter(|&above| forces[above].level == Level::Brigade)
            && is_in_line
            && unit.troops.arm() == Arm::Infantry
        {
            regiments[brigade].push(unit.position.hex);
        }
    }
    regiments.iter().filter(|hexes| !hexes.is_empty()).map(|hexes| are_in_one_piece(hexes)).collect()
}

impl Ranks {
    pub fn of(board: &Board<'_>, body: &Body) -> Self {
        let (mut all, mut train): (Vec<Piece>, Vec<Piece>) =
            body.troops.iter().partition(|&&piece| board[piece].troops.bears_arms());
        if all.is_empty() {
            all = std::mem::take(&mut train);
        }
        let apart = |one: Piece, other: Piece| board.hex(one).distance(board.hex(other));
        let centrality =
            |&one: &Piece| (all.iter().map(|&other| apart(one, other)).sum::<u32>(), apart(one, body.head));
        let pivot = all.iter().copied().min_by_key(centrality).unwrap_or(body.guide());
        let (core, strays): (Vec<Piece>, Vec<Piece>) =
            all.iter().partition(|&&piece| apart(piece, pivot) as usize <= all.len() + 1);

        let middle = Hex::middle_of(core.iter().map(|&piece| board.hex(piece)));
        let middle = middle.filter(|&hex| board.can_stand(pivot, hex)).unwrap_or(board.hex(pivot));
        let drawn = board.line_drawn(body.head);
        let centre =
            drawn.map(|line| line.centre).filter(|centre| core.len() > 1 && centre.distance(middle) <= 1);
        let sharing = |&one: &Piece| {
            let same =
                core.iter().filter(|&&other| board[other].position.front() == board[one].position.front());
            (same.count(), one == pivot)
        };
        let line = Line {
            centre: centre.filter(|&hex| board.can_stand(pivot, hex)).unwrap_or(middle),
            front: board.front(core.iter().copied().max_by_key(sharing).unwrap_or(pivot)),
            width: core.len().min(board.rules.tactics.posts.most_abreast.into()) as u8,
        };
        Self { head: body.head, core, strays, train, line, routed: body.routed }
    }

    /// For regiments that were put down by hand: square to the row that they stand in, if they face about that way.
    pub fn line_as_placed(&self, board: &Board<'_>) -> Option<Line> {
        let mut hexes = self.hexes(board);
        (hexes.len() > 2 && self.is_armed(board) && self.is_deployed(board)).then_some(())?;
        hexes.sort_by_key(|&hex| self.line.front.to_the_right().reach(hex));
        let front = Heading::of_a_row(&hexes).to_the_right().about();
        // An even number of regiments has two middles.
        let centres = [self.line.centre]
            .into_iter()
            .chain(self.line.centre.neighbours())
            .filter(|centre| hexes.contains(centre));
        let misfit = |line: &Line| line.hexes().iter().filter(|hex| !hexes.contains(hex)).count();
        let fitted = centres.map(|centre| Line { centre, front, ..self.line }).find(|line| misfit(line) == 0);
        (front.agreement(self.line.front) >= OF_THAT_HEXSIDE)
            .then_some(fitted.unwrap_or(Line { front, ..self.line }))
    }

    pub fn guide(&self) -> Piece {
        self.core[0]
    }

    pub fn hexes(&self, board: &Board<'_>) -> Vec<Hex> {
        self.core.iter().map(|&piece| board.hex(piece)).collect()
    }

    /// From the nearest of its regiments.
    pub fn distance(&self, board: &Board<'_>, hex: Hex) -> u32 {
        self.core.iter().map(|&piece| board.hex(piece).distance(hex)).min().unwrap_or(u32::MAX)
    }

    fn count(&self, is_so: impl Fn(Piece) -> bool) -> usize {
        self.core.iter().filter(|&&piece| is_so(piece)).count()
    }

    pub fn is_armed(&self, board: &Board<'_>) -> bool {
        board.is_armed(self.guide())
    }

    pub fn is_deployed(&self, board: &Board<'_>) -> bool {
        2 * self.count(|piece| !board[piece].troops.is_in_column()) >= self.core.len()
    }

    pub fn is_unready(&self, board: &Board<'_>) -> bool {
        self.count(|piece| board[piece].troops.unready) > 0
    }

    pub fn is_entrenched(&self, board: &Board<'_>) -> bool {
        2 * self.count(|piece| board[piece].troops.entrenched) >= self.core.len()
    }

    /// It goes into no further attack.
    pub fn is_spent(&self, board: &Board<'_>) -> bool {
        let is_worn = |piece: Piece| board[piece].troops.fatigue >= board.rules.execution.high_fatigue;
        self.is_armed(board)
            && 2 * self.count(|piece| board.is_spent(piece) || is_worn(piece)) > self.core.len()
    }

    /// Most of its regiments are disrupted or routed.
    pub fn is_shaken(&self, board: &Board<'_>) -> bool {
        2 * (self.count(|piece| board[piece].troops.disrupted) + self.routed) > self.core.len() + self.routed
    }

    /// Half of its regiments are running away.
    pub fn is_broken(&self) -> bool {
        self.routed >= self.core.len()
    }

    pub fn is_fit(&self, board: &Board<'_>) -> bool {
        self.is_armed(board) && !self.is_spent(board) && !self.is_shaken(board) && !self.is_unready(board)
    }

    /// A regiment that is next to the enemy.
    pub fn at_grips(&self, board: &Board<'_>) -> Option<Piece> {
        self.core.iter().copied().find(|&piece| board.is_troops(piece) && board.next_to(piece).is_some())
    }

    /// Whether troops of another body stand in a hex.
    pub fn finds_strangers(&self, board: &Board<'_>, hex: Hex) -> bool {
        let is_a_stranger = |&other: &Piece| {
            !board.are_enemies(self.guide(), other)
                && board[other].troops.bears_arms()
                && !board[other].troops.routed
                && !board[other].chain.escort
                && !self.core.contains(&other)
        };
        board.troops_at(hex).iter().any(is_a_stranger)
    }

    /// A hex for each regiment on a line, in the order in which they now stand from left to right.
    /// Those for whom it is too short stand behind it, the least fit first.
    pub fn places(&self, board: &Board<'_>, line: Line) -> Vec<(Piece, Hex)> {
        let mut first = self.core.clone();
        first.sort_by_key(|&piece| {
            (board.is_spent(piece), board[piece].troops.disrupted, -self.line.ahead(board.hex(piece)))
        });
        let mut places: Vec<(Piece, Hex)> = Vec::new();
        for (behind, rank) in (0..).zip(first.chunks_mut(line.width.max(1).into())) {
            rank.sort_by_key(|&piece| line.front.to_the_right().reach(board.hex(piece)));
            let hexes = Line { width: rank.len() as u8, ..line.stepped(-behind, 0) }.hexes();
            for (&piece, ideal) in rank.iter().zip(hexes) {
                let is_open = |&hex: &Hex| {
                    board.can_stand(piece, hex)
                        && !self.finds_strangers(board, hex)
                        && board.straight(line.centre, hex, board.going(piece, false)).is_some()
                };
                let is_free = |hex: &Hex| is_open(hex) && places.iter().all(|(_, taken)| taken != hex);
                let beside = || {
                    let near = ideal.neighbours().into_iter().chain(line.centre.neighbours());
                    near.filter(|&hex| line.ahead(hex) <= 0 && is_free(&hex))
                        .min_by_key(|hex| hex.distance(ideal))
                };
                let hex = Some(ideal)
                    .filter(|hex| self.core.len() == 1 || is_free(hex))
                    .or_else(beside)
                    .unwrap_or(line.centre);
                places.push((piece, hex));
            }
        }
        places
    }
}
