//! HTML mail as text. Block quotations come out marked with `>`, as in a text mail, and struck words apart.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{MOST_TEXT_BYTES, body::Text, pattern};
use crate::report::mails::TOP_LINE;

const MOST_TAGS: usize = 20_000;
const MOST_OPEN_ELEMENTS: usize = 200;
const MOST_OPEN_BLOCKS: usize = 60;
const MOST_STRIKING_CLASSES: usize = 50;

static TAG: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s)<!--.*?(?:-->|\z)|<(/?)([A-Za-z][\w:-]*)([^<>]*)>"));
static ATTRIBUTE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))"#));
static STRIKING_CLASS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\.([\w-]+)\s*\{[^{}]*line-through"));
static EMBEDDED: LazyLock<Regex> = LazyLock::new(|| pattern(r"data:image/[\w+.-]+;base64,[A-Za-z0-9+/=\s]*"));
static NO_MARGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"margin(?:-bottom)?:0[a-z]*(?:;|$)"));

pub fn read(html: &str) -> Text {
    let html = EMBEDDED.replace_all(html, "data:");
    let end = html.match_indices('<').nth(MOST_TAGS).map_or(html.len(), |(at, _)| at);
    let end = end.min(html.floor_char_boundary(MOST_TEXT_BYTES));
    let flat = Flat::of(&html[..end]);
    Text {
        words: as_text(&flat.kept),
        struck: as_text(&flat.struck).trim().to_owned(),
        may_be_wrapped: false,
        is_cut: end < html.len(),
    }
}

fn as_text(html: &str) -> String {
    let reader = html2text::config::plain_no_decorate().link_footnotes(false).allow_width_overflow();
    reader.string_from_read(html.as_bytes(), 100_000).unwrap_or_default()
}

/// What an element does to the words inside it.
#[derive(Clone, Copy, Default)]
struct Look {
    is_struck: bool,
    is_hidden: bool,
    keeps_line_ends: bool,
}

struct Element {
    name: String,
    /// What stands for it in the flat HTML.
    block: Option<&'static str>,
    look: Look,
    items: u32,
}

/// Laying out nested lists and tables takes time without bound, and only the line breaks matter
/// here, so all other tags are dropped first.
#[derive(Default)]
struct Flat {
    kept: String,
    struck: String,
    open: Vec<Element>,
    striking_classes: Vec<String>,
    has_signature: bool,
}

impl Flat {
    fn of(html: &str) -> Self {
        let classes = STRIKING_CLASS.captures_iter(html).map(|class| class[1].to_lowercase());
        let mut flat =
            Self { striking_classes: classes.take(MOST_STRIKING_CLASSES).collect(), ..Self::default() };
        let mut read = 0;
        for tag in TAG.captures_iter(html) {
            flat.write(&html[read..tag.get_match().start()]);
            read = tag.get_match().end();
            match tag.get(2).map(|name| name.as_str().to_lowercase()) {
                Some(name) if tag[1].is_empty() => flat.open(name, &tag[3]),
                Some(name) => flat.close(&name),
                None => {}
            }
        }
        flat.write(&html[read..]);
        flat
    }

    fn look(&self) -> Look {
        self.open.last().map(|element| element.look).unwrap_or_default()
    }

    fn write(&mut self, words: &str) {
        // A strike that was never closed must not hide where the quotation starts.
        if words.contains(TOP_LINE) {
            self.open.iter_mut().for_each(|element| element.look.is_struck = false);
        }
        match self.look() {
            Look { is_hidden: true, .. } => {}
            Look { is_struck: true, .. } => self.struck.extend([words, " "]),
            Look { keeps_line_ends: true, .. } => self.kept += &words.replace('\n', "<br>"),
            _ => self.kept += words,
        }
    }

    fn open(&mut self, name: String, attributes: &str) {
        let value = |wanted: &str| attribute(attributes, wanted).to_lowercase();
        let (style, class) = (value("style").replace(char::is_whitespace, ""), value("class"));
        let block = match name.as_str() {
            "br" => return self.kept += "<br>",
            "hr" => return self.kept += "<br>-----<br>",
            "img" => return self.write(&placeholder(attributes)),
            "meta" | "link" | "base" | "col" | "wbr" | "input" => return,
            // An indent button makes one with no bar beside it.
            "blockquote" if style.contains("border:none") && !style.contains("border-left") => Some("div"),
            "blockquote" => Some("blockquote"),
            "pre" => Some("pre"),
            // Outlook makes every line a paragraph, and a blank line an empty one.
            "p" if !class.contains("mso") && !NO_MARGIN.is_match(&style) => Some("p"),
            "p" | "div" | "tr" | "ul" | "ol" | "li" | "dt" | "dd" | "section" | "center" => Some("div"),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Some("div"),
            _ => None,
        };
        // These two need no closing tag.
        if ["p", "li"].contains(&name.as_str()) && self.open.last().is_some_and(|last| last.name == name) {
            self.close(&name);
        }
        let outer = self.look();
        let look = Look {
            is_struck: outer.is_struck
                || ["s", "strike", "del"].contains(&name.as_str())
                || style.contains("line-through")
                || class.split_whitespace().any(|class| self.striking_classes.iter().any(|its| its == class)),
            is_hidden: outer.is_hidden
                || ["style", "script", "title"].contains(&name.as_str())
                || style.contains("display:none"),
            keeps_line_ends: outer.keeps_line_ends || style.contains("white-space:pre"),
        };
        let has_room = self.open.len() < MOST_OPEN_BLOCKS;
        match block {
            Some(block) if has_room => self.kept += &format!("<{block}>"),
            Some(_) => self.kept += "<br>",
            None if ["td", "th"].contains(&name.as_str()) => self.kept += " ",
            None => {}
        }
        let label = class + &value("id");
        // People type into Apple's signature block as often as above it.
        if block.is_some() && label.contains("signature") && !label.contains("apple") && !self.has_signature {
            self.has_signature = true;
            self.kept += "<div>--</div>";
        }
        let bullet = self.open.last_mut().filter(|_| name == "li").map(|list| {
            list.items += 1;
            if list.name == "ol" { format!("{}. ", list.items) } else { "- ".to_owned() }
        });
        if self.open.len() < MOST_OPEN_ELEMENTS && !attributes.ends_with('/') {
            self.open.push(Element { name, block: block.filter(|_| has_room), look, items: 0 });
        } else if let Some(block) = block.filter(|_| has_room) {
            self.kept += &format!("</{block}>");
        }
        self.write(&bullet.unwrap_or_default());
    }

    fn close(&mut self, name: &str) {
        let place = self.open.iter().rposition(|element| element.name == name).unwrap_or(self.open.len());
        for block in self.open.drain(place..).rev().filter_map(|element| element.block) {
            self.kept += &format!("</{block}>");
        }
    }
}

fn attribute<'a>(attributes: &'a str, name: &str) -> &'a str {
    let value = |found: Captures<'a>| found.iter().skip(2).flatten().next();
    let found = ATTRIBUTE.captures_iter(attributes).find(|found| found[1].eq_ignore_ascii_case(name));
    found.and_then(value).map_or("", |value| value.as_str())
}

/// What a text part would have in place of a picture.
fn placeholder(attributes: &str) -> String {
    let value = |name: &str| attribute(attributes, name).replace(['[', ']'], "");
    let (source, described) = (value("src"), value("alt"));
    let is_an_emoji = !described.is_ascii() && !described.contains(char::is_alphanumeric);
    if is_an_emoji {
        described
    } else if source.starts_with("cid:") {
        format!("[{source}]")
    } else if ["0", "1"].contains(&value("width").as_str()) {
        String::new()
    } else {
        format!("[picture: {}]", described.chars().take(80).collect::<String>())
    }
}
