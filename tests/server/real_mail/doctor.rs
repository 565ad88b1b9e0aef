//! `adjutant doctor`

use super::*;

/// Its findings with each way of securing IMAP.
fn examine(provider: &Provider, password: &str, trusted: &Authority, is_listening: bool) -> [Ran; 2] {
    let at = |server| if is_listening { server } else { free_address() };
    [
        format!("imaps://post:{password}@{}", at(provider.dovecot.tls)),
        format!("imap://post:{password}@{}?tls=required", at(provider.dovecot.starttls)),
    ]
    .map(|imap| {
        provider
            .installation()
            .set("SSL_CERT_FILE", &trusted.file("ca.pem"))
            .set("ADJUTANT_SMTP_URL", &smtp_url(password, at(provider.mailpit.smtp)))
            .set("ADJUTANT_IMAP_URL", &imap)
            .run(&["doctor"])
    })
}

#[track_caller]
fn assert_both_wrong(findings: [Ran; 2], cause: &str) {
    for ran in findings {
        assert_has(&ran.stdout, &format!("WRONG  SMTP: {cause}"));
        assert_has(&ran.stdout, &format!("WRONG  IMAP: {cause}"));
        assert_lacks(&format!("{ran:?}"), PASSWORD);
        assert_eq!(ran.code, Some(1));
    }
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn good_settings_pass_and_a_test_mail_goes_only_when_asked_for() {
    let provider = Provider::start();
    for findings in examine(&provider, PASSWORD, &provider.authority, true).map(Ran::ok) {
        assert_has(&findings, "ok     SMTP");
        assert_has(&findings, "ok     IMAP");
    }
    assert!(provider.mailpit.all_mail().is_empty());
    provider.installation().run(&["doctor", "--send-to", &address("palmer")]).ok();
    provider.mailpit.await_mail("palmer", "A test from Adjutant");
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn each_fault_is_named_in_plain_words_and_the_password_never() {
    let provider = Provider::start();
    let (trusted, wrong) = (&provider.authority, format!("{PASSWORD}x"));
    assert_both_wrong(examine(&provider, &wrong, trusted, true), "The user or password is refused");
    assert_both_wrong(examine(&provider, PASSWORD, trusted, false), "Nothing listens at 127.0.0.1:");
    assert_both_wrong(
        examine(&provider, PASSWORD, &Authority::new(), true),
        "The server's certificate is not trusted",
    );
}

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn the_round_trip_finds_its_mail_in_the_folder_of_its_token() {
    let provider = Provider::start();
    let installation = provider.installation();
    let doctor = installation.spawn(&["doctor", "--round-trip"]);
    let sent = wait_for("the test mail", || provider.mailpit.all_mail().pop());
    let head: String = sent.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    let token = sent.recipients[0].split(['+', '@']).nth(1).unwrap();
    provider.dovecot.file(token, &format!("{head}\r\n"));
    assert_has(
        &doctor.finish().ok(),
        "ok     Round trip: a mail to post+TOKEN@example.test was fetched from the folder TOKEN.",
    );
}
