//! What `adjutant check` makes of rosters, maps and game files as people keep them.

mod chains;
mod maps;
mod mistaken;
mod rosters;
mod workbooks;

use crate::harness::*;

/// What a file holds, and the warnings on it.
struct Checked {
    parts: Value,
    warnings: String,
}

/// Checks the first file, with the others beside it.
#[track_caller]
fn check(files: &[(&str, &[u8])]) -> Checked {
    let folder = Installation::new();
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.file(name), bytes).unwrap());
    let ran = folder.run(&["check", files[0].0, "--json"]);
    Checked { warnings: ran.stderr.clone(), parts: serde_json::from_str(&ran.ok()).unwrap() }
}

#[track_caller]
fn roster(rows: &str) -> Checked {
    check(&[("roster.csv", rows.as_bytes())])
}

#[track_caller]
fn faults(text: &str) -> String {
    let folder = Installation::new();
    folder.write("list.csv", text);
    folder.run(&["check", "list.csv"]).failed(1)
}

impl Checked {
    fn forces(&self) -> &[Value] {
        self.parts["forces"].as_array().unwrap()
    }

    /// Some fields of every force.
    fn table(&self, fields: &[&str]) -> Value {
        let row = |force: &Value| fields.iter().map(|field| force[field].clone()).collect::<Value>();
        self.forces().iter().map(row).collect()
    }

    /// Each force as "level name < its commander's name".
    fn chain(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let line = |force: &Value| {
            let above = self.forces().iter().find(|above| above["id"] == force["commander"]);
            let above = above.map(|above| format!(" < {}", text(&above["name"]))).unwrap_or_default();
            format!("{} {}{above}", text(&force["level"]), text(&force["name"]))
        };
        self.forces().iter().map(line).collect()
    }
}
