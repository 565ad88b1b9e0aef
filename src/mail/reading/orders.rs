//! What a player's own words ask for, and what of his mail is not acted on.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;

use super::{
    commands::{self, STEPS},
    courtesy,
    fates::{self, Fate},
    pattern, prose,
    quoting::Line,
};
pub use super::{conduct::Conduct, heading::Typed};

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Dispatch(Typed),
    /// This turn's dispatches to the force so named.
    Withdraw(String),
    /// Each stop as typed; none to stay where he is.
    Route(Vec<String>),
    /// His command is to follow him on his route.
    Lead,
    /// Plain steps for an order that stands: the one to the force so named, or else his only one.
    Steps {
        to: Option<String>,
        steps: String,
    },
    Conduct(Conduct),
    Question(String),
    Done,
    Help,
}

/// Something that he sent and that is not acted on. He is told of each, and `Done` does not count beside any.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "text", rename_all = "snake_case")]
pub enum Unread {
    /// They belong to no request.
    Words(String),
    InQuotation(String),
    /// A command or an option that stands in the text of a dispatch, and is carried as part of it.
    InDispatch(String),
    /// By its name, or else its type.
    Attachment(String),
    /// By its name, if it has one.
    Picture(String),
    /// S/MIME has packed the words in with their signature.
    Signed,
    Encrypted,
    /// All that lies beyond the reader's limits.
    Rest,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub requests: Vec<Request>,
    /// The courtesies before the first request.
    pub greeting: Vec<String>,
    /// Those after it.
    pub signature: Vec<String>,
    pub struck: String,
    pub unread: Vec<Unread>,
}

impl Typed {
    /// The text before a "Steps:" line, and the steps from there on.
    pub fn text_and_steps(&self) -> (&str, &str) {
        let line =
            STEPS.captures(&self.text).and_then(|line| Some((line.get(0)?.start(), line.get(2)?.start())));
        line.map_or((&self.text, ""), |(end, start)| (self.text[..end].trim(), self.text[start..].trim()))
    }

    /// Each line such as "To Gen. Wood" or "To Wood: attack" that begins a paragraph, with what may be its name.
    pub fn loose_addresses(&self) -> impl Iterator<Item = (&str, &str)> {
        static ADDRESS: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?i)^to +([^:;,–—]{1,50}?) *(?:[:;–—].*| - .*|,)?$"));
        self.text.split("\n\n").filter_map(|paragraph| {
            let line = paragraph.lines().next()?;
            Some((line, ADDRESS.captures(line)?.get(1)?.as_str()))
        })
    }
}

impl Reading {
    pub(super) fn of(lines: &[Line]) -> Self {
        let mut reading = Self::default();
        for (line, fate) in fates::of(lines) {
            match (fate, reading.requests.last_mut()) {
                (Fate::Opens(request), _) => reading.requests.push(request),
                (
                    Fate::Continues,
                    Some(
                        Request::Dispatch(Typed { text, .. })
                        | Request::Question(text)
                        | Request::Steps { steps: text, .. },
                    ),
                ) => text.extend(["\n", line]),
                (Fate::Continues, Some(Request::Route(stops))) => stops.extend(commands::stops(line)),
                (Fate::Continues | Fate::Unread, _) => reading.hand_back(line),
                (Fate::Courtesy, None) => reading.greeting.push(line.to_owned()),
                (Fate::Courtesy, Some(_)) => reading.signature.push(line.to_owned()),
                (Fate::Heading | Fate::Layout | Fate::Quotation, _) => {}
            }
        }
        reading.tidy();
        reading
    }

    pub fn hand_back(&mut self, line: &str) {
        match self.unread.last_mut() {
            Some(Unread::Words(words)) => words.extend(["\n", line]),
            _ => self.unread.push(Unread::Words(line.to_owned())),
        }
    }

    pub(super) fn append(&mut self, mut other: Self) {
        self.requests.append(&mut other.requests);
        self.greeting.append(&mut other.greeting);
        self.signature.append(&mut other.signature);
        self.unread.append(&mut other.unread);
    }

    /// "My orders are attached" is a courtesy only if they are.
    pub(super) fn check_announcements(&mut self, has_attached_text: bool) {
        let has_orders = self.requests.iter().any(|request| *request != Request::Done);
        let is_unmet = |line: &mut String| {
            courtesy::announces_orders(line)
                && (!has_orders || courtesy::announces_attachment(line) && !has_attached_text)
        };
        let unmet: Vec<String> =
            self.greeting.extract_if(.., is_unmet).chain(self.signature.extract_if(.., is_unmet)).collect();
        unmet.iter().for_each(|line| self.hand_back(line));
    }

    fn tidy(&mut self) {
        static BLANK_LINES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n{3,}"));
        let tidy = |text: &mut String| *text = BLANK_LINES.replace_all(text.trim(), "\n\n").into_owned();
        self.requests.retain_mut(|request| match request {
            Request::Dispatch(typed) => {
                tidy(&mut typed.text);
                let later = typed.text.split("\n\n").skip(1);
                let misplaced = later.filter(|paragraph| paragraph.lines().all(commands::is_misplaced));
                self.unread.extend(misplaced.map(|paragraph| Unread::InDispatch(paragraph.to_owned())));
                for slot in [&mut typed.sent, &mut typed.to, &mut typed.from] {
                    slot.take_if(|value| value.is_empty());
                }
                // Only the time is taken from that line.
                let after_the_time = typed.sent.clone().filter(|sent| prose::sounds_like_an_order(sent));
                self.unread.extend(after_the_time.map(Unread::Words));
                typed.to.is_some() || !typed.text.is_empty()
            }
            Request::Question(text) | Request::Steps { steps: text, .. } => {
                tidy(text);
                true
            }
            _ => true,
        });
    }
}
