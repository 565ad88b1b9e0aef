//! A cell's text, as spreadsheets and people leave it.

use adjutant_rules::model::text;

/// Whether a spreadsheet would take this for a formula, or its apostrophes for our guard.
fn needs_guard(text: &str) -> bool {
    let bare = text.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    bare.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// As it goes into a CSV file: with an apostrophe before it, if it would otherwise be a formula.
pub fn guarded(text: &str) -> String {
    let text = trimmed(text);
    if needs_guard(&text) { format!("'{text}") } else { text }
}

pub(super) fn trimmed(text: &str) -> String {
    text::tidy(text)
        .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'))
        .to_owned()
}

/// Without blank edges, or the apostrophe that kept it from being a formula.
pub fn clean(written: &str) -> String {
    let tidy = trimmed(written);
    let guarded = tidy.strip_prefix('\'').filter(|rest| needs_guard(rest));
    let kept_as_text = || tidy.strip_prefix("=\"")?.strip_suffix('"');
    guarded.or_else(kept_as_text).unwrap_or(&tidy).trim().to_owned()
}

/// What people and programs put in a cell that has nothing to say.
pub fn means_nothing(text: &str) -> bool {
    matches!(text.to_lowercase().as_str(), "-" | "--" | "–" | "—" | "n/a" | "na" | "none" | "null" | "nan")
}
