//! The moves that the server proposes: in words, on the map, and accepted.

use adjutant_rules::{
    model::{
        forces::{Changes, Level, Roster},
        ids::ForceId,
        map::{Hex, round_yards},
        text,
    },
    turn::proposed_moves::ProposedMove,
};
use axum::extract::Path;

use super::GamePath;
use crate::{
    app::Overview,
    report::{
        map::{Scene, Truth, marks},
        wording::{officers::terms, steps},
    },
    web::page::{Done, Form, Posted, Visitor},
};

pub struct Proposal {
    /// What the order was taken to mean.
    pub reading: Option<String>,
    pub words: String,
    pub can_be_accepted: bool,
}

impl Overview {
    pub(super) fn proposal_for(&self, force: &ForceId) -> Option<Proposal> {
        let (_, proposed) = self.proposed_moves().find(|(id, _)| *id == force)?;
        let forces = &self.world().forces;
        let (reading, words) = match proposed {
            ProposedMove::Entered => return None,
            ProposedMove::Unreadable => {
                (None, "The server cannot read this order, so it is for you to move.".to_owned())
            }
            ProposedMove::Miscarried => (None, "It has miscarried, so it is for you to move.".to_owned()),
            ProposedMove::Read { intent, changes } => {
                let words = match marks::ends_of(&moves_of_the_men(changes, forces)) {
                    Some([from, to]) if from != to => terms::sentence(&format!(
                        "{} would move {} yards {}, from {from} to {to}",
                        terms::troops(&forces.get(force)?.into()),
                        round_yards(from.distance(to)),
                        from.bearing_to(to)
                    )),
                    _ if changes.is_empty() => "It needs no move this turn.".to_owned(),
                    _ => "It would re-form where it stands.".to_owned(),
                };
                (Some(steps::for_the_record(intent, &|id| forces.name(id), &self.start.battle.map)), words)
            }
        };
        Some(Proposal { reading, words, can_be_accepted: proposed.changes().is_some() })
    }

    pub(super) fn moves_to_accept(&self) -> usize {
        self.proposed_moves().filter_map(|(_, proposed)| proposed.changes()).count()
    }

    /// The true field, with its couriers and the moves that are proposed.
    pub(super) fn scene(&self) -> Scene {
        let (truth, forces) = (Truth::of(self.world(), &self.start.battle), &self.world().forces);
        let mut scene = truth.with_couriers();
        scene.things.extend(self.proposed_moves().filter_map(|(head, proposed)| {
            let moves = moves_of_the_men(proposed.changes()?, forces);
            Some(marks::proposed_move(&moves, truth.side(&forces.get(head)?.side)))
        }));
        scene
    }
}

/// An officer's own ride says little of where his command is going.
fn moves_of_the_men(changes: &Changes, forces: &Roster) -> Vec<[Hex; 2]> {
    let moved = changes.iter().filter_map(|(id, change)| Some((forces.get(id)?, change.hex?)));
    let men = moved
        .filter(|(force, _)| force.level == Level::Unit || forces.directly_under(&force.id).next().is_none());
    men.map(|(force, to)| [force.position.hex, to]).collect()
}

pub async fn accept(visitor: Visitor, Path(game): GamePath, form: Form) -> Posted {
    let only: Option<ForceId> = form.filled("force");
    Ok(
        match visitor
            .app
            .moderation
            .accept_moves(&visitor.caller, &game, form.meant()?, only.as_ref())
            .await?
        {
            0 => Done::back("Nothing was changed: no move is proposed."),
            moved => Done::back(format!(
                "You have moved {} as proposed. Drag any troops that should stand otherwise.",
                text::count(moved, "command")
            )),
        },
    )
}
