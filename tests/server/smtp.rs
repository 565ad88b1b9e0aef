//! Mail that leaves by SMTP.

use std::{
    collections::BTreeSet,
    io::{self, BufRead, BufReader, Write},
    net::{TcpListener, TcpStream},
    sync::mpsc,
    thread,
};

use crate::harness::*;

fn one_player() -> Value {
    scenario(json!([{"id": "palmer", "level": "division", "hex": [40, 44], "player": address("palmer")}]))
}

#[test]
#[ignore = "needs mailpit"]
fn each_mail_has_one_recipient_and_its_own_message_id() {
    let mailpit = Mailpit::start();
    let server = mailpit.server();
    server.game(&skirmish()).play(1);

    for player in ["palmer", "hazen", "bragg"] {
        assert_eq!(mailpit.await_mail(player, "invitation").recipients, [address(player)]);
        let report = mailpit.await_mail(player, "turn 2");
        assert_eq!(report.recipients, [address(player)]);
        assert_eq!(report.header("auto-submitted"), Some("auto-generated"));
        assert_eq!(report.header("x-auto-response-suppress"), Some("DR, RN, NRN, OOF, AutoReply"));
    }
    let all = mailpit.all_mail();
    assert_eq!((all.len(), all.iter().map(|mail| &mail.message_id).collect::<BTreeSet<_>>().len()), (6, 6));
    assert!(server.all_mail().is_empty(), "mail that left by SMTP is also in files");
}

#[test]
#[ignore = "needs mailpit"]
fn a_recipient_refused_with_451_gets_the_same_mail_once_when_the_relay_recovers() {
    let mailpit = Mailpit::start();
    let server = mailpit.server();
    mailpit.refuse_recipients(Some(451));
    let game = server.game(&one_player());
    let admin = server.visitor_by(&server.admin_link());
    let outbox = wait_for("the refusal", || {
        Some(admin.open("/admin/mail")).filter(|page| page.text_of("table").contains("(451)"))
    });
    assert!(mailpit.all_mail().is_empty());

    mailpit.refuse_recipients(None);
    let invitation = mailpit.await_mail("palmer", "invitation");
    // Refused at RCPT, the first try showed Mailpit no headers; its id is that of the waiting mail.
    let id = invitation.message_id.strip_suffix("@localhost").unwrap();
    assert_eq!(outbox.count(&format!("form[action='/mail/{id}/again']")), 1);
    game.play(1);
    mailpit.await_mail("palmer", "turn 2");
    assert_eq!(mailpit.all_mail().len(), 2);
}

/// Takes one mail, and gives `verdict` as the answer to its final dot.
fn receive(mut stream: TcpStream, verdict: &str) -> io::Result<Mail> {
    let mut lines = BufReader::new(stream.try_clone()?).lines().map_while(Result::ok);
    write!(stream, "220 relay\r\n")?;
    for _ in lines.by_ref().take_while(|command| command != "DATA") {
        write!(stream, "250 ok\r\n")?;
    }
    write!(stream, "354 go on\r\n")?;
    let data: Vec<String> = lines.take_while(|line| line != ".").collect();
    write!(stream, "{verdict}\r\n")?;
    Ok(Mail::parse(data.join("\r\n").as_bytes()))
}

#[test]
fn a_mail_refused_with_451_after_its_text_is_tried_again_with_the_same_message_id() {
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("smtp://{}", relay.local_addr().unwrap());
    let (taken, tries) = mpsc::channel();
    thread::spawn(move || {
        for (verdict, stream) in ["451 4.3.0 try again later", "250 queued"].into_iter().zip(relay.incoming())
        {
            taken.send(receive(stream.unwrap(), verdict).unwrap()).unwrap();
        }
    });
    let server = Installation::new().set("ADJUTANT_SMTP_URL", &url).serve(&[]);
    server.game(&one_player());

    let first = wait_for("the first try", || tries.try_recv().ok());
    let second = wait_for("the second try", || tries.try_recv().ok());
    assert_eq!(first.message_id, second.message_id);
    assert_has(&server.visitor().sign_in(&second.link()).text_of("h1"), "Palmer");
}
