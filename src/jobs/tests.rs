use std::sync::mpsc;

use futures_util::{FutureExt, future::join_all};
use tokio::sync::oneshot;

use super::*;

/// Fills a game's lane with jobs that keep their threads until the senders are dropped.
async fn jam(game: &str) -> Vec<mpsc::Sender<()>> {
    let mut holds = Vec::new();
    for _ in 0..*lane::THREADS {
        let ((hold, held), (began, has_begun)) = (mpsc::channel(), oneshot::channel());
        start(Some(game), async move { began.send(()).is_ok() && held.recv().is_ok() }).detach();
        has_begun.await.unwrap();
        holds.push(hold);
    }
    holds
}

#[tokio::test]
async fn a_busy_game_waits_for_itself_and_holds_up_no_other() {
    let holds = jam("busy").await;
    let own = start(Some("busy"), async { 1 });
    assert_eq!(start(Some("neighbour"), async { 2 }).await, 2);
    assert_eq!(start(None, async { 3 }).await, 3);
    assert!(!own.is_finished());
    drop(holds);
    assert_eq!(own.await, 1);
}

#[tokio::test]
async fn whoever_is_given_the_write_lock_goes_ahead_of_his_busy_game() {
    let ((grant, granted), (asked, has_asked)) = (oneshot::channel(), oneshot::channel());
    let writer = start(Some("writing"), async move {
        let _claim = WriteClaim::make();
        asked.send(()).unwrap();
        granted.await.unwrap();
        start_beside(async { is_writing() }).await
    });
    has_asked.await.unwrap();
    let _holds = jam("writing").await;
    grant.send(()).unwrap();
    assert!(writer.await);
}

#[tokio::test]
async fn a_game_has_only_its_share_of_readers_and_a_job_never_waits_for_its_own() {
    // The shares outlive their jobs here, and a lane lasts only while it is in use.
    let _lane = LANES.of("reading");
    let twice = || start(Some("reading"), async { (ReadShare::take().await, ReadShare::take().await) });
    let mut shares = join_all((0..lane::READERS).map(|_| twice())).await;
    let has_one = |game| start(Some(game), async { ReadShare::take().now_or_never().is_some() });
    assert!(!has_one("reading").await);
    assert!(has_one("another").await);
    shares.pop();
    assert!(has_one("reading").await);
}

#[tokio::test]
async fn work_that_is_seen_through_outlives_its_caller_and_its_panic_frees_the_lane() {
    let ((go, may_go), (done, is_done)) = (oneshot::channel(), oneshot::channel());
    assert_eq!(see_through(async move { done.send(may_go.await.unwrap()).is_ok() }).now_or_never(), None);
    go.send(7).unwrap();
    assert_eq!(is_done.await, Ok(7));

    for _ in 0..=*lane::THREADS {
        assert_eq!(start(Some("failing"), see_through(async { panic!("on purpose") })).await, None::<()>);
    }
}
