//! Plain courtesies: greetings, farewells, names and what mail programs add. In doubt, a line is not one.

use std::sync::LazyLock;

use regex::Regex;

use super::{heading, pattern, prose};

const MOST_BYTES: usize = 300;
const MOST_NAME_BYTES: usize = 24;

/// No order can be made of these words alone.
const SMALL_TALK: &str = "hi hello hey howdy dear greetings good morning afternoon evening day night sir sirs gentlemen \
    gents all everyone folks there moderator umpire gm adjutant general here are is s my the these this a an for and as \
    to of it i m am you your orders order dispatches dispatch moves turn below attached enclosed attachment file see \
    find please thanks thank thx many much very so again regards best kind warm warmest wishes cheers sincerely yours \
    truly respectfully obedient servant most humble hope re well doing fine sorry apologies delay late being merry \
    christmas happy new year holidays easter thanksgiving running game fun luck have had great nice weekend week";
/// A name may follow one of these.
const ADDRESSING: &str = "hi hello hey howdy dear greetings morning afternoon evening thanks you regards best wishes \
    cheers sincerely yours respectfully servant christmas";
const PARTICLES: &str = "of the and van von de der la du mc";

static SIGN_OFF: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:many |(?:all the )?best |kind |warm )?(?:thanks|thank you|regards|best|wishes|cheers|sincerely)(?:[,.!]?|, \w+(?: \w+)?)$",
    )
});
/// A letter's closing words, and then perhaps a place or a name.
static CLOSING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^ (?i:
            (?: (?:i|am|remain|have|the|to|be|sir|general|very|most|with|great|respect|your|yours|obedient|humble|ob[dt'’]+) [,.]?\ )*
            (?: (?: servant | se?rv['’]?t | respectfully | (?:yours\ )?(?:truly|faithfully|sincerely) | honou?r\ to\ (?:be|remain) ) [,.]?\ ? )+
            (?: (?:sir|general|very|most|respectfully|your|yours|obedient|humble|servant|ob[dt'’]+|se?rv['’]?t) [,.]?\ ? )*
          | take\ care | (?:best\ |kind\ |warm\ )?(?:wishes|regards|greetings)\ from
          | (?:\p{L}+\ ){0,3}
            (?: gr(?:ü|ue|u)(?:ß|ss)(?:en?)? | salut[io]s? | salutations | cordial(?:e?ment|mente) | amicalement | bien\ à\ vous | saludos? | atentamente
              | cumprimentos | hälsning(?:ar)? | hilsen | groet(?:en|jes)? | terveisin | pozdrawiam | pozdravem | уважением )
        ) (?<name> [,.!]? (?:\ ?\b\p{Lu}[\p{L}.]*){0,4} ) [,.!]? $",
    )
});
static ANNOUNCEMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:orders?|dispatch(?:es)?|moves|below|attach\w+|enclosed|file)\b"));
static ATTACHED: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:attach\w+|file)\b"));
static FOLLOWING: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\b(?:as follows|follows?)[.:]?$"));
static AFTERTHOUGHT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)\b(?:also|too|instead|same|ditto|not|never|don['’]t|yes|no|north|south|east|west|hex)\b|\d, ?\d",
    )
});
/// No name has these, even in capitals.
static DIRECTION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)\b(?:to|at|on|in|with|behind|near|towards?|if|when|back|forward|now|guns)\b")
});
static CONTACT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\S+@\S+|<?(?:https?://|www\.)\S+|\+?\(?\d[\d ()./-]{5,}\d"));
static DEEP_LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"://[^/\s]+/\S"));

static ENGLISH_FOOTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:sent (?:from|via|with|using) .{0,40}(?:phone|ipad|(?-i:Mail)|\wmail|outlook|android|tablet|galaxy|aol|device|mobile)|get outlook for )",
    )
});
/// Whatever its language, a footer names something that no general had.
static PRODUCT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) (?i: iphone | ipad | android | samsung | blackberry | huawei | xperia | xiaomi | yahoo | gmail | smartphone
                | \bmobil\b | móvil | cell?ular | smartfon | смартфон | t[eé]l[eé](?:ph|f)on | телефон | яндекс | mail\.ru | web\.de | proton\ ?mail | bluemail
                | thunderbird | verizon | vodafone | t-mobile | xfinity | virus-?free | avast )
            | (?-u:\b)(?: iOS | AOL | GMX | AVG | Galaxy | Kindle | Handy | Tablet | [Tt]ablette )(?-u:\b)
            | \S\ (?:Outlook|Mail|Windows|Mac)(?:$|[\ <-]\P{Lu}|\ App) | ^Outlook\ \p{Ll}{2,4}\ (?:Windows|Mac)",
    )
});
static OWN_SENTENCE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\b(?:the|is|are|was|has|have|you|your|at|my|will|enemy)\b"));
static NOTICE: LazyLock<[Regex; 2]> = LazyLock::new(|| {
    [
        pattern(r"(?i)\be-?mail|\bcourriel|intended recipient|antivirus"),
        pattern(r"(?i)confiden[tcz]|vertraulich|privileged|\bvirus|\bViren\b|\bin error\b|before printing"),
    ]
});

fn has(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

fn is_harmless(line: &str) -> bool {
    line.len() <= MOST_BYTES && !prose::sounds_like_an_order(line) && !AFTERTHOUGHT.is_match(line)
}

/// Wherever it stands outside a dispatch.
pub fn is_plain(line: &str) -> bool {
    is_closing(line)
        || is_small_talk(line)
        || is_name(line)
        || is_footer(line)
        || is_contact(line) && !DEEP_LINK.is_match(line)
}

/// "Hi Jim, here are my orders for turn 3." A line with no letters, such as a smiley, is one too.
pub fn is_small_talk(line: &str) -> bool {
    let (line, mut names_left, mut last) = (FOLLOWING.replace(line, ""), 0, "");
    is_harmless(&line)
        && words(&line).all(|word| {
            let is_a_name = names_left > 0 && word.starts_with(char::is_uppercase);
            let is_the_turn = last.eq_ignore_ascii_case("turn") && word.parse::<u32>().is_ok();
            names_left = if has(ADDRESSING, word) { 3 } else { (names_left - 1) * i32::from(is_a_name) };
            last = word;
            is_a_name || is_the_turn || has(SMALL_TALK, word)
        })
}

/// Small talk that says that there are orders, and so is no courtesy if none is found.
pub fn announces_orders(line: &str) -> bool {
    ANNOUNCEMENT.is_match(line) && is_small_talk(line)
}

pub fn announces_attachment(line: &str) -> bool {
    ATTACHED.is_match(line)
}

/// "Bob Smith", "Colonel, ACWGC", or a few words before a comma, as letters open and close in most languages.
fn is_name(line: &str) -> bool {
    let count = words(line).count();
    let is_capitalised =
        words(line).all(|word| !word.starts_with(char::is_lowercase) || has(PARTICLES, word));
    let is_shouted = count > 2 && !line.contains(char::is_lowercase);
    let ends_a_sentence = line.ends_with(['!', '?', '。'])
        || line.ends_with('.') && words(line).last().is_some_and(|last| last.len() > 3);
    // A script with no capitals or spaces has a whole sentence in one such word.
    let is_short = count <= 8 && words(line).all(|word| word.len() <= MOST_NAME_BYTES);
    let has_its_shape = is_short && is_capitalised && !is_shouted && !ends_a_sentence;
    (has_its_shape || count <= 3 && line.ends_with(','))
        && is_harmless(line)
        && !DIRECTION.is_match(line)
        && heading::header(line).is_none()
        && !heading::is_options(line)
}

fn is_contact(line: &str) -> bool {
    let rest = CONTACT.replace_all(line, "");
    rest != line && is_harmless(&rest) && (words(&rest).count() <= 2 || is_name(rest.trim()))
}

pub fn is_sign_off(line: &str) -> bool {
    SIGN_OFF.is_match(line) && is_harmless(line) || is_closing(line)
}

/// "Take care" and "I remain" have the verbs of an order, so only what follows them must be harmless.
fn is_closing(line: &str) -> bool {
    line.len() <= MOST_BYTES
        && CLOSING.captures(line).is_some_and(|closing| is_harmless(&closing["name"]))
        && (!prose::sounds_like_an_order(line)
            || line.starts_with("I ")
            || line.to_lowercase().starts_with("take care"))
}

/// A few words and a comma, over a name. Inside a dispatch they could be the end of its text.
pub fn is_farewell(line: &str, next: &str) -> bool {
    line.ends_with(',')
        && words(line).count() <= 6
        && is_harmless(line)
        && !DIRECTION.is_match(line)
        && !next.is_empty()
        && is_name(next)
}

/// "Sent from my iPhone", in any language.
pub fn is_footer(line: &str) -> bool {
    (ENGLISH_FOOTER.is_match(line) || PRODUCT.is_match(line) && !OWN_SENTENCE.is_match(line))
        && line.len() <= MOST_BYTES
        && CONTACT.replace_all(line, "").split_whitespace().count() <= 16
        && !prose::sounds_like_an_order(line)
}

/// What an employer or a virus scanner adds.
pub fn is_notice(paragraph: &str) -> bool {
    NOTICE.iter().all(|sign| sign.is_match(paragraph)) && !prose::starts_with_a_verb(paragraph)
}

pub fn begins_signature(line: &str) -> bool {
    line == "--" || is_sign_off(line)
}

/// Under a farewell, a name may be in lower case, and a link or a motto may follow it.
pub fn is_part_of_signature(line: &str) -> bool {
    let is_motto = line.starts_with(['"', '“', '„', '«']) && line.len() <= MOST_BYTES;
    is_plain(line) || is_contact(line) || is_motto || words(line).count() == 1 && is_harmless(line)
}
