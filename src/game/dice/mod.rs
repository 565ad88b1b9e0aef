//! Dice that are keyed, not drawn: each throw depends only on the game's secret and on what it is
//! for, so that no ruling, rewind or hidden event can shift another roll.

mod roll;

use hmac::{Hmac, KeyInit, Mac};
pub use roll::{Faces, Modifiers, Roll, Step};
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

    pub fn throw(&self, key: &str) -> Faces {
        // 128 bits leave no measurable bias in a remainder of 36.
        let throw = self.digest("roll", key)[..16]
            .iter()
            .fold(0, |rest, &byte| (rest * 256 + u32::from(byte)) % 36) as u8;
        Faces::of_throw(throw)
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
        assert_eq!(throws.map(|key| <[u8; 2]>::from(dice.throw(key))), [[6, 3], [1, 1], [5, 2]]);
    }

    #[test]
    fn every_throw_is_about_as_likely() {
        let dice = Dice::new("secret");
        let mut counts = [[0; 6]; 6];
        for key in 0..7200 {
            let [first, second] = dice.throw(&key.to_string()).into();
            counts[usize::from(first) - 1][usize::from(second) - 1] += 1;
        }
        assert!(counts.as_flattened().iter().all(|count| (150..250).contains(count)), "{counts:?}");
    }
}
