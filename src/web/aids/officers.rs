//! What the manoeuvre roll and the ride to rally ask about officers.

use adjutant_rules::{
    log::aid::Attachment,
    model::{
        forces::{Force, Level},
        map::Hex,
        text::count,
    },
};

use super::{
    Asking, Group,
    figures::{self, Figure},
    questions::group,
    reading::MOST_STOPS,
};
use crate::web::page::Choice;

impl Asking<'_> {
    pub(super) fn leaders(&self, brigade: &Force) -> Vec<Group> {
        let units: Vec<&Force> = self
            .troops()
            .filter(|unit| unit.id == brigade.id || self.forces.is_under(unit, &brigade.id))
            .collect();
        let mut own = self.figures(brigade, &[Figure::Exceptional, Figure::Influence]);
        own.extend(units.iter().flat_map(|unit| self.figures(unit, &[Figure::Markers, Figure::Heart])));
        let above = self
            .forces
            .superiors(brigade)
            .filter(|him| him.level >= Level::Division && !him.position.off_map);
        let leader = |him: &Force| {
            let is_hidden = |hex: Hex| {
                self.ground.as_ref().is_some_and(|ground| !ground.sight.reaches(him.position.hex, hex))
            };
            let nearest = units
                .iter()
                .map(|unit| (is_hidden(unit.position.hex), him.position.hex.distance(unit.position.hex)))
                .min();
            let attachments = [
                (Attachment::Unattached, Choice::new("unattached", "Unattached")),
                (Attachment::ToThisBrigade, Choice::new("to_this_brigade", "Attached to this brigade")),
                (Attachment::Elsewhere, Choice::new("elsewhere", "Attached to another")),
            ];
            let now = Attachment::of(him, brigade, self.forces);
            let usual =
                attachments.iter().find(|(each, _)| *each == now).map(|(_, choice)| choice.value.clone());
            let choices = attachments.map(|(_, choice)| choice).into();
            let mut controls = vec![
                self.select(&format!("post-{}", him.id), "He is", choices, &usual.unwrap_or_default()),
                self.distance(&format!("far-{}", him.id), "Distance", nearest.map(|(_, hexes)| hexes))
                    .hint("Blank if far away."),
            ];
            controls.extend(self.figures(him, &[Figure::Influence, Figure::Exceptional]));
            let is_hidden = nearest.is_some_and(|(is_hidden, _)| is_hidden);
            controls.push(self.check(&format!("hidden-{}", him.id), "Out of its line of sight", is_hidden));
            group(&him.name, controls)
        };
        let legend =
            if self.ground.is_some() { &brigade.name } else { "The brigade, with its worst unit's markers" };
        std::iter::once(group(legend, own)).chain(above.map(leader)).collect()
    }

    /// In a game his ride is laid out to the nearest shaken unit each time.
    pub(super) fn stops(&self, officer: &Force) -> Vec<Group> {
        let his: Vec<&Force> = self.troops().filter(|unit| self.forces.is_under(unit, &officer.id)).collect();
        let leg = |row: usize, hexes: Option<u32>| {
            let label = if row == 1 { "Distance from him" } else { "Distance from the last stop" };
            self.distance(&format!("leg-{row}"), label, hexes)
        };
        if self.ground.is_none() {
            let stop = |(row, unit): (usize, &&Force)| Group {
                is_folded: row > 2 && !self.query.has(&format!("leg-{row}")),
                ..group(
                    &unit.name,
                    std::iter::once(leg(row, None))
                        .chain(self.figures(unit, &[Figure::Stands, Figure::Markers])),
                )
            };
            return (1..=figures::STOPS).zip(&his).map(stop).collect();
        }
        let mut shaken: Vec<&Force> = his.into_iter().filter(|unit| unit.troops.markers > 0).collect();
        let label = |unit: &Force| format!("{} ({})", unit.name, count(unit.troops.markers, "marker"));
        let choices: Vec<Choice> = shaken.iter().map(|unit| Choice::new(&unit.id, label(unit))).collect();
        let (mut here, mut groups) = (officer.position.hex, Vec::new());
        for row in 1..=MOST_STOPS {
            shaken.sort_by_key(|unit| std::cmp::Reverse(unit.position.hex.distance(here)));
            let Some(unit) = shaken.pop() else { break };
            let pick = self.select(&format!("stop-{row}"), "The unit", choices.clone(), unit.id.as_str());
            groups.push(group(
                &format!("Stop {row}"),
                [pick, leg(row, Some(unit.position.hex.distance(here))).hint("Blank to pass it by.")],
            ));
            here = unit.position.hex;
        }
        groups
    }
}
