//! Going back to a closed or published turn.

use super::Table;
use crate::harness::*;

fn rewind(table: &Table) {
    table.page("/schedule").form("Rewind").send(&[("to", "1"), ("reason", "I misread an order.")]);
}

#[test]
fn a_closed_turn_reopens_and_closes_again_with_the_same_dice_and_what_was_entered() {
    let table = Table::new();
    table.order("cruft", "Advance.").submit().ok().press("I am done");
    let field = || table.page("/map").markup_of("svg");
    let open = field();
    table.game.close(1);
    table.page("/map").form("Move").send(&[("force", "cruft"), ("to", "50,44")]);
    let draft = (table.game.file(), field());

    rewind(&table);
    assert_eq!(field(), open);
    assert_has(&table.desk().text_of(".own"), "Advance.");
    assert_has(&table.desk().text_of("#done"), "Say when you are done");
    table.game.close(1);
    assert_eq!((table.game.file(), field()), draft);
}

#[test]
fn a_published_turn_is_withdrawn_later_dispatches_are_shelved_and_spoken_words_stay() {
    let table = Table::new();
    let game = &table.game;
    game.api.write(&order(1, "palmer", "cruft", "Advance."));
    game.send(&message(1, "hazen", "palmer", "Ammunition is low."), json!({}));
    table.order("hazen", "Stay by me.").set("in_person", "yes").submit().ok();
    let field = || ["palmer", "cruft", "grose"].map(|force| game.force(force));
    let start = field();
    game.close(1);
    table.page("/map").form("Move").send(&[("force", "cruft"), ("to", "50,44")]);
    table.page("").form("Add the note").send(&[("readers", "force:palmer"), ("text", "Smoke.")]);
    game.publish(1);
    let published = (game.file(), field());
    table.server.await_mail("palmer", "turn 2");
    table.order("grose", "Follow Cruft.").submit().ok();

    rewind(&table);
    assert_eq!(field(), start);
    let notice = table.server.await_mail("palmer", "goes back to turn 1").text;
    assert_has(&notice, "is withdrawn");
    assert_has(&notice, "I misread an order.");
    let desk = table.desk();
    assert_has(&desk.text_of(".unsent"), "Follow Cruft.");
    for page in [&desk, &desk.follow("Correspondence"), &desk.follow("Reports")] {
        assert_lacks(&page.text(), "Ammunition is low.");
        assert_lacks(&page.text(), "Smoke.");
    }
    assert_has(&table.page("/forces/hazen/inbox").text(), "Stay by me.");
    assert_eq!(desk.follow("Use again").form("Save the dispatch").value("text"), "Follow Cruft.");
    assert_eq!(desk.press("Throw away").count(".unsent"), 0);

    game.play(1);
    assert_eq!((game.file(), field()), published);
    assert_has(&table.desk().text(), "Smoke.");
}
