//! Numbers, distances, spells of time and hexes.

use super::cursor::Cursor;
use crate::{
    model::map::Hex,
    orders::reader::lexicon::measures::{FRACTIONS, NUMBERS, SPELLS, TENS, UNITS},
};

impl Cursor<'_> {
    pub fn spelt_number(&mut self) -> Option<u32> {
        let (number, _) = (1..).zip(NUMBERS.split(' ')).find(|(_, word)| *word == self.word())?;
        self.skip(1);
        Some(number)
    }

    fn amount(&mut self) -> Option<u64> {
        if let Some(fraction) = self.choose(FRACTIONS) {
            self.take("of a|a|of an|an");
            return Some(fraction);
        }
        let mut amount = match self.choose(TENS).or_else(|| self.spelt_number()) {
            Some(number) => u64::from(number) * 1000,
            None if self.take("a|an") => 1000,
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
            words.take("about|some|roughly|around|approximately");
            let (amount, unit) = (words.amount()?, words.choose(UNITS)?);
            let amount = amount + if words.sees("and a") { words.and_a_fraction() } else { 0 };
            words.take("or so");
            Some(u32::try_from(amount.saturating_mul(unit) / 1000).unwrap_or(u32::MAX))
        })
    }

    pub fn minutes(&mut self) -> Option<u32> {
        self.attempt(|words| {
            words.take("about|some|roughly|at least|another|the next");
            // "0700 hours" is a time.
            (!words.word().starts_with('0') || words.word() == "0").then_some(())?;
            let (amount, spell) = (words.amount()?, words.choose(SPELLS)?);
            let amount = amount + if words.sees("and a") { words.and_a_fraction() } else { 0 };
            Some(u32::try_from(amount.saturating_mul(spell) / 1000).unwrap_or(u32::MAX))
        })
    }

    pub fn hex(&mut self) -> Option<Hex> {
        self.attempt(|words| {
            let is_called_one = words.take("hex");
            let length = if words.word().contains(',') { 1 } else { 3 };
            let typed: String = words.first(length).rest.iter().map(|token| token.word.as_str()).collect();
            let (column, row) = typed.split_once(',')?;
            words.skip(length);
            (is_called_one || length == 1 || matches!(words.word(), "." | "," | ";" | "and")).then_some(())?;
            Some(Hex(column.parse().ok()?, row.parse().ok()?))
        })
    }
}
