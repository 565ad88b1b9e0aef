//! Request bodies: their size, announced or not, their depth and their number.

use std::io::{self, Cursor, Read};

use reqwest::blocking::{Body, Client};

use super::{Capped, MEGABYTE};
use crate::harness::*;

impl Capped {
    /// The status and text of the answer to the administrator's post.
    pub(super) fn post(&self, path: &str, body: impl Into<Body>) -> (u16, String) {
        let token = self.server.run(&["token", &address("moderator"), "--admin"]).ok();
        let request = Client::builder()
            .no_proxy()
            .timeout(None)
            .build()
            .unwrap()
            .post(format!("{}{path}", self.server.url));
        let answer = request.bearer_auth(token.trim()).body(body).send().unwrap();
        (answer.status().as_u16(), answer.text().unwrap())
    }
}

pub fn padded(json: &Value, length: usize) -> Vec<u8> {
    let mut bytes = json.to_string().into_bytes();
    bytes.resize(length, b' ');
    bytes
}

/// It is sent in chunks, with no Content-Length.
fn unannounced(bytes: Vec<u8>) -> Body {
    Body::new(Cursor::new(bytes))
}

#[track_caller]
pub fn assert_refused((status, text): (u16, String), wanted: u16, words: &str) {
    assert_eq!(status, wanted, "{text}");
    assert_has(&text, words);
}

#[test]
fn a_body_holds_1_mb_and_a_scenario_25_whether_or_not_its_length_is_announced() {
    let capped = Capped::new();
    let (dispatches, dispatch) =
        (format!("/api/v1{}/dispatches", capped.game.path()), message(2, "palmer", "cruft", "Hold."));
    for sent in [Body::from, unannounced] {
        for length in [MEGABYTE + 1, 4 * MEGABYTE] {
            assert_refused(capped.post(&dispatches, sent(padded(&dispatch, length))), 413, "1 MB");
            assert_refused(capped.post("/games/new", sent(padded(&dispatch, length))), 413, "1 MB");
        }
        assert_refused(
            capped.post("/api/v1/games", sent(padded(&skirmish(), 25 * MEGABYTE + 1))),
            413,
            "25 MB",
        );
    }
    capped.assert_untouched();
    for sent in [Body::from, unannounced] {
        assert_eq!(capped.post(&dispatches, sent(padded(&dispatch, MEGABYTE))).0, 201);
    }
    assert_eq!(capped.post("/api/v1/games", padded(&skirmish(), 2 * MEGABYTE)).0, 201);
    capped.game.play(2);
}

#[test]
fn a_body_that_never_ends_is_cut_off() {
    let capped = Capped::new();
    let token = capped.server.run(&["token", &address("moderator"), "--admin"]).ok();
    let mut stream = std::net::TcpStream::connect(capped.server.url.trim_start_matches("http://")).unwrap();
    let head = format!(
        "POST /api/v1/games HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nTransfer-Encoding: chunked\r\n\r\nFFFFFFFFFFFF\r\n",
        token.trim()
    );
    io::copy(&mut head.as_bytes().chain(io::repeat(b' ')), &mut stream).unwrap_err();
    capped.assert_untouched();
}

#[test]
fn what_is_nested_without_end_is_refused() {
    let capped = Capped::new();
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let rulings = format!("/api/v1{}/rulings", capped.game.path());
    assert_refused(capped.post(&rulings, nested("[", "]")), 422, "recursion limit");
    for text in [
        nested("{\"a\":", "}"),
        format!("name = {}", nested("[", "]")),
        format!("name = 1\n{}a = 1", "a.".repeat(100_000)),
    ] {
        assert_has(&capped.bring(text.as_bytes()).is(422).refusal(), "recursion");
        assert_refused(capped.post("/api/v1/games", text), 422, "recursion");
    }
    let tiled = format!("<map orientation=\"hexagonal\">{}</map>", nested("<group>", "</group>"));
    let oob = zipped(&[("a.oob", &format!("3\n{}", nested("Union D Deep\nBegin\n", "End\n")))]);
    assert_has(&capped.bring(tiled.as_bytes()).is(422).refusal(), "40 deep");
    assert_has(&capped.bring(&oob).is(422).refusal(), "30 deep");
    capped.assert_untouched();
}

#[test]
fn an_account_that_calls_too_fast_gets_429_and_others_are_still_served() {
    let server = Installation::new().set("ADJUTANT_REQUESTS_PER_MINUTE", "2").serve(&[]);
    let (hasty, patient) = (server.api("hasty"), server.api("patient"));
    hasty.get("/games").ok();
    hasty.get("/games").ok();
    let answer = hasty.get("/games");
    assert!(answer.headers.contains_key("retry-after"));
    answer.refused(429);
    patient.get("/games").ok();
}
