//! Names and ids for what a file holds.

use std::collections::{BTreeMap, BTreeSet};

use adjutant_rules::model::{ids, text};

/// Makes ids from names, with a number for each namesake.
#[derive(Default)]
pub struct Ids {
    taken: BTreeSet<String>,
    /// Hundreds of wagons share a name, so each takes up the count where the last left it.
    namesakes: BTreeMap<String, usize>,
}

impl Ids {
    pub fn besides<'a>(taken: impl Iterator<Item = &'a str>) -> Self {
        Self { taken: taken.map(str::to_owned).collect(), ..Self::default() }
    }

    pub fn make(&mut self, name: &str) -> String {
        let stem = ids::from_name(name, |_| false);
        let count = self.namesakes.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let id = if *count == 1 { stem.clone() } else { format!("{stem}-{count}") };
            if self.taken.insert(id.clone()) {
                return id;
            }
        }
    }
}

/// On one line, and cut to the length that a name may have.
pub fn as_name(written: &str) -> String {
    let name: String = text::one_line(written).chars().take(text::MOST_NAME_CHARACTERS).collect();
    name.trim_end().to_owned()
}

/// "a, b, c and 4 more".
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    let first: Vec<String> = names.iter().take(3).map(|name| text::beginning(name.as_ref())).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
