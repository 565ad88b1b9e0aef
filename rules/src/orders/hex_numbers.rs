//! The rule that a written dispatch points by landmark or direction, never by hex.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use crate::model::map::{Hex, Map};

/// What can stand between a column and a row, besides a comma.
const BETWEEN: &str = r"(?:\s*[-–—−/\\;x×_|]\s*|\s+by\s+|[^\S\n]+)";
const WORD: &str = r"\b(?:hex(?:es|agons?)?|grid(?:\s+ref(?:erence)?)?|co-?ord(?:inate)?s?)\.?\s*(?:nos?\.?|nr\.?|numbers?|[\#:=-])?\s*";
/// After a number, these make it a quantity.
const MEASURE: &str = r"(?<measure>\s*(?:men|m[ae]n|muskets|rifles|sabres|sabers|guns|wagons|prisoners|casualties|rounds|strong|regiments
    |brigades|batteries|companies|hexes|yards|yds|paces|feet|miles?|min(?:ute)?s?|hours?|hrs|turns?|times|deep|wide|[ap]\.?m|o.clock|st|nd|rd|th)\b)?";
const NUMBER_WORD: &str = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]{3,5}teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)";

fn pattern(pattern: &str) -> Regex {
    Regex::new(&format!("(?xi){pattern}")).expect("the patterns are fixed and tested")
}

/// A pair with a comma, with whatever beside it marks it as a hex or as part of something else.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?<word>{WORD})? (?<at>\bhex\s+at\s+)? (?<open>[(\[{{]\s*)?
        (?<before>[0-9]+[:.])? (?<column>[0-9]+) (?<comma>\s*,\s*) (?<row>[0-9]+)
        (?<after>[:.][0-9]+|,[0-9]{{3}}\b|(?:st|nd|rd|th)\b)? (?<close>\s*[)\]}}])?"
    ))
});

/// Numbers after the word "hex", however they are parted.
static LABELLED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?<distance>(?:^|[^0-9:.])\b(?:[0-9]{{1,2}}|{NUMBER_WORD}|each|every|per)\s+)?
        (?<named>{WORD} [(\[]?\s* (?<column>[0-9]+) (?:(?<between>{BETWEEN}|[.:]) (?<row>[0-9]+))?) {MEASURE}"
    ))
});

/// "column 41, row 44", "row 44, col. 41" and "x=41 y=44".
static SPELT_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let [column, row] = [r"col(?:umn)?\.?", "row"].map(|word| format!(r"{word}\s*[\#:=]?\s*[0-9]+"));
    let and = r"[\s,;/]*(?:(?:and|of|in)\s+)?";
    pattern(&format!(
        r"\b(?:{column}{and}{row} | {row}{and}{column} | x\s*[=:]?\s*[0-9]+{and}y\s*[=:]?\s*[0-9]+)"
    ))
});

static IN_WORDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r"\bhex\s+{NUMBER_WORD}(?:[\s,/-]+{NUMBER_WORD})+\b")));

/// Numbers with no comma and no label, where a place would stand.
static PLACED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?:\b(?:to|at|into|near|towards?|hold|occupy|attack)\s+|[(\[]\s*)
        (?<numbers>(?<column>[0-9]+) (?:{BETWEEN}(?<row>[0-9]+))?) (?<more>[-/:.,][0-9])? {MEASURE}"
    ))
});

/// The end of words that announce a list of numbers, such as "two brigades".
static LIST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(?:(?:two|2|both|pair|couple)\s+(?:[\w'’-]+\s+){0,3}\w+(?:s|men)
        | brigades|regiments|divisions|corps|battalions|companies|squadrons|sections|columns
        | orders|dispatches|messages|paragraphs|items|turns)\s*$",
    )
});

#[derive(Debug, PartialEq)]
pub enum Finding {
    Plain,
    /// These numbers could be a hex of this map.
    Doubtful(String),
    Named(String),
}

pub fn find(text: &str, map: &Map) -> Finding {
    // Full-width digits and unbreakable spaces become the ordinary ones.
    let text: String = text.nfkc().collect();
    let findings = (comma_pairs(&text).map(|pair| judge_pair(&text, &pair, map)))
        .chain(LABELLED.captures_iter(&text).map(|numbers| judge_labelled(&numbers, map)))
        .chain(SPELT_OUT.find_iter(&text).map(|hex| Finding::Named(hex.as_str().to_owned())))
        .chain(IN_WORDS.find_iter(&text).map(|hex| Finding::Doubtful(hex.as_str().to_owned())))
        .chain(PLACED.captures_iter(&text).map(|numbers| judge_placed(&numbers, map)));
    let mut gravest = Finding::Plain;
    for finding in findings {
        match finding {
            Finding::Named(_) => return finding,
            _ if gravest == Finding::Plain => gravest = finding,
            _ => {}
        }
    }
    gravest
}

fn comma_pairs(text: &str) -> impl Iterator<Item = Captures<'_>> {
    std::iter::successors(PAIR.captures(text), |pair| {
        // In "9:20, 41,44" the minutes are no column, and the true pair starts at the next number.
        let from =
            pair.name("before").and(pair.name("row")).map_or(pair.get_match().end(), |row| row.start());
        PAIR.captures_at(text, from)
    })
}

fn judge_pair(text: &str, pair: &Captures<'_>, map: &Map) -> Finding {
    let has = |name: &str| pair.name(name).is_some();
    let named = || Finding::Named(pair[0].trim().to_owned());
    let (column, comma, row) = (&pair["column"], &pair["comma"], &pair["row"]);
    let on_map = is_on(map, column, row);
    let is_thousands = comma == "," && row.len() == 3 && (row.starts_with('0') || !on_map);
    let is_bracketed = has("open") && has("close") && column.len() <= 3 && row.len() <= 3;
    if has("word") {
        named()
    } else if has("before") || has("after") || is_thousands {
        Finding::Plain
    } else if is_bracketed && !is_a_list(text, pair) || has("at") && comma == "," {
        named()
    } else if on_map {
        Finding::Doubtful(format!("{column}{comma}{row}"))
    } else {
        Finding::Plain
    }
}

/// "Two brigades (1, 2)" numbers the brigades, but "their brigades (41,44)" says where they are.
fn is_a_list(text: &str, pair: &Captures<'_>) -> bool {
    let start = pair.get_match().start();
    let lead = &text[text.floor_char_boundary(start.saturating_sub(80))..start];
    let is_written_as_one = &pair["comma"] != "," || pair["column"].len() + pair["row"].len() == 2;
    is_written_as_one && LIST.is_match(lead)
}

fn judge_labelled(numbers: &Captures<'_>, map: &Map) -> Finding {
    if numbers.name("distance").is_some() || numbers.name("measure").is_some() {
        return Finding::Plain;
    }
    let (named, column) = (numbers["named"].to_owned(), &numbers["column"]);
    let is_sure = match numbers.name("row") {
        Some(row) => &numbers["between"] != ":" || !is_a_time(&format!("{column}{}", row.as_str())),
        None => column.len() >= 4 || splits_on(map, column),
    };
    if is_sure { Finding::Named(named) } else { Finding::Doubtful(named) }
}

fn judge_placed(numbers: &Captures<'_>, map: &Map) -> Finding {
    let column = &numbers["column"];
    let could_be_a_hex = match numbers.name("row") {
        Some(row) => is_on(map, column, row.as_str()),
        // Round numbers are counts of men.
        None => column.len() >= 4 && !is_a_time(column) && !column.ends_with('0') && splits_on(map, column),
    };
    if could_be_a_hex && numbers.name("more").or(numbers.name("measure")).is_none() {
        Finding::Doubtful(numbers["numbers"].to_owned())
    } else {
        Finding::Plain
    }
}

fn is_on(map: &Map, column: &str, row: &str) -> bool {
    column.parse().ok().zip(row.parse().ok()).is_some_and(|(column, row)| map.contains(Hex(column, row)))
}

/// Board games print a hex as one number, with two or three figures for the row.
fn splits_on(map: &Map, digits: &str) -> bool {
    let splits = [2, 3].into_iter().filter_map(|row| digits.split_at_checked(digits.len().checked_sub(row)?));
    digits.len() <= 6 && splits.into_iter().any(|(column, row)| is_on(map, column, row))
}

/// Also the years of the war, so that "to 1863" is no hex.
fn is_a_time(digits: &str) -> bool {
    digits.parse::<u16>().is_ok_and(|time| time < 2400 && time % 100 < 60 || (1861..=1865).contains(&time))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(text: &str) -> Finding {
        find(text, &Map::blank(200, 100))
    }

    #[test]
    fn a_hex_is_refused_with_or_without_spaces() {
        for hex in
            ["hex 41,44", "HEX41,44", "Hex 41 , 44", "hex (41,44)", "(41,44)", "( 41, 44 )", "hex #41,44"]
        {
            assert_eq!(found(&format!("Take 3,4 men to {hex}.")), Finding::Named(hex.to_owned()));
        }
    }

    #[test]
    fn a_bare_pair_on_this_map_is_doubtful() {
        assert_eq!(found("Go to 41, 44 at once."), Finding::Doubtful("41, 44".to_owned()));
        assert_eq!(found("At 9:20, 41,44 is the place."), Finding::Doubtful("41,44".to_owned()));
        assert_eq!(found("Go to 41,44."), Finding::Doubtful("41,44".to_owned()));
    }

    #[test]
    fn numbers_of_men_times_and_dates_are_plain() {
        let texts = [
            "Expect 12,000 men at 9:20.",
            "Their corps (12,000) and ours (1,500).",
            "At 9:20, 30 wagons passed.",
            "By 9, 9:20 at the latest.",
            "December 31, 1862",
            "1,200,000 rounds",
            "Send company 3, 41st Ohio.",
            "Go to 941,944.",
            "99999999999999999999,1",
        ];
        for text in texts {
            assert_eq!(found(text), Finding::Plain, "{text}");
        }
    }
}
