//! One body's move on its errand, in line or in column, with its guns and its strays.

use super::{
    approach, column,
    drill::Drill,
    errand::{Decision, Errand, Progress},
    guns, line,
    outlook::Outlook,
    stance,
};
use crate::{
    battlefield::{
        board::Board,
        movement::{
            march::Halt,
            moves::{Journey, Moves},
        },
    },
    model::{forces::Piece, map::Hex},
    state::line::Line,
};

pub struct Advanced {
    pub progress: Progress,
    /// How many of its waypoints it has passed.
    pub passed: usize,
}

/// A body on the move. `held_back` are troops that stay out of it.
pub struct Advance<'a> {
    pub outlook: &'a Outlook,
    pub errand: &'a Errand,
    pub held_back: &'a [Piece],
}

/// Where the regiments have got to.
struct Reached {
    line: Line,
    halt: Halt,
    passed: usize,
    is_formed: bool,
}

impl Advance<'_> {
    pub fn make(&self, board: &mut Board<'_>, moves: &mut Moves) -> Advanced {
        let (ranks, drill) = (&self.outlook.ranks, self.errand.drill);
        let (decision, before) = (self.errand.decide(board, self.outlook), ranks.hexes(board));
        let Reached { line, halt, passed, is_formed } = self.move_the_ranks(board, moves, &decision);
        let after = ranks.hexes(board);
        let has_moved = after != before;
        let here = Hex::middle_of(after.iter().copied()).unwrap_or(line.centre);
        let (is_checked, to_go) =
            (moves.budget.is_checked(ranks.guide()), line.centre.distance(self.errand.line.centre));
        let is_crowded_out = halt == Halt::Short
            && !has_moved
            && to_go <= board.rules.tactics.short_move.into()
            && drill.share.percent > 0
            && !is_checked
            && self.errand.limit.is_none();
        let has_arrived = !decision.has_a_quarry
            && passed == self.errand.waypoints.len()
            && (halt == Halt::Arrived || to_go <= 1 || is_crowded_out);

        board.draw_line(ranks.head, is_formed.then_some(line));
        let has_halted = has_arrived || halt != Halt::Short;
        for &piece in &ranks.core {
            stance::take_post(board, moves, piece, is_formed.then_some(line.front), has_halted, drill);
        }
        self.bring_up_strays(board, moves, line);
        let train = ranks.train.iter().copied().filter(|piece| !self.held_back.contains(piece));
        for piece in train {
            let posting = guns::Posting { line, is_formed, has_halted: has_halted || !has_moved };
            guns::keep_up(board, moves, piece, posting, &self.outlook.known, drill);
        }

        let is_closed_up = after.iter().all(|hex| hex.distance(line.centre) <= u32::from(line.width / 2) + 1);
        let has_gained = has_moved && (Some(here) != Hex::middle_of(before) || !decision.is_near);
        let is_waiting = self.errand.limit.is_some_and(|limit| !limit.allows(line.stepped(1, 0).centre));
        let progress = match halt {
            _ if has_arrived && (is_closed_up || !has_moved) => Progress::Arrived,
            Halt::NoWay => Progress::NoWay,
            _ if has_gained || is_waiting || drill.share.percent < 100 || is_checked => Progress::Moving,
            Halt::Enemy | Halt::HeldCrossing { .. } => Progress::Stopped,
            _ if decision.is_near => Progress::Stopped,
            _ => Progress::Stalled,
        };
        Advanced { progress, passed }
    }

    fn move_the_ranks(&self, board: &mut Board<'_>, moves: &mut Moves, decision: &Decision) -> Reached {
        let (ranks, errand) = (&self.outlook.ranks, self.errand);
        let waypoints = if decision.has_a_quarry { &[][..] } else { &errand.waypoints };
        let stages: Vec<Hex> = waypoints.iter().copied().chain([decision.goal]).collect();
        let is_awaiting_strays = ranks
            .strays
            .iter()
            .any(|&stray| ranks.distance(board, board.hex(stray)) <= board.rules.tactics.straggling.into());
        let drill =
            if is_awaiting_strays && !decision.is_near { errand.drill.at_half_speed() } else { errand.drill };
        let is_rash = drill.in_line == Some(false);
        let drill = Drill { attacks: drill.attacks && (decision.has_a_quarry || is_rash), ..drill };
        let in_line = line::Move {
            outlook: self.outlook,
            front: decision.front,
            limit: errand.limit,
            drill,
            held_back: self.held_back,
        };

        let is_there = stages == [ranks.line.centre];
        let may_deploy = !is_rash;
        let goes_abreast = decision.in_line && (ranks.core.len() > 1 || errand.limit.is_some());
        if let Some(path) =
            (goes_abreast || is_there && may_deploy).then(|| in_line.path(board, &stages)).flatten()
        {
            let (line, halt) = in_line.make(board, moves, &path.hexes);
            let passed = path.stages_passed(line.centre);
            let halt = if halt == Halt::Arrived && !path.is_whole { Halt::Short } else { halt };
            return Reached { line, halt, passed, is_formed: true };
        }

        let journey = Journey { stages: &stages, in_column: !decision.in_line, known: &self.outlook.known };
        let file = column::Column::lead_off(board, moves, ranks, journey, drill, self.held_back);
        let (halt, passed, tail) = (file.halt(), file.passed(), file.tail(board));
        let slack = u32::from(ranks.core.len() > 1);
        let is_at_its_post =
            passed + 1 == stages.len() && tail.distance(decision.goal) <= slack && !decision.has_a_quarry;
        if is_at_its_post && may_deploy {
            let centre = if board.can_stand(ranks.guide(), decision.goal) { decision.goal } else { tail };
            let front = if decision.is_near { decision.front } else { errand.line.front };
            let line = Line { centre, front, ..ranks.line };
            in_line.form(board, moves, line, !decision.in_line);
            return Reached { line, halt: Halt::Arrived, passed, is_formed: true };
        }
        file.follow(board, moves);
        let centre = Hex::heart_of(&ranks.hexes(board)).unwrap_or(tail);
        Reached {
            line: Line { centre, front: decision.front, ..ranks.line },
            halt,
            passed,
            is_formed: decision.in_line || may_deploy && slack == 0 && tail.distance(decision.goal) <= 1,
        }
    }

    fn bring_up_strays(&self, board: &mut Board<'_>, moves: &mut Moves, line: Line) {
        let (known, drill) = (&self.outlook.known, Drill { attacks: false, ..self.errand.drill });
        for &piece in self.outlook.ranks.strays.iter().filter(|piece| !self.held_back.contains(piece)) {
            let deploys = board.rules.field.deploys_within.into();
            let in_column = known.iter().all(|foe| foe.distance(board.hex(piece)) > deploys);
            approach::go(
                board,
                moves,
                piece,
                Journey { stages: &[line.stepped(-1, 0).centre], in_column, known },
                drill,
            );
        }
    }
}
