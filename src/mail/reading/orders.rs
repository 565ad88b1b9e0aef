//! What a player's own words ask for: dispatches under "Sent / To: / From:", and a few plain commands.

use std::sync::LazyLock;

use regex::Regex;

use super::{pattern, times::TimeOfDay};
use crate::game::dispatch::Kind;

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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Dispatch(Typed),
    /// This turn's dispatches to the force so named.
    Withdraw(String),
    /// Each stop as typed; none to stay where he is.
    Route(Vec<String>),
    Question(String),
    Done,
    Help,
}

#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    pub requests: Vec<Request>,
    /// Words that are no part of any request, such as a greeting.
    pub loose: String,
}

static HEADER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^[*_]*(?:(sent|to|from)[*_]*\s*:[*_]*|(sent)[*_]*(?:\s+at)?(?:\s+|$))\s*(.*)$")
});
static BARE_TIME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:[\d\s:.,/]|a\.?m|p\.?m|n|noon|midnight|h|hrs|hours|st|th|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)*$",
    )
});
static NEXT_HEADER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[\s/;,|]+((?:to|from|sent)\s*:)"));
static COURIERS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:couriers? (\w+)|(?:by )?(\w+) couriers?)$"));
static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-–—_=*~#─+]\s*){2,}$|^[—–]$"));
static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:--|sent (?:from|via|with|using) (?:my |the all new )?.{0,20}(?:phone|ipad|mail|outlook|android|tablet|galaxy|aol|device|mobile).{0,40}|get outlook for .*)$",
    )
});
static SIGN_OFF: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\n\s*\n(?:many |best |kind |warm )?(?:thanks|thank you|regards|best|wishes|cheers|sincerely)(?:[,.!]? *(?:\n+.{0,40}){0,3}|, .{1,20})$",
    )
});
static WITHDRAW: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:withdraw|cancel)(?:\s*:|\s+(?:my |the )?(?:dispatch|order|message)(?:e?s)? (?:to|for)\s*:?)\s*(.+?)\.?$",
    )
});
static ROUTE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(my )?route\s*:\s*(.*?)\.?$"));
static HEX: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?:hex\s*)?\(?\b([0-9]+)\s*,\s*([0-9]+)\b\)?"));
static BETWEEN_STOPS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)[;,]|->|→|\bthen\b"));
static QUESTION: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^question\s*:\s*(.*)$"));

/// The label and value of a "Sent", "To:" or "From:" line. "Sent two regiments" is not one.
fn header(line: &str) -> Option<(String, String)> {
    let parts = HEADER.captures(line.trim())?;
    let value = parts[3].trim_matches(['*', ' ']).to_owned();
    match parts.get(1) {
        Some(label) => Some((label.as_str().to_lowercase(), value)),
        None => BARE_TIME.is_match(&value).then(|| ("sent".to_owned(), value)),
    }
}

pub(super) fn is_header(line: &str) -> bool {
    header(line).is_some()
}

/// Lower-case words alone, so that "Receipt: yes." and "(receipt yes)" are alike.
fn plain(line: &str) -> String {
    let lower = line.to_lowercase();
    lower.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

impl Typed {
    pub fn time(&self) -> Option<TimeOfDay> {
        TimeOfDay::find(self.sent.as_deref()?)
    }

    fn slot(&mut self, label: &str) -> &mut Option<String> {
        match label {
            "sent" => &mut self.sent,
            "to" => &mut self.to,
            _ => &mut self.from,
        }
    }

    /// Takes a line such as "Message, 2 couriers", but only if all of it is such words.
    fn take_options(&mut self, line: &str) -> bool {
        let mut with = self.clone();
        let is_options = line.split([',', ';']).all(|option| with.take_option(&plain(option)));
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

/// The header block at the start of these lines, and how many lines it takes.
fn heading(lines: &[&str]) -> Option<(Typed, usize)> {
    header(lines[0])?;
    let (mut typed, mut taken) = (Typed::default(), 0);
    for (place, line) in lines.iter().enumerate().take(24).filter(|(_, line)| !line.is_empty()) {
        match header(line) {
            Some((label, value)) if typed.slot(&label).is_none() => *typed.slot(&label) = Some(value),
            None if typed.take_options(line) => {}
            _ => break,
        }
        taken = place + 1;
    }
    (typed.to.is_some() || typed.sent.is_some() && typed.from.is_some()).then_some((typed, taken))
}

fn stops(typed: &str) -> Vec<String> {
    if ["none", "stay", "cancel", ""].contains(&plain(typed).as_str()) {
        return Vec::new();
    }
    let hexes_apart = HEX.replace_all(typed, ";$1 $2;");
    BETWEEN_STOPS
        .split(&hexes_apart)
        .map(str::trim)
        .filter(|stop| !stop.is_empty())
        .map(str::to_owned)
        .collect()
}

/// Inside a dispatch, most of these words could be part of an order, so few count there.
fn command(line: &str, is_in_text: bool, is_last: bool) -> Option<Request> {
    match plain(line).as_str() {
        "done" | "i am done" | "i m done" if is_last || !is_in_text => return Some(Request::Done),
        "no orders" | "no order" | "no new orders" | "no orders this turn" if !is_in_text => {
            return Some(Request::Done);
        }
        "help" if !is_in_text => return Some(Request::Help),
        _ => {}
    }
    if let Some(route) =
        ROUTE.captures(line).filter(|route| !is_in_text || route.get(1).is_some() || HEX.is_match(&route[2]))
    {
        return Some(Request::Route(stops(&route[2])));
    }
    let withdrawal = WITHDRAW.captures(line).map(|whom| Request::Withdraw(whom[1].to_owned()));
    withdrawal
        .or_else(|| QUESTION.captures(line).map(|question| Request::Question(question[1].to_owned())))
        .filter(|_| !is_in_text)
}

/// Where the line that is being read belongs.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Text,
    Signature,
}

/// The lines of a reply, with headers that share a line set apart, and without its farewell.
fn prepared(fresh: &str) -> String {
    let apart = |line: &str| {
        let first = NEXT_HEADER.split(line).next().unwrap_or_default();
        if is_header(first) { NEXT_HEADER.replace_all(line, "\n$1").into_owned() } else { line.to_owned() }
    };
    let mut lines: Vec<&str> = fresh.lines().collect();
    let last_heading =
        lines.iter().rposition(|line| header(line).is_some_and(|(label, _)| label == "to")).unwrap_or(0);
    lines.truncate(
        lines
            .iter()
            .skip(last_heading)
            .position(|line| SIGNATURE.is_match(line))
            .map_or(lines.len(), |at| last_heading + at),
    );
    SIGN_OFF.replace(lines.into_iter().map(apart).collect::<Vec<_>>().join("\n").trim_end(), "").into_owned()
}

pub fn read(fresh: &str) -> Reading {
    let prepared = prepared(fresh);
    let lines: Vec<&str> = prepared.lines().map(str::trim).collect();
    let (mut reading, mut place, mut next) = (Reading::default(), Place::Outside, 0);
    while let Some(&line) = lines.get(next) {
        if let Some((typed, taken)) = heading(&lines[next..]) {
            reading.requests.push(Request::Dispatch(typed));
            (place, next) = (Place::Text, next + taken);
            continue;
        }
        next += 1;
        let text = match reading.requests.last_mut() {
            Some(Request::Dispatch(Typed { text, .. }) | Request::Question(text)) if place == Place::Text => {
                Some(text)
            }
            _ => None,
        };
        let is_first_of_text = text.as_ref().is_some_and(|text| text.trim().is_empty());
        if RULE.is_match(line) {
            // A rule under the headers only sets them off from the text.
            place = if is_first_of_text { place } else { Place::Outside };
        } else if SIGNATURE.is_match(line) {
            place = Place::Signature;
        } else if let Some(request) =
            command(line, text.is_some(), next == lines.len()).filter(|_| !is_first_of_text)
        {
            place = if matches!(request, Request::Question(_)) { Place::Text } else { Place::Outside };
            reading.requests.push(request);
        } else if let Some(text) = text.or((place == Place::Outside).then_some(&mut reading.loose)) {
            text.extend(["\n", line]);
        }
    }
    reading.finish()
}

impl Reading {
    fn finish(mut self) -> Self {
        static BLANK_LINES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n{3,}"));
        let tidy = |text: &mut String| *text = BLANK_LINES.replace_all(text.trim(), "\n\n").into_owned();
        tidy(&mut self.loose);
        self.requests.retain_mut(|request| match request {
            Request::Dispatch(typed) => {
                tidy(&mut typed.text);
                for slot in [&mut typed.sent, &mut typed.to, &mut typed.from] {
                    slot.take_if(|value| value.is_empty());
                }
                // The report's blank order, copied and left blank.
                typed.to.is_some() || !typed.text.is_empty()
            }
            Request::Question(text) => {
                tidy(text);
                true
            }
            _ => true,
        });
        self
    }
}
