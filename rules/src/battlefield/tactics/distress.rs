//! What troops in trouble do of their own accord, before any order.

use crate::{
    battlefield::{
        bound::Bound,
        command::Command,
        conduct::Cue,
        movement::moves::{Drill, GOOD_RANGE, KEEPS_OFF},
    },
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
};

impl Bound<'_> {
    /// Rules 14 to 17, which come before any order. Routed troops run from an enemy who is near.
    pub(crate) fn see_to_casualties(&mut self, command: &Command, drill: Drill) {
        let troops = command
            .members
            .iter()
            .copied()
            .filter(|&piece| !self.played.contains(&self.board[piece].id) && self.board.is_troops(piece));
        for piece in troops.collect::<Vec<_>>() {
            self.follow_impulse(piece, drill);
            let (here, fresh) = (self.board[piece].position.hex, self.board.relief(piece));
            if self.board[piece].troops.routed {
                if let Some(&enemy) = self.board.seen_by(&[piece], KEEPS_OFF).first() {
                    self.give_ground(piece, self.board[enemy].position.hex, KEEPS_OFF);
                }
            } else if let Some(fresh) =
                fresh.filter(|fresh| command.members.contains(fresh) && !self.spent.contains_key(fresh))
            {
                self.relieve(piece, fresh);
            } else if let Some(enemy) = self.board.next_to(piece).filter(|_| self.board.is_worn(piece)) {
                self.cue(piece, Cue::FallsBackWorn);
                self.give_ground(piece, self.board[enemy].position.hex, 2);
            } else if let Some(enemy) = self.drives_off(piece, drill) {
                self.give_ground(piece, self.board[enemy].position.hex, KEEPS_OFF);
            } else if let Some(enemy) = self.board.threat_to_battery(piece) {
                self.cue(piece, if drill.at_all_costs { Cue::HoldsAtAllCosts } else { Cue::LimbersUp });
                if !drill.at_all_costs {
                    let away = here.stepped(
                        Heading::between(self.board[enemy].position.hex, here),
                        GOOD_RANGE.into(),
                        0,
                    );
                    let known = [self.board[enemy].position.hex];
                    self.move_troops(
                        piece,
                        &[away],
                        true,
                        &known,
                        Drill { withdraws: true, percent: 100, ..drill },
                    );
                    self.shaken_off.insert(piece);
                    self.use_up(piece);
                }
            }
        }
    }

    /// An enemy within musket range of a unit that is spent, and so leaves the firing line.
    fn drives_off(&self, piece: Piece, drill: Drill) -> Option<Piece> {
        let is_spent = self.board.is_spent(piece) && !drill.at_all_costs;
        let is_pinned = self.board[piece].troops.disrupted && self.board.next_to(piece).is_some();
        (is_spent && !is_pinned).then(|| self.board.seen_by(&[piece], KEEPS_OFF).first().copied()).flatten()
    }

    pub(crate) fn give_ground(&mut self, piece: Piece, threat: Hex, hexes: u32) -> bool {
        let has_moved = self.board.fall_back(piece, threat, hexes);
        self.marched.extend(has_moved.then_some(piece));
        self.use_up(piece);
        has_moved
    }

    /// The two pass through each other, if each has room where the other stood.
    fn relieve(&mut self, worn: Piece, fresh: Piece) {
        let (front, rear) = (self.board[worn].position.hex, self.board[fresh].position.hex);
        self.board.put(worn, rear);
        self.board.put(fresh, front);
        let is_one_bank = self.board.same_bank(front, rear.distance(front)).contains(&rear);
        if is_one_bank && self.board.can_halt(worn, rear) && self.board.can_halt(fresh, front) {
            (self.board.forces[fresh].position.facing, self.board.forces[fresh].troops.formation) =
                (self.board[worn].position.facing, self.board[worn].troops.formation);
            self.cue(worn, Cue::RelievedBy(self.board[fresh].id.clone()));
            self.marched.extend([worn, fresh]);
            [worn, fresh].into_iter().for_each(|piece| self.use_up(piece));
        } else {
            self.board.put(worn, front);
            self.board.put(fresh, rear);
        }
    }
}
