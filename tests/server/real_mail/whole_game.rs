//! A game in which no player opens a page.

use super::*;

#[test]
#[ignore = "needs mailpit, dovecot and openssl"]
fn three_turns_are_played_by_mail_alone() {
    let provider = Provider::start();
    let (server, mailpit) = (provider.installation().serve(&[]), &provider.mailpit);
    let schedule = json!({"every_hours": 48, "close_early": true, "then": "publish"});
    let game = server.game(&with(skirmish(), json!({"schedule": schedule})));
    let players = ["palmer", "hazen", "bragg"];
    let mut reports = players.map(|player| mailpit.await_mail(player, "invitation"));
    let thread =
        |mail: &Mail| mail.header("references").unwrap().split_whitespace().next().unwrap().to_owned();
    let threads = reports.each_ref().map(thread);
    assert!(threads[0] != threads[1] && threads[1] != threads[2]);

    let mut replies = Vec::new();
    for (turn, words) in (1..).zip(["Hold the cedars.", "Fall back on the pike.", "Attack at once."]) {
        let [palmer, hazen, bragg] = &reports;
        let written = [
            palmer.reply(&format!("Good evening,\n\n{}Done", palmer.order("Gen. Hazen", words))),
            hazen.reply("No orders"),
            bragg.reply(&format!("{}Done", bragg.order("polk", "Wheel to the right."))),
        ];
        for (reply, expected) in written.into_iter().zip(&threads) {
            assert_fields(&game.summary(), json!({"turn": turn, "state": "open"}));
            let answer = provider.exchange(&reply);
            assert_has(&answer.subject, "your mail is understood");
            assert_has(&answer.text, &format!("You are done with turn {turn}."));
            assert_eq!(answer.header("auto-submitted"), Some("auto-replied"));
            assert_eq!((&answer.recipients, &thread(&answer)), (&vec![reply.from.clone()], expected));
            // A lost courier would be no fault of the mail.
            if reply.from == address("palmer") {
                game.fix_dice(each(&game.file(), "id").last().unwrap(), json!({}));
            }
            replies.push(reply);
        }
        reports = players.map(|player| mailpit.await_mail(player, &format!("turn {}]", turn + 1)));
        assert_eq!(reports.each_ref().map(thread), threads);
        assert_has(&reports[1].text, words);
        assert_lacks(&reports[2].text, words);
    }
    assert_eq!(each(&game.file(), "to"), ["hazen", "polk"].repeat(3));
    assert_eq!(replies.iter().map(|reply| mailpit.answers_to(reply).len()).collect::<Vec<_>>(), [1; 9]);
}
