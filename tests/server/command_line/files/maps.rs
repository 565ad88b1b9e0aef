use super::*;

#[test]
fn a_submap_at_an_odd_column_starts_at_the_next() {
    let ground = "2\n8 2\n0 30 0 0 1\n   ff  o\n    t   \n00000000\n00000001\n";
    let parent = format!("{ground}{}4.5 1.5 1 0 0 Mill\n", "0\n".repeat(12));
    let part = |window: &str| {
        check(&[("part.map", format!("0\nall.map\n{window}\n").as_bytes()), ("all.map", parent.as_bytes())])
    };
    let read = part("3 0 4 2");
    let mill = json!([{"name": "Mill", "hex": [0, 1]}]);
    assert_fields(&read.parts["map"], json!({"terrain": ["f..o", "t..."], "landmarks": mill}));
    assert_has(&read.warnings, "an odd column of all.map, 3, which is rounded up to 4");
    // That takes this one over its parent's edge.
    assert_fields(
        &part("5 0 3 2").parts["map"],
        json!({"terrain": [".o.", "..."], "elevation": ["000", "010"]}),
    );
}

#[test]
fn an_object_lands_where_tiled_draws_it_on_tiles_of_an_odd_size() {
    for (size, point, hex) in [
        (
            r#"width="120" height="10" tilewidth="65" tileheight="56" staggeraxis="x""#,
            [4932.5, 336.0],
            [100, 5],
        ),
        // Along a column, Tiled steps by twice the half of a tile.
        (
            r#"width="9" height="120" tilewidth="65" tileheight="57" staggeraxis="x""#,
            [81.5, 5628.0],
            [1, 100],
        ),
        (
            r#"width="10" height="120" tilewidth="56" tileheight="65" staggeraxis="y""#,
            [336.0, 4932.5],
            [101, 4],
        ),
    ] {
        let [x, y] = point;
        let map = format!(
            r#"<map orientation="hexagonal" {size} hexsidelength="33" staggerindex="even">
            <objectgroup><object name="Mill" x="{x}" y="{y}"><point/></object></objectgroup></map>"#
        );
        assert_eq!(check(&[("a.tmx", map.as_bytes())]).parts["map"]["landmarks"][0]["hex"], json!(hex));
    }
}
