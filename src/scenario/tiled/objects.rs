//! Landmarks and roads, from the objects drawn on the map.

use adjutant_rules::model::{
    map::{Hex, Landmark, Map, Road, RoadKind},
    text,
};
use roxmltree::Node;
use strum::IntoEnumIterator;

use super::{
    Layer, Layout,
    xml::{Source, children, class, number},
};
use crate::scenario::{
    naming::{as_name, some_of},
    notes::Notes,
};

const MOST_OBJECTS: usize = 20_000;

pub fn add(source: &Source, layers: &[Layer], layout: &Layout, map: &mut Map, notes: &mut Notes) {
    let (mut outside, mut from_templates) = (Vec::new(), 0);
    for layer in layers {
        let of_layer = class(layer.node).and_then(road_kind);
        for object in children(layer.node, "object") {
            let name = object.attribute("name").map(as_name).filter(|name| !name.is_empty());
            let kind = class(object).map_or(of_layer, road_kind);
            let hex_at = |point| layout.hex_at(on_map(point, object, layer));
            match (kind.zip(line(object)), name) {
                (Some((kind, points)), name) => {
                    let held = |point| layout.convert(layout.nearest(hex_at(point)));
                    let mut through: Vec<Hex> = points.into_iter().map(held).collect();
                    through.dedup();
                    if through.len() > 1 {
                        map.roads.push(Road { name, aliases: Vec::new(), kind, through });
                    }
                }
                (None, Some(name)) => {
                    let hex = hex_at(middle(object));
                    // The map's edge is ragged, so a point may be on it and yet in no hex.
                    if layout.nearest(hex).0.abs_diff(hex.0).max(layout.nearest(hex).1.abs_diff(hex.1)) > 1 {
                        outside.push(name);
                    } else {
                        map.landmarks.push(Landmark {
                            radius: None,
                            name,
                            hex: layout.convert(layout.nearest(hex)),
                            aliases: Vec::new(),
                        });
                    }
                }
                (None, None) => from_templates += usize::from(object.has_attribute("template")),
            }
            if map.landmarks.len() + map.roads.len() > MOST_OBJECTS {
                return notes
                    .fault(source.file.says(format!("it has more than {MOST_OBJECTS} landmarks and roads")));
            }
        }
    }
    if !outside.is_empty() {
        notes.warn(
            source.file.says(format!("objects that lie off the map are left out: {}", some_of(&outside))),
        );
    }
    if from_templates > 0 {
        let objects = text::count(from_templates, "unnamed object");
        notes.warn(source.file.says(format!("templates are not read, which leaves out {objects}")));
    }
}

fn road_kind(class: &str) -> Option<RoadKind> {
    match class.trim().to_lowercase().as_str() {
        "turnpike" => Some(RoadKind::Pike),
        "track" | "path" => Some(RoadKind::Trail),
        "rail" | "railroad" => Some(RoadKind::Railway),
        word => RoadKind::iter().find(|kind| kind.to_string() == word),
    }
}

/// The points of a polyline, or of a polygon and back to its first.
fn line(object: Node) -> Option<Vec<[f64; 2]>> {
    let shape = object.children().find(|shape| matches!(shape.tag_name().name(), "polyline" | "polygon"))?;
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some([x.parse().ok()?, y.parse().ok()?])
    };
    let mut points: Vec<[f64; 2]> = shape.attribute("points")?.split_whitespace().filter_map(point).collect();
    if shape.has_tag_name("polygon") {
        points.extend(points.first().copied());
    }
    Some(points)
}

fn middle(object: Node) -> [f64; 2] {
    if let Some(points) = line(object).filter(|points| !points.is_empty()) {
        if points.first() != points.last() {
            return points[points.len() / 2];
        }
        let all = |axis: usize| points.iter().map(move |point| point[axis]);
        return [0, 1]
            .map(|axis| (all(axis).fold(f64::MAX, f64::min) + all(axis).fold(f64::MIN, f64::max)) / 2.0);
    }
    // A tile stands on its point, and every other shape hangs from it.
    let down = if object.has_attribute("gid") { -0.5 } else { 0.5 };
    [number(object, "width") / 2.0, number(object, "height") * down]
}

fn on_map([x, y]: [f64; 2], object: Node, layer: &Layer) -> [f64; 2] {
    let (sin, cos) = number(object, "rotation").to_radians().sin_cos();
    [
        layer.offset[0] + number(object, "x") + x * cos - y * sin,
        layer.offset[1] + number(object, "y") + x * sin + y * cos,
    ]
}
