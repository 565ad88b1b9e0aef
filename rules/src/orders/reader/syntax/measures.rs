//! Directions, distances and hexes.

use super::cursor::Cursor;
use crate::{
    model::map::{Compass, Hex},
    orders::reader::lexicon::measures::{FRACTIONS, NUMBERS, POINTS, UNITS},
};

impl Cursor<'_> {
    pub fn direction(&mut self) -> Option<Compass> {
        self.attempt(|words| {
            words.take("to the|toward the|towards the|to your|due|the");
            words.choose(POINTS)
        })
    }

    /// "East to west", or one way alone after "running".
    pub fn line(&mut self) -> Option<Compass> {
        self.attempt(|words| {
            let is_running = words.take("running|extending");
            words.take("from");
            let one = words.direction()?;
            let other = words.attempt(|words| {
                words.take("to|and");
                words.direction()
            });
            other.map_or(is_running, |other| other == one.opposite()).then_some(one)
        })
    }

    pub(super) fn spelt_number(&mut self) -> Option<u32> {
        let (number, _) = (1..).zip(NUMBERS.split(' ')).find(|(_, word)| *word == self.word())?;
        self.skip(1);
        Some(number)
    }

    fn amount(&mut self) -> Option<u64> {
        if let Some(fraction) = self.choose(FRACTIONS) {
            self.take("of a|a");
            return Some(fraction);
        }
        let mut amount = match self.spelt_number() {
            Some(number) => u64::from(number) * 1000,
            None if self.take("a") => 1000,
            None => {
                let (whole, part) = self.word().split_once('.').unwrap_or((self.word(), ""));
                let is_grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
                let whole: u32 = whole.replace(',', "").parse().ok().filter(|_| is_grouped)?;
                self.skip(1);
                u64::from(whole) * 1000 + format!("{part:0<3.3}").parse::<u64>().ok()?
            }
        };
        amount *= self.choose(&[("hundred", 100), ("thousand", 1000)]).unwrap_or(1);
        Some(amount + self.and_a_fraction())
    }

    fn and_a_fraction(&mut self) -> u64 {
        let fraction = self.attempt(|words| {
            words.take("and");
            words.choose(FRACTIONS)
        });
        fraction.unwrap_or(0)
    }

    pub fn yards(&mut self) -> Option<u32> {
        self.attempt(|words| {
            words.take("for|by");
            words.take("about|some|roughly|around|approximately");
            let (amount, unit) = (words.amount()?, words.choose(UNITS)?);
            let amount = amount + if words.sees("and a") { words.and_a_fraction() } else { 0 };
            words.take("or so");
            Some(u32::try_from(amount.saturating_mul(unit) / 1000).unwrap_or(u32::MAX))
        })
    }

    pub fn hex(&mut self) -> Option<Hex> {
        self.attempt(|words| {
            words.take("hex");
            let length = if words.word().contains(',') { 1 } else { 3 };
            let typed: String = words.first(length).rest.iter().map(|token| token.word.as_str()).collect();
            let (column, row) = typed.split_once(',')?;
            words.skip(length);
            Some(Hex(column.parse().ok()?, row.parse().ok()?))
        })
    }
}
