//! `adjutant health`, so that a container needs no HTTP client for its health check.

use std::{
    io::{Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpStream},
    time::Duration,
};

use anyhow::{Context, ensure};

const PATIENCE: Duration = Duration::from_secs(5);

pub fn run(mut address: SocketAddr) -> anyhow::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let status = ask(address).with_context(|| format!("no server answers at {address}"))?;
    ensure!(
        status.ends_with(b" 200"),
        "the server at {address} is not well: {}",
        String::from_utf8_lossy(&status)
    );
    super::print("ok")
}

/// The start of the answer, up to its status code.
fn ask(address: SocketAddr) -> std::io::Result<[u8; 12]> {
    let mut stream = TcpStream::connect_timeout(&address, PATIENCE)?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    Ok(status)
}
