//! The built-in battlefield's part in a turn: orders become plans, the troops move, and what they see is reported.

use super::Play;
use crate::{
    battlefield::{board::Board, bound::Bound, field_reports::Unwritten, tactics::mistakes::Manner},
    log::{roll::RollName, ruling::Ruling},
    model::{forces::Force, ids::SideId, intent::Intent, stakes::Stakes},
    state::{
        dispatch::{Kind, Letter, Origin},
        plan::{Plan, Source},
    },
};

impl Play<'_> {
    pub(super) fn is_built_in(&self) -> bool {
        self.inputs.built_in.is_some()
    }

    /// The steps of an order: the moderator's, if he has given any, and else its writer's.
    pub(super) fn intent_of(&self, order: &Letter) -> Option<Intent> {
        self.inputs.rulings.intent(&order.dispatch).or_else(|| order.intent.clone())
    }

    pub(super) fn adopt(&mut self, order: &Letter, force: &Force, manner: Manner) {
        let Some(intent) = self.intent_of(order).filter(|_| self.is_built_in()) else { return };
        let (plans, paper, turn) = (&mut self.next.operations.plans, &order.paper, self.now.turn);
        // A plan of its own that is no older than its commander's keeps a part where it is.
        plans.extend(
            intent
                .left_behind()
                .iter()
                .map(|part| (part.clone(), Plan::new(Source::Own, Intent::STAY, turn))),
        );
        let source = Source::Order {
            id: order.dispatch.clone(),
            from: paper.from.clone(),
            written: paper.sent,
            from_hex: paper.from_hex,
        };
        plans.insert(force.id.clone(), Plan::new(source, intent, turn));
        self.manners.insert(force.id.clone(), manner);
    }

    /// A player who gives a route either leads his command on it, or leaves it where it is.
    pub(super) fn lead_or_leave(&mut self) {
        if !self.is_built_in() {
            return;
        }
        for (id, stops) in self.inputs.routes {
            let plans = &mut self.next.operations.plans;
            plans.remove(id);
            if stops.iter().any(|stop| stop.leading) {
                plans.insert(id.clone(), Plan::new(Source::Leading, Intent::hold(None), self.now.turn));
            }
        }
        let played = self.inputs.played;
        self.next.operations.plans.retain(|id, plan| played.contains(id) == (plan.source == Source::Leading));
    }

    /// They leave with the next turn's couriers.
    pub(super) fn write_reports(&mut self, reports: Vec<Unwritten>) {
        for report in reports {
            let text = self.inputs.clerk.write(&report.situation);
            self.next.operations.field_reports.push(report.with_text(text));
        }
    }

    pub(super) fn send_field_reports(&mut self) {
        for report in std::mem::take(&mut self.next.operations.field_reports) {
            let forces = &self.start.forces;
            let Some((from, to)) = forces.get(&report.from).zip(forces.get(&report.to)) else { continue };
            let origin = if report.is_first_sight { Origin::Sighting } else { Origin::Report };
            let letter = Letter {
                sees: report.sees,
                friends: report.friends,
                ..self.make(from, to, Kind::Message, report.text, origin)
            };
            self.send(letter, [RollName::Courier(1)]);
        }
    }

    /// A command rolls for an enemy that it has just seen. A panic or blunder of this turn comes first.
    pub(super) fn react_on_the_field(&mut self) {
        let rules = &self.rules.opening;
        for id in std::mem::take(&mut self.next.operations.startled) {
            let Some(force) =
                self.start.forces.get(&id).filter(|force| !force.position.off_map && !self.is_played(&id))
            else {
                continue;
            };
            let reaction = self.roll_reaction(force, force.officer.personality);
            let manner = self.manners.entry(id).or_default();
            manner.lapse = manner.lapse.or(rules.reactions.effect(&reaction, &rules.effects));
        }
    }

    pub(super) fn move_the_troops(&mut self, stakes: Stakes<'_>) {
        self.close_finished_plans();
        self.show_leaders_ways();
        let mut bound = Bound::new(self.start, &self.next, self.inputs, stakes.objectives);
        bound.manners = std::mem::take(&mut self.manners);
        bound.docked = self.next.operations.plans.keys().map(|id| (id.clone(), self.docked(id))).collect();
        for chance in bound.chances() {
            let is_rolled_already =
                self.inputs.rulings.iter().any(
                    |ruling| matches!(ruling, Ruling::Initiative { force, .. } if *force == chance.force),
                );
            if !is_rolled_already
                && !bound.manners.contains_key(&chance.force)
                && self.takes_the_chance(&chance.force, &chance.words)
            {
                bound.seize(chance);
            }
        }
        bound.take_resolves(self.inputs.resolves, |id| self.rode.contains(id));
        bound.play();
        self.account = Some(self.take_account(bound));
        for (id, book) in &mut self.next.orders {
            let plan = self.next.operations.plans.get(id).filter(|plan| !plan.is_done());
            book.standing.iter_mut().for_each(|order| {
                order.finished |= plan.and_then(Plan::order) != Some(&order.letter.dispatch)
            });
        }
    }

    /// A command that is led makes for its leader's next stop, and forms on him when he has none left.
    fn show_leaders_ways(&mut self) {
        for (id, plan) in
            self.next.operations.plans.iter_mut().filter(|(_, plan)| plan.source == Source::Leading)
        {
            let intent = Intent::hold(self.next.routes.get(id).and_then(|stops| stops.first()?.hex));
            if !plan.is_done() && plan.intent != intent {
                plan.intent = intent;
                plan.go_to_step(0);
            }
        }
    }

    /// The moderator may have called an order finished, or given it other steps.
    fn close_finished_plans(&mut self) {
        for (id, plan) in &mut self.next.operations.plans {
            let standing = self.next.orders.get(id).and_then(|book| book.standing.as_ref());
            let Some(order) =
                standing.filter(|order| plan.order() == Some(&order.letter.dispatch) && !plan.is_done())
            else {
                continue;
            };
            if let Some(intent) =
                self.inputs.rulings.intent(&order.letter.dispatch).filter(|intent| *intent != plan.intent)
            {
                plan.intent = intent;
                plan.go_to_step(0);
            }
            if order.finished {
                plan.go_to_step(plan.intent.steps().len());
            }
        }
    }

    /// Before review, so that the moderator's own placing stands.
    pub(super) fn make_room_for_arrivals(&mut self) {
        if self.is_built_in() {
            let mut board = Board::new(self.next.forces.clone(), self.now, self.inputs.map, self.rules);
            board.make_room(|piece| self.start.forces[piece].position.off_map);
            self.next.forces = board.forces;
        }
    }

    /// After review: who sees what, who holds what, and whether the battle is over.
    pub(super) fn survey_the_field(&mut self, stakes: Stakes<'_>) {
        let reports =
            self.next.report_arrivals(&self.start.forces, self.inputs.played, self.inputs.map, self.rules);
        self.write_reports(reports);
        let reports = self.next.look_out(self.inputs.played, self.inputs.map, self.rules);
        self.write_reports(reports);
        let (forces, score) = (&self.next.forces, &mut self.next.operations.score);
        score.take_objectives(stakes.objectives, forces);

        let troops = forces.troops();
        let is_left = |side: &SideId| {
            troops.iter().any(|force| {
                force.side == *side && (!force.position.off_map || force.position.arrives.is_some())
            })
        };
        let is_over =
            stakes.last_turn.is_some_and(|last| self.now.turn >= last) || !score.lost.keys().all(is_left);
        let ruled = self.inputs.rulings.iter().rev().find_map(|ruling| match ruling {
            Ruling::Verdict { winner, text } => Some((winner.clone(), text.clone())),
            _ => None,
        });
        score.verdict =
            (is_over || ruled.is_some()).then(|| score.reckon(stakes.objectives, forces, &self.rules.field));
        if let Some((verdict, (winner, text))) = score.verdict.as_mut().zip(ruled) {
            (verdict.winner, verdict.words) = (winner, Some(text).filter(|text| !text.is_empty()));
        }
    }
}
