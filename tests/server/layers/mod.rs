//! Holds both crates to the one-way imports that docs/architecture.md describes.

mod rings;
mod source;

use std::sync::LazyLock;

use regex::Regex;
use source::Source;

/// Each may use those after it.
const RULES: [&str; 12] = [
    "lib",
    "simulation",
    "turn",
    "general",
    "post",
    "reports",
    "battlefield",
    "combat",
    "orders",
    "state",
    "log",
    "model",
];

/// Small modules that any layer of the server may use.
const LEAVES: [&str; 5] = ["address", "jobs", "schedule", "secret", "settings"];

static IMPURE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^std::(fs|net|env|process|thread|time)\b|\b(Utc|Local|SystemTime|Instant)::now$").unwrap()
});
static SQL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""\s*(SELECT\s|INSERT\s|UPDATE \w+ SET|DELETE FROM|CREATE TABLE|PRAGMA\s)"#).unwrap()
});

fn may_use(layer: &str) -> &'static [&'static str] {
    match layer {
        "lib" => &["cli", "mail", "scenario"],
        "cli" => &["web", "worker", "app", "report", "mail", "scenario", "format"],
        "web" => &["app", "report", "mail", "scenario", "format"],
        "worker" => &["app"],
        "app" => &["store", "report", "mail", "scenario", "format"],
        "store" | "mail" => &["report", "scenario", "format"],
        "report" => &["scenario", "format"],
        "scenario" => &["format"],
        // It checks the SMTP URL, and decodes its file, with those layers' code.
        "settings" => &["mail", "scenario"],
        "main" | "format" | "address" | "jobs" | "schedule" | "secret" => &[],
        new => panic!("give the module {new} its place among the layers"),
    }
}

fn faults_in_the_server(source: &Source) -> Vec<String> {
    let (layer, allowed) = (source.layer(), may_use(source.layer()));
    let is_wrong = |path: &String| match path.split("::").collect::<Vec<_>>()[..] {
        // Any layer may put the rules' facts into words, so the wording itself uses nothing else.
        ["crate", "report", "wording", ..] => false,
        ["crate", ..] if source.file.starts_with("report/wording/") => true,
        ["crate", used, ..] => used != layer && !allowed.contains(&used) && !LEAVES.contains(&used),
        // `app` turns the store's errors into its own.
        ["sqlx", "Error"] if layer == "app" => false,
        ["sqlx", _, ..] => layer != "store",
        _ => false,
    };
    let stray_sql =
        SQL.captures(&source.code).filter(|_| layer != "store").map(|found| found[1].trim().to_owned());
    source.paths().into_iter().filter(is_wrong).chain(stray_sql).collect()
}

fn faults_in_the_rules(source: &Source) -> Vec<String> {
    let depth = |layer: &str| {
        let depth = RULES.iter().position(|known| *known == layer);
        depth.unwrap_or_else(|| panic!("give the module {layer} its place among the layers"))
    };
    let own = depth(source.layer());
    let is_wrong = |path: &String| match path.split("::").collect::<Vec<_>>()[..] {
        ["crate", used, ..] => depth(used) < own,
        _ => IMPURE.is_match(path),
    };
    source.paths().into_iter().filter(is_wrong).collect()
}

fn assert_no_faults(folder: &str, faults_in: fn(&Source) -> Vec<String>) {
    let sources = Source::all_under(folder).into_iter().map(|source| (faults_in(&source), source.file));
    let faults: Vec<_> = sources.filter(|(faults, _)| !faults.is_empty()).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_servers_calls_run_one_way_and_only_the_store_has_sql() {
    assert_no_faults("src", faults_in_the_server);
}

#[test]
fn the_rules_import_only_downward_and_are_pure() {
    assert_no_faults("rules/src", faults_in_the_rules);
}

#[test]
fn the_check_of_the_layers_finds_each_kind_of_fault() {
    for (file, code, fault) in [
        ("web/mod.rs", "use crate::{app::{App, Error as E}, store::Db};", "crate::store::Db"),
        ("web/api/games.rs", "fn f() { super::super::super::store::get() }", "crate::store::get"),
        ("store/games.rs", "use crate::app; // not crate::web", "crate::app"),
        ("report/wording/stakes.rs", "use crate::scenario::Battle;", "crate::scenario::Battle"),
        ("app/games.rs", "fn f(_: sqlx::Error) { sqlx::query(Q) }", "sqlx::query"),
        ("app/games.rs", "const Q: &str = \"SELECT 1\";", "SELECT"),
    ] {
        assert_eq!(faults_in_the_server(&Source::new(file, code)), [fault]);
    }
    for (file, code, fault) in [
        ("combat/fire.rs", "use crate::{model::map, turn::Inputs};", "crate::turn::Inputs"),
        ("model/map/hex.rs", "use std::{fmt, fs};", "std::fs"),
        ("model/clock.rs", "fn f() { chrono::Utc::now(); }", "chrono::Utc::now"),
    ] {
        assert_eq!(faults_in_the_rules(&Source::new(file, code)), [fault]);
    }
}
