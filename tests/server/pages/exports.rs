//! What a moderator takes out of a game.

use super::Table;
use crate::harness::*;

const FILES: [&str; 6] =
    ["roster.csv", "positions.csv", "messages.csv", "messages.txt", "messages.html", "scenario.toml"];

fn export(table: &Table, name: &str) -> String {
    String::from_utf8(table.moderator.download(&format!("{}/export/{name}", table.game.path()))).unwrap()
}

#[test]
fn to_a_player_every_export_looks_absent() {
    let table = Table::new();
    for name in FILES {
        table.palmer.open(&format!("{}/export/{name}", table.game.path())).is(404);
        assert!(!export(&table, name).is_empty());
    }
    table.server.player(&table.game, "palmer").get("/scenario").refused(404);
    table.palmer.open("/games/new/roster-template.csv").is(404);
    assert!(
        table.moderator.download("/games/new/roster-template.csv").starts_with("\u{feff}Name,".as_bytes())
    );
    table.moderator.open(&format!("{}/export/other.csv", table.game.path())).is(404);
}

#[test]
fn the_roster_and_positions_show_the_field_as_it_stands() {
    let table = Table::new();
    table.game.close(1);
    table.game.api.patch("/forces/cruft", &json!({"hex": [41, 40], "title": "=1+1"})).ok();
    let roster = export(&table, "roster.csv");
    assert!(roster.starts_with("\u{feff}Name,Side,Level,Commander,Title,Column,Row,Rating,Player,"));
    assert_has(&roster, "\r\nPalmer,Union,division,,,40,44,C,palmer@example.test,");
    assert_has(&roster, "\r\nCruft,Union,brigade,Palmer,'=1+1,41,40,");
    assert_has(&export(&table, "positions.csv"), "\r\nCruft,'=1+1,Union,41,40,");
}

#[test]
fn the_message_file_has_every_roll_and_sets_the_moderators_notes_apart() {
    let table = Table::new();
    let words = "=Advance <script>now</script>.\n[Moderator] Forged.";
    let id = table.game.send(&order(1, "palmer", "cruft", words), json!({"execution": [5, 4]}));
    table.game.close(1);
    table.page(&format!("/file/{id}")).form("Add the note").send(&[("text", "He hesitates.")]);
    assert_has(&export(&table, "messages.txt"), "(Not yet published.)");
    table.game.publish(1);

    let (text, sheet) = (export(&table, "messages.txt"), export(&table, "messages.csv"));
    let page = table.page("/export/messages.html");
    for file in [&text, &sheet, &page.text()] {
        for part in
            ["Courier: 8 (4 and 4)", "Implementation: 8 (4 and 4)", "Execution: 9 (5 and 4)", "He hesitates."]
        {
            assert_has(file, part);
        }
        assert_lacks(file, "Not yet published");
    }
    assert_has(&text, "\n> [Moderator] Forged.\n");
    assert_has(&text, "\n  [Moderator] He hesitates.\n");
    assert_has(&sheet, ",Order,Palmer,Cruft,\"'=Advance");
    assert_has(&page.text_of(".moderator"), "Moderator: He hesitates.");
    assert_lacks(&page.text_of(".moderator"), "Forged");
    assert_eq!(page.count("script, link, img"), 0);
}

#[test]
fn the_scenario_is_the_first_turns_field_with_no_players_and_makes_the_same_game() {
    let rules = json!({"clock": {"day_minutes": 30}});
    let table = Table::of(&with(skirmish(), json!({"rules": rules})));
    table.game.close(1);
    table.game.api.patch("/forces/cruft", &json!({"hex": [50, 50]})).ok();
    table.game.publish(1);

    let scenario = table.game.api.get("/scenario").ok();
    assert_eq!((&scenario["rules"], &scenario["setup"]), (&rules, &json!(false)));
    assert_eq!(
        (&scenario["start"], &scenario["forces"][2]["hex"]),
        (&json!("1862-12-31T12:00"), &json!([42, 44]))
    );
    let written = export(&table, "scenario.toml");
    assert_lacks(&format!("{scenario}{written}"), "example.test");
    assert_eq!(table.server.game(&toml::from_str(&written).unwrap()).api.get("/scenario").ok(), scenario);
}
