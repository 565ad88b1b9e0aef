//! The pages, used without JavaScript.

mod guards;
mod markup;
mod moderator;
mod player;
mod refusals;
mod sign_in;

use crate::harness::*;

/// The skirmish, with Palmer signed in by his invitation.
struct Table {
    server: Server,
    game: Game,
    palmer: Visitor,
}

impl Table {
    fn new() -> Self {
        let server = Server::start();
        let game = server.game(&skirmish());
        let palmer = server.visitor_by(&server.await_mail("palmer", "invitation").link());
        Self { server, game, palmer }
    }

    fn desk(&self) -> Page {
        self.palmer.open(&format!("{}/forces/palmer", self.game.path())).ok()
    }

    /// Palmer's form, filled in and not yet sent.
    fn order(&self, to: &str, text: &str) -> Form {
        self.desk().form("Save the dispatch").set("to", to).set("text", text)
    }

    /// The moderator's page for the turn, in a browser of his own.
    fn turn_page(&self) -> Page {
        self.server.visitor().sign_in(&self.server.admin_link()).follow("Moderate")
    }
}
