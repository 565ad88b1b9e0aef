//! The lines that inline PGP puts around a text (RFC 9580, section 7).

use std::{borrow::Cow, sync::LazyLock};

use regex::{Captures, Regex};

use super::pattern;

static SIGNED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?mR)^-----BEGIN PGP SIGNED MESSAGE-----\s*^(?:(?:Hash|Charset): .*\s*)*"));
static BLOCK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?mR)^-----BEGIN PGP (SIGNATURE|MESSAGE|PUBLIC KEY BLOCK)-----\s+(?:^(?:(?:Version|Comment|Charset): .*|[A-Za-z0-9+/=]+)\s+)*^-----END PGP [A-Z ]+-----",
    )
});
static ESCAPE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?m)^- (-|From )"));

/// The text without them, and whether any of it is encrypted.
pub fn opened(text: &str) -> (Cow<'_, str>, bool) {
    if !text.contains("-----BEGIN PGP ") {
        return (text.into(), false);
    }
    let mut is_encrypted = false;
    let bare = BLOCK.replace_all(text, |block: &Captures<'_>| {
        is_encrypted |= &block[1] == "MESSAGE";
        ""
    });
    (ESCAPE.replace_all(&SIGNED.replace_all(&bare, ""), "$1").into_owned().into(), is_encrypted)
}
