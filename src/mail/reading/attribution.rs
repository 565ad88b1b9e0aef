//! "On Thursday, Adjutant wrote:", in any language. It is known by an address or a date of our own time.

use std::sync::LazyLock;

use regex::Regex;

use super::{pattern, prose};

pub const MOST_LINES: usize = 4;
const MOST_BYTES: usize = 500;
/// Before its year or its address: "El jueves, 24 de diciembre de".
const MOST_OPENING_WORDS: usize = 9;
const MOST_BYLINE_WORDS: usize = 4;
const MOST_OPENING_BYTES: usize = 48;

pub static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[A-Za-z0-9._+-]+@[A-Za-z0-9][A-Za-z0-9.-]*"));
/// Neither "12/31/62" nor "at 2030" nor "2030 hours".
static YEAR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?i:\b(?:at|by|until|sent)\ 20[0-9]{2}|20[0-9]{2}\ ?h(?:rs|ours)?)\b
            | (?-u:\b)(?<year> 20[1-9][0-9] | [0-9]{1,2}/[0-9]{1,2}/[0-5][0-9] | [0-9]{1,2}[.-][0-9]{1,2}[.-][1-5][0-9] )(?-u:\b)",
    )
});
static CLOCK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\d[:.h]\d{2}"));
static WROTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:wrote|writes)\W*$"));
static ENGLISH_OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"On\s(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b|[0-9]|$)",
    )
});
/// Each ends where an attribution can start.
static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(\n)|(\s{2,}|\t)\D|([\p{L})"”]{2}[.!?]\s*)\p{Lu}|([\p{Ll}0-9.] ?)(?:Am|Le|El|Il|Op|Em|Den) "#)
});
static SENTENCE_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\p{L}{5}\.|[!?])\n"));
static OWN_WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:done|orders|help)\b"));

/// What comes after the line.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    /// The first line of the server's mail.
    Report,
    Marked,
    Other,
}

pub fn last_year(text: &str) -> Option<usize> {
    YEAR.captures_iter(text).filter_map(|found| found.name("year")).last().map(|year| year.start())
}

/// If `text`, a few lines, ends with an attribution: where that starts. Some programs join it to the writer's last line.
pub fn start_in(text: &str, next: Next) -> Option<usize> {
    let last_line = text.rfind('\n').map_or(0, |end| end + 1);

    let is_near = |at: &usize| text.len() - at <= MOST_BYTES;
    let year = last_year(text).filter(is_near);
    // Before the date, an address that is not in brackets is the end of the writer's own words.
    let is_the_authors = |&at: &usize| {
        year.is_none_or(|year| year < at)
            || text[..at].ends_with(['<', '\n'])
                && text[at..].contains('>')
                && !ENGLISH_OPENING.is_match(&text[at..])
    };
    let address =
        ADDRESS.find_iter(text).last().map(|address| address.start()).filter(is_near).filter(is_the_authors);
    let is_between_dashes = text.ends_with("--") && year.max(address) >= Some(last_line);
    let is_closed = text.ends_with([':', '：']) || is_between_dashes || WROTE.is_match(text);
    let has_time = year.is_some() && CLOCK.is_match(text);
    let (says_wrote, names_the_server) = (WROTE.is_match(text), text[last_line..].contains("Adjutant"));
    // Such as "Club Games napisał:", as a paragraph of its own.
    let is_a_byline =
        last_line == 0 && text.ends_with(':') && text.split_whitespace().count() <= MOST_BYLINE_WORDS;
    let says_wrote = says_wrote || is_a_byline && next == Next::Report;
    let is_one = match next {
        Next::Report if is_closed => address.is_some() || year.is_some() || says_wrote || names_the_server,
        Next::Report => has_time && (address.is_some() || names_the_server),
        Next::Marked => is_closed && (address.is_some() || year.is_some() || says_wrote && names_the_server),
        Next::Other => {
            is_closed
                && (has_time
                    || says_wrote && year.is_some()
                    || address.is_some() && (says_wrote || year.is_some()))
        }
    };
    if !is_one {
        return None;
    }
    // A mark on an earlier line counts only if no sentence of the writer's comes after it.
    let counts = |at: &usize| {
        let between = text.get(*at..last_line).unwrap_or_default();

        !SENTENCE_END.is_match(between) && !prose::is_imperative(between) && !OWN_WORD.is_match(between)
    };
    let year = year.filter(|&at| at >= last_line || has_time || says_wrote);
    let mut marks: Vec<usize> = [year, address].into_iter().flatten().filter(counts).collect();
    marks.sort_unstable();
    let Some(&last) = marks.last() else {
        let is_introduction = next != Next::Other && is_closed && (says_wrote || names_the_server);
        return opening(text, text.rfind("Adjutant").filter(|&at| at >= last_line).unwrap_or(text.len()))
            .filter(|_| is_introduction);
    };
    // Words after its colon are the writer's, unless it is a whole header on one line.
    if !is_closed && text[last.max(last_line)..].contains(": ") && text[last_line..].matches(": ").count() < 3
    {
        return None;
    }
    // Where his words cannot be told from its opening, they all stay his.
    marks.iter().find_map(|&mark| opening(text, mark)).or(address.map(|_| last))
}

/// Where the attribution starts that has its first mark at `mark`.
fn opening(text: &str, mark: usize) -> Option<usize> {
    let before = &text[..mark];
    let english = ENGLISH_OPENING.find_iter(before).last().map(|found| found.start());
    let boundary = || {
        // An address that starts a line belongs with the name and "<" above it.
        let bounds = BOUNDARY.captures_iter(before.strip_suffix("<\n").unwrap_or(before));
        bounds.filter_map(|found| found.iter().skip(1).flatten().next()).last().map_or(0, |gap| gap.end())
    };
    let start = english.filter(|start| mark - start <= MOST_OPENING_BYTES).unwrap_or_else(boundary);
    let words = &before[start..];
    // With a year in other figures, or of another calendar, all of the date comes before the first mark.
    let is_short =
        words.split_whitespace().count() <= MOST_OPENING_WORDS * if CLOCK.is_match(words) { 2 } else { 1 };
    (is_short && !prose::sounds_like_an_order(words) && !OWN_WORD.is_match(words)).then_some(start)
}
