//! Connections that go quiet.

use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

use crate::harness::*;

#[test]
fn idle_and_half_sent_connections_are_dropped() {
    let server = Server::start();
    let half_a_form = "POST /sign-in HTTP/1.1\r\nHost: a\r\nContent-Length: 900\r\n\r\nemail=";
    let cases = [
        ("", ""),
        ("GET /healthz HTTP/1.1\r\nHost: a", ""),
        ("GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n", "200 OK"),
        (half_a_form, "The request was cut short"),
    ];
    let open = |(sent, _): (&str, &str)| {
        let mut connection = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        connection.write_all(sent.as_bytes()).unwrap();
        connection.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        connection
    };
    for (mut connection, (sent, answer)) in cases.map(open).into_iter().zip(cases) {
        let mut heard = String::new();
        connection.read_to_string(&mut heard).unwrap_or_else(|_| panic!("still open after {sent:?}"));
        assert_has(&heard, answer);
    }
}
