//! Taking connections, making each request a job, and dropping those that have gone quiet.

use std::{net::SocketAddr, pin::pin, time::Duration};

use axum::{Router, extract::ConnectInfo, http::Request, serve::Listener};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::watch,
    task::JoinSet,
};

use crate::jobs;

/// How long a connection may be idle, or take over a request's headers.
pub(super) const PATIENCE: Duration = Duration::from_secs(20);
/// How long a body may stand still, on its way in or out.
pub(super) const LONGEST_STALL: Duration = Duration::from_secs(60);

/// Once the sender of `stop` is dropped, it finishes the requests in hand.
pub(super) async fn serve(mut listener: TcpListener, router: Router, mut stop: watch::Receiver<()>) {
    let mut open = JoinSet::new();
    loop {
        tokio::select! {
            (stream, from) = Listener::accept(&mut listener) => {
                open.spawn(converse(stream, from, router.clone(), stop.clone()));
            }
            Some(_) = open.join_next() => {}
            _ = stop.changed() => break,
        }
    }
    drop(listener);
    while open.join_next().await.is_some() {}
}

async fn converse(stream: TcpStream, from: SocketAddr, router: Router, mut stop: watch::Receiver<()>) {
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&stream).set_tcp_user_timeout(Some(LONGEST_STALL));
    let router = TowerToHyperService::new(router);
    let answer = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(from));
        let (address, router) = (request.uri().clone(), router.clone());
        jobs::start(game_in(address.path()), async move { router.call(request).await })
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), answer));
    tokio::select! {
        _ = connection.as_mut() => return,
        _ = stop.changed() => connection.as_mut().graceful_shutdown(),
    }
    let _ = connection.await;
}

fn game_in(path: &str) -> Option<&str> {
    path.split('/').skip_while(|part| !["games", "calendar"].contains(part)).nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_and_the_api_of_a_game_share_its_lane() {
        for path in ["/games/k3", "/games/k3/forces/games", "/api/v1/games/k3/turns/2/close"] {
            assert_eq!(game_in(path), Some("k3"));
        }
        assert_eq!(["/", "/healthz", "/api/v1/games"].map(game_in), [None; 3]);
    }
}
