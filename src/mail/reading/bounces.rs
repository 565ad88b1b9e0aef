//! Word from a mail server about a mail that it could not deliver, or has not yet.

use std::sync::LazyLock;

use adjutant_rules::model::text;
use regex::Regex;

use super::pattern;

static ACTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?im)^action:\s*(failed|delayed|delivered|relayed|expanded)\b"));
/// Amazon SES's notice, which may itself be a string in other JSON.
static NOTICE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#""(?:notification|event)Type\\?"\s*:\s*\\?"(\w+)"#));
static FAILED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^\[?(?:undeliver|returned mail|failure notice|(?:mail )?delivery (?:has )?fail|delivery status|bounce\])",
    )
});
static DELAYED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\(delay\)|^(?:delivery delayed|delayed mail|warning:)"));
/// Lines of a mail server's talk, and the titles under which servers give them.
static TRANSCRIPT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?im)^[\s>]*(?:rcpt to|mail from|final-recipient|diagnostic-code):|^\s*(?:<<< )?5\d\d[ -].*(?:@|\buser\b|mailbox|\bhost\b|recipient)|^\W*(?:transcript of session follows|unsent message follows|original mail as follows|error message below|the following addresses had)",
    )
});
/// A person could write these too.
static UNDELIVERED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)(?:could ?n[o']t be|was not|cannot be) delivered|(?:failed|unable) to deliver|undeliverable|no valid recipients|user unknown|mailbox is full",
    )
});
static REASONS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"(?im)^diagnostic-code:\s*(?:[\w-]+;)?(.+(?:\r?\n[ \t].+)*)",
        r#""diagnosticCode\\?"\s*:\s*\\?"(?:smtp;)?([^"\\]+)"#,
        r"(?m)^(.*\b(?:5\d\d[ -]|5\.\d\.\d+\b).*)$",
        r"(?im)^(.*(?:^error:|user unknown|mailbox is full|not (?:a )?member).*)$",
    ]
    .map(pattern)
});

pub struct Notice<'a> {
    pub subject: &'a str,
    /// Its own parts, without any mail that is enclosed.
    pub words: &'a str,
}

impl Notice<'_> {
    /// For one whose headers do not show that a machine sent it.
    pub fn reads_like_one(&self, is_a_reply: bool) -> bool {
        TRANSCRIPT.is_match(self.words)
            || NOTICE.is_match(self.words)
            || !is_a_reply && (UNDELIVERED.is_match(self.words) || FAILED.is_match(self.subject))
    }

    /// Why the mail was not delivered, if this says that it never will be.
    pub fn failure(&self, is_from_a_server: bool) -> Option<String> {
        let actions: Vec<String> =
            ACTION.captures_iter(self.words).map(|action| action[1].to_lowercase()).collect();
        let has_failed = match NOTICE.captures(self.words) {
            Some(notice) => &notice[1] == "Bounce",
            None if actions.is_empty() => {
                (is_from_a_server || FAILED.is_match(self.subject)) && !DELAYED.is_match(self.subject)
            }
            None => actions.iter().any(|action| action == "failed"),
        };
        let reason = REASONS.iter().find_map(|reason| reason.captures(self.words)?.get(1));
        let reason = reason.map_or(self.subject, |reason| reason.as_str());
        has_failed.then(|| text::one_line(reason).chars().take(300).collect())
    }
}
