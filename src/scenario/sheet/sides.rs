//! Which side a cell means.

use std::collections::BTreeMap;

use adjutant_rules::model::{ids, ids::SideId, side::Side, text};

use super::{
    Remarks,
    columns::squeezed,
    names::{folded, key},
};
use crate::scenario::MOST_SIDES;

/// What the two sides of the war are called, squeezed and with no "s" at the end.
const USUAL: [(&str, &str); 2] = [
    ("union", "union u usa unitedstate unitedstatesofamerica federal fed north northern yankee yank"),
    (
        "confederate",
        "confederate c csa confederatestate confederatestatesofamerica confederacy confed conf south southern rebel reb",
    ),
];

pub fn side_named<'a>(sides: &'a [Side], written: &str) -> Option<&'a Side> {
    let key_of = key(written);
    let exactly = sides.iter().find(|side| side.id.as_str() == written);
    exactly
        .or_else(|| sides.iter().find(|side| key(&side.name) == key_of))
        .or_else(|| sides.iter().find(|side| key(side.id.as_str()) == key_of))
}

/// The same for "Confederates", "C.S.A." and "The Confederate Army".
pub fn meant(written: &str) -> String {
    let key = key(written);
    let bare = squeezed(key.trim_start_matches("the ").trim_end_matches(" army"));
    let singular =
        bare.strip_suffix('s').filter(|_| !key.ends_with(" s") || bare.len() == 2).unwrap_or(&bare);
    let usual = USUAL.iter().find(|(_, words)| words.split(' ').any(|word| word == singular));
    usual.map_or(singular, |(side, _)| side).to_owned()
}

pub fn is_usual(written: &str) -> bool {
    USUAL.iter().any(|(side, _)| *side == meant(written))
}

/// The sides so far, to which a roster's rows add.
pub struct Sides {
    pub all: Vec<Side>,
    /// Each spelling is looked into, and warned of, once.
    spellings: BTreeMap<String, SideId>,
}

impl Sides {
    pub fn besides(known: &[Side]) -> Self {
        Self { all: known.to_vec(), spellings: BTreeMap::new() }
    }

    /// Adds the side if it is new.
    pub fn read(&mut self, written: &str, line: usize, remarks: &mut Remarks) -> Result<SideId, String> {
        let named = side_named(&self.all, written).map(|side| &side.id);
        if let Some(id) = named.or(self.spellings.get(written)) {
            return Ok(id.clone());
        }
        let (shown, meaning) = (text::beginning(written), meant(written));
        if let Some(side) = self.all.iter().find(|side| !meaning.is_empty() && meant(&side.name) == meaning) {
            remarks.warn(line, format!("the side \"{shown}\" is taken to be \"{}\"", side.name));
            self.spellings.insert(written.to_owned(), side.id.clone());
            return Ok(side.id.clone());
        }
        if self.all.len() >= MOST_SIDES {
            return Err(format!("a game has at most {MOST_SIDES} sides, and \"{shown}\" is one more"));
        }
        if !text::is_name(written) {
            return Err("a side's name holds at most 200 characters".to_owned());
        }
        self.doubt(written).into_iter().for_each(|why| remarks.warn(line, why));
        let is_taken = |id: &str| self.all.iter().any(|side| side.id.as_str() == id);
        let id = SideId::from(ids::from_name(&folded(written), is_taken));
        self.all.push(Side::new(id.clone(), text::one_line(written)));
        Ok(id)
    }

    /// "Unoin" is a slip, but "Prussian" beside "Russian" is none, so such a side is only asked about.
    fn doubt(&self, new: &str) -> Option<String> {
        let is_like =
            |side: &&Side| strsim::normalized_damerau_levenshtein(&key(&side.name), &key(new)) > 0.75;
        let others: Vec<String> = match self.all.iter().find(is_like) {
            Some(like) => vec![&like.name],
            None if self.all.len() >= 2 => self.all.iter().map(|side| &side.name).collect(),
            None => return None,
        }
        .into_iter()
        .map(|name| format!("\"{name}\""))
        .collect();
        Some(format!(
            "\"{}\" makes another side, beside {}. If that is not meant, spell each side in one way.",
            text::beginning(new),
            text::listed(&others)
        ))
    }
}
