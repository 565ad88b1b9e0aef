//! A command's bodies, each given its errand and moved on it.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    advance::{Advance, Advanced},
    assault::Chargers,
    attack::Attack,
    defence::{Defence, Posts},
    distress,
    drill::Drill,
    errand::{Errand, Limit, Progress},
    guns, mistakes,
    outlook::Outlook,
    stance,
};
use crate::{
    battlefield::{
        board::{Board, ROUGHLY_THE_SAME},
        command::Command,
        conduct::Cue,
        movement::moves::Moves,
        ranks::{Ranks, are_in_one_piece},
    },
    model::{
        figures::blunders::Lapse,
        forces::Piece,
        ids::ForceId,
        intent::{Goal, Step, Verb},
        map::{Heading, Hex},
    },
    state::{course::Course, line::Line, plan::Plan},
};

pub struct Bodies<'a, 'b> {
    board: &'a mut Board<'b>,
    moves: &'a mut Moves,
    command: &'a Command,
    /// In the order of the command's bodies.
    outlooks: Vec<Outlook>,
    drill: Drill,
    chargers: Chargers,
}

impl<'a, 'b> Bodies<'a, 'b> {
    pub fn of(board: &'a mut Board<'b>, moves: &'a mut Moves, command: &'a Command, drill: Drill) -> Self {
        let outlooks = command.bodies.iter().map(|body| Outlook::of(board, body)).collect();
        Self { board, moves, command, outlooks, drill, chargers: Chargers::new() }
    }

    pub fn into_chargers(self) -> Chargers {
        self.chargers
    }

    fn defence(&self) -> Defence<'_> {
        Defence { board: self.board, outlooks: &self.outlooks }
    }

    /// Moves each body along the course, or where a blunder leads instead.
    pub fn pursue(
        &mut self,
        step: &Step,
        course: &mut Course,
        lapse: Option<Lapse>,
        is_hurried: bool,
    ) -> Progress {
        let mut mistaken =
            lapse.and_then(|lapse| mistakes::mistaken_course(self.board, self.command, course, lapse));
        let held_back = mistakes::held_back(self.command, lapse);
        let followed = mistaken.as_mut().unwrap_or(course);
        if step.verb() == Verb::Bombard {
            return self.bombard(followed.goal);
        }
        let is_piecemeal = !held_back.is_empty() || step.verb() == Verb::Pursue;
        let mut errands: Vec<(usize, Errand)> =
            self.errands(step, followed, is_hurried, is_piecemeal).into_iter().enumerate().collect();
        // The first line goes before its reserve, and the foremost clear the road for the rest.
        errands.sort_by_cached_key(|(body, errand)| {
            let ranks = &self.outlooks[*body].ranks;
            let (post, next) = (&followed.posts[&self.board[ranks.head].id], errand.waypoints.first());
            let to_go = ranks.line.centre.distance(*next.unwrap_or(&followed.goal));
            (post.is_reserve || !ranks.is_armed(self.board), Reverse(post.passed), to_go)
        });
        let mut progress = Progress::FoughtOut;
        for (body, errand) in errands {
            let advanced = self.send(body, &errand, &held_back);
            let is_askew =
                advanced.progress == Progress::Arrived && self.has_yet_to_face(body, step, followed);
            progress = progress.max(errand.counts_as.unwrap_or(if is_askew {
                Progress::Moving
            } else {
                advanced.progress
            }));
            let outlook = &self.outlooks[body];
            if let Some(post) = followed.posts.get_mut(&self.board[outlook.ranks.head].id) {
                if step.how.entrenches {
                    stance::dig(self.board, outlook, post);
                }
                post.passed = post.passed.saturating_add(advanced.passed);
                post.is_taken |= advanced.progress == Progress::Arrived && errand.counts_as.is_none();
            }
        }
        let is_in_disorder =
            |&piece: &Piece| self.board[piece].troops.disrupted || self.board[piece].troops.routed;
        if step.verb() == Verb::Rally && self.command.members.iter().any(is_in_disorder) {
            progress = Progress::Moving;
        }
        let is_unfinished = mistaken.is_some() || !held_back.is_empty() || self.outlooks.is_empty();
        if is_unfinished
            || progress == Progress::Arrived && mistakes::turn_back(self.board, self.command, course)
        {
            progress = Progress::Moving;
        }
        course.stalled = if progress == Progress::Stalled { course.stalled.saturating_add(1) } else { 0 };
        progress
    }

    /// It has just come to its post, and still faces the way that it marched instead of the way that it was told.
    fn has_yet_to_face(&self, body: usize, step: &Step, course: &Course) -> bool {
        let is_told = step.front().is_some() || matches!(step.goal(), Some(Goal::Own { .. }));
        let body = &self.command.bodies[body];
        is_told
            && course.posts.get(&self.board[body.head].id).is_some_and(|post| {
                !post.is_taken
                    && Ranks::of(self.board, body).line.front.agreement(post.front) < ROUGHLY_THE_SAME
            })
    }

    fn errands(&self, step: &Step, course: &mut Course, is_hurried: bool, is_piecemeal: bool) -> Vec<Errand> {
        let (board, drill) = (&*self.board, self.drill);
        let mut errands = if step.verb().is_an_attack() && drill.attacks {
            let (budget, outlooks) = (&self.moves.budget, &self.outlooks[..]);
            Attack { board, budget, command: self.command, outlooks, drill, is_hurried, is_piecemeal }
                .errands(course)
        } else if step.verb() == Verb::Delay {
            let goal = step.goal().map(|_| course.goal);
            self.outlooks.iter().map(|outlook| self.to_delay(outlook, goal)).collect()
        } else {
            if drill.holds {
                self.defence().redeploy(&mut course.posts, drill);
            }
            self.outlooks.iter().map(|outlook| self.to_its_post(outlook, step, course)).collect()
        };
        for errand in &mut errands {
            errand.bound = course.bound.map(|(from, along)| Limit { from, along, hexes: 1 });
        }
        if let Some(neighbour) = self.neighbour(step) {
            let along = Heading::between(self.command.middle(board), course.goal);
            let limit =
                Limit { from: neighbour, along, hexes: board.rules.tactics.attack.abreast_within.into() };
            for errand in &mut errands {
                let is_tighter = |own: &Limit| !limit.allows(own.from.stepped(own.along, own.hexes, 0));
                errand.limit = errand.limit.filter(|own| !is_tighter(own)).or(Some(limit));
            }
        }
        errands
    }

    /// The front of the neighbour whom it is to keep with, as long as he is near enough to be kept in touch with.
    fn neighbour(&self, step: &Step) -> Option<Hex> {
        let (board, here) = (&*self.board, self.command.middle(self.board));
        let friend = board.forces.get(step.how.keeps_with.as_ref().filter(|_| !self.drill.holds)?)?;
        let is_his = |&piece: &Piece| {
            board.is_armed(piece)
                && !board[piece].troops.routed
                && (board[piece].id == friend.id || board.forces.is_under(&board[piece], &friend.id))
        };
        let near = board.troops_within(here, board.rules.tactics.heeds_within.into()).filter(is_his);
        Hex::middle_of(near.map(|piece| board.hex(piece)))
    }

    fn to_its_post(&self, outlook: &Outlook, step: &Step, course: &Course) -> Errand {
        let (board, drill) = (&*self.board, self.drill);
        let post = &course.posts[&board[outlook.ranks.head].id];
        if drill.attacks && outlook.ranks.is_spent(board) {
            return Errand { counts_as: Some(Progress::FoughtOut), ..Errand::to(outlook.ranks.line, drill) };
        }
        let line = match drill.holds {
            true => self.defence().line_to_hold(outlook, &course.posts),
            false => self.defence().line_of(outlook, post, &course.posts),
        };
        let engages = u32::from(board.rules.field.engages_within);
        Errand {
            waypoints: course.waypoints.iter().skip(post.passed).copied().collect(),
            closes_within: drill.attacks.then_some(if post.is_reserve { engages / 2 } else { engages }),
            is_exact: !post.is_taken && places_exactly(step),
            drill,
            ..Errand::to(line, drill)
        }
    }

    /// It stands until the enemy comes close, and then steps back with its face to him.
    fn to_delay(&self, outlook: &Outlook, goal: Option<Hex>) -> Errand {
        let (board, own) = (&*self.board, outlook.ranks.line);
        let is_there = goal.is_some_and(|goal| {
            goal.distance(own.centre) <= board.rules.tactics.orders.is_there_within.into()
        });
        let is_followed = outlook.gap <= board.musket_range() + 1 && !is_there;
        // Straight back, if he is before it, so as to stay in his way.
        let is_before_it = outlook.foes.first().is_some_and(|&foe| outlook.faces(foe));
        let rear = || if is_before_it { own.front.about() } else { outlook.rear(board) };
        let back = goal.map_or_else(rear, |goal| Heading::between(own.centre, goal));
        let to_get_clear = (board.musket_range() + 1).saturating_sub(outlook.gap);
        let hexes = if is_followed {
            to_get_clear.max(board.rules.tactics.orders.delays_by.into()).into()
        } else {
            0
        };
        let line = Line { centre: board.map().held_within(own.centre.stepped(back, hexes, 0)), ..own };
        let drill = Drill { withdraws: is_followed, holds: !is_followed, ..self.drill };
        let counts_as = Some(if is_there { Progress::Arrived } else { Progress::Stopped });
        Errand { keeps_line: true, counts_as, ..Errand::to(line, drill) }
    }

    /// The regiments stand, and the guns go where they can reach the mark.
    fn bombard(&mut self, mark: Hex) -> Progress {
        let batteries: Vec<Piece> =
            self.command.troops().filter(|&piece| self.board[piece].troops.is_guns()).collect();
        let mut progress = Progress::Arrived;
        for body in 0..self.outlooks.len() {
            if self.outlooks[body].ranks.is_armed(self.board) {
                self.send(body, &Errand::to(self.outlooks[body].ranks.line, self.drill), &batteries);
            }
            for &piece in self.command.bodies[body].troops.iter().filter(|piece| batteries.contains(piece)) {
                if !guns::bring_to_bear(
                    self.board,
                    self.moves,
                    piece,
                    mark,
                    &self.outlooks[body].known,
                    self.drill,
                ) {
                    progress = Progress::Moving;
                }
            }
        }
        progress
    }

    fn send(&mut self, body: usize, errand: &Errand, held_back: &[Piece]) -> Advanced {
        let outlook = &self.outlooks[body];
        if outlook.ranks.is_unready(self.board) {
            return Advanced { progress: Progress::Arrived, passed: 0 };
        }
        if distress::leaves_the_fight(self.board, self.moves, outlook, errand.drill) {
            let progress = if errand.drill.holds { Progress::Moving } else { Progress::Stopped };
            return Advanced { progress, passed: 0 };
        }
        let advanced = Advance { outlook, errand, held_back }.make(self.board, self.moves);
        if errand.closes_within.is_some() {
            self.chargers.push(
                outlook.ranks.core.iter().copied().filter(|piece| !held_back.contains(piece)).collect(),
            );
        }
        advanced
    }

    /// With no step in hand, troops keep their ground and their front, and those that have strayed come home.
    pub fn stand_by(&mut self, plan: Option<&Plan>, posts: &mut Posts, played: &BTreeSet<ForceId>) {
        self.defence().redeploy(posts, self.drill);
        let errands: Vec<Errand> = self
            .outlooks
            .iter()
            .map(|outlook| Errand::to(self.defence().line_to_hold(outlook, posts), self.drill))
            .collect();
        for (body, errand) in errands.iter().enumerate() {
            let ranks = &self.outlooks[body].ranks;
            if ranks.is_unready(self.board) {
                continue;
            }
            let id = self.board[ranks.head].id.clone();
            // A unit that is where its own order sent it has not strayed.
            let was_sent = plan.is_some() && ranks.guide() == self.command.head;
            let has_strays = !was_sent && self.call_home(body, played);
            let outlook = &self.outlooks[body];
            let is_watched = outlook.gap <= self.board.rules.field.deploys_within.into();
            // One that ended its march with too little left to form line does so now.
            let has_arrived = plan.is_some_and(|plan| plan.step > 0);
            let is_a_brigade = outlook.ranks.is_armed(self.board)
                && outlook.ranks.core.len() + outlook.ranks.strays.len() > 1;
            let has_gone_home = has_strays && !is_a_brigade && self.moves.has_marched(outlook.ranks.guide());
            let is_apart = is_a_brigade
                && (has_strays
                    || !outlook.ranks.strays.is_empty()
                    || !are_in_one_piece(&outlook.ranks.hexes(self.board)));
            let is_alone = self.command.bodies[body].troops.len() == 1 && !has_gone_home;
            if is_a_brigade && (is_watched || has_arrived || is_apart || errand.line != outlook.ranks.line)
                || is_alone && is_watched
                || posts.contains_key(&id)
            {
                if self.send(body, errand, &[]).progress != Progress::Moving {
                    posts.remove(&id);
                }
            } else {
                self.stand_apart(body, has_arrived && !has_gone_home);
            }
        }
    }

    /// Sends home those of a body that have no line to dress on. Returns whether any regiment of it is astray.
    fn call_home(&mut self, body: usize, played: &BTreeSet<ForceId>) -> bool {
        let Outlook { ranks, known, .. } = &self.outlooks[body];
        let is_a_brigade = ranks.is_armed(self.board) && ranks.core.len() + ranks.strays.len() > 1;
        let mut is_any_astray = false;
        for &piece in &self.command.bodies[body].troops {
            let Some(home) = self.board.home(piece, played).filter(|_| !self.board[piece].chain.escort)
            else {
                continue;
            };
            self.moves.cue(piece, Cue::Returns(home));
            let is_of_the_train = ranks.train.contains(&piece);
            is_any_astray |= !is_of_the_train;
            if !is_a_brigade || is_of_the_train {
                stance::go_home(self.board, self.moves, piece, home, known, self.drill);
            }
        }
        is_any_astray
    }

    /// Troops that keep no line each face an enemy who is near.
    fn stand_apart(&mut self, body: usize, forms_line: bool) {
        let deploys = self.board.rules.field.deploys_within.into();
        for &piece in &self.command.bodies[body].troops {
            let here = self.board.hex(piece);
            let nearest = self.outlooks[body].foes.iter().copied().min_by_key(|foe| foe.distance(here));
            let threat =
                nearest.filter(|foe| foe.distance(here) <= deploys).map(|foe| Heading::between(here, foe));
            let facing = threat.or(forms_line.then(|| self.board.front(piece)));
            stance::take_post(self.board, self.moves, piece, facing, true, self.drill);
        }
    }
}

/// A hex or two is the whole point of such a step.
fn places_exactly(step: &Step) -> bool {
    step.how.is_hidden
        || step.how.refuses.is_some()
        || step.verb() == Verb::Relieve
        || step.aim().is_some_and(|aim| {
            aim.shape.is_some() || matches!(aim.goal, Some(Goal::Beside(_) | Goal::Own { .. }))
        })
}
