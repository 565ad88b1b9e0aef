//! What the battle is fought for: three places abreast, of which the middle one is worth most.

use adjutant_rules::model::{
    figures::Rules,
    ids::SideId,
    map::{Direction, Heading, Hex, path::Ground},
    stakes::Objective,
    text,
};

use super::{
    army::Command,
    country::{Country, Feature, Site},
    request::Scale,
    spread::Spread,
};

/// The middle place comes first.
const POINTS: [u32; 3] = [40, 30, 30];
/// With this, an attacker who takes the middle place leads a little, and one who takes a flank still trails.
const POINTS_FOR_THE_BASE: u32 = 25;
/// In movement points: by how much a side may be nearer to one place, which is a turn's march.
const MOST_LEAD: i32 = 12;
/// And to the three together.
const MOST_LEAD_IN_ALL: i32 = 6;

/// The movement points that the nearest of a side's commands needs to reach each hex. They are reckoned
/// for guns, since any troops can go where guns can.
pub struct Marches(Spread<Hex>);

impl Marches {
    pub fn of(army: &Command, ground: &Ground) -> Self {
        let guns = &Rules::standard().movement.guns;
        let present =
            army.parts.iter().filter(|part| part.is_main_body() && part.force.position.arrives.is_none());
        Self(Spread::everywhere(present.map(|part| (part.force.position.hex, 0)), |hex, spent| {
            let step = move |side| Some((hex.beyond(side), spent + ground.cost(hex, side, guns)? as i32));
            Direction::ALL.into_iter().filter_map(step)
        }))
    }

    pub fn to(&self, hex: Hex) -> Option<i32> {
        self.0.cost(hex)
    }
}

/// Places that the two sides can reach at about the same time. `None` if the country has no such three.
pub fn between(country: &Country, scale: &Scale, [near, far]: &[Marches; 2]) -> Option<Vec<Objective>> {
    let lead = |site: &Site| Some(near.to(site.landmark.hex)? - far.to(site.landmark.hex)?);
    let is_even = |site: &Site| lead(site).is_some_and(|lead| lead.abs() <= MOST_LEAD);
    let is_fair = |three: &[&Site; 3]| {
        three.iter().filter_map(|site| lead(site)).sum::<i32>().abs() <= MOST_LEAD_IN_ALL
    };
    let best = abreast(country, scale, is_even).into_iter().filter(is_fair).max_by_key(worth)?;
    Some(best.into_iter().zip(POINTS).map(|(site, points)| objective(site, points, scale, None)).collect())
}

/// A position for the far side to defend, and after it one place in the attacker's rear.
pub fn to_assault(
    country: &Country,
    scale: &Scale,
    marches: &Marches,
    [attacker, defender]: [&SideId; 2],
) -> Option<Vec<Objective>> {
    let along = |site: &Site| marches.to(site.landmark.hex).map(|_| country.frame.along(site.landmark.hex));
    // A line that was centred on a crossing would be cut in two by the creek.
    let is_in_position = |site: &Site| {
        site.feature != Feature::Crossing && along(site).is_some_and(|along| (560..=780).contains(&along))
    };
    let position = abreast(country, scale, is_in_position).into_iter().max_by_key(worth)?;
    let in_the_rear =
        |site: &&Site| site.feature != Feature::Wood && along(site).is_some_and(|along| along < 330);
    let wanted = country.frame.hex(150, 500);
    let base =
        country.sites.iter().filter(in_the_rear).min_by_key(|site| site.landmark.hex.distance(wanted))?;
    let held =
        position.into_iter().zip(POINTS).map(|(site, points)| objective(site, points, scale, Some(defender)));
    Some(held.chain([objective(base, POINTS_FOR_THE_BASE, scale, Some(attacker))]).collect())
}

/// Each three that make one front: a middle place, and one on either flank of it.
fn abreast<'a>(country: &'a Country, scale: &Scale, will_do: impl Fn(&Site) -> bool) -> Vec<[&'a Site; 3]> {
    let is_open = |site: &&Site| site.feature != Feature::Wood && country.frame.inset(site.landmark.hex) >= 5;
    let sites: Vec<&Site> = country.sites.iter().filter(is_open).filter(|site| will_do(site)).collect();
    let apart = i64::from(scale.objectives_apart);
    let flank = Heading::from(country.frame.forward).to_the_right();
    let is_beside = |left: &Site, right: &Site| {
        (apart..=2 * apart).contains(&flank.hexes_along(left.landmark.hex, right.landmark.hex))
    };
    let mut fronts = Vec::new();
    for &middle in &sites {
        for &left in sites.iter().filter(|left| is_beside(left, middle)) {
            fronts.extend(
                sites.iter().filter(|right| is_beside(middle, right)).map(|&right| [middle, left, right]),
            );
        }
    }
    fronts
}

/// Generals fight for villages and heights sooner than for farms. The middle place counts twice.
fn worth(front: &[&Site; 3]) -> u32 {
    let worth = |site: &&Site| match site.feature {
        Feature::Village | Feature::Hill => 4,
        Feature::Crossing | Feature::Crossroads => 2,
        Feature::Farm | Feature::Wood => 1,
    };
    front.iter().chain(&front[..1]).map(worth).sum()
}

fn objective(site: &Site, points: u32, scale: &Scale, holder: Option<&SideId>) -> Objective {
    Objective {
        name: Some(site.landmark.name.clone()),
        hex: site.landmark.hex,
        points: points * scale.points_times,
        side: holder.cloned(),
    }
}

/// As it is spoken of: "the Kettleby farm", but "Heron Hill".
pub fn name(objective: &Objective) -> String {
    let name = objective.name.as_deref().unwrap_or_default();
    let is_a_home = text::last_word(name).starts_with(char::is_lowercase);
    if is_a_home { format!("the {name}") } else { name.to_owned() }
}
