//! A dispatch that he copies into one of his own, to pass it on.

use std::sync::LazyLock;

use adjutant_rules::state::dispatch::Kind;
use regex::Regex;

use super::{
    heading::{Typed, plain},
    pattern,
};

const RANKS: [&str; 12] = [
    "gen",
    "general",
    "col",
    "colonel",
    "maj",
    "major",
    "brig",
    "brigadier",
    "capt",
    "captain",
    "lieut",
    "the",
];

/// What the server's mail puts over each dispatch.
pub static SLIP_TITLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^[*_# ]*\[[\w ]{1,30} (?:received|taken)\][*_ ]*$"));
static PASSING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i):$|\b(?:pass|forward|cop[yi]|enclos|relay|receiv|writes|wrote|following|this from)")
});

fn names(text: &str) -> Vec<String> {
    let words = plain(&text[..text.floor_char_boundary(400)]);
    words.split(' ').filter(|word| word.len() > 2 && !RANKS.contains(word)).map(str::to_owned).collect()
}

fn share_a_name(one: &str, other: &str) -> bool {
    let other = names(other);
    names(one).iter().any(|name| other.contains(name))
}

/// Whether the heading `inner`, which follows the line `before` in the text of `outer`, is part of that text.
/// A mistake would give one officer another's order, so a different "From:" is not enough.
pub fn is_news(outer: &Typed, before: &str, inner: &Typed, has_title: bool) -> bool {
    let is_message = outer.kind == Kind::Message;
    if is_message && before.ends_with(':') {
        return true;
    }
    let Some(sender) = inner.from.as_deref().filter(|from| !from.is_empty()) else { return false };
    let is_introduced = PASSING.is_match(before) && share_a_name(sender, before);
    match outer.from.as_deref() {
        _ if has_title && (is_message || PASSING.is_match(before) || share_a_name(sender, before)) => true,
        _ if has_title => false,
        Some(writer) if share_a_name(writer, sender) => false,
        Some(writer) => is_introduced || inner.to.as_ref().is_some_and(|to| share_a_name(writer, to)),
        None => is_message && is_introduced && inner.sent.is_some(),
    }
}
