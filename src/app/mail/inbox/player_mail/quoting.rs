//! A player's own words, as an answer gives them back.

use adjutant_rules::model::text;

/// As much as a dispatch may hold.
pub(super) fn shortened(words: &str) -> String {
    let mut line = text::one_line(words);
    if let Some((end, _)) = line.char_indices().nth(text::MOST_CHARACTERS) {
        line.replace_range(end.., "…");
    }
    line
}

pub fn quoted(words: &str) -> String {
    format!("“{}”", shortened(words))
}
