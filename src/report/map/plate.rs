//! The true field as a history draws it: each regiment a bar along its brigade's front, and the brigades named.

use std::collections::BTreeMap;

use adjutant_rules::{
    model::{
        forces::{Arm, Force, Level},
        ids::ForceId,
        map::{Heading, Hex},
        side::Side,
        text,
    },
    state::world::World,
};

use super::{grid::centre, short, stack::side_colour};

type Spot = (f64, f64);

/// A row of hexes zigzags by less than this, and is drawn straight.
const ZIGZAG: f64 = 17.0;
/// Between units that share a hex.
const RANK: f64 = 11.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Plate {
    pub title: String,
    /// Where there are troops.
    pub hexes: Vec<Hex>,
    pub smoke: Vec<Hex>,
    pub bars: Vec<Bar>,
    pub captions: Vec<Caption>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    pub at: Spot,
    pub colour: &'static str,
    pub sign: Sign,
    pub is_entrenched: bool,
    pub is_unready: bool,
    front: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sign {
    Line,
    Column,
    Horse,
    Guns,
    Wagons,
    Disrupted,
    Routed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub at: Spot,
    pub size: f64,
    pub colour: &'static str,
    pub words: String,
}

impl Sign {
    fn of(force: &Force) -> Self {
        match force.troops.arm() {
            _ if force.troops.is_guns() => Self::Guns,
            _ if !force.troops.bears_arms() => Self::Wagons,
            _ if force.troops.routed => Self::Routed,
            _ if force.troops.disrupted => Self::Disrupted,
            Arm::Cavalry => Self::Horse,
            _ if force.troops.is_in_column() => Self::Column,
            _ => Self::Line,
        }
    }

    /// Facing up.
    pub fn shape(self) -> &'static str {
        match self {
            Self::Line => "M-13-4h26v8h-26z",
            Self::Column => "M-3-8l3-4 3 4v18h-6z",
            Self::Horse => "M-12-4h24v8h-24v-8l24 8v-8l-24 8 24-8z",
            Self::Guns => "M0-8v15M-4-3v7M4-3v7M-4 1h8M-1-8h2v10h-2z",
            Self::Wagons => "M-4-5h8v10h-8zM-7-4v3M7-4v3M-7 2v3M7 2v3",
            Self::Disrupted => "M-13-3h5v6h-5zM-5-1h4v6h-4zM2-4h4v6h-4zM9-1h4v6h-4z",
            Self::Routed => "M-10-3h2v2h-2zM-4 5h2v2h-2zM0-5h2v2h-2zM5 2h2v2h-2zM9-6h2v2h-2zM-9 6h2v2h-2z",
        }
    }
}

impl Bar {
    pub fn degrees(&self) -> f64 {
        self.front.0.atan2(-self.front.1).to_degrees().round()
    }
}

fn spot(hex: Hex) -> Spot {
    let (x, y) = centre(hex);
    (x as f64, y as f64)
}

fn along(from: Spot, way: Spot, length: f64) -> Spot {
    (from.0 + way.0 * length, from.1 + way.1 * length)
}

fn unit((east, south): Spot) -> Spot {
    let length = east.hypot(south).max(f64::EPSILON);
    (east / length, south / length)
}

fn way(heading: Heading) -> Spot {
    let (from, to) = (spot(Hex(100, 100)), spot(Hex(100, 100).stepped(heading, 50, 0)));
    unit(along(to, from, -1.0))
}

fn mean(spots: impl Iterator<Item = Spot>) -> Spot {
    let (sum, number) =
        spots.fold(((0.0, 0.0), 0.0), |(sum, number), one| (along(sum, one, 1.0), number + 1.0));
    along((0.0, 0.0), sum, 1.0 / f64::max(number, 1.0))
}

impl Plate {
    pub fn of(world: &World, sides: &[Side], melees: &[Hex], title: String) -> Self {
        let forces = &world.forces;
        let mut troops = forces.troops();
        troops.retain(|force| !force.position.off_map);
        // Regiments take the front of a hex that they share with guns.
        troops.sort_by_key(|force| !force.troops.bears_arms());
        let colour =
            |force: &Force| side_colour(sides.iter().position(|side| side.id == force.side).unwrap_or(0));
        let command = |force: &Force, level: Level| {
            let own = forces.get(&force.id).into_iter();
            own.flat_map(|own| [own].into_iter().chain(forces.superiors(own)))
                .find(|head| head.level == level)
        };
        let standing = |level: Level| {
            let mut commands: BTreeMap<&ForceId, Vec<usize>> = BTreeMap::new();
            for (place, force) in troops.iter().enumerate() {
                let head =
                    command(force, level).filter(|_| force.troops.bears_arms() && !force.troops.routed);
                head.into_iter().for_each(|head| commands.entry(&head.id).or_default().push(place));
            }
            commands
        };

        let bar = |force: &&Force| Bar {
            at: spot(force.position.hex),
            colour: colour(force),
            sign: Sign::of(force),
            is_entrenched: force.troops.entrenched,
            is_unready: force.troops.unready,
            front: way(force.position.front().into()),
        };
        let mut bars: Vec<Bar> = troops.iter().map(bar).collect();
        for (brigade, regiments) in standing(Level::Brigade) {
            let in_line = regiments.into_iter().filter(|&place| bars[place].sign != Sign::Column).collect();
            dress(&mut bars, in_line, world.operations.lines.get(brigade).map(|line| way(line.front)));
        }
        let mut ranks: BTreeMap<Hex, f64> = BTreeMap::new();
        for (bar, force) in bars.iter_mut().zip(&troops) {
            let behind = ranks.entry(force.position.hex).and_modify(|rank| *rank += RANK).or_default();
            let aside = if bar.sign == Sign::Column { (-bar.front.1, bar.front.0) } else { bar.front };
            bar.at = along(bar.at, aside, -*behind);
        }

        let hexes = troops.iter().map(|force| force.position.hex).collect();
        let mut plate = Self { title, hexes, smoke: melees.to_vec(), bars, captions: Vec::new() };
        for (level, size) in [(Level::Brigade, 16.0), (Level::Division, 21.0)] {
            for (head, regiments) in standing(level) {
                let name = short(&text::one_line(&forces.name(head)));
                plate.name(
                    &regiments,
                    if level == Level::Division {
                        name.strip_prefix("Mc")
                            .map_or(name.to_uppercase(), |rest| format!("Mc{}", rest.to_uppercase()))
                    } else {
                        name
                    },
                    size,
                );
            }
        }
        plate
    }

    /// Behind its troops, or as near there as is free.
    fn name(&mut self, regiments: &[usize], words: String, size: f64) {
        let own = || regiments.iter().map(|&place| &self.bars[place]);
        let (middle, front) = (mean(own().map(|bar| bar.at)), unit(mean(own().map(|bar| bar.front))));
        let mut caption = Caption { at: middle, size, colour: self.bars[regiments[0]].colour, words };
        let half = caption.half();
        let crowding = |at: &Spot| {
            let overlaps = |other: Spot, its_half: Spot| {
                (other.0 - at.0).abs() < half.0 + its_half.0 && (other.1 - at.1).abs() < half.1 + its_half.1
            };
            self.bars.iter().filter(|bar| overlaps(bar.at, (9.0, 9.0))).count()
                + 3 * self.captions.iter().filter(|other| overlaps(other.at, other.half())).count()
        };
        let places = (2..=9).flat_map(|behind| {
            let aside =
                move |right| along(along(middle, front, f64::from(-10 * behind)), (-front.1, front.0), right);
            [0.0, 25.0, -25.0, 50.0, -50.0].map(aside)
        });
        caption.at = places.min_by_key(crowding).unwrap_or(middle);
        self.captions.push(caption);
    }
}

impl Caption {
    /// Of its width and height.
    fn half(&self) -> Spot {
        (self.words.chars().count() as f64 * self.size * 0.29, self.size * 0.55)
    }
}

/// Squares a brigade's bars to its front, and straightens those that only the hexes put out of line.
fn dress(bars: &mut [Bar], regiments: Vec<usize>, drawn_up: Option<Spot>) {
    let spots = || regiments.iter().map(|&place| bars[place].at);
    let faced = unit(mean(regiments.iter().map(|&place| bars[place].front)));
    let ahead = |front: Spot, one: Spot| front.0 * one.0 + front.1 * one.1;
    let square_to_its_ends = || {
        let spans = spots().flat_map(|one| spots().map(move |other| along(other, one, -1.0)));
        let span = spans.max_by(|one, other| one.0.hypot(one.1).total_cmp(&other.0.hypot(other.1)))?;
        [unit((span.1, -span.0)), unit((-span.1, span.0))]
            .into_iter()
            .find(|&front| ahead(front, faced) > 0.8)
    };
    let front = drawn_up.or_else(square_to_its_ends).unwrap_or(faced);
    let depths: Vec<f64> = spots().map(|one| ahead(front, one)).collect();
    for (&place, &depth) in regiments.iter().zip(&depths) {
        let abreast = depths.iter().filter(|other| (*other - depth).abs() < 1.6 * ZIGZAG);
        let shift = mean(abreast.map(|&other| (other - depth, 0.0))).0.clamp(-ZIGZAG, ZIGZAG);
        if ahead(front, bars[place].front) > 0.4 {
            (bars[place].at, bars[place].front) = (along(bars[place].at, front, shift), front);
        }
    }
}
