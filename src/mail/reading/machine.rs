//! Telling bounces, automatic replies and reactions from what a person wrote. None of them is ever answered.

use std::sync::LazyLock;

use mail_parser::{Message, MimeHeaders};
use regex::Regex;

use super::{Written, bounces::Notice, parts::media_type, pattern, prose};
use crate::report::mails::TOP_LINE;

#[derive(Debug, PartialEq)]
pub enum Machine {
    /// The mail was not delivered, for this reason.
    Bounce(String),
    /// A vacation reply, a receipt, or word that delivery is only delayed.
    AutoReply,
    /// An emoji, such as a thumb, and no more.
    Reaction,
}

static DAEMON: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)mailer[-_ ]?daemon|mail delivery (?:sub)?system|^<>$"));
/// A person may write from such an address.
static POSTMASTER: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\bpost[-_ ]?master\b"));
static NO_REPLY: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:no|do-?not)[-_]?reply@"));
static REPLY: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\p{L}{2,4} ?[:：]"));
static AWAY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:auto(?:matic)?[- ]?(?:reply|response)|out of (?:the )?office)\b"));
static SAYS_AWAY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)out of (?:the )?office|on (?:vacation|holiday|leave)|\baway (?:from|until)|currently away|automatic(?:ally)? ",
    )
});
/// Outlook's: "[like] Thomas reacted to your message:", in any language.
static REACTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\[\p{Ll}{3,12}\]\s[^\n]{1,120}[:：]$|^[^\n]{1,80} reacted to your message:$")
});

fn header(message: &Message<'_>, name: &str) -> Option<String> {
    let found = message.headers_raw().find(|(other, _)| other.eq_ignore_ascii_case(name));
    found.map(|(_, value)| value.trim().to_lowercase())
}

pub fn recognise(message: &Message<'_>, written: &Written) -> Option<Machine> {
    if is_reaction(message, written) {
        return Some(Machine::Reaction);
    }
    let header = |name: &str| header(message, name);
    let subject = message.subject().unwrap_or_default().trim();
    // The returned mail is left out, since a player's words in it could say anything.
    let own_parts = message.parts.iter().filter(|part| !part.is_message() && !part.is_multipart());
    let words = own_parts.map(|part| String::from_utf8_lossy(part.contents())).collect::<Vec<_>>().join("\n");
    let notice = Notice { subject, words: &words };
    let above_the_report = Notice { subject, words: words.split(TOP_LINE).next().unwrap_or_default() };

    let is_a_reply =
        REPLY.is_match(subject) || !written.quotation.is_empty() && header("in-reply-to").is_some();
    let is_a_players = written.has_orders() && is_a_reply;
    let senders: Vec<String> = ["from", "return-path"].into_iter().filter_map(header).collect();
    let is_from = |who: &Regex| senders.iter().any(|sender| who.is_match(sender));
    let is_from_a_list_server =
        header("x-mlserver").is_some() && senders.iter().any(|from| from.contains("-admin@"));
    let has_no_return_path =
        header("return-path").is_some_and(|path| path.trim_matches(['<', '>', ' ']).is_empty());
    let is_from_a_server =
        senders.iter().any(|sender| DAEMON.is_match(sender) && (sender != "<>" || !has_no_return_path))
            || header("x-failed-recipients").is_some()
            || !is_a_players
                && (is_from(&POSTMASTER)
                    || is_from_a_list_server
                    || above_the_report.reads_like_one(is_a_reply || written.has_orders()));
    let is_report = message.parts.iter().map(media_type).any(|kind| {
        ["multipart/report", "message/delivery-status", "message/disposition-notification"]
            .contains(&kind.as_str())
    });
    let is_marked = header("auto-submitted")
        .is_some_and(|how| !how.starts_with("no") && !how.contains("forward"))
        || header("precedence").is_some_and(|kind| kind == "auto_reply")
        || header("x-apple-action").is_some_and(|action| action == "vacation")
        || header("x-auto-response-suppress").is_some_and(|what| what.contains("all"))
        || ["x-autoreply", "x-autorespond"].into_iter().any(|name| header(name).is_some())
        || is_from(&NO_REPLY) && !is_a_players
        || AWAY.is_match(subject);
    let says_away = is_in_doubt(message, written)
        && SAYS_AWAY.is_match(&written.text)
        && !prose::is_imperative(&written.text);
    (is_from_a_server || is_report || has_no_return_path || is_marked || says_away)
        .then(|| notice.failure(is_from_a_server).map_or(Machine::AutoReply, Machine::Bounce))
}

/// Some programs and firms put these marks on all their mail, and some vacation replies have no other.
pub fn is_in_doubt(message: &Message<'_>, written: &Written) -> bool {
    let is_marked = header(message, "precedence")
        .is_some_and(|kind| ["bulk", "junk", "list"].contains(&kind.as_str()))
        || header(message, "x-auto-response-suppress").is_some();
    is_marked && !written.has_orders() && !written.quotation.contains(TOP_LINE)
}

fn is_reaction(message: &Message<'_>, written: &Written) -> bool {
    // Gmail's own kind of part, and that of RFC 9078.
    let is_labelled = message.parts.iter().any(|part| {
        media_type(part).contains("email-reaction")
            || part.content_disposition().is_some_and(|how| how.ctype().eq_ignore_ascii_case("reaction"))
    });
    let plain = || message.body_text(0).unwrap_or_default();
    let is_outlooks = REACTED.is_match(&written.text)
        || written.text.lines().count() == 1
            && plain().lines().next().is_some_and(|top| REACTED.is_match(top.trim()));
    let first_line = written.text.lines().next().unwrap_or_default();
    let is_an_emoji = !first_line.is_ascii() && !first_line.contains(char::is_alphanumeric);
    written.asked.requests.is_empty()
        && written.inserted.iter().all(super::Inserted::is_doubtful)
        && !prose::is_imperative(&written.text)
        && (is_labelled || is_outlooks || is_an_emoji && written.asked.unread.is_empty())
}
