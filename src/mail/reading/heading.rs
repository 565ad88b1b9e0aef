//! The lines that head a dispatch: "Sent", "To:" and "From:", and plain words for how it is to go.

use std::sync::LazyLock;

use adjutant_rules::state::dispatch::Kind;
use regex::Regex;

use super::{pattern, times::TimeOfDay};

const HELP: &str = include_str!("../../../templates/mail/help.txt");

/// A dispatch as it was typed, with its names not yet looked up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typed {
    pub sent: Option<String>,
    pub to: Option<String>,
    pub from: Option<String>,
    pub text: String,
    pub kind: Kind,
    pub couriers: Option<u32>,
    pub receipt: bool,
    pub in_person: bool,
    /// It confirms the order that the addressee queried.
    pub confirms: bool,
    /// It is the free answer that a receipt carries.
    pub answers: bool,
    /// Its heading as typed, if that comes straight after the text of another dispatch.
    pub runs_on: Option<String>,
}

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:\d{1,2}[.)] *)?[*_]*(?:(sent|to|from)[*_]*\s*[:;][*_]*|(sent)[*_]*(?:\s+at)?(?:\s+|$))\s*(.*)$",
    )
});
/// A header only in the company of others: "To Gen. McCook", "Sent 0540 by courier".
static NEARLY_A_HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(sent|time|to|from):?\s+(.{1,50})$"));
static BARE_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:[\d\s:.,/@]|a\.?m|p\.?m|n|noon|midnight|h|hrs|hours|st|th|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)*$",
    )
});
static NEXT_HEADER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"[\s/;,|]+((?i:to|from|sent)\s*:)|\B((?:To|From):)"));
static LABELLED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(cc|subject|message|order)\s*:\s*(.+)$"));
static BETWEEN_OPTIONS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[,;]| [-–—] | and |[()]"));
static COURIERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:couriers? (\w+)|(?:by )?(\w+) couriers?)$"));

/// The label and value of a "Sent", "To:" or "From:" line. "Sent two regiments" is not one.
pub(super) fn header(line: &str) -> Option<(String, String)> {
    let parts = HEADER.captures(line.trim())?;
    let value = parts[3].trim_matches(['*', ' ']).to_owned();
    match parts.get(1) {
        Some(label) => Some((label.as_str().to_lowercase(), value)),
        None => BARE_TIME.is_match(&value).then(|| ("sent".to_owned(), value)),
    }
}

pub(super) fn is_options(line: &str) -> bool {
    Typed::default().take_options(line)
}

/// Headers that share a line, each on a line of its own.
pub(super) fn set_apart(line: &str) -> String {
    let first = NEXT_HEADER.split(line).next().unwrap_or_default();
    if header(first).is_some() {
        NEXT_HEADER.replace_all(line, "\n$1$2").into_owned()
    } else {
        line.to_owned()
    }
}

/// Lower-case words alone, so that "Receipt: yes." and "(receipt yes)" are alike.
pub(super) fn plain(line: &str) -> String {
    let lower = line.to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Typed {
    pub fn time(&self) -> Option<TimeOfDay> {
        TimeOfDay::find(self.sent.as_deref()?)
    }

    /// The heading at the start of these lines, and how many of them it takes.
    pub(super) fn heading(lines: &[&str], may_start_with_options: bool) -> Option<(Self, usize)> {
        let (mut typed, mut taken, mut has_colons) = (Self::default(), 0, true);
        for (place, line) in
            lines.iter().enumerate().take(24).filter(|&(place, line)| place == 0 || !line.is_empty())
        {
            let follows_on = place == taken;
            let nearly = || {
                typed
                    .nearly_a_header(line, has_colons)
                    .filter(|_| follows_on)
                    .inspect(|(label, _)| has_colons &= label != "to")
            };
            match header(line).or_else(nearly) {
                Some((label, value)) if typed.slot(&label).is_none() && (follows_on || typed.is_begun()) => {
                    *typed.slot(&label) = Some(value)
                }
                None if (typed.is_begun() || may_start_with_options && place == 0)
                    && typed.take_options(line) => {}
                None if typed.to.is_some() && typed.take_labelled(line) => {}
                _ => break,
            }
            taken = place + 1;
        }
        let is_heading = if typed.to.is_some() {
            has_colons || typed.sent.is_some()
        } else {
            typed.sent.is_some() && typed.from.is_some()
        };
        is_heading.then_some((typed, taken))
    }

    fn is_begun(&self) -> bool {
        self.sent.is_some() || self.to.is_some() || self.from.is_some()
    }

    /// "From the ford, march north" is text, unless the "To" above it had no colon either.
    fn nearly_a_header(&self, line: &str, has_colons: bool) -> Option<(String, String)> {
        let parts = NEARLY_A_HEADER.captures(line)?;
        let (label, value) = (parts[1].to_lowercase().replace("time", "sent"), parts[2].to_owned());
        let fits = match label.as_str() {
            "sent" => {
                !self.is_begun()
                    && value.starts_with(|c: char| c.is_ascii_digit())
                    && TimeOfDay::find(&value).is_some()
            }
            "to" => self.sent.is_some(),
            _ => !has_colons,
        };
        fits.then_some((label, value))
    }

    fn slot(&mut self, label: &str) -> &mut Option<String> {
        match label {
            "sent" => &mut self.sent,
            "to" => &mut self.to,
            _ => &mut self.from,
        }
    }

    /// "Cc: McCook" adds an addressee, and "Message: words" gives the kind and begins the text.
    fn take_labelled(&mut self, line: &str) -> bool {
        let Some(parts) = LABELLED.captures(line).filter(|_| self.text.is_empty()) else { return false };
        match parts[1].to_lowercase().as_str() {
            "cc" => self.to = self.to.take().map(|to| format!("{to}; {}", &parts[2])),
            "subject" => self.text = line.to_owned(),
            kind => {
                self.take_option(kind);
                self.text = parts[2].to_owned();
            }
        }
        true
    }

    /// Takes a line such as "Message, 2 couriers", but only if all of it is such words.
    fn take_options(&mut self, line: &str) -> bool {
        if line.starts_with('>') {
            return false;
        }
        // He may copy an option from the help, with its explanation.
        let explained = line.find(" (").filter(|&at| line.ends_with(')') && HELP.contains(&line[at..]));
        let bare = explained.map_or(line, |at| &line[..at]);
        let options: Vec<String> =
            BETWEEN_OPTIONS.split(bare).map(plain).filter(|option| !option.is_empty()).collect();
        if !self.text.is_empty() || options.is_empty() {
            return false;
        }
        let mut with = self.clone();
        let is_options = options.iter().all(|option| with.take_option(option));
        if is_options {
            *self = with;
        }
        is_options
    }

    fn take_option(&mut self, option: &str) -> bool {
        let option = option.trim_start_matches("type ").trim_start_matches("kind ");
        let (option, is_on) = option
            .strip_suffix(" no")
            .map_or((option.trim_end_matches(" yes"), true), |option| (option, false));
        match option {
            "order" => self.kind = Kind::Order,
            "message" => self.kind = Kind::Message,
            "receipt" | "return receipt" | "receipt requested" | "receipt please" | "ask for a receipt" => {
                self.receipt = is_on
            }
            "in person" | "ipvm" => self.in_person = is_on,
            "confirm" | "confirms" => self.confirms = is_on,
            "answer" | "free answer" => (self.answers, self.kind) = (is_on, Kind::Message),
            _ => {
                let Some(count) = COURIERS.captures(option).and_then(|count| count.get(1).or(count.get(2)))
                else {
                    return false;
                };
                let spelt = ["no", "one", "two", "three", "four", "five"]
                    .iter()
                    .position(|word| *word == count.as_str());
                let Some(count) = spelt.map(|count| count as u32).or(count.as_str().parse().ok()) else {
                    return false;
                };
                self.couriers = Some(count);
            }
        }
        true
    }
}
