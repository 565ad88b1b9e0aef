//! Telling bounces and automatic replies from what a person wrote. Neither is ever answered.

use std::sync::LazyLock;

use mail_parser::{Message, MimeHeaders};
use regex::Regex;

use super::pattern;
use crate::game::text;

#[derive(Debug, PartialEq)]
pub enum Machine {
    /// The mail was not delivered, for this reason.
    Bounce(String),
    /// A vacation reply, a receipt, or word that delivery is only delayed.
    AutoReply,
}

static DAEMON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)mailer[-_ ]?daemon|\bpostmaster\b|mail delivery (?:sub)?system"));
static ACTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)^action:\s*(failed|delayed|delivered|relayed|expanded)\b"));
static FAILED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:undeliver|returned mail|failure notice|(?:mail )?delivery (?:has )?fail|delivery status notification)",
    )
});
static DELAYED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\(delay\)|^(?:delivery delayed|delayed mail|warning:)"));
static AWAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:auto(?:matic)?[- ]?(?:reply|response)|out of (?:the )?office)\b"));
static REASON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)^diagnostic-code:\s*(?:[\w-]+;)?(.+(?:\r?\n[ \t].+)*)"));
static STATUS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^(.*\b(?:5\d\d[ -]|5\.\d\.\d+\b).*)$"));

pub fn recognise(message: &Message<'_>, has_orders: bool) -> Option<Machine> {
    let header = |name: &str| {
        let found = message.headers_raw().find(|(other, _)| other.eq_ignore_ascii_case(name));
        found.map(|(_, value)| value.trim().to_lowercase())
    };
    let subject = message.subject().unwrap_or_default().trim();
    let is_report = message
        .content_type()
        .is_some_and(|kind| kind.subtype().is_some_and(|kind| kind.eq_ignore_ascii_case("report")));
    let is_from_a_daemon =
        ["from", "return-path"].into_iter().filter_map(header).any(|sender| DAEMON.is_match(&sender));
    let has_no_return_path =
        header("return-path").is_some_and(|path| path.trim_matches(['<', '>', ' ']).is_empty());
    let is_marked = header("auto-submitted").is_some_and(|how| !how.starts_with("no"))
        || header("precedence").is_some_and(|kind| ["auto_reply", "bulk", "junk"].contains(&kind.as_str()))
        || header("x-apple-action").is_some_and(|action| action == "vacation")
        // Exchange puts lesser values, such as "DR, OOF", on mail that people write.
        || header("x-auto-response-suppress").is_some_and(|what| what.contains("all") || !has_orders)
        || ["x-autoreply", "x-autorespond"].into_iter().any(|name| header(name).is_some());
    let names_failures = header("x-failed-recipients").is_some();
    if !(is_report
        || is_from_a_daemon
        || has_no_return_path
        || is_marked
        || names_failures
        || AWAY.is_match(subject))
    {
        return None;
    }

    // The returned mail is left out, since a player's words in it could say anything.
    let own_parts = message.parts.iter().filter(|part| !part.is_message() && !part.is_multipart());
    let report =
        own_parts.map(|part| String::from_utf8_lossy(part.contents())).collect::<Vec<_>>().join("\n");
    let actions: Vec<String> = ACTION.captures_iter(&report).map(|action| action[1].to_lowercase()).collect();
    let has_failed = if actions.is_empty() {
        (is_from_a_daemon || names_failures || FAILED.is_match(subject)) && !DELAYED.is_match(subject)
    } else {
        actions.iter().any(|action| action == "failed")
    };
    let reason = REASON
        .captures(&report)
        .or_else(|| STATUS.captures(&report))
        .map_or(subject.to_owned(), |reason| reason[1].to_owned());
    Some(if has_failed {
        Machine::Bounce(text::one_line(&reason).chars().take(300).collect())
    } else {
        Machine::AutoReply
    })
}
