//! A turn's seal: a hash of the stored text of its events and rolls, in their order. How it is made can never change.

use adjutant_rules::log::subject::Subject;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{record::Entry, redaction, verbatim::Verbatim};

pub struct Sealed {
    pub hash: String,
    /// A line for each entry, so that one that is changed or missing can be named.
    pub index: String,
}

impl Sealed {
    pub fn of(entries: &[Entry]) -> Self {
        let (mut hasher, mut index) = (Sha256::new(), String::new());
        for Entry { subject, what, roll } in entries {
            let (kind, id) = match subject {
                Subject::Dispatch(id) => ("dispatch", id.as_str()),
                Subject::Force(id) => ("force", id.as_str()),
            };
            let rolled = roll.as_ref().map_or("null", Verbatim::text);
            let text = format!(r#"[{{"{kind}":{}}},{},{rolled}]"#, json!(id), what.text());
            // Addresses are left out before sealing, so that the record can be checked without them.
            let digest = Sha256::digest(&*redaction::json(&text));
            hasher.update(digest);
            let name = roll.as_ref().map_or([kind, " ", id], |roll| ["", "", &roll.key]);
            index.extend([hex::encode(&digest[..4]).as_str(), " ", name[0], name[1], name[2], "\n"]);
        }
        Self { hash: hex::encode(hasher.finalize()), index }
    }
}
