//! Prose as words, commas and stops.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::orders::reader::lexicon::{names::ABBREVIATIONS, verbs::VERBS};

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?m)(?<item>^[ \t]*(?:[0-9]{1,2}[.)]|[-*•])[ \t]|\n\s*\n)|[0-9]+(?:[:.,/][0-9]+)*|\p{L}+(?:['’]\p{L}+)?|\p{N}|[.,;:!?()—–&]| - ";
    Regex::new(pattern).expect("a fixed pattern")
});

pub struct Token {
    /// In lower case. Every mark is one of `,`, `;`, `.` and `?`.
    pub word: String,
    pub is_capitalised: bool,
    pub(super) span: Range<usize>,
}

impl Token {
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
            ":" | "(" | ")" | "—" | "–" | " - " => ",".to_owned(),
            "&" => "and".to_owned(),
            word => word.to_lowercase().replace('’', "'"),
        };
        let is_capitalised = whole.as_str().starts_with(char::is_uppercase);
        if let Some(last) = tokens.last().filter(|last| !last.is_mark()) {
            let is_initial = last.word.len() == 1 && last.word.starts_with(char::is_alphabetic);
            if whole.as_str() == "." && (is_initial || is_one_of(&last.word, ABBREVIATIONS)) {
                continue;
            }
            // A line's end or an abbreviation's stop ends a sentence only if another plainly begins.
            let gap = last.span.end..whole.start();
            if is_capitalised && prose[gap.clone()].contains(['\n', '.']) && opens_a_sentence(&word) {
                tokens.push(Token { word: ".".to_owned(), is_capitalised: false, span: gap });
            }
        }
        tokens.push(Token { word, is_capitalised, span: whole.range() });
    }
    tokens
}

fn opens_a_sentence(word: &str) -> bool {
    let starts = |phrases: &str| phrases.split('|').any(|phrase| phrase.split(' ').next() == Some(word));
    // A wrapped line may begin with the "Ford" of a name.
    word != "ford" && VERBS.iter().any(|(phrases, _)| starts(phrases))
        || is_one_of(word, "then|if|at|do|leave|put|no|i|we|respectfully|yours")
}
