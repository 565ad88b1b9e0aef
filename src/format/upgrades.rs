//! Every stored thing, with its upgrades, oldest first. Its version is one more than their number.
//!
//! A new field with `#[serde(default)]`, a new variant and a new setting of the rules need none. For any other
//! change, add a function to the end of the list of each thing that holds the type: a force, for one, lies in
//! worlds, rulings and scenarios. An upgrade runs as its thing is read, and never changes what is stored.
//!
//! Release 0.1.0 stored version 1 of each, under migration 12, and packed its worlds in form 2.

use serde_json::{Map, Value, json};

use super::version::Format;

pub const WORLD: Format = Format::new("world", &[give_posts_two_ends, put_generals_under_orders]);
pub const BATTLE: Format = Format::new("battle", &[]);
/// As it was before an edit. A battle and a scenario also hold one.
pub const MAP: Format = Format::new("map", &[]);
pub const SCHEDULE: Format = Format::new("schedule", &[]);
pub const OPENED: Format = Format::new("list of what observers see", &[]);

pub const DISPATCH: Format = Format::new("dispatch", &[]);
pub const DELIVERY: Format = Format::new("delivery", &[]);
pub const STOP: Format = Format::new("stop", &[]);
pub const PERSONAL_ACTION: Format = Format::new("personal action", &[]);
pub const RULING: Format = Format::new("ruling", &[]);

pub const EVENT: Format = Format::new("event", &[]);
pub const ROLL: Format = Format::new("roll", &[]);
pub const TABLES: Format = Format::new("set of tables", &[]);

pub const REPORT: Format = Format::new("report", &[]);
pub const MAIL: Format = Format::new("mail", &[]);
pub const MAILED_CHANGES: Format = Format::new("list of what a mail changed", &[]);

pub const SCENARIO: Format = Format::new("scenario", &[]);

/// Of the record's summary. The events, rolls, rulings and tables in a record keep their own versions.
/// The summary of a game that has ended is made again from its rows, and must come out as it did then.
pub const RECORD: Format = Format::new("record", &[]);

/// Rises when the zip is laid out anew. The migrations upgrade its database, whose rows keep their own versions.
pub const ARCHIVE: u32 = 1;

/// A post was one hex. A line whose ends meet is centred there.
fn give_posts_two_ends(world: &mut Map<String, Value>) {
    let plans =
        world.get_mut("operations").and_then(|operations| operations.get_mut("plans")?.as_object_mut());
    for course in plans.into_iter().flat_map(Map::values_mut).filter_map(|plan| plan.get_mut("course")) {
        let front = course.get("front").cloned().unwrap_or_default();
        let posts = course.get_mut("posts").and_then(Value::as_object_mut);
        for post in posts.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut) {
            let flank = json!({"hex": post.remove("hex")});
            let ends = [("left", flank.clone()), ("right", flank), ("front", front.clone())];
            post.extend(ends.map(|(key, value)| (key.to_owned(), value)));
        }
    }
}

/// An automatic general kept only the last place of his order, and of each that he gave. His officers carry on with what he told them.
fn put_generals_under_orders(world: &mut Map<String, Value>) {
    let generals =
        world.get_mut("operations").and_then(|operations| operations.get_mut("generals")?.as_object_mut());
    for memory in generals.into_iter().flat_map(Map::values_mut).filter_map(Value::as_object_mut) {
        memory.retain(|key, _| !["given", "has_set_off"].contains(&key.as_str()));
        if memory.remove("mission").is_some_and(|mission| !mission.is_null()) {
            memory.insert("is_under_orders".to_owned(), true.into());
        }
    }
}
