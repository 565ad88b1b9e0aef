//! Which force a cell means.

use std::collections::BTreeMap;

use adjutant_rules::model::{
    forces::{Force, Level},
    ids::SideId,
    text,
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::cell_text;

/// Forces by what they may be called. Each index gives places in `forces`.
pub struct Names<'a> {
    forces: Vec<&'a Force>,
    ids: BTreeMap<&'a str, usize>,
    full: BTreeMap<String, Vec<usize>>,
    /// Looked in only when no full name fits.
    short: BTreeMap<String, Vec<usize>>,
}

/// What may follow a surname.
const SUFFIXES: [&str; 10] = ["jr", "sr", "junior", "senior", "ii", "iii", "iv", "usa", "usv", "csa"];
const RANKS: &str = "gen genl general bg mg lg brig brigadier col colonel lt lieut maj major capt";
/// With more officers of one surname than this, a name must be written as the roster has it.
const MOST_NAMESAKES: usize = 50;

/// In lower case and without accents, which one machine joins to the letter and another writes after it.
pub fn folded(name: &str) -> String {
    name.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// Without case, accents, punctuation or stray spaces.
pub fn key(name: &str) -> String {
    let lower = folded(name);
    let words: Vec<&str> =
        lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { text::one_line(&lower) } else { words.join(" ") }
}

/// As a key: "hazen" for "Col. Ulric Hazen Jr.", "Hazen, Ulric" and "Col. Hazen (wounded)".
pub fn surname(name: &str) -> String {
    let before_notes = key(name.split([',', '(', '[']).find(|part| !part.is_empty()).unwrap_or(name));
    let last = before_notes.rsplit(' ').find(|word| !SUFFIXES.contains(word));
    last.unwrap_or(&before_notes).to_owned()
}

fn is_rank(word: &str) -> bool {
    RANKS.split(' ').any(|rank| rank == word)
}

/// Whether it is an officer's name, and not that of "Capt. Cox's Battery".
pub fn has_rank(name: &str) -> bool {
    key(name).split(' ').next().is_some_and(is_rank) && owner(name).is_none()
}

/// The officer's surname, if a formation is written as "Col. Hazen" or "Hazen's Brigade".
pub fn leader(formation: &str) -> Option<String> {
    owner(formation).or(has_rank(formation).then_some(formation)).map(surname)
}

/// "Hazen", of "Hazen's Brigade".
fn owner(name: &str) -> Option<&str> {
    ["'s ", "’s ", "' ", "’ "].iter().find_map(|mark| name.split_once(mark)).map(|(owner, _)| owner)
}

/// Whether each word of `written` is in the officer's name or title, in full or cut short.
fn is_part_of(written: &str, force: &Force) -> bool {
    let whole =
        key(&format!("{} {} {}", force.name, force.title.as_deref().unwrap_or_default(), force.level));
    let is_there = |word: &str| {
        whole.split(' ').any(|own| own.starts_with(word) || is_rank(own) && word.starts_with(own))
    };
    key(written).split(' ').all(|word| word == "s" || is_there(word))
}

impl<'a> Names<'a> {
    /// An id that was only just made from a name must not settle which of two namesakes is meant.
    pub fn new(forces: impl Iterator<Item = &'a Force>, is_id_given: impl Fn(&Force) -> bool) -> Self {
        let (mut ids, mut full, mut short) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let forces: Vec<&Force> = forces.collect();
        for (place, force) in forces.iter().enumerate() {
            let enter = |index: &mut BTreeMap<String, Vec<usize>>, name: &str| {
                let places = index.entry(key(name)).or_default();
                if places.last() != Some(&place) {
                    places.push(place);
                }
            };
            if is_id_given(force) {
                ids.insert(force.id.as_str(), place);
            }
            enter(&mut full, &force.name);
            if let Some(title) = &force.title {
                enter(&mut full, &format!("{} {title}", force.name));
            }
            let surname = surname(&force.name);
            let surnames =
                force.name.rsplit(' ').take(1).chain([&*surname]).filter(|_| force.level != Level::Unit);
            let others = force.title.iter().chain(&force.aliases).map(String::as_str);
            for name in others.chain(surnames).chain([force.id.as_str()]) {
                enter(&mut short, name);
            }
        }
        Self { forces, ids, full, short }
    }

    pub fn with_id(&self, id: &str) -> Option<&'a Force> {
        self.ids.get(id).map(|&place| self.forces[place])
    }

    /// The one force that fits, if any does. A force of `side` goes before its namesakes on other sides.
    pub fn find(&self, written: &str, side: Option<&SideId>) -> Result<Option<&'a Force>, String> {
        if let Some(force) = self.with_id(written) {
            return Ok(Some(force));
        }
        let key = key(written);
        let exact: Vec<_> =
            [&self.full, &self.short].into_iter().filter_map(|index| index.get(&key)).collect();
        let in_part = if exact.is_empty() { self.named_in_part(written) } else { Vec::new() };
        for side in [side, None] {
            for places in exact.iter().copied().chain([&in_part]) {
                let all = places.iter().map(|&place| self.forces[place]);
                let mut fitting = all.filter(|force| side.is_none_or(|side| force.side == *side));
                match (fitting.next(), fitting.next()) {
                    (Some(one), Some(other)) => return Err(ambiguous(written, one, other)),
                    (Some(only), None) => return Ok(Some(only)),
                    _ => {}
                }
            }
        }
        Ok(None)
    }

    /// The officers whom "Col. Hazen", "U. Hazen Jr." or "Hazen's Brigade" may mean.
    fn named_in_part(&self, written: &str) -> Vec<usize> {
        let namesakes = self.short.get(&surname(owner(written).unwrap_or(written)));
        let namesakes = namesakes.filter(|places| places.len() <= MOST_NAMESAKES).into_iter().flatten();
        let fits = |force: &Force| force.level != Level::Unit && is_part_of(written, force);
        namesakes.copied().filter(|&place| fits(self.forces[place])).collect()
    }

    /// For a cell that names a commander. None if it says that there is none.
    pub fn superior(&self, written: &str, side: Option<&SideId>) -> Result<Option<&'a Force>, String> {
        match self.find(written, side).map_err(|why| format!("its commander {why}"))? {
            None if !cell_text::means_nothing(written) => {
                Err(format!("its commander \"{}\" is not one of the forces", text::beginning(written)))
            }
            found => Ok(found),
        }
    }
}

fn ambiguous(written: &str, one: &Force, other: &Force) -> String {
    let [one, other] = [one, other].map(|force| {
        let title = force.title.as_ref().map(|title| format!(", {title}")).unwrap_or_default();
        format!(
            "{} (id {})",
            text::beginning(&format!("{}{title}", force.name)),
            text::beginning(force.id.as_str())
        )
    });
    format!(
        "\"{}\" fits more than one force: {one} and {other}. Write the name with its title, or use ids.",
        text::beginning(written)
    )
}
