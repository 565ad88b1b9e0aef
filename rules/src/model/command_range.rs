//! Whether a force is within its commander's reach.

use super::{
    clock::Turn,
    figures::CommandRules,
    forces::{CommandState, Force, Roster},
};

impl Roster {
    pub fn command_state(&self, force: &Force, rules: &CommandRules, turn: Turn) -> CommandState {
        if let Some(by_hand) = force.chain.command_state {
            return by_hand;
        }
        let Some(commander) = force.superior().and_then(|id| self.get(id)) else {
            return CommandState::Neither;
        };
        let in_range =
            force.position.hex.distance(commander.position.hex) <= rules.range.of(commander.level).into();
        if !in_range
            || commander.position.off_map
            || commander.is_leaderless(turn)
            || force.is_leaderless(turn)
        {
            CommandState::Detached
        } else if force.chain.attached_to.is_some() && !rules.attached_can_be_in_command {
            CommandState::Neither
        } else {
            CommandState::InCommand
        }
    }
}
