//! "The ford" or "the woods", where one is plainly the nearest to where the reader is believed to be.

use std::collections::BTreeSet;

use super::reading::Reading;
use crate::{
    model::{
        intent::{Goal, Point},
        map::{Compass, Heading, Hex, ObstacleKind, RoadKind, Terrain, round_yards},
    },
    orders::{
        places,
        reader::{
            doubt::Reason,
            lexicon::Feature,
            syntax::{
                mentions::Site,
                terms::{Sense, Term},
            },
        },
    },
};

/// Nobody says "the hill" of one that is more hexes off than this.
const AT_HAND: u32 = 14;
pub const MOST_CHOICES: usize = 4;
/// How far back in the order a place may have been named.
const REMEMBERED: usize = 8;

impl Reading<'_> {
    pub fn here(&self) -> Hex {
        self.reader.check.to.hex
    }

    pub fn hex_of(&self, name: &str) -> Hex {
        places::named(name, self.here(), self.reader.check.map).unwrap_or(self.here())
    }

    pub fn is_a_road(&self, name: &str) -> bool {
        self.reader.check.map.roads.iter().any(|road| road.name.as_deref() == Some(name))
    }

    pub fn is_a_stream(&self, name: &str) -> bool {
        self.all_of(Feature::River).contains(name)
    }

    pub fn name_of(&self, site: Site<'_>) -> Result<String, Reason> {
        match site {
            Site::Place(term, suffix) => {
                let Sense::Place(fits) = &term.sense else { return Err(Reason::UnknownPlace) };
                let of_that_sort: Vec<String> = fits
                    .iter()
                    .filter(|fit| suffix.is_some_and(|sort| self.all_of(sort).contains(fit.as_str())))
                    .cloned()
                    .collect();
                let name = self.the_one(
                    term,
                    if of_that_sort.is_empty() { fits } else { &of_that_sort },
                    String::clone,
                )?;
                match suffix {
                    Some(sort @ (Feature::Ford | Feature::Bridge))
                        if self.is_a_road(&name) || self.is_a_stream(&name) =>
                    {
                        self.on(&name, sort, term)
                    }
                    _ => Ok(name),
                }
            }
            Site::Feature(sort, term) => {
                let all = self.all_of(sort);
                let named = self
                    .antecedents
                    .places
                    .iter()
                    .rev()
                    .take(REMEMBERED)
                    .find(|name| all.contains(name.as_str()));
                let is_small = matches!(
                    sort,
                    Feature::Hill | Feature::House | Feature::Woods | Feature::Field | Feature::Crossroads
                );
                named
                    .cloned()
                    .map_or_else(|| self.nearest(all, if is_small { AT_HAND } else { u32::MAX }, term), Ok)
            }
            Site::Hex(_) | Site::Writer | Site::Unknown => Err(Reason::UnknownPlace),
        }
    }

    fn all_of(&self, sort: Feature) -> BTreeSet<&str> {
        let map = self.reader.check.map;
        let roads = |is_such: fn(RoadKind) -> bool| {
            map.roads
                .iter()
                .filter(|road| is_such(road.kind))
                .filter_map(|road| road.name.as_deref())
                .collect()
        };
        match sort {
            Feature::Road => roads(|kind| kind != RoadKind::Railway),
            Feature::Pike => roads(|kind| kind == RoadKind::Pike),
            Feature::Railway => roads(|kind| kind == RoadKind::Railway),
            _ => {
                let landmarks =
                    self.reader.places.sorts.iter().filter(|(its, _)| *its == sort).map(|(_, name)| *name);
                let streams = map.obstacles.iter().filter(|one| {
                    sort == Feature::River && matches!(one.kind, ObstacleKind::Creek | ObstacleKind::Stream)
                });
                landmarks.chain(streams.filter_map(|stream| stream.name.as_deref())).collect()
            }
        }
    }

    /// The ford or bridge on a road or stream.
    fn on(&self, line: &str, sort: Feature, term: &Term) -> Result<String, Reason> {
        let mut all = self.all_of(sort);
        all.retain(|name| {
            places::closest(name, line, self.here(), self.reader.check.map)
                .is_some_and(|[one, other]| one.distance(other) <= 1)
        });
        self.nearest(all, u32::MAX, term)
    }

    fn nearest(&self, all: BTreeSet<&str>, within: u32, term: &Term) -> Result<String, Reason> {
        let mut near: Vec<(u32, &str)> =
            all.into_iter().map(|name| (self.hex_of(name).distance(self.here()), name)).collect();
        near.sort_unstable();
        let least = near
            .first()
            .map(|(hexes, _)| *hexes)
            .filter(|&hexes| hexes <= within)
            .ok_or(Reason::UnknownPlace)?;
        let rivals = near.into_iter().take_while(|&(hexes, _)| hexes < least * 3 / 2 + 2).take(MOST_CHOICES);
        self.the_one(term, &rivals.map(|(_, name)| name.to_owned()).collect::<Vec<_>>(), String::clone)
    }

    pub fn nearest_stream(&self, to: Hex) -> Option<String> {
        let map = self.reader.check.map;
        let away = |name: &&str| places::named(name, to, map).map(|hex| hex.distance(to));
        self.all_of(Feature::River).into_iter().min_by_key(away).map(str::to_owned)
    }

    /// A little way into the nearest woods, which may have to lie in some direction from a place.
    pub fn woods(&self, from: Hex, toward: Option<Compass>) -> Option<Goal> {
        let (map, reach) = (self.reader.check.map, AT_HAND as i32);
        let around = (-reach..=reach)
            .flat_map(|east| (-reach..=reach).map(move |south| Hex(from.0 + east, from.1 + south)));
        let is_wood = |hex: Hex| map.contains(hex) && map.terrain_at(hex) == Terrain::Forest;
        let lies_that_way = |hex: Hex| {
            toward
                .is_none_or(|point| hex != from && Heading::between(from, hex).agreement(point.into()) > 700)
        };
        let depth = |hex: &Hex| hex.neighbours().into_iter().filter(|&next| is_wood(next)).count() as u32;
        let wood = around
            .filter(|&hex| is_wood(hex) && lies_that_way(hex))
            .min_by_key(|hex| 3 * hex.distance(from) + 6 - depth(hex))?;
        let reached = |start: Hex| {
            let (direction, hexes) = (start.bearing_to(wood), start.distance(wood));
            (start.stepped(direction.into(), hexes.into(), 0).distance(wood), hexes)
        };
        let landmark = map
            .landmarks
            .iter()
            .filter(|landmark| landmark.hex.distance(wood) <= AT_HAND)
            .min_by_key(|landmark| reached(landmark.hex));
        let (start, point) = landmark.map_or((self.here(), None), |landmark| {
            (landmark.hex, Some(Point::Named(landmark.name.clone())))
        });
        match start.distance(wood) {
            0 => point.map(Goal::At),
            hexes => Some(Goal::Off {
                from: point,
                direction: start.bearing_to(wood),
                yards: Some(round_yards(hexes)),
            }),
        }
    }
}
