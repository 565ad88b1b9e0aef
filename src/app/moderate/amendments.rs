//! Changing a game's own copy of its rules, sides and stakes.

use adjutant_rules::model::{
    clock::{State, Turn},
    side::Side,
    stakes::Objective,
    text,
};
use serde_json::Value;

use super::Moderation;
use crate::{
    app::{
        base::{Caller, Error, Result},
        story::amendments::save_amended,
    },
    report::wording::Worded,
    scenario,
    scenario::{Battle, Battlefield},
    store::games,
};

pub enum Amendment {
    /// Overrides, in the form that a scenario's `rules` has.
    Rules(Value),
    Heading {
        name: String,
        sides: Vec<Side>,
    },
    /// Only before the start.
    Stakes {
        battlefield: Battlefield,
        objectives: Vec<Objective>,
        last_turn: Option<Turn>,
    },
    LastTurn(Option<Turn>),
}

impl Moderation {
    /// It holds from the present draft on. What is published is not played again.
    pub async fn amend(&self, caller: &Caller, game: &str, amendment: Amendment) -> Result<()> {
        let (mut tx, visit, field) = self.shared.write_on_field(caller, game).await?;
        let (mut game, mut battle) = (visit.moderated()?, Battle::clone(&field.battle));
        match amendment {
            Amendment::Rules(overrides) => {
                battle.rules =
                    battle.rules.overridden(&overrides).map_err(|fault| Error::Invalid(fault.words()))?.into()
            }
            Amendment::Stakes { .. } if game.state != State::Setup => {
                return Err(Error::conflict(
                    "The game has started, so its battlefield and objectives stay as they are.",
                ));
            }
            Amendment::Stakes { battlefield, objectives, last_turn } => {
                (battle.battlefield, battle.objectives, battle.last_turn) =
                    (battlefield, objectives, last_turn);
                if let Some(fault) =
                    scenario::stakes_faults(&battle.objectives, last_turn, &battle.sides, &battle.map).first()
                {
                    return Err(Error::invalid(fault.replace("last_turn", "last turn")));
                }
            }
            Amendment::LastTurn(Some(last)) if last < game.turn => {
                return Err(Error::invalid(format!(
                    "The game is at turn {}, so the last turn cannot be an earlier one.",
                    game.turn
                )));
            }
            Amendment::LastTurn(last) => battle.last_turn = last,
            Amendment::Heading { name, sides } => {
                game.name = text::one_line(&name);
                for side in &mut battle.sides {
                    *side = sides.iter().find(|amended| amended.id == side.id).unwrap_or(side).clone();
                }
            }
        }
        if let Some(fault) = [
            scenario::naming_faults(&game.name, &battle.sides),
            battle.map.faults().iter().map(Worded::words).collect(),
        ]
        .concat()
        .first()
        {
            return Err(Error::invalid(fault));
        }
        games::save(&mut tx, &game).await?;
        save_amended(&mut tx, &game, &field.battle, &battle).await?;
        games::revise(&mut tx, &game.id).await?;
        Ok(tx.commit().await?)
    }
}
