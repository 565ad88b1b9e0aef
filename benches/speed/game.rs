//! A game that is played through the API.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use anyhow::Context;
use futures_util::{StreamExt, TryStreamExt, stream};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    CLIENTS,
    army::{Battle, address},
    server::Server,
};

pub struct Game<'a> {
    server: &'a Server,
    pub path: String,
    pub players: Vec<String>,
    pub dispatches: Vec<Value>,
    /// The moderator writes for any player who has none.
    tokens: BTreeMap<String, String>,
    pub turn: u32,
}

impl<'a> Game<'a> {
    pub async fn create(server: &'a Server, battle: Battle) -> anyhow::Result<Self> {
        let Battle { scenario, players, dispatches } = battle;
        let made = server.call(&server.moderator, Method::POST, "/games", &scenario).await?;
        let path = format!("/games/{}", made["id"].as_str().context("no id")?);
        Ok(Self { server, path, players, dispatches, tokens: BTreeMap::new(), turn: 1 })
    }

    pub fn with_own_tokens(mut self) -> anyhow::Result<Self> {
        for player in &self.players {
            self.tokens.insert(player.clone(), self.server.run(&["token", &address(player, 0)])?);
        }
        Ok(self)
    }

    pub async fn moderate(&self, method: Method, path: &str, body: &Value) -> anyhow::Result<Value> {
        self.server.call(&self.server.moderator, method, &format!("{}{path}", self.path), body).await
    }

    /// Returns the time for each dispatch, with many on their way at once.
    pub async fn write(&self) -> anyhow::Result<Duration> {
        let (path, began) = (format!("{}/dispatches", self.path), Instant::now());
        let send = async |dispatch: &Value| {
            let token = dispatch["from"].as_str().and_then(|from| self.tokens.get(from));
            let mut dispatch = dispatch.clone();
            dispatch["turn"] = json!(self.turn);
            self.server
                .call(token.unwrap_or(&self.server.moderator), Method::POST, &path, &dispatch)
                .await
                .map(drop)
        };
        stream::iter(&self.dispatches).map(send).buffer_unordered(CLIENTS).try_collect::<()>().await?;
        Ok(began.elapsed() / self.dispatches.len() as u32)
    }

    pub async fn close_and_publish(&mut self) -> anyhow::Result<Duration> {
        let began = Instant::now();
        for step in ["close", "publish"] {
            self.moderate(Method::POST, &format!("/turns/{}/{step}", self.turn), &Value::Null).await?;
        }
        self.turn += 1;
        Ok(began.elapsed())
    }
}
