//! Whether words could be meant as an order. This only ever keeps words from being passed over.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

const VERBS: &str = "attack|assault|advance|charge|hold|defend|move|march|withdraw|retire|retreat|fall back|pull\
    |cross|support|scout|deploy|form|fire|shell|take|seize|occupy|guard|cover|screen|follow|join|halt|stop|stay|wait\
    |remain|keep|send|bring|go|ride|rally|pursue|flank|engage|entrench|dig in|reinforce|relieve|cancel|countermand\
    |disregard|ignore|tell|push|press|stand|surrender|refuse|burn|watch|proceed|shift|wheel|limber|unlimber";

static VERB: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)\b(?:{VERBS})(?:e?s|ing)?\b")));
static MONTH: LazyLock<Regex> = LazyLock::new(|| pattern(r"March \d{1,2}\b|\d March\b"));
static IMPERATIVE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i)(?:^|[.!,:] |\b(?:is to|are to|should|must|also|please|do not|(?:have|want|order) (?:\S+ ){{1,3}}to) |^have (?:\S+ ){{1,3}})(?:{VERBS})\b|^p\.? ?s\b"
    ))
});
static FIRST_VERB: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"(?i)^(?:{VERBS})\b")));

pub fn sounds_like_an_order(words: &str) -> bool {
    VERB.is_match(&MONTH.replace_all(words, ""))
}

/// Stricter: it tells somebody to do something.
pub fn is_imperative(words: &str) -> bool {
    IMPERATIVE.is_match(&MONTH.replace_all(words, ""))
}

pub fn starts_with_a_verb(words: &str) -> bool {
    FIRST_VERB.is_match(words)
}
