//! Gathering judged lines into requests.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    commands, courtesy,
    fates::{self, Fate},
    heading::Typed,
    line::Line,
    orders::{Reading, Request, Unread},
    pattern, prose,
};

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
