//! What each tile stands for, and the ground that the layers make.

use std::{cmp::Reverse, collections::BTreeMap};

use adjutant_rules::model::{
    map::{Hex, Map, Terrain, edit::HIGHEST},
    text,
};
use roxmltree::Node;
use strum::IntoEnumIterator;

use super::{
    Layout,
    cells::Patch,
    xml::{self, Source, children, class, number, property},
};
use crate::scenario::{
    File, decode,
    file::{file_name, find},
    notes::Notes,
};

const MOST_TILESETS: usize = 100;
const MOST_TILES: usize = 5000;

/// A tile for which the moderator may choose a terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub key: String,
    pub label: String,
    pub hexes: usize,
}

#[derive(Clone, Default)]
struct Meaning {
    terrain: Option<Terrain>,
    elevation: Option<u8>,
    /// Its class or picture, by which the moderator may know it.
    hint: Option<String>,
}

#[derive(Clone)]
struct Tileset {
    name: String,
    tiles: BTreeMap<u32, Meaning>,
}

struct Used {
    meaning: Meaning,
    chosen: Option<Terrain>,
    tile: Tile,
}

/// In each hex the topmost tile with a terrain gives it, and likewise for the elevation.
pub fn paint(
    source: &Source,
    beside: &[File],
    patches: &[Patch],
    layout: &Layout,
    chosen: &BTreeMap<String, Terrain>,
    notes: &mut Notes,
) -> Option<(Map, Vec<Tile>)> {
    let tilesets = tilesets(source, beside, notes)?;
    let (width, height) = layout.size();
    let [mut terrain, mut elevation] =
        [b'.', b'0'].map(|plain| vec![vec![plain; width as usize]; height as usize]);
    let mut used: BTreeMap<u32, Used> = BTreeMap::new();
    for (hex, gid) in patches.iter().flat_map(Patch::tiles).filter(|(hex, _)| layout.holds(*hex)) {
        let used_so_far = used.len();
        let Used { meaning, chosen, tile } =
            used.entry(gid).or_insert_with(|| first_use(gid, hex, &tilesets, chosen));
        if used_so_far > MOST_TILES {
            return notes.stop(source.file.says(format!("it uses more than {MOST_TILES} different tiles")));
        }
        tile.hexes += 1;
        let Hex(column, row) = layout.convert(hex);
        let set = |rows: &mut [Vec<u8>], letter: Option<u8>| {
            let cell = &mut rows[row as usize][column as usize];
            *cell = letter.unwrap_or(*cell);
        };
        set(&mut terrain, meaning.terrain.or(*chosen).map(|terrain| terrain as u8));
        set(&mut elevation, meaning.elevation);
    }
    used.retain(|_, used| used.meaning.terrain.is_none());
    let unchosen =
        used.values().filter(|used| used.chosen.is_none() && used.meaning.elevation.is_none()).count();
    if unchosen > 0 {
        let tiles = text::count(unchosen, "tile");
        notes.warn(source.file.says(format!(
            "no terrain is known for {tiles}, so the ground there is clear, or that of a lower layer"
        )));
    }
    let mut unmapped: Vec<Tile> = used.into_values().map(|used| used.tile).collect();
    unmapped.sort_by_key(|tile| Reverse(tile.hexes));
    let mut terrain = Map::rows_of(&terrain, b'.');
    // An open column at the edge would be a way round a river.
    if layout.added_columns() == 1 {
        terrain.iter_mut().for_each(|row| row.replace_range(..1, "x"));
    }
    Some((Map { terrain, elevation: Map::rows_of(&elevation, b'0'), ..Map::blank(width, height) }, unmapped))
}

fn first_use(
    gid: u32,
    hex: Hex,
    tilesets: &BTreeMap<u32, Tileset>,
    chosen: &BTreeMap<String, Terrain>,
) -> Used {
    let (name, meaning) = match tilesets.range(..=gid).next_back() {
        Some((first, set)) => (
            format!("Tile {} of {}", gid - first, set.name),
            set.tiles.get(&(gid - first)).cloned().unwrap_or_default(),
        ),
        None => (format!("Tile {gid}"), Meaning::default()),
    };
    let hint = meaning.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default();
    let tile =
        Tile { key: format!("tile-{gid}"), label: format!("{name}{hint}, as at {hex} in Tiled"), hexes: 0 };
    Used { meaning, chosen: chosen.get(&tile.key).copied(), tile }
}

/// By the gid of each one's first tile.
fn tilesets(source: &Source, beside: &[File], notes: &mut Notes) -> Option<BTreeMap<u32, Tileset>> {
    if children(source.root, "tileset").count() > MOST_TILESETS {
        return notes.stop(source.file.says(format!("it has more than {MOST_TILESETS} tilesets")));
    }
    let (mut tilesets, mut read) = (BTreeMap::new(), Vec::new());
    for node in children(source.root, "tileset") {
        let set =
            match node.attribute("source").map(file_name).map(|name| (name, find(beside, name))) {
                None => tileset(source.file, node, notes),
                Some((_, Some(file))) if !read.contains(&&file.name) => {
                    read.push(&file.name);
                    let text = decode(&file.bytes);
                    let document = xml::parse(&text).map_err(|why| notes.fault(file.says(why))).ok()?;
                    tileset(file, document.root_element(), notes)
                }
                Some((name, file)) => {
                    let name = text::beginning(name);
                    let lack = if file.is_some() { "shares its name with another" } else { "is missing" };
                    notes.warn(source.file.says(format!(
                        "its tileset {name} {lack}, so those tiles have no terrain of their own"
                    )));
                    Tileset { name, tiles: BTreeMap::new() }
                }
            };
        tilesets.insert(number(node, "firstgid") as u32, set);
    }
    Some(tilesets)
}

fn tileset(file: &File, node: Node, notes: &mut Notes) -> Tileset {
    let name = format!("\"{}\"", text::beginning(node.attribute("name").unwrap_or(&file.name)));
    let mut tiles = BTreeMap::new();
    for tile in children(node, "tile") {
        let id = number(tile, "id") as u32;
        let words = [property(tile, "terrain"), class(tile)];
        let picture = children(tile, "image").find_map(|image| image.attribute("source")).map(file_name);
        let elevation = property(tile, "elevation").and_then(|written| {
            let level = written.parse::<f64>().ok().filter(|level| level.is_finite());
            let held = level.map(|level| level.round().clamp(0.0, HIGHEST.into()));
            if held.is_none() || held != level {
                let (written, taken) = (text::beginning(written), held.unwrap_or(0.0));
                let why = format!("the elevation \"{written}\" is not a whole number from 0 to {HIGHEST}, and is taken as {taken}");
                notes.warn(file.says(format!("tile {id} of {name}: {why}")));
            }
            char::from_digit(held? as u32, 36).map(|letter| letter as u8)
        });
        let terrain = words.into_iter().flatten().find_map(terrain);
        let hint = words.into_iter().flatten().chain(picture).next().map(text::beginning);
        tiles.insert(id, Meaning { terrain, elevation, hint });
    }
    Tileset { name, tiles }
}

fn terrain(word: &str) -> Option<Terrain> {
    Some(match word.trim().to_lowercase().as_str() {
        "open" | "grass" | "plain" | "plains" => Terrain::Clear,
        "fields" | "crops" | "cornfield" => Terrain::Field,
        "wood" | "woods" | "trees" => Terrain::Forest,
        "village" | "city" | "building" => Terrain::Town,
        "swamp" => Terrain::Marsh,
        "river" | "lake" | "sea" => Terrain::Water,
        "impassable" => Terrain::Blocked,
        word => return Terrain::iter().find(|terrain| terrain.to_string() == word),
    })
}
