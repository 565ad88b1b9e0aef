//! Positions as rows of text. Neighbours in a row or a column of the text are neighbours on the ground.
//!
//! A small letter or `.` is terrain, `=` is a road and `#` a bridge. A digit is the landmark "Farm 1" and so on,
//! and a capital is a force. Either lies on the road if its row has one next to it, and else on clear ground.

use super::*;
use crate::model::map::{Terrain, path::Ground};

/// Each force is "id kind" and then any of `of=commander`, `at=force`, `column`, `played`, `field=value` or a
/// field that is true. X, Y and Z are rebels who face west. The others face east, and serve under the player
/// "chief", who stands at `C` or else in the north-west corner.
pub(super) fn field(rows: &[&str], forces: &[&str]) -> Game {
    let mut game = game(&[]);
    game.map = map(rows);
    let chief = force("chief army", find(rows, "C").unwrap_or(Hex(0, 0)));
    let drawn = |line: &&str| {
        let with = line.split(' ').find_map(|word| word.strip_prefix("at="));
        force(line, find(rows, with.unwrap_or(&line[..1])).unwrap())
    };
    let roster: Vec<Force> = [chief].into_iter().chain(forces.iter().map(drawn)).collect();
    let players = forces.iter().filter(|line| line.contains(" played")).map(|line| &line[..1]);
    game.played = players.chain(["chief"]).map(ForceId::from).collect();
    game.world = World::at_start(roster.into(), game.world.now.time);
    game.objectives = Some(Vec::new());
    game.rules.courier.close_at_hand = 200;
    game.rules.execution.initiative_from = 13;
    game.rules.combat.bound.in_use = false;
    game.world.take_the_field(&game.played, &game.map, &game.rules);
    game
}

fn cells<'a>(rows: &'a [&str]) -> impl Iterator<Item = (Hex, char)> + 'a {
    (0..)
        .zip(rows)
        .flat_map(|(row, text)| (0..).zip(text.chars()).map(move |(column, mark)| (Hex(column, row), mark)))
}

fn find(rows: &[&str], id: &str) -> Option<Hex> {
    cells(rows).find(|(_, mark)| mark.to_string() == id).map(|(hex, _)| hex)
}

fn is_ground(mark: char) -> bool {
    mark == '.' || mark.is_lowercase()
}

fn map(rows: &[&str]) -> Map {
    let is_road = |Hex(column, row): Hex| {
        let Some((west, east)) =
            rows.get(row as usize).and_then(|text| text.split_at_checked(column as usize))
        else {
            return false;
        };
        let run = west.chars().rev().take_while(|&mark| !is_ground(mark));
        let mut run = run.chain(east.chars().take_while(|&mark| !is_ground(mark)));
        east.starts_with(|mark| !is_ground(mark)) && run.any(|mark| "=#".contains(mark))
    };
    let links = cells(rows).flat_map(|(hex, _)| [[hex, Hex(hex.0 + 1, hex.1)], [hex, Hex(hex.0, hex.1 + 1)]]);
    let roads = links.filter(|ends| ends.iter().all(|&end| is_road(end)));
    let farms = cells(rows).filter(|(_, mark)| mark.is_ascii_digit());
    let ground = |mark| match mark {
        '#' => 'w',
        _ if is_ground(mark) => mark,
        _ => '.',
    };
    let map: Map = serde_json::from_value(json!({
        "width": rows[0].len(),
        "height": rows.len(),
        "terrain": rows.iter().map(|row| row.chars().map(ground).collect()).collect::<Vec<String>>(),
        "roads": roads.map(|ends| json!({"kind": "road", "through": ends})).collect::<Value>(),
        "landmarks": farms.map(|(hex, mark)| json!({"name": format!("Farm {mark}"), "hex": hex})).collect::<Value>(),
    }))
    .unwrap();
    assert_eq!(map.faults(), []);
    map
}

fn force(line: &str, hex: Hex) -> Force {
    let words: Vec<&str> = line.split(' ').collect();
    let (id, kind) = (words[0], words[1]);
    let mut fields = json!({"id": id, "name": id, "hex": hex, "level": kind, "formation": "line"});
    let is_rebel = "XYZ".contains(id);
    (fields["side"], fields["facing"]) =
        if is_rebel { (json!("rebel"), json!("NW")) } else { (json!("union"), json!("SE")) };
    fields["commander"] = json!((!is_rebel && id != "chief").then_some("chief"));
    if !["army", "corps", "division", "brigade"].contains(&kind) {
        (fields["level"], fields["arm"]) = (json!("unit"), json!(kind));
    }
    for word in &words[2..] {
        match word.split_once('=').unwrap_or((word, "true")) {
            ("at" | "played", _) => {}
            ("of", commander) => fields["commander"] = json!(commander),
            ("column", _) => fields["formation"] = json!("column"),
            (key, value) => fields[key] = value.parse().unwrap_or(json!(value)),
        }
    }
    serde_json::from_value(fields).unwrap()
}

impl Game {
    /// The field as it stands. Of several forces in a hex, the last that was listed shows.
    pub(super) fn drawn(&self) -> Vec<String> {
        let ground = Ground::new(&self.map);
        let mark = |hex: Hex| {
            let is_drawn = |force: &&Force| force.position.hex == hex && force.id.as_str().len() == 1;
            let force = self.world.forces.on_map().filter(is_drawn).last().map(|force| force.id.as_str());
            let farm = self.map.landmarks.iter().find(|farm| farm.hex == hex).map(|farm| farm.name.as_str());
            let bare = match (self.map.terrain_at(hex), ground.roads_from(hex).next()) {
                (Terrain::Water, Some(_)) => '#',
                (_, Some(_)) => '=',
                (terrain, None) => char::from(terrain as u8),
            };
            force.or(farm).and_then(|name| name.chars().last()).unwrap_or(bare)
        };
        let row = |row| (0..self.map.width as i32).map(|column| mark(Hex(column, row))).collect();
        (0..self.map.height as i32).map(row).collect()
    }
}
