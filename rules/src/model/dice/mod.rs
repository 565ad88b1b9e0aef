//! Dice that are keyed, not drawn: each throw depends only on the game's secret and on what it is
//! for, so that no ruling, rewind or hidden event can shift another roll.

mod die;
mod faces;

pub use die::Die;
pub use faces::Faces;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::ids::DispatchId;

pub struct Dice(Hmac<Sha256>);

impl Dice {
    pub fn new(secret: &str) -> Self {
        Self(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length"))
    }

    fn digest(&self, purpose: &str, key: &str) -> [u8; 32] {
        self.0
            .clone()
            .chain_update(purpose)
            .chain_update("/")
            .chain_update(key)
            .finalize()
            .into_bytes()
            .into()
    }

    /// 128 bits leave no measurable bias in so small a remainder.
    fn below(&self, limit: u8, key: &str) -> u8 {
        self.digest("roll", key)[..16]
            .iter()
            .fold(0, |rest, &byte| (rest * 256 + u32::from(byte)) % u32::from(limit)) as u8
    }

    /// Two six-sided dice.
    pub fn throw(&self, key: &str) -> Faces {
        let throw = self.below(36, key);
        vec![throw / 6 + 1, throw % 6 + 1].into()
    }

    /// One of a few things, each as likely as the next.
    pub fn choose<'a, T>(&self, key: &str, things: &'a [T]) -> Option<&'a T> {
        things.get(usize::from(self.below(u8::try_from(things.len()).unwrap_or(u8::MAX).max(1), key)))
    }

    /// Each die has a key of its own, so that one more leaves the others as they were.
    pub fn throw_some(&self, key: &str, die: Die, count: usize) -> Vec<u8> {
        (1..=count).map(|number| die.low + self.below(die.sides(), &format!("{key}/{number}"))).collect()
    }

    /// An id for something that the turn itself writes: the same in every draft, and unguessable.
    pub fn id(&self, key: &str) -> DispatchId {
        hex::encode(&self.digest("id", key)[..10]).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Games outlive releases, so these must never change.
    #[test]
    fn known_keys_give_known_dice() {
        let dice = Dice::new("secret");
        let throws =
            ["courier-1/1/palmer/cruft/1", "implementation/1/palmer/cruft/1", "execution/1/palmer/cruft/1"];
        assert_eq!(throws.map(|key| dice.throw(key).to_vec()), [[6, 3], [1, 1], [5, 2]]);
    }

    #[test]
    fn every_throw_is_about_as_likely() {
        let dice = Dice::new("secret");
        let mut counts = [[0; 6]; 6];
        for key in 0..7200 {
            let [first, second] = dice.throw(&key.to_string())[..] else { panic!("two dice") };
            counts[usize::from(first) - 1][usize::from(second) - 1] += 1;
        }
        assert!(counts.as_flattened().iter().all(|count| (150..250).contains(count)), "{counts:?}");
    }
}
