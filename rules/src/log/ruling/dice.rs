//! The moderator's own dice, as he types them.

use std::ops::RangeInclusive;

use crate::{
    log::roll::RollName,
    model::dice::{Die, Faces},
};

/// How many dice a roll throws.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Throw {
    One(Die),
    /// Of six sides.
    Two,
    Handful(Die),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DiceFault {
    /// Some read two noughts as 100 and the best of rolls, but the tables have them as the worst.
    Hundred,
    NotAFace(String),
    Misfit(Throw),
    TypedMisfit {
        typed: String,
        wanted: Throw,
    },
}

impl Throw {
    fn of(roll: RollName) -> Self {
        match roll {
            RollName::Fight(test, _) if test.is_a_handful() => Self::Handful(test.die()),
            RollName::Fight(test, _) => Self::One(test.die()),
            _ => Self::Two,
        }
    }

    pub fn die(self) -> Die {
        match self {
            Self::One(die) | Self::Handful(die) => die,
            Self::Two => Die::SIX,
        }
    }

    fn counts(self) -> RangeInclusive<usize> {
        match self {
            Self::One(_) => 1..=1,
            Self::Two => 2..=2,
            Self::Handful(_) => 1..=200,
        }
    }

    fn can_show(self, faces: &[u8]) -> bool {
        self.counts().contains(&faces.len()) && faces.iter().all(|&face| self.die().shows(face))
    }
}

fn plain(face: u8) -> Result<u8, DiceFault> {
    if face == 100 { Err(DiceFault::Hundred) } else { Ok(face) }
}

/// The faces of one roll: "34" is two six-sided dice or one d100, and a d10's 0 is its 10.
pub fn read(typed: &str, roll: RollName) -> Result<Faces, DiceFault> {
    let numbers = typed.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty());
    let wanted = Throw::of(roll);
    let faces: Vec<u8> = match wanted {
        Throw::One(die) | Throw::Handful(die) => {
            let face = |number: &str| plain(number.parse().unwrap_or(u8::MAX)).map(|face| die.face(face));
            numbers.map(face).collect::<Result<_, _>>()?
        }
        Throw::Two => numbers.flat_map(str::bytes).map(|digit| digit - b'0').collect(),
    };
    if !wanted.can_show(&faces) {
        return Err(DiceFault::TypedMisfit { typed: typed.to_owned(), wanted });
    }
    Ok(faces.into())
}

/// Faces for whatever rolls an aid comes to: "7 0 34".
pub fn read_for_an_aid(typed: &str) -> Result<Vec<u8>, DiceFault> {
    let face = |word: &str| match word.parse() {
        Ok(face @ 0..=100) => plain(face),
        _ => Err(DiceFault::NotAFace(word.to_owned())),
    };
    typed.split([' ', ',', ';', '.']).filter(|word| !word.is_empty()).map(face).collect()
}

pub(super) fn check(faces: &Faces, roll: RollName) -> Result<(), DiceFault> {
    let wanted = Throw::of(roll);
    wanted.can_show(faces).then_some(()).ok_or(DiceFault::Misfit(wanted))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_faces_are_read_for_an_aid() {
        assert_eq!(read_for_an_aid("00, 07 10"), Ok(vec![0, 7, 10]));
        assert!(read_for_an_aid("-3").is_err() && read_for_an_aid("101").is_err());
    }
}
