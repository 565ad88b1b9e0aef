//! SIGTERM finishes the work in hand.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    sync::atomic::Ordering::SeqCst,
};

use super::{database, relay::Relay};
use crate::harness::*;

fn begin_to_stop(server: &Server) {
    server.process.terminate();
    let address = server.url.trim_start_matches("http://");
    wait_for("the port to close", || TcpStream::connect(address).err());
}

#[test]
fn an_order_on_its_way_in_is_still_taken() {
    let server = Server::start();
    let (game, token) = (server.game(&skirmish()), server.run(&["token", &address("palmer")]).ok());
    let body = order(1, "palmer", "cruft", "Advance.").to_string();
    let mut stream = BufReader::new(TcpStream::connect(server.url.trim_start_matches("http://")).unwrap());
    let head = format!(
        "POST /api/v1{}/dispatches HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {}\r\nExpect: 100-continue\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n",
        game.path(),
        token.trim(),
        body.len()
    );
    stream.get_mut().write_all(head.as_bytes()).unwrap();
    let mut answer = String::new();
    stream.read_line(&mut answer).unwrap();
    assert_has(&answer, "100 Continue");

    begin_to_stop(&server);
    stream.get_mut().write_all(body.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert_has(&answer, "201 Created");
    server.process.finish().ok();
    assert!(!server.installation.data().join("adjutant.db-wal").exists());
    let server = server.installation.serve(&[]);
    assert_eq!(each(&Game::find(&server.admin(), &game.id).file(), "text"), ["Advance."]);
}

#[test]
fn a_mail_on_its_way_out_is_seen_through_and_not_sent_again() {
    let (relay, installation) = Relay::start();
    relay.is_slow.store(true, SeqCst);
    let server = installation.serve(&[]);
    server.game(&skirmish());
    wait_for("a mail", || relay.all_mail().pop());

    begin_to_stop(&server);
    relay.is_slow.store(false, SeqCst);
    server.process.finish().ok();
    assert_eq!(database(&server.installation).count("outbox WHERE state = 'sent'"), relay.all_mail().len());
    let _server = server.installation.serve(&[]);
    for player in ["palmer", "hazen", "bragg"] {
        relay.await_mail(player, "invitation");
    }
    assert_eq!(relay.all_mail().len(), 3);
}
