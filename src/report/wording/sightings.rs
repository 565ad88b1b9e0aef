//! A force's report of the enemy: in prose, by landmark and direction, with round numbers.

use adjutant_rules::{
    model::{
        forces::{Arm, Force},
        map::{Hex, Map, YARDS_IN_A_HEX},
        text,
    },
    state::knowledge::{Foe, rounded},
};

/// Enemies this near to the nearest of them are spoken of as one body, and only so many bodies are told apart.
const ONE_BODY: u32 = 6;
const MOST_BODIES: usize = 4;

pub fn in_sight(foe: &Foe, observer: &Force, map: &Map) -> String {
    let men = foe.size.filter(|_| matches!(foe.arm, None | Some(Arm::Infantry | Arm::Cavalry)));
    let size = men.map_or(String::new(), |men| format!(", about {men} men,"));
    let place = map
        .describe(foe.hex)
        .unwrap_or_else(|| format!("to my {}", observer.position.hex.bearing_to(foe.hex)));
    format!("{}{size} in sight {place}.", foe.label)
}

/// "about 2500 infantry and 6 guns"
fn numbers(foes: &[&Foe]) -> String {
    let of = |arms: &[Option<Arm>]| {
        let mut sizes =
            foes.iter().filter(|foe| arms.contains(&foe.arm)).map(|foe| foe.size.unwrap_or(0)).peekable();
        sizes.peek().is_some().then(|| sizes.fold(0, u32::saturating_add))
    };
    let men = |arm: Option<Arm>, word: &str| {
        of(&[arm])
            .map(|men| if men == 0 { word.to_owned() } else { format!("about {} {word}", rounded(men)) })
    };
    let guns = of(&[Some(Arm::Artillery), Some(Arm::HorseArtillery)])
        .map(|guns| if guns == 0 { "guns".to_owned() } else { text::count(guns, "gun") });
    let wagons = of(&[Some(Arm::Wagons)]).map(|_| "wagons".to_owned());
    let parts = [
        men(Some(Arm::Infantry), "infantry"),
        men(Some(Arm::Cavalry), "cavalry"),
        men(None, "troops"),
        guns,
        wagons,
    ];
    text::listed(&parts.into_iter().flatten().collect::<Vec<_>>())
}

/// The enemy in a few bodies, nearest first: "about 2500 infantry 600 yards to the south, at Round Forest".
pub fn account(foes: &[&Foe], from: Hex, map: &Map) -> Vec<String> {
    let mut left = foes.to_vec();
    left.sort_by_key(|foe| (foe.hex.distance(from), foe.hex));
    let mut bodies = Vec::new();
    while let Some(nearest) = left.first().map(|foe| foe.hex) {
        if bodies.len() == MOST_BODIES {
            bodies.push(format!("{} farther off", numbers(&left)));
            break;
        }
        let body: Vec<&Foe> = left.extract_if(.., |foe| foe.hex.distance(nearest) <= ONE_BODY).collect();
        let yards = rounded(from.distance(nearest) * YARDS_IN_A_HEX);
        let place = map.describe(nearest).map_or(String::new(), |place| format!(" ({place})"));
        bodies.push(format!("{}, {yards} yards to the {}{place}", numbers(&body), from.bearing_to(nearest)));
    }
    bodies
}
