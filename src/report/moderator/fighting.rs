//! A turn's fighting in a few lines. For the moderator only.

use adjutant_rules::{
    log::{
        event::{Event, Happening},
        roll::RollName,
        test::Test,
    },
    model::{figures::fight_results::Morale, ids::ForceId, side::Side, text::count},
    state::world::World,
};

use super::message_file::Line;

/// Something that stands out, and whom it befell.
pub struct Highlight {
    pub force: ForceId,
    pub name: String,
    pub words: String,
}

#[derive(Default)]
pub struct Fighting {
    pub rolls: usize,
    /// Each side's, in words; empty if nobody lost a man.
    pub losses: Vec<String>,
    pub fallen: Vec<Highlight>,
    pub gestures: Vec<Highlight>,
    pub melees: Vec<Highlight>,
    pub routs: Vec<Highlight>,
}

impl Fighting {
    /// From a turn's events, and the worlds with which it began and ended.
    pub fn of(events: &[Event], [before, after]: [&World; 2], sides: &[Side]) -> Self {
        let lost = |side: &Side| {
            let [before, after] =
                [before, after].map(|world| world.operations.score.lost.get(&side.id).copied().unwrap_or(0));
            after.saturating_sub(before)
        };
        let mut fighting = Self::default();
        if sides.iter().any(|side| lost(side) > 0) {
            fighting.losses = sides.iter().map(|side| format!("{} {}", side.name, lost(side))).collect();
        }
        for event in events.iter().filter(|event| event.what.is_fighting()) {
            let Some(force) = event.subject.force() else { continue };
            fighting.rolls += usize::from(event.roll.is_some());
            let words = Line::of(event, &before.forces).result;
            let (list, words) = match event.roll.as_ref().map(|roll| (roll.step, roll.morale())) {
                Some((_, Some(Morale::Rout))) => (&mut fighting.routs, words),
                Some((RollName::Fight(Test::Gesture, _), _)) => (&mut fighting.gestures, words),
                Some((RollName::Fight(Test::Wound, _), _)) => {
                    (&mut fighting.fallen, format!("Wounded. {words}"))
                }
                None if matches!(event.what, Happening::Melee { .. }) => (&mut fighting.melees, words),
                None if event.what.is_a_death() => (&mut fighting.fallen, format!("Killed. {words}")),
                _ => continue,
            };
            list.push(Highlight { force: force.clone(), name: before.forces.name(force), words });
        }
        fighting
    }

    /// Each kind of highlight that there is, under its heading.
    pub fn highlights(&self) -> impl Iterator<Item = (String, &[Highlight])> {
        let all = [
            ("fallen officer", &self.fallen),
            ("gesture", &self.gestures),
            ("melee", &self.melees),
            ("rout", &self.routs),
        ];
        all.into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(noun, list)| (count(list.len(), noun), list.as_slice()))
    }
}
