//! The lines that ask for something other than a dispatch.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    conduct::Conduct,
    courtesy,
    heading::{self, Typed, plain},
    orders::Request,
    pattern, prose,
};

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
pub static STEPS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)^steps(?: (?:for|to) ([^:\n]+))? *:(.*)$"));
static COPY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^cc\s*:"));
static LEAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:i (?:will )?)?lead(?:ing)? my command(?: there)?$"));

/// Inside a dispatch, most of these words could be part of an order, so few count there.
pub fn read(line: &str, is_in_text: bool) -> Option<Request> {
    let words = plain(line);
    if DONE.is_match(&words) || !is_in_text && NO_ORDERS.is_match(&words) {
        let is_meant = !line.ends_with('?') && !prose::sounds_like_an_order(line);
        return is_meant.then_some(Request::Done);
    }
    if let Some(route) =
        ROUTE.captures(line).filter(|route| !is_in_text || route.get(1).is_some() || HEX.is_match(&route[2]))
    {
        return Some(Request::Route(stops(&route[2])));
    }
    if let Some(steps) = STEPS.captures(line).filter(|steps| !is_in_text || steps.get(1).is_some()) {
        return Some(Request::Steps {
            to: steps.get(1).map(|to| to.as_str().to_owned()),
            steps: steps[2].to_owned(),
        });
    }
    if is_in_text {
        return None;
    }
    (LEAD.is_match(&words).then_some(Request::Lead))
        .or_else(|| Conduct::read(line).map(Request::Conduct))
        .or_else(|| WITHDRAW.captures(line).map(|whom| Request::Withdraw(whom[1].to_owned())))
        .or_else(|| QUESTION.captures(line).map(|question| Request::Question(question[1].to_owned())))
        .or((words == "help").then_some(Request::Help))
}

pub fn stops(typed: &str) -> Vec<String> {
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

pub fn gives_more_stops(line: &str) -> bool {
    HEX.is_match(line) && !courtesy::is_footer(line)
}

/// Whether a line of a dispatch's text would have been obeyed in a heading, or outside the dispatch.
pub fn is_misplaced(line: &str) -> bool {
    // An order may have steps, and may give its officer a route.
    let is_command = |request| !matches!(request, Request::Steps { .. } | Request::Route(_));
    !line.starts_with('>')
        && (COPY.is_match(line) || heading::is_options(line) || read(line, false).is_some_and(is_command))
}

/// Whether a line begins something, or means something by itself.
pub fn stands_alone(line: &str) -> bool {
    let line = line.trim();
    // Quoted words ask for nothing.
    !line.starts_with('>')
        && (heading::header(line).is_some() || heading::is_options(line) || read(line, false).is_some())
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
