//! A line that is not simply drawn up about its goal: one that rests, pivots, stretches, bends or hides.

use super::{deployment, extent::Extent, goal::Bearings, ground};
use crate::{
    battlefield::{command::Body, ranks::Ranks},
    model::{
        intent::{Goal, Point, Shape, Verb, Wing},
        map::{Heading, Hex, Place},
    },
    state::{
        course::Course,
        line::{Line, Post, Rest},
    },
};

/// How far back from its place a line goes to be out of sight.
const MOST_HEXES_TO_HIDE: i64 = 3;

impl Bearings<'_> {
    fn shape(self) -> Option<Shape> {
        self.step.aim()?.shape
    }

    /// The road or stream that it is to line.
    pub fn lined(&self) -> Option<Place<'_>> {
        let Some(Goal::At(Point::Named(name))) = self.step.goal() else { return None };
        self.board.map().place(name).filter(|_| self.shape() == Some(Shape::Along))
    }

    /// The two ends of a line that is to stretch.
    pub fn stretch(self, goal: Option<Hex>) -> Option<[Hex; 2]> {
        match (self.shape(), self.step.goal()) {
            (Some(Shape::Extend(wing)), _) => {
                let own = Extent::of_its_own(self.board, self.command);
                let farther = ((own.right - own.left) / 2).max(2) * wing.sign();
                let outer = || own.end(wing.sign()).stepped(own.line.front, 0, farther);
                Some([own.end(-wing.sign()), goal.unwrap_or_else(outer)])
            }
            (_, Some(Goal::Between(one, other))) if matches!(self.step.verb(), Verb::Hold | Verb::Screen) => {
                self.ends(one, other)
            }
            _ => None,
        }
    }

    /// Where the middle of the line comes, if the step places one end of it.
    pub fn centre(self, goal: Option<Hex>, front: Heading) -> Option<Hex> {
        let (end, wing) = match self.shape()? {
            Shape::Rest(wing) => (goal?, wing),
            Shape::Pivot(wing) => (Extent::of_its_own(self.board, self.command).end(wing.sign()), wing),
            Shape::Along | Shape::Extend(_) => return None,
        };
        let width = deployment::width(self.board, self.command, front);
        Some(end.stepped(front, 0, -wing.sign() * Extent::wing(width, wing)))
    }

    /// Moves the posts from where the order of battle has put them.
    pub fn arrange(self, course: &mut Course, stretch: Option<[Hex; 2]>) {
        let (board, step) = (self.board, self.step);
        let screened = || {
            let reach = deployment::width(board, self.command, course.front);
            [-reach, reach].map(|right| course.goal.stepped(course.front, 0, right))
        };
        let ends = stretch.or_else(|| (step.verb() == Verb::Screen && self.shape().is_none()).then(screened));
        if let Some(ends) = ends {
            self.spread(course, ends);
        }
        let is_moved = step.goal().is_some() || step.front().is_some() || step.verb() == Verb::Withdraw;
        let seeks_ground = matches!(step.verb(), Verb::Hold | Verb::Withdraw) && is_moved;
        let is_placed_exactly = ends.is_some() || self.shape().is_some() || self.neighbour().is_some();
        let lined = self.lined();
        for body in &self.command.bodies {
            let Some(post) = course.posts.get_mut(&board[body.head].id) else { continue };
            let given = post.line(Ranks::of(board, body).line.width, |_, _| None);
            let mut line = match &lined {
                _ if post.is_reserve => given,
                Some(place) if board.is_armed(body.guide()) => self.on_the_near_side(place, body, given),
                None if seeks_ground && !is_placed_exactly && !step.how.is_hidden => {
                    ground::best_near(board, body.guide(), given)
                }
                _ => given,
            };
            if step.how.is_hidden && !step.verb().is_aimed_at_the_enemy() {
                line = self.out_of_sight(body, line);
            }
            [post.left.hex, post.right.hex] = line.ends();
        }
        if let Some(Shape::Rest(wing) | Shape::Pivot(wing)) = self.shape() {
            self.anchor(course, wing);
        }
        step.how.refuses.into_iter().for_each(|wing| self.refuse(course, wing));
    }

    fn armed(&self) -> impl Iterator<Item = &Body> {
        self.command.bodies.iter().filter(|body| self.board.is_armed(body.guide()))
    }

    /// Evenly from end to end. The reserve is put in if the first line would be too thin.
    fn spread(self, course: &mut Course, [from, to]: [Hex; 2]) {
        let (board, along, length) = (self.board, Heading::between(from, to), i64::from(from.distance(to)));
        let post = |body: &Body| &course.posts[&board[body.head].id];
        let is_thin = 2 * length > 3 * deployment::width(board, self.command, course.front);
        let mut bodies: Vec<&Body> = self.armed().filter(|body| is_thin || !post(body).is_reserve).collect();
        bodies.sort_by_key(|body| along.reach(board.hex(body.guide())));
        let (way, number) = (Vec::from_iter([from].into_iter().chain(from.line_to(to))), bodies.len() as i64);
        for (place, body) in (0..).zip(bodies) {
            let width = Ranks::of(board, body).line.width;
            let half = i64::from(width / 2);
            let hexes = match number {
                1 if matches!(self.shape(), Some(Shape::Extend(_))) => length - half,
                1 => length / 2,
                _ => half + (length - 2 * half).max(0) * place / (number - 1),
            };
            let ideal = board.map().held_within(way[hexes.clamp(0, length) as usize]);
            let centre =
                board.near_side(ideal, self.here, |hex| board.can_stand(body.guide(), hex)).unwrap_or(ideal);
            course
                .posts
                .insert(board[body.head].id.clone(), Post::on(Line { centre, front: course.front, width }));
        }
    }

    fn on_the_near_side(self, place: &Place<'_>, body: &Body, given: Line) -> Line {
        let bank = self.board.same_bank(given.centre, self.board.rules.tactics.short_move.into());
        let on_it = bank
            .into_iter()
            .find(|hex| place.hexes.contains(hex) && self.board.can_stand(body.guide(), *hex));
        Line { centre: on_it.unwrap_or(given.centre), ..given }
    }

    /// From the enemy whom it sees, or else from the ground before it.
    fn out_of_sight(self, body: &Body, given: Line) -> Line {
        let board = self.board;
        let ahead = board.map().held_within(given.stepped(board.rules.tactics.good_range.into(), 0).centre);
        let watcher = self.command.nearest_enemy(board).unwrap_or(ahead);
        let behind = (0..=MOST_HEXES_TO_HIDE).map(|hexes| given.stepped(-hexes, 0));
        let open = behind.take_while(|line| board.can_stand(body.guide(), line.centre));
        let in_view = |line: &Line| {
            line.hexes()
                .into_iter()
                .filter(|&hex| board.sight.reaches(watcher, board.map().held_within(hex)))
                .count()
        };
        open.min_by_key(in_view).unwrap_or(given)
    }

    fn outermost(self, course: &mut Course, wing: Wing) -> Option<(&mut Post, u8)> {
        let id = |body: &Body| &self.board[body.head].id;
        let first_line = self.armed().filter(|body| !course.posts[id(body)].is_reserve);
        let outward =
            |body: &&Body| wing.sign() * course.front.to_the_right().reach(course.posts[id(body)].left.hex);
        let body = first_line.max_by_key(outward)?;
        Some((course.posts.get_mut(id(body))?, Ranks::of(self.board, body).line.width))
    }

    fn anchor(self, course: &mut Course, wing: Wing) {
        if let Some((post, _)) = self.outermost(course, wing) {
            let (outer, inner) = if wing == Wing::Left {
                (&mut post.left, &mut post.right)
            } else {
                (&mut post.right, &mut post.left)
            };
            (outer.rests_on, inner.rests_on) = (Some(Rest::Place), None);
        }
    }

    /// The body on that flank swings back by half a right angle, on its inner end.
    fn refuse(self, course: &mut Course, wing: Wing) {
        if let Some((post, width)) = self.outermost(course, wing) {
            let line = post.line(width, |_, _| None);
            let (right, inner) = (line.front.to_the_right(), line.ends()[usize::from(wing == Wing::Left)]);
            let front = line.front.halfway_to(if wing == Wing::Right { right } else { right.about() });
            let centre =
                self.board.map().held_within(inner.stepped(front, 0, wing.sign() * i64::from(width / 2)));
            *post = Post { passed: post.passed, ..Post::on(Line { centre, front, width }) };
        }
    }
}
