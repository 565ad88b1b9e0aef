//! The parts of an event that are too many for a few frozen games to show. A line in `frozen/` is never changed.

use std::{collections::BTreeSet, fmt::Debug};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use strum::VariantNames;

use super::{incident::Incident, modifier::Cause, remark::Remark};

/// The variants that no line shows. Each line must be read whole.
fn unexampled<T: DeserializeOwned + Serialize + Debug + VariantNames>(lines: &str) -> Vec<&'static str> {
    let variant = |line: &str| {
        let read: T = serde_json::from_str(line).unwrap_or_else(|why| panic!("{line}: {why}"));
        assert_eq!(json!(read), serde_json::from_str::<Value>(line).unwrap());
        format!("{read:?}").split([' ', '(']).next().unwrap().to_owned()
    };
    let shown: BTreeSet<String> = lines.lines().map(variant).collect();
    T::VARIANTS.iter().copied().filter(|name| !shown.contains(*name)).collect()
}

#[test]
fn every_incident_remark_and_cause_has_a_frozen_example() {
    let lacking = [
        unexampled::<Incident>(include_str!("frozen/incidents.jsonl")),
        unexampled::<Remark>(include_str!("frozen/remarks.jsonl")),
        unexampled::<Cause>(include_str!("frozen/causes.jsonl")),
    ];
    assert!(lacking.concat().is_empty(), "Add a line to rules/src/log/frozen/ for each of {lacking:?}");
}

#[test]
fn a_variant_with_no_example_is_named() {
    assert!(unexampled::<Incident>(r#""deploys""#).contains(&"Fire"));
    assert!(!unexampled::<Incident>(r#""deploys""#).contains(&"Deploys"));
}

#[test]
fn a_faulty_change_names_its_force_and_field() {
    let typed = serde_json::json!({"kind": "change", "forces": {"cruft": {"fatigue": "much"}}});
    let fault = crate::model::values::read::<super::ruling::Ruling>(typed).unwrap_err();
    assert!(fault.0.starts_with("cruft.fatigue: "), "{fault:?}");
}
