//! A club game that goes on saving orders, while another game does the heaviest things that it may.

mod burdens;

use std::{
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use anyhow::ensure;
use reqwest::blocking::Client;
use serde_json::json;

use crate::{
    Floor,
    army::{Battlefield, CLUB},
    game::Game,
    server::{Mail, Server},
    show,
};

const BETWEEN_SAVES: Duration = Duration::from_millis(20);
const MOST_COMMITS: f64 = 1000.0;

pub async fn run(floor: Floor) -> anyhow::Result<()> {
    burdens::far_routes(floor).await?;
    burdens::long_mail(floor).await?;
    burdens::largest_turn(floor).await?;
    burdens::longest_game(floor).await?;
    burdens::quiet_connections(floor).await?;
    burdens::large_pictures(floor).await
}

struct Street {
    server: Server,
    floor: Floor,
    /// Where the club game's orders are sent.
    address: String,
    order: serde_json::Value,
}

#[derive(Default)]
struct Seen {
    slowest_save: Duration,
    slowest_health: Duration,
    refusals: usize,
}

impl Street {
    async fn new(floor: Floor, mail: Mail) -> anyhow::Result<Self> {
        let server = Server::start(mail)?;
        let club = Game::create(&server, CLUB.battle(Battlefield::Moderator, 1)).await?;
        let (address, mut order) =
            (format!("{}/api/v1{}/dispatches", server.url, club.path), club.dispatches[0].clone());
        order["turn"] = json!(1);
        Ok(Self { server, floor, address, order })
    }

    /// Does the work, and prints what it cost the neighbour. He has a thread of his own, so that
    /// nothing in this program can delay him.
    async fn during<T>(
        &self,
        words: &str,
        work: impl Future<Output = anyhow::Result<T>>,
    ) -> anyhow::Result<T> {
        let (working, stop) = mpsc::channel::<()>();
        let (address, order, token) =
            (self.address.clone(), self.order.clone(), self.server.moderator.clone());
        let health = format!("{}/healthz", self.server.url);
        let watcher = thread::spawn(move || -> anyhow::Result<Seen> {
            let (client, mut seen) = (Client::builder().no_proxy().timeout(None).build()?, Seen::default());
            loop {
                let save = client.post(&address).bearer_auth(&token).json(&order);
                for (request, slowest) in
                    [(save, &mut seen.slowest_save), (client.get(&health), &mut seen.slowest_health)]
                {
                    let began = Instant::now();
                    seen.refusals += usize::from(!request.send()?.status().is_success());
                    *slowest = began.elapsed().max(*slowest);
                }
                if stop.recv_timeout(BETWEEN_SAVES) != Err(RecvTimeoutError::Timeout) {
                    return Ok(seen);
                }
            }
        });
        let began = Instant::now();
        let done = work.await;
        let took = began.elapsed();
        drop(working);
        let seen = watcher.join().map_err(|_| anyhow::anyhow!("the neighbour panicked"))??;
        ensure!(seen.slowest_save > Duration::ZERO, "the neighbour saved nothing");
        let commits = seen.slowest_save.div_duration_f64(self.floor.0);
        let figure = format!(
            "save {} ms, {commits:.0} commits; /healthz {} ms; {} refused",
            seen.slowest_save.as_millis(),
            seen.slowest_health.as_millis(),
            seen.refusals
        );
        let is_met = commits < MOST_COMMITS && seen.refusals == 0;
        show(
            &format!("Beside {words} ({:.1} s)", took.as_secs_f64()),
            &figure,
            Some((format!("under {MOST_COMMITS}"), is_met)),
        );
        done
    }
}
