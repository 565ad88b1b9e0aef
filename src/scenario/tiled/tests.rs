use adjutant_rules::model::map::Hex;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use super::*;

const TILESET: &str = r#"<tileset firstgid="1" name="Ground" tilecount="4000000000">
 <tile id="0" type="Forest"/>
 <tile id="1"><properties><property name="Terrain" value="water"/><property name="elevation" value="11"/></properties></tile>
 <tile id="2" class="lava"/>
</tileset>"#;
const OURS: &str = r#"staggeraxis="x" staggerindex="even""#;
/// One layer of 3 by 2, with flags on its last two tiles.
const FORMATS: [(&str, &str); 6] = [
    (r#"encoding="csv""#, "1,2,3,\n0,268435457,3758096386"),
    ("", r#"<tile gid="1"/><tile gid="2"/><tile gid="3"/><tile/><tile gid="268435457"/><tile gid="2"/>"#),
    (r#"encoding="base64""#, "AQAAAAIAAAADAAAAAAAAAAEAABACAADg"),
    (r#"encoding="base64" compression="zlib""#, "eJxjZGBgYAJiZgYIYGRgEADyHwAAAcgA+g=="),
    (r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAACA2NkYGBgAmJmBghgZGAQAPIfAACW0KtnGAAAAA=="),
    (r#"encoding="base64" compression="zstd""#, "KLUv/QBYwQAAAQAAAAIAAAADAAAAAAAAAAEAABACAADg"),
];
const OBJECTS: &str = r#"<group offsetx="45"><objectgroup>
 <object name="Smith &amp; Sons" x="30" y="30"><point/></object>
 <object name="Far away" x="9000" y="30"/>
 <object name="Valley Pike" type="pike" x="-15" y="52"><polyline points="0,0 2,2 90,52"/></object>
</objectgroup></group>"#;

fn tmx(attributes: &str, inside: &str) -> String {
    let size = r#"width="3" height="2" tilewidth="60" tileheight="52" hexsidelength="30""#;
    format!("<?xml version=\"1.0\"?>\n<map orientation=\"hexagonal\" {size} {attributes}>{inside}</map>")
}

fn layer((format, data): (&str, &str)) -> String {
    format!("<layer width=\"3\" height=\"2\"><data {format}>\n {data}\n</data></layer>")
}

fn file(name: &str, text: &str) -> File {
    File { name: name.to_owned(), bytes: text.into() }
}

fn read(text: &str) -> Reading<Tiled> {
    map(&file("a.tmx", text), &[], &BTreeMap::new())
}

#[test]
fn every_layer_format_gives_the_same_ground() {
    for format in FORMATS {
        let map = read(&tmx(OURS, &[TILESET, &layer(format)].concat())).unwrap().value.map;
        assert_eq!(
            json!([map.terrain, map.elevation]),
            json!([["fw.", ".fw"], ["0b0", "00b"]]),
            "{format:?}"
        );
    }
}

#[test]
fn a_tile_with_no_terrain_is_listed_and_takes_the_one_chosen() {
    let text = tmx(OURS, &[TILESET, &layer(FORMATS[0])].concat());
    let label = "Tile 2 of \"Ground\" (lava), as at 2,0 in Tiled".to_owned();
    let unmapped = [Tile { key: "tile-3".into(), label, hexes: 1 }];
    let plain = read(&text).unwrap();
    assert_eq!((&plain.value.unmapped[..], plain.warnings.len()), (&unmapped[..], 1));
    let chosen = map(&file("a.tmx", &text), &[], &[("tile-3".into(), Terrain::Rough)].into()).unwrap();
    assert_eq!((&chosen.value.unmapped[..], chosen.warnings.len()), (&unmapped[..], 0));
    assert_eq!(chosen.value.map.terrain[0], "fwr");
}

#[test]
fn the_topmost_visible_terrain_counts() {
    let csv = |data| layer((FORMATS[0].0, data));
    let (low, high, hidden) = (csv("1,1,1,1,1,1"), csv("2,3,0,0,0,0"), csv("2,2,2,2,2,2"));
    let inside =
        format!("{TILESET}{low}<group>{high}</group><group name=\"Old\" visible=\"0\">{hidden}</group>");
    let found = read(&tmx(OURS, &inside)).unwrap();
    assert_eq!(found.value.map.terrain, ["wff", "fff"]);
    assert_eq!(found.warnings[0], "a.tmx: hidden layers are left out: Old");
}

#[test]
fn objects_are_landmarks_and_roads() {
    let found = read(&tmx(OURS, OBJECTS)).unwrap();
    assert_eq!(json!(found.value.map.landmarks), json!([{"name": "Smith & Sons", "hex": [1, 0]}]));
    assert_eq!(
        json!(found.value.map.roads),
        json!([{"name": "Valley Pike", "kind": "pike", "through": [[0, 0], [2, 1]]}])
    );
    assert_eq!(found.warnings, ["a.tmx: objects that lie off the map are left out: Far away"]);
}

#[test]
fn a_tileset_comes_from_beside_the_map_and_never_from_disk() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Ground.tsx");
    std::fs::write(&path, TILESET).unwrap();
    let inside = format!("<tileset firstgid=\"1\" source=\"{}\"/>{}", path.display(), layer(FORMATS[0]));
    let tmx = file("a.tmx", &tmx(OURS, &inside));
    assert_eq!(wanted(&tmx), ["Ground.tsx"]);
    let alone = map(&tmx, &[], &BTreeMap::new()).unwrap();
    assert!(alone.value.map.terrain.is_empty() && alone.warnings[0].contains("Ground.tsx is missing"));
    assert_eq!(
        map(&tmx, &[file("ground.TSX", TILESET)], &BTreeMap::new()).unwrap().value.map.terrain[0],
        "fw."
    );
}

#[test]
fn a_turned_map_says_how_its_coordinates_changed() {
    let found = read(&tmx(r#"staggeraxis="y" staggerindex="even""#, &[TILESET, &layer(FORMATS[0])].concat()))
        .unwrap();
    assert_eq!(found.value.map.terrain, ["x.w", "xwf", "xf."]);
    assert!(found.warnings[0].ends_with("x,y is column y + 1, row 2 - x here, so 0,0 is 1,2."));
}

#[test]
fn what_would_swell_or_is_too_large_is_refused() {
    let with = |inside: &str| tmx(OURS, inside);
    let largest = r#"<layer width="1000" height="1000"><data encoding="csv"/></layer>"#;
    let chunk = r#"<layer><data encoding="csv"><chunk x="2147483647" y="0" width="1" height="1">1</chunk></data></layer>"#;
    let cases = [
        (
            with(&layer((FORMATS[3].0, "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"))),
            "exactly 6 tiles",
        ),
        (
            with(&layer((
                FORMATS[4].0,
                "H4sIAAAAAAACA+3BMQEAAADCoPVPbQ0PoAAAAAAAAAAAAAAAAAAAAAAAAAB4MAJTL5cgTgAA",
            ))),
            "exactly 6 tiles",
        ),
        (with(&layer((FORMATS[5].0, "KLUv/QBYAgAQAAIAEAACABAAAwAQAA=="))), "exactly 6 tiles"),
        (with(&layer((FORMATS[0].0, "1,2"))), "line 2: this layer"),
        (with(&largest.repeat(17)), "too many tiles"),
        (with(&"<group name=\"/>\"><!-- </group> -->".repeat(100_000)), "nested"),
        (with("").replace("\"3\"", "\"4000000000\""), "from 1 to 1000"),
        (with("&a;").replace("\n<map", "<!DOCTYPE map [<!ENTITY a \"b\">]><map"), "entities"),
        (with("").replace("hexagonal", "orthogonal"), "not a map of hexes"),
        (tmx("infinite=\"1\"", chunk), "a million hexes"),
    ];
    for (text, cause) in cases {
        let faults = read(&text).unwrap_err();
        assert!(faults[0].contains(cause), "{cause}: {faults:?}");
    }
}

#[test]
#[ignore = "needs the sample maps in ../shared"]
fn the_sample_maps_load() {
    for (name, width, hexes) in [("hexagonal-mini", 20, 400), ("test_hexagonal_tile_60x60x30", 21, 14)] {
        let text = std::fs::read_to_string(format!("../shared/data/outside/tiled/{name}.tmx")).unwrap();
        let Tiled { map, unmapped, .. } = read(&text).unwrap().value;
        assert_eq!((map.width, map.height), (width, 20));
        assert_eq!(unmapped.iter().map(|tile| tile.hexes).sum::<usize>(), hexes);
        assert!(unmapped.len() <= 20 && (width == 20 || unmapped.len() == 1));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn neighbours_stay_neighbours_in_every_layout(in_rows: bool, odd: bool, left in -9..9, top in -9..9) {
        let (axis, index) = (if in_rows { "y" } else { "x" }, if odd { "odd" } else { "even" });
        let attributes = format!(r#"infinite="1" staggeraxis="{axis}" staggerindex="{index}""#);
        let chunk = format!(r#"<chunk x="{left}" y="{top}" width="4" height="4">{}</chunk>"#, ["1"; 16].join(","));
        let text = tmx(&attributes, &[TILESET, &layer((FORMATS[0].0, &chunk))].concat());
        let Tiled { map, layout, .. } = read(&text).unwrap().value;
        // Where Tiled draws the centre of a hex.
        let centre = |Hex(x, y)| {
            let shift = |n: i32| if (n & 1 == 1) == odd { 1.0 } else { 0.5 };
            let (across, down) = (f64::from(x), f64::from(y));
            if in_rows { [(across + shift(y)) * 60.0, down * 41.0 + 26.0] } else { [across * 45.0 + 30.0, (down + shift(x)) * 52.0] }
        };
        let hexes: Vec<Hex> = (0..16).map(|n| Hex(left + n % 4, top + n / 4)).collect();
        for &a in &hexes {
            prop_assert_eq!(map.terrain_at(layout.convert(a)), Terrain::Forest);
            prop_assert_eq!(layout.hex_at(centre(a)), a);
            for &b in hexes.iter().filter(|&&b| b != a) {
                let touches = (centre(a)[0] - centre(b)[0]).hypot(centre(a)[1] - centre(b)[1]) < 65.0;
                prop_assert_eq!(layout.convert(a).distance(layout.convert(b)) == 1, touches);
            }
        }
    }

    #[test]
    fn a_damaged_map_is_refused_or_sound(
        format in 0..FORMATS.len(),
        values in prop::collection::vec((any::<prop::sample::Index>(), "|0|-1|y|NaN|1e300|4294967295|-2147483648|1000"), 0..4),
        bytes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..2),
    ) {
        let text = tmx(OURS, &[TILESET, &layer(FORMATS[format]), OBJECTS].concat());
        let mut parts: Vec<&str> = text.split('"').collect();
        for (place, value) in &values {
            let place = place.index(parts.len() - 1) | 1;
            parts[place] = value;
        }
        let mut file = file("a.tmx", &parts.join("\""));
        bytes.into_iter().for_each(|(place, byte)| *place.get_mut(&mut file.bytes) = byte);
        match map(&file, &[], &BTreeMap::new()) {
            Ok(found) => prop_assert!(found.value.map.faults().is_empty()),
            Err(faults) => prop_assert!(!faults.is_empty()),
        }
    }

    #[test]
    fn bytes_that_are_no_map_are_refused(bytes: Vec<u8>) {
        for compression in ["zlib", "gzip", "zstd"] {
            prop_assert!(!unpacked::fits(compression, &bytes, 4096));
        }
        let file = File { name: "a.tmx".into(), bytes };
        prop_assert!(wanted(&file).is_empty() && map(&file, &[], &BTreeMap::new()).is_err());
    }
}
