//! Fighting as a witness would tell it: in prose, and with no dice.

use std::collections::BTreeMap;

use adjutant_rules::{
    battlefield::scenes::{Seen, Whereabouts, Witnessed},
    combat::scene::{Behaviour, Spectacle},
    model::text,
};

use super::{Worded, incidents::fate_of};

/// More than these would be no short account.
const MOST_TOLD: usize = 8;
const MOST_PLACES: usize = 3;

/// The gravest sights come first. Like things are told once, with their places.
impl Worded for Witnessed {
    fn words(&self) -> String {
        let mut told: BTreeMap<(u8, bool, String), Vec<String>> = BTreeMap::new();
        for seen in &self.0 {
            let places = told.entry((rank(&seen.sight), seen.is_ours, what(seen))).or_default();
            let place = (!seen.sight.names_somebody()).then(|| seen.place.words());
            places.extend(place.filter(|place| !places.contains(place) && places.len() < MOST_PLACES));
        }
        let sentence = |((_, _, what), places): (_, Vec<String>)| {
            if places.is_empty() { what } else { format!("{what} {}.", text::listed(&places)) }
        };
        told.into_iter().take(MOST_TOLD).map(sentence).collect::<Vec<String>>().join(" ")
    }
}

fn rank(sight: &Spectacle) -> u8 {
    match sight {
        Spectacle::Gesture { .. } => 0,
        Spectacle::Falls { .. } => 1,
        Spectacle::IsDestroyed => 2,
        Spectacle::Carries => 3,
        Spectacle::IsRepulsed => 4,
        Spectacle::Routs => 5,
        Spectacle::UnderFire => 6,
        Spectacle::Behaves { .. } => 7,
    }
}

/// A whole sentence if it names somebody, and otherwise one that its places will end.
fn what(seen: &Seen) -> String {
    let either = |ours: &str, theirs: &str| if seen.is_ours { ours } else { theirs }.to_owned();
    match &seen.sight {
        Spectacle::Gesture { officer, before, account } => {
            format!("{officer} goes out before {before}. {account}")
        }
        Spectacle::Falls { officer, fate } => fate_of(officer, *fate),
        Spectacle::IsDestroyed => {
            either("A unit of ours is cut to pieces", "A unit of the enemy's is cut to pieces")
        }
        Spectacle::Carries => {
            either("Our men charge and drive the enemy", "The enemy charges and drives our men")
        }
        Spectacle::IsRepulsed => either("A charge of ours is thrown back", "An enemy charge is thrown back"),
        Spectacle::Routs => either("Some of our men break and run", "Some of the enemy break and run"),
        Spectacle::UnderFire => either("Our men are under fire", "The enemy is under our fire"),
        Spectacle::Behaves { name, how } => format!("{name} {}.", how.words()),
    }
}

impl Worded for Whereabouts {
    fn words(&self) -> String {
        match self {
            Self::CloseBy => "close by you".to_owned(),
            Self::Near(landmark) => format!("near {}", landmark.in_a_sentence()),
            Self::Towards(bearing) => format!("to the {bearing}"),
        }
    }
}

/// To follow a name.
impl Worded for Behaviour {
    fn words(&self) -> String {
        let words = match self {
            Self::HangsBack => "hangs back",
            Self::FallsBack => "falls back in disorder",
            Self::Halts => "halts",
            Self::FormsLine => "halts and forms line",
            Self::Wavers => "wavers",
            Self::Advances => "makes for the enemy",
            Self::KeepsSteady => "keeps steady",
            Self::StopsRunning => "stops running, but is still disrupted",
            Self::RegainsOrder => "is in good order again",
            Self::Rallies => "rides among his men to rally them",
            Self::Crosses(passage) => return passage.words(),
        };
        words.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use adjutant_rules::model::{figures::fight_results::OfficerFate, map::Compass};

    use super::*;

    #[test]
    fn a_witness_tells_the_gravest_first_and_like_things_once() {
        let seen = |sight, is_ours, place| Seen { sight, is_ours, place };
        let witnessed = Witnessed(vec![
            seen(Spectacle::Carries, true, Whereabouts::CloseBy),
            seen(Spectacle::Carries, true, Whereabouts::CloseBy),
            seen(Spectacle::IsDestroyed, false, Whereabouts::CloseBy),
            seen(Spectacle::Carries, true, Whereabouts::Towards(Compass::South)),
            seen(
                Spectacle::Falls { officer: "D".to_owned(), fate: OfficerFate::Killed },
                true,
                Whereabouts::CloseBy,
            ),
        ]);
        let account = "D is killed. A unit of the enemy's is cut to pieces close by you. \
                       Our men charge and drive the enemy close by you and to the south.";
        assert_eq!(witnessed.words(), account);
    }
}
