//! The rule that a written dispatch points by landmark or direction, never by hex.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::game::map::{Hex, Map};

/// A pair of numbers, with whatever beside it marks it as a hex or as part of something else.
static PAIR: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?xi)
        (?<word>\bhex(?:es|agon)?\s*(?:no\.?|number|[\#:])?\s*)? (?<open>[(\[]\s*)?
        (?<before>[0-9]+[:.])? (?<column>[0-9]+) (?<comma>\s*,\s*) (?<row>[0-9]+)
        (?<after>[:.][0-9]+|,[0-9]{3}\b|(?:st|nd|rd|th)\b)? (?<close>\s*[)\]])?";
    Regex::new(pattern).expect("the pattern is fixed and tested")
});

#[derive(Debug, PartialEq)]
pub enum Finding {
    Plain,
    /// These numbers could be a hex of this map.
    Doubtful(String),
    Named(String),
}

pub fn find(text: &str, map: &Map) -> Finding {
    let mut finding = Finding::Plain;
    let mut from = 0;
    while let Some(pair) = PAIR.captures_at(text, from) {
        // In "9:20, 41,44" the minutes are no column, and the true pair starts at the next number.
        from = pair.name("before").and(pair.name("row")).map_or(pair.get_match().end(), |row| row.start());
        match judge(&pair, map) {
            named @ Finding::Named(_) => return named,
            doubtful if finding == Finding::Plain => finding = doubtful,
            _ => {}
        }
    }
    finding
}

fn judge(pair: &Captures<'_>, map: &Map) -> Finding {
    let has = |name: &str| pair.name(name).is_some();
    if has("word") {
        return Finding::Named(pair[0].trim().to_owned());
    }
    let (column, comma, row) = (&pair["column"], &pair["comma"], &pair["row"]);
    let on_map =
        column.parse().ok().zip(row.parse().ok()).is_some_and(|(column, row)| map.contains(Hex(column, row)));
    let is_thousands = comma == "," && row.len() == 3 && (row.starts_with('0') || !on_map);
    if has("before") || has("after") || is_thousands {
        Finding::Plain
    } else if has("open") && has("close") && column.len() <= 3 && row.len() <= 3 {
        Finding::Named(pair[0].to_owned())
    } else if on_map {
        Finding::Doubtful(format!("{column}{comma}{row}"))
    } else {
        Finding::Plain
    }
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
