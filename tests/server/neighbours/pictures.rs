//! A desk with large pictures on it.

use std::io::Cursor;

use crate::harness::*;

#[test]
fn a_desk_shows_a_small_copy_of_a_picture_and_a_browser_fetches_it_once() {
    let server = Server::start();
    let game = server.game(&skirmish());
    let mut whole = Vec::new();
    image::RgbImage::new(1800, 300).write_to(&mut Cursor::new(&mut whole), image::ImageFormat::Bmp).unwrap();
    let form = server.visitor_by(&server.admin_link()).open(&game.path()).form("Add the note");
    form.attach("pictures", &whole).send(&[("readers", "force:palmer")]);
    game.play(1);

    let sign_in = |name| server.visitor_by(&server.await_mail(name, "turn 2").link());
    let palmer = sign_in("palmer");
    let desk = palmer.open(&format!("{}/forces/palmer", game.path())).ok();
    let place = desk.attribute(".note img", "src");
    let answer = palmer.fetch(&place, None);
    let tag = answer.headers().get("etag").expect("a validator").to_str().unwrap().to_owned();
    let small = image::load_from_memory(&answer.bytes().unwrap()).unwrap();
    assert_eq!((small.width(), small.height()), (1200, 200));
    assert_eq!(palmer.download(&desk.attribute(".note a", "href")), whole);

    assert_eq!(palmer.fetch(&place, Some(&tag)).status(), 304);
    assert_eq!(sign_in("hazen").fetch(&place, Some(&tag)).status(), 404);
}
