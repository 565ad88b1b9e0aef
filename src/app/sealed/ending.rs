//! Ending a sealed game early. Nobody can do it against the wish of a player who is still there.

use chrono::TimeDelta;

use crate::{
    app::{App, Caller, Error, Result, Role, access::Visit},
    game::{clock::State, text},
    schedule,
    store::{
        Db, Time, end_wishes,
        games::{self, Game},
        host_deeds,
        seats::{self, Tenure},
    },
};

/// Long enough for a player to come back from a holiday and say no.
const SILENCE_IS_CONSENT: TimeDelta = TimeDelta::days(14);

/// A proposal to end the game.
pub struct Motion {
    pub agreed: Vec<String>,
    pub is_callers: bool,
    /// From when silence counts as consent, in words.
    pub from: String,
    pub is_ripe: bool,
}

impl Visit {
    fn addresses(&self) -> Vec<&String> {
        let host = self.game.host.iter().filter(|_| self.role == Some(Role::Host));
        self.seats.iter().map(|seat| &seat.email).chain(host).collect()
    }
}

pub(super) async fn motion(db: &mut Db, visit: &Visit, now: Time) -> Result<Option<Motion>> {
    let wishes = end_wishes::of_game(db, &visit.game.id).await?;
    let Some(from) = wishes.first().map(|(_, made)| *made + SILENCE_IS_CONSENT) else { return Ok(None) };
    let agreed: Vec<String> = wishes.into_iter().map(|(email, _)| email).collect();
    Ok(Some(Motion {
        is_callers: visit.addresses().iter().all(|email| agreed.contains(email)),
        agreed,
        from: schedule::in_words(from, visit.game.schedule.zone),
        is_ripe: from <= now,
    }))
}

fn require_under_way(game: &Game) -> Result<()> {
    match game.state {
        _ if !game.is_sealed() => Err(Error::NotFound),
        State::Setup => Err(Error::conflict("The game has not started.")),
        State::Ended => Err(Error::conflict("The game has ended.")),
        State::Open | State::Closed => Ok(()),
    }
}

impl App {
    /// Proposes the end, or agrees to it. Says whether the game has now ended.
    pub async fn wish_to_end(&self, caller: &Caller, game: &str) -> Result<bool> {
        let mut tx = self.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        require_under_way(&visit.game)?;
        let is_new = end_wishes::of_game(&mut tx, game).await?.is_empty();
        for email in visit.addresses() {
            end_wishes::add(&mut tx, game, email, self.now()).await?;
        }
        let Motion { agreed, from, is_ripe, .. } =
            motion(&mut tx, &visit, self.now()).await?.ok_or(Error::NotFound)?;
        let seated = seats::of_game(&mut tx, game, Tenure::Holding).await?;
        let (ends, who) =
            (is_ripe || seated.iter().all(|seat| agreed.contains(&seat.email)), text::listed(&agreed));
        let mut game = visit.game;
        if ends {
            let words =
                format!("The game has been ended at the wish of {who}, and no player was against it.");
            host_deeds::add(&mut tx, &game.id, game.shown_turn, &words).await?;
            end_wishes::clear(&mut tx, &game.id).await?;
            game.state = State::Ended;
            games::save(&mut tx, &game).await?;
            self.close_the_record(&mut tx, &game, "the game has ended", &words).await?;
        } else if is_new {
            let words = [format!(
                "{who} proposes to end the game, which would open both sides' secrets to everybody in it. \
                 Agree or refuse on the Host page at your desk. If no player has refused by {from}, it can be ended."
            )];
            self.proclaim(&mut tx, &game, "shall the game end?", &words).await?;
        }
        self.commit(tx).await?;
        Ok(ends)
    }

    /// Any player can refuse, and whoever has agreed can think better of it.
    pub async fn refuse_to_end(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.store.write().await?;
        let visit = caller.visit(&mut tx, game).await?;
        require_under_way(&visit.game)?;
        if let Some(who) = visit.addresses().first()
            && !end_wishes::of_game(&mut tx, game).await?.is_empty()
        {
            end_wishes::clear(&mut tx, game).await?;
            let words = [format!("{who} wishes to play on, so the game does not end.")];
            self.proclaim(&mut tx, &visit.game, "the game goes on", &words).await?;
        }
        self.commit(tx).await
    }
}
