//! Every page passes axe-core and fits a phone.

use super::Battle;
use crate::harness::*;

/// Gathers the faults of many pages, so that one run names them all.
struct Audit<'a> {
    battle: &'a Battle,
    faults: Vec<String>,
}

impl<'a> Audit<'a> {
    fn of(battle: &'a Battle) -> Self {
        Self { battle, faults: Vec::new() }
    }

    /// Checks the page that is open, which `words` prove to be the one meant.
    #[track_caller]
    fn check(&mut self, words: &str) {
        let browser = &self.battle.browser;
        browser.open_every_fold();
        assert_has(&browser.text(), words);
        let mut faults = browser.serious_findings();
        browser.resize(390, 800);
        let overflow = browser.overflow();
        faults.extend((overflow > 0).then(|| format!("scrolls sideways by {overflow} px")));
        browser.resize(1100, 800);
        self.faults.extend(faults.iter().map(|fault| format!("{words}: {fault}")));
    }

    #[track_caller]
    fn visit(&mut self, pages: &[(&str, &str)]) {
        for (page, words) in pages {
            self.battle.open(page);
            self.check(words);
        }
    }

    #[track_caller]
    fn press(&mut self, label: &str, words: &str) {
        self.battle.browser.press(label);
        self.check(words);
    }

    #[track_caller]
    fn finish(self) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n\n"));
    }
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_pages_outside_a_game_are_accessible() {
    let battle = Battle::new();
    let (Battle { browser, server, .. }, mut audit) = (&battle, Audit::of(&battle));
    let (link, unclaimed) = (server.admin_link(), Server::start());
    for (place, words) in [
        (server.url.clone(), "Mail me a link"),
        (format!("{}/link/nothing", server.url), "This link opens nothing"),
        (links(&unclaimed.greeting()).remove(0), "Become the administrator"),
        (link.clone(), "Welcome"),
    ] {
        browser.open(&place);
        audit.check(words);
    }
    audit.press("Sign in", "Signed in as");
    audit.press("Who may open games", "Whoever opens a game");
    server.await_mail("thomas", "invitation");
    browser.press("Your games");
    audit.press("The server's mail", "Queued");
    audit.press("Stones River: invitation to play Gen. Rosecrans", "Follow its link");
    browser.press("Your games");
    audit.press("Open a new game", "From your own files");
    audit.press("A ready battle", "Which battle?");
    browser.open(&format!("{}/games/new?battle=stones-river", server.url));
    audit.check("Seal the game");
    audit.press("Open this battle", "Set up the game");
    browser.press("The field");
    audit.press("Objectives", "Objective 1");
    browser.open(&format!("{}/games/new?way=alone", server.url));
    audit.press("Try it alone", "no moderator to ask");
    audit.press("Host", "What the host has done");
    for (page, words) in [("player.md", "guide"), ("combat.md", "Morale")] {
        browser.open(&format!("{}/guide/{page}", server.url));
        audit.check(words);
    }
    battle.open("/nothing");
    audit.check(&server.visitor_by(&server.admin_link()).open("/nothing").is(404).text_of("h1"));
    browser.press("Your games");
    browser.press("Sign out");
    browser.open(&link);
    audit.check("This link has been used");

    // Proves that the audit can fail.
    browser.run(
        "document.body.append(document.createElement('input')); document.body.style.width = '2000px'",
        &[],
    );
    assert!(!browser.serious_findings().is_empty() && browser.overflow() > 0);
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_moderators_pages_are_accessible() {
    let battle = Battle::new();
    let (blundered, _) = battle.write_eventful_orders();
    let desk = battle.server.visitor().sign_in(&battle.server.await_mail("thomas", "invitation").link());
    desk.form("Ask").send(&[("text", "Is the river fordable?")]);
    let turn = battle.server.visitor().sign_in(&battle.server.admin_link()).follow("Moderate");
    turn.form("Add the note")
        .attach("pictures", &picture())
        .send(&[("readers", "side:union"), ("text", "Fog.")]);
    turn.follow("People").form("Invite").send(&[("email", &address("watcher"))]);
    battle.moderate();
    let mut audit = Audit::of(&battle);

    audit.check("Turn 1 is open");
    audit.press("Close the turn and roll", "McCown blunders");
    audit.visit(&[
        ("/map", "With its whole command"),
        ("/map/edit", "Edit the map"),
        ("/map/picture", "It must show no troops"),
        ("/roster", "Add an officer or unit"),
        ("/roster/mccown", "Particulars"),
        ("/file", "Message file: turn 1"),
        (&format!("/file/{blundered}"), "A note in the file"),
        ("/write", "Write for any officer"),
        ("/people", "What observers see"),
        ("/schedule", "Deadlines"),
        ("/ending", "Rewind to an earlier turn"),
        ("/notes", "Notes that have gone"),
        ("/rules", "The rules of this game"),
        ("/stakes", "The length of the battle"),
        ("/rulings", "All that you have overruled"),
        ("/mail", "Queued"),
        ("/preview", "His map"),
        ("/forces/thomas", "You see this desk as its player does"),
    ]);
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_pages_of_recruiting_are_accessible() {
    let battle = Battle::new();
    let (Battle { browser, server, .. }, mut audit) = (&battle, Audit::of(&battle));
    battle.moderate();
    audit.visit(&[("/recruits", "A link for your club's forum")]);
    browser.press("Open the link");
    browser.click("#posted-link");
    browser.await_text("Players wanted");
    audit.check("Players wanted");
    browser.type_in("#enlist-name", "Ann");
    browser.type_in("#enlist-email", &address("ann"));
    audit.press("Ask to play", "Look in your mail");
    browser.open(&server.await_mail("ann", "confirm that you wish").recruits_page());
    audit.check("Confirm that you wish to play");
    audit.press("Enlist", "You are in the reserve");
    audit.visit(&[("/recruits", "Turn him away")]);
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_record_of_a_fight_is_accessible() {
    let server = Server::start();
    let scenario = firefight();
    let battle = Battle { browser: Chromium::start(), game: server.game(&scenario), server };
    let mut audit = Audit::of(&battle);
    battle.game.api.put("/forces/palmer/conduct", &json!({"turn": 1, "conduct": {"gesture": "cruft"}})).ok();
    battle.moderate();
    audit.visit(&[("/forces/palmer", "I accept the risk")]);
    battle.game.close(1);
    audit.visit(&[("", "Men lost"), ("/fighting", "Your d10s"), ("/map", "With its whole command")]);
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_pages_that_take_files_are_accessible() {
    let battle = Battle::new();
    let (browser, mut audit) = (&battle.browser, Audit::of(&battle));
    battle.moderate();
    browser.press("Close the turn and roll");
    audit.visit(&[("/sight", "Untick what you do not want"), ("/files", "The turn's positions")]);
    browser.type_in("#positions textarea", "Nobody 1,1");
    audit.press("See what would change", "Not done.");
    battle.open("/files");
    browser.type_in("#positions textarea", "Cruft 5,5");
    audit.press("See what would change", "Moved:");
    battle.open("/files");
    browser.type_in("#parts textarea", "Name;Side;Level;Hex;Email\nGranger;Union;corps;2,2;ann@example.test");
    audit.press("Read the roster or map", "Added: 1 force");

    browser.open(&format!("{}/games/new?way=files", battle.server.url));
    browser.type_in("#upload textarea", "Name;Side;Level;Hex\nHooker;Union;corps;2,2");
    audit.press("Read the files", "What your files hold");
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_players_and_observers_pages_are_accessible() {
    let battle = Battle::new();
    let (Battle { browser, server, game }, mut audit) = (&battle, Audit::of(&battle));
    battle.write_routine_orders();
    let turn = server.visitor().sign_in(&server.admin_link()).follow("Moderate");
    let people = turn.follow("People").form("Invite").send(&[("email", &address("watcher"))]);
    people.form("Save what they see").send(&[("desks", "thomas"), ("true_map", "yes")]);
    let note = turn.follow("This turn").form("Add the note").attach("pictures", &picture());
    note.send(&[("readers", "side:union"), ("readers", "observers"), ("text", "Fog.")]);
    battle.play_as("thomas");
    game.play(1);
    game.api.write(&order(2, "thomas", "negley", "Hold the cedars."));
    game.api.put("/forces/thomas/route", &json!({"turn": 2, "stops": [{"force": "negley"}]})).ok();

    audit.visit(&[
        ("/forces/thomas/route", "Stop 2"),
        ("/forces/thomas/inbox", "Find words or names"),
        ("/forces/thomas/reports", "Reports by turn"),
        ("/forces/thomas", "New dispatches"),
    ]);
    browser.choose("#write-to", "rousseau");
    browser.type_in("#write-text", "Go to hex 41,44.");
    audit.press("Save the dispatch", "Not done.");
    // A browser that holds a seat observes nothing.
    browser.press("Your games");
    browser.press("Sign out");
    browser.sign_in(&server.await_mail("watcher", "invitation").link());
    audit.check("The true map");
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_aids_are_accessible() {
    let battle = Battle::new();
    let (Battle { browser, server, .. }, mut audit) = (&battle, Audit::of(&battle));
    for (page, words) in [
        ("", "Morale: poltroon"),
        ("/manoeuvre", "The corps commander"),
        ("/rally", "Distance from the last stop"),
        ("/fire?roll=yes", "Give the range."),
        ("/gesture", "The rules in use"),
        ("/charge", "Attacker's support 1"),
    ] {
        browser.open(&format!("{}/aids{page}", server.url));
        audit.check(words);
    }
    audit.press("Roll", "It closes with the defender.");

    battle.moderate();
    audit.visit(&[("/aids", "Turn 1 is still open")]);
    battle.open("");
    browser.press("Close the turn and roll");
    audit.visit(&[
        ("/aids?aid=fire", "The firer"),
        ("/aids?aid=manoeuvre&brigade=cruft", "Out of its line of sight"),
    ]);
    audit.press("Roll", "Its leaders give");
    audit.finish();
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn the_story_is_accessible() {
    let battle = Battle::fought_out(3);
    let mut audit = Audit::of(&battle);
    audit.check("Turn 1: ");
    battle.browser.click("#later");
    battle.browser.click("#later");
    battle.browser.await_text("Turn 3: ");
    audit.check("Turn 3: ");
    audit.finish();
}
