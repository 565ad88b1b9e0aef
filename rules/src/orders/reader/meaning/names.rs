//! The places and forces that an order names. A name that fits two is never guessed.

use std::collections::BTreeSet;

use crate::{
    model::map::Map,
    orders::reader::{
        doubt::Reason,
        lexicon::names::{COMMON, RANKS},
        syntax::{
            cursor::Cursor,
            tokens::{Token, is_one_of, tokens},
        },
    },
    state::{knowledge::Friend, view::View},
};

const MOST_NAME_WORDS: usize = 16;

/// So that "McFadden's", "McFaddens" and "McFadden" are alike.
fn stem(word: &str) -> String {
    let word = word.trim_end_matches("'s").replace('\'', "");
    let usual = match word.as_str() {
        "turnpike" => "pike",
        "rd" => "road",
        "mt" => "mount",
        "railway" | "rr" => "railroad",
        word => word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word),
    };
    usual.to_owned()
}

/// Short words differ by too little to be mended: a ford is not a fort.
fn is_misspelling(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    let slips = match meant.len() {
        ..4 => 0,
        4 => usize::from(letters(typed) == letters(meant)),
        5..9 => 1,
        _ => 2,
    };
    typed.len().abs_diff(meant.len()) <= slips
        && typed.chars().next() == meant.chars().next()
        && strsim::damerau_levenshtein(typed, meant) <= slips
}

/// One way to write a place's name.
struct Spelling<'a> {
    place: &'a str,
    words: Vec<Token>,
    stems: Vec<String>,
    is_alias: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// "McFadden's", for his ford.
    Owner,
    Misspelt,
    Stems,
    Alias,
    Name,
}

impl Spelling<'_> {
    /// How many of the words ahead it takes, and how well it fits them.
    fn fit(&self, ahead: &[Token], stems: &[String]) -> Option<(usize, Likeness)> {
        let pairs = || stems.iter().zip(&self.stems);
        let likeness = if ahead.len() >= self.words.len() && pairs().all(|(typed, meant)| typed == meant) {
            match ahead.iter().zip(&self.words).all(|(typed, meant)| typed.word == meant.word) {
                true if self.is_alias => Likeness::Alias,
                true => Likeness::Name,
                false => Likeness::Stems,
            }
        } else if ahead.len() >= self.words.len()
            && pairs().all(|(typed, meant)| is_misspelling(typed, meant))
        {
            Likeness::Misspelt
        } else {
            let is_owner = ahead.first()?.word.ends_with("'s") && stems.first() == self.stems.first();
            return is_owner.then_some((1, Likeness::Owner));
        };
        Some((self.words.len(), likeness))
    }
}

pub struct Names<'a> {
    view: &'a View,
    spellings: Vec<Spelling<'a>>,
    /// Every word of a known force's name, so that few phrases need be looked up.
    force_words: BTreeSet<String>,
}

impl<'a> Names<'a> {
    pub fn new(view: &'a View, map: &'a Map) -> Self {
        let mut spellings = Vec::new();
        for (place, aliases) in map.names() {
            for name in std::iter::once(place).chain(aliases.iter().map(String::as_str)) {
                let mut words = tokens(name);
                if words.len() > 1 && words[0].word == "the" {
                    words.remove(0);
                }
                let stems = words.iter().map(|token| stem(&token.word)).collect();
                spellings.extend((!words.is_empty()).then_some(Spelling {
                    place,
                    words,
                    stems,
                    is_alias: name != place,
                }));
            }
        }
        let names =
            |friend: &Friend| format!("{} {} {}", friend.label(), friend.aliases.join(" "), friend.id);
        let words = view.friends.iter().chain([&view.own]).flat_map(|friend| tokens(&names(friend)));
        Self {
            view,
            spellings,
            force_words: words.filter(|token| !token.is_mark()).map(|token| stem(&token.word)).collect(),
        }
    }

    pub fn place(&self, words: &mut Cursor<'_>) -> Option<Result<String, Reason>> {
        words.attempt(|words| {
            words.take("the");
            let longest = self.spellings.iter().map(|spelling| spelling.words.len()).max()?;
            let ahead = words.first(longest).rest;
            let stems: Vec<String> = ahead.iter().map(|token| stem(&token.word)).collect();
            let fits: Vec<_> =
                self.spellings.iter().filter_map(|one| Some((one.fit(ahead, &stems)?, one.place))).collect();
            let best = fits.iter().map(|(fit, _)| *fit).max()?;
            words.skip(best.0);
            let places: BTreeSet<&str> =
                fits.iter().filter(|(fit, _)| *fit == best).map(|(_, place)| *place).collect();
            Some(the_one(places.into_iter().collect(), |place| place.to_string()).map(str::to_owned))
        })
    }

    /// Of several that fit, one whom `is_likely` picks out is taken.
    pub fn friend(
        &self,
        words: &mut Cursor<'_>,
        is_likely: impl Fn(&Friend) -> bool,
    ) -> Option<Result<&'a Friend, Reason>> {
        let may_be_in_a_name = |token: &&Token| {
            token.word == ","
                || is_one_of(&token.word, RANKS)
                || self.force_words.contains(&stem(&token.word))
        };
        let most = words.rest.iter().take(MOST_NAME_WORDS).take_while(may_be_in_a_name).count();
        let (length, mut named) = (1..=most).rev().find_map(|length| {
            let name = words.first(length);
            let is_telling = |token: &Token| {
                !token.is_mark() && !is_one_of(&token.word, RANKS) && !is_one_of(&token.word, COMMON)
            };
            let is_title = length > 1 && name.rest[length - 2..].iter().all(|token| token.is_capitalised);
            let last = name.rest.last()?;
            (!last.is_mark()
                && !is_one_of(&last.word, "the|and|of")
                && (is_title || name.rest.iter().any(is_telling)))
            .then_some(())?;
            Some((length, self.view.named(&name.typed()))).filter(|(_, named)| !named.is_empty())
        })?;
        words.skip(length);
        if named.iter().any(|friend| is_likely(friend)) {
            named.retain(|friend| is_likely(friend));
        }
        Some(the_one(named, |friend| friend.label()))
    }
}

fn the_one<T>(mut found: Vec<T>, name: impl Fn(&T) -> String) -> Result<T, Reason> {
    if found.len() == 1 {
        return Ok(found.remove(0));
    }
    Err(Reason::Ambiguous(found.iter().map(name).collect()))
}
