//! The moderator's map of the grand game, in Chromium with no graphics card.

use std::{
    process::{Command, Stdio},
    time::Duration,
};

use anyhow::Context;
use fantoccini::{ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;

use crate::{
    Floor,
    army::{Battlefield, GRAND},
    game::Game,
    median, percentile,
    server::{MODERATOR, Mail, Process, Server},
    show,
};

/// Does one thing in each of 120 frames, and gives the milliseconds between them.
const FRAMES: &str = r#"
    const scroller = document.querySelector(".scroller");
    scroller.scrollIntoView();
    const box = scroller.getBoundingClientRect();
    const point = (target, type, frame) => target.dispatchEvent(new PointerEvent(type,
        { bubbles: true, clientX: box.left + 100 + frame * 6, clientY: box.top + 200, pointerType: "mouse" }));
    const act = {
        panning: (frame) => scroller.scrollBy(frame < 60 ? -4 : 4, frame < 60 ? 14 : -14),
        zooming: (frame) => scroller.dispatchEvent(new WheelEvent("wheel", { ctrlKey: true, deltaY: frame % 20 < 10 ? 1 : -1 })),
        "dragging a force": (frame) => frame === 0
            ? point(document.querySelector(".movable"), "pointerdown", 0) : point(window, "pointermove", frame),
    }[arguments[0]];
    return (async () => {
        const times = [];
        for (let frame = 0; frame <= 120; frame++) {
            times.push(await new Promise(requestAnimationFrame));
            act(frame);
        }
        return times.slice(1).map((time, frame) => time - times[frame]);
    })();"#;

pub async fn run(floor: Floor) -> anyhow::Result<()> {
    let server = Server::start(Mail::Held)?;
    let mut game = Game::create(&server, GRAND.battle(Battlefield::BuiltIn, 0)).await?;
    for _ in 0..3 {
        game.write().await?;
        game.close_and_publish().await?;
    }
    let (path, browser, mut loads) =
        (format!("{}/map", game.path), server.browser(MODERATOR).await?, Vec::new());
    for _ in 0..9 {
        loads.push(server.load(&browser, &path).await?.0);
    }
    floor.show("The moderator's map, served", median(&loads), None);

    let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let driver = Command::new("chromedriver").arg(format!("--port={port}")).stdout(Stdio::null()).spawn();
    let _driver = Process(driver.context("the map's part needs chromedriver and Chromium")?);
    tokio::time::sleep(Duration::from_secs(2)).await;
    let mut flags = vec!["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--window-size=1280,900"];
    flags.extend(["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]);
    // As root, Chromium does not start with its sandbox.
    flags.extend((Command::new("id").arg("-u").output()?.stdout == b"0\n").then_some("--no-sandbox"));
    let mut builder = ClientBuilder::new(HttpConnector::new());
    builder.capabilities([("goog:chromeOptions".to_owned(), json!({"args": flags}))].into_iter().collect());
    let chromium = builder.connect(&format!("http://127.0.0.1:{port}")).await?;
    let measured = async {
        chromium.goto(&server.run(&["login", MODERATOR])?).await?;
        chromium.find(Locator::Css("main button")).await?.click().await?;
        chromium.wait().for_url(&server.url.parse()?).await?;
        chromium.goto(&format!("{}{path}", server.url)).await?;
        for deed in ["panning", "zooming", "dragging a force"] {
            let frames: Vec<f64> =
                serde_json::from_value(chromium.execute(FRAMES, vec![json!(deed)]).await?)?;
            let frames: Vec<Duration> =
                frames.iter().map(|time| Duration::from_secs_f64(time / 1000.0)).collect();
            let figure = format!("{:.0?} median, {:.0?} at 95%", median(&frames), percentile(&frames, 95));
            show(&format!("A frame of the map while {deed}"), &figure, None);
        }
        anyhow::Ok(())
    };
    let measured = measured.await;
    chromium.close().await?;
    measured
}
