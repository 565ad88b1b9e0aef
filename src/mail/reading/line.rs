//! A line of a mail, with where it came from.

use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

pub static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-–—_=*~#─+]\s*){2,}$|^[—–]$"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Typed,
    /// Marked with `>`, and introduced or followed by his own words.
    PassedOn,
    /// Marked, with nothing to show whether it is the mail that he answers.
    Cited,
    /// Marked, between his answers to a quotation that has begun.
    Interleaved,
    /// Unmarked, under the headers of a mail that is neither the report nor his own.
    OtherMail,
}

pub struct Line {
    pub text: String,
    pub source: Source,
}
