//! The shape of an attack: it approaches, forms, lets its guns play, and goes in abreast with its reserve behind.
//! A brigade that is repulsed falls back to where it last stood in order, and the reserve takes its place.

use super::{
    deployment,
    drill::Drill,
    errand::{Errand, Limit, Progress},
    guns,
    outlook::Outlook,
    reforming,
};
use crate::{
    battlefield::{board::Board, command::Command, movement::budget::Budget},
    model::map::{Heading, Hex},
    state::{
        course::{Course, Phase},
        line::{Line, Post},
    },
};

pub struct Attack<'a> {
    pub board: &'a Board<'a>,
    pub budget: &'a Budget,
    pub command: &'a Command,
    /// In the order of the command's bodies.
    pub outlooks: &'a [Outlook],
    pub drill: Drill,
    /// He is not to wait for his guns.
    pub is_hurried: bool,
    /// He does not even wait to form: he is pursuing, or has blundered.
    pub is_piecemeal: bool,
}

impl Attack<'_> {
    /// Moves the attack on to the phase that is due, and gives each body its part in that.
    pub fn errands(&self, course: &mut Course) -> Vec<Errand> {
        course.phase = match self.next_phase(course) {
            Phase::Forming(_) | Phase::Bombarding(_) if self.is_piecemeal => Phase::GoingIn,
            phase => phase,
        };
        if course.phase == Phase::GoingIn {
            self.take_stock(course);
        }
        let is_spent = |outlook: &Outlook| outlook.ranks.is_spent(self.board);
        let second_line = reforming::new_lines(self.board, self.outlooks, is_spent, &[]);
        let errand = |outlook: &Outlook| {
            let errand = self.errand(outlook, course);
            let place = second_line.iter().find(|(spent, _)| spent.ranks.head == outlook.ranks.head);
            Errand { line: place.map_or(errand.line, |&(_, line)| line), ..errand }
        };
        self.outlooks.iter().map(errand).collect()
    }

    fn post<'c>(&self, outlook: &Outlook, course: &'c Course) -> &'c Post {
        &course.posts[&self.board[outlook.ranks.head].id]
    }

    /// The bodies that are to do the fighting.
    fn first_line<'b>(&'b self, course: &'b Course) -> impl Iterator<Item = &'b Outlook> + Clone {
        self.outlooks.iter().filter(|outlook| {
            let post = self.post(outlook, course);
            outlook.ranks.is_armed(self.board) && !post.is_reserve && !post.is_repulsed
        })
    }

    fn middle(&self, course: &Course) -> Hex {
        let centres = self.first_line(course).map(|outlook| outlook.ranks.line.centre);
        Hex::middle_of(centres).unwrap_or_else(|| self.command.middle(self.board))
    }

    fn next_phase(&self, course: &mut Course) -> Phase {
        let (board, figures) = (self.board, &self.board.rules.tactics.attack);
        let is_under_fire = self.first_line(course).any(|outlook| outlook.gap <= board.musket_range());
        let has_guns_up = || self.command.troops().any(|piece| guns::has_a_target(board, piece));
        let once_formed = || match figures.bombards_for > 0 && !self.is_hurried && has_guns_up() {
            true => Phase::Bombarding(1),
            false => Phase::GoingIn,
        };
        match course.phase {
            _ if self.first_line(course).next().is_none() || self.drill.in_line == Some(false) => {
                Phase::GoingIn
            }
            Phase::Approaching if self.is_going_round(course) => Phase::Approaching,
            Phase::Approaching => match self.enemy_in_the_way(course) {
                Some(_) if is_under_fire => Phase::GoingIn,
                Some(foe) if self.draw_up_short_of(foe, course) => once_formed(),
                Some(_) => Phase::Forming(1),
                None if self.is_near_its_goal(course) => Phase::GoingIn,
                None => Phase::Approaching,
            },
            _ if is_under_fire => Phase::GoingIn,
            Phase::Forming(turns) if turns < figures.waits_to_form_for && !self.is_formed(course) => {
                Phase::Forming(turns + 1)
            }
            Phase::Forming(_) => once_formed(),
            Phase::Bombarding(turns) if turns < figures.bombards_for => Phase::Bombarding(turns + 1),
            Phase::Bombarding(_) | Phase::GoingIn => Phase::GoingIn,
        }
    }

    fn has_waypoints_ahead(&self, course: &Course) -> bool {
        self.first_line(course).any(|outlook| self.post(outlook, course).passed < course.waypoints.len())
    }

    fn is_going_round(&self, course: &Course) -> bool {
        let is_clear = |outlook: &Outlook| outlook.gap > 1;
        let last_corner = course.waypoints.len();
        course.goes_round
            && self.first_line(course).all(is_clear)
            && self.first_line(course).all(|outlook| self.post(outlook, course).passed < last_corner)
    }

    fn is_near_its_goal(&self, course: &Course) -> bool {
        let deploys = self.board.rules.field.deploys_within.into();
        !self.has_waypoints_ahead(course) && self.middle(course).distance(course.goal) <= deploys
    }

    fn enemy_in_the_way(&self, course: &Course) -> Option<Hex> {
        let (middle, field) = (self.middle(course), &self.board.rules.field);
        let width =
            self.first_line(course).map(|outlook| outlook.ranks.line.width).fold(0, u8::saturating_add);
        let lane = Line { centre: middle, front: Heading::between(middle, course.goal), width };
        let is_in_the_way = |&foe: &Hex| {
            let is_short_of_it = (0..=lane.ahead(course.goal)).contains(&lane.ahead(foe));
            is_short_of_it && lane.beyond_flank(foe) <= 2
                || foe.distance(course.goal) <= self.board.rules.tactics.short_move.into()
        };
        let reach = u32::from(field.deploys_within) + 2;
        let seen = self.first_line(course).flat_map(|outlook| outlook.foes_within(self.board, reach));
        seen.filter(is_in_the_way).min_by_key(|&foe| lane.ahead(foe))
    }

    /// Gives each body the line on which it is to form: out of the enemy's sight, if such ground is near.
    /// Returns whether they stand so well already that they need not.
    fn draw_up_short_of(&self, foe: Hex, course: &mut Course) -> bool {
        let (board, figures) = (self.board, &self.board.rules.tactics.attack);
        let middle = self.middle(course);
        if middle.distance(course.goal) > 2 {
            course.front = Heading::between(middle, course.goal);
        }
        let axis = Line { centre: middle, front: course.front, width: 1 };
        let depths = self.first_line(course).map(|outlook| axis.ahead(outlook.ranks.line.centre));
        let (rearmost, foremost) = (depths.clone().min().unwrap_or(0), depths.max().unwrap_or(0));
        let is_ready = foremost - rearmost <= figures.abreast_within.into()
            && self.first_line(course).all(|outlook| outlook.ranks.is_deployed(board))
            && axis.ahead(foe) <= figures.forms_in_cover_within.into();
        let short_by = |hexes: u8| axis.stepped((axis.ahead(foe) - i64::from(hexes)).max(foremost), 0).centre;
        let is_hidden = |&hex: &Hex| !board.sight.reaches(board.map().held_within(hex), foe);
        let hidden = (figures.forms_at..=figures.forms_in_cover_within).map(short_by).find(is_hidden);
        let centre = board.map().held_within(hidden.unwrap_or(short_by(figures.forms_at)));
        let centre = board
            .near_side(centre, middle, |hex| {
                board.straight(middle, hex, board.going(self.outlooks[0].ranks.guide(), true)).is_some()
                    || hex == middle
            })
            .unwrap_or(middle);

        let [forming, last] =
            [centre, course.goal].map(|hex| deployment::posts(board, self.command, hex, course.front));
        for ((outlook, forming), last) in self.outlooks.iter().zip(forming).zip(last) {
            let own = outlook.ranks.line;
            let formed = if is_ready { own } else { forming.line(own.width, |_, _| None) };
            let post = Post { formed: Some(formed), passed: course.waypoints.len(), ..last };
            course.posts.insert(board[outlook.ranks.head].id.clone(), post);
        }
        is_ready
    }

    fn is_formed(&self, course: &Course) -> bool {
        self.first_line(course).all(|outlook| {
            let is_there = |formed: Line| formed.centre.distance(outlook.ranks.line.centre) <= 2;
            let is_in_line = outlook.ranks.core.iter().all(|&piece| self.board[piece].is_deployed());
            is_in_line && self.post(outlook, course).formed.is_none_or(is_there)
        })
    }

    /// Notes who is repulsed and who has re-formed, and puts a reserve in the place of each that is out of it.
    fn take_stock(&self, course: &mut Course) {
        let board = self.board;
        let armed = || self.outlooks.iter().filter(|outlook| outlook.ranks.is_armed(board));
        for outlook in armed() {
            let (ranks, is_clear) = (&outlook.ranks, outlook.gap > board.musket_range());
            let Some(post) = course.posts.get_mut(&board[ranks.head].id) else { continue };
            post.is_repulsed = ranks.is_spent(board) || ranks.is_shaken(board);
            if is_clear {
                post.formed = Some(ranks.line);
            }
        }
        for beaten in armed() {
            let is_out = |post: &Post| post.is_repulsed && !post.is_reserve;
            let is_fresh = |other: &&Outlook| {
                let post = self.post(other, course);
                post.is_reserve && !post.is_repulsed
            };
            let nearness = |other: &&Outlook| other.ranks.line.centre.distance(beaten.ranks.line.centre);
            let reserve =
                armed().filter(is_fresh).min_by_key(nearness).filter(|_| is_out(self.post(beaten, course)));
            if let Some(reserve) = reserve {
                let [mut one, mut other] =
                    [beaten, reserve].map(|outlook| self.post(outlook, course).clone());
                one.change_with(&mut other);
                course.posts.insert(board[beaten.ranks.head].id.clone(), one);
                course.posts.insert(board[reserve.ranks.head].id.clone(), other);
            }
        }
    }

    fn errand(&self, outlook: &Outlook, course: &Course) -> Errand {
        let (board, post, own) = (self.board, self.post(outlook, course), outlook.ranks.line);
        let engages = u32::from(board.rules.field.engages_within);
        let onward = Errand {
            waypoints: course.waypoints.iter().skip(post.passed).copied().collect(),
            closes_within: Some(engages),
            drill: self.drill,
            ..Errand::to(post.line(own.width, |_, _| None), self.drill)
        };
        let keeps_line = outlook.ranks.is_deployed(board) || self.is_near_its_goal(course);
        match course.phase {
            _ if outlook.ranks.is_spent(board) || post.is_repulsed => self.recoil(outlook, post),
            Phase::Approaching if self.is_going_round(course) => Errand { closes_within: None, ..onward },
            Phase::Approaching => onward,
            Phase::Forming(_) | Phase::Bombarding(_) => Errand {
                counts_as: Some(Progress::Moving),
                ..Errand::to(
                    post.formed.map_or(own, |formed| Line { width: own.width, ..formed }),
                    self.drill,
                )
            },
            Phase::GoingIn if self.first_line(course).next().is_none() && !outlook.ranks.is_armed(board) => {
                let is_alone = self.outlooks.iter().all(|other| !other.ranks.is_armed(board));
                if is_alone {
                    onward
                } else {
                    Errand { counts_as: Some(Progress::FoughtOut), ..Errand::to(own, self.drill) }
                }
            }
            Phase::GoingIn if !outlook.ranks.is_armed(board) => {
                let is_in_action = outlook.ranks.core.iter().any(|&piece| guns::is_in_action(board, piece));
                let line = if is_in_action { own } else { self.behind_the_line(outlook, course) };
                Errand { counts_as: Some(Progress::FoughtOut), ..Errand::to(line, self.drill) }
            }
            Phase::GoingIn if post.is_reserve => Errand {
                closes_within: Some(board.musket_range() - 1),
                keeps_line,
                drill: self.drill,
                counts_as: Some(Progress::Arrived),
                ..Errand::to(self.behind_the_line(outlook, course), self.drill)
            },
            Phase::GoingIn => Errand { keeps_line, limit: self.abreast(outlook, course), ..onward },
        }
    }

    fn recoil(&self, outlook: &Outlook, post: &Post) -> Errand {
        let (board, own) = (self.board, outlook.ranks.line);
        let back = own.stepped(-i64::from(board.rules.tactics.posts.gives_ground_by), 0);
        let is_behind_it = |formed: &Line| own.ahead(formed.centre) < 0;
        let line = match outlook.gap > board.musket_range() {
            true => own,
            false => {
                post.formed.filter(is_behind_it).map_or(back, |formed| Line { centre: formed.centre, ..own })
            }
        };
        let counts_as = if outlook.ranks.is_spent(board) { Progress::FoughtOut } else { Progress::Moving };
        let drill = Drill { withdraws: true, ..self.drill };
        Errand { keeps_line: true, counts_as: Some(counts_as), ..Errand::to(line, drill) }
    }

    /// Where the first line will have got to, less the distance at which a reserve follows.
    fn behind_the_line(&self, outlook: &Outlook, course: &Course) -> Line {
        let own = outlook.ranks.line;
        let at_the_goal = Line { centre: course.goal, front: course.front, ..own };
        let post = self.post(outlook, course).line(own.width, |_, _| None).centre;
        let pace = self.first_line(course).map(|other| self.pace(other, course)).min().unwrap_or(0);
        let present = Line { centre: self.middle(course), ..at_the_goal };
        let ahead = pace.min(present.ahead(course.goal)).max(0) + at_the_goal.ahead(post).min(-2);
        let line = present.stepped(ahead, at_the_goal.right(post));
        // It does not go back for the sake of its distance.
        if own.ahead(line.centre) < 0 && outlook.gap > self.board.musket_range() {
            own
        } else {
            Line { centre: self.board.map().held_within(line.centre), ..line }
        }
    }

    /// The hexes that a body looks likely to gain this turn.
    fn pace(&self, outlook: &Outlook, course: &Course) -> i64 {
        let (board, guide, from) = (self.board, outlook.ranks.guide(), outlook.ranks.line.centre);
        let points = self.budget.points(board, guide, self.drill.share);
        let post = self.post(outlook, course).line(1, |_, _| None).centre;
        let is_in_reach = |&hex: &Hex| {
            board.straight(from, hex, board.going(guide, false)).is_none_or(|cost| cost <= points)
        };
        let to_contact =
            outlook.foes.first().filter(|&&foe| outlook.faces(foe)).map_or(u32::MAX, |_| outlook.gap - 1);
        from.line_to(post).take(points.min(to_contact) as usize).take_while(is_in_reach).count() as i64
    }

    /// It does not run ahead of the rest of the first line. One that is far behind is not waited for.
    fn abreast(&self, outlook: &Outlook, course: &Course) -> Option<Limit> {
        let (from, along) = (outlook.ranks.line.centre, course.front);
        let figures = &self.board.rules.tactics.attack;
        let others = self.first_line(course).filter(|other| other.ranks.head != outlook.ranks.head);
        let will_reach = |other: &Outlook| {
            let depth = along.hexes_along(from, other.ranks.line.centre);
            let post = self.post(other, course);
            let is_waited_for = depth >= -i64::from(figures.forms_in_cover_within) && !post.is_taken;
            is_waited_for.then(|| depth + self.pace(other, course))
        };
        let hexes = others.filter_map(will_reach).min()? + i64::from(figures.abreast_within);
        let is_free = outlook.gap <= self.board.musket_range() || self.has_waypoints_ahead(course);
        (!is_free).then_some(Limit { from, along, hexes })
    }
}
