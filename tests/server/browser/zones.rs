//! The choice of a time zone starts from the browser's own.

use crate::harness::*;

#[test]
#[ignore = "needs chromium and chromedriver"]
fn the_browsers_zone_is_filled_in_until_another_has_been_chosen() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let browser = Chromium::in_zone("America/Chicago");
    browser.sign_in(&server.admin_link());
    browser.open(&format!("{}{}/schedule", server.url, game.path()));
    browser.type_in("#schedule-every_hours", "48");
    browser.press("Save the schedule");
    assert_eq!(game.api.get("/schedule").ok()["zone"], "America/Chicago");

    browser.choose("#schedule-zone_place", "Europe/London");
    assert_eq!(browser.value("#schedule-zone"), "Europe/London");
    browser.press("Save the schedule");
    browser.await_text("The game keeps London time.");
    assert_eq!(browser.value("#schedule-zone"), "Europe/London");
    assert_eq!(
        browser.run("return document.querySelector('#schedule-zone_place').options[1].text", &[]),
        "Where you are: Chicago"
    );

    browser.sign_in(&server.await_mail("palmer", "invitation").link());
    assert_eq!(browser.value("#zone-zone"), "America/Chicago");
}
