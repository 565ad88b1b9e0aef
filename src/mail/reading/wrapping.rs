//! Joining the lines that a mail program broke.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    commands, courtesy, heading,
    line::{Line, RULE, Source},
    pattern, prose,
};

/// No program wraps a line that is shorter, or leaves one that is longer.
const NARROWEST: usize = 28;
const WIDEST: usize = 100;
/// Few people fill a line as far as this and then end it in mid-sentence.
const USUAL: usize = 55;

static LIST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:\d{1,2}[.)] *)?[*_]*(?:to|cc|from|(?:my )?route|withdraw|attach|gesture)[*_]* *:")
});
static OPEN_LIST: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:[;,&>→]|\band|\bthen|\bhex)$"));
static RANK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:gen|col|maj|brig|capt|lt|genl)\.$"));
static DANGLING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)(?:^| )(?:the|a|an|of|and|or|your|is|was|be|been|are|have|has|when|to)$"));
static AWAITS_DONE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?: is|['’]s| was| be| been| when)$"));
static ITEM: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-*•>\[]|\d{1,2}[.)] |\p{L}+:)"));

fn width(line: &str) -> usize {
    line.chars().count()
}

/// Such as "Grose; Col. Harker" or "41,44 then Wood".
fn lists_names(line: &str) -> bool {
    const BETWEEN: [&str; 10] =
        ["and", "then", "hex", "of", "the", "brigade", "division", "corps", "wing", "battery"];
    let is_a_name = |word: &str| {
        !word.starts_with(char::is_lowercase) || BETWEEN.contains(&word.trim_end_matches([';', ',', '.']))
    };
    line.split_whitespace().all(is_a_name)
        && line.contains(char::is_alphanumeric)
        && !line.starts_with('>')
        && !commands::stands_alone(line)
        && !prose::sounds_like_an_order(line)
        && !courtesy::is_small_talk(line)
}

/// Joins the lines that a `format=flowed` sender broke (RFC 3676).
pub fn unflow(text: &str, drops_the_space: bool) -> String {
    let mut joined = String::new();
    let mut lines = text.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).peekable();
    let mut first = None;
    while let Some(line) = lines.next() {
        let begun = *first.get_or_insert(line);
        // People leave spaces at the ends of lines too, and some programs send those as they are.
        let goes_on = |next: &&str| {
            let is_long = width(line) + width(next.split(' ').next().unwrap_or_default()) >= NARROWEST;
            if next.is_empty() || next.starts_with('>') || line.starts_with('>') || line == "-- " {
                false
            } else if LIST.is_match(begun) {
                (is_long || begun != line) && lists_names(next.trim())
            } else if commands::stands_alone(next) {
                is_long && next.starts_with(char::is_lowercase) && !next.contains(':')
            } else {
                is_long && heading::header(line).is_none() || !commands::stands_alone(line)
            }
        };
        match line.strip_suffix(' ') {
            Some(bare) if lines.peek().is_some_and(goes_on) => {
                joined += if drops_the_space { bare } else { line }
            }
            _ => {
                joined.extend([line, "\n"]);
                first = None;
            }
        }
    }
    joined
}

/// Joins those that were broken with no sign of it. The longest line shows about where the program wraps.
pub fn rejoin(lines: Vec<Line>) -> Vec<Line> {
    let typed = lines.iter().filter(|line| line.source == Source::Typed && line.text.contains(' '));
    let margin = typed.map(|line| width(&line.text)).max().unwrap_or(0);
    let (mut joined, mut last, mut is_list): (Vec<Line>, _, _) = (Vec::new(), String::new(), false);
    for line in lines {
        let previous = std::mem::replace(&mut last, line.text.clone());
        match joined.last_mut() {
            Some(begun)
                if [begun.source, line.source] == [Source::Typed; 2]
                    && was_broken(&previous, &line.text, is_list, margin) =>
            {
                begun.text.extend([" ", &line.text]);
            }
            _ => {
                is_list = LIST.is_match(&line.text);
                joined.push(line);
            }
        }
    }
    joined
}

fn was_broken(line: &str, next: &str, is_list: bool, margin: usize) -> bool {
    if line.is_empty()
        || next.is_empty()
        || line.starts_with('>')
        || RULE.is_match(line)
        || RULE.is_match(next)
    {
        return false;
    }
    let reach = width(line) + 1 + width(next.split(' ').next().unwrap_or_default());
    let is_full = (NARROWEST..=WIDEST).contains(&margin) && reach > margin;
    if is_list {
        let is_open = OPEN_LIST.is_match(line) || RANK.is_match(line);
        return (is_open || is_full && (reach >= USUAL || next.contains(';'))) && lists_names(next);
    }
    let is_lower_case = next.starts_with(char::is_lowercase);
    if heading::plain(next) == "done" {
        // "…when it is / done." must not close the turn.
        let is_unfinished = !line.ends_with(['.', '!', '?', ':']);
        return next != "Done"
            && (AWAITS_DONE.is_match(line)
                || is_full && DANGLING.is_match(line)
                || is_full
                    && is_unfinished
                    && is_lower_case
                    && (margin >= USUAL || next.ends_with(['.', '!'])));
    }
    if !is_full || heading::header(line).is_some() || heading::is_options(line) {
        false
    } else if DANGLING.is_match(line) && !commands::stands_alone(next) || RANK.is_match(line) {
        !ITEM.is_match(next)
    } else if line.ends_with(['.', '!', '?', ':', '"', '”']) || ITEM.is_match(next) {
        false
    } else if is_lower_case {
        margin >= USUAL
            || DANGLING.is_match(line)
            || !prose::starts_with_a_verb(next)
            || commands::stands_alone(next)
    } else {
        margin >= USUAL
            && !prose::starts_with_a_verb(next)
            && !commands::stands_alone(next)
            && !courtesy::is_footer(next)
    }
}
