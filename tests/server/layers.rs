//! Holds `src/` to the one-way calls that docs/architecture.md describes.

use std::{
    fs,
    iter::Peekable,
    path::{Path, PathBuf},
};

use regex::Regex;

/// Small modules that any layer but `game` may use.
const LEAVES: [&str; 5] = ["address", "jobs", "schedule", "secret", "settings"];

fn may_use(layer: &str) -> &'static [&'static str] {
    match layer {
        "main" => &[],
        "lib" => &["cli", "mail", "scenario"],
        "cli" => &["web", "worker", "app", "report", "mail", "scenario", "game"],
        "web" => &["app", "report", "mail", "scenario", "game"],
        "worker" => &["app"],
        "app" => &["store", "report", "mail", "scenario", "game"],
        "store" | "mail" => &["report", "scenario", "game"],
        "report" => &["scenario", "game"],
        "scenario" => &["game"],
        // It checks the SMTP URL, decodes its file and words its faults with those layers' code.
        "settings" => &["mail", "scenario", "game"],
        "game" | "address" | "jobs" | "schedule" | "secret" => &[],
        new => panic!("give the module {new} its place among the layers"),
    }
}

struct Source {
    /// Its path under `src/`.
    file: String,
    module: Vec<String>,
    code: String,
}

impl Source {
    fn new(file: &str, code: &str) -> Self {
        let module =
            file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(str::to_owned).collect();
        let without_tests = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        Self { file: file.to_owned(), module, code: without_tests.to_owned() }
    }

    fn layer(&self) -> &str {
        &self.module[0]
    }

    /// Every path in the code, with `use` lists spread out and `super` resolved.
    fn paths(&self) -> Vec<String> {
        let token =
            Regex::new(r##"(?s)//[^\n]*|r#".*?"#|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|::|\w+|\S"##).unwrap();
        let mut tokens = token.find_iter(&self.code).map(|found| found.as_str()).peekable();
        let mut paths = Vec::new();
        while tokens.peek().is_some() {
            read_path(&mut tokens, Vec::new(), &mut paths);
        }
        let resolve = |path: Vec<&str>| match path.iter().take_while(|part| **part == "super").count() {
            0 => path.join("::"),
            up => {
                let above = self.module[..self.module.len().saturating_sub(up)].iter().map(String::as_str);
                ["crate"]
                    .into_iter()
                    .chain(above)
                    .chain(path[up..].iter().copied())
                    .collect::<Vec<_>>()
                    .join("::")
            }
        };
        paths.into_iter().map(resolve).collect()
    }

    fn faults(&self) -> Vec<String> {
        let impure = Regex::new(concat!(
            r"^(tokio|sqlx|axum|lettre|getrandom)::|^std::(fs|net|env|process|thread|time)\b",
            r"|\b(Utc|Local|SystemTime|Instant)::now$",
        ))
        .unwrap();
        let layer = self.layer();
        let is_wrong = |path: &String| match path.split("::").collect::<Vec<_>>()[..] {
            ["crate", used, ..] => {
                used != layer
                    && !may_use(layer).contains(&used)
                    && (layer == "game" || !LEAVES.contains(&used))
            }
            // `app` turns the store's errors into its own.
            ["sqlx", "Error"] if layer == "app" => false,
            ["sqlx", _, ..] => layer != "store",
            _ => layer == "game" && impure.is_match(path),
        };
        let sql = Regex::new(r#""\s*(SELECT\s|INSERT\s|UPDATE \w+ SET|DELETE FROM|CREATE TABLE|PRAGMA\s)"#)
            .unwrap();
        let stray_sql =
            sql.captures(&self.code).filter(|_| layer != "store").map(|found| found[1].trim().to_owned());
        self.paths()
            .into_iter()
            .filter(is_wrong)
            .chain(stray_sql)
            .map(|what| format!("{}: {what}", self.file))
            .collect()
    }
}

fn read_path<'a>(
    tokens: &mut Peekable<impl Iterator<Item = &'a str>>,
    mut path: Vec<&'a str>,
    all: &mut Vec<Vec<&'a str>>,
) {
    if !path.is_empty() && tokens.next_if_eq(&"{").is_some() {
        while tokens.next_if_eq(&"}").is_none() && tokens.peek().is_some() {
            read_path(tokens, path.clone(), all);
            while tokens.next_if(|token| ![",", "}"].contains(token)).is_some() {}
            tokens.next_if_eq(&",");
        }
        return;
    }
    path.extend(tokens.next());
    if tokens.next_if_eq(&"::").is_some() {
        read_path(tokens, path, all);
    } else if path.len() > 1 {
        all.push(path);
    }
}

/// The product's own code: unit tests may reach across the layers to set a scene.
fn product_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let product =
        entries.filter(|path| !path.file_stem().is_some_and(|stem| stem == "tests" || stem == "testing"));
    let files = product.flat_map(|path| if path.is_dir() { product_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn calls_run_one_way_the_rules_are_pure_and_only_the_store_has_sql() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: &PathBuf| {
        let file = path.strip_prefix(&src).unwrap().to_string_lossy().replace('\\', "/");
        Source::new(&file, &fs::read_to_string(path).unwrap().replace("\r\n", "\n"))
    };
    let sources: Vec<Source> = product_files(&src).iter().map(read).collect();
    assert!(sources.iter().any(|source| source.layer() == "game"));
    let faults: Vec<String> = sources.iter().flat_map(Source::faults).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_check_of_the_layers_finds_each_kind_of_fault() {
    for (file, code, fault) in [
        ("web/mod.rs", "use crate::{app::{App, Error as E}, store::Db};", "crate::store::Db"),
        ("web/api/games.rs", "fn f() { super::super::super::store::get() }", "crate::store::get"),
        ("store/games.rs", "use crate::app; // not crate::web", "crate::app"),
        ("game/mod.rs", "use crate::secret;", "crate::secret"),
        ("game/map/hex.rs", "use std::{fmt, fs};", "std::fs"),
        ("game/clock.rs", "fn f() { chrono::Utc::now(); }", "chrono::Utc::now"),
        ("game/clock.rs", "use tokio::sync;", "tokio::sync"),
        ("app/games.rs", "fn f(_: sqlx::Error) { sqlx::query(Q) }", "sqlx::query"),
        ("app/games.rs", "const Q: &str = \"SELECT 1\";", "SELECT"),
    ] {
        assert_eq!(Source::new(file, code).faults(), [format!("{file}: {fault}")]);
    }
}
