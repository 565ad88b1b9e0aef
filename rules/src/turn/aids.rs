//! The moderator's uses of the aids, which are played among his other entries in review.

use super::Play;
use crate::log::aid::Use;

impl Play<'_> {
    pub(super) fn use_aid(&mut self, used: &Use) -> Result<(), String> {
        let finding = used.play(&mut self.next.forces, self.inputs.setting(self.now));
        self.findings.insert(used.number, finding.clone());
        let finding = finding?;
        self.log.extend(finding.log);
        self.scenes.extend(finding.scenes);
        for (side, men) in finding.lost {
            let lost = self.next.operations.score.lost.entry(side).or_default();
            *lost = lost.saturating_add(men);
        }
        Ok(())
    }
}
