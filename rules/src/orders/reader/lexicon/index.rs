//! Finding the phrase with which some words begin.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use super::{Act, Form, Word, grammar::GRAMMAR, ground::GROUND, manners::MANNERS, measures::POINTS, verbs};

/// Words that many phrases share.
const SETS: [(&str, &str); 5] = [
    ("@own", "your/his/their/the/its/our"),
    ("@whole", "whole/entire/full"),
    (
        "@troops",
        "command/troops/men/force/forces/people/boys/brigade/division/corps/regiment/battery/cavalry/line/lines/self",
    ),
    ("@ground", "position/positions/post/ground/line/lines/station/place"),
    ("@fight", "engagement/battle/fight/action/fighting/contact/combat/collision"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Word(Word),
    Verb(Act, Form),
}

struct Slot {
    words: Vec<String>,
    is_optional: bool,
}

/// By its first word: each phrase's meaning, and the rest of it.
type Index = HashMap<String, Vec<(Entry, Arc<[Slot]>)>>;

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::new();
    let points = POINTS.iter().map(|&(phrases, point)| (Word::Compass(point), phrases));
    for (word, phrases) in [GRAMMAR, MANNERS, GROUND].into_iter().flatten().copied().chain(points) {
        for (first, rest) in phrases.split('|').map(parted) {
            slot(first)
                .words
                .into_iter()
                .for_each(|first| index.entry(first).or_default().push((Entry::Word(word), rest.clone())));
        }
    }
    for &(act, phrases) in verbs::VERBS {
        for (first, rest) in phrases.split('|').map(parted) {
            for (form, first) in first.split('/').flat_map(verbs::forms) {
                index.entry(first).or_default().push((Entry::Verb(act, form), rest.clone()));
            }
        }
    }
    for &(act, phrases) in verbs::SAYINGS {
        for (first, rest) in phrases.split('|').map(parted) {
            for first in first.split('/') {
                index.entry(first.to_owned()).or_default().push((Entry::Verb(act, Form::Base), rest.clone()));
            }
        }
    }
    index
});

fn parted(phrase: &str) -> (&str, Arc<[Slot]>) {
    let mut slots = phrase.split_whitespace();
    (slots.next().unwrap_or_default(), slots.map(slot).collect())
}

fn slot(written: &str) -> Slot {
    let spelt_out = |word: &str| match word.strip_suffix('*') {
        Some(verb) => verbs::forms(verb).into_iter().map(|(_, form)| form).collect(),
        None => {
            let set = SETS.iter().find(|(name, _)| *name == word).map_or(word, |(_, set)| set);
            set.split('/').map(str::to_owned).collect::<Vec<_>>()
        }
    };
    let words = written.trim_matches(['[', ']']).split('/').flat_map(spelt_out).collect();
    Slot { words, is_optional: written.starts_with('[') }
}

/// How many words the slots take, if they fit.
fn fit<W: AsRef<str>>(slots: &[Slot], words: &[W]) -> Option<usize> {
    let Some((slot, later)) = slots.split_first() else { return Some(0) };
    let is_there = words.first().is_some_and(|next| slot.words.iter().any(|word| word == next.as_ref()));
    let with = is_there.then(|| fit(later, &words[1..])).flatten().map(|length| length + 1);
    with.or_else(|| slot.is_optional.then(|| fit(later, words)).flatten())
}

/// The longest phrase at the start of some words in lower case, and how many of them it takes.
pub fn longest<W: AsRef<str>>(words: &[W]) -> Option<(usize, Entry)> {
    let (first, later) = words.split_first()?;
    let fits =
        INDEX.get(first.as_ref())?.iter().filter_map(|(entry, rest)| Some((1 + fit(rest, later)?, *entry)));
    fits.rev().max_by_key(|(length, _)| *length)
}
