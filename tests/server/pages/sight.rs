//! Lines of sight propose, and the moderator disposes.

use super::Table;
use crate::harness::*;

/// One file of hexes. A wood parts Palmer from Cruft, who stands in the open with the enemy.
fn wooded() -> Table {
    let mut battle = scenario(json!([
        {"id": "palmer", "level": "division", "hex": [0, 0], "player": address("palmer")},
        {"id": "cruft", "level": "brigade", "commander": "palmer", "hex": [0, 5]},
        {"id": "polk", "side": "rebel", "level": "brigade", "arm": "infantry", "strength": 1480, "hex": [0, 9]},
    ]));
    let terrain: Vec<String> = "..f.......".chars().map(String::from).collect();
    battle["map"] = json!({"width": 1, "height": 10, "terrain": terrain, "landmarks": [{"name": "The Mill", "hex": [0, 9]}]});
    Table::of(&battle)
}

#[test]
fn a_force_that_sees_the_enemy_is_marked_and_reports_once_he_accepts() {
    let table = wooded();
    table.game.close(1);
    assert_has(
        &table.page("/sight").text(),
        "Cruft to Palmer: “Enemy infantry, about 1500 men, in sight at the Mill.”",
    );
    assert_fields(&table.game.force("cruft"), json!({"enemy_in_sight": false}));

    let sheet = table.page("").press("Accept them all");
    assert_lacks(&sheet.text(), "Accept them all");
    let sees = ["palmer", "cruft", "polk"].map(|force| table.game.force(force)["enemy_in_sight"] == true);
    assert_eq!(sees, [false, true, true]);
    assert_eq!(each(&table.game.file(), "from"), ["cruft"]);
}

#[test]
fn a_player_shares_the_sight_of_a_friend_close_by_but_only_if_it_is_accepted() {
    let table = wooded();
    table.game.api.patch("/forces/cruft", &json!({"hex": [0, 3]})).ok();
    table.game.close(1);
    table.page("/sight").form("Accept the ticked").untick("seen").untick("reports").submit().ok();
    table.game.publish(1);
    assert_lacks(&table.desk().text(), "Enemy infantry");

    table.game.close(2);
    table.page("").press("Accept them all").press("Publish the turn");
    assert_has(&table.desk().text(), "Enemy infantry, in hex 0,9");
    assert_lacks(&table.desk().text(), "Polk");
}

#[test]
fn nothing_is_proposed_on_a_map_with_no_ground() {
    let table = Table::new();
    table.game.api.patch("/forces/polk", &json!({"hex": [45, 44]})).ok();
    assert_has(&table.page("/sight").text(), "no terrain or heights");
}
