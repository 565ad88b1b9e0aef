use std::{
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use adjutant_rules::{
    log::{
        event::Happening,
        modifier::{Cause, Modifiers},
        roll::{Roll, RollName},
        ruling::Rulings,
        tables::Tables,
        test::Test,
    },
    state::world::World,
    turn,
    turn::Inputs,
};

use super::*;
use crate::{
    format::{
        Verbatim, Versioned,
        record::{self, Entry, Seal},
    },
    report::wording::clerk::English,
    scenario::{self, Checked},
};

type Record = (Head, Vec<Leaf>);

fn edit<T: Versioned + Clone>(stored: &mut Verbatim<T>, change: impl FnOnce(&mut T)) {
    let mut value = T::clone(stored);
    change(&mut value);
    *stored = Verbatim::new(value);
}

/// As a forger would, who has the whole record but cannot change the secret.
fn seal((head, leaves): &mut Record) {
    let seal = |leaf: &mut Leaf| {
        let Sealed { hash, index } = Sealed::of(&leaf.entries);
        leaf.index = index;
        Seal { turn: leaf.turn, secret: 0, tables: 0, hash }
    };
    edit(&mut head.summary, |summary| summary.seals = leaves.iter_mut().map(seal).collect());
    head.digest = head.summary.digest();
}

/// Automatic generals fight the battle out.
fn played(name: &str, secret: &str) -> Record {
    let Checked { battle, forces, start, .. } = scenario::bundled(name).unwrap().check().unwrap();
    let mut rules = (*battle.rules).clone();
    rules.field.automatic_generals = true;
    let mut world = World::at_start(forces, start);
    world.take_the_field(&BTreeSet::new(), &battle.map, &rules);
    let inputs = Inputs {
        built_in: Some(adjutant_rules::model::stakes::Stakes {
            objectives: &battle.objectives,
            plans: &battle.plans,
            last_turn: battle.last_turn,
        }),
        rules: &rules,
        map: &battle.map,
        dice: &Dice::new(secret),
        played: &BTreeSet::new(),
        dispatches: &[],
        routes: &BTreeMap::new(),
        resolves: &BTreeMap::new(),
        rulings: &Rulings::default(),
        clerk: &English { map: &battle.map, rules: &rules },
    };
    let mut leaves = Vec::new();
    while world.operations.score.verdict.is_none() {
        let outcome = turn::play(&world, &inputs);
        let (dispatches, entries) =
            (record::identities(&outcome.made), outcome.log.into_iter().map(Entry::new).collect());
        leaves.push(Leaf { turn: world.now.turn, dispatches, entries, index: String::new() });
        world = std::sync::Arc::unwrap_or_clone(outcome.next);
    }
    let summary = Verbatim::new(Summary {
        turns: leaves.len() as Turn,
        secrets: vec![Secret { secret: secret.to_owned(), hash: crate::secret::hash(secret) }],
        tables: vec![Verbatim::new(Tables::of(&rules))],
        ..Summary::default()
    });
    let mut record = (Head { dice_record: 1, game: name.to_owned(), digest: String::new(), summary }, leaves);
    seal(&mut record);
    record
}

static TUTORIAL: LazyLock<Record> = LazyLock::new(|| played("tutorial", "secret"));

fn findings((head, leaves): Record) -> Findings {
    let mut audit = Audit::of(&head);
    leaves.into_iter().for_each(|leaf| audit.check(leaf));
    audit.finish()
}

fn kind(roll: &Roll) -> String {
    roll.step.to_string().trim_end_matches(|c: char| c == '-' || c.is_ascii_digit()).to_owned()
}

/// The place of the first roll of each kind that threw any dice.
fn samples(record: &Record) -> BTreeMap<String, (usize, usize)> {
    let mut samples = BTreeMap::new();
    for (turn, leaf) in record.1.iter().enumerate() {
        for (place, entry) in leaf.entries.iter().enumerate() {
            if let Some(roll) = entry.roll.as_ref().filter(|roll| !roll.dice.is_empty()) {
                samples.entry(kind(roll)).or_insert((turn, place));
            }
        }
    }
    samples
}

fn another(roll: &Roll) -> adjutant_rules::model::dice::Faces {
    let mut faces = roll.dice.to_vec();
    faces[0] = if faces[0] == 1 { 2 } else { 1 };
    faces.into()
}

/// Each is caught although the record is sealed again after it.
fn forgeries_are_named(record: &Record) {
    type Forgery = fn(&mut Roll);
    let forgeries: [(Forgery, &str); 8] = [
        (|roll| (roll.dice, roll.original_dice) = (another(roll), another(roll)), "but the secret gives"),
        (|roll| roll.dice = another(roll), "with no ruling behind that"),
        (|roll| roll.total += 1, "has a total of"),
        (|roll| roll.key.push('0'), "has a key that does not fit"),
        (|roll| roll.result = "199".to_owned(), "neither its table nor a ruling gives"),
        (|roll| roll.original_result = Some(roll.result.clone()), "is overruled with no ruling"),
        (
            |roll| roll.modifiers = roll.modifiers.clone().with(true, Cause::Moderator, 1),
            "has a modifier by the moderator",
        ),
        (
            |roll| roll.step = if roll.step == RollName::Notice { RollName::Reply } else { RollName::Notice },
            "has a key that does not fit",
        ),
    ];
    for (turn, place) in samples(record).into_values() {
        for (forge, words) in forgeries {
            let mut forged = (record.0.clone(), record.1[..=turn].to_vec());
            edit(&mut forged.0.summary, |summary| summary.turns = turn as Turn + 1);
            // Only the dispatches of earlier turns are needed.
            forged.1.iter_mut().for_each(|leaf| leaf.entries.clear());
            let mut entry = record.1[turn].entries[place].clone();
            edit(entry.roll.as_mut().unwrap(), forge);
            let key = entry.roll.as_ref().unwrap().key.clone();
            forged.1[turn].entries.push(entry);
            seal(&mut forged);
            let faults = findings(forged).faults;
            assert!(
                matches!(&faults[..], [fault] if fault.contains(&key) && fault.contains(words)),
                "{words}: {faults:?}"
            );
        }
    }
}

#[test]
fn an_honest_battle_checks_out_and_a_forged_roll_of_any_kind_in_it_is_named() {
    let found = findings(TUTORIAL.clone());
    assert_eq!((found.faults, found.overrides), (vec![], vec![]));
    let kinds = samples(&TUTORIAL);
    for kind in ["courier", "implementation", "execution", "reply", "first-move", "actions", "fire", "morale"]
    {
        assert!(kinds.contains_key(kind), "no {kind} among {kinds:?}");
    }
    forgeries_are_named(&TUTORIAL);
}

#[test]
#[ignore = "a long run: cargo test --release --lib -- --ignored"]
fn whole_battles_at_stones_river_check_out() {
    for secret in ["one", "two", "three"] {
        let record = played("stones-river", secret);
        forgeries_are_named(&record);
        let kinds = samples(&record);
        let found = findings(record);
        println!("{} rolls, of the kinds {:?}", found.rolls, kinds.keys());
        assert_eq!(found.faults, [""; 0]);
    }
}

#[test]
fn what_is_taken_out_or_put_in_is_named() {
    let (turn, place) = samples(&TUTORIAL)["fire"];
    let key = &TUTORIAL.1[turn].entries[place].roll.as_ref().unwrap().key;
    let after = |change: &dyn Fn(&mut Record)| {
        let mut record = TUTORIAL.clone();
        change(&mut record);
        findings(record).faults.join("\n")
    };
    let number = turn + 1;
    assert_eq!(
        after(&|record| drop(record.1[turn].entries.remove(place))),
        format!("Turn {number}: the roll {key} is missing.")
    );
    assert!(
        after(&|record| record.1[turn].entries[place].roll = None).contains(&format!("{key} is missing"))
    );
    let twice = after(&|record| record.1[turn].entries.push(TUTORIAL.1[turn].entries[place].clone()));
    assert!(twice.contains(&format!("{key} has been added")));
    assert!(after(&|record| record.1[turn].entries.reverse()).contains("not those that were sealed"));
    assert!(after(&|record| drop(record.1.remove(turn))).starts_with(&format!("Turn {number} is missing.")));
    assert_eq!(after(&|record| drop(record.1.pop())), format!("Turn {} is missing.", TUTORIAL.1.len()));
    let shortened = after(&|(head, leaves)| {
        edit(&mut head.summary, |summary| {
            summary.turns -= 1;
            drop((summary.seals.pop(), leaves.pop()));
        });
    });
    assert!(shortened.contains("no longer has the digest"));
    assert!(
        after(&|record| edit(&mut record.0.summary, |summary| summary.secrets[0].secret.push('x')))
            .starts_with("The secret is wrong")
    );
}

/// The record as `verify` reads it, after a change to its text.
fn retyped(record: &Record, from: &str, to: &str) -> Record {
    let text = serde_json::to_string(record).unwrap();
    assert!(text.contains(from), "{from}");
    serde_json::from_str(&text.replace(from, to)).unwrap()
}

#[test]
fn a_record_checks_out_whatever_fields_its_release_wrote_and_none_can_be_changed_later() {
    for (from, to) in [
        // Today's types have a field that these lack, and would write it out.
        (r#","original_result":null"#, ""),
        (r#","account":null"#, ""),
        // These have a field that today's types lack, and would drop it.
        (r#""original_dice":"#, r#""weather":"rain","original_dice":"#),
        (r#"{"kind":"ride","#, r#"{"kind":"ride","horse":"grey","#),
        (r#""rewinds":[]"#, r#""rewinds":[],"pauses":[]"#),
    ] {
        let mut other = retyped(&TUTORIAL, from, to);
        assert!(!findings(other.clone()).faults.is_empty(), "a change to {from} is not noticed");
        seal(&mut other);
        let sent_on = serde_json::from_str(&serde_json::to_string_pretty(&other).unwrap()).unwrap();
        assert_eq!(findings(sent_on).faults, [""; 0], "{from}");
    }
}

#[test]
fn a_ruling_goes_into_the_summary_as_it_was_stored() {
    let fields = r#""subject":{"force":"cruft"},"step":"initiative","with":{"dice":[1,2]}"#;
    let ruling = Verbatim::read(&format!(r#"{{"kind":"roll",{fields}}}"#)).unwrap();
    let decision = Decision::of(&ruling).unwrap();
    assert_eq!(serde_json::to_string(&decision).unwrap(), format!(r#"{{"roll":{{{fields}}}}}"#));
}

/// Games outlive releases, so these must never change.
#[test]
fn a_known_turn_has_a_known_seal_and_digest() {
    let roll = Roll {
        step: RollName::Fight(Test::Morale, 1),
        key: "morale-1/1/cruft".to_owned(),
        dice: vec![40].into(),
        modifiers: Modifiers::default().with(true, Cause::Markers, -5),
        total: 35,
        result: "stand".to_owned(),
        original_dice: vec![40].into(),
        original_result: None,
    };
    let what = Happening::FightInWords { words: "At ann@example.test".to_owned() };
    let (what, roll) = (Verbatim::new(what), Some(Verbatim::new(roll)));
    let sealed = Sealed::of(&[Entry { subject: Subject::Force("cruft".into()), what, roll }]);
    let entry = concat!(
        r#"[{"force":"cruft"},{"kind":"fight","words":"At (address removed)"},{"step":"morale-1","key":"morale-1/1/cruft","dice":[40],"#,
        r#""modifiers":[{"name":"markers","value":-5}],"total":35,"result":"stand","original_dice":[40],"original_result":null}]"#
    );
    assert_eq!(sealed.hash, crate::secret::hash(hex::decode(crate::secret::hash(entry)).unwrap()));

    let summary = concat!(
        r#"{"turns":1,"secrets":[{"secret":"s","hash":"h"}],"tables":[{"acts":[[[0,"yes"],[50,"no"]]]}],"#,
        r#""seals":[{"turn":1,"secret":0,"tables":0,"hash":"h"}],"rulings":[{"turn":1,"decision":{"roll":{"subject":{"dispatch":"d"},"#,
        r#""step":"reply","with":{"dice":[1,2],"modifier":null,"result":null,"distance":null,"arrives":null}}},"reason":null}],"#,
        r#""rewinds":[{"from":2,"to":1,"on":"2027-01-01","reason":"","after_an_end":false}],"amendments":[{"turn":1,"text":"t"}]}"#
    );
    assert_eq!(Verbatim::new(Summary::from_stored(summary).unwrap()).digest(), crate::secret::hash(summary));
}
