//! The ground that a whole command covers.

use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::Piece,
        intent::Wing,
        map::{Heading, Hex},
    },
    state::line::Line,
};

#[derive(Clone)]
pub struct Extent {
    /// Its middle, and the way that it faces.
    pub line: Line,
    /// In hexes from its middle. To the left and to the rear are less than none.
    pub left: i64,
    pub right: i64,
    pub front: i64,
    pub rear: i64,
    hexes: Vec<Hex>,
}

impl Extent {
    /// Of its regiments if it has any, and else of whatever it has.
    fn of(board: &Board<'_>, mut pieces: Vec<Piece>) -> Option<Self> {
        pieces.retain(|&piece| {
            !board[piece].position.off_map && !board[piece].troops.routed && !board[piece].chain.escort
        });
        if pieces.iter().any(|&piece| board.is_armed(piece)) {
            pieces.retain(|&piece| board.is_armed(piece));
        }
        let hexes: Vec<Hex> = pieces.iter().map(|&piece| board.hex(piece)).collect();
        let centre = Hex::heart_of(&hexes)?;
        let fronts: Vec<Heading> = pieces.iter().map(|&piece| board.front(piece)).collect();
        let front =
            *fronts.iter().max_by_key(|one| fronts.iter().map(|&other| one.agreement(other)).sum::<i64>())?;
        Some(Self::about(Line { centre, front, width: 1 }, hexes, board.rules.tactics.heeds_within.into()))
    }

    /// Those that are farther off than `reach` have strayed, and do not count.
    pub fn about(line: Line, mut hexes: Vec<Hex>, reach: u32) -> Self {
        hexes.retain(|hex| hex.distance(line.centre) <= reach);
        let span = |measure: fn(Line, Hex) -> i64| {
            let all = hexes.iter().map(|&hex| measure(line, hex));
            (all.clone().min().unwrap_or(0), all.max().unwrap_or(0))
        };
        let ((left, right), (rear, front)) = (span(Line::right), span(Line::ahead));
        Self { line, left, right, front, rear, hexes }
    }

    pub fn of_its_own(board: &Board<'_>, command: &Command) -> Self {
        let alone = || Line { centre: board.hex(command.head), front: board.front(command.head), width: 1 };
        Self::of(board, command.troops().collect()).unwrap_or_else(|| Self::about(alone(), Vec::new(), 0))
    }

    /// Less any part of him that belongs to the command that asks.
    pub fn of_a_friend(board: &Board<'_>, friend: Piece, asker: &Command) -> Option<Self> {
        let mut his = board.command_of(friend);
        his.retain(|piece| !asker.members.contains(piece));
        Self::of(board, his)
    }

    /// How far a line of some width reaches to one side of its centre. An even one is longer on the right.
    pub fn wing(width: i64, wing: Wing) -> i64 {
        if wing == Wing::Right { width / 2 } else { (width - 1) / 2 }
    }

    /// How far to the right of its middle a line that covered the same ground would have its centre.
    pub fn midway(&self) -> i64 {
        (self.left + self.right).div_euclid(2)
    }

    pub fn nearest_to(&self, hex: Hex) -> Hex {
        self.hexes.iter().copied().min_by_key(|own| own.distance(hex)).unwrap_or(self.line.centre)
    }

    pub fn distance(&self, hex: Hex) -> u32 {
        self.nearest_to(hex).distance(hex)
    }

    /// Its outermost troops on the right, or for less than none, on the left.
    pub fn end(&self, sign: i64) -> Hex {
        let outermost = |&hex: &Hex| (sign * self.line.right(hex), self.line.ahead(hex));
        self.hexes.iter().copied().max_by_key(outermost).unwrap_or(self.line.centre)
    }
}
