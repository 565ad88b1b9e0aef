//! Comparing a quotation with the mail that the server sent, to find what was typed into it.

use std::sync::LazyLock;

use regex::Regex;

use super::{html, pattern, pictures};

/// A link, or the long word that stands for one in the stored mail.
const LINK: &str = r"(?:https?://|mailto:|tel:|cid:)[^\s>\]]*|[A-Za-z0-9_%=&+/-]{20,}";

/// Links, and the notes that programs leave for a picture or for what they cut.
static NOT_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"{LINK}|(?i)\[\w+:|\[(?:quoted text hidden|snip)\]|<snip>|\[message clipped\].*|image removed by sender"
    ))
});
static ENDS_IN_LINK: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("(?:{LINK})$")));
static PICTURE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"<img [^>]*alt="([^"]*)"[^>]*>"#));

/// The mail that he answers, in both its forms.
#[derive(Clone, Copy)]
pub struct Answered<'a> {
    pub text: &'a str,
    pub html: &'a str,
}

impl Answered<'_> {
    /// For each piece of a quotation, in order, whether the server did not write it.
    pub(super) fn lacks(self, pieces: &[&str]) -> Vec<bool> {
        let mut pieces_letters = Vec::new();
        for (at, piece) in pieces.iter().enumerate() {
            let is_rest_of_link = at > 0
                && ENDS_IN_LINK.is_match(pieces[at - 1])
                && !piece.contains(' ')
                && piece.contains(|c: char| c.is_ascii_digit() || c == '>');
            pieces_letters.push(if is_rest_of_link { String::new() } else { letters(piece) });
        }
        let shown = html::read(&PICTURE.replace_all(self.html, "$1")).words;
        let by_form = [self.text, &shown].map(|form| strangers(&letters(form), &pieces_letters));
        by_form.into_iter().min_by_key(|new| new.iter().filter(|&&is_new| is_new).count()).unwrap_or_default()
    }
}

/// Quoting changes spaces, line ends, punctuation and links, and a wrong charset spoils accents.
fn letters(text: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() && !('\u{80}'..'\u{370}').contains(c);
    NOT_WORDS
        .replace_all(&pictures::without_placeholders(text), "")
        .to_lowercase()
        .chars()
        .filter(is_kept)
        .collect()
}

/// A short answer such as "Hold" may be somewhere in any report, so it is also known by breaking into the text.
fn strangers(sent: &str, pieces: &[String]) -> Vec<bool> {
    let (mut rest, mut is_in_step) = (sent, true);
    let is_stranger = |(at, piece): (usize, &String)| {
        if piece.is_empty() {
            return false;
        } else if let Some(after) = rest.strip_prefix(piece.as_str()) {
            (rest, is_in_step) = (after, true);
            return false;
        }
        let next = pieces[at + 1..].iter().find(|next| !next.is_empty());
        if is_in_step && at > 0 && next.is_some_and(|next| rest.starts_with(next.as_str())) {
            return true;
        }
        // He may have cut some of the quotation.
        let found = rest.split_once(piece.as_str()).or_else(|| sent.split_once(piece.as_str()));
        if let Some((_, after)) = found {
            (rest, is_in_step) = (after, false);
        }
        found.is_none()
    };
    pieces.iter().enumerate().map(is_stranger).collect()
}
