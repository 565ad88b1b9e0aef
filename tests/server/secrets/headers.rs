//! What a browser is told to allow: the content security policy, cookies and uploaded files.

use super::agent::{Agent, hear};
use crate::harness::*;

#[test]
fn every_kind_of_answer_forbids_inline_scripts_other_hosts_framing_and_sniffing() {
    let server = Server::start();
    let (game, moderator) = (server.game(&skirmish()), Agent::of(&server, "moderator"));
    let paths =
        ["/", &game.path(), "/nothing", "/healthz", "/static/1/icon.svg", "/api/v1/games", "/api/v1/nothing"];
    let answers = paths.iter().flat_map(|path| [moderator.get(path), Agent::nobody(&server).get(path)]);
    for heard in answers.chain([hear(moderator.request("POST", "/sign-out")).is(403)]) {
        assert_eq!(
            heard.header("content-security-policy"),
            "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
        );
        assert_eq!(heard.header("x-content-type-options"), "nosniff");
        assert_eq!(heard.header("referrer-policy"), "same-origin");
        assert!(
            heard.header("content-type") == "image/svg+xml"
                || heard.header("cache-control").contains("private")
        );
    }
}

#[test]
fn cookies_are_hidden_from_scripts_and_other_sites_and_need_https_where_there_is_any() {
    for (base_url, is_secure) in [("http://games.example.test", false), ("https://games.example.test", true)]
    {
        let server = Installation::new().set("ADJUTANT_BASE_URL", base_url).serve(&[]);
        let mut agent = Agent::nobody(&server);
        let first = hear(reqwest::blocking::Client::builder().no_proxy().build().unwrap().get(&server.url));
        let signed_in = agent.sign_in(&server.admin_link());
        let signed_out = agent.post("/sign-out", &[]);
        let cookies =
            [(&first, "adjutant_csrf"), (&signed_in, "adjutant_session"), (&signed_out, "adjutant_notice")];
        for (heard, name) in cookies {
            let parts: Vec<&str> = heard.cookie(name).unwrap().split("; ").collect();
            let has = ["HttpOnly", "SameSite=Lax", "Secure"].map(|part| parts.contains(&part));
            assert_eq!(has, [true, true, is_secure], "{parts:?}");
        }
        // The session has ended at the server, and not only in the browser.
        agent.get("/admin/people").is(401);
    }
}

#[test]
fn an_upload_is_served_to_its_readers_alone_and_never_as_anything_that_runs() {
    let server = Server::start();
    let (game, database) = (server.game(&skirmish()), Database::of(&server));
    let [moderator, palmer, hazen] = ["moderator", "palmer", "hazen"].map(|name| Agent::of(&server, name));
    let upload = |page: &str, name: &str, bytes: &[u8]| {
        let fields = [("turn", "1"), ("readers", "force:palmer")];
        moderator.upload(&format!("{}{page}", game.path()), &fields, Some((name, bytes)))
    };
    let script = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>";
    let disguised = [&picture()[..], script].concat();
    for page in ["/notes", "/map/picture"] {
        upload(page, "sketch.png", script).is(422);
        upload(page, "sketch.html", &disguised).is(303);
    }

    let in_note = format!("{}/pictures/{}", game.path(), database.newest("pictures"));
    let unfitted = format!("{}/map/pictures/{}", game.path(), database.newest("map_pictures"));
    let statuses = |path| [&moderator, &palmer, &hazen].map(|agent| agent.get(path).status);
    assert_eq!([statuses(&in_note), statuses(&unfitted)], [[200, 404, 404]; 2]);
    game.play(1);
    assert_eq!([statuses(&in_note), statuses(&unfitted)], [[200, 200, 404], [200, 404, 404]]);

    for heard in [palmer.get(&in_note), moderator.get(&unfitted)] {
        assert!(["image/png", "image/jpeg"].contains(&heard.header("content-type")));
        assert_eq!(heard.header("content-security-policy"), "sandbox");
        assert_eq!(heard.header("x-content-type-options"), "nosniff");
    }

    server
        .take_mail("From: <a@example.test>\r\nContent-Type: text/html\r\n\r\n<script>alert(1)</script>\r\n");
    let raw = moderator.get(&format!("/mail/{}/raw", database.newest("inbound"))).is(200);
    assert_eq!(raw.header("content-type"), "message/rfc822");
    assert!(raw.header("content-disposition").starts_with("attachment"));
}
