//! One turn on the built-in battlefield: each side in turn moves, fires and closes, and then both rally.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use super::{
    board::Board,
    command,
    command::Command,
    conduct::Cue,
    fatigue,
    fighting::{
        fray::{Fray, Record},
        in_person, rally,
    },
    movement::{attached, budget::Budget, crossings::Crossings, moves::Moves, room},
    ranks::Ranks,
    tactics::{
        assault, assault::Chargers, closing, defence::Posts, drill::Handling, initiative, initiative::Chance,
        leaders, manoeuvres::Manoeuvres, night, officers, review, stance, targets,
    },
};
use crate::{
    combat::umpire::Setting,
    log::{event::Happening, modifier::Modifiers, roll::RollName},
    model::{
        forces::{Piece, Roster},
        ids::{ForceId, SideId},
        personal_action::PersonalAction,
        stakes::{Objective, Score},
    },
    state::{news::News, notice::Notice, plan::Plan, world::World},
};

pub struct Bound<'a> {
    setting: Setting<'a>,
    board: Board<'a>,
    moves: Moves,
    fray: Fray<'a>,
    plans: BTreeMap<ForceId, Plan>,
    posts: Posts,
    /// Players who have chosen to ride to rally, which waits for the end of the fighting.
    ralliers: BTreeSet<Piece>,
    heads: BTreeMap<Piece, Piece>,
    news: Vec<(Piece, News)>,
}

/// What there is to tell of a bound.
pub struct Account {
    pub record: Record,
    /// What each command has to say of its order.
    pub news: Vec<(Piece, News)>,
    pub movements: Movements,
}

/// How the forces have moved.
pub struct Movements {
    /// The rules of conduct that were acted on.
    pub cues: BTreeMap<Piece, Vec<Cue>>,
    /// The head of the command with which each force moved.
    pub heads: BTreeMap<Piece, Piece>,
}

impl<'a> Bound<'a> {
    /// `start` is how the forces stood as the turn opened, and `ridden` the world once the players have ridden.
    pub fn new(setting: Setting<'a>, start: &Roster, ridden: &World) -> Self {
        let Setting { rules, map, now, .. } = setting;
        let operations = &ridden.operations;
        let mut board = Board::new(ridden.forces.clone(), now, map, rules);
        board.recall_lines(&operations.lines);
        Self {
            setting,
            board,
            posts: operations.posts.clone(),
            moves: Moves::new(
                Budget::new(start, rules, now.turn),
                Crossings::new(operations.crossings.clone()),
            ),
            fray: Fray::new(setting, operations),
            plans: operations.plans.clone(),
            ralliers: BTreeSet::new(),
            heads: BTreeMap::new(),
            news: Vec::new(),
        }
    }

    /// The good moves that lie open to commands with nothing to do.
    pub fn chances(&mut self, objectives: &[Objective], score: &Score) -> Vec<Chance> {
        let commands = self.commands();
        let idle = commands.iter().filter(|command| {
            let id = &self.board[command.head].id;
            !self.setting.played.contains(id) && initiative::is_idle(self.plans.get(id))
        });
        idle.filter_map(|command| initiative::chance(&self.board, command, objectives, score)).collect()
    }

    pub fn seize(&mut self, chance: Chance) {
        self.plans.insert(chance.force, chance.plan);
    }

    /// Players' own choices, made as the turn's fighting begins. `rode` are those who have ridden a route.
    pub fn act_in_person(&mut self, actions: &BTreeMap<ForceId, PersonalAction>, rode: &BTreeSet<ForceId>) {
        self.ralliers = in_person::act(&mut self.board, &mut self.fray, actions, rode);
    }

    /// Moves and fights, and leaves the forces and their plans in `next`.
    pub fn play(mut self, handling: &Handling, next: &mut World) -> Account {
        room::make(&mut self.board, |_| false);
        let before = self.board.forces.clone();
        self.take_up_lines();
        let played = self.setting.played;
        for command in command::with_orders_of_their_own(&self.board, &mut self.plans, played) {
            review::go_over(&self.board, &command, &mut self.plans, |id| {
                played.contains(id) || handling.spoken_for.contains(id)
            });
        }
        if self.board.is_night() && self.board.is_for_fighting() {
            self.let_night_fall();
        }
        for side in self.sides_in_order() {
            self.moves.begin_bound(&self.board, &side);
            let commands = self.commands_of(&side);
            let chargers = self.move_side(&side, &commands, handling);
            if self.board.is_for_fighting() {
                self.fight(&commands, chargers);
            }
        }
        self.close_up();
        if self.board.is_for_fighting() {
            self.ralliers.extend(leaders::ride_unbidden(&self.board, &self.fray));
            rally::ride(&mut self.board, &mut self.fray, &self.ralliers);
            rally::recover(&mut self.board, &mut self.fray);
        }
        for officer in officers::escape(&mut self.board) {
            self.fray.tell(officer, Notice::Fled);
        }
        fatigue::tire_and_rest(&mut self.board, &self.moves, &self.fray);
        self.fray.show_the_destroyed(&self.board, &before);
        // Drops the plans that have given way to newer ones.
        self.commands();
        self.finish(next)
    }

    /// In place of `play` where the moderator moves the troops.
    pub fn only_rally(mut self, next: &mut World) -> Account {
        rally::ride(&mut self.board, &mut self.fray, &self.ralliers);
        self.finish(next)
    }

    /// A scenario or a moderator can give a regiment only a hexside to face.
    fn take_up_lines(&mut self) {
        for body in self.commands().iter().flat_map(|command| &command.bodies) {
            if self.board.line_drawn(body.head).is_none() {
                self.board.draw_line(body.head, Ranks::of(&self.board, body).line_as_placed(&self.board));
            }
        }
    }

    fn move_side(&mut self, side: &SideId, commands: &[Command], handling: &Handling) -> Chargers {
        let Self { setting, board, moves, fray, plans, posts, heads, news, .. } = self;
        let mut manoeuvres =
            Manoeuvres { setting: *setting, handling, plans, posts, news, chargers: Chargers::new() };
        for command in commands {
            heads.extend(command.members.iter().map(|&member| (member, command.head)));
            manoeuvres.move_command(board, moves, fray, command);
        }
        let chargers = manoeuvres.chargers;
        attached::keep_with_their_units(board);
        officers::follow_their_parts(board, moves, commands, plans, setting.played);
        officers::bring_up_escorts(board, moves, side, plans, setting.played);
        chargers
    }

    fn fight(&mut self, commands: &[Command], chargers: Chargers) {
        let Self { setting, board, moves, fray, plans, .. } = self;
        targets::open_fire(board, moves, fray, commands);
        let firebrands = leaders::attach_firebrands(board, &chargers, setting.played);
        assault::close(board, moves, fray, chargers);
        attached::keep_with_their_units(board);
        firebrands.into_iter().for_each(|officer| board.forces[officer].officer.rides_with = None);
        // Rule 6: whatever a routed unit was told, it will find its own way back.
        for unit in fray.take_routed() {
            plans.remove(&board[unit].id);
        }
    }

    /// Those who give up an attack draw off first, so that the defenders keep their ground.
    fn let_night_fall(&mut self) {
        let commands = self.commands();
        let Self { board, moves, plans, news, .. } = self;
        let (ended, others): (Vec<&Command>, Vec<&Command>) = commands.iter().partition(|command| {
            plans.get_mut(&board[command.head].id).is_some_and(|plan| night::end_its_attack(board, plan))
        });
        for command in ended.iter().chain(&others) {
            night::draw_off(board, moves, command, plans.get(&board[command.head].id));
        }
        news.extend(ended.iter().map(|command| (command.head, News::Nightfall)));
    }

    fn close_up(&mut self) {
        let commands = self.commands();
        let Self { board, moves, fray, plans, .. } = self;
        for command in &commands {
            let step = plans.get(&board[command.head].id).and_then(|plan| plan.under_way(board.now));
            let at_all_costs = step.is_some_and(|step| step.how.at_all_costs);
            command.bodies.iter().for_each(|body| closing::close_up(board, moves, fray, body, at_all_costs));
            stance::rouse(board, fray, command);
        }
        attached::keep_with_their_units(board);
    }

    fn finish(self, next: &mut World) -> Account {
        let record = self.fray.end(&self.board, &mut next.operations);
        let (crossings, cues) = self.moves.end();
        (next.operations.lines, next.operations.posts) = (self.board.lines_to_keep(), self.posts);
        (next.forces, next.operations.plans, next.operations.crossings) =
            (self.board.forces, self.plans, crossings);
        Account { record, news: self.news, movements: Movements { cues, heads: self.heads } }
    }

    fn commands(&mut self) -> Vec<Command> {
        command::commands(&self.board, &mut self.plans, self.setting.played, self.board.now.turn)
    }

    /// Those nearest their goals come first, and so clear the road for the rest.
    fn commands_of(&mut self, side: &SideId) -> Vec<Command> {
        let mut commands = self.commands();
        commands.retain(|command| self.board[command.head].side == *side);
        commands.sort_by_cached_key(|command| {
            let course = self.plans.get(&self.board[command.head].id).and_then(|plan| plan.course.as_ref());
            course.map_or(u32::MAX, |course| course.goal.distance(command.middle(&self.board)))
        });
        commands
    }

    /// The senior officer of each side throws, and the highest moves first.
    fn sides_in_order(&mut self) -> Vec<SideId> {
        let mut seniors: BTreeMap<SideId, Piece> = BTreeMap::new();
        for piece in self.board.on_map() {
            seniors.entry(self.board[piece].side.clone()).or_insert(piece);
        }
        let (roller, mut thrown) = (self.setting.roller(), Vec::new());
        for (side, senior) in seniors {
            let cast = roller.cast_for(&self.board[senior], RollName::FirstMove);
            let (total, roll) = roller.roll(cast, Modifiers::default(), |total| total);
            self.fray.record_roll(&self.board[senior], Happening::FirstMove { total }, roll);
            thrown.push((Reverse(total), side));
        }
        // Ties go to each side in turn.
        if self.board.now.turn.is_multiple_of(2) {
            thrown.reverse();
        }
        thrown.sort_by_key(|(total, _)| *total);
        thrown.into_iter().map(|(_, side)| side).collect()
    }
}
