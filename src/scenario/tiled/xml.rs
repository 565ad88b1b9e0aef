//! XML from a stranger.

use std::fmt::Display;

use roxmltree::{Document, Node, ParsingOptions};

use crate::scenario::File;

/// The parser calls itself for each level.
const MOST_DEPTH: usize = 40;
/// The parser compares each attribute of a tag with all the others.
const MOST_ATTRIBUTES: usize = 64;
const MOST_NODES: u32 = 2_500_000;
const MOST_ATTRIBUTES_IN_ALL: usize = 3_000_000;
/// Only the points of a line make a tag long.
const MOST_TAG_BYTES: usize = 1024 * 1024;

pub struct Source<'a> {
    pub file: &'a File,
    pub root: Node<'a, 'a>,
}

impl Source<'_> {
    /// A fault or warning with the line of `node`, which takes a pass over the file to find.
    pub fn at(&self, node: Node, why: impl Display) -> String {
        self.file.at(node.document().text_pos_at(node.range().start).row as usize, why.to_string())
    }
}

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    let text = text.trim_start();
    if text.starts_with('{') {
        return Err("it is in Tiled's JSON format. Save it as a .tmx or .tsx file.".to_owned());
    }
    if text.contains("<!ENTITY") {
        return Err("it declares XML entities, which Tiled never writes".to_owned());
    }
    measure(text)?;
    // Older versions of Tiled name a DTD, which is never fetched.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|why| format!("it cannot be read as XML: {why}"))
}

/// Refuses what would cost the parser too much, and leaves other faults for it to name.
fn measure(mut text: &str) -> Result<(), String> {
    let (mut depth, mut namespaces, mut in_all) = (0_usize, 0, 0);
    while let Some((_, tag)) = text.split_once('<') {
        let skipped = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((inside, end)) =
            skipped.iter().find_map(|(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            text = inside.split_once(end).map_or("", |(_, rest)| rest);
            continue;
        }
        let (mut quote, mut attributes) = (None, 0);
        let is_end = |byte: u8| {
            match quote {
                Some(open) if open == byte => quote = None,
                None if matches!(byte, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                _ => {}
            }
            quote.is_none() && matches!(byte, b'>' | b'[')
        };
        let (inside, rest) = tag.split_at(tag.bytes().position(is_end).unwrap_or(tag.len()));
        if inside.starts_with('!') && rest.starts_with('[') {
            return Err("it has a DTD of its own, which Tiled never writes".to_owned());
        } else if inside.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !inside.starts_with('!') && !inside.ends_with('/') {
            depth += 1;
        }
        namespaces += inside.matches("xmlns").count();
        in_all += attributes;
        if in_all > MOST_ATTRIBUTES_IN_ALL || inside.len() > MOST_TAG_BYTES {
            return Err("its XML holds far more than a map can".to_owned());
        } else if depth > MOST_DEPTH {
            return Err(format!("its XML is nested more than {MOST_DEPTH} deep"));
        } else if attributes.max(namespaces) > MOST_ATTRIBUTES {
            return Err(format!(
                "its XML has more than {MOST_ATTRIBUTES} namespaces, or attributes in one tag"
            ));
        }
        text = rest;
    }
    Ok(())
}

pub fn children<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// Tiled leaves out an attribute that is 0.
pub fn number(node: Node, name: &str) -> f64 {
    node.attribute(name)
        .and_then(|text| text.trim().parse().ok())
        .filter(|n: &f64| n.is_finite())
        .unwrap_or(0.0)
}

/// Tiled 1.9 writes `class`, and the versions before and after it `type`.
pub fn class<'a>(node: Node<'a, 'a>) -> Option<&'a str> {
    ["type", "class"].into_iter().filter_map(|name| node.attribute(name)).find(|class| !class.is_empty())
}

pub fn property<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    let mut all = children(node, "properties").flat_map(|properties| children(properties, "property"));
    let found = all.find(|property| {
        property.attribute("name").is_some_and(|own| own.trim().eq_ignore_ascii_case(name))
    })?;
    found.attribute("value").or(found.text()).map(str::trim)
}
