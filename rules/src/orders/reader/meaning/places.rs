//! The places that an order names. A name that fits two is never guessed.

use std::collections::{BTreeSet, HashMap};

use crate::{
    model::map::Map,
    orders::reader::{
        lexicon::{self, Entry, Feature, Word},
        syntax::tokens::{Token, tokens},
    },
};

/// So that "McFadden's", "McFaddens" and "McFadden" are alike.
pub fn stem(word: &str) -> String {
    let word = word.replace('\'', "");
    let usual = match word.as_str() {
        "turnpike" => "pike",
        "rd" => "road",
        "mt" => "mount",
        "railway" | "rr" => "railroad",
        "center" => "centre",
        word => word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word),
    };
    usual.to_owned()
}

/// Short words differ by too little to be mended: a ford is not a fort.
pub fn is_misspelling(typed: &str, meant: &str) -> bool {
    let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
    let slips = match meant.len() {
        ..4 => 0,
        4..9 => 1,
        _ => 2,
    };
    typed.len().abs_diff(meant.len()) <= slips
        && typed.chars().next() == meant.chars().next()
        && strsim::damerau_levenshtein(typed, meant) <= slips
        && (meant.len() != 4 || letters(typed) == letters(meant))
}

/// One way to write a place's name.
struct Spelling<'a> {
    place: &'a str,
    words: Vec<String>,
    stems: Vec<String>,
    is_alias: bool,
    /// "The cut" is a place, and "cut" is not.
    needs_the: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// "McFadden's", for his ford.
    Beginning,
    Misspelt,
    Stems,
    Alias,
    Name,
}

impl Spelling<'_> {
    /// How many of the words ahead it takes, and how well it fits them.
    fn fit(&self, ahead: &[Token]) -> Option<(usize, Likeness)> {
        let pairs = || ahead.iter().map(|token| stem(&token.word)).zip(&self.stems);
        let is_known = |word: &str| lexicon::longest(&[word]).is_some();
        let alike = pairs().take_while(|(typed, meant)| typed == *meant).count();
        let near = pairs()
            .take_while(|(typed, meant)| typed == *meant || is_misspelling(typed, meant) && !is_known(typed))
            .count();
        if alike == self.stems.len() {
            let is_exact = ahead.iter().zip(&self.words).all(|(typed, meant)| typed.word == *meant);
            let likeness = if self.is_alias { Likeness::Alias } else { Likeness::Name };
            return Some((alike, if is_exact { likeness } else { Likeness::Stems }));
        } else if near == self.stems.len() && (near > 1 || ahead[0].is_capitalised || self.stems[0].len() > 5)
        {
            return Some((near, Likeness::Misspelt));
        }
        let telling = ahead[..alike]
            .iter()
            .rposition(|token| !["of", "and", "the", "over", "below"].contains(&&*token.word))?
            + 1;
        let is_a_name =
            |token: &Token| (token.is_capitalised || token.is_possessive) && !is_known(&token.word);
        ahead[..telling].iter().any(is_a_name).then_some((telling, Likeness::Beginning))
    }
}

pub struct Places<'a> {
    /// By their first letters.
    spellings: HashMap<char, Vec<Spelling<'a>>>,
    /// Each landmark under every sort of thing that its names call it.
    pub sorts: BTreeSet<(Feature, &'a str)>,
}

impl<'a> Places<'a> {
    pub fn new(map: &'a Map) -> Self {
        let mut places = Self { spellings: HashMap::new(), sorts: BTreeSet::new() };
        for (rank, (place, aliases)) in map.names().enumerate() {
            for name in std::iter::once(place).chain(aliases.iter().map(String::as_str)) {
                let mut words = tokens(name);
                let has_the = words.len() > 1 && words[0].word == "the";
                words.drain(..usize::from(has_the));
                let Some(letter) = words.first().and_then(|first| first.word.chars().next()) else {
                    continue;
                };
                places
                    .sorts
                    .extend(sort(&words).filter(|_| rank < map.landmarks.len()).map(|sort| (sort, place)));
                places.spellings.entry(letter).or_default().push(Spelling {
                    place,
                    stems: words.iter().map(|token| stem(&token.word)).collect(),
                    is_alias: name != place,
                    needs_the: has_the && words.len() == 1 && lexicon::longest(&words).is_some(),
                    words: words.into_iter().map(|token| token.word).collect(),
                });
            }
        }
        places
    }

    /// How many words the name takes, whether they are the whole of it, and all that it fits best.
    pub fn named(&self, words: &[Token], follows_the: bool) -> Option<(usize, bool, Vec<String>)> {
        let spellings = self.spellings.get(&words.first()?.word.chars().next()?)?.iter();
        let open = spellings.filter(|one| follows_the || !one.needs_the || words[0].is_capitalised);
        let fits: Vec<_> = open.filter_map(|one| Some((one.fit(words)?, one.place))).collect();
        let best = fits.iter().map(|(fit, _)| *fit).max()?;
        let places: BTreeSet<&str> =
            fits.iter().filter(|(fit, _)| *fit == best).map(|(_, place)| *place).collect();
        Some((best.0, best.1 > Likeness::Beginning, places.into_iter().map(str::to_owned).collect()))
    }
}

/// "Franklin Road ford" is a ford, and "Ford below the bridges" is one too.
fn sort(words: &[Token]) -> Option<Feature> {
    let own =
        words.iter().position(|token| ["of", "below", "above", "over", "by", "at"].contains(&&*token.word));
    words[..own.unwrap_or(words.len())].iter().rev().find_map(|token| match lexicon::longest(&[token])? {
        (_, Entry::Word(Word::Feature(feature))) => Some(feature),
        (_, Entry::Word(Word::Crossing)) => Some(Feature::Crossroads),
        _ => None,
    })
}
