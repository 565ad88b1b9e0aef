//! What mail programs put around a writer's words.

use super::*;

pub const ATTRIBUTIONS: [&str; 24] = [
    "On Thu, Dec 24, 2026 at 8:05 PM Adjutant <games+0123456789abcdef0123@example.test> wrote:",
    "On Tuesday, March 2, 2027 at 08:05:00 PM EST, Forward March Club <games@example.test> wrote:",
    "On 12/24/26 8:05 PM, Club Games wrote:",
    "On 24 Dec 2026, at 20:05, Adjutant <games@example.test> wrote:",
    "---- On Thu, 24 Dec 2026 20:05:00 -0500 Adjutant <games@example.test> wrote ---",
    "Am Do., 24. Dez. 2026 um 20:05 Uhr schrieb Adjutant <games@example.test>:",
    "Am 24.12.26 um 20:05 schrieb Adjutant:",
    "Adjutant <games@example.test> schrieb am Do., 24. Dez. 2026, 20:05:",
    "Le jeu. 24 déc. 2026 à 20:05, Adjutant <games@example.test> a écrit :",
    "El jueves, 24 de diciembre de 2026, 20:05, Adjutant <games@example.test> escribió:",
    "Em qui., 24 de dez. de 2026 às 20:05, Adjutant <games@example.test> escreveu:",
    "Il giorno gio 24 dic 2026 alle ore 20:05 Adjutant <games@example.test> ha scritto:",
    "czw., 24 gru 2026 o 20:05 Adjutant <games@example.test> napisał(a):",
    "W dniu 24.12.2026 o 20:05, Adjutant pisze:",
    "to 24.12.2026 klo 20.05 Adjutant <games@example.test> kirjoitti:",
    "Adjutant <games@example.test> ezt írta (időpont: 2026. dec. 24., Cs, 20:05):",
    "Adjutant <games@example.test>, 24 Ara 2026 Per, 20:05 tarihinde şunu yazdı:",
    "Στις Πέμ 24 Δεκ 2026 στις 8:05 μ.μ., ο/η Adjutant <games@example.test> έγραψε:",
    "чт, 24 дек. 2026 г. в 20:05, Adjutant <games@example.test>:",
    "2026年12月24日(木) 20:05 Adjutant <games@example.test>:",
    "Adjutant <games@example.test> 于2026年12月24日周四 20:05写道：",
    "Quoting Adjutant <games@example.test>:",
    "Dec 24, 2026, 20:05 by games@example.test:",
    "In a message dated 12/24/2026 8:05:00 PM Eastern Standard Time, games@example.test writes:",
];

pub const HEADERS: [&str; 9] = [
    "-----Original Message-----\nFrom: Adjutant <games@example.test>\nSent: Thursday, December 24, 2026 8:05 PM\nTo: Alex\nSubject: Stones River",
    "________________________________\nFrom: Club Games <games@example.test>\nSent: 24 December 2026 20:05\nTo: alex@example.test\nSubject: Pickett's Charge",
    "-----Ursprüngliche Nachricht-----\nVon: Adjutant <games@example.test>\nGesendet: Donnerstag, 24. Dezember 2026 20:05\nAn: Alex\nBetreff: Stones River",
    "-------- Message d'origine --------\nDe : Club <games@example.test>\nDate : 24/12/2026 20:05 (GMT+01:00)\nÀ : alex@example.test\nObjet : Stones River",
    "----- Oorspronkelijk bericht -----\nVan: Club\nVerzonden: donderdag 24 december 2026 20:05\nAan: Alex\nOnderwerp: Stones River",
    "Gesendet: Donnerstag, 24. Dezember 2026 um 20:05 Uhr\nVon: \"Club\" <games@example.test>\nAn: alex@example.test\nBetreff: Stones River",
    "Από: Adjutant\nΑποστολή: 24/12/2026 20:05\nΠρος: Alex",
    "------------------ 原始邮件 ------------------\n发件人：Club <games@example.test>\n发送时间：2026年12月24日 20:05\n收件人：Alex\n主题：Stones River",
    "보낸 사람: Club <games@example.test>\n보낸 날짜: 2026년 12월 24일 목요일 오후 8:05\n받는 사람: Alex\n제목: Stones River",
];

pub const FOOTERS: [&str; 15] = [
    "Skickat från min mobil",
    "Sent from my iPhone",
    "Sent from Mail for Windows",
    "Sent via the Samsung Galaxy S22, an AT&T 5G smartphone",
    "Get Outlook for iOS<https://aka.ms/o0ukef>",
    "Yahoo Mail: Search, Organize, Conquer",
    "Von meinem iPhone gesendet",
    "Gesendet von Outlook für Android",
    "Envoyé de mon iPad",
    "Envoyé à partir de Courrier pour Windows",
    "Enviado desde mi teléfono",
    "Verzonden vanaf mijn Galaxy",
    "Wysłane z iPhone'a",
    "Отправлено из Mail.ru для Android",
    "iPhoneから送信",
];

#[test]
fn an_attribution_in_any_language_is_no_part_of_the_order() {
    for attribution in ATTRIBUTIONS {
        for quotation in [marked(&report()), report(), marked(QUOTED)] {
            for gap in ["\n\n", "\n", "    ", " "] {
                // Run in after one space, an opening in lower case cannot be told from his own words.
                if gap != " " || attribution.starts_with(|first: char| first.is_uppercase()) {
                    assert_whole(TEXT, &format!("{ORDER}{gap}{attribution}\n\n{quotation}"), &READ);
                }
            }
            let broken = wrapped(attribution, 60, "");
            assert_whole(TEXT, &format!("{ORDER}\n\n{broken}\n{quotation}"), &READ);
        }
        let html = format!(
            "{}<blockquote>{}</blockquote>",
            as_html(&format!("{ORDER}\n{attribution}")),
            as_html(&report())
        );
        assert_whole(HTML, &html, &READ);
    }
}

#[test]
fn quoted_headers_in_any_language_are_no_part_of_the_order() {
    for headers in HEADERS {
        for quotation in [report(), QUOTED.to_owned(), format!("CAUTION: outside mail\n\n{}", report())] {
            let body = format!("{ORDER}\n\nDone\n\n{headers}\n\n{quotation}");
            assert_whole(TEXT, &body, &[READ[0], "Done"]);
            assert_whole(HTML, &as_html(&body), &[READ[0], "Done"]);
        }
    }
}

#[test]
fn a_lead_in_with_no_date_that_can_be_read_is_no_part_of_the_order() {
    for quotation in [
        format!("Club Games napisał:\n{}", marked(&report())),
        format!("-----Messaggio originale-----\n\n{QUOTED}"),
        format!("بتاريخ الخميس، ٢٤ ديسمبر ٢٠٢٦ في ٨:٠٥ م، كتب Adjutant <games@example.test>:\n{}", report()),
    ] {
        assert_whole(TEXT, &format!("{ORDER}\n\n{quotation}"), &READ);
    }
    assert_eq!(read(&format!("-----Next order-----\n{ORDER}")), READ);
}

#[test]
fn a_footer_in_any_language_is_no_part_of_the_order() {
    for footer in FOOTERS {
        for gap in ["\n", "\n\n"] {
            assert_whole(TEXT, &format!("{ORDER}{gap}{footer}\n\n{}", marked(&report())), &READ);
            assert_whole(TEXT, &format!("{ORDER}\nDone{gap}{footer}"), &[READ[0], "Done"]);
        }
    }
}

#[test]
fn words_that_only_resemble_a_programs_stay_in_the_order() {
    for text in [
        "Outlook Hill is the key.",
        "The outlook is poor",
        "A mobile reserve is needed",
        "Sent from the ford by mail coach, two guns.\nUse them well.",
        "Objective: the ford\nTime: at 2030\nReserve: Negley",
        "This message is confidential, and intended for you alone.",
        "At 2030 hours do as follows:",
    ] {
        let body = format!("{ORDER}\n\n{text}\n\n{}", marked(&report()));
        assert_whole(TEXT, &body, &[&format!("{}\n\n{text}", READ[0])]);
    }
}

#[test]
fn a_heading_with_a_subject_is_not_a_quoted_header() {
    let body = format!("{ORDER}\n\nTo: Rains\nFrom: Gen. McCown\nSubject: the ford\n\nHold it.");
    assert_whole(TEXT, &body, &[READ[0], "|Rains|Gen. McCown|Subject: the ford\n\nHold it."]);
}

#[test]
fn lines_that_a_program_ran_together_are_set_apart() {
    let joined = "Sent 0720To: Gen. EctorFrom: Gen. McCown\nAdvance to the lane.";
    for quotation in [
        "-------- Original message --------From: Adjutant <games@example.test> Date: 12/24/26  8:05 PM To: a@b.test Subject: x ",
        "On Thursday, December 24,\n2026 at 08:05:00 PM EST, Adjutant <\ngames@example.test> wrote: ",
    ] {
        assert_whole(TEXT, &format!("{joined}{quotation}{}", report()), &READ);
    }
}

#[test]
fn pgp_lines_are_no_part_of_the_order() {
    let signed = format!(
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{ORDER}\n\n- -- \nAlex\n\
         -----BEGIN PGP SIGNATURE-----\nVersion: GnuPG v2\n\niQEzBAEBCg+/\n=AbCd\n-----END PGP SIGNATURE-----\n"
    );
    assert_whole(TEXT, &signed, &READ);
    assert_whole(HTML, &as_html(&signed), &READ);
    let encrypted = "-----BEGIN PGP MESSAGE-----\n\nhQEMA0\n=AbCd\n-----END PGP MESSAGE-----\n";
    assert_eq!(reading(encrypted).unread, [Unread::Encrypted]);
}
