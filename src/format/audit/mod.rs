//! Checking a finished game's record, one turn at a time.

mod roll;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};

use adjutant_rules::{
    log::subject::Subject,
    model::{clock::Turn, dice::Dice, ids::DispatchId},
    state::dispatch::Identity,
};

use super::{
    record::{Decision, Head, Leaf, Ruled, Secret, Summary},
    seal::Sealed,
};
use crate::secret;

#[derive(Debug, Default)]
pub struct Findings {
    pub rolls: usize,
    /// In words, each with its reasons.
    pub overrides: Vec<String>,
    pub faults: Vec<String>,
}

pub struct Audit<'a> {
    summary: &'a Summary,
    /// None for a wrong secret, which is one fault and not one for every roll.
    dice: Vec<Option<Dice>>,
    rulings: BTreeMap<Subject, Vec<&'a Ruled>>,
    /// Each with the turn in which it left.
    dispatches: BTreeMap<DispatchId, (Turn, Identity)>,
    /// The turn's uses of the aids, each with the moderator's faces that are still to be used.
    aids: BTreeMap<u16, (&'a Ruled, VecDeque<u8>)>,
    /// The last turn that has been checked.
    turn: Turn,
    findings: Findings,
}

impl<'a> Audit<'a> {
    pub fn of(Head { summary, digest, .. }: &'a Head) -> Self {
        let mut faults = Vec::new();
        let mut dice = Vec::new();
        for Secret { secret, hash } in &summary.secrets {
            let is_right = secret::hash(secret) == *hash;
            dice.push(is_right.then(|| Dice::new(secret)));
            faults.extend(
                (!is_right).then(|| format!("The secret is wrong: {secret} does not have the hash {hash}.")),
            );
        }
        if summary.digest() != *digest {
            faults.push(format!(
                "The record no longer has the digest {digest}, with which the game ended. A secret, seal, table, ruling or rewind has been changed or taken out."
            ));
        }
        let mut rulings: BTreeMap<Subject, Vec<&Ruled>> = BTreeMap::new();
        for ruled in &summary.rulings {
            let subject = match &ruled.decision {
                Decision::Roll(on) => on.subject.clone(),
                Decision::BlunderList { dispatch, .. } => Subject::Dispatch(dispatch.clone()),
                Decision::Aid { .. } => continue,
            };
            rulings.entry(subject).or_default().push(ruled);
        }
        let findings = Findings { faults, ..Findings::default() };
        Self { summary, dice, rulings, dispatches: BTreeMap::new(), aids: BTreeMap::new(), turn: 0, findings }
    }

    pub fn check(&mut self, leaf: Leaf) {
        let turn = leaf.turn;
        if turn <= self.turn || turn > self.summary.turns {
            return self
                .findings
                .faults
                .push(format!("Turn {turn} is out of its place, or was never played."));
        }
        self.pass_to(turn - 1);
        self.turn = turn;
        let Some(seal) = self.summary.seals.iter().find(|seal| seal.turn == turn) else {
            return self.fault("it has no seal".to_owned());
        };
        self.check_seal(&leaf, &seal.hash);
        self.dispatches.extend(leaf.dispatches.into_iter().map(|(id, identity)| (id, (turn, identity))));
        let aid = |ruled: &'a Ruled| match &ruled.decision {
            Decision::Aid { number, dice } if ruled.turn == turn => {
                Some((*number, (ruled, dice.clone().into())))
            }
            _ => None,
        };
        self.aids = self.summary.rulings.iter().filter_map(aid).collect();
        let Some(tables) = self.summary.tables.get(seal.tables).filter(|_| seal.secret < self.dice.len())
        else {
            return self.fault("the secret or the tables with which it was played are missing".to_owned());
        };
        for entry in &leaf.entries {
            self.check_entry(entry, seal.secret, tables);
        }
    }

    pub fn finish(mut self) -> Findings {
        self.pass_to(self.summary.turns);
        self.findings
    }

    fn fault(&mut self, words: String) {
        self.findings.faults.push(format!("Turn {}: {words}.", self.turn));
    }

    fn pass_to(&mut self, turn: Turn) {
        match turn - self.turn {
            0 => {}
            1 => self.findings.faults.push(format!("Turn {turn} is missing.")),
            _ => self.findings.faults.push(format!("Turns {} to {turn} are missing.", self.turn + 1)),
        }
    }

    fn check_seal(&mut self, leaf: &Leaf, sealed: &str) {
        let Sealed { hash, index } = Sealed::of(&leaf.entries);
        if hash == sealed {
            return;
        }
        let mut surplus: BTreeMap<&str, i64> = BTreeMap::new();
        index.lines().for_each(|line| *surplus.entry(line).or_default() += 1);
        leaf.index.lines().for_each(|line| *surplus.entry(line).or_default() -= 1);
        let mut names: BTreeMap<&str, i64> = BTreeMap::new();
        for (line, more) in surplus.into_iter().filter(|&(_, more)| more != 0) {
            *names.entry(line.split_once(' ').map_or(line, |(_, name)| name)).or_default() += more;
        }
        if names.is_empty() {
            self.fault(
                "its rolls and events are not those that were sealed when it was published".to_owned(),
            );
        }
        for (name, more) in names {
            let what = if name.contains(' ') { "an event of" } else { "the roll" };
            let fault = match more {
                ..0 => "is missing",
                0 => "has been changed since it was published",
                1.. => "has been added since the turn was published",
            };
            self.fault(format!("{what} {name} {fault}"));
        }
    }
}
