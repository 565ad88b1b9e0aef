//! Drawing on the map, and fitting a picture under it.

use super::Battle;
use crate::harness::*;

impl Battle {
    /// A game with nothing drawn on its map.
    fn blank() -> Self {
        let server = Server::start();
        let battle = Self { game: server.game(&skirmish()), server, browser: Chromium::start() };
        battle.moderate();
        battle
    }

    /// Whether the hex's centre is on what is drawn for this terrain or road.
    fn has(&self, ground: &str, hex: [u32; 2]) -> bool {
        let script = "const [ground, [column, row]] = arguments, path = document.querySelector(`[data-ground=${ground}]`);
            const centre = new DOMPoint(20 + 30 * column, 34 * row + (column % 2 ? 17 : 34));
            return !!path && (path.getAttribute('fill') == 'none' ? path.isPointInStroke(centre) : path.isPointInFill(centre))";
        self.browser.run(script, &[json!(ground), json!(hex)]) == true
    }
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn strokes_paint_terrain_draw_a_road_and_a_creek_and_are_undone() {
    let battle = Battle::blank();
    let browser = &battle.browser;
    battle.open("/map/edit");
    browser.click("[name=tool][value=terrain]");
    browser.drag([40, 40], [40, 43]);
    browser.await_text("Saved: forest.");
    browser.click("[name=tool][value=road]");
    browser.type_in("#road-name", "Salem Road");
    browser.click_hex([43, 40]);
    browser.click_hex([43, 44]);
    browser.click("#road button");
    browser.await_text("Saved: road.");
    browser.click("[name=tool][value=hexside]");
    browser.choose("#hexside-kind", "creek");
    browser.drag([41, 42], [45, 42]);
    browser.await_text("Saved: creek.");

    battle.open("/map/edit");
    assert_eq!(
        [39, 40, 41, 42, 43, 44].map(|row| battle.has("forest", [40, row])),
        [false, true, true, true, true, false]
    );
    assert!(battle.has("road", [43, 42]) && !battle.has("road", [43, 45]));
    assert_has(&browser.text(), "Salem Road");
    let crossings = || browser.run("return document.querySelector('[data-ground=crossing]') != null", &[]);
    assert_eq!(crossings(), true, "the creek has a gap where the road meets it");
    browser.click("#undo button");
    browser.await_text("The last edit is undone.");
    assert_eq!(crossings(), false);
}

#[test]
#[ignore = "needs chromium, chromedriver and `npm ci`"]
fn two_clicks_fit_the_grid_to_a_picture_of_squashed_hexes() {
    let battle = Battle::blank();
    let (browser, folder) = (&battle.browser, tempfile::tempdir().unwrap());
    let file = folder.path().join("scan.bmp");
    image::RgbImage::new(620, 200).save(&file).unwrap();
    battle.open("/map/picture");
    browser.choose_file("#upload-picture", &file);
    browser.press("Upload the picture");
    // Columns 3 pixels apart and rows 2, which are a tenth and a seventeenth of the drawing's.
    for (field, hex, pixel) in [("#fit-hex1", "10,9", [32, 20]), ("#fit-hex2", "190,89", [572, 180])] {
        browser.click_pixel("#scan", pixel);
        browser.type_in(field, hex);
    }
    browser.press("Preview the grid");
    assert_eq!(browser.serious_findings(), Vec::<String>::new());
    browser.click("#accept-resize");
    browser.press("Accept the picture");

    battle.play_as("palmer");
    let script = "const box = document.querySelector('svg image').getBBox(); return [box.x, box.y, box.width, box.height]";
    let place: [f64; 4] = serde_json::from_value(browser.run(script, &[])).unwrap();
    // A click lands on a whole pixel of the window, and so within one of the picture's.
    let is_near =
        place.iter().zip([0.0, 0.0, 6200.0, 3400.0]).all(|(found, meant)| (found - meant).abs() <= 17.0);
    assert!(is_near, "{place:?}");
    assert_eq!(browser.run("return document.querySelector('#ground').dataset.size", &[]), "207,100");
}

#[test]
#[ignore = "needs chromium and chromedriver"]
fn a_landmark_under_troops_is_clicked_and_renamed_and_water_over_them_is_warned_of() {
    let battle = Battle::blank();
    let browser = &battle.browser;
    battle.open("/map/edit");
    browser.click("[name=tool][value=landmark]");
    browser.click_hex([40, 44]);
    browser.run("document.getElementById('landmark-name').value = ''", &[]);
    browser.type_in("#landmark-name", "The Cedars");
    browser.click("#landmark button");
    browser.await_text("Round Forest is now called The Cedars.");
    browser.type_in("#landmark-name", "Mill");
    browser.click_hex([44, 42]);
    browser.await_text("Mill is in hex 44,42.");
    assert_eq!(
        each(&battle.game.api.get("/scenario").ok()["map"]["landmarks"], "name"),
        ["The Cedars", "Mill"]
    );

    browser.click("[name=tool][value=terrain]");
    browser.choose("#terrain-kind", "water");
    browser.click_hex([42, 44]);
    browser.await_text("the map has Cruft in water at 42,44");
}
