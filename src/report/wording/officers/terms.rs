//! Names, numbers and places, as an officer gives them.

use adjutant_rules::{
    model::{
        forces::Level,
        map::{Hex, Landmark, Map},
        text,
    },
    reports::Named,
    state::news::Prize,
};

pub use crate::report::wording::steps::sentence;

/// Beyond so many hexes a landmark is no guide.
const NEAR: u32 = 4;
/// A name that ends so is that of troops, and not of a man.
const FORMATIONS: [&str; 14] = [
    "Army",
    "Wing",
    "Centre",
    "Center",
    "Corps",
    "Division",
    "Brigade",
    "Regiment",
    "Battalion",
    "Battery",
    "Cavalry",
    "Infantry",
    "Artillery",
    "Reserve",
];
const HEIGHTS: [&str; 6] = ["hill", "ridge", "knoll", "heights", "top", "mountain"];

/// "Kirk's Brigade", "the Right Wing", "the 34th Illinois".
pub fn troops(Named { name, title, level }: &Named) -> String {
    let called = text::one_line(title.as_ref().unwrap_or(name));
    let is_of_troops = title.is_some()
        || called.starts_with(|first: char| first.is_ascii_digit())
        || FORMATIONS.contains(&text::last_word(&called));
    match called.strip_prefix("The ").or(called.strip_prefix("the ")) {
        Some(rest) => format!("the {rest}"),
        None if called.contains(['\'', '’']) || called.starts_with("Battery ") => called,
        None if is_of_troops => format!("the {called}"),
        None if *level == Level::Unit => called,
        None => format!("{called}'s {level}"),
    }
}

/// With its officer, if the title does not name him.
pub fn troops_and_officer(named: &Named) -> String {
    let (troops, surname) = (troops(named), text::last_word(&named.name));
    if troops.contains(surname) { troops } else { format!("{troops} under {}", text::one_line(&named.name)) }
}

pub fn all_troops(all: &[Named]) -> String {
    text::listed(&all.iter().map(troops).collect::<Vec<_>>())
}

/// "4,150". It is never out by more than a twentieth.
pub fn round(men: u32) -> String {
    let step: u64 = match men {
        ..100 => 1,
        100..1000 => 10,
        1000..10_000 => 50,
        _ => 100,
    };
    let digits = ((u64::from(men) + step / 2) / step * step).to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "4,150 men and 12 guns". None, if there are neither.
pub fn men_and_guns(men: u32, guns: u32) -> Option<String> {
    let men = (men > 0).then(|| if men == 1 { "1 man".to_owned() } else { format!("{} men", round(men)) });
    let both: Vec<String> = men.into_iter().chain((guns > 0).then(|| text::count(guns, "gun"))).collect();
    (!both.is_empty()).then(|| text::listed(&both))
}

/// "two", or "14".
pub fn so_many(number: usize) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    words.get(number).map_or_else(|| number.to_string(), |word| (*word).to_owned())
}

/// Exactly enough to find him by: "500 yards west of Round Forest".
pub fn place(hex: Hex, map: &Map) -> String {
    map.describe(hex).unwrap_or_else(|| "far from any landmark".to_owned())
}

/// The landmark that a hex is at, in or near, with that word.
pub fn by_a_landmark(hex: Hex, map: &Map) -> Option<(&'static str, String)> {
    let outside =
        |landmark: &Landmark| landmark.hex.distance(hex).saturating_sub(landmark.radius.unwrap_or(0).into());
    let near = map.landmarks.iter().filter(|landmark| outside(landmark) <= NEAR);
    let landmark = near.min_by_key(|landmark| (outside(landmark).max(1), landmark.hex.distance(hex)))?;
    let is_high = HEIGHTS.iter().any(|word| landmark.name.to_lowercase().ends_with(word));
    let word = match outside(landmark) {
        0 if landmark.radius.is_some() && is_high => "on",
        0 if landmark.radius > Some(1) => "in",
        0 | 1 => "at",
        _ => "near",
    };
    Some((word, landmark.in_a_sentence()))
}

/// "in the cedars", or failing a landmark, the fuller form.
pub fn ground(hex: Hex, map: &Map) -> String {
    by_a_landmark(hex, map).map_or_else(|| place(hex, map), |(word, name)| format!("{word} {name}"))
}

pub fn prize(Prize { name, hex }: &Prize, map: &Map) -> String {
    match name {
        Some(name) => text::in_a_sentence(&text::one_line(name)),
        None => format!("the ground {}", ground(*hex, map)),
    }
}

pub(super) fn capitalised(words: &str) -> String {
    let mut whole = sentence(words);
    whole.pop();
    whole
}
