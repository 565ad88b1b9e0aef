//! Mail that is too large, or too deep.

use super::{Capped, MEGABYTE};
use crate::harness::*;

impl Capped {
    /// An order to Cruft, and then a part of this kind.
    pub(super) fn order_with(&self, part: &str) -> Reply {
        let body = format!("--b\n\nTo: Cruft\n\nAdvance.\n--b\nContent-Type: {part}\n--b--");
        Reply { media_type: "multipart/mixed; boundary=b", body, ..self.reply("") }
    }
}

#[test]
fn a_mail_of_more_than_25_mb_is_refused() {
    let capped = Capped::new();
    let (before, mut raw) = (capped.stored_bytes(), capped.order_with("image/png\n\n").raw().into_bytes());
    for length in [25 * MEGABYTE + 1, 100 * MEGABYTE] {
        raw.resize(length, b' ');
        assert_has(&capped.server.pipe(&["take-mail"], &raw).failed(1), "larger than 25 MB");
    }
    assert!(capped.stored_bytes() < before + MEGABYTE);
    capped.assert_untouched();
}

#[test]
fn an_order_is_read_from_a_mail_that_encloses_mail_without_end() {
    let capped = Capped::new();
    let enclosed = "Content-Type: message/rfc822\n\n".repeat(100_000);
    for encoding in ["8bit", "quoted-printable"] {
        let reply = capped
            .order_with(&format!("message/rfc822\nContent-Transfer-Encoding: {encoding}\n\n{enclosed}"));
        assert_has(&capped.exchange(&reply), "Order to Cruft: “Advance.”");
    }
    let quotations =
        format!("<p>To: Grose</p><p>Hold.</p>{}", "<blockquote><ul><li><table><tr><td>".repeat(20_000));
    let reply = Reply { media_type: "text/html", body: quotations, ..capped.reply("") };
    assert_has(&capped.exchange(&reply), "Order to Grose: “Hold.");
}
