//! Users' text, made the same however it was typed.

use serde::{Deserialize, Deserializer};

pub const MOST_CHARACTERS: usize = 20_000;
pub const MOST_NAME_CHARACTERS: usize = 200;

/// Unix line ends, no control characters and no blank edges.
pub fn tidy(text: &str) -> String {
    let lines = text.replace("\r\n", "\n").replace('\r', "\n");
    let kept = lines.chars().filter(|&c| !c.is_control() || matches!(c, '\n' | '\t'));
    kept.collect::<String>().trim().to_owned()
}

pub fn one_line(text: &str) -> String {
    let mut line = String::with_capacity(text.len() + 1);
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        line.extend([word, " "]);
    }
    line.pop();
    line
}

/// A name as it stands in the middle of a sentence: "the knoll", for "The knoll".
pub fn in_a_sentence(name: &str) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_owned(), |rest| format!("the {rest}"))
}

/// Of an officer's name, his surname.
pub fn last_word(name: &str) -> &str {
    name.rsplit(' ').next().unwrap_or_default()
}

/// For a name: one with a line break in it could pass for a further line of a mail.
pub fn read_one_line<'de, D: Deserializer<'de>>(source: D) -> Result<String, D::Error> {
    String::deserialize(source).map(|name| one_line(&name))
}

/// Enough of a text to know it again.
pub fn beginning(text: &str) -> String {
    let line = one_line(text);
    let Some((end, next)) = line.char_indices().nth(70) else { return line };
    let last_space = line[..end].rfind(' ').filter(|&space| next != ' ' && space > end / 2);
    format!("{}…", &line[..last_space.unwrap_or(end)])
}

pub fn is_too_long(text: &str) -> bool {
    text.chars().count() > MOST_CHARACTERS
}

pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= MOST_NAME_CHARACTERS
}

/// "1 turn", "2 turns", "3 hexes".
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    match number.to_string().as_str() {
        "1" => format!("1 {noun}"),
        number if noun.ends_with(['x', 'h']) => format!("{number} {noun}es"),
        number => format!("{number} {noun}s"),
    }
}

/// "a, b and c".
pub fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Fills in `{name}` places in one pass, so that braces in a value stay as they are.
pub fn fill(pattern: &str, values: &[(&str, &str)]) -> String {
    let mut parts = pattern.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let known = part.split_once('}').and_then(|(name, rest)| {
            let (_, value) = values.iter().find(|(key, _)| *key == name)?;
            Some([*value, rest])
        });
        filled.extend(known.unwrap_or(["{", part]));
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_value_are_not_filled_in() {
        let values = [("text", "{sender}"), ("sender", "Bragg")];
        assert_eq!(fill("{sender}: {text} {other}", &values), "Bragg: {sender} {other}");
    }

    #[test]
    fn text_from_any_machine_is_tidied_alike() {
        assert_eq!(tidy(" Hold\r\nthe\u{0} ford.\r\n"), "Hold\nthe ford.");
        assert_eq!(one_line("Gen.\r\nBcc: x"), "Gen. Bcc: x");
    }
}
