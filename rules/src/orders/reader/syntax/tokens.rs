//! Prose as words, commas and stops.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::orders::reader::lexicon::{self, Entry, Form, names::ABBREVIATIONS, spelling};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)(?<item>^[ \t]*(?:[0-9]{1,2}[.)]|[a-h]\)|[-*•])[ \t]|\n\s*\n)|[0-9]+(?:[:.,/][0-9]+)*|\p{L}+(?:['’]\p{L}+)?|\p{N}|[.,;:!?()—–&+]| - |--";
    Regex::new(pattern).expect("a fixed pattern")
});

pub struct Token {
    /// In lower case, and without any "'s". Every mark is one of `,`, `;`, `.` and `?`.
    pub word: String,
    pub is_capitalised: bool,
    pub is_possessive: bool,
    pub span: Range<usize>,
}

impl AsRef<str> for Token {
    fn as_ref(&self) -> &str {
        &self.word
    }
}

impl Token {
    /// In the form that gives an order.
    pub fn is_a_verb(&self) -> bool {
        matches!(lexicon::longest(&[&self.word]), Some((_, Entry::Verb(_, Form::Base))))
    }

    pub fn is_mark(&self) -> bool {
        matches!(self.word.as_str(), "," | ";" | "." | "?")
    }
}

pub fn is_one_of(word: &str, words: &str) -> bool {
    words.split('|').any(|one| one == word)
}

pub fn tokens(prose: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    for found in TOKEN.captures_iter(prose) {
        let whole = found.get_match();
        let word = match whole.as_str() {
            _ if found.name("item").is_some() => ".".to_owned(),
            "!" => ".".to_owned(),
            ":" | "(" | ")" | "—" | "–" | " - " | "--" => ",".to_owned(),
            "&" | "+" => "and".to_owned(),
            word => word.to_lowercase().replace('’', "'"),
        };
        let is_possessive = word.ends_with("'s");
        let is_capitalised = whole.as_str().starts_with(char::is_uppercase);
        // In "500 yards w", it is a point of the compass.
        let is_a_point = word == "w" && !prose[whole.end()..].starts_with('/');
        let word = spelling::in_full(word.strip_suffix("'s").unwrap_or(&word), is_capitalised || is_a_point)
            .to_owned();
        if let Some(last) = tokens.last().filter(|last| !last.is_mark()) {
            let is_initial = last.word.len() == 1 && last.word.starts_with(char::is_alphabetic);
            if whole.as_str() == "."
                && last.span.end == whole.start()
                && (is_initial || is_one_of(&last.word, ABBREVIATIONS))
            {
                continue;
            }
            // A line's end or an abbreviation's stop ends a sentence only if another plainly begins.
            let gap = last.span.end..whole.start();
            let ends_a_measure = is_one_of(&last.word, "yds|yd|mi|hrs|m")
                && prose[last.span.clone()].starts_with(char::is_lowercase)
                && word.len() > 2
                && !word.ends_with("day");
            if is_capitalised
                && prose[gap.clone()].contains(['\n', '.'])
                && (opens_a_sentence(&word) || ends_a_measure)
            {
                tokens.push(Token {
                    word: ".".to_owned(),
                    is_capitalised: false,
                    is_possessive: false,
                    span: gap,
                });
            }
        }
        tokens.push(Token { word, is_capitalised, is_possessive, span: whole.range() });
    }
    tokens
}

fn opens_a_sentence(word: &str) -> bool {
    matches!(lexicon::longest(&[word]), Some((_, Entry::Verb(_, Form::Base))))
        || is_one_of(word, "then|if|when|at|on|do|no|i|we|you|your|the|be|fall|meanwhile|respectfully|yours")
}
