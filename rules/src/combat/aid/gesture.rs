//! The Grand Gesture as an aid, with its effects in three sets of rules.

use super::{AidFault, Bench, Upshot};
use crate::{
    combat::scene::Spectacle,
    log::{
        aid::{Points, RuleSet, Taken},
        remark::{Benefits, Influence, PointsUsed, Remark},
    },
    model::{figures::fight_results::OfficerFate, forces::Piece, ids::ForceId},
};

impl Bench<'_> {
    pub(super) fn gesture(
        &mut self,
        officer: &ForceId,
        unit: &ForceId,
        rule_set: RuleSet,
        taken: Taken,
    ) -> Result<Upshot, AidFault> {
        let (officer, unit) = (self.officer(officer)?, self.unit(unit)?);
        self.require_sides(officer, unit, true)?;
        let (name, hex) = (self.name(officer), self.forces[unit].position.hex);
        if self.forces[officer].position.hex != hex && !self.forces.which_are_troops()[officer] {
            self.forces[officer].position.hex = hex;
            self.note(officer, Remark::GoesTo { unit: self.named(unit), hex });
        }
        let gesture = self.umpire.gesture(self.forces, officer, unit);
        let (before, account) = (self.name(unit), gesture.account.clone());
        self.show(unit, Spectacle::Gesture { officer: name.clone(), before, account });

        // What a dead man gained is no part of his successor.
        if gesture.influence != 0 && gesture.officer != OfficerFate::Killed {
            self.take_influence(officer, gesture.influence, rule_set, taken);
            if gesture.officer == OfficerFate::Wounded {
                self.note(officer, Remark::InfluenceHolds);
            }
        }
        if gesture.morale != 0 {
            let each = self.umpire.rules.morale.each_gesture_point;
            self.note(unit, Remark::Heart { rule_set, points: gesture.morale, each });
        }
        if gesture.lames && self.forces[officer].officer.lame {
            self.note(officer, Remark::Lamed);
        }
        let officer = self.risked(officer, name, gesture.officer);
        Ok(Upshot::Gesture { officer, influence: gesture.influence, morale: gesture.morale })
    }

    fn take_influence(&mut self, officer: Piece, gain: i8, rule_set: RuleSet, taken: Taken) {
        let him = &mut self.forces[officer].officer;
        let influence = match rule_set {
            RuleSet::OnToRichmond => {
                let melee = match taken {
                    Taken::Melee => gain,
                    Taken::Passes => 0,
                    Taken::Split => gain - gain / 2,
                };
                let gain = Benefits { melee, passes: gain - melee };
                him.melee_benefit = him.melee_benefit.saturating_add(gain.melee);
                him.morale_passes = him.morale_passes.saturating_add(gain.passes);
                Influence::OnToRichmond { gain, in_all: self.benefits(officer) }
            }
            RuleSet::FireAndFury => Influence::FireAndFury { gain, in_all: him.influence },
            RuleSet::JohnnyReb => Influence::JohnnyReb { gain, in_all: him.influence },
        };
        self.note(officer, Remark::Influence(influence));
    }

    pub(super) fn use_points(&mut self, id: &ForceId, how: Points) -> Result<Upshot, AidFault> {
        let officer = if how == Points::SpendAPass { self.officer(id)? } else { self.force(id)? };
        let (name, him) = (self.name(officer), &mut self.forces[officer].officer);
        let (melee, passes) = (&mut him.melee_benefit, &mut him.morale_passes);
        let (from, to) = match how {
            Points::SpendAPass if *passes <= 0 => return Err(AidFault::NoPassToSpend(name)),
            Points::MoveToMelee if *passes == 0 => return Err(AidFault::NoPassToMove(name)),
            Points::MoveToPasses if *melee == 0 => return Err(AidFault::NoBenefitToMove(name)),
            Points::SpendAPass => (passes, None),
            Points::MoveToMelee => (passes, Some(melee)),
            Points::MoveToPasses => (melee, Some(passes)),
        };
        let point = from.signum();
        *from -= point;
        if let Some(to) = to {
            *to = to.saturating_add(point);
        }
        let used = PointsUsed { how, left: self.benefits(officer) };
        self.note(officer, Remark::Points(used));
        Ok(Upshot::Points(used))
    }

    fn benefits(&self, officer: Piece) -> Benefits {
        let him = &self.forces[officer].officer;
        Benefits { melee: him.melee_benefit, passes: him.morale_passes }
    }
}
