//! Stored JSON begins with its version, as `{"format":2,`. Version 1 has no such mark.

use serde::{Serialize, Serializer, de::DeserializeOwned, de::Error as _};
use serde_json::{Error, Map, Result, Value};

const KEY: &str = "format";
const MARK: &str = r#"{"format":"#;

/// Turns the fields of one version into those of the next. They may be damaged, so it must not panic.
type Upgrade = fn(&mut Map<String, Value>);

/// The versions of one stored thing.
pub struct Format {
    name: &'static str,
    upgrades: &'static [Upgrade],
}

impl Format {
    pub(super) const fn new(name: &'static str, upgrades: &'static [Upgrade]) -> Self {
        Self { name, upgrades }
    }

    /// The one that is written now.
    pub const fn version(&self) -> u32 {
        self.upgrades.len() as u32 + 1
    }

    /// Brings the fields up to date, and takes their mark off. If it fails, they are left as they were.
    pub fn upgrade(&self, fields: &mut Map<String, Value>) -> Result<()> {
        let (name, mark) = (self.name, fields.get(KEY));
        let version = mark.map_or(Some(1), Value::as_u64).filter(|&version| version > 0);
        let version = version.ok_or_else(|| Error::custom(format!("the {name} has a damaged format")))?;
        let due = usize::try_from(version - 1).ok().and_then(|done| self.upgrades.get(done..));
        let due = due.ok_or_else(|| {
            Error::custom(format!("the {name} was saved by a newer Adjutant, in format {version}"))
        })?;
        fields.remove(KEY);
        due.iter().for_each(|upgrade| upgrade(fields));
        Ok(())
    }
}

/// A type that is stored as a JSON object.
pub trait Versioned: Serialize + DeserializeOwned {
    const FORMAT: Format;

    /// What is up to date goes straight into the type.
    fn from_stored(text: &str) -> Result<Self> {
        let marked = text.strip_prefix(MARK).map(|rest| rest.split_once(',').unwrap_or_default());
        match (marked, Self::FORMAT.version()) {
            (None, 1) => serde_json::from_str(text),
            (Some((version, rest)), now) if version.parse() == Ok(now) => {
                serde_json::from_str(&format!("{{{rest}"))
            }
            _ => {
                let mut fields = serde_json::from_str(text)?;
                Self::FORMAT.upgrade(&mut fields)?;
                serde_json::from_value(Value::Object(fields))
            }
        }
    }
}

/// A thing as it is to be stored.
pub struct Marked<'a, T>(pub &'a T);

impl<'a, T> Marked<'a, T> {
    pub fn each(things: &'a [T]) -> Vec<Self> {
        things.iter().map(Self).collect()
    }
}

impl<T: Versioned> Serialize for Marked<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Fields<'a, T> {
            #[serde(skip_serializing_if = "Option::is_none")]
            format: Option<u32>,
            #[serde(flatten)]
            thing: &'a T,
        }
        let format = Some(T::FORMAT.version()).filter(|&version| version > 1);
        Fields { format, thing: self.0 }.serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Gun {
        yards: u64,
    }

    fn call_it_range(gun: &mut Map<String, Value>) {
        let reach = gun.remove("reach");
        gun.extend(reach.map(|reach| ("range".to_owned(), reach)));
    }

    fn count_in_yards(gun: &mut Map<String, Value>) {
        let hexes = gun.remove("range").and_then(|range| range.as_u64());
        gun.extend(hexes.map(|hexes| ("yards".to_owned(), hexes.saturating_mul(125).into())));
    }

    impl Versioned for Gun {
        const FORMAT: Format = Format::new("gun", &[call_it_range, count_in_yards]);
    }

    #[test]
    fn each_version_gets_the_upgrades_that_it_lacks() {
        let latest = serde_json::to_string(&Marked(&Gun { yards: 250 })).unwrap();
        assert_eq!(latest, r#"{"format":3,"yards":250}"#);
        for stored in [r#"{"reach":2}"#, r#"{"format":2,"range":2}"#, &latest] {
            assert_eq!(Gun::from_stored(stored).unwrap(), Gun { yards: 250 });
        }
    }

    #[test]
    fn a_newer_or_damaged_version_is_refused() {
        let fault = |text| Gun::from_stored(text).unwrap_err().to_string();
        assert_eq!(fault(r#"{"format":4,"yards":1}"#), "the gun was saved by a newer Adjutant, in format 4");
        for damaged in [r#"{"format":0,"yards":1}"#, r#"{"format":"3","yards":1}"#] {
            assert_eq!(fault(damaged), "the gun has a damaged format");
        }
    }
}
