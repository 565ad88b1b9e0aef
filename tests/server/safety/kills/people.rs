//! Clients that go on until the server stops answering, and remember what it has told them.

use std::{collections::BTreeMap, ops::RangeInclusive, thread, time::Duration};

use reqwest::{Method, blocking::Client};

use super::{GENERALS, Phase, Relay, Underway};
use crate::harness::*;

const BREATH: Duration = Duration::from_millis(10);
/// A player is done once he has reworded his order this often, though he goes on rewording it.
const REWORDINGS: u32 = 2;

pub struct Caller {
    client: Client,
    root: String,
    token: String,
}

impl Caller {
    pub fn new(server: &str, game: &str, token: &str) -> Self {
        let client = Client::builder().no_proxy().build().unwrap();
        Self { client, root: format!("{server}/api/v1/games/{game}"), token: token.to_owned() }
    }

    /// None once the server is dead, and null if the turn has closed.
    fn call(&self, method: Method, path: &str, body: &Value) -> Option<Value> {
        let request = self.client.request(method, format!("{}{path}", self.root)).bearer_auth(&self.token);
        let request = match body {
            Value::Null => request,
            _ => request.header("Idempotency-Key", body["turn"].to_string()).json(body),
        };
        let response = request.send().ok()?;
        let (status, answer) = (response.status(), response.text().ok()?);
        assert!(status.is_success() || status == 409, "{path}: {status} {answer}");
        Some(if status == 409 { Value::Null } else { serde_json::from_str(&answer).unwrap_or(json!({})) })
    }

    fn get(&self, path: &str) -> Option<Value> {
        self.call(Method::GET, path, &Value::Null)
    }

    fn turn(&self) -> Option<(u32, bool)> {
        let summary = self.get("")?;
        Some((u32::try_from(summary["turn"].as_u64().unwrap()).unwrap(), summary["state"] == "open"))
    }
}

pub struct Player {
    game: String,
    name: &'static str,
    general: &'static str,
    token: String,
    /// For each turn, his order's id and the wordings that it may have: from the last that was accepted,
    /// to one that got no answer.
    orders: BTreeMap<u32, (String, RangeInclusive<u32>)>,
    pub accepted: u32,
}

impl Player {
    pub fn new(game: &Game, name: &'static str, general: &'static str, token: &str) -> Self {
        Self {
            game: game.id.clone(),
            name,
            general,
            token: token.to_owned(),
            orders: BTreeMap::new(),
            accepted: 0,
        }
    }

    pub fn play(&mut self, server: &str, relay: &Relay, underway: &Underway) -> Option<()> {
        let caller = Caller::new(server, &self.game, &self.token);
        loop {
            thread::sleep(BREATH);
            let (turn, is_open) = caller.turn()?;
            if !is_open || turn > 1 && !relay.has_report(self.general, self.name, turn) {
                continue;
            }
            let brigade = format!("{}-brigade", self.general);
            let write = |method, path: &str, wording: u32| {
                let body = order(turn, self.general, &brigade, &format!("Hold. {wording}"));
                underway.during(Phase::Writing, || caller.call(method, path, &body))
            };
            let Some((id, wordings)) = self.orders.get_mut(&turn) else {
                if let Some(id) = write(Method::POST, "/dispatches", 0)?["id"].as_str() {
                    self.orders.insert(turn, (id.to_owned(), 0..=0));
                    self.accepted += 1;
                }
                continue;
            };
            let last = *wordings.end();
            *wordings = last..=last + 1;
            let is_accepted = !write(Method::PUT, &format!("/dispatches/{id}"), last + 1)?.is_null();
            let stands = last + u32::from(is_accepted);
            *wordings = stands..=stands;
            self.accepted += u32::from(is_accepted);
            if self.name == "Scheduled" && stands >= REWORDINGS {
                let done = json!({"turn": turn, "done": true});
                caller.call(Method::PUT, &format!("/forces/{}/done", self.general), &done)?;
            }
        }
    }

    /// Every order that was accepted stands once, as it was last accepted.
    pub fn check_orders(&mut self, moderator: &Api) {
        let view = Game::find(moderator, &self.game).api.view(self.general);
        for (turn, (id, wordings)) in &mut self.orders {
            let sent: Vec<&Value> =
                view["sent"].as_array().unwrap().iter().filter(|sent| sent["turn"] == *turn).collect();
            let [sent] = sent[..] else { panic!("{} has {sent:?} for turn {turn}", self.general) };
            let stands = wording(sent);
            assert!(sent["id"] == *id && wordings.contains(&stands), "{sent} is not {id}, {wordings:?}");
            *wordings = stands..=stands;
        }
    }
}

fn wording(sent: &Value) -> u32 {
    sent["text"].as_str().unwrap().trim_start_matches("Hold. ").parse().unwrap()
}

/// Closes each turn while its players are still writing, and publishes it.
pub fn moderate(caller: &Caller, underway: &Underway) -> Option<()> {
    loop {
        thread::sleep(5 * BREATH);
        let (turn, _) = caller.turn()?;
        let has_written = |general: &str| {
            let view = caller.get(&format!("/forces/{general}/view"))?;
            let is_ready = |sent: &Value| sent["turn"] == turn && wording(sent) >= REWORDINGS;
            Some(view["sent"].as_array().unwrap().iter().any(is_ready))
        };
        if GENERALS.into_iter().all(|general| has_written(general) == Some(true)) {
            for (phase, act) in [(Phase::Closing, "close"), (Phase::PublishingByHand, "publish")] {
                let path = format!("/turns/{turn}/{act}");
                assert!(
                    !underway.during(phase, || caller.call(Method::POST, &path, &Value::Null))?.is_null()
                );
            }
        }
    }
}

/// The schedule is publishing for as long as its game is seen to be closed.
pub fn watch(caller: &Caller, underway: &Underway) -> Option<()> {
    loop {
        if !caller.turn()?.1 {
            underway.during(Phase::PublishingBySchedule, || {
                while caller.turn().is_some_and(|(_, is_open)| !is_open) {}
            });
        }
        thread::sleep(Duration::from_millis(2));
    }
}
