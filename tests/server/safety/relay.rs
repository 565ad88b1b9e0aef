//! An SMTP server that can be caught in the middle of a mail, as a real one cannot.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use crate::harness::*;

#[derive(Default)]
pub struct Relay {
    taken: Mutex<Vec<Mail>>,
    /// How many senders are connected.
    pub callers: AtomicUsize,
    /// While it is set, a sender is not told that his mail was taken.
    pub is_slow: AtomicBool,
}

impl Relay {
    /// Also gives an installation that sends through it.
    pub fn start() -> (Arc<Self>, Installation) {
        let (listener, relay) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Self>::default());
        let (url, serving) = (format!("smtp://{}", listener.local_addr().unwrap()), relay.clone());
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let relay = serving.clone();
                thread::spawn(move || {
                    relay.callers.fetch_add(1, SeqCst);
                    let _ = relay.talk(&stream);
                    relay.callers.fetch_sub(1, SeqCst);
                });
            }
        });
        (relay, Installation::new().set("ADJUTANT_SMTP_URL", &url))
    }

    pub fn has(&self, is_it: impl Fn(&Mail) -> bool) -> bool {
        self.taken.lock().unwrap().iter().rev().any(is_it)
    }

    fn talk(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(b"220 ready\r\n")?;
        let mut mail: Option<String> = None;
        for line in BufReader::new(stream).lines() {
            match (line?.as_str(), &mut mail) {
                ("DATA", None) => {
                    mail = Some(String::new());
                    stream.write_all(b"354 go on\r\n")?;
                }
                (".", Some(_)) => {
                    self.taken.lock().unwrap().extend(mail.take().map(|raw| Mail::parse(raw.as_bytes())));
                    wait_for("leave to answer", || (!self.is_slow.load(SeqCst)).then_some(()));
                    stream.write_all(b"250 taken\r\n")?;
                }
                (line, Some(mail)) => mail.extend([line.strip_prefix('.').unwrap_or(line), "\r\n"]),
                (_, None) => stream.write_all(b"250 ok\r\n")?,
            }
        }
        Ok(())
    }
}

impl Mailbox for Relay {
    fn all_mail(&self) -> Vec<Mail> {
        self.taken.lock().unwrap().clone()
    }
}
