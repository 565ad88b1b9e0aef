//! The forces that an order names.

use std::{collections::HashMap, sync::LazyLock};

use super::places::{is_misspelling, stem};
use crate::{
    orders::{
        check::Check,
        reader::{
            lexicon::{
                self,
                names::{COMMANDS, RANKS},
            },
            syntax::{
                terms::{Role, Sense},
                tokens::{Token, is_one_of, tokens},
            },
        },
    },
    state::knowledge::Friend,
};

const MOST_NAME_WORDS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    Id,
    /// The end of his name, such as his surname.
    Part,
    /// An alias, or the title of his command.
    Other,
    Name,
}

pub struct Friends<'a> {
    check: Check<'a>,
    /// By the stems of a name, with no ranks or commas.
    names: HashMap<Vec<String>, Vec<(Likeness, &'a Friend)>>,
    /// The words with which names begin, by their first letters.
    openings: HashMap<char, Vec<String>>,
}

fn rank(token: &Token) -> Option<usize> {
    static BY_WORD: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
        RANKS
            .iter()
            .enumerate()
            .rev()
            .flat_map(|(rank, words)| words.split('|').map(move |word| (word, rank)))
            .collect()
    });
    BY_WORD.get(token.word.as_str()).copied()
}

/// Whether the words call him a general, or a colonel.
fn grade(words: &[Token]) -> Option<usize> {
    words.iter().filter_map(rank).filter(|&rank| rank < 2).min()
}

fn key(words: &[Token]) -> Vec<String> {
    words
        .iter()
        .filter(|token| !token.is_mark() && rank(token).is_none())
        .map(|token| stem(&token.word))
        .collect()
}

impl<'a> Friends<'a> {
    pub fn new(check: Check<'a>) -> Self {
        let mut names: HashMap<Vec<String>, Vec<(Likeness, &Friend)>> = HashMap::new();
        for friend in check.view.friends.iter().chain([&check.view.own]) {
            let (name, title) =
                (key(&tokens(&friend.name)), key(&tokens(friend.title.as_deref().unwrap_or_default())));
            let mut keys = vec![(Likeness::Name, [&name[..], &title].concat()), (Likeness::Other, title)];
            keys.extend(friend.aliases.iter().map(|alias| (Likeness::Other, key(&tokens(alias)))));
            keys.push((Likeness::Id, key(&tokens(friend.id.as_str()))));
            let is_a_person = friend
                .name
                .split_whitespace()
                .all(|word| !word.starts_with(|first: char| first.is_numeric()));
            let owned = name
                .split_last()
                .filter(|(last, _)| is_one_of(last, COMMANDS))
                .map_or(&name[..], |(_, owner)| owner);
            keys.extend(
                (0..owned.len())
                    .filter(|_| is_a_person)
                    .map(|start| (Likeness::Part, owned[start..].to_vec())),
            );
            keys.push((Likeness::Name, name));
            // Initials and numbers alone name nobody.
            let is_telling = |key: &[String]| {
                key.len() > 2
                    || key.iter().any(|word| word.chars().count() > 1 && word.parse::<u32>().is_err())
            };
            for (likeness, key) in keys
                .into_iter()
                .filter(|(likeness, key)| is_telling(key) || *likeness == Likeness::Name && !key.is_empty())
            {
                names.entry(key).or_default().push((likeness, friend));
            }
        }
        let mut openings: HashMap<char, Vec<String>> = HashMap::new();
        for first in names.keys().filter_map(|key| key.first()) {
            openings.entry(first.chars().next().unwrap_or_default()).or_default().push(first.clone());
        }
        for words in openings.values_mut() {
            words.sort_unstable();
            words.dedup();
        }
        Self { check, names, openings }
    }

    /// How many words the name takes, and whom it fits best.
    pub fn named(&self, words: &[Token]) -> Option<(usize, Sense)> {
        let words = &words[..words.len().min(MOST_NAME_WORDS)];
        let ranks = words.iter().take_while(|token| rank(token).is_some()).count();
        let first = self.opening(words.get(ranks).filter(|token| !token.is_mark())?)?;
        let ends = words.iter().position(|token| token.is_mark() && token.word != ",").unwrap_or(words.len());
        let (length, fits) = (ranks + 1..=ends).rev().find_map(|length| {
            let mut typed = key(&words[..length]);
            *typed.first_mut()? = first.clone();
            let last = &words[length - 1];
            Some((length, self.names.get(&typed)?)).filter(|_| !last.is_mark() && rank(last).is_none())
        })?;
        let named = self.likeliest(fits, grade(&words[..length]));
        let is_his_command = |next: &Token| {
            is_one_of(&next.word, COMMANDS) && (words[length - 1].is_possessive || next.word != "line")
        };
        let length = length + usize::from(words.get(length).is_some_and(is_his_command));
        let is = |role: Role| named.iter().all(|friend| self.role(friend) == role);
        let role = [Role::Writer, Role::Reader, Role::Part]
            .into_iter()
            .find(|&role| is(role))
            .unwrap_or(Role::Other);
        Some((length, Sense::Force(role, named.iter().map(|friend| friend.id.clone()).collect())))
    }

    /// The word as names have it, if any name begins so or nearly so.
    fn opening(&self, token: &Token) -> Option<String> {
        let typed = stem(&token.word);
        let known = self.openings.get(&typed.chars().next()?)?;
        if known.binary_search(&typed).is_ok() {
            return Some(typed);
        }
        (token.is_capitalised && typed.len() > 4 && lexicon::longest(&[token]).is_none()).then_some(())?;
        let mut near = known.iter().filter(|meant| meant.len() > 5 && is_misspelling(&typed, meant));
        near.next().filter(|_| near.next().is_none()).cloned()
    }

    fn role(&self, friend: &Friend) -> Role {
        match friend {
            _ if friend.id == self.check.to.id => Role::Reader,
            _ if friend.id == self.check.view.own.id => Role::Writer,
            _ if self.check.is_under_him(friend) => Role::Part,
            _ => Role::Other,
        }
    }

    /// By rank, then by the whole name, and then by how near each is to the reader's command.
    fn likeliest(&self, fits: &[(Likeness, &'a Friend)], typed_grade: Option<usize>) -> Vec<&'a Friend> {
        let likelihood = |&(likeness, friend): &(Likeness, &Friend)| {
            let has_the_rank = typed_grade.is_some() && grade(&tokens(&friend.name)) == typed_grade;
            let is_his = matches!(self.role(friend), Role::Reader | Role::Part);
            (has_the_rank, is_his && typed_grade.is_none() && likeness != Likeness::Id, likeness, is_his)
        };
        let best = fits.iter().map(likelihood).max();
        let mut named: Vec<&Friend> =
            fits.iter().filter(|fit| Some(likelihood(fit)) == best).map(|(_, friend)| *friend).collect();
        named.dedup_by_key(|friend| &friend.id);
        named
    }
}
