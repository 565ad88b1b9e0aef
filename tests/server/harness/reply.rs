//! A reply, as a player's mail program would write it.

use std::sync::atomic::{AtomicU32, Ordering};

use super::Mail;

#[derive(Clone)]
pub struct Reply {
    pub id: String,
    pub from: String,
    pub to: String,
    pub subject: String,
    /// Further header lines, each with its line break.
    pub headers: &'static str,
    pub media_type: &'static str,
    pub body: String,
}

impl Mail {
    /// The words above, and all of this mail quoted below.
    pub fn reply(&self, words: &str) -> Reply {
        static WRITTEN: AtomicU32 = AtomicU32::new(0);
        let reply_to = self.header("reply-to").expect("a Reply-To");
        let quoted: String = self.text.lines().map(|line| format!("> {line}\n")).collect();
        Reply {
            id: format!("reply-{}@example.test", WRITTEN.fetch_add(1, Ordering::Relaxed)),
            from: self.recipients[0].clone(),
            to: reply_to.rsplit('<').next().unwrap().trim_end_matches('>').to_owned(),
            subject: format!("Re: {}", self.subject),
            headers: "",
            media_type: "text/plain",
            body: format!("{words}\n\nOn Monday, Adjutant wrote:\n{quoted}"),
        }
    }

    /// The blank order at its foot, filled in.
    pub fn order(&self, to: &str, text: &str) -> String {
        let blank = &self.text[self.text.rfind("\nSent ").expect("a blank order") + 1..];
        let line =
            |line: &str| if line.trim() == "To:" { format!("To: {to}\n") } else { format!("{line}\n") };
        format!("{}\n{text}\n\n", blank.trim_end().lines().map(line).collect::<String>())
    }
}

impl Reply {
    pub fn raw(&self) -> String {
        let Self { id, from, to, subject, headers, media_type, body } = self;
        format!(
            "From: <{from}>\nTo: <{to}>\nSubject: {subject}\nMessage-ID: <{id}>\n{headers}MIME-Version: 1.0\n\
             Content-Type: {media_type}; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{body}\n"
        )
        .replace('\n', "\r\n")
    }
}
