//! Real replies and bounces, through `adjutant read-mail`.

use std::{fs, path::Path};

use mail_parser::{MessageParser, MimeHeaders, PartType};

use crate::harness::*;

const ORDER: &str = "Sent 12:00\nTo: Cruft\nFrom: Palmer\n\nHold the cedars.";
const QUOTED: &str = "\n\nSent 11:40\nTo: Grose\nFrom: Palmer\n\nRetire at once.";

fn samples(folder: &str) -> Vec<(String, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/outside").join(folder);
    let files =
        fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|file| file.file_name() != "LICENSE");
    let samples: Vec<_> =
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect();
    assert!(!samples.is_empty());
    samples
}

fn read(raw: &[u8]) -> Value {
    serde_json::from_str(&Installation::new().pipe(&["read-mail", "-"], raw).ok()).unwrap()
}

/// The order takes the place of the sample's own words, and a dispatch joins those that it quotes.
fn typed_into(body: &str, is_html: bool) -> String {
    let first_of =
        |known: &[&'static str]| *known.iter().find(|words| body.contains(**words)).expect("known words");
    let own = first_of(&["Hi. I am fine.", "Allo! Follow up MIME!", "Hello"]);
    let quoted = first_of(&["Hello! How are you?", "Loop details:", "Hi"]);
    let line_break = if is_html { "<br>" } else { "\n" };
    let quoted_break = if !is_html && body.contains("> Hi") { "\n> " } else { line_break };
    let body = body.replacen(quoted, &format!("{quoted}{}", QUOTED.replace('\n', quoted_break)), 1);
    body.replacen(own, &ORDER.replace('\n', line_break), 1)
}

/// Each body of a sample as a MIME part, decoded and with the order in it.
fn parts(name: &str, raw: &[u8]) -> Vec<String> {
    let part = |body: &str, is_html: bool, format: &str| {
        let subtype = if is_html { "html" } else { "plain" };
        format!(
            "Content-Type: text/{subtype}; charset=utf-8; format={format}\n\n{}\n",
            typed_into(body, is_html)
        )
    };
    if name.ends_with(".html") {
        return vec![part(str::from_utf8(raw).unwrap(), true, "fixed")];
    }
    let mail = MessageParser::new().parse(raw).unwrap();
    let bodies = mail.parts.iter().filter_map(|one| {
        let format = one.content_type()?.attribute("format").unwrap_or("fixed");
        Some(part(one.text_contents()?, matches!(one.body, PartType::Html(_)), format))
    });
    bodies.collect()
}

#[test]
#[ignore = "needs ../shared"]
fn an_order_typed_into_each_real_reply_is_read_and_a_quoted_one_is_not() {
    let mut misread = Vec::new();
    for (name, raw) in samples("replies") {
        let mut bodies = parts(&name, &raw);
        assert!(!bodies.is_empty(), "{name}");
        if let [text, html] = &bodies[..] {
            bodies.push(format!(
                "Content-Type: multipart/alternative; boundary=b\n\n--b\n{text}--b\n{html}--b--\n"
            ));
        }
        for body in bodies {
            let reading = read(
                format!("From: palmer@example.test\nSubject: Re: Report\nMIME-Version: 1.0\n{body}")
                    .as_bytes(),
            );
            let [dispatch] = &reading["dispatches"].as_array().unwrap()[..] else {
                misread.push(format!("{name}: {reading}"));
                continue;
            };
            // Some samples sign off, and a dispatch may well end so.
            let text = dispatch["text"].as_str().unwrap().trim_end_matches("Thanks,\nAlex").trim_end();
            if json!([dispatch["sent"], dispatch["to"], dispatch["from"], text])
                != json!(["12:00", "Cruft", "Palmer", "Hold the cedars."])
            {
                misread.push(format!("{name}, {}: {reading}", body.lines().next().unwrap()));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
#[ignore = "needs ../shared"]
fn every_real_bounce_and_auto_reply_is_recognised() {
    let mut misread = samples("bounces");
    misread.retain(|(name, raw)| {
        read(raw)["kind"] != if name.starts_with("rfc3834") { "auto_reply" } else { "bounce" }
    });
    assert_eq!(misread.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>(), [""; 0]);
}
