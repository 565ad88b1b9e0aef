//! A place in an order, from which phrases are taken off the front.

use super::tokens::Token;
use crate::model::text;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    prose: &'a str,
    pub rest: &'a [Token],
}

impl<'a> Cursor<'a> {
    pub fn new(prose: &'a str, rest: &'a [Token]) -> Self {
        Self { prose, rest }
    }

    /// The next word, which at the end is a stop.
    pub fn word(&self) -> &'a str {
        self.rest.first().map_or(".", |token| &token.word)
    }

    pub fn skip(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    /// How many words the longest of these phrases takes here. They are parted by `|`.
    pub fn length_of(&self, phrases: &str) -> usize {
        let length = |phrase: &str| {
            let mut words = self.rest.iter();
            let fits =
                phrase.split_whitespace().all(|word| words.next().is_some_and(|next| next.word == word));
            if fits { self.rest.len() - words.len() } else { 0 }
        };
        phrases.split('|').map(length).max().unwrap_or(0)
    }

    pub fn sees(&self, phrases: &str) -> bool {
        self.length_of(phrases) > 0
    }

    pub fn take(&mut self, phrases: &str) -> bool {
        let length = self.length_of(phrases);
        self.skip(length);
        length > 0
    }

    pub fn need(&mut self, phrases: &str) -> Option<()> {
        self.take(phrases).then_some(())
    }

    /// Takes the longest phrase of a table, and gives what it means.
    pub fn choose<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let (phrases, meaning) = table.iter().max_by_key(|(phrases, _)| self.length_of(phrases))?;
        self.take(phrases).then_some(*meaning)
    }

    /// Moves on only if `read` finds what it looks for.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = read(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn first(&self, count: usize) -> Self {
        Self { rest: &self.rest[..count.min(self.rest.len())], ..*self }
    }

    /// As it was typed, without marks at either end.
    pub fn typed(&self) -> String {
        let mut words = self.rest.iter().filter(|token| !token.is_mark());
        let Some(first) = words.next() else { return String::new() };
        text::one_line(&self.prose[first.span.start..words.next_back().unwrap_or(first).span.end])
    }
}
