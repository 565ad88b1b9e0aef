//! What a player's own words ask for. Every line ends up in a request, or is handed back as unused.

use std::sync::LazyLock;

use regex::Regex;

pub use super::{conduct::Conduct, heading::Typed};
use super::{
    heading::{self, plain},
    pattern,
};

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

#[derive(Debug, Default, PartialEq)]
pub struct Reading {
    pub requests: Vec<Request>,
    /// What comes before the first request.
    pub greeting: String,
    pub signature: String,
    /// Sentences further down that belong to no request, and may have been meant as orders.
    pub stray: String,
}

static RULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:[-–—_=*~#─+]\s*){2,}$|^[—–]$"));
static FOOTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:--|sent (?:from|via|with|using) (?:my |the all new )?.{0,20}(?:phone|ipad|mail|outlook|android|tablet|galaxy|aol|device|mobile).{0,40}|get outlook for .*)$",
    )
});
static SIGN_OFF: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:many |best |kind |warm )?(?:thanks|thank you|regards|best|wishes|cheers|sincerely)(?:[,.!]?|, \w+(?: \w+)?)$",
    )
});
static POSTSCRIPT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^p\.? ?s\b"));
static DONE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:i am |i m )?done(?: (?:thanks|thank you)(?: \w+)?)?$"));
static NO_ORDERS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?:hi|hello|dear) \w+ )?(?:i have )?(?:no (?:new |further )?orders?|nothing(?: new)?(?: for)? this turn)(?:(?: for)? this turn)?(?: (?:thanks|thank you)(?: \w+)?)?$",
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

static STEPS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?im)^steps(?: (?:for|to) ([^:\n]+))? *:(.*)$"));
static LEAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:i (?:will )?)?lead(?:ing)? my command(?: there)?$"));

impl Typed {
    /// The text before a "Steps:" line, and the steps from there on.
    pub fn text_and_steps(&self) -> (&str, &str) {
        let line =
            STEPS.captures(&self.text).and_then(|line| Some((line.get(0)?.start(), line.get(2)?.start())));
        line.map_or((&self.text, ""), |(end, start)| (self.text[..end].trim(), self.text[start..].trim()))
    }
}

/// Whether a line means something only by itself, so that it must never be joined to another.
pub(super) fn stands_alone(line: &str) -> bool {
    heading::header(line).is_some()
        || heading::is_options(line.trim())
        || line.trim() == "Done"
        || LEAD.is_match(&plain(line))
        || Conduct::read(line.trim()).is_some()
}

pub(super) fn gives_steps(line: &str) -> bool {
    STEPS.is_match(line)
}

/// A name, a rank or a telephone number is not one.
fn is_sentence(line: &str) -> bool {
    let words = line.split_whitespace().filter(|word| word.starts_with(char::is_lowercase)).count();
    words >= 3 || words >= 1 && line.ends_with(['.', '!']) || POSTSCRIPT.is_match(line)
}

fn stops(typed: &str) -> Vec<String> {
    if ["none", "stay", "cancel"].contains(&plain(typed).as_str()) {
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
fn command(line: &str, is_in_text: bool) -> Option<Request> {
    let words = plain(line);
    if DONE.is_match(&words) || !is_in_text && NO_ORDERS.is_match(&words) {
        return Some(Request::Done);
    }
    if let Some(route) =
        ROUTE.captures(line).filter(|route| !is_in_text || route.get(1).is_some() || HEX.is_match(&route[2]))
    {
        return Some(Request::Route(stops(&route[2])));
    }
    if LEAD.is_match(&words) && !is_in_text {
        return Some(Request::Lead);
    }
    if let Some(conduct) = Conduct::read(line).filter(|_| !is_in_text) {
        return Some(Request::Conduct(conduct));
    }
    if let Some(steps) = STEPS.captures(line).filter(|steps| !is_in_text || steps.get(1).is_some()) {
        return Some(Request::Steps {
            to: steps.get(1).map(|to| to.as_str().to_owned()),
            steps: steps[2].to_owned(),
        });
    }
    let withdrawal = WITHDRAW.captures(line).map(|whom| Request::Withdraw(whom[1].to_owned()));
    let question = || QUESTION.captures(line).map(|question| Request::Question(question[1].to_owned()));
    withdrawal.or_else(question).or((words == "help").then_some(Request::Help)).filter(|_| !is_in_text)
}

/// "Thanks," ends a dispatch only if no more of it follows.
fn is_sign_off(line: &str, rest: &[&str]) -> bool {
    let is_the_end = |line: &&&str| {
        heading::header(line).is_some()
            || FOOTER.is_match(line)
            || POSTSCRIPT.is_match(line)
            || RULE.is_match(line)
    };
    SIGN_OFF.is_match(line)
        && !rest.iter().take(12).take_while(|line| !is_the_end(line)).any(|line| is_sentence(line))
}

/// Where the line that is being read belongs.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Outside,
    Text,
    Route,
    Signature,
}

pub fn read(fresh: &str) -> Reading {
    let apart = fresh.lines().map(heading::set_apart).collect::<Vec<_>>().join("\n");
    let lines: Vec<&str> = apart.lines().map(str::trim).collect();
    let (mut reading, mut place, mut next) = (Reading::default(), Place::Outside, 0);
    while next < lines.len() {
        let starts_paragraph = next == 0 || lines[next - 1].is_empty();
        if let Some((typed, taken)) = Typed::heading(&lines[next..], starts_paragraph) {
            reading.requests.push(Request::Dispatch(typed));
            (place, next) = (Place::Text, next + taken);
        } else {
            place = reading.take_line(lines[next], &lines[next + 1..], place, starts_paragraph);
            next += 1;
        }
    }
    reading.finish()
}

impl Reading {
    /// Returns where the next line will belong.
    fn take_line(&mut self, line: &str, rest: &[&str], place: Place, starts_paragraph: bool) -> Place {
        let (is_in_text, is_awaited) = match self.requests.last().filter(|_| place == Place::Text) {
            // The report's blank order, left blank, awaits no text.
            Some(Request::Dispatch(Typed { to, text, .. })) if text.trim().is_empty() => {
                let is_addressed = to.as_ref().is_some_and(|to| !to.is_empty());
                (is_addressed, is_addressed)
            }
            // Steps hold no prose, so a command may follow them at once.
            Some(Request::Steps { .. }) => (false, false),
            other => (other.is_some(), false),
        };
        if FOOTER.is_match(line) && !is_awaited {
            return Place::Signature;
        }
        if RULE.is_match(line) {
            // A rule under the headers only sets them off from the text.
            return if is_awaited { place } else { Place::Outside };
        }
        if let Some(request) = command(line, is_in_text).filter(|_| !is_awaited) {
            let next = match request {
                Request::Question(_) | Request::Steps { .. } => Place::Text,
                Request::Route(_) => Place::Route,
                _ => Place::Outside,
            };
            self.requests.push(request);
            return next;
        }
        let place = match place {
            Place::Text if starts_paragraph && !is_awaited && is_sign_off(line, rest) => Place::Signature,
            Place::Text
                if starts_paragraph && matches!(self.requests.last(), Some(Request::Steps { .. })) =>
            {
                Place::Outside
            }
            Place::Route if !HEX.is_match(line) => Place::Outside,
            Place::Signature if POSTSCRIPT.is_match(line) => Place::Outside,
            same => same,
        };
        match (place, self.requests.last_mut()) {
            (
                Place::Text,
                Some(
                    Request::Dispatch(Typed { text, .. })
                    | Request::Question(text)
                    | Request::Steps { steps: text, .. },
                ),
            ) => text.extend(["\n", line]),
            (Place::Route, Some(Request::Route(so_far))) => so_far.extend(stops(line)),
            (Place::Outside, None) => self.greeting.extend(["\n", line]),
            (Place::Outside, _) if is_sentence(line) && !SIGN_OFF.is_match(line) => {
                self.stray.extend(["\n", line])
            }
            _ => self.signature.extend(["\n", line]),
        }
        place
    }

    fn finish(mut self) -> Self {
        static BLANK_LINES: LazyLock<Regex> = LazyLock::new(|| pattern(r"\n{3,}"));
        let tidy = |text: &mut String| *text = BLANK_LINES.replace_all(text.trim(), "\n\n").into_owned();
        [&mut self.greeting, &mut self.signature, &mut self.stray].into_iter().for_each(tidy);
        self.requests.retain_mut(|request| match request {
            Request::Dispatch(typed) => {
                tidy(&mut typed.text);
                for slot in [&mut typed.sent, &mut typed.to, &mut typed.from] {
                    slot.take_if(|value| value.is_empty());
                }
                typed.to.is_some() || !typed.text.is_empty()
            }
            Request::Question(text) | Request::Steps { steps: text, .. } => {
                tidy(text);
                true
            }
            _ => true,
        });
        self
    }
}
