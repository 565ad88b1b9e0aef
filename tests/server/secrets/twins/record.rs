//! What a player was shown, byte for byte.

use std::collections::BTreeSet;

use regex::{Captures, Regex};
use sha2::{Digest, Sha256};

use crate::{harness::*, secrets::agent::Heard};

#[derive(Default)]
pub struct Record(Vec<(String, String)>);

/// A picture's bytes, in a form that is both compared and searched.
fn file(bytes: &[u8]) -> String {
    let letters: String =
        bytes.iter().filter(|byte| byte.is_ascii_alphabetic()).map(|&byte| char::from(byte)).collect();
    format!("{} {letters}", hex::encode(Sha256::digest(bytes)))
}

impl Record {
    pub fn answer(&mut self, asked: String, heard: &Heard) {
        let headers =
            heard.headers.iter().filter(|(name, _)| !["date", "x-request-id"].contains(&name.as_str()));
        let mut headers: Vec<String> = headers.map(|(name, value)| format!("{name}: {value:?}\n")).collect();
        headers.sort();
        let body = if heard.header("content-type").starts_with("image/") {
            file(&heard.bytes)
        } else {
            heard.text()
        };
        self.0.push((asked, format!("{}\n{}\n{body}", heard.status, headers.concat())));
    }

    pub fn mail(&mut self, mail: &Mail) {
        // The content type has a random boundary.
        let headers =
            mail.headers.iter().filter(|(name, _)| !["date", "content-type"].contains(&name.as_str()));
        let files: Vec<String> = mail.files.iter().map(|bytes| file(bytes)).collect();
        let whole = format!("{:#?}\n{}\n{}\n{files:#?}", headers.collect::<Vec<_>>(), mail.text, mail.html);
        self.0.push((format!("the mail {:?}", mail.subject), whole));
    }

    /// Blanks only what the server drew at random. An id that the dice made stays, since it could tell something.
    pub fn without_the_random(self, server: &Server, database: &Database) -> Vec<(String, String)> {
        let tables =
            ["games", "seats", "outbox", "notes", "pictures", "questions", "dispatches WHERE NOT made"];
        let random: BTreeSet<String> =
            tables.iter().flat_map(|rows| database.column(&format!("SELECT id FROM {rows}"))).collect();
        let token =
            Regex::new(r#"(/link/|name="nonce" value="|adjutant\+|adjutant%2B|reply-)[0-9a-f]+"#).unwrap();
        let id = Regex::new("[0-9a-f]{20,}").unwrap();
        let blank = |text: &str| {
            let text = token.replace_all(text, "$1*").replace(&server.url, "SITE");
            id.replace_all(&text, |found: &Captures<'_>| {
                if random.contains(&found[0]) { "ID" } else { &found[0] }.to_owned()
            })
            .into_owned()
        };
        self.0.iter().map(|(what, text)| (blank(what), blank(text))).collect()
    }
}
