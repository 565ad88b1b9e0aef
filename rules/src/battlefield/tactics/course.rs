//! From a step of an intent to a place on the ground, a front, and a post for each body.

use super::{deployment, roads};
use crate::{
    battlefield::{board::Board, command::Command},
    model::{
        forces::Piece,
        map::{Heading, Hex, YARDS_IN_A_HEX},
    },
    orders::{Task, Verb},
    state::plan::{Course, Plan, Post, Source},
};

/// How far behind a friend a command stands to support him.
const SUPPORT_BEHIND: i64 = 3;
/// A friend whom it follows must move this far before it forms on him anew.
const FOLLOWS_BEYOND: u32 = 2;

impl Command {
    /// Where most of its regiments are, with the officers to tip the scale. A stray battery does not count.
    pub fn middle(&self, board: &Board<'_>) -> Hex {
        let heart = |only_armed: bool| {
            let counted = self.troops().filter(|&piece| !only_armed || board[piece].troops.bears_arms());
            let mut hexes: Vec<Hex> = counted.map(|piece| board[piece].position.hex).collect();
            let regiments = hexes.clone();
            let is_with_them = |hex: &Hex| regiments.iter().any(|own| own.distance(*hex) <= 1);
            hexes.extend(
                self.members
                    .iter()
                    .filter(|&&piece| !board.is_troops(piece))
                    .map(|&officer| board[officer].position.hex)
                    .filter(is_with_them),
            );
            Hex::heart_of(&hexes)
        };
        heart(true).or_else(|| heart(false)).unwrap_or(board[self.head].position.hex)
    }

    pub fn nearest_enemy(&self, board: &Board<'_>) -> Option<Hex> {
        let middle = self.middle(board);
        let seen = self.eyes().into_iter().filter_map(|eye| board.nearest_seen(eye));
        seen.map(|enemy| board[enemy].position.hex).min_by_key(|hex| hex.distance(middle))
    }

    /// Toward the enemy if it sees any, and else as it faces.
    pub fn front(&self, board: &Board<'_>) -> Heading {
        let faced = self.bodies.first().map_or(self.head, |body| body.guide());
        self.nearest_enemy(board)
            .map_or(board[faced].position.front().into(), |enemy| Heading::between(self.middle(board), enemy))
    }
}

/// The friend whose place is the goal, wherever he goes.
fn followed(board: &Board<'_>, command: &Command, plan: &Plan, task: &Task) -> Option<Piece> {
    match task.verb {
        _ if plan.source == Source::Leading && task.hex.is_none() => Some(command.head),
        Verb::Support => task.force.as_ref().and_then(|id| board.forces.piece(id)),
        Verb::Rejoin | Verb::Attach => board.forces.above(command.head),
        _ => None,
    }
    .filter(|&friend| !board[friend].position.off_map)
}

fn goal(board: &Board<'_>, command: &Command, plan: &Plan, task: &Task) -> Option<Hex> {
    let (here, usual) = (command.middle(board), i64::from(board.rules.field.usual_distance));
    if let Some(friend) = followed(board, command, plan, task) {
        let threat = board.nearest_seen(friend).filter(|_| task.verb == Verb::Support);
        let front =
            threat.map(|enemy| Heading::between(board[friend].position.hex, board[enemy].position.hex));
        return Some(front.map_or(board[friend].position.hex, |front| {
            board[friend].position.hex.stepped(front, -SUPPORT_BEHIND, 0)
        }));
    }
    let named =
        task.place.as_ref().and_then(|name| board.map().place(name)).map(|place| place.nearest_to(here));
    let point = task.hex.or(task.enemy).or(named);
    let by_its_front = task.yards.map(|_| {
        if task.verb == Verb::Withdraw { command.front(board).about() } else { command.front(board) }
    });
    if let Some(heading) = task.direction.map(Heading::from).or(by_its_front) {
        let unsaid = if point.is_some() { 3 } else { usual };
        let hexes = task
            .yards
            .map_or(unsaid, |yards| i64::from((yards + YARDS_IN_A_HEX / 2) / YARDS_IN_A_HEX).max(1));
        return Some(point.unwrap_or(here).stepped(heading, hexes, 0));
    }
    point.or_else(|| match (task.verb, &plan.source) {
        (Verb::Join, Source::Order { from_hex, .. }) => *from_hex,
        (Verb::Attack, _) => {
            command.nearest_enemy(board).or(Some(here.stepped(command.front(board), usual, 0)))
        }
        (Verb::Withdraw, _) => Some(here.stepped(command.front(board), -usual, 0)),
        _ => None,
    })
}

fn waypoints(board: &Board<'_>, task: &Task, here: Hex, goal: Option<Hex>) -> Vec<Hex> {
    let by = task.by.as_ref().and_then(|name| board.map().place(name));
    match (task.road, by) {
        (Some(direction), by) => {
            let from = by.map_or(here, |place| place.nearest_to(here));
            roads::running(
                &board.ground,
                from,
                direction.into(),
                goal,
                2 * usize::from(board.rules.field.usual_distance),
            )
        }
        (None, Some(place)) => roads::by_way_of(&board.ground, &place, here, goal.unwrap_or(here)),
        (None, None) => Vec::new(),
    }
}

fn front(board: &Board<'_>, command: &Command, task: &Task, from: Hex, goal: Hex) -> Heading {
    let natural = match task.verb {
        _ if from.distance(goal) < 2 => command.front(board),
        Verb::Attack => Heading::between(from, goal),
        Verb::Withdraw => Heading::between(goal, command.nearest_enemy(board).unwrap_or(from)),
        _ => {
            let enemy = command.nearest_enemy(board).filter(|enemy| enemy.distance(goal) > 2);
            enemy.map_or(Heading::between(from, goal), |enemy| Heading::between(goal, enemy))
        }
    };
    let square = task.line.map(|line| Heading::from(line).to_the_right());
    let square = square.map(|one| if one.agreement(natural) >= 0 { one } else { one.about() });
    task.facing.map(Heading::from).or(square).unwrap_or(natural)
}

impl Course {
    pub fn of(board: &Board<'_>, command: &Command, plan: &Plan, task: &Task) -> Self {
        let here = command.middle(board);
        let goal = goal(board, command, plan, task).map(|goal| board.map().held_within(goal));
        let waypoints = waypoints(board, task, here, goal);
        let goal = goal.or(waypoints.last().copied());
        let last_leg = waypoints
            .iter()
            .rev()
            .copied()
            .find(|hex| goal.is_some_and(|goal| hex.distance(goal) > 3))
            .unwrap_or(here);
        let front = front(board, command, task, last_leg, goal.unwrap_or(here));
        let mut course = Self::to(board, command, goal.unwrap_or(here), front);
        if goal.is_none() && task.facing.is_none() && task.line.is_none() {
            // Told only to hold, each body keeps the ground that it has.
            for body in &command.bodies {
                course
                    .posts
                    .entry(board[body.head].id.clone())
                    .and_modify(|post| post.hex = board[body.guide()].position.hex);
            }
        }
        Self { waypoints, ..course }
    }

    pub fn to(board: &Board<'_>, command: &Command, goal: Hex, front: Heading) -> Self {
        let (here, guide) =
            (command.middle(board), command.bodies.first().map_or(command.head, |body| body.guide()));
        // A landmark in a river is reached on the near bank.
        let goal = board.near_side(goal, here, |hex| board.can_stand(guide, hex)).unwrap_or(here);
        let posts = command.bodies.iter().zip(deployment::posts(board, command, goal, front));
        let posts = posts
            .map(|(body, (hex, is_reserve))| {
                (board[body.head].id.clone(), Post { hex, passed: 0, is_reserve })
            })
            .collect();
        Self {
            goal,
            front,
            posts,
            waypoints: Vec::new(),
            astray: None,
            stalled: 0,
            has_told_of_arrival: false,
            has_told_of_enemy: false,
        }
    }

    /// Forms anew on a friend who has moved, and finds posts for bodies that have joined the command.
    pub fn keep_up(&mut self, board: &Board<'_>, command: &Command, plan: &Plan, task: &Task) {
        let has_moved =
            || goal(board, command, plan, task).is_some_and(|goal| goal.distance(self.goal) > FOLLOWS_BEYOND);
        if followed(board, command, plan, task).is_some() && has_moved() {
            *self = Self {
                has_told_of_arrival: self.has_told_of_arrival,
                ..Self::of(board, command, plan, task)
            };
        } else if command.bodies.iter().any(|body| !self.posts.contains_key(&board[body.head].id)) {
            for (head, post) in Self::to(board, command, self.goal, self.front).posts {
                self.posts.entry(head).or_insert(Post { passed: self.waypoints.len(), ..post });
            }
        }
    }
}
