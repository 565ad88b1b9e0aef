//! How much of a raw mail is given to the parser.

use std::sync::LazyLock;

use regex::bytes::Regex;

/// More than 25 MB of attachments make. The parser keeps a record for each header and each part.
const MOST_LINES: usize = 400_000;
/// The headers of a returned mail are all that is wanted of it.
const MOST_ENCLOSED_BYTES: usize = 16 * 1024;

static ENCLOSED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im-u)^content-type\s*:(?:[^=\n]|\n[ \t])*?(?:rfc822|global|digest)[^-]")
        .expect("a fixed pattern")
});

/// Ends soon after the first mail that is enclosed in it, and before a second. The parser's result is as deep
/// as they are nested, and some thousands of levels would overflow the stack and stop the server.
pub fn readable(raw: &[u8]) -> &[u8] {
    let mut enclosed = ENCLOSED.find_iter(raw);
    let end = enclosed.next().map_or(raw.len(), |first| first.end() + MOST_ENCLOSED_BYTES);
    let end = enclosed.next().map_or(end, |second| second.start().min(end));
    let lines = raw[..end.min(raw.len())].split_inclusive(|&byte| byte == b'\n');
    &raw[..lines.take(MOST_LINES).map(<[u8]>::len).sum()]
}
