//! HTML mail as text. Block quotations come out marked with `>`, as in a text mail.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{MOST_TEXT_BYTES, pattern};

/// What lies this far down is quotation.
const MOST_TAGS: usize = 20_000;
const MOST_OPEN_BLOCKS: usize = 60;

static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"<(/?)([A-Za-z][\w:]*)([^<>]*)>"));

/// Laying out nested lists and tables takes time without bound, and only the line breaks matter
/// here, so all other tags are dropped first.
fn flattened(html: &str) -> String {
    let mut open: Vec<&str> = Vec::new();
    let flatten = |tag: &Captures<'_>| {
        let (closes, name) = (!tag[1].is_empty(), tag[2].to_lowercase());
        let block = match name.as_str() {
            "br" | "style" | "script" => return format!("<{}{name}>", &tag[1]),
            // The title of a quoted page is nothing that the writer saw.
            "title" => return format!("<{}style>", &tag[1]),
            "li" if !closes => return "<br>- ".to_owned(),
            "td" | "th" => return " ".to_owned(),
            "hr" => return "<br>-----<br>".to_owned(),
            "blockquote" => "blockquote",
            "pre" => "pre",
            // Outlook makes every line a paragraph, and a blank line an empty one.
            "p" if closes => open.last().copied().filter(|last| *last == "div").unwrap_or("p"),
            "p" if !tag[3].contains("MsoNormal") => "p",
            "p" | "div" | "tr" | "ul" | "ol" | "h1" | "h2" | "h3" => "div",
            _ => return String::new(),
        };
        match open.iter().rposition(|other| *other == block) {
            Some(place) if closes => open.drain(place..).rev().map(|block| format!("</{block}>")).collect(),
            _ if closes || open.len() >= MOST_OPEN_BLOCKS => "<br>".to_owned(),
            _ => {
                open.push(block);
                format!("<{block}>")
            }
        }
    };
    let end = html
        .match_indices('<')
        .nth(MOST_TAGS)
        .map_or(html.len(), |(at, _)| at)
        .min(html.floor_char_boundary(MOST_TEXT_BYTES));
    TAG.replace_all(&html[..end], flatten).into_owned()
}

pub fn as_text(html: &str) -> String {
    let reader = html2text::config::plain_no_decorate().link_footnotes(false).allow_width_overflow();
    reader.string_from_read(flattened(html).as_bytes(), 100_000).unwrap_or_default()
}
