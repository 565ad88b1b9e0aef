//! From a step of an intent to a place on the ground, a front, and a post for each body.

use super::{deployment, ground, roads};
use crate::{
    battlefield::{board::Board, command::Command, ranks::Ranks},
    model::{
        forces::Piece,
        intent::{Front, Step, Task, Verb, Way},
        map::{Heading, Hex, YARDS_IN_A_HEX},
    },
    orders::{places, places::Standpoint},
    state::{
        line::Post,
        plan::{Course, Phase, Plan, Source},
    },
};

/// The friend whose place is the goal, wherever he goes.
fn followed(board: &Board<'_>, command: &Command, plan: &Plan, step: &Step) -> Option<Piece> {
    match &step.task {
        _ if plan.source == Source::Leading && step.goal().is_none() => Some(command.head),
        Task::Support(friend) => board.forces.piece(friend),
        Task::Rejoin | Task::Attach(_) => board.forces.above(command.head),
        _ => None,
    }
    .filter(|&friend| !board[friend].position.off_map)
}

fn goal(board: &Board<'_>, command: &Command, plan: &Plan, step: &Step) -> Option<Hex> {
    if let Some(friend) = followed(board, command, plan, step) {
        let behind = i64::from(board.rules.tactics.posts.support_behind);
        let threat = board.nearest_seen(friend).filter(|_| step.verb() == Verb::Support);
        let front = threat.map(|enemy| Heading::between(board.hex(friend), board.hex(enemy)));
        return Some(front.map_or(board.hex(friend), |front| board.hex(friend).stepped(front, -behind, 0)));
    }
    places::goal(
        step,
        &Midst { board, command, source: &plan.source, here: command.middle(board) },
        board.map(),
    )
}

/// A command reads a step from the midst of its troops.
struct Midst<'a> {
    board: &'a Board<'a>,
    command: &'a Command,
    source: &'a Source,
    here: Hex,
}

impl Standpoint for Midst<'_> {
    fn here(&self) -> Hex {
        self.here
    }

    fn ahead(&self) -> Option<Heading> {
        Some(self.command.front(self.board))
    }

    fn hexes(&self, yards: Option<u32>, is_from_a_point: bool) -> u32 {
        let rules = self.board.rules;
        let unsaid =
            if is_from_a_point { rules.tactics.posts.beside_a_place } else { rules.field.usual_distance };
        yards.map_or(unsaid.into(), |yards| ((yards + YARDS_IN_A_HEX / 2) / YARDS_IN_A_HEX).max(1))
    }

    fn implied(&self, step: &Step) -> Option<Hex> {
        let usual = i64::from(self.board.rules.field.usual_distance);
        let ahead = |hexes| self.here.stepped(self.command.front(self.board), hexes, 0);
        match (&step.task, self.source) {
            (Task::Join(_), Source::Order { from_hex, .. }) => *from_hex,
            (Task::Attack(_), _) => {
                Some(self.command.nearest_enemy(self.board).unwrap_or_else(|| ahead(usual)))
            }
            (Task::Withdraw(_), _) => Some(ahead(-usual)),
            _ => None,
        }
    }
}

fn waypoints(board: &Board<'_>, step: &Step, here: Hex, goal: Option<Hex>) -> Vec<Hex> {
    match step.way() {
        Some(Way::Road { from, direction }) => {
            let from = from.as_ref().and_then(|name| places::named(name, here, board.map())).unwrap_or(here);
            let length = 2 * usize::from(board.rules.field.usual_distance);
            roads::running(board, from, (*direction).into(), goal, length)
        }
        Some(Way::By(name)) => board
            .map()
            .place(name)
            .map_or_else(Vec::new, |place| roads::by_way_of(board, &place, here, goal.unwrap_or(here))),
        None => Vec::new(),
    }
}

fn front(board: &Board<'_>, command: &Command, step: &Step, from: Hex, goal: Hex) -> Heading {
    let natural = match step.verb() {
        _ if from.distance(goal) < 2 => command.front(board),
        Verb::Attack => Heading::between(from, goal),
        Verb::Withdraw => Heading::between(goal, command.nearest_enemy(board).unwrap_or(from)),
        _ => {
            let enemy = command.nearest_enemy(board).filter(|enemy| enemy.distance(goal) > 2);
            enemy.map_or(Heading::between(from, goal), |enemy| Heading::between(goal, enemy))
        }
    };
    match step.front() {
        Some(Front::Facing(facing)) => facing.into(),
        Some(Front::Line(line)) => {
            let square = Heading::from(line).to_the_right();
            if square.agreement(natural) >= 0 { square } else { square.about() }
        }
        None => natural,
    }
}

pub fn of(board: &Board<'_>, command: &Command, plan: &Plan, step: &Step) -> Course {
    let here = command.middle(board);
    let goal = goal(board, command, plan, step).map(|goal| board.map().held_within(goal));
    let waypoints = waypoints(board, step, here, goal);
    let goal = goal.or(waypoints.last().copied());
    let last_leg = waypoints
        .iter()
        .rev()
        .copied()
        .find(|hex| goal.is_some_and(|goal| hex.distance(goal) > 3))
        .unwrap_or(here);
    let front = front(board, command, step, last_leg, goal.unwrap_or(here));
    let mut course = to(board, command, goal.unwrap_or(here), front);
    let takes_a_position =
        matches!(step.verb(), Verb::Hold | Verb::Withdraw) && plan.source != Source::Leading;
    for body in &command.bodies {
        let Some(post) = course.posts.get_mut(&board[body.head].id) else { continue };
        let own = Ranks::of(board, body).line;
        if goal.is_none() && step.front().is_none() {
            // Told only to hold, each body keeps the ground that it has.
            *post = Post::on(own);
        } else if takes_a_position && !post.is_reserve {
            let given = post.line(own.width, |_, _| None);
            let [left, right] = ground::best_near(board, body.guide(), given).ends();
            (post.left.hex, post.right.hex) = (left, right);
        }
    }
    Course { waypoints, ..course }
}

pub fn to(board: &Board<'_>, command: &Command, goal: Hex, front: Heading) -> Course {
    let (here, guide) =
        (command.middle(board), command.bodies.first().map_or(command.head, |body| body.guide()));
    // A landmark in a river is reached on the near bank.
    let goal = board.near_side(goal, here, |hex| board.can_stand(guide, hex)).unwrap_or(here);
    let posts = command.bodies.iter().zip(deployment::posts(board, command, goal, front));
    let posts = posts.map(|(body, post)| (board[body.head].id.clone(), post)).collect();
    Course {
        goal,
        front,
        posts,
        waypoints: Vec::new(),
        phase: Phase::Approaching,
        astray: None,
        stalled: 0,
        has_told_of_arrival: false,
        has_told_of_enemy: false,
    }
}

/// Forms anew on a friend who has moved, and finds posts for bodies that have joined the command.
pub fn keep_up(course: &mut Course, board: &Board<'_>, command: &Command, plan: &Plan, step: &Step) {
    let beyond = board.rules.tactics.posts.follows_beyond.into();
    let has_moved =
        || goal(board, command, plan, step).is_some_and(|goal| goal.distance(course.goal) > beyond);
    if followed(board, command, plan, step).is_some() && has_moved() {
        *course =
            Course { has_told_of_arrival: course.has_told_of_arrival, ..of(board, command, plan, step) };
    } else if command.bodies.iter().any(|body| !course.posts.contains_key(&board[body.head].id)) {
        for (head, post) in to(board, command, course.goal, course.front).posts {
            course.posts.entry(head).or_insert(Post { passed: course.waypoints.len(), ..post });
        }
    }
}
