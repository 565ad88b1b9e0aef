//! Ending a sealed game early. Nobody can do it against the wish of a player, and a host gains nothing
//! by taking that player's seat away.

use std::collections::BTreeSet;

use adjutant_rules::model::{clock::State, text};
use chrono::TimeDelta;

use super::SealedGames;
use crate::{
    app::{
        base::{Caller, Error, Result, access::Visit, post::notices::Notice},
        story::closing::close_the_record,
    },
    report::Heading,
    schedule,
    store::{
        Db, Time,
        accounts::Role,
        end_wishes,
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
    /// Those who refused an earlier one and then lost their seats. Their silence is no consent.
    pub against: Vec<String>,
}

/// Those whose consent an early end needs.
struct Voters {
    seated: BTreeSet<String>,
    /// They have lost their seats, but have refused, or have no successor other than the host to speak for them.
    unseated: BTreeSet<String>,
    refusals: Vec<String>,
}

impl Voters {
    async fn of(db: &mut Db, game: &Game) -> Result<Self> {
        let (ever, refusals) = (seats::ever(db, &game.id).await?, end_wishes::refusals(db, &game.id).await?);
        let seated: BTreeSet<String> = ever
            .iter()
            .filter(|seat| seat.tenure == Tenure::Holding)
            .map(|seat| seat.email.clone())
            .collect();
        let (mut unseated, mut spoken_for) = (BTreeSet::new(), BTreeSet::new());
        for seat in ever.iter().rev().filter(|seat| game.host.as_ref() != Some(&seat.email)) {
            let is_last = spoken_for.insert(&seat.force);
            if (is_last || refusals.contains(&seat.email)) && !seated.contains(&seat.email) {
                unseated.insert(seat.email.clone());
            }
        }
        Ok(Self { seated, unseated, refusals })
    }

    /// The addresses under which the caller has a say.
    fn among<'a>(&self, visit: &'a Visit) -> Vec<&'a String> {
        let host = visit.game.host.iter().filter(|_| visit.role == Some(Role::Host));
        let left = visit.left.iter().filter(|seat| self.unseated.contains(&seat.email));
        visit.seats.iter().chain(left).map(|seat| &seat.email).chain(host).collect()
    }

    fn require_say<'a>(&self, visit: &'a Visit) -> Result<Vec<&'a String>> {
        Some(self.among(visit))
            .filter(|addresses| !addresses.is_empty())
            .ok_or_else(|| Error::conflict("Your seat has passed to another player, who speaks for it."))
    }
}

pub(super) async fn motion(db: &mut Db, visit: &Visit, now: Time) -> Result<Option<Motion>> {
    let wishes = end_wishes::of_game(db, &visit.game.id).await?;
    let Some(from) = wishes.first().map(|(_, made)| *made + SILENCE_IS_CONSENT) else { return Ok(None) };
    let agreed: Vec<String> = wishes.into_iter().map(|(email, _)| email).collect();
    let voters = Voters::of(db, &visit.game).await?;
    let against: Vec<String> =
        voters.refusals.iter().filter(|email| voters.unseated.contains(*email)).cloned().collect();
    Ok(Some(Motion {
        is_callers: voters.among(visit).iter().all(|email| agreed.contains(email)),
        agreed,
        from: schedule::in_words(from, visit.game.schedule.zone),
        is_ripe: from <= now && against.is_empty(),
        against,
    }))
}

/// If the end has been proposed: from when silence counts as consent, in words.
pub async fn proposed_end(db: &mut Db, game: &Heading) -> Result<Option<String>> {
    if !game.is_sealed() || game.state == State::Ended {
        return Ok(None);
    }
    let wishes = end_wishes::of_game(db, &game.id).await?;
    Ok(wishes.first().map(|(_, made)| schedule::in_words(*made + SILENCE_IS_CONSENT, game.zone)))
}

fn require_under_way(game: &Game) -> Result<()> {
    if !game.is_sealed() {
        return Err(Error::NotFound);
    }
    game.require_started()?;
    game.require_not_ended()
}

impl SealedGames {
    /// Proposes the end, or agrees to it. Says whether the game has now ended.
    pub async fn wish_to_end(&self, caller: &Caller, game: &str) -> Result<bool> {
        let mut tx = self.shared.write_in(game).await?;
        let visit = caller.visit(&mut tx, game).await?;
        require_under_way(&visit.game)?;
        let is_new = end_wishes::of_game(&mut tx, game).await?.is_empty();
        let voters = Voters::of(&mut tx, &visit.game).await?;
        for email in voters.require_say(&visit)? {
            end_wishes::set_refused(&mut tx, game, email, false).await?;
            end_wishes::add(&mut tx, game, email, self.shared.now()).await?;
        }
        let Motion { agreed, from, is_ripe, against, .. } =
            motion(&mut tx, &visit, self.shared.now()).await?.ok_or(Error::NotFound)?;
        let all_agree = voters.seated.union(&voters.unseated).all(|email| agreed.contains(email));
        let (ends, who) = (is_ripe || all_agree, text::listed(&agreed));
        let mut game = visit.game;
        if ends {
            let words =
                format!("The game has been ended at the wish of {who}, and no player was against it.");
            host_deeds::add(&mut tx, &game.id, game.shown_turn, &words).await?;
            end_wishes::clear(&mut tx, &game.id).await?;
            game.end()?;
            games::save(&mut tx, &game).await?;
            close_the_record(&self.shared, &mut tx, &game, "the game has ended", &words).await?;
        } else if is_new {
            let otherwise = if against.is_empty() {
                format!("If no player has refused by {from}, it can be ended.")
            } else {
                format!(
                    "The earlier refusal of {} stands, so it cannot end without that consent.",
                    text::listed(&against)
                )
            };
            let words = [format!(
                "{who} proposes to end the game, which would open both sides' secrets to everybody in it. \
                 Agree or refuse on the Host page of the game. {otherwise}"
            )];
            self.shared.post.proclaim(&mut tx, &game, Notice::new("shall the game end?", &words)).await?;
            for email in &voters.unseated {
                let notice = Notice::new("shall the game end?", &words);
                self.shared.post.tell_address(&mut tx, &game, email, notice).await?;
            }
        }
        self.shared.commit(tx).await?;
        Ok(ends)
    }

    /// Any player can refuse, and whoever has agreed can think better of it.
    pub async fn refuse_to_end(&self, caller: &Caller, game: &str) -> Result<()> {
        let mut tx = self.shared.write_in(game).await?;
        let visit = caller.visit(&mut tx, game).await?;
        require_under_way(&visit.game)?;
        let addresses = Voters::of(&mut tx, &visit.game).await?.require_say(&visit)?;
        if let Some(who) = addresses.first()
            && !end_wishes::of_game(&mut tx, game).await?.is_empty()
        {
            end_wishes::clear(&mut tx, game).await?;
            for email in &addresses {
                end_wishes::set_refused(&mut tx, game, email, true).await?;
            }
            let words = [format!("{who} wishes to play on, so the game does not end.")];
            self.shared.post.proclaim(&mut tx, &visit.game, Notice::new("the game goes on", &words)).await?;
        }
        self.shared.commit(tx).await
    }
}
