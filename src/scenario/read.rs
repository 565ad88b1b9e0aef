//! A scenario's text, however it was saved.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde_json::Value;

use super::{File, Scenario, loose};
use crate::game::{forces::Force, map::Map};

/// Text in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, with Unix line ends.
pub fn decode(bytes: &[u8]) -> String {
    let unmarked: &Encoding = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    let (text, ..) = unmarked.decode(bytes);
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// Reads TOML or JSON that needs no other file.
pub fn from_bytes(bytes: &[u8]) -> Result<Scenario, Vec<String>> {
    from_json(parse(&decode(bytes), false).map_err(|fault| vec![fault])?)
}

/// A scenario file, which may leave its map and its roster to other files.
pub(super) struct Written {
    value: Value,
    pub map_file: Option<String>,
    pub roster_file: Option<String>,
}

impl Written {
    pub fn of(file: &File) -> Result<Self, Vec<String>> {
        let mut value = parse(&decode(&file.bytes), file.extension() == "json")
            .map_err(|fault| Self::placed(file, vec![fault]))?;
        loose::tidy("", &mut value);
        let mut file_name = |key: &str| {
            let name = value.get(key)?.as_str()?.to_owned();
            value.as_object_mut()?.remove(key).map(|_| name)
        };
        let (map_file, roster_file) = (file_name("map"), file_name("roster").or_else(|| file_name("forces")));
        Ok(Self { value, map_file, roster_file })
    }

    pub fn wanted(self) -> Vec<String> {
        self.map_file.into_iter().chain(self.roster_file).collect()
    }

    pub fn scenario(mut self, map: Option<Map>) -> Result<Scenario, Vec<String>> {
        if let Some(fields) = self.value.as_object_mut() {
            fields.extend(map.map(|map| ("map".to_owned(), serde_json::json!(map))));
            for from_roster in ["sides", "forces"].into_iter().filter(|_| self.roster_file.is_some()) {
                fields.entry(from_roster).or_insert(Value::Array(Vec::new()));
            }
        }
        from_json(self.value)
    }

    /// Gives each fault its file, and the line that holds the id, name or key with which it begins.
    pub fn placed(file: &File, faults: Vec<String>) -> Vec<String> {
        const MOST_SOUGHT: usize = 200;
        let text = decode(&file.bytes);
        let line_of = |fault: &str| {
            let (place, why) = fault.split_once(": ")?;
            let sought = match place.split('"').nth(1) {
                Some(name) => format!(r#"\b(id|name)"?\s*[=:]\s*["']{}["']"#, regex::escape(name)),
                None => {
                    let key = if place == "rules" { why.split(':').next()? } else { place };
                    format!(
                        r#"\b{}"?\s*[=:\]]"#,
                        regex::escape(key.rsplit('.').next()?.split(['[', ' ']).next()?)
                    )
                }
            };
            let at = regex::Regex::new(&sought).ok()?.find(&text)?.start();
            Some(text[..at].matches('\n').count() + 1)
        };
        let placed = |(number, fault): (usize, String)| match fault.strip_prefix("line ") {
            Some(rest) => format!("{}, line {rest}", file.name),
            None => (number < MOST_SOUGHT)
                .then(|| line_of(&fault))
                .flatten()
                .map_or_else(|| file.says(&fault), |line| file.at(line, &fault)),
        };
        faults.into_iter().enumerate().map(placed).collect()
    }
}

fn parse(text: &str, is_named_json: bool) -> Result<Value, String> {
    // Text copied from a web page or a chat has these.
    let text = text.replace('\u{a0}', " ");
    let text = without_fence(&text).unwrap_or(&text);
    match text.trim_start().chars().next() {
        None => Err("the file is empty".to_owned()),
        Some(first) if first == '{' || is_named_json => {
            serde_json::from_str(text).map_err(|why| json_fault(&why))
        }
        Some(_) => {
            text.parse().map(|table| json_of(toml::Value::Table(table))).map_err(|why| toml_fault(text, &why))
        }
    }
}

/// Keeps the first line's end, so that the lines keep their numbers.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(inside.trim_start_matches(char::is_alphabetic))
}

fn json_fault(why: &serde_json::Error) -> String {
    let (line, words) = (why.line(), why.to_string());
    format!("line {line}: it is not JSON: {}", words.replace(&format!(" line {line}"), ""))
}

fn toml_fault(text: &str, why: &toml::de::Error) -> String {
    let before = why.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    format!("line {}: {}", before.matches('\n').count() + 1, why.message())
}

/// TOML's own dates become text, as they are in JSON.
fn json_of(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(json_of).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, json_of(value))).collect(),
    }
}

/// Reads each force by itself, so that one fault does not hide the next.
fn from_json(mut value: Value) -> Result<Scenario, Vec<String>> {
    let written =
        value.get_mut("forces").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
    let (mut forces, mut faults) = (Vec::new(), Vec::new());
    for (place, force) in (1..).zip(written) {
        let id = force.get("id").map_or(String::new(), |id| format!(" ({id})"));
        match serde_path_to_error::deserialize::<_, Force>(force) {
            Ok(force) => forces.push(force),
            Err(why) => faults.push(format!("force {place}{id}: {why}")),
        }
    }
    match serde_path_to_error::deserialize::<_, Scenario>(value) {
        Ok(scenario) if faults.is_empty() => Ok(Scenario { forces, ..scenario }),
        scenario => Err(scenario.err().map(|why| why.to_string()).into_iter().chain(faults).collect()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

    use super::*;

    const SMALL: &str = r#"name = "Café Ford"
start = 1862-12-31T06:00:00
sides = [{ id = "union", name = "Union" }]
map = { width = 9, height = 9 }
forces = [
  { id = "a", name = "A", side = "union", level = "corps", hex = [1, 1] },
  { id = "b", name = "B", side = "union", level = "unit", hex = [2, 2], commander = "a" },
]
"#;

    #[test]
    fn a_file_reads_alike_however_it_was_saved() {
        let clean = from_bytes(SMALL.as_bytes()).unwrap();
        let utf16: Vec<u8> = SMALL.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [
            format!("\u{feff}{}", SMALL.replace('\n', "\r\n")).into_bytes(),
            WINDOWS_1252.encode(SMALL).0.into_owned(),
            [&[0xff, 0xfe], &utf16[..]].concat(),
            utf16,
            format!("```toml\n{}```\n", SMALL.replace(' ', "\u{a0}")).into_bytes(),
            serde_json::to_vec(&clean).unwrap(),
        ];
        for bytes in saved {
            assert_eq!(from_bytes(&bytes).unwrap(), clean);
        }
    }

    #[test]
    fn all_faults_are_listed_with_their_places() {
        let broken =
            SMALL.replace("[1, 1]", "[1, 99], commander = \"b\"").replace("[2, 2]", "[2, 2], player = \"x\"");
        assert_eq!(
            from_bytes(broken.as_bytes()).unwrap().check().err().unwrap(),
            [
                "force 2 (\"b\"): \"x\" is not one email address, such as name@example.org",
                "force 1 (\"a\"): hex 1,99 is off the map, which runs from 0,0 to 8,8",
                "force 1 (\"a\"): its chain of command is a loop that leads back to it",
                "force 2 (\"b\"): its chain of command is a loop that leads back to it",
            ]
        );
        assert!(from_bytes(SMALL.replace("map =", "map").as_bytes()).unwrap_err()[0].starts_with("line 4: "));
        assert_eq!(from_bytes(SMALL.replace("level", "rank").as_bytes()).unwrap_err().len(), 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_scenario_is_read_or_refused_by_name(is_json: bool, at: Index, cut in 0..9_usize, put in "[-0-9\"`\\[\\]{}é\n]{0,12}") {
            let json = || serde_json::to_vec_pretty(&from_bytes(SMALL.as_bytes()).unwrap()).unwrap();
            let mut bytes = if is_json { json() } else { SMALL.into() };
            let at = at.index(bytes.len() - cut);
            bytes.splice(at..at + cut, put.bytes());
            let file = File { name: if is_json { "ford.json" } else { "ford.toml" }.to_owned(), bytes };
            if let Err(faults) = crate::scenario::gather(&[file], &Default::default(), &Default::default()) {
                prop_assert!(!faults.is_empty() && faults.iter().all(|fault| fault.starts_with("ford.")), "{:?}", faults);
            }
        }
    }
}
