//! Every route is called by every role, in a moderated game and a sealed one, against `table.txt`.

pub mod routes;
mod stage;
mod who;

use std::collections::BTreeSet;

use regex::Regex;
use strum::IntoEnumIterator;

use self::{
    stage::Stage,
    who::{Role, Verdict, Who},
};

struct Row {
    method: String,
    /// With its slots as the table has them.
    path: String,
    who: Who,
    when: String,
    body: String,
}

impl Row {
    fn route(&self) -> String {
        format!("{} {}", self.method, Regex::new(r":\w+\}").unwrap().replace_all(&self.path, "}"))
    }

    fn is_api(&self) -> bool {
        self.path.starts_with("/api/")
    }
}

fn table() -> Vec<Row> {
    let row = |line: &str| {
        let (head, body) = line.split_once('|').unwrap_or((line, ""));
        let mut words = head.split_whitespace().map(str::to_owned);
        let mut word = || words.next().unwrap_or_default();
        Row {
            method: word(),
            path: word(),
            who: word().parse().expect(line),
            when: word(),
            body: body.trim().to_owned(),
        }
    };
    let text =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/secrets/roles/table.txt"));
    text.unwrap().lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(row).collect()
}

#[test]
fn the_table_has_every_route_and_no_other() {
    let listed: BTreeSet<String> = table().iter().map(Row::route).collect();
    let real = routes::all();
    assert_eq!(real.difference(&listed).collect::<Vec<_>>(), [""; 0], "give these a row in table.txt");
    assert_eq!(listed.difference(&real).collect::<Vec<_>>(), [""; 0], "these are no longer routes");
}

/// Those who may not go first. The very same request is then taken from one who may, which shows
/// that it was refused for who made it, and not for what it held.
fn faults_of(stage: &mut Stage, row: &Row, sealed: bool) -> Vec<String> {
    let (mut faults, mut call) = (Vec::new(), Some(stage.prepare(row, sealed)));
    let mut roles: Vec<_> =
        Role::iter().map(|role| (role, row.who.verdict(role, sealed, row.is_api()))).collect();
    roles.sort_by_key(|(_, verdict)| *verdict == Verdict::May);
    let (refused, allowed) = roles.split_at(roles.partition_point(|(_, verdict)| *verdict != Verdict::May));

    let before = stage.database.version();
    for (role, verdict) in refused {
        let heard = stage.send(*role, call.as_ref().unwrap());
        faults.extend(stage.departures(row, &heard));
        if !matches!(*verdict, Verdict::Told(status, words) if heard.status == status && heard.text().contains(words))
        {
            faults.push(format!("{role:?} gets {}, and not {verdict:?}", heard.status));
        }
    }
    faults.extend(
        (stage.database.version() != before).then(|| "a refused request changed the database".to_owned()),
    );

    for (role, _) in allowed {
        let call = call.take().unwrap_or_else(|| stage.prepare(row, sealed));
        let heard = stage.send(*role, &call);
        faults.extend(stage.departures(row, &heard));
        if heard.status >= 400 {
            let text = heard.text();
            let why: String = text.split("Not done").last().unwrap().chars().take(300).collect();
            faults.push(format!("{role:?} may, and gets {}: {why}", heard.status));
        }
    }
    let game = if sealed { "sealed" } else { "moderated" };
    faults.iter().map(|fault| format!("{}, {game}: {fault}", row.route())).collect()
}

fn try_rows(suits: fn(&Row) -> bool) {
    let (mut stage, mut faults) = (Stage::new(), Vec::new());
    for row in table().iter().filter(|row| suits(row)) {
        faults.extend(faults_of(&mut stage, row, false));
        // Only a moderator can end a game at will.
        if row.path.contains("{game}") && row.when != "ended" {
            faults.extend(faults_of(&mut stage, row, true));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_route_of_the_api_serves_those_who_may_and_no_others() {
    try_rows(Row::is_api);
}

#[test]
fn each_page_is_shown_to_those_who_may_and_no_others() {
    try_rows(|row| !row.is_api() && row.method == "GET");
}

#[test]
fn each_form_is_taken_from_those_who_may_and_no_others() {
    try_rows(|row| !row.is_api() && row.method != "GET");
}
