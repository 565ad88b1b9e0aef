//! The text of a dispatch, and the stops on a route.

use super::{Capped, MEGABYTE};
use crate::harness::*;

#[test]
fn a_dispatch_holds_20_000_characters_however_many_bytes_they_take() {
    let capped = Capped::new();
    let text = |length| "é".repeat(length);
    let by_api =
        |turn, length| capped.game.api.post("/dispatches", &message(turn, "palmer", "cruft", &text(length)));
    let by_page = |length| {
        let form = capped.page("/forces/palmer").form("Save the dispatch");
        form.fill(&[("to", "grose"), ("text", &text(length))]).submit()
    };
    let by_mail = |length| capped.exchange(&capped.reply(&format!("To: Hazen\n\n{}", text(length))));

    for length in [20_001, 100_000] {
        assert_has(&by_api(1, length).refused(413), "20,000");
        assert_has(&by_page(length).is(413).refusal(), "20,000");
        assert_has(&by_mail(length), "20,000");
    }
    assert_eq!(capped.game.file(), json!([]));

    by_api(1, 20_000).is(201);
    by_page(20_000).ok();
    by_mail(20_000);
    capped.game.play(1);
    assert!(each(&capped.game.file(), "text") == [text(20_000).as_str(); 3]);
}

#[test]
fn a_route_holds_200_stops() {
    let capped = Capped::new();
    let hex = |stop: usize| format!("{},44", 41 + stop % 2);
    let by_api = |stops| {
        let stops = vec![json!({"hex": [41, 44]}); stops];
        capped.game.api.put("/forces/palmer/route", &json!({"turn": 1, "stops": stops}))
    };
    let by_page = |stops| {
        let form = capped.page("/forces/palmer/route").form("Save the route").set("hex-1", &hex(1));
        (2..=stops).fold(form, |form, stop| form.with_added(&format!("hex-{stop}"), &hex(stop))).submit()
    };
    let by_mail = |stops| {
        capped.exchange(
            &capped.reply(&format!("Route: {}", (0..stops).map(hex).collect::<Vec<_>>().join("; "))),
        )
    };
    let take_route = || {
        let stops = capped.game.api.view("palmer")["route"].as_array().unwrap().len();
        by_api(0).ok();
        stops
    };

    for stops in [201, 5000] {
        assert_has(&by_api(stops).refused(413), "200 stops");
        let page = by_page(stops).is(413);
        assert_has(&page.refusal(), "200 stops");
        assert!(page.count("[name^=hex-]") < 250);
        assert_has(&by_mail(stops), "200 stops");
        assert_eq!(capped.game.api.view("palmer")["route"], json!([]));
    }
    by_page(200).ok();
    assert_eq!(take_route(), 200);
    by_mail(200);
    assert_eq!(take_route(), 200);
    by_api(200).ok();
    capped.game.play(1);
    assert_eq!(capped.game.force("palmer")["hex"], json!([41, 44]));
}

#[test]
fn a_mail_to_a_multitude_or_to_an_endless_name_is_refused() {
    let capped = Capped::new();
    let to = |names: String| capped.exchange(&capped.reply(&format!("To: {names}\n\nAdvance.")));
    assert_has(&to("Cruft; ".repeat(100) + "Grose"), "more than 100 forces");
    assert_has(&to("a ".repeat(MEGABYTE / 20)), "You know of no");
    capped.assert_untouched();
}
