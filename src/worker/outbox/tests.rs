use std::sync::Mutex;

use chrono::TimeDelta;
use serde_json::json;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::TcpListener,
};

use super::*;
use crate::app::{MailState, testing::Bench};

/// An SMTP server that answers `RCPT` for the left player as told. A real one cannot give every such answer.
async fn bench_whose_relay_says(answer: &'static str) -> (Bench, Arc<Mutex<&'static str>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let settings =
        format!("smtp_url = 'smtp://{}'\nmail_patience_seconds = 2", listener.local_addr().unwrap());
    let answer = Arc::new(Mutex::new(answer));
    let told = answer.clone();
    tokio::spawn(async move {
        while let Ok((stream, _)) = listener.accept().await {
            let (reader, mut writer) = stream.into_split();
            let mut lines = BufReader::new(reader).lines();
            let (mut reply, mut in_data) = (Some("220 ready"), false);
            loop {
                if let Some(reply) = reply {
                    let _ = writer.write_all(format!("{reply}\r\n").as_bytes()).await;
                }
                let Ok(Some(line)) = lines.next_line().await else { break };
                (reply, in_data) = match line.as_str() {
                    "DATA" if !in_data => (Some("354 go on"), true),
                    text if in_data && text != "." => (None, true),
                    "RCPT TO:<left@example.test>" => {
                        (Some(*told.lock().unwrap()).filter(|answer| !answer.is_empty()), false)
                    }
                    _ => (Some("250 ok"), false),
                };
            }
        }
    });
    (Bench::new(&settings, json!({})).await, answer)
}

/// The state and tries of the mail to each player, once all that is due after so long has been tried.
async fn after(bench: &Bench, wait: TimeDelta) -> Vec<(MailState, u32)> {
    bench.set_clock(bench.app.now() + wait);
    while bench.app.outbox.send_next().await.unwrap() {}
    let mails = [bench.mail_to("left").await, bench.mail_to("right").await];
    mails.iter().flatten().map(|posted| (posted.state, posted.attempts)).collect()
}

#[tokio::test]
async fn a_temporary_refusal_is_tried_again_soon_and_holds_up_nobody_else() {
    let (bench, answer) = bench_whose_relay_says("451 4.3.0 later").await;
    assert_eq!(after(&bench, TimeDelta::zero()).await, [(MailState::Queued, 1), (MailState::Sent, 1)]);
    *answer.lock().unwrap() = "250 ok";
    assert_eq!(after(&bench, TimeDelta::seconds(2)).await[0], (MailState::Sent, 2));
}

#[tokio::test]
async fn a_server_that_falls_silent_over_one_recipient_holds_up_nobody_else() {
    let (bench, _) = bench_whose_relay_says("").await;
    assert_eq!(after(&bench, TimeDelta::zero()).await, [(MailState::Queued, 1), (MailState::Sent, 1)]);
}

#[tokio::test]
async fn trying_ends_after_five_days() {
    let (bench, _) = bench_whose_relay_says("451 4.3.0 later").await;
    assert_eq!(after(&bench, TimeDelta::days(4)).await[0], (MailState::Queued, 1));
    assert_eq!(after(&bench, TimeDelta::days(1)).await[0], (MailState::Failed, 2));
}

#[tokio::test]
async fn a_bad_address_fails_with_the_servers_words() {
    let (bench, _) = bench_whose_relay_says("550 5.1.1 no such user").await;
    assert_eq!(after(&bench, TimeDelta::zero()).await, [(MailState::Failed, 1), (MailState::Sent, 1)]);
    assert!(bench.mail_to("left").await[0].last_error.as_ref().unwrap().contains("no such user"));
}

#[tokio::test]
async fn a_refusal_of_the_sender_holds_the_queue_and_fails_nobody() {
    let (bench, answer) = bench_whose_relay_says("550 5.4.5 Daily user sending quota exceeded").await;
    assert_eq!(after(&bench, TimeDelta::days(6)).await, [(MailState::Queued, 1), (MailState::Queued, 0)]);
    assert!(bench.app.outbox.hold().await.unwrap().unwrap().contains("quota"));
    *answer.lock().unwrap() = "250 ok";
    assert_eq!(after(&bench, TimeDelta::minutes(30)).await, [(MailState::Sent, 2), (MailState::Sent, 1)]);
    assert_eq!(bench.app.outbox.hold().await.unwrap(), None);
}

#[tokio::test]
async fn mail_over_the_providers_limits_waits_and_is_not_lost() {
    for (limit, wait) in
        [("mails_per_minute = 1", TimeDelta::minutes(1)), ("mails_per_day = 1", TimeDelta::days(1))]
    {
        let bench = Bench::new(limit, json!({})).await;
        assert_eq!(after(&bench, TimeDelta::zero()).await, [(MailState::Sent, 1), (MailState::Queued, 0)]);
        assert_eq!(after(&bench, wait - TimeDelta::seconds(1)).await[1], (MailState::Queued, 0));
        assert_eq!(after(&bench, TimeDelta::seconds(1)).await[1], (MailState::Sent, 1));
    }
}
