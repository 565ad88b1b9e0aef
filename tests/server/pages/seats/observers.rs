use super::Table;
use crate::harness::*;

#[test]
fn an_observer_is_seated_only_after_a_warning_and_sees_no_more_than_a_player_meanwhile() {
    let table = Table::new();
    table.add_observer("watcher").form("Save what they see").send(&[("desks", "bragg"), ("true_map", "yes")]);
    let watcher = table.invited("watcher");
    let form = table.page("/people").form("Record the absence");
    let warned = form.fill(&[("force", "palmer"), ("stand_in", &address("watcher"))]).submit().is(422);
    assert_has(&warned.refusal(), "watcher@example.test is an observer");
    assert!(table.reads("palmer", "palmer"));

    let people = warned.form("Record the absence").send(&[("sure", "yes")]);
    assert!(!table.reads("watcher", "bragg"));
    assert_eq!(watcher.open(&table.game.path()).text_of("h1"), "Palmer");
    people.press("He is back");
    assert!(table.reads("watcher", "bragg"));
}

#[test]
fn an_observer_who_is_seated_through_the_api_loses_the_gallery_too() {
    let table = Table::new();
    table.add_observer("watcher").form("Save what they see").send(&[("desks", "bragg")]);
    let answer = table.game.api.put("/seats/hazen", &json!({"player": address("watcher")})).ok();
    assert!(!table.reads("watcher", "bragg"));
    assert_has(&answer["warnings"].to_string(), "is an observer");
    table.away("hazen", None);
    assert!(!table.reads("watcher", "bragg"));
}

#[test]
fn one_address_gets_both_sides_only_after_a_warning_even_one_after_the_other() {
    let table = Table::new();
    let crossing = table.seating("bragg", Some("hazen")).set("email-hazen", "");
    let warned = crossing.submit().is(422);
    assert_has(&warned.refusal(), "hazen@example.test would know both sides' secrets");
    let body = json!({"player": address("palmer"), "warn_first": true});
    assert_has(&table.game.api.put("/seats/bragg", &body).refused(422), "both sides");
    assert!(table.reads("bragg", "bragg"));

    assert_has(&warned.form("Save the seats").send(&[("sure", "yes")]).text_of(".flag"), "both sides");
    assert!(table.reads("hazen", "bragg"));
    table.seating("hazen", Some("palmer")).submit().ok();
}

#[test]
fn a_player_cannot_be_made_an_observer_and_is_made_a_moderator_only_after_a_warning() {
    let table = Table::new();
    let invite = |role| {
        table.page("/people").form("Invite").fill(&[("email", &address("palmer")), ("role", role)]).submit()
    };
    assert_has(&invite("observer").is(422).refusal(), "has a seat");
    invite("moderator").is(422).form("Invite").send(&[("sure", "yes")]);
    assert!(table.reads("palmer", "bragg"));
}

#[test]
fn a_desk_that_is_open_stays_ticked_when_its_player_or_the_last_observer_goes() {
    let table = Table::new();
    table.add_observer("watcher").form("Save what they see").send(&[("desks", "palmer"), ("desks", "hazen")]);
    table.away("palmer", None);
    let people = table.seating("hazen", None).submit().ok();
    assert_eq!(people.count("[name=desks][checked]"), 2);
    people.form("Save what they see").untick("desks").submit().ok();
    assert!(!table.reads("watcher", "palmer") && table.reads("watcher", "hazen"));

    let remove = people.form_among("form:has([value='watcher@example.test'])", "Remove");
    assert_eq!(remove.submit().ok().attribute("[name=desks][checked]", "value"), "hazen");
}

#[test]
fn an_older_tab_opens_and_closes_only_what_was_changed_in_it() {
    let table = Table::new();
    let older = table.add_observer("watcher").form("Save what they see").send(&[("desks", "palmer")]);
    table
        .page("/people")
        .form("Save what they see")
        .untick("desks")
        .send(&[("desks", "hazen"), ("true_map", "yes")]);
    let people = older.form("Save what they see").send(&[("desks", "bragg")]);
    assert_eq!(["palmer", "hazen", "bragg"].map(|force| table.reads("watcher", force)), [false, true, true]);
    assert_eq!(people.count("[name=true_map][checked]"), 1);
}
