//! The rules of conduct as lines of the action sheet.

use adjutant_rules::{
    battlefield::conduct::Cue,
    model::{figures::Rules, forces::Roster, text::count},
};

pub fn in_words(cue: &Cue, forces: &Roster, rules: &Rules) -> String {
    match cue {
        Cue::MovesWhole => "Rules 1 and 3: the order moves all its parts, except those detached or told to stay.".to_owned(),
        Cue::OutOfRange => format!("Rule 2: beyond command range, it has {}% of its movement.", rules.field.out_of_range_percent),
        Cue::StaysAway => "Rules 4, 7 and 10: detached, it stays away until it is ordered back.".to_owned(),
        Cue::Attached => "Rule 5: attached to another command, it is worse off in command checks.".to_owned(),
        Cue::Returns(home) if home.within == 0 => format!("Rule {}: it goes with its general, to {}, keeping out of woods.", home.rule, home.hex),
        Cue::Returns(home) => format!("Rule {}: it makes its own way back to within {} of {}.", home.rule, count(home.within, "hex"), home.hex),
        Cue::Skirmishers => "Rule 12: its view is blocked, so it has skirmishers out until it closes with the enemy.".to_owned(),
        Cue::KeepsOutOfZones => "Rule 14: disrupted, it enters no enemy zone of control.".to_owned(),
        Cue::StaysEngaged => "Rule 14: disrupted and next to the enemy, it stays.".to_owned(),
        Cue::FallsBackWorn => "Rule 14: disrupted and highly fatigued, it falls back.".to_owned(),
        Cue::RelievedBy(fresh) => format!("Rule 15: {} relieves it.", forces.name(fresh)),
        Cue::LimbersUp => "Rule 16: enemy infantry could reach it and none of its own covers it, so it limbers up and leaves.".to_owned(),
        Cue::HoldsAtAllCosts => "Rule 17: enemy infantry could reach it, but it holds at all costs.".to_owned(),
    }
}
