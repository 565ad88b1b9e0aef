//! Which force a cell means.

use std::collections::BTreeMap;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::game::{
    forces::{Force, Level},
    ids::SideId,
    text,
};

/// Forces by what they may be called. Each index gives places in `forces`.
pub struct Names<'a> {
    forces: Vec<&'a Force>,
    ids: BTreeMap<&'a str, usize>,
    full: BTreeMap<String, Vec<usize>>,
    /// Looked in only when no full name fits.
    short: BTreeMap<String, Vec<usize>>,
}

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
            let surname = force.name.rsplit(' ').next().filter(|_| force.level != Level::Unit);
            let others = force.title.iter().chain(&force.aliases).map(String::as_str);
            for name in others.chain(surname).chain([force.id.as_str()]) {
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
        for side in [side, None] {
            for places in [&self.full, &self.short].into_iter().filter_map(|index| index.get(&key)) {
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

    /// For a cell that names a commander. None if it says that there is none.
    pub fn superior(&self, written: &str, side: Option<&SideId>) -> Result<Option<&'a Force>, String> {
        match self.find(written, side).map_err(|why| format!("its commander {why}"))? {
            None if !super::cell::means_nothing(written) => {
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
