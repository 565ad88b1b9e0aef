//! Changing JSON as text, so that its keys stay in their order and none is lost or gained.

use std::borrow::Cow;

use serde_json::{Deserializer, Value};

/// Puts each string through `change`, escapes it as Adjutant does, and drops the space between the parts.
pub fn rewrite(json: &str, change: impl Fn(&str) -> Cow<'_, str>) -> String {
    let (mut written, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(quote) = rest.find('"') {
        let mut strings = Deserializer::from_str(&rest[quote..]).into_iter::<String>();
        let Some(Ok(string)) = strings.next() else { break };
        written.extend(rest[..quote].split_ascii_whitespace());
        written.push_str(&Value::from(change(&string)).to_string());
        rest = &rest[quote + strings.byte_offset()..];
    }
    written.extend(rest.split_ascii_whitespace());
    written
}

/// Undoes what an editor may do to the layout.
pub fn compact(json: &str) -> String {
    rewrite(json, |string| string.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_layout_changes() {
        let edited = "{ \"z\": [1, -2],\r\n\t\"a\": \"Caf\\u00e9 \\/ \\\" b \\\\\", \"b\": \"\\n\" }";
        assert_eq!(compact(edited), r#"{"z":[1,-2],"a":"Café / \" b \\","b":"\n"}"#);
    }
}
