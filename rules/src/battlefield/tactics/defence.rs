//! A command that stands: each brigade holds its ground, and its general keeps his front whole.

use std::collections::BTreeMap;

use super::{drill::Drill, outlook::Outlook, reforming};
use crate::{
    battlefield::board::{Board, ROUGHLY_THE_SAME},
    model::{
        ids::ForceId,
        map::{Heading, Hex},
    },
    state::line::{Line, Post},
};

/// By the head of each body. One that has none holds the ground that it stands on.
pub type Posts = BTreeMap<ForceId, Post>;

pub struct Defence<'a> {
    pub board: &'a Board<'a>,
    pub outlooks: &'a [Outlook],
}

impl Defence<'_> {
    fn id(&self, outlook: &Outlook) -> &ForceId {
        &self.board[outlook.ranks.head].id
    }

    fn others<'b>(&'b self, own: &'b Outlook) -> impl Iterator<Item = &'b Outlook> {
        self.outlooks
            .iter()
            .filter(move |other| other.ranks.head != own.ranks.head && other.ranks.is_armed(self.board))
    }

    fn is_on_its_way(&self, outlook: &Outlook, posts: &Posts) -> bool {
        posts.get(self.id(outlook)).is_some_and(|post| !post.is_taken)
    }

    /// The line that its post gives it, closed on a neighbour who has taken his.
    pub fn line_of(&self, outlook: &Outlook, post: &Post, posts: &Posts) -> Line {
        let touching = |friend: &ForceId, flank: Hex| {
            posts.get(friend).filter(|his| his.is_taken)?;
            let his = self.board.line_drawn(self.board.forces.piece(friend)?)?;
            let own = Line { centre: flank, front: post.front, width: 1 };
            let across =
                his.ends().map(|end| own.right(end)).into_iter().min_by_key(|across| across.abs())?;
            let is_in_touch = across.abs() <= self.board.rules.tactics.posts.out_of_touch_beyond.into();
            is_in_touch.then(|| own.stepped(0, across - across.signum()).centre)
        };
        post.line(outlook.ranks.line.width, touching)
    }

    /// A body that has been driven from its post goes back to it only by day, and when the enemy has gone.
    pub fn line_to_hold(&self, outlook: &Outlook, posts: &Posts) -> Line {
        let (board, engages) = (self.board, self.board.rules.field.engages_within.into());
        let stays = |post: &Post| {
            let is_lost = || outlook.foes.iter().any(|foe| foe.distance(post.left.hex) <= engages);
            outlook.is_threatened(board) || board.is_night() || outlook.ranks.is_spent(board) || is_lost()
        };
        match posts.get(self.id(outlook)) {
            Some(post) if !(post.is_taken && stays(post)) => self.line_of(outlook, post, posts),
            _ => self.bent_back(outlook).unwrap_or(outlook.ranks.line),
        }
    }

    /// A body on the end of a line, with an enemy beyond that flank, swings back on the end that touches its neighbour.
    fn bent_back(&self, outlook: &Outlook) -> Option<Line> {
        let (board, line) = (self.board, outlook.ranks.line);
        let foe = outlook.threat(board, board.rules.field.engages_within.into())?;
        let front = Heading::between(line.centre, outlook.mass_about(foe));
        (front.agreement(line.front) < ROUGHLY_THE_SAME && !outlook.is_held_to_its_front(board))
            .then_some(())?;
        let is_on_the_right = line.right(foe) > 0;
        let pivot = line.ends()[usize::from(!is_on_the_right)];
        let touch = u32::from(board.rules.tactics.posts.out_of_touch_beyond);
        self.others(outlook).any(|other| other.ranks.distance(board, pivot) <= touch).then_some(())?;
        let half = i64::from(line.width / 2) * if is_on_the_right { 1 } else { -1 };
        Some(Line { centre: pivot.stepped(front, 0, half), front, ..line })
    }

    /// Gives new posts to the bodies that need them.
    pub fn redeploy(&self, posts: &mut Posts, drill: Drill) {
        if self.outlooks.iter().any(|outlook| outlook.is_threatened(self.board)) {
            self.meet_the_enemy(posts, drill);
        }
        let is_free = |outlook: &Outlook| match posts.get(self.id(outlook)) {
            Some(post) => {
                let is_off_it = post.line(1, |_, _| None).centre.distance(outlook.ranks.line.centre) > 2;
                post.is_taken && is_off_it && self.line_to_hold(outlook, posts) == outlook.ranks.line
            }
            None => self.bent_back(outlook).is_none(),
        };
        let awaited = self.outlooks.iter().filter(|outlook| self.is_on_its_way(outlook, posts));
        let promised: Vec<Line> = awaited.map(|outlook| self.line_to_hold(outlook, posts)).collect();
        for (outlook, line) in reforming::new_lines(self.board, self.outlooks, is_free, &promised) {
            self.send(outlook, line, posts);
        }
    }

    /// A reserve goes against an enemy whom nobody fit is facing, which fills a gap, covers a flank or relieves a
    /// brigade. A brigade goes back if it is beaten, or has been left out in front alone.
    fn meet_the_enemy(&self, posts: &mut Posts, drill: Drill) {
        while let Some((reserve, line)) = self.relief(posts).or_else(|| self.use_of_a_reserve(posts)) {
            let is_relieved = |other: &&Outlook| {
                !other.ranks.is_fit(self.board) && other.ranks.line.centre.distance(line.centre) <= 2
            };
            if let Some(relieved) = self.others(reserve).find(is_relieved) {
                self.send(relieved, Line { width: relieved.ranks.line.width, ..reserve.ranks.line }, posts);
            }
            self.send(reserve, line, posts);
        }
        for outlook in self.outlooks.iter().filter(|_| !drill.at_all_costs) {
            let back_in_touch =
                || self.back_in_touch(outlook).filter(|_| !self.is_on_its_way(outlook, posts));
            if let Some(line) = self.retirement(outlook).or_else(back_in_touch) {
                self.send(outlook, line, posts);
            }
        }
    }

    fn send(&self, outlook: &Outlook, line: Line, posts: &mut Posts) {
        posts.insert(self.id(outlook).clone(), Post { passed: usize::MAX, ..Post::on(line) });
    }

    fn is_in_reserve(&self, outlook: &Outlook, posts: &Posts) -> bool {
        let is_behind = |other: &Outlook| {
            let (his, own) = (other.ranks.line, outlook.ranks.line.centre);
            // A brigade farther along a bent line is not behind it.
            his.ahead(own) <= -2 && his.beyond_flank(own) <= 2 && other.gap < outlook.gap
        };
        outlook.ranks.is_fit(self.board)
            && outlook.gap > self.board.musket_range()
            && !self.is_on_its_way(outlook, posts)
            && self.others(outlook).any(is_behind)
    }

    /// A reserve, and the line of a brigade that can hold it no longer.
    fn relief(&self, posts: &Posts) -> Option<(&Outlook, Line)> {
        let board = self.board;
        let is_beaten = |outlook: &&Outlook| {
            let is_covered = |other: &Outlook| {
                other.gap < outlook.gap
                    && other.ranks.is_fit(board)
                    && other.ranks.line.beyond_flank(outlook.ranks.line.centre) <= 0
            };
            (outlook.ranks.is_spent(board) || outlook.ranks.is_broken())
                && outlook.gap <= board.rules.tactics.posts.spent_keep_off.into()
                && !self.is_on_its_way(outlook, posts)
                && !self.others(outlook).any(is_covered)
        };
        let beaten = self.outlooks.iter().find(is_beaten)?;
        let reserves = self.others(beaten).filter(|other| {
            self.is_in_reserve(other, posts)
                && other.ranks.distance(board, beaten.ranks.line.centre)
                    <= board.rules.field.deploys_within.into()
        });
        let reserve =
            reserves.min_by_key(|other| other.ranks.line.centre.distance(beaten.ranks.line.centre))?;
        let back = i64::from(board.musket_range().saturating_sub(beaten.gap));
        Some((reserve, Line { width: reserve.ranks.line.width, ..beaten.ranks.line.stepped(-back, 0) }))
    }

    fn use_of_a_reserve(&self, posts: &Posts) -> Option<(&Outlook, Line)> {
        let board = self.board;
        let (reserves, front): (Vec<&Outlook>, Vec<&Outlook>) =
            self.outlooks.iter().partition(|outlook| self.is_in_reserve(outlook, posts));
        let fit = front.iter().filter(|outlook| outlook.ranks.is_fit(board));
        let lines: Vec<Line> = fit
            .map(|outlook| match posts.get(self.id(outlook)).filter(|post| !post.is_taken) {
                Some(post) => self.line_of(outlook, post, posts),
                None => outlook.ranks.line,
            })
            .collect();
        let is_faced = |foe: Hex| {
            let faces =
                |line: &Line| line.ahead(foe) > 0 && line.beyond_flank(foe) <= 1 + line.ahead(foe) / 2;
            let is_a_neighbour = |other| {
                !board.are_enemies(reserves[0].ranks.head, other)
                    && board.is_armed(other)
                    && board.has_fight_left(other)
                    && self.outlooks.iter().all(|outlook| !outlook.ranks.core.contains(&other))
            };
            lines.iter().any(faces) || board.troops_within(foe, board.musket_range()).any(is_a_neighbour)
        };
        reserves.first()?;
        let reach = u32::from(board.rules.field.engages_within);
        let threats = front
            .iter()
            .flat_map(|&outlook| outlook.foes_within(board, reach).map(move |foe| (outlook, foe)));
        let is_a_danger = |&(_, foe): &(&Outlook, Hex)| {
            board.troops_at(foe).iter().any(|&enemy| board.is_armed(enemy)) && !is_faced(foe)
        };
        let (nearest, foe) =
            threats.filter(is_a_danger).min_by_key(|(outlook, foe)| outlook.ranks.distance(board, *foe))?;
        let reserve = reserves.into_iter().min_by_key(|reserve| reserve.ranks.line.centre.distance(foe))?;
        // One from the other end of a corps would come too late, and be missed.
        (reserve.ranks.distance(board, foe) <= 2 * reach).then_some(())?;
        let foe = nearest.mass_about(foe);
        let front = Heading::between(reserve.ranks.line.centre, foe);
        let front = if nearest.faces(foe) { nearest.ranks.line.front } else { front };
        let off = nearest.ranks.distance(board, foe).max(board.musket_range());
        let centre = board.map().held_within(foe.stepped(front, -i64::from(off), 0));
        Some((reserve, Line { centre, front, ..reserve.ranks.line }))
    }

    /// Well to the rear, for a brigade that is spent or broken and still pressed.
    fn retirement(&self, outlook: &Outlook) -> Option<Line> {
        let (board, ranks, figures) = (self.board, &outlook.ranks, &self.board.rules.tactics.posts);
        let is_beaten = ranks.is_spent(board) || ranks.is_broken();
        (is_beaten && outlook.is_followed(board)).then_some(())?;
        let (front, going) = (outlook.rear(board).about(), board.going(ranks.guide(), true));
        let back =
            (1..=i64::from(figures.retires_by)).map(|hexes| ranks.line.centre.stepped(front, -hexes, 0));
        let centre =
            back.take_while(|&hex| board.straight(ranks.line.centre, hex, going).is_some()).last()?;
        Some(Line { centre, front, ..ranks.line })
    }

    /// Beside the nearest of the others, if they have all gone back and left it.
    fn back_in_touch(&self, outlook: &Outlook) -> Option<Line> {
        let (board, line) = (self.board, outlook.ranks.line);
        (outlook.ranks.is_armed(board) && outlook.is_threatened(board)).then_some(())?;
        let apart =
            |other: &&Outlook| line.ends().map(|end| other.ranks.distance(board, end)).into_iter().min();
        let nearest = self.others(outlook).min_by_key(apart)?;
        let touch = u32::from(board.rules.tactics.posts.out_of_touch_beyond);
        let his = nearest.ranks.line;
        (apart(&nearest) > Some(touch) && line.ahead(his.centre) < -i64::from(touch)).then_some(())?;
        let across = i64::from(his.width + line.width) / 2 * if his.right(line.centre) < 0 { -1 } else { 1 };
        Some(Line { width: line.width, ..his.stepped(0, across) })
    }
}
