//! What the officer of one body has to go on as its move begins.

use crate::{
    battlefield::{
        board::{Board, ROUGHLY_THE_SAME},
        command::Body,
        ranks::Ranks,
    },
    model::{
        forces::{Level, Piece},
        map::{Heading, Hex},
    },
};

pub struct Outlook {
    pub ranks: Ranks,
    /// Where it sees the enemy, nearest first.
    pub known: Vec<Hex>,
    /// The same, less those who are running away.
    pub foes: Vec<Hex>,
    /// From its nearest regiment to the nearest of those.
    pub gap: u32,
}

impl Outlook {
    pub fn of(board: &Board<'_>, body: &Body) -> Self {
        let ranks = Ranks::of(board, body);
        let mut seen = board.seen_by(&body.troops, board.rules.tactics.heeds_within.into());
        seen.sort_by_cached_key(|&enemy| {
            (ranks.distance(board, board.hex(enemy)), board.hex(enemy).distance(ranks.line.centre))
        });
        let places = |is_wanted: &dyn Fn(Piece) -> bool| {
            let mut hexes: Vec<Hex> =
                seen.iter().filter(|&&enemy| is_wanted(enemy)).map(|&enemy| board.hex(enemy)).collect();
            hexes.dedup();
            hexes
        };
        let (known, foes) = (places(&|_| true), places(&|enemy| !board[enemy].troops.routed));
        let gap = foes.first().map_or(u32::MAX, |&foe| ranks.distance(board, foe));
        Self { ranks, known, foes, gap }
    }

    pub fn foes_within(&self, board: &Board<'_>, reach: u32) -> impl Iterator<Item = Hex> {
        self.foes.iter().copied().take_while(move |&foe| self.ranks.distance(board, foe) <= reach)
    }

    pub fn is_threatened(&self, board: &Board<'_>) -> bool {
        self.gap <= board.rules.field.engages_within.into()
    }

    /// For troops that are spent: the enemy is within musket shot, or is near and on the move.
    pub fn is_pressed(&self, board: &Board<'_>) -> bool {
        self.gap <= board.musket_range() || self.is_followed(board)
    }

    pub fn is_followed(&self, board: &Board<'_>) -> bool {
        let is_coming = |&enemy: &Piece| {
            board.is_armed(enemy) && board[enemy].position.still_turns == 0 && !board[enemy].troops.disrupted
        };
        self.foes_within(board, board.rules.tactics.posts.spent_keep_off.into())
            .any(|foe| board.troops_at(foe).iter().any(is_coming))
    }

    /// Friends stand between it and every enemy who is near.
    pub fn is_covered(&self, board: &Board<'_>) -> bool {
        let mut near = self.foes_within(board, u32::from(board.rules.field.deploys_within) + 2);
        self.gap > board.musket_range() && near.all(|foe| !self.is_its_own(board, foe))
    }

    /// Whether something lies before its line, in a lane that widens with the distance.
    pub fn faces(&self, hex: Hex) -> bool {
        let line = self.ranks.line;
        let is_straight_ahead = line.front.agreement(Heading::between(line.centre, hex)) >= ROUGHLY_THE_SAME;
        is_straight_ahead || line.ahead(hex) > 0 && line.beyond_flank(hex) <= 1
    }

    /// Then it cannot turn to meet another.
    pub fn is_engaged_in_front(&self, board: &Board<'_>) -> bool {
        self.ranks.is_armed(board)
            && self.ranks.is_deployed(board)
            && self.foes_within(board, board.musket_range()).any(|foe| self.faces(foe))
    }

    /// It would show its flank to one enemy if it turned to another.
    pub fn is_held_to_its_front(&self, board: &Board<'_>) -> bool {
        let (line, reach) = (self.ranks.line, board.rules.field.deploys_within.into());
        let is_opposite = |foe: Hex| {
            let is_formed =
                |&enemy: &Piece| board.is_armed(enemy) && !board.is_in_flank(self.ranks.guide(), enemy);
            line.ahead(foe) > 0 && line.beyond_flank(foe) <= 1 && board.troops_at(foe).iter().any(is_formed)
        };
        self.is_engaged_in_front(board)
            || self.ranks.is_armed(board)
                && self.ranks.is_deployed(board)
                && self.foes_within(board, reach).any(is_opposite)
    }

    /// It has an enemy before it, and another who has got well behind its line with no friend to stop him.
    pub fn is_turned(&self, board: &Board<'_>) -> bool {
        let reach = board.rules.field.engages_within.into();
        let line = self.ranks.line;
        let is_behind = |foe: Hex| {
            let mass = self.mass_about(foe);
            -line.ahead(mass) > line.beyond_flank(mass).max(2) && self.is_its_own(board, foe)
        };
        self.foes_within(board, reach).any(|foe| self.faces(foe))
            && self.foes_within(board, reach).any(is_behind)
    }

    fn is_its_own(&self, board: &Board<'_>, foe: Hex) -> bool {
        let (guide, own) = (self.ranks.guide(), self.ranks.distance(board, foe));
        let is_a_friend = |other: Piece| {
            !board.are_enemies(guide, other) && board.is_armed(other) && !board[other].troops.routed
        };
        own <= 1 || !board.troops_within(foe, own - 1).any(is_a_friend)
    }

    /// The nearest enemy within reach whom no other troops of its side are nearer to.
    pub fn threat(&self, board: &Board<'_>, reach: u32) -> Option<Hex> {
        self.foes_within(board, reach).find(|&foe| self.faces(foe) || self.is_its_own(board, foe))
    }

    /// The way to give ground: away from those who press it, and toward its friends if they are not beyond them.
    /// It knows where its own corps stands, and other friends only by sight.
    pub fn rear(&self, board: &Board<'_>) -> Heading {
        let (line, guide) = (self.ranks.line, self.ranks.guide());
        let pressing = Hex::middle_of(self.foes_within(board, self.gap.saturating_add(2)));
        let away = pressing.filter(|&hex| hex != line.centre).map(|hex| Heading::between(hex, line.centre));
        let rear = away.map_or(line.front.about(), |away| line.front.about().halfway_to(away));
        let corps = board.forces.superiors(&board[guide]).filter(|above| above.level <= Level::Corps).last();
        let is_a_friend = |&other: &Piece| {
            let there = board.hex(other);
            there.distance(line.centre) > board.rules.field.engages_within.into()
                && !board.are_enemies(guide, other)
                && board.is_armed(other)
                && (corps.is_some_and(|corps| board.forces.is_under(&board[other], &corps.id))
                    || board.sight.sees(&board[guide], there))
        };
        let friends =
            board.troops_within(line.centre, board.rules.tactics.heeds_within.into()).filter(is_a_friend);
        let home = Hex::middle_of(friends.map(|friend| board.hex(friend))).filter(|&hex| hex != line.centre);
        let homeward =
            home.map(|hex| Heading::between(line.centre, hex)).filter(|way| way.agreement(rear) > -300);
        homeward.map_or(rear, |way| rear.halfway_to(way))
    }

    /// The middle of the enemy's troops about one of them, so that a line is squared to a line.
    pub fn mass_about(&self, foe: Hex) -> Hex {
        Hex::middle_of(self.foes.iter().copied().filter(|other| other.distance(foe) <= 2)).unwrap_or(foe)
    }
}
