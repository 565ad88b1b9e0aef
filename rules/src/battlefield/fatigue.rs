//! A night march tires troops, and a quiet turn rests them.

use super::{board::Board, fighting::fray::Fray, movement::moves::Moves};

pub fn tire_and_rest(board: &mut Board<'_>, moves: &Moves, fray: &Fray<'_>) {
    let (figures, is_night) = (&board.rules.field.fatigue, board.is_night());
    let sheds = board.rules.field.sheds_at_night;
    for piece in board.on_map() {
        let has_marched = moves.has_marched(piece);
        let is_engaged = fray.has_fought(piece) || board.next_to(piece).is_some();
        let is_troops = board.is_troops(piece);
        let force = &mut board.forces[piece];
        match (has_marched, is_night) {
            _ if is_engaged && !has_marched || !is_troops => {}
            (true, true) => force.tire(figures.night_march),
            (true, false) => {}
            (false, true) => {
                force.rest(figures.rest_at_night);
                force.troops.markers = force.troops.markers.saturating_sub(sheds);
            }
            (false, false) => force.rest(figures.rest),
        }
    }
}
