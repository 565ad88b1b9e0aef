//! Words as terms: the longest name, measure or phrase at each place.

use std::ops::Range;

use super::{
    cursor::Cursor,
    tokens::{Token, tokens},
};
use crate::{
    model::{clock::GameTime, ids::ForceId, map::Hex},
    orders::reader::{
        doubt::Reason,
        lexicon::{self, Act, Entry, Form, Prep, Sub, Word, spelling, verbs},
    },
};

/// So many words may stand between "make" and "attack".
const MOST_ADJECTIVES: usize = 4;

/// Whoever knows the names of the places and the forces.
pub trait Gazetteer {
    /// The name with which the words begin, and how many it takes.
    fn name(&self, words: &[Token], follows_the: bool) -> Option<(usize, Sense)>;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Sense {
    Word(Word),
    Verb(Act, Form),
    /// All that the name fits.
    Place(Vec<String>),
    Force(Role, Vec<ForceId>),
    Yards(u32),
    Minutes(u32),
    Time(Result<GameTime, Reason>),
    Number(u32),
    Ordinal(u32),
    Hex(Hex),
    Unknown,
}

/// What a force is to the order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Writer,
    Reader,
    Part,
    Other,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub sense: Sense,
    /// In bytes.
    pub span: Range<usize>,
    /// With a capital, in the midst of a sentence that is not all in capitals.
    pub looks_like_a_name: bool,
    pub is_possessive: bool,
    pub ends_in_s: bool,
    pub is_one_word: bool,
    pub is_an_adverb: bool,
    /// It is "do not" or "never", which only a verb can follow.
    pub forbids: bool,
}

impl Term {
    pub fn word(&self) -> Option<Word> {
        if let Sense::Word(word) = self.sense { Some(word) } else { None }
    }

    pub fn is(&self, word: Word) -> bool {
        self.word() == Some(word)
    }

    pub fn verb(&self) -> Option<(Act, Form)> {
        if let Sense::Verb(act, form) = self.sense { Some((act, form)) } else { None }
    }

    pub fn prep(&self) -> Option<Prep> {
        if let Some(Word::Prep(prep)) = self.word() { Some(prep) } else { None }
    }

    /// It can be left out with no loss.
    pub fn is_idle(&self) -> bool {
        matches!(self.word(), Some(Word::Filler | Word::Courtesy))
            || self.is_an_adverb && self.sense == Sense::Unknown
    }
}

pub fn terms(prose: &str, now: GameTime, names: &dyn Gazetteer) -> Vec<Term> {
    let (tokens, mut terms) = (tokens(prose), Vec::<Term>::new());
    let has_small_letters = prose.chars().any(char::is_lowercase);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let (words, before) = (Cursor::new(prose, &tokens[at..]), terms.last());
        let opens = before.is_none_or(|before| matches!(before.word(), Some(Word::Stop | Word::Question)));
        let (length, sense) = sense(words, before, at > 0 && tokens[at - 1].word == "the", opens, now, names);
        let last = &tokens[at + length - 1];
        terms.push(Term {
            sense,
            span: token.span.start..last.span.end,
            looks_like_a_name: token.is_capitalised && has_small_letters && !opens,
            is_possessive: last.is_possessive,
            is_one_word: length == 1,
            forbids: words.sees("do not|don't|never"),
            ends_in_s: last.word.ends_with('s'),
            is_an_adverb: last.word.ends_with("ly") && !token.is_capitalised
                || last.word.ends_with("ly") && opens,
        });
        at += length;
    }
    terms
}

fn sense(
    words: Cursor<'_>,
    before: Option<&Term>,
    follows_the: bool,
    opens: bool,
    now: GameTime,
    names: &dyn Gazetteer,
) -> (usize, Sense) {
    match words.word() {
        "," => return (1, Sense::Word(Word::Comma)),
        "." | ";" => return (1, Sense::Word(Word::Stop)),
        "?" => return (1, Sense::Word(Word::Question)),
        _ => {}
    }
    let phrase = lexicon::longest(words.rest).map(|(length, entry)| match entry {
        Entry::Word(word) => (length, Sense::Word(word)),
        Entry::Verb(act, form) => (length, Sense::Verb(act, form)),
    });
    // Of "Post" and "Wood", only the capital tells a name from a word, and at the start of a sentence not even that.
    let is_no_mere_word = |(length, name): &(usize, Sense)| {
        let takes_an_object = || {
            let mut next = words;
            next.skip(*length);
            opens && next.sees("your|a|the|one|two|yourself|it|them|at|on|in")
        };
        *length > 1
            || phrase.is_none()
            || matches!(name, Sense::Place(_)) && follows_the
            || words.rest[0].is_capitalised && !takes_an_object()
    };
    let name = names.name(words.rest, follows_the).filter(is_no_mere_word);
    let taken = |read: &dyn Fn(&mut Cursor<'_>) -> Option<Sense>| {
        let mut ahead = words;
        read(&mut ahead).map(|sense| (words.rest.len() - ahead.rest.len(), sense))
    };
    let may_be_a_time = before.and_then(Term::word).is_some_and(|word| {
        matches!(word, Word::Prep(Prep::At | Prep::By | Prep::From) | Word::Sub(Sub::Until | Sub::When))
    });
    let found = [
        name,
        taken(&|words| words.hex().map(Sense::Hex)),
        taken(&|words| words.yards().map(Sense::Yards)),
        taken(&|words| {
            words.minutes().filter(|&minutes| minutes < 100 * 60 || !may_be_a_time).map(Sense::Minutes)
        }),
        taken(&|words| may_be_a_time.then(|| words.time(now)).flatten().map(Sense::Time)),
        taken(&verb_of_a_noun),
        phrase.clone(),
        taken(&number),
    ];
    let found = found.into_iter().flatten().rev().max_by_key(|(length, _)| *length);
    found.or_else(|| misspelt_verb(words)).unwrap_or((1, Sense::Unknown))
}

/// "Atack", or "fall bakc".
fn misspelt_verb(words: Cursor<'_>) -> Option<(usize, Sense)> {
    let typed = words.rest.iter().take(2);
    let mended: Vec<&str> = typed.map(|token| spelling::mended(&token.word).unwrap_or(&token.word)).collect();
    let (length, Entry::Verb(act, form)) = lexicon::longest(&mended)? else { return None };
    Some((length, Sense::Verb(act, form)))
}

fn number(words: &mut Cursor<'_>) -> Option<Sense> {
    if let Some(number) = words.spelt_number() {
        return Some(Sense::Number(number));
    }
    let number = words.word().parse().ok()?;
    words.skip(1);
    Some(if words.take("st|nd|rd|th") { Sense::Ordinal(number) } else { Sense::Number(number) })
}

/// "Make a vigorous attack", or "suspend the crossing".
fn verb_of_a_noun(words: &mut Cursor<'_>) -> Option<Sense> {
    let (is_feigned, is_ceasing) = (words.sees("fake|feign"), words.take(verbs::CEASING));
    if is_ceasing {
        words.take("the|your|his|all|that|this");
    } else {
        words.need(verbs::LIGHT)?;
        words.need("such a|a|an|the|your|his|another|that|this")?;
    }
    for _ in 0..MOST_ADJECTIVES {
        if let Some(act) = words.choose(verbs::NOUNS) {
            let is_feigned = is_feigned && act == Act::Attack;
            return Some(Sense::Verb(
                if is_ceasing {
                    Act::Cease
                } else if is_feigned {
                    Act::Demonstrate
                } else {
                    act
                },
                Form::Base,
            ));
        }
        let is_grammar = matches!(
            lexicon::longest(words.rest),
            Some((
                _,
                Entry::Word(
                    Word::Prep(_) | Word::And | Word::Enemy | Word::Sub(_) | Word::Troops | Word::Unit(_)
                )
            ))
        );
        (!words.rest.first()?.is_mark() && !is_grammar && !words.rest[0].is_possessive).then_some(())?;
        words.skip(1);
    }
    None
}
