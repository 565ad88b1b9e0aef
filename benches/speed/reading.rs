//! Reading orders at Stones River, as the desk asks for it while a player types.

use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use reqwest::Method;
use serde_json::{Value, json};

use crate::{
    median,
    server::{Mail, Server},
    show, show_ratio,
};

const USUAL: &str = "General: the enemy is massing beyond the Franklin Road. You will move your division by the Wilkinson Pike \
    to the Blanton house, and form on Davis's left. If you are pressed, fall back slowly to the cedars. ";
const MOST_CHARACTERS: usize = 20_000;

pub async fn run() -> anyhow::Result<()> {
    let server = Server::start(Mail::Held)?;
    let mut scenario: Value = server.run(&["check", "stones-river", "--json"])?.parse()?;
    (scenario["battlefield"], scenario["setup"]) = (json!("built_in"), json!(false));
    let game = server.call(&server.moderator, Method::POST, "/games", &scenario).await?;
    let path = format!("/games/{}/forces/mccook/intent", game["id"].as_str().context("no id")?);
    let time_of = async |text: String| {
        let (order, mut times) = (json!({"to": "sheridan", "text": text}), Vec::new());
        for _ in 0..31 {
            let began = Instant::now();
            server.call(&server.moderator, Method::POST, &path, &order).await?;
            times.push(began.elapsed());
        }
        anyhow::Ok(median(&times))
    };
    let in_words = |took: Duration| format!("{:.1} ms", took.as_secs_f64() * 1000.0);

    let read = server
        .call(&server.moderator, Method::POST, &path, &json!({"to": "sheridan", "text": USUAL}))
        .await?;
    ensure!(read["intent"]["steps"][2].is_object(), "the usual order was not read");
    let usual = time_of(USUAL.to_owned()).await?;
    let verdict = ("under 5 ms".to_owned(), usual < Duration::from_millis(5));
    show("Reading an order of three steps, with its request", &in_words(usual), Some(verdict));
    for (what, piece) in
        [("sentences", USUAL), ("one endless sentence", "move to the Blanton house, and if pressed ")]
    {
        let tenth = piece.repeat(MOST_CHARACTERS / 10 / piece.len());
        let (long, short) = (time_of(tenth.repeat(10)).await?, time_of(tenth).await?);
        show(&format!("The longest order, in {what}"), &in_words(long), None);
        show_ratio("Against a tenth of it", long.div_duration_f64(short), 12.0);
    }
    Ok(())
}
