//! Hexagonal maps from the Tiled editor.
//!
//! The `tiled` crate decodes the layers. It trusts the sizes that a file declares and follows its
//! references, so it is handed one measured layer at a time, and the rest is read from the XML.

mod cells;
mod layout;
mod objects;
#[cfg(test)]
mod tests;
mod tiles;
mod unpacked;
mod xml;

use std::collections::BTreeMap;

use adjutant_rules::model::map::{Map, Terrain};
pub use layout::Layout;
use roxmltree::Node;
pub use tiles::Tile;

use self::xml::{Source, children, number};
use super::{File, Reading, decode, file::file_name, naming::some_of, notes::Notes};

#[derive(Clone, Debug, PartialEq)]
pub struct Tiled {
    pub map: Map,
    /// Every tile in use that has no terrain of its own, the commonest first.
    pub unmapped: Vec<Tile>,
    pub layout: Layout,
}

/// A layer of tiles or objects, with the offset in pixels that it and its groups have.
#[derive(Clone, Copy)]
struct Layer<'a> {
    node: Node<'a, 'a>,
    offset: [f64; 2],
}

/// `chosen` gives a terrain for the key of an unmapped tile. Tilesets come only from `beside`.
pub fn map(file: &File, beside: &[File], chosen: &BTreeMap<String, Terrain>) -> Reading<Tiled> {
    Notes::gather(|notes| {
        let text = decode(&file.bytes);
        let document = xml::parse(&text).map_err(|why| notes.fault(file.says(why))).ok()?;
        let source = Source { file, root: document.root_element() };
        if !source.root.has_tag_name("map") {
            return notes
                .stop(file.says("it is not a Tiled map. Bring the .tmx file, with any .tsx beside it."));
        }
        if source.root.attribute("orientation") != Some("hexagonal") {
            return notes.stop(
                source
                    .at(source.root, "it is not a map of hexes. In Tiled its orientation must be Hexagonal."),
            );
        }
        let (mut layers, mut hidden) = (Vec::new(), Vec::new());
        gather(Layer { node: source.root, offset: [0.0; 2] }, &mut layers, &mut hidden);
        if !hidden.is_empty() {
            notes.warn(file.says(format!("hidden layers are left out: {}", some_of(&hidden))));
        }
        let patches = cells::read(&source, &layers, notes)?;
        let layout = Layout::new(source.root, &patches).map_err(|why| notes.fault(file.says(why))).ok()?;
        layout.change().into_iter().for_each(|change| notes.warn(file.says(change)));
        let (mut map, unmapped) = tiles::paint(&source, beside, &patches, &layout, chosen, notes)?;
        objects::add(&source, &layers, &layout, &mut map, notes);
        map.faults().into_iter().for_each(|why| notes.fault(file.says(why)));
        Some(Tiled { map, unmapped, layout })
    })
}

/// The names of the tilesets that a map keeps in other files.
pub fn wanted(file: &File) -> Vec<String> {
    let text = decode(&file.bytes);
    let Ok(document) = xml::parse(&text) else { return Vec::new() };
    let sources =
        children(document.root_element(), "tileset").filter_map(|tileset| tileset.attribute("source"));
    sources.map(|source| file_name(source).to_owned()).collect()
}

/// From the bottom layer to the top.
fn gather<'a>(group: Layer<'a>, layers: &mut Vec<Layer<'a>>, hidden: &mut Vec<&'a str>) {
    for node in group
        .node
        .children()
        .filter(|node| matches!(node.tag_name().name(), "layer" | "objectgroup" | "group"))
    {
        let offset = [group.offset[0] + number(node, "offsetx"), group.offset[1] + number(node, "offsety")];
        if node.attribute("visible") == Some("0") {
            hidden.push(node.attribute("name").unwrap_or("one with no name"));
        } else if node.has_tag_name("group") {
            gather(Layer { node, offset }, layers, hidden);
        } else {
            layers.push(Layer { node, offset });
        }
    }
}
