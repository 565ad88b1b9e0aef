//! An officer's own part in a fight, in words.

use adjutant_rules::model::{
    figures::fight_results::OfficerFate, forces::Level, ids::ForceId, personal_action::PersonalAction,
};

use crate::report::Desk;

fn troops(desk: &Desk, id: &ForceId) -> String {
    match desk.view.known(id) {
        Some(own) if own.id == desk.view.own.id => "your own men".to_owned(),
        Some(unit) if unit.level == Level::Unit => unit.name.clone(),
        Some(brigade) => format!("the nearest unit under {}", brigade.name),
        None => "your troops".to_owned(),
    }
}

/// How he stands as the turn opens.
pub fn state(desk: &Desk) -> Vec<String> {
    let person = &desk.view.person;
    let attached = |id: &ForceId| {
        let name = desk.view.addressee(id).map_or("your own men", |unit| &unit.name);
        format!("You are attached to {name}, and share its dangers until you leave it or ride a route.")
    };
    let lines = [
        person.wounded_until.map(|back| {
            format!("You are wounded, and will be back at your post in turn {back}. You can still write.")
        }),
        person.is_lame.then(|| "You are lame, and have half your movement.".to_owned()),
        person.rides_with.as_ref().map(attached),
        person.lends_chart.then(|| "Units near you use your morale chart.".to_owned()),
    ];
    lines.into_iter().flatten().collect()
}

/// By this game's own table.
pub fn warning(desk: &Desk) -> String {
    let table = &desk.rules.combat.gestures.table;
    match (0..100).filter(|&roll| table.read(roll).officer == OfficerFate::Killed).count() {
        10 => "A gesture kills one general in ten.".to_owned(),
        killed => format!("Of a hundred generals who make a gesture, it kills {killed}."),
    }
}

/// What he has chosen for the turn, in the order in which it happens.
pub fn in_words(desk: &Desk, resolve: &PersonalAction) -> Vec<String> {
    let lines = [
        resolve.lend_chart.map(|lends| {
            let whose = if lends { "your morale chart" } else { "their own commanders' charts" };
            format!("From this turn, units near you will use {whose}.")
        }),
        resolve.leave.then(|| "You will leave any unit to which you are attached.".to_owned()),
        resolve.gesture.as_ref().map(|id| {
            format!(
                "You will make a Grand Gesture before {}, if you can reach the place. {}",
                troops(desk, id),
                warning(desk)
            )
        }),
        resolve.attach.as_ref().map(|id| {
            format!("You will attach yourself to {}, if you can reach the place.", troops(desk, id))
        }),
        resolve.rally.then(|| {
            "You will ride to rally your shaken units, once the turn's fighting is over.".to_owned()
        }),
    ];
    lines.into_iter().flatten().collect()
}

/// The lines of a mail that he can use in this game; none if he can use none.
pub fn help(desk: &Desk) -> Option<String> {
    let rules = &desk.rules.combat;
    let gesture = format!(
        "Gesture: a unit or brigade of yours (a Grand Gesture before it. {} \"Gesture: none\" takes it back)",
        warning(desk)
    );
    let lines = [
        (
            rules.leaders.in_use,
            "Attach: a unit or brigade of yours (you go with it, and share its dangers; \"Attach: none\" to leave it)",
        ),
        (rules.bound.in_use, "Rally (you ride among your shaken units; \"Rally: no\" takes it back)"),
        (rules.gestures.in_use, gesture.as_str()),
        (
            rules.morale.in_use && desk.view.is_chief(),
            "Lend my chart, or Keep my chart (whether units near you use your morale chart)",
        ),
    ];
    let lines: Vec<&str> =
        lines.into_iter().filter_map(|(is_offered, line)| is_offered.then_some(line)).collect();
    (!lines.is_empty()).then(|| {
        format!(
            "For your own part in a fight, put any of these before your first dispatch:\n  {}",
            lines.join("\n  ")
        )
    })
}
