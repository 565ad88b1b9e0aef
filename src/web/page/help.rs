//! Which page of the manual explains which of the server's.

/// By what a page's path holds. The first that fits is taken.
const EXPLAINED: [(&str, &str); 23] = [
    ("/forces/", "player.md"),
    ("/join/", "player.md"),
    ("/recruit/", "player.md"),
    ("/recruits", "recruiting.md"),
    ("/new/invented", "generate.md"),
    ("way=invented", "generate.md"),
    ("/files", "files.md"),
    ("/map/edit", "maps.md"),
    ("/map/picture", "maps.md"),
    ("/map", "turn.md"),
    ("/notes", "turn.md"),
    ("/rulings", "turn.md"),
    ("/ending", "turn.md"),
    ("/people", "setup.md"),
    ("/schedule", "setup.md"),
    ("/aids", "aids.md"),
    ("/story", "story.md"),
    ("/rules", "rules.md"),
    ("/host", "sealed.md"),
    ("/admin/", "host.md"),
    ("/games/", "moderator.md"),
    ("/mail/", "moderator.md"),
    ("/", "player.md"),
];

pub(super) fn page_for(path: &str) -> Option<&'static str> {
    let fitting = EXPLAINED.iter().find(|(part, _)| path.contains(part));
    fitting.map(|(_, page)| *page).filter(|_| !path.starts_with("/guide"))
}
