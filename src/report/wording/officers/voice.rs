//! Each officer's way of putting things.

use adjutant_rules::model::{clock::Moment, forces::Personality, ids::ForceId};
use sha2::{Digest, Sha256};

/// The choice is keyed on who writes and when, so a draft reads the same each time, and the wording tells nothing else.
pub struct Voice {
    key: String,
    temper: Option<Personality>,
}

impl Voice {
    pub fn of(officer: &ForceId, at: Moment, temper: Option<Personality>) -> Self {
        Self { key: format!("{officer}/{}", at.turn), temper }
    }

    pub fn pick<'a>(&self, ways: &[&'a str]) -> &'a str {
        let digest = Sha256::new().chain_update(&self.key).chain_update(ways[0]).finalize();
        ways[usize::from(digest[0]) % ways.len()]
    }

    /// A timid officer and a bold one have words of their own, which each uses more often than not.
    pub fn tempered<'a>(&self, usual: &[&'a str], timid: &'a str, bold: &'a str) -> &'a str {
        match self.temper {
            Some(Personality::Poltroon) => timid,
            Some(Personality::Firebrand) => bold,
            Some(Personality::Cautious) => self.pick(&[timid, timid, self.pick(usual)]),
            Some(Personality::Aggressive) => self.pick(&[bold, bold, self.pick(usual)]),
            Some(Personality::Exceptional) | None => self.pick(usual),
        }
    }
}
