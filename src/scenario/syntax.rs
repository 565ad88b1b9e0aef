//! The text of a scenario, in TOML or JSON, as values.

use serde_json::Value;

/// Parsed, each of these takes hundreds of bytes. The largest battle that a game can hold has fewer.
const MOST_MARKS: [(u8, usize); 3] = [(b'{', 250_000), (b'[', 1_250_000), (b',', 3_000_000)];
const MOST_MARKS_IN_TOML: [(u8, usize); 3] = [(b'.', 1_500_000), (b'\n', 1_500_000), (b' ', 8_000_000)];

pub fn parse(text: &str, is_named_json: bool) -> Result<Value, String> {
    // Text copied from a web page or a chat has these.
    let text = text.replace('\u{a0}', " ");
    let text = without_fence(&text).unwrap_or(&text);
    if text.trim().is_empty() {
        return Err("the file is empty".to_owned());
    }
    let is_json = is_named_json || looks_like_json(text);
    measure(text, MOST_MARKS.iter().chain(MOST_MARKS_IN_TOML.iter().filter(|_| !is_json)))?;
    if is_json {
        serde_json::from_str(text)
            .or_else(|_| serde_json::from_slice(&without_comments(text)))
            .map_err(|why| json_fault(&why))
    } else {
        text.parse().map(|table| json_of(toml::Value::Table(table))).map_err(|why| toml_fault(text, &why))
    }
}

pub fn looks_like_json(text: &str) -> bool {
    ["{", "//", "/*"].iter().any(|start| text.trim_start().starts_with(start))
}

fn measure<'a>(text: &str, limits: impl IntoIterator<Item = &'a (u8, usize)>) -> Result<(), String> {
    let mut counts = [0; 256];
    for &byte in text.as_bytes() {
        counts[usize::from(byte)] += 1;
    }
    if limits.into_iter().any(|&(mark, most)| counts[usize::from(mark)] > most) {
        return Err(
            "it holds far more than a battle can: at most 20,000 forces, on a map of 1,000 by 1,000 hexes"
                .to_owned(),
        );
    }
    Ok(())
}

/// Comments and trailing commas become spaces, and every line keeps its number.
fn without_comments(text: &str) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    // What it cannot follow is left for the parser to name.
    let _ = json_strip_comments::strip_slice(&mut bytes);
    text.match_indices('\n').for_each(|(at, _)| bytes[at] = b'\n');
    bytes
}

/// Keeps the first line's end, so that the lines keep their numbers.
fn without_fence(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(inside.trim_start_matches(char::is_alphabetic))
}

fn json_fault(why: &serde_json::Error) -> String {
    let (line, words) = (why.line(), why.to_string());
    format!("line {line}: it is not JSON: {}", words.replace(&format!(" line {line}"), ""))
}

fn toml_fault(text: &str, why: &toml::de::Error) -> String {
    let before = why.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    format!("line {}: {}", before.matches('\n').count() + 1, why.message())
}

/// TOML's own dates become text, as they are in JSON.
fn json_of(value: toml::Value) -> Value {
    match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(number) => number.into(),
        toml::Value::Float(number) => number.into(),
        toml::Value::Boolean(truth) => truth.into(),
        toml::Value::Datetime(time) => time.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(json_of).collect(),
        toml::Value::Table(table) => table.into_iter().map(|(key, value)| (key, json_of(value))).collect(),
    }
}
