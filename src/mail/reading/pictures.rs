//! Pictures, which no courier carries, and the placeholders that mail programs leave for them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{
    courtesy,
    line::{Line, Source},
    orders::Unread,
    pattern,
};

const MOST_SHOWN: usize = 200;
/// Begins the placeholder of a picture that HTML holds itself or links to, and that is no part of the mail.
const LOOSE: &str = "[picture:";

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) \ ? (?: \[(?:cid|image|picture|inline\ image):[^\[\]]*\] | \[(?:(?:inline\ )?image(?:\ \d+)?|signature_\d+)\]
            | \[[^\[\]]*\.(?:png|jpe?g|gif|bmp|heic|webp|tiff?|svg)\] | <[^<>/]+\.(?:png|jpe?g|gif|bmp|heic|webp|tiff?)>
            | \[[^\[\]]*automatically\ generated[^\[\]]*\] | \x{fffc} | ^inline\ image$ ) (?:<https?://[^<>]*>)?",
    )
});
static LOGO: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)logo|signature"));
/// The names that mail programs make up.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)^(?:image\d+\.|outlook-|$)"));
static THE_REPORTS: LazyLock<Regex> = LazyLock::new(|| pattern(r"^picture-\d+\.\w+$"));

pub struct Picture {
    pub name: Option<String>,
    pub id: Option<String>,
}

/// A placeholder among the writer's own lines.
#[derive(Clone, Debug)]
pub struct Shown {
    placeholder: String,
    is_in_signature: bool,
}

pub fn without_placeholders(line: &str) -> String {
    PLACEHOLDER.replace_all(line, "").trim().to_owned()
}

pub fn take_out(lines: &mut Vec<Line>) -> Vec<Shown> {
    let (mut shown, mut is_in_signature) = (Vec::new(), false);
    lines.retain_mut(|line| {
        if line.text.is_empty() || line.source != Source::Typed {
            return true;
        }
        let mut found = Vec::new();
        let bare = PLACEHOLDER.replace_all(&line.text, |placeholder: &Captures<'_>| {
            found.push(placeholder[0].trim().to_owned());
            ""
        });
        line.text = bare.trim().to_owned();
        is_in_signature = courtesy::begins_signature(&line.text)
            || is_in_signature && (line.text.is_empty() || courtesy::is_part_of_signature(&line.text));
        let is_logo = is_in_signature || courtesy::is_footer(&line.text);
        shown.extend(found.into_iter().map(|placeholder| Shown { placeholder, is_in_signature: is_logo }));
        !line.text.is_empty()
    });
    shown.truncate(MOST_SHOWN);
    shown
}

/// All but the report's own pictures, come back with its quotation, and the logos of a signature.
pub fn unread(pictures: &[Picture], shown: &[Shown], quotation: &str) -> Vec<Unread> {
    let is_his = |picture: &&Picture| {
        let name = picture.name.as_deref().unwrap_or_default();
        let id = picture.id.as_ref().map(|id| format!("cid:{id}"));
        let is_in = |text: &str| id.as_ref().is_some_and(|id| text.contains(id));
        let is_named_in = |text: &str| !name.is_empty() && text.contains(name);
        match shown.iter().find(|shown| is_in(&shown.placeholder) || is_named_in(&shown.placeholder)) {
            _ if LOGO.is_match(name) => false,
            Some(shown) => !(shown.is_in_signature && NUMBERED.is_match(name)),
            None => !(is_in(quotation) || is_named_in(quotation) || THE_REPORTS.is_match(name)),
        }
    };
    let loose = shown.iter().filter(|shown| !shown.is_in_signature && !LOGO.is_match(&shown.placeholder));
    let loose = loose.filter_map(|shown| shown.placeholder.strip_prefix(LOOSE)?.strip_suffix(']'));
    let attached = pictures.iter().filter(is_his).map(|picture| picture.name.as_deref().unwrap_or_default());
    attached.chain(loose).map(|name| Unread::Picture(name.trim().to_owned())).collect()
}
