//! Bytes as text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

/// Where the text is likely to be from. Without this, a lone "Benoît" is taken for Latvian.
const COUNTRY: &[u8] = b"us";

/// Text in any common encoding, with Unix line ends.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = match bytes {
        // The detector knows no UTF-16, which the decoder tells only by its byte-order mark.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // Words in ASCII tell it nothing, and would take it seconds in a large file.
            for word in bytes.split_inclusive(|&byte| byte <= b' ').filter(|word| !word.is_ascii()) {
                detector.feed(word, false);
            }
            detector.feed(&[], true);
            detector.guess(Some(COUNTRY), Utf8Detection::Allow)
        }
    };
    let (text, ..) = encoding.decode(bytes);
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

    use super::*;

    #[test]
    fn one_accent_in_a_short_text_comes_through_every_encoding() {
        for name in ["Müller", "Nuñez", "Benoît", "Duffié", "Søren", "Åberg", "d’Utassy", "£5", "a\u{a0}b"]
        {
            for text in [name.to_owned(), format!("{name} 41,44"), format!("Name,Hex\n{name},4 3\n")] {
                let marked = format!("\u{feff}{text}");
                let mut saved = vec![WINDOWS_1252.encode(&text).0.into_owned()];
                for text in [&text, &marked] {
                    saved.push(text.clone().into());
                    saved.push(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
                    saved.push(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
                }
                saved.iter().for_each(|bytes| assert_eq!(decode(bytes), text, "{bytes:?}"));
            }
        }
    }

    #[test]
    fn another_alphabet_is_read_too() {
        let text = "Name,Title\nИван Васильевич Турчанинов,Восьмая бригада третьей дивизии\n";
        assert_eq!(decode(&WINDOWS_1251.encode(text).0), text);
    }
}
