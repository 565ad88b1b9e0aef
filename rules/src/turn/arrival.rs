//! Couriers who are due arrive.

use super::inputs::Context;
use crate::{
    log::turn_log::TurnLog,
    post::PostOffice,
    state::{
        dispatch::Letter,
        world::{Riding, World},
    },
};

/// Hands over all that is due now, and returns the dispatches that reached non-player forces.
pub fn at_the_start(
    cx: &Context<'_>,
    next: &mut World,
    post: &mut PostOffice<'_>,
    log: &mut TurnLog,
    spoken: Vec<Letter>,
) -> Vec<Letter> {
    let mut letters = post.couriers.take(|rider| rider.arrives().turn <= cx.now.turn);
    letters.extend(spoken);
    letters.retain(|letter| {
        post.deliveries.hand_over(next, log, letter, cx.now)
            && !letter.is_reply()
            && !cx.is_played(&letter.paper.to)
    });
    letters
}

/// A report holds what reaches a player as the new turn starts, so he is never slower than a
/// non-player officer. Replies that left this turn from close at hand arrive here too.
pub fn for_the_reports(cx: &Context<'_>, next: &mut World, post: &mut PostOffice<'_>, log: &mut TurnLog) {
    let (opens, is_for_a_player) = (next.now, |rider: &Riding| cx.is_played(&rider.letter.paper.to));
    // A dispatch that is late for a non-player force's rolls waits for the next turn's.
    let needs_no_roll = |rider: &Riding| rider.letter.is_reply() || is_for_a_player(rider);
    for letter in post.couriers.take(|rider| rider.arrives().turn <= cx.now.turn && needs_no_roll(rider)) {
        post.deliveries.hand_over(next, log, &letter, cx.now);
    }
    for letter in post.couriers.take(|rider| rider.arrives().turn == opens.turn && is_for_a_player(rider)) {
        post.deliveries.hand_over(next, log, &letter, opens);
    }
}
