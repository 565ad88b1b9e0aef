//! The calendar feed and the webhook, which anybody may come to see.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    thread,
};

use chrono::{TimeDelta, Utc};

use super::*;

#[test]
fn the_calendar_needs_only_its_address_and_follows_an_extension() {
    let club = Club::of(Installation::new(), &with(skirmish(), json!({"schedule": {"every_hours": 48}})));
    let desk = club.server.visitor().sign_in(&club.report("palmer", 1).link());
    let feed = desk.attribute("a[href$='.ics']", "href");
    let deadline = Utc::now() + TimeDelta::days(9);
    club.game.api.put("/deadline", &json!({"deadline": deadline})).ok();

    let calendar = String::from_utf8(club.server.visitor().download(&feed)).unwrap();
    let due: Vec<&str> =
        calendar.split("BEGIN:VEVENT").filter(|event| event.contains("orders due for turn 1")).collect();
    assert_eq!(due.len(), 1, "{calendar}");
    assert_has(due[0], &deadline.format("DTSTART:%Y%m%dT%H%M%SZ").to_string());
    assert_has(&calendar, "likely deadline");
    for secret in ["Palmer", "example.test", "/link/"] {
        assert_lacks(&calendar, secret);
    }
    club.server.visitor().open(&feed.replace("/deadlines.ics", "0/deadlines.ics")).is(404);
}

#[test]
fn the_calendar_is_valid_while_the_game_runs_and_while_it_is_paused() {
    // The longer name leaves a folded line's last part one octet too long.
    for length in [30, 135] {
        let name = format!("Shiloh, again; {}", "x".repeat(length - 15));
        let battle = with(skirmish(), json!({"name": name, "schedule": {"every_hours": 48}}));
        let club = Club::of(Installation::new(), &battle);
        let desk = club.server.visitor().sign_in(&club.report("palmer", 1).link());
        let feed = desk.attribute("a[href$='.ics']", "href");
        let read = || String::from_utf8(club.server.visitor().download(&feed)).unwrap();
        let running = read();
        club.game.api.act("/pause").ok();
        let paused = read();
        assert_lacks(&paused, "orders due");
        for calendar in [running, paused] {
            assert!(calendar.matches("BEGIN:").count() > 1, "no component in {calendar}");
            assert_lacks(&calendar, "DTEND");
            assert_lacks(&calendar, "Shiloh, again");
            assert!(
                calendar.split("\r\n").all(|line| line.len() <= 75 && !line.contains('\n')),
                "{calendar}"
            );
            assert_has(&calendar.replace("\r\n ", ""), &name.replace(',', "\\,").replace(';', "\\;"));
        }
    }
}

fn receive(stream: &TcpStream) -> String {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader
        .by_ref()
        .lines()
        .map(|line| line.unwrap().to_lowercase())
        .take_while(|line| !line.is_empty())
        .collect();
    let length = head.iter().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
    let mut body = String::new();
    reader.by_ref().take(length.parse().unwrap()).read_to_string(&mut body).unwrap();
    write!(reader.get_mut(), "HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n").unwrap();
    body
}

#[test]
fn the_webhook_announces_each_turn_and_nothing_secret() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/hook", listener.local_addr().unwrap());
    let (taken, posts) = mpsc::channel();
    thread::spawn(move || listener.incoming().try_for_each(|stream| taken.send(receive(&stream.unwrap()))));
    let club = Club::of(
        Installation::new().set("ADJUTANT_WEBHOOK_URL", &url).set("NO_PROXY", "127.0.0.1"),
        &skirmish(),
    );
    club.game.send(&order(1, "palmer", "hazen", "Hold the cedars."), json!({}));
    club.game.play(1);

    let mut all = String::new();
    let post = wait_for("the announcement", || {
        posts.try_recv().ok().inspect(|post| all += post).filter(|post| post.contains("turn 2"))
    });
    let post: Value = serde_json::from_str(&post).unwrap();
    assert_has(post["content"].as_str().unwrap(), "Skirmish: turn 2");
    for secret in ["cedars", "Palmer", "Hazen", "example.test", "/link/", "/calendar/"] {
        assert_lacks(&all, secret);
    }
}
