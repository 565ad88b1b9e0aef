//! An IMAP server that answers some commands as it is told to.

use std::{
    collections::BTreeMap,
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
    thread,
};

use chrono::{DateTime, Utc};

pub const NO: &str = "TAG NO [UNAVAILABLE] Server error, try again later\r\n";

type Filed = (DateTime<Utc>, String);

pub struct Imap {
    pub url: String,
    folders: Mutex<BTreeMap<String, Vec<Filed>>>,
    /// How a command starts, and all that is said to it. With nothing to say, the server hangs up.
    rule: Mutex<Option<(String, String)>>,
    misanswered: Mutex<usize>,
}

impl Imap {
    pub fn start() -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let imap = Arc::new(Self {
            url: format!("imap://post:secret@{}", listener.local_addr().unwrap()),
            folders: BTreeMap::from([("INBOX".to_owned(), Vec::new())]).into(),
            rule: None.into(),
            misanswered: 0.into(),
        });
        let serving = imap.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let imap = serving.clone();
                thread::spawn(move || imap.talk(&stream));
            }
        });
        imap
    }

    pub fn file(&self, folder: &str, raw: &str) {
        self.file_at(folder, raw, Utc::now());
    }

    pub fn file_at(&self, folder: &str, raw: &str, arrived: DateTime<Utc>) {
        self.folders.lock().unwrap().entry(folder.to_owned()).or_default().push((arrived, raw.to_owned()));
    }

    pub fn answer(&self, command: &str, with: &str) {
        *self.rule.lock().unwrap() = Some((command.to_owned(), with.to_owned()));
    }

    pub fn mend(&self) {
        *self.rule.lock().unwrap() = None;
    }

    pub fn misanswered(&self) -> usize {
        *self.misanswered.lock().unwrap()
    }

    fn talk(&self, mut stream: &TcpStream) -> io::Result<()> {
        stream.write_all(b"* OK ready\r\n")?;
        let mut open = String::new();
        for line in BufReader::new(stream).lines() {
            let line = line?;
            let (tag, command) = line.split_once(' ').unwrap();
            let rule = self.rule.lock().unwrap().clone().filter(|(start, _)| command.starts_with(start));
            *self.misanswered.lock().unwrap() += usize::from(rule.is_some());
            let answer = match rule {
                Some((_, answer)) if answer.is_empty() => break,
                Some((_, answer)) => answer.replace("TAG", tag),
                None => format!("{}{tag} OK done\r\n", self.data(command, &mut open)),
            };
            stream.write_all(answer.as_bytes())?;
        }
        Ok(())
    }

    fn data(&self, command: &str, open: &mut String) -> String {
        let folders = self.folders.lock().unwrap();
        match command.split(' ').collect::<Vec<_>>()[..] {
            ["LIST", ..] => folders.keys().map(|name| format!("* LIST () \"/\" \"{name}\"\r\n")).collect(),
            ["EXAMINE", name] => {
                *open = name.trim_matches('"').to_owned();
                "* OK [UIDVALIDITY 1] valid\r\n".to_owned()
            }
            ["UID", "SEARCH", ..] => {
                format!(
                    "* SEARCH{}\r\n",
                    (1..=folders[open].len()).map(|uid| format!(" {uid}")).collect::<String>()
                )
            }
            ["UID", "FETCH", uid, wanted, ..] => {
                let (arrived, raw) = &folders[open][uid.parse::<usize>().unwrap() - 1];
                let items = if wanted.starts_with("BODY") {
                    format!("BODY[] {{{}}}\r\n{raw}", raw.len())
                } else {
                    format!("RFC822.SIZE {} INTERNALDATE \"{}\"", raw.len(), arrived.format("%d-%b-%Y %T %z"))
                };
                format!("* {uid} FETCH (UID {uid} {items})\r\n")
            }
            _ => String::new(),
        }
    }
}
