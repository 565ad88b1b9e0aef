//! One roll, thrown again and held against its event, its table and the rulings on it.

use adjutant_rules::{
    log::{
        aid::ROLLS_TO_A_USE,
        event::Happening,
        modifier::Cause,
        roll::{Roll, RollName},
        ruling::Overrule,
        subject::Subject,
        tables::{Rows, Tables},
    },
    model::{dice::Faces, figures::modified},
};

use super::Audit;
use crate::format::record::{Decision, Entry, Ruled};

/// All that the moderator has put in place of the server's part in one roll.
#[derive(Default)]
struct Behind<'a> {
    overrule: Overrule,
    list: Option<&'a Rows>,
    has_own_faces: bool,
    reasons: Vec<&'a str>,
}

fn total(step: RollName, dice: &Faces, modifier: i32) -> u8 {
    match step {
        RollName::Fight(..) => i32::from(dice.sum()).saturating_add(modifier).clamp(0, 99) as u8,
        _ => modified(dice.sum(), modifier),
    }
}

/// A ruling has the result as it was typed: "on time" for `on_time`, or "07" for 7.
fn is_same_result(typed: &str, result: &str) -> bool {
    let plain = |word: &str| word.parse::<u8>().map_or_else(|_| word.to_owned(), |number| number.to_string());
    let words = |text: &str| text.replace('_', " ").split_whitespace().map(plain).collect::<Vec<_>>();
    words(typed) == words(result)
}

fn quoted(result: &str) -> String {
    format!("\"{}\"", result.replace('_', " "))
}

fn fits(what: &Happening, roll: Option<&Roll>) -> bool {
    let Some(Roll { step, result, .. }) = roll else {
        return !matches!(
            what,
            Happening::Lost { .. }
                | Happening::Implementation { .. }
                | Happening::Execution { .. }
                | Happening::Blunder { .. }
                | Happening::Initiative { .. }
                | Happening::Reaction { .. }
                | Happening::FirstMove { .. }
                | Happening::WrongRoad { .. }
        );
    };
    match (what, *step) {
        (Happening::Lost { .. }, step) => step.is_ride() && result == "lost",
        (Happening::Ride { step: ride, .. }, step) => step == *ride || step == ride.loss(),
        (Happening::Implementation { result: told, .. }, RollName::Implementation) => {
            result.replace("eager", "as_written").starts_with(&told.to_string())
        }
        (Happening::Execution { result: told, .. }, RollName::Execution) => told.to_string() == *result,
        (Happening::Blunder { mistake: told }, RollName::Blunder(_))
        | (Happening::Reaction { reaction: told }, RollName::Reaction) => told == result,
        (Happening::Initiative { taken, .. }, RollName::Initiative)
        | (Happening::WrongRoad { noticed: taken }, RollName::Notice) => *taken == (result == "taken"),
        (Happening::FirstMove { total }, RollName::FirstMove) => total.to_string() == *result,
        (Happening::Fight { .. } | Happening::FightInWords { .. }, RollName::Fight(..)) => true,
        _ => false,
    }
}

impl<'a> Audit<'a> {
    pub(super) fn check_entry(&mut self, entry: &Entry, secret: usize, tables: &Tables) {
        let (subject, what, roll) = (&entry.subject, &*entry.what, entry.roll.as_deref());
        match (roll, what) {
            (Some(roll), _) => {
                self.findings.rolls += 1;
                if let Err(why) = self.check_roll(entry, roll, secret, tables) {
                    self.fault(format!("the roll {} {why}", roll.key));
                }
            }
            (None, Happening::Retimed { step, arrives }) => {
                let (key, behind) =
                    (self.key(subject, *step).unwrap_or_default(), self.behind(subject, *step));
                if behind.overrule.arrives.is_none() {
                    return self.fault(format!("the arrival of {key} was moved with no ruling behind it"));
                }
                self.list(&key, format!("the courier now arrives in turn {}", arrives.turn), &behind);
            }
            (None, _) if !fits(what, None) => {
                let name = match subject {
                    Subject::Dispatch(id) => format!("dispatch {id}"),
                    Subject::Force(id) => format!("force {id}"),
                };
                self.fault(format!("an event of {name} has lost its roll"));
            }
            (None, _) => {}
        }
    }

    fn check_roll(
        &mut self,
        entry: &Entry,
        roll: &Roll,
        secret: usize,
        tables: &Tables,
    ) -> Result<(), String> {
        let Roll { step, key, dice, original_dice, result, .. } = roll;
        let mut behind = self.behind(&entry.subject, *step);
        let thrown = self.thrown(roll, &mut behind);
        match self.key(&entry.subject, *step) {
            Some(due) if due == *key => {}
            Some(due) => return Err(format!("has a key that does not fit its event, which has {due}")),
            None => return Err("belongs to no dispatch of the record".to_owned()),
        }
        if let Some(server) = &self.dice[secret] {
            let due: Faces = match *step {
                RollName::Fight(test, _) => {
                    let count = if test.is_a_handful() { original_dice.len() } else { 1 };
                    server.throw_some(key, test.die(), count).into()
                }
                _ => server.throw(key),
            };
            if due != *original_dice {
                return Err(format!("shows {original_dice}, but the secret gives {due}"));
            }
        }

        let sum = |with_his: bool| {
            let counted = roll.modifiers.0.iter().filter(|one| with_his || one.cause != Cause::Moderator);
            counted.fold(0, |sum: i32, modifier| sum.saturating_add(modifier.value))
        };
        let Behind { overrule, list, .. } = &behind;
        let is_ruled = *overrule != Overrule::default() || thrown != *original_dice;
        if dice != overrule.dice.as_ref().unwrap_or(&thrown) {
            return Err(format!(
                "shows {dice} in place of the server's {original_dice}, with no ruling behind that"
            ));
        }
        if sum(true) != overrule.modifier.map_or(sum(false), i32::from) {
            return Err("has a modifier by the moderator with no ruling behind it".to_owned());
        }
        if roll.original_result.is_some() != is_ruled {
            let fault = if is_ruled {
                "does not show the ruling on it"
            } else {
                "is overruled with no ruling behind it"
            };
            return Err(fault.to_owned());
        }
        let due = total(*step, dice, sum(true));
        if roll.total != due {
            return Err(format!("has a total of {}, but its dice and modifiers make {due}", roll.total));
        }
        let gives = |dice: &Faces, total: u8, result: &str| {
            list.map_or_else(|| tables.give(*step, dice, total, result), |list| list.read(total) == result)
        };
        if !overrule
            .result
            .as_ref()
            .map_or_else(|| gives(dice, due, result), |ruled| is_same_result(ruled, result))
        {
            return Err(format!(
                "has the result {}, which neither its table nor a ruling gives",
                quoted(result)
            ));
        }
        let first_total = total(*step, original_dice, sum(false));
        if let Some(first) =
            roll.original_result.as_ref().filter(|first| !gives(original_dice, first_total, first))
        {
            return Err(format!(
                "had the result {} before its ruling, which its table does not give",
                quoted(first)
            ));
        }
        if !fits(&entry.what, Some(roll)) {
            return Err("does not fit what its event says".to_owned());
        }

        let changes = [
            (overrule.dice.is_some() || behind.has_own_faces).then(|| format!("dice {dice}")),
            overrule.modifier.map(|modifier| format!("modifiers {modifier:+} in place of {:+}", sum(false))),
            overrule.distance.map(|distance| format!("a distance of {distance}")),
            overrule.result.as_ref().map(|_| "the result".to_owned()),
            overrule.arrives.map(|turn| format!("arrival in turn {turn}")),
            list.map(|_| "his own list of mistakes".to_owned()),
        ];
        let changes: Vec<String> = changes.into_iter().flatten().collect();
        if !changes.is_empty() {
            let (first, result) = (quoted(roll.original_result.as_ref().unwrap_or(result)), quoted(result));
            let words = format!(
                "the server threw {original_dice} for {first}; the moderator gave {}, for {result}",
                changes.join(", ")
            );
            self.list(key, words, &behind);
        }
        Ok(())
    }

    fn list(&mut self, key: &str, words: String, behind: &Behind<'_>) {
        let reasons = match &behind.reasons[..] {
            [] => "No reason was given.".to_owned(),
            reasons => format!("Reason: {}", reasons.join(" / ")),
        };
        self.findings.overrides.push(format!("Turn {}, {key}: {words}. {reasons}", self.turn));
    }

    fn key(&self, subject: &Subject, step: RollName) -> Option<String> {
        match subject {
            Subject::Dispatch(id) => self.dispatches.get(id).map(|(_, identity)| identity.key(step)),
            Subject::Force(id) => Some(format!("{step}/{}/{id}", self.turn)),
        }
    }

    /// A ruling on a dispatch follows it from the turn in which it left. Any other holds for its own turn.
    fn behind(&self, subject: &Subject, rolled: RollName) -> Behind<'a> {
        let left =
            subject.dispatch().and_then(|id| self.dispatches.get(id)).map_or(self.turn, |(turn, _)| *turn);
        let holds = |ruled: &&&Ruled| (left..=self.turn).contains(&ruled.turn);
        let mut behind = Behind::default();
        for ruled in self.rulings.get(subject).into_iter().flatten().filter(holds) {
            match &ruled.decision {
                Decision::Roll(on) if on.step == rolled => behind.overrule.then(&on.with),
                Decision::BlunderList { number, list, .. } if RollName::Blunder(*number) == rolled => {
                    behind.list = Some(list);
                }
                _ => continue,
            }
            behind.reasons.extend(ruled.reason.as_deref());
        }
        behind
    }

    /// The server's dice, or in an aid the moderator's own for as long as they last.
    fn thrown(&mut self, roll: &Roll, behind: &mut Behind<'a>) -> Faces {
        let mut faces = roll.original_dice.to_vec();
        if let RollName::Fight(test, number) = roll.step
            && let Some((ruled, own)) = self.aids.get_mut(&(number.saturating_sub(1) / ROLLS_TO_A_USE))
        {
            behind.has_own_faces = !own.is_empty() && !faces.is_empty();
            behind.reasons.extend(ruled.reason.as_deref());
            for face in &mut faces {
                let own = own.pop_front().map(|own| test.die().face(own));
                *face = own.filter(|&own| test.die().shows(own)).unwrap_or(*face);
            }
        }
        faces.into()
    }
}
