//! Taking email addresses, sign-in links and calendar keys out of what is to be made public.
//! Turns are sealed as this leaves them, so what it does to a text can never change.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;
use serde::{Serialize, de::DeserializeOwned};

/// It matches no quotation mark or angle bracket, so that it can be run over HTML as well.
static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = concat!(
        r"[\w.:/-]*/(?:link|calendar)/[0-9a-f]{8,}[\w./-]*",
        r"|[\w.!#$%&'*+/=?^`{|}~-]+(?:@|＠|%40)(?:[\w-]+(?:\.[\w-]+)*|\[[\w:.]+\])",
        r"|@[\w-]+(?:\.[\w-]+)+",
    );
    Regex::new(pattern).expect("the pattern is read by the tests")
});

/// A quick look, which never passes over what [`text`] would take out.
pub fn is_suspect(text: &str) -> bool {
    ["@", "＠", "%40", "/link/", "/calendar/"].iter().any(|sign| text.contains(sign))
}

pub fn text(text: &str) -> Cow<'_, str> {
    if is_suspect(text) { PRIVATE.replace_all(text, "(address removed)") } else { text.into() }
}

/// The same for every string in some JSON.
pub(super) fn json(json: &str) -> Cow<'_, str> {
    if is_suspect(json) { super::json::rewrite(json, text).into() } else { json.into() }
}

/// The same for every text in a value.
pub fn all<T: Serialize + DeserializeOwned>(whole: T) -> T {
    match serde_json::to_string(&whole) {
        Ok(written) if is_suspect(&written) => {
            serde_json::from_str(&json(&written)).expect("only free text can hold an address")
        }
        _ => whole,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_and_keys_go_however_they_are_written() {
        for (typed, left) in [
            ("Write to J.O'Neil+cw@mail.example.test.", "Write to (address removed)."),
            ("<jürgen@bücher.test>", "<(address removed)>"),
            ("mailto:ann%40example.test", "mailto:(address removed)"),
            ("root@localhost, a@[127.0.0.1]", "(address removed), (address removed)"),
            ("\"Ann B\"@example.test", "\"Ann B\"(address removed)"),
            ("See https://club.test/link/0123456789abcdef now", "See (address removed) now"),
            ("webcal://club.test/calendar/0123456789/abcdef0123/deadlines.ics", "(address removed)"),
            ("Attack @ dawn, @Bragg, by the rail/link/road", "Attack @ dawn, @Bragg, by the rail/link/road"),
        ] {
            assert_eq!(text(typed), left);
            assert_eq!(text(left), left);
        }
    }

    #[test]
    fn an_address_after_a_line_break_goes_and_the_break_stays() {
        assert_eq!(all(vec!["Yours,\nann@example.test".to_owned()]), ["Yours,\n(address removed)"]);
    }
}
