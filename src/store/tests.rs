//! The rows of the archives in tests/frozen, read into today's types.

use std::{any::type_name, collections::BTreeSet, fs, path::Path};

use adjutant_rules::{
    log::{aid::Aid, event::Happening, roll::Roll, ruling::Ruling, tables::Tables},
    model::personal_action::PersonalAction,
    state::{
        dispatch::{Delivery, Dispatch},
        route::Stop,
        world::World,
    },
};
use serde_json::{Map, Value, json};
use sqlx::query_scalar;
use utoipa::PartialSchema;

use super::Archive;
use crate::{
    format::Versioned,
    report::{Report, mails::Mail},
    scenario::Battle,
    schedule::Schedule,
};

const EVENTS: &str = "SELECT body FROM events";
const RULINGS: &str = "SELECT body FROM rulings";
const WORLDS: &str = "SELECT body FROM worlds";

struct Frozen(Vec<Archive>);

impl Frozen {
    async fn open() -> Self {
        let within = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let folders = within(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen"));
        let mut archives = Vec::new();
        for file in folders.flat_map(|folder| within(&folder)) {
            if file.extension().is_some_and(|extension| extension == "zip") {
                archives.push(Archive::open(&file).await.unwrap());
            }
        }
        Self(archives)
    }

    /// Each row's JSON, as it is after its upgrades and as its type then writes it.
    async fn read<T: Versioned>(&self, rows: &'static str) -> Vec<(Value, Value)> {
        let mut all = Vec::new();
        for archive in &self.0 {
            let mut db = archive.store.read().await.unwrap();
            let bodies: Vec<Vec<u8>> = query_scalar(rows).fetch_all(&mut *db).await.unwrap();
            for body in bodies {
                let text = String::from_utf8(zstd::decode_all(&body[..]).unwrap_or(body)).unwrap();
                let thing = T::from_stored(&text).unwrap_or_else(|why| panic!("{rows}: {why}: {text:.500}"));
                let mut fields: Map<String, Value> = serde_json::from_str(&text).unwrap();
                T::FORMAT.upgrade(&mut fields).unwrap();
                all.push((fields.into(), json!(thing)));
            }
        }
        assert!(!all.is_empty(), "no frozen game has an example of {rows}");
        all
    }

    async fn assert_whole<T: Versioned>(&self, rows: &'static str) {
        for (stored, read) in self.read::<T>(rows).await {
            assert_kept(&stored, &read, rows);
        }
    }

    async fn parts<T: Versioned>(&self, rows: &'static str, pointer: &str) -> Vec<Value> {
        self.read::<T>(rows).await.iter().filter_map(|(stored, _)| stored.pointer(pointer).cloned()).collect()
    }
}

/// A field that has a default would be dropped in silence if it were renamed.
fn assert_kept(stored: &Value, read: &Value, at: &str) {
    match (stored, read) {
        (Value::Object(fields), Value::Object(_)) => {
            fields.iter().for_each(|(key, field)| assert_kept(field, &read[key], &format!("{at} .{key}")));
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            old.iter().zip(new).for_each(|(old, new)| assert_kept(old, new, at));
        }
        _ => assert_eq!(
            stored, read,
            "{at} is not read as it was stored. Add an upgrade to src/format/upgrades.rs."
        ),
    }
}

#[tokio::test]
async fn nothing_that_was_stored_is_lost_in_reading() {
    let frozen = Frozen::open().await;
    frozen.assert_whole::<World>(WORLDS).await;
    frozen.assert_whole::<Battle>("SELECT body FROM battles").await;
    frozen.assert_whole::<Schedule>("SELECT schedule FROM games").await;
    frozen.assert_whole::<Dispatch>("SELECT body FROM dispatches").await;
    frozen.assert_whole::<Delivery>("SELECT body FROM deliveries").await;
    frozen.assert_whole::<Stop>("SELECT value FROM routes, json_each(stops)").await;
    frozen.assert_whole::<PersonalAction>("SELECT body FROM resolves").await;
    frozen.assert_whole::<Ruling>(RULINGS).await;
    frozen.assert_whole::<Happening>(EVENTS).await;
    frozen.assert_whole::<Roll>("SELECT body FROM rolls").await;
    frozen.assert_whole::<Tables>("SELECT tables FROM endings").await;
    frozen.assert_whole::<Report>("SELECT body FROM reports").await;
    frozen.assert_whole::<Mail>("SELECT body FROM outbox").await;
}

/// The variants of an enum that no example shows. Each is known by its `kind`, or else by its only key.
fn unexampled<T: PartialSchema>(examples: &[Value]) -> Vec<String> {
    fn kind(variant: &Value) -> Option<&str> {
        let tagged = variant["properties"]["kind"]["enum"][0].as_str();
        tagged.or_else(|| variant["allOf"].as_array()?.iter().find_map(kind))
    }
    let shown: BTreeSet<&str> = examples
        .iter()
        .filter_map(|example| example["kind"].as_str().or_else(|| Some(example.as_object()?.keys().next()?)))
        .collect();
    let schema = json!(T::schema());
    let variants = schema["oneOf"].as_array().unwrap().iter();
    let kinds = variants.map(|variant| kind(variant).or(variant["required"][0].as_str()).unwrap());
    kinds.filter(|kind| !shown.contains(kind)).map(|kind| format!("{kind} of {}", type_name::<T>())).collect()
}

#[tokio::test]
async fn every_kind_of_event_and_ruling_has_a_frozen_example() {
    let frozen = Frozen::open().await;
    let lacking = [
        unexampled::<Happening>(&frozen.parts::<Happening>(EVENTS, "").await),
        unexampled::<Ruling>(&frozen.parts::<Ruling>(RULINGS, "").await),
        unexampled::<Aid>(&frozen.parts::<Ruling>(RULINGS, "/used/aid").await),
    ];
    assert!(
        lacking.iter().all(Vec::is_empty),
        "No frozen game has {:#?}. Play a short game that does, with addresses at example.test, and keep it with \
         `adjutant export GAME tests/frozen/games/NAME.zip`. Leave the archives that are there as they are.",
        lacking.concat()
    );
}

#[tokio::test]
async fn a_kind_with_no_example_is_named() {
    let mut rulings = Frozen::open().await.parts::<Ruling>(RULINGS, "").await;
    rulings.retain(|ruling| ruling["kind"] != "dock");
    assert_eq!(unexampled::<Ruling>(&rulings), [format!("dock of {}", type_name::<Ruling>())]);
}

#[tokio::test]
async fn all_that_a_battle_carries_from_turn_to_turn_has_a_frozen_example() {
    let operations = Frozen::open().await.parts::<World>(WORLDS, "/operations").await;
    for part in
        ["plans", "generals", "last_contact", "startled", "tidings", "impulses", "crossings", "fights"]
    {
        let is_filled = |all: &Value| ![Value::Null, json!([]), json!({})].contains(&all[part]);
        assert!(operations.iter().any(is_filled), "no frozen world has any {part}");
    }
}
