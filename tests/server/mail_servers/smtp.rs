//! An SMTP server that refuses what it is told to.

use std::{
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use crate::harness::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Recipient,
    /// After the final dot.
    Text,
}

/// Given the recipient, it may give a refusal.
type Rule = Box<dyn Fn(&str) -> Option<String> + Send>;

pub struct Smtp {
    pub url: String,
    rule: Mutex<Option<(Step, Rule)>>,
    taken: Mutex<Vec<String>>,
    refused: Mutex<usize>,
}

impl Smtp {
    pub fn start() -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("smtp://{}", listener.local_addr().unwrap());
        let smtp = Arc::new(Self { url, rule: None.into(), taken: Mutex::default(), refused: 0.into() });
        let serving = smtp.clone();
        thread::spawn(move || listener.incoming().flatten().for_each(|stream| drop(serving.talk(&stream))));
        smtp
    }

    pub fn refuse(&self, step: Step, rule: impl Fn(&str) -> Option<String> + Send + 'static) {
        *self.rule.lock().unwrap() = Some((step, Box::new(rule)));
    }

    pub fn mend(&self) {
        *self.rule.lock().unwrap() = None;
    }

    pub fn await_refusals(&self, count: usize) {
        wait_for("refusals", || (*self.refused.lock().unwrap() >= count).then_some(()));
    }

    pub fn raw_mail(&self) -> Vec<String> {
        self.taken.lock().unwrap().clone()
    }

    fn refusal(&self, at: Step, to: &str) -> Option<String> {
        let refusal = self.rule.lock().unwrap().as_ref().filter(|(step, _)| *step == at)?.1(to)?;
        *self.refused.lock().unwrap() += 1;
        Some(refusal)
    }

    fn talk(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(b"220 ready\r\n")?;
        let (mut lines, mut to) = (BufReader::new(stream).lines().map_while(Result::ok), String::new());
        while let Some(line) = lines.next() {
            let mut refusal = None;
            if let Some(named) = line.strip_prefix("RCPT TO:") {
                to = named.trim_matches(['<', '>']).to_owned();
                refusal = self.refusal(Step::Recipient, &to);
            } else if line == "DATA" {
                stream.write_all(b"354 go on\r\n")?;
                let text = lines.by_ref().take_while(|line| line != ".");
                let raw: String =
                    text.map(|line| format!("{}\r\n", line.strip_prefix('.').unwrap_or(&line))).collect();
                refusal = self.refusal(Step::Text, &to);
                self.taken.lock().unwrap().extend(refusal.is_none().then_some(raw));
            }
            stream.write_all(format!("{}\r\n", refusal.as_deref().unwrap_or("250 ok")).as_bytes())?;
        }
        Ok(())
    }
}

impl Mailbox for Smtp {
    fn all_mail(&self) -> Vec<Mail> {
        self.raw_mail().iter().map(|raw| Mail::parse(raw.as_bytes())).collect()
    }
}
