//! A player's map gives nothing away.

use super::Table;
use crate::harness::*;

/// Palmer's map on his desk, on his route's page and in his mail, after a turn in which `happen` happens.
fn maps_after(happen: impl Fn(&Table)) -> (String, String, Vec<Vec<u8>>) {
    let table = Table::new();
    table.game.api.patch("/forces/cruft", &json!({"hex": [60, 44]})).ok();
    table.game.close(1);
    happen(&table);
    table.game.publish(1);
    let route = table.desk().follow("Route").form("Save the route").send(&[("force-1", "cruft")]);
    (table.desk().markup_of("svg"), route.markup_of("svg"), table.server.await_mail("palmer", "turn 2").files)
}

#[test]
fn his_map_is_the_same_byte_for_byte_whatever_happens_out_of_his_sight() {
    let quiet = maps_after(|_| ());
    let eventful = maps_after(|table| {
        table.page("/map").form("Move").send(&[("force", "bragg"), ("to", "50,44")]);
        table.page("/map").form("Move").send(&[("force", "cruft"), ("to", "90,10")]);
        table.page("/roster/cruft").form("Enter the succession").send(&[("successor", "Enyart")]);
        table.page("/roster").form("Add the force").send(&[
            ("name", "Walker"),
            ("hex", "20,44"),
            ("commander", "palmer"),
        ]);
        table.page("/roster/polk").form("Put it on their maps").send(&[("by", "hazen")]);
        table.page("/write").form("Save the dispatch").send(&[
            ("from", "cruft"),
            ("to", "hazen"),
            ("text", "Help."),
        ]);
    });
    let seen = maps_after(|table| {
        table.page("/map").form("Move").send(&[("force", "grose"), ("to", "41,45")]);
    });

    assert!(quiet == eventful, "a map differs with what he cannot know");
    assert!(quiet.0 != seen.0 && quiet.1 != seen.1 && quiet.2 != seen.2, "a map misses what he has seen");
}
