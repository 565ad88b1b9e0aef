//! The folders of a mailbox: which can hold replies, and how IMAP spells their names.

use async_imap::imap_proto::{MailboxListData, NameAttribute};
use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};

use super::Cursor;

const BASE64: GeneralPurpose = GeneralPurpose::new(&alphabet::IMAP_MUTF7, NO_PAD);
/// For servers that do not mark their special folders.
const OUTGOING: [&str; 7] = ["sent", "sent items", "sent mail", "sent messages", "draft", "drafts", "outbox"];
const SPAM: [&str; 6] = ["spam", "junk", "junk mail", "junk e-mail", "bulk", "bulk mail"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// The one that the settings name.
    Main,
    Spam,
    Other,
    /// It shows the mail of the other folders again, and what was sent too.
    Everything,
}

#[derive(Clone)]
pub struct Folder {
    /// As people write it. Some providers name a folder after the token of the reply in it.
    pub name: String,
    pub kind: Kind,
    /// As the server writes it.
    pub(super) spelling: String,
    /// Its newest UID, if the list gave that.
    pub(super) end: Option<Cursor>,
}

impl Folder {
    pub(super) fn main(name: &str) -> Self {
        Self { name: name.to_owned(), kind: Kind::Main, spelling: encoded(name), end: None }
    }

    /// None for one that cannot be opened, or that holds what the mailbox's owner writes.
    pub(super) fn listed(listed: &MailboxListData<'_>, main: &str) -> Option<Self> {
        // The parser leaves a quoted name's escapes in it.
        let spelling = listed.name.replace("\\\"", "\"").replace("\\\\", "\\");
        let name = decoded(&spelling).unwrap_or_else(|| spelling.clone());
        if name == main || spelling == main || name == "INBOX" && main.eq_ignore_ascii_case("INBOX") {
            return Some(Self { spelling, ..Self::main(main) });
        }
        let last_part = name.rsplit(listed.delimiter.as_deref().unwrap_or("/")).next()?.to_lowercase();
        let has = |attribute| listed.name_attributes.contains(&attribute);
        let is_barred = listed.name_attributes.iter().any(|attribute| match attribute {
            NameAttribute::NoSelect | NameAttribute::Sent | NameAttribute::Drafts => true,
            NameAttribute::Extension(other) => other.eq_ignore_ascii_case("\\NonExistent"),
            _ => false,
        });
        let kind =
            if is_barred || OUTGOING.contains(&last_part.as_str()) || spelling.contains(char::is_control) {
                return None;
            } else if has(NameAttribute::Junk) || SPAM.contains(&last_part.as_str()) {
                Kind::Spam
            } else if has(NameAttribute::All) {
                Kind::Everything
            } else {
                Kind::Other
            };
        Some(Self { name, kind, spelling, end: None })
    }

    /// Whether the list has shown that nothing lies after the cursor.
    pub(super) fn ends_at(&self, cursor: Cursor) -> bool {
        self.end.is_some_and(|end| end == cursor || end.last_uid == 0)
    }

    pub(super) fn quoted(&self) -> String {
        format!("\"{}\"", self.spelling.replace('\\', "\\\\").replace('"', "\\\""))
    }
}

/// In modified UTF-7 (RFC 3501, section 5.1.3).
fn encoded(name: &str) -> String {
    let is_plain = |c: &char| (' '..='~').contains(c);
    let letters: Vec<char> = name.chars().collect();
    let spell = |run: &[char]| {
        let text: String = run.iter().collect();
        if is_plain(&run[0]) {
            return text.replace('&', "&-");
        }
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        format!("&{}-", BASE64.encode(bytes))
    };
    letters.chunk_by(|a, b| is_plain(a) == is_plain(b)).map(spell).collect()
}

fn decoded(spelling: &str) -> Option<String> {
    let mut parts = spelling.split('&');
    let mut name = parts.next()?.to_owned();
    for part in parts {
        let (shifted, plain) = part.split_once('-')?;
        let bytes = BASE64.decode(shifted).ok()?;
        let letters = encoding_rs::UTF_16BE.decode_without_bom_handling_and_without_replacement(&bytes)?;
        name.extend([if shifted.is_empty() { "&" } else { &*letters }, plain]);
    }
    Some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_go_in_modified_utf_7_and_come_back() {
        let names = [
            ("~peter/mail/台北/日本語", "~peter/mail/&U,BTFw-/&ZeVnLIqe-"),
            ("Züge & Befehle", "Z&APw-ge &- Befehle"),
            ("🎲", "&2Dzfsg-"),
        ];
        for (name, spelling) in names {
            assert_eq!((encoded(name), decoded(spelling)), (spelling.to_owned(), Some(name.to_owned())));
        }
        assert_eq!(decoded("R&D"), None);
    }
}
