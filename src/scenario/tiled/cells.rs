//! The tiles of each layer.

use std::{io, path::Path};

use ::tiled::{Loader, TileLayer};
use adjutant_rules::model::map::{Hex, MOST_HEXES_ACROSS};
use base64::{Engine, prelude::BASE64_STANDARD};
use roxmltree::Node;

use super::{
    Layer, unpacked,
    xml::{Source, children, number},
};
use crate::scenario::notes::Notes;

/// Sixteen layers of the largest map.
const MOST_CELLS: f64 = 16_000_000.0;
const MOST_PATCHES: usize = 65_000;
const FARTHEST: f64 = 1_000_000.0;
/// The top four bits flip and turn a tile. The crate takes off only three.
const WITHOUT_FLAGS: u32 = 0x0fff_ffff;

/// A whole layer, or one chunk of an infinite map's.
pub struct Patch {
    corner: Hex,
    width: usize,
    /// 0 where there is no tile.
    gids: Vec<u32>,
}

impl Patch {
    /// In Tiled's coordinates.
    pub fn tiles(&self) -> impl Iterator<Item = (Hex, u32)> {
        let hex = |place: usize| {
            Hex(self.corner.0 + (place % self.width) as i32, self.corner.1 + (place / self.width) as i32)
        };
        self.gids.iter().enumerate().filter(|(_, gid)| **gid != 0).map(move |(place, &gid)| (hex(place), gid))
    }
}

pub fn read(source: &Source, layers: &[Layer], notes: &mut Notes) -> Option<Vec<Patch>> {
    // Each has its data, the tag that holds its tiles, and the tag that gives its size.
    let mut parts = Vec::new();
    for layer in layers {
        for data in children(layer.node, "data") {
            if source.root.attribute("infinite") == Some("1") {
                parts.extend(children(data, "chunk").map(|chunk| (data, chunk, chunk)));
            } else {
                parts.push((data, data, layer.node));
            }
        }
    }
    let mut cells = 0.0;
    for &(_, _, frame) in &parts {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(frame, name));
        if [width, height].iter().any(|size| !(1.0..=MOST_HEXES_ACROSS.into()).contains(size)) {
            let why = format!(
                "this layer is {width} by {height} hexes, and each must be from 1 to {MOST_HEXES_ACROSS}"
            );
            return notes.stop(source.at(frame, why));
        }
        if x.abs().max(y.abs()) > FARTHEST {
            return notes.stop(source.at(frame, "these tiles lie more than a million hexes from 0,0"));
        }
        cells += width * height;
    }
    if cells > MOST_CELLS || parts.len() > MOST_PATCHES {
        return notes.stop(source.file.says("its layers hold too many tiles. Merge or delete some of them."));
    }
    let patch = |(data, holder, frame)| {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| number(frame, name) as i32);
        let gids = gids(data, holder, [width, height]).map_err(|why| {
            source.at(holder, format!("this layer of {width} by {height} hexes cannot be read: {why}"))
        })?;
        Ok(Patch { corner: Hex(x, y), width: width as usize, gids })
    };
    parts.into_iter().map(patch).collect::<Result<_, String>>().map_err(|why| notes.fault(why)).ok()
}

fn gids(data: Node, holder: Node, size: [i32; 2]) -> Result<Vec<u32>, String> {
    let count = (size[0] * size[1]) as usize;
    let texts = holder.children().filter(Node::is_text).filter_map(|node| node.text());
    let text: String = texts.flat_map(str::split_ascii_whitespace).collect();
    if !text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/=,".contains(&byte)) {
        return Err("it has characters that are no part of a list of tiles".to_owned());
    }
    let wrong_count = || Err(format!("it does not hold exactly {count} tiles"));
    let compression = data.attribute("compression").filter(|name| !name.is_empty());
    match (data.attribute("encoding"), compression) {
        (None, None) => {
            let tiles = holder.children().filter(|node| node.has_tag_name("tile"));
            let gids: Vec<u32> = tiles.map(|tile| number(tile, "gid") as u32 & WITHOUT_FLAGS).collect();
            if gids.len() == count { Ok(gids) } else { wrong_count() }
        }
        (Some("csv"), None) => {
            let text = text.trim_end_matches(',');
            if text.split(',').count() == count {
                decode("encoding=\"csv\"", text, size)
            } else {
                wrong_count()
            }
        }
        (Some("base64"), None | Some("zlib" | "gzip" | "zstd")) => {
            let bytes = BASE64_STANDARD.decode(&text).map_err(|_| "its Base64 is damaged or cut short")?;
            match compression {
                None if bytes.len() == count * 4 => decode("encoding=\"base64\"", &text, size),
                Some(name) if unpacked::fits(name, &bytes, count * 4) => {
                    decode(&format!("encoding=\"base64\" compression=\"{name}\""), &text, size)
                }
                _ => wrong_count(),
            }
        }
        _ => Err("its format is not one that Tiled writes".to_owned()),
    }
}

/// Hands the crate a map of one layer, in whose only tileset a tile's id is its gid less one.
fn decode(format: &str, text: &str, [width, height]: [i32; 2]) -> Result<Vec<u32>, String> {
    // As a chunk, a list that is too short is an error, where in a layer it would be a panic.
    let size = r#"tilewidth="1" tileheight="1""#;
    let alone = format!(
        r#"<map version="1.10" orientation="hexagonal" infinite="1" width="1" height="1" {size}>
        <tileset firstgid="1" tilecount="0" columns="0" {size}></tileset><layer width="1" height="1">
        <data {format}><chunk x="0" y="0" width="{width}" height="{height}">{text}</chunk></data></layer></map>"#
    );
    let only_this = |_: &Path| io::Result::Ok(alone.as_bytes());
    let map = Loader::with_reader(only_this).load_tmx_map("layer.tmx").map_err(|why| why.to_string())?;
    let Some(TileLayer::Infinite(layer)) = map.layers().find_map(|layer| layer.as_tile_layer()) else {
        return Err("it holds no tiles".to_owned());
    };
    let gid = |place| {
        layer.get_tile_data(place % width, place / width).map_or(0, |tile| (tile.id() + 1) & WITHOUT_FLAGS)
    };
    Ok((0..width * height).map(gid).collect())
}
