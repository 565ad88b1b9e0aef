//! What is drawn besides ground and troops: moves, orders, routes, couriers and objectives.

use adjutant_rules::{
    model::{
        intent::Verb,
        map::{Hex, Map},
        stakes::Objective,
        text,
    },
    orders::{
        route::{Cost, Leg},
        trace::Trace,
    },
};
use kurbo::{BezPath, Point, Vec2};

use super::{
    curves,
    grid::{self, ROW, centre},
    ground::places::is_unnamed_from_afar,
    ink::{Ink, Lettering},
    scene::{Details, Label, Overlay, Piece, Stroke, Thing},
    sign::Sign,
};
use crate::report::wording::Worded;

fn smooth(points: &[Point]) -> BezPath {
    curves::rounded(&curves::straightened(points, 18.0), 4.0 * ROW)
}

/// With a slight bow, and stopping short of what it points at.
fn arrow(ink: Ink, points: &[Point], head: f64) -> Thing {
    let mut points = points.to_vec();
    points.dedup();
    if let [from, to] = points[..] {
        points.insert(1, from.midpoint(to) + (to - from).turn_90() * 0.1);
    }
    let [.., before, end] = points[..] else { return Thing::default() };
    let way = (end - before).normalize();
    let tip = end - way * f64::min(0.6 * ROW, before.distance(end) / 2.0);
    points.pop();
    points.push(tip);
    let head = (head > 0.0).then(|| Piece { size: head, ..Piece::new(Sign::Arrowhead, tip).facing(way) });
    Thing {
        strokes: vec![Stroke(ink, curves::rounded(&points, 8.0 * ROW))],
        pieces: head.into_iter().collect(),
        ..Thing::default()
    }
}

pub(super) fn has_moved(from: Point, to: Point, gave_ground: bool) -> Thing {
    if gave_ground { arrow(Ink::GaveGround, &[from, to], 0.6) } else { arrow(Ink::Came, &[from, to], 0.0) }
}

pub(super) fn smoke(at: Point) -> Thing {
    Thing { pieces: vec![Piece::new(Sign::Smoke, at)], ..Thing::default() }
}

pub fn melee(hex: Hex) -> Thing {
    smoke(centre(hex))
}

pub fn objectives(objectives: &[Objective], map: &Map) -> Vec<Thing> {
    let drawn = |objective: &Objective| {
        let at = centre(objective.hex);
        let worth = Label::new(text::count(objective.points, "point"), Lettering::Place, at, 65);
        let worth = Label { details: Details::CLOSE, reach: Vec2::splat(12.0), away: 90.0, ..worth };
        let name = objective.name.iter().filter(|name| is_unnamed_from_afar(name, map)).map(|name| Label {
            details: Details::DIVISIONS,
            ..Label::new(text::one_line(name), Lettering::Place, at, 48)
        });
        Thing {
            about: format!("An objective: {}.", objective.words()),
            hex: Some(objective.hex),
            pieces: vec![Piece::new(Sign::Objective, at)],
            labels: name.chain([worth]).collect(),
            ..Thing::default()
        }
    };
    objectives.iter().map(drawn).collect()
}

/// An arrow for each move, and a dotted line wherever the troops are to stand.
pub fn order(traces: &[Trace], side: usize) -> Vec<Thing> {
    let drawn = |trace: &Trace| {
        let (line, way) = (trace.line, trace.way.iter().copied().map(centre).collect::<Vec<_>>());
        let goes = trace.way[0].distance(line.centre) > 1;
        let ink = if trace.is_contingent { Ink::GaveGround } else { Ink::Order };
        let mut thing =
            if goes { arrow(ink, &curves::straightened(&way, 18.0), 1.0) } else { Thing::default() };
        if !trace.verb.is_aimed_at_the_enemy() && !matches!(trace.verb, Verb::Move | Verb::Scout | Verb::Join)
        {
            let wing = grid::way(line.front).turn_90() * ROW * f64::from(line.width.max(2)) / 2.0;
            thing.strokes.push(Stroke(
                Ink::OrderLine,
                smooth(&[centre(line.centre) - wing, centre(line.centre) + wing]),
            ));
        }
        Thing { side, overlay: Some(Overlay::Orders), ..thing }
    };
    traces.iter().map(drawn).collect()
}

/// The middle of some troops before and after their moves.
pub fn ends_of(moves: &[[Hex; 2]]) -> Option<[Hex; 2]> {
    let middle = |end: usize| Hex::middle_of(moves.iter().map(|one| one[end]));
    Some([middle(0)?, middle(1)?])
}

/// Where a move would take some troops: an arrow, and a hollow sign for each.
pub fn proposed_move(moves: &[[Hex; 2]], side: usize) -> Thing {
    let mut thing =
        arrow(Ink::Order, &ends_of(moves).into_iter().flatten().map(centre).collect::<Vec<_>>(), 1.0);
    thing
        .pieces
        .extend(moves.iter().map(|[_, to]| Piece { is_old: true, ..Piece::new(Sign::Place, centre(*to)) }));
    Thing { side, overlay: Some(Overlay::Orders), ..thing }
}

/// An officer's own ride, with the movement points spent at each stop.
pub fn route(from: Hex, legs: &[Leg]) -> Vec<Thing> {
    let mut here = from;
    let drawn = |leg: &Leg| {
        let points: Vec<Point> = [here].iter().chain(&leg.hexes).copied().map(centre).collect();
        here = leg.hexes.last().copied().unwrap_or(here);
        let Cost::Points(spent) = leg.cost else { return None };
        Some(Thing {
            strokes: vec![Stroke(Ink::Route, curves::rounded(&curves::straightened(&points, 18.0), ROW))],
            pieces: vec![Piece::new(Sign::Stop, centre(here))],
            labels: vec![Label::new(text::count(spent, "point"), Lettering::Note, centre(here), 1)],
            ..Thing::default()
        })
    };
    legs.iter().filter_map(drawn).collect()
}

/// From where a general believed one of his officers to be, to where he was.
pub fn error(believed: Hex, truly: Hex) -> Thing {
    let strokes = vec![Stroke(Ink::Error, smooth(&[centre(believed), centre(truly)]))];
    Thing { strokes, pieces: vec![Piece::new(Sign::Stop, centre(truly))], ..Thing::default() }
}

/// A courier, on the straight line between his ends.
pub struct Ride {
    pub ends: [Hex; 2],
    /// How much of the way he has come.
    pub share: f64,
    pub has_fallen: bool,
    pub side: usize,
    pub about: String,
}

impl Ride {
    pub fn drawn(self) -> Thing {
        let [from, to] = self.ends.map(centre);
        let at = from.lerp(to, self.share);
        Thing {
            about: self.about,
            side: self.side,
            overlay: Some(Overlay::Couriers),
            strokes: vec![Stroke(Ink::Courier, smooth(&[from, if self.has_fallen { at } else { to }]))],
            pieces: vec![Piece::new(if self.has_fallen { Sign::Fallen } else { Sign::Courier }, at)],
            ..Thing::default()
        }
    }
}
