//! A mail from outside, read into what its writer asks. Nothing here knows any game.
//!
//! `parts` sorts the mail into texts and other things. `quoting` takes the quotation out of each text, and
//! `fates` gives every line that is left exactly one fate, from which `orders` makes the `Reading`.

mod answered;
mod armour;
mod attribution;
mod body;
mod bounces;
mod bounds;
mod commands;
mod conduct;
mod courtesy;
mod fates;
mod gathering;
mod heading;
mod html;
mod inserted;
mod lead_in;
mod line;
mod machine;
pub mod orders;
mod parts;
mod passed_on;
mod pictures;
mod prose;
mod quoting;
pub mod times;
mod wrapping;
mod written;

use std::{collections::BTreeSet, sync::LazyLock};

use adjutant_rules::model::text;
pub use answered::Answered;
use body::Text;
use chrono::{DateTime, Utc};
pub use inserted::Inserted;
pub use machine::Machine;
use mail_parser::{Message, MessageParser, MessagePart};
use regex::Regex;
pub use written::Written;

use self::{orders::Unread, quoting::Writer};

/// Far more than anybody writes, and little enough to read quickly.
const MOST_TEXT_BYTES: usize = 2 * 1024 * 1024;
const MOST_CANDIDATES: usize = 200;

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the reader's patterns are fixed and tested")
}

/// The shape of a reply token, and of the id in a Message-ID.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?-u:\b)[0-9a-f]{20}(?-u:\b)"));

#[derive(Debug, Default)]
pub struct Inbound {
    pub from: String,
    pub subject: String,
    pub message_id: Option<String>,
    /// By its writer's own clock.
    pub dated: Option<DateTime<Utc>>,
    /// What may be a reply token: from the addresses that it went to, or from its subject.
    pub tokens: Vec<String>,
    /// Set if a machine surely wrote it.
    pub machine: Option<Machine>,
    /// It bears a mark that both people's and machines' mail can bear, and nothing in it shows which wrote it.
    pub may_be_automatic: bool,
    /// In a machine's mail, what may be the id or token of the mail that it is about.
    pub mentions: Vec<String>,
    pub written: Written,
}

impl Inbound {
    pub fn read(whole: &[u8]) -> Self {
        let whole = whole.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(whole);
        let raw = bounds::readable(whole);
        let Some(message) = MessageParser::new().parse(raw) else { return Self::default() };
        let sender = message.from().and_then(|from| from.first());
        let from = sender.and_then(|from| from.address()).unwrap_or_default().trim().to_lowercase();
        let writer = Writer { address: &from, name: sender.and_then(|from| from.name()).unwrap_or_default() };
        let subject = text::one_line(message.subject().unwrap_or_default());

        const RECIPIENTS: [&str; 6] =
            ["to", "cc", "delivered-to", "x-original-to", "envelope-to", "x-envelope-to"];
        let recipients =
            message.headers_raw().filter(|(name, _)| RECIPIENTS.contains(&name.to_lowercase().as_str()));
        let mut written = Written::in_parts(parts::sort(&message), writer);
        if raw.len() < whole.len() {
            written.asked.unread.push(Unread::Rest);
        }
        let machine = machine::recognise(&message, &written);
        Self {
            tokens: candidates(recipients.map(|(_, value)| value).chain([subject.as_str()])),
            mentions: if machine.is_some() { mentions(&message, raw) } else { Vec::new() },
            message_id: message
                .message_id()
                .filter(|id| id.len() <= 250 && id.chars().all(|c| c.is_ascii_graphic()))
                .map(str::to_owned),
            dated: message
                .date()
                .filter(|date| date.is_valid())
                .and_then(|date| DateTime::from_timestamp(date.to_timestamp(), 0)),
            may_be_automatic: machine::is_in_doubt(&message, &written),
            written,
            machine,
            from,
            subject,
        }
    }

    /// A whole mail with its headers, or only the words of one, as a moderator may paste either.
    pub fn read_loosely(bytes: &[u8]) -> Self {
        static HEADER: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r"(?im)^(?:content-type|mime-version|message-id|received|return-path):|^from:.*@")
        });
        let typed = crate::scenario::decode(bytes);
        let top = typed.split("\n\n").next().unwrap_or_default();
        let starts_with_a_header = top.starts_with("From ")
            || top.split_once(':').is_some_and(|(name, _)| !name.contains(char::is_whitespace));
        if starts_with_a_header && HEADER.is_match(top) {
            // UTF-16, or an old Mac's line ends, come from an editor and would defeat the mail parser.
            let is_from_an_editor = bytes.iter().take(8).any(|&byte| byte == 0) || !bytes.contains(&b'\n');
            return Self::read(if is_from_an_editor { typed.as_bytes() } else { bytes });
        }
        let body = if typed.trim_start().starts_with('<') { html::read(&typed) } else { Text::plain(typed) };
        let parts = parts::Parts { body, ..Default::default() };
        Self { written: Written::in_parts(parts, Writer::default()), ..Self::default() }
    }
}

fn candidates<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let found = texts.flat_map(|text| TOKEN.find_iter(text)).map(|token| token.as_str().to_lowercase());
    found.filter(|token| seen.insert(token.clone())).take(MOST_CANDIDATES).collect()
}

/// The returned mail may be attached, quoted or encoded, so both the raw and the decoded text are searched.
fn mentions(message: &Message<'_>, raw: &[u8]) -> Vec<String> {
    let parts = message.parts.iter().map(MessagePart::contents).chain([raw]);
    let texts: Vec<_> =
        parts.map(|bytes| String::from_utf8_lossy(&bytes[..bytes.len().min(MOST_TEXT_BYTES)])).collect();
    candidates(texts.iter().map(AsRef::as_ref))
}

#[cfg(test)]
mod tests;
