//! The Grand Gesture as an aid, with its effects in three sets of rules.

use super::Bench;
use crate::{
    combat::scene::Spectacle,
    log::aid::{Points, RuleSet, Taken},
    model::{figures::fight_results::OfficerFate, forces::Piece, ids::ForceId},
};

impl Bench<'_> {
    pub(super) fn gesture(
        &mut self,
        officer: &ForceId,
        unit: &ForceId,
        rule_set: RuleSet,
        taken: Taken,
    ) -> Result<String, String> {
        let (officer, unit) = (self.officer(officer)?, self.unit(unit)?);
        self.require_sides(officer, unit, true)?;
        let (name, hex) = (self.name(officer), self.forces[unit].position.hex);
        if self.forces[officer].position.hex != hex && !self.forces.which_are_troops()[officer] {
            self.forces[officer].position.hex = hex;
            self.note(officer, format!("He joins {} in hex {hex}.", self.name(unit)));
        }
        let gesture = self.umpire.gesture(self.forces, officer, unit);
        let seen = format!("{name} goes out before {}. {}", self.name(unit), gesture.account);
        self.show(unit, Spectacle::Gesture(seen));

        // What a dead man gained is no part of his successor.
        if gesture.influence != 0 && gesture.officer != OfficerFate::Killed {
            self.spell_out_influence(officer, gesture.influence, rule_set, taken);
            if gesture.officer == OfficerFate::Wounded {
                self.note(
                    officer,
                    "His influence holds for the rest of this turn, and again once he is back.",
                );
            }
        }
        if gesture.morale != 0 {
            let (points, each) =
                (i32::from(gesture.morale), i32::from(self.umpire.rules.morale.each_gesture_point));
            let effect = match rule_set {
                RuleSet::OnToRichmond => {
                    format!("On To Richmond: {:+} on its morale rolls and {points:+} in melee", points * each)
                }
                RuleSet::FireAndFury => {
                    format!("Fire and Fury: {points:+} on its manoeuvre and charge rolls")
                }
                RuleSet::JohnnyReb => format!("Johnny Reb: {:+} on all its morale rolls", -points),
            };
            self.note(unit, format!("{effect}, for this turn and the next."));
        }
        if gesture.lames && self.forces[officer].officer.lame {
            self.note(officer, "As an optional extra, he has half his movement from now on.");
        }
        let [influence, morale] = [gesture.influence, gesture.morale].map(signed);
        Ok(format!(
            "{name} is {}.{} Influence {influence}, morale {morale}.",
            gesture.officer,
            self.absence(officer)
        ))
    }

    fn spell_out_influence(&mut self, officer: Piece, points: i8, rule_set: RuleSet, taken: Taken) {
        let him = &mut self.forces[officer];
        let (gain, in_all) = (i32::from(points), i32::from(him.officer.influence));
        let effect = match rule_set {
            RuleSet::OnToRichmond => {
                let melee = match taken {
                    Taken::Melee => points,
                    Taken::Passes => 0,
                    Taken::Split => points - points / 2,
                };
                him.officer.melee_benefit = him.officer.melee_benefit.saturating_add(melee);
                him.officer.morale_passes = him.officer.morale_passes.saturating_add(points - melee);
                format!(
                    "On To Richmond: {} on his melee benefit, attacking and defending, and {} on his morale passes. {}",
                    signed(melee),
                    signed(points - melee),
                    self.points_of(officer)
                )
            }
            RuleSet::FireAndFury => {
                format!("Fire and Fury: {gain:+} on his charge modifier. His gestures now give {in_all:+}.")
            }
            RuleSet::JohnnyReb => format!(
                "Johnny Reb: {:+} on his modifier to a regiment's basic morale point. His gestures now give {:+}.",
                -gain, -in_all
            ),
        };
        self.note(officer, effect);
    }

    pub(super) fn use_points(&mut self, id: &ForceId, deed: Points) -> Result<String, String> {
        let officer = if deed == Points::SpendAPass { self.officer(id)? } else { self.force(id)? };
        let him = &mut self.forces[officer];
        let (from, to, lack) = match deed {
            Points::SpendAPass if him.officer.morale_passes > 0 => (&mut him.officer.morale_passes, None, ""),
            Points::SpendAPass => return Err(format!("{} has no morale pass to spend", him.name)),
            Points::MoveToPasses => {
                (&mut him.officer.melee_benefit, Some(&mut him.officer.morale_passes), "melee benefit")
            }
            Points::MoveToMelee => {
                (&mut him.officer.morale_passes, Some(&mut him.officer.melee_benefit), "morale passes")
            }
        };
        let point = from.signum();
        if point == 0 {
            return Err(format!("{} has no point of {lack} to move", him.name));
        }
        *from -= point;
        let done = to.map_or("He spends a pass, and one morale test is waived.", |to| {
            *to = to.saturating_add(point);
            "He takes a point the other way."
        });
        let upshot = format!("{done} {}", self.points_of(officer));
        self.note(officer, upshot.clone());
        Ok(upshot)
    }

    fn points_of(&self, officer: Piece) -> String {
        let him = &self.forces[officer];
        format!(
            "His melee benefit is now {}, and his passes stand at {}.",
            signed(him.officer.melee_benefit),
            him.officer.morale_passes
        )
    }
}

fn signed(points: i8) -> String {
    if points == 0 { "0".to_owned() } else { format!("{points:+}") }
}
