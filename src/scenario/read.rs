//! A scenario file, read into a scenario or into its faults, each with its line.

use adjutant_rules::model::{forces::Force, map::Map, text, values};
use serde_json::Value;

use super::{FORMAT, File, Scenario, check::check_number_of_forces, decode, loose, syntax::parse};
use crate::{format::upgrades, report::wording::Worded};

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

/// Reads each force by itself, so that one fault does not hide the next.
fn from_json(mut value: Value) -> Result<Scenario, Vec<String>> {
    // A format that cannot be upgraded is left for the check to name.
    if let Some(fields) = value.as_object_mut()
        && upgrades::SCENARIO.upgrade(fields).is_ok()
    {
        fields.insert("format".to_owned(), FORMAT.into());
    }
    let written =
        value.get_mut("forces").and_then(Value::as_array_mut).map(std::mem::take).unwrap_or_default();
    check_number_of_forces(written.len())?;
    let (mut forces, mut faults) = (Vec::new(), Vec::new());
    for (place, force) in (1..).zip(written) {
        let id =
            force.get("id").map_or(String::new(), |id| format!(" ({})", text::beginning(&id.to_string())));
        match values::read::<Force>(force) {
            Ok(force) => forces.push(force),
            Err(why) => faults.push(format!("force {place}{id}: {}", why.words())),
        }
    }
    match values::read::<Scenario>(value) {
        Ok(scenario) if faults.is_empty() => Ok(Scenario { forces, ..scenario }),
        scenario => Err(scenario.err().iter().map(Worded::words).chain(faults).collect()),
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
            encoding_rs::WINDOWS_1252.encode(SMALL).0.into_owned(),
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
    fn json_may_have_comments_and_trailing_commas_and_its_lines_keep_their_numbers() {
        let clean = from_bytes(SMALL.as_bytes()).unwrap();
        let json = serde_json::to_string(&clean).unwrap().replace("}]", "},]");
        let commented = format!("// Café\n/* Two\nlines */\n{json}");
        assert_eq!(from_bytes(commented.as_bytes()).unwrap(), clean);
        assert!(from_bytes(format!("{commented} ?").as_bytes()).unwrap_err()[0].starts_with("line 4: "));
    }

    #[test]
    fn troops_that_start_in_water_or_with_an_enemy_are_warned_of() {
        let text = SMALL
            .replace("width = 9, height = 9", r#"width = 3, height = 3, terrain = ["...", "...", "..w"]"#)
            .replace(r#""Union" }"#, r#""Union" }, { id = "rebel", name = "Rebel" }"#)
            .replace(
                r#""a" },"#,
                r#""a" },
  { id = "c", name = "C", side = "union", level = "unit", hex = [1, 1] },
  { id = "d", name = "D", side = "rebel", level = "unit", hex = [1, 1] },"#,
            );
        let file = File { name: "ford.toml".to_owned(), bytes: text.into() };
        let found = crate::scenario::gather(&[file], &Default::default(), &Default::default()).unwrap();
        assert_eq!(found.warnings, ["B: it starts in water at 2,2", "D: it starts with an enemy, C, at 1,1"]);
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
