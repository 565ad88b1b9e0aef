//! Brigades that a fight has scattered, turned about or thrown across one another form on their division again.

use std::collections::BTreeMap;

use super::outlook::Outlook;
use crate::{
    battlefield::board::Board,
    model::{
        forces::Piece,
        map::{Heading, Hex},
    },
    state::line::Line,
};

/// A brigade is askew when it faces more than some 50 degrees from its division's front.
const ASKEW: i64 = 640;
/// It goes so many hexes farther to stand in line with another brigade.
const WORTH_DRESSING: u32 = 3;

/// A new line for each body that is out of its place and `is_free` to move. Others are on their way to the `promised` lines.
pub fn new_lines<'a>(
    board: &Board<'_>,
    outlooks: &'a [Outlook],
    is_free: impl Fn(&Outlook) -> bool,
    promised: &[Line],
) -> Vec<(&'a Outlook, Line)> {
    let mut divisions: BTreeMap<Option<Piece>, Vec<&Outlook>> = BTreeMap::new();
    for outlook in outlooks.iter().filter(|outlook| outlook.ranks.is_armed(board)) {
        divisions.entry(board.forces.above(outlook.ranks.head)).or_default().push(outlook);
    }
    let mut taken: Vec<Hex> = promised.iter().flat_map(|line| line.hexes()).collect();
    let mut lines = Vec::new();
    for brigades in divisions.into_values() {
        let division = Division::of(board, brigades);
        let is_loose = |own: &Outlook| division.is_out_of_place(own) && can_move(board, own) && is_free(own);
        let (mut loose, kept): (Vec<&Outlook>, Vec<&Outlook>) =
            division.brigades.iter().partition(|own| is_loose(own));
        loose.sort_by_key(|own| (!division.is_in_touch(own), own.ranks.is_spent(board)));
        let mut anchors: Vec<Line> =
            kept.iter().filter(|own| division.is_in_touch(own)).map(|own| own.ranks.line).collect();
        for &own in &loose {
            if let Some(line) = division.place_for(own, &anchors, &loose, &taken) {
                taken.extend(line.hexes());
                anchors.push(line);
                lines.push((own, line));
            }
        }
    }
    lines
}

fn can_move(board: &Board<'_>, Outlook { ranks, gap, .. }: &Outlook) -> bool {
    *gap > board.musket_range()
        && !board.is_night()
        && !ranks.is_entrenched(board)
        && !ranks.is_unready(board)
}

struct Division<'a, 'b> {
    board: &'b Board<'b>,
    brigades: Vec<&'a Outlook>,
    /// Toward the enemy, or else as most of it faces.
    front: Heading,
    /// The heads of those that stand together about its middle.
    main_body: Vec<Piece>,
}

impl<'a, 'b> Division<'a, 'b> {
    fn of(board: &'b Board<'b>, brigades: Vec<&'a Outlook>) -> Self {
        let centres = || brigades.iter().map(|own| own.ranks.line.centre);
        let middle = Hex::middle_of(centres()).unwrap_or(Hex(0, 0));
        let toward_the_enemy = brigades.iter().filter_map(|own| {
            Some(Heading::between(own.ranks.line.centre, own.mass_about(*own.foes.first()?)))
        });
        let front = Heading::mean(toward_the_enemy)
            .or_else(|| Heading::mean(brigades.iter().map(|own| own.ranks.line.front)))
            .unwrap_or(brigades[0].ranks.line.front);

        let touch = u32::from(board.rules.tactics.posts.out_of_touch_beyond);
        let mut others = brigades.clone();
        others.sort_by_key(|own| std::cmp::Reverse(own.ranks.line.centre.distance(middle)));
        let (mut together, mut next) = (Vec::from_iter(others.pop()), 0);
        while let Some(hexes) = together.get(next).map(|own| own.ranks.hexes(board)) {
            let is_next_to_it =
                |other: &mut &Outlook| hexes.iter().any(|&hex| other.ranks.distance(board, hex) <= touch);
            together.extend(others.extract_if(.., is_next_to_it));
            next += 1;
        }
        Self { board, front, main_body: together.iter().map(|own| own.ranks.head).collect(), brigades }
    }

    fn is_in_touch(&self, own: &Outlook) -> bool {
        self.main_body.contains(&own.ranks.head)
    }

    fn is_askew(&self, own: &Outlook) -> bool {
        let has_suffered = own.ranks.core.iter().any(|&piece| self.board[piece].troops.stands_lost > 0);
        let faces_the_enemy = own.foes.first().is_some_and(|&foe| own.faces(foe));
        has_suffered && !faces_the_enemy && own.ranks.line.front.agreement(self.front) < ASKEW
    }

    /// A line that was stretched thin on purpose is left so, for as long as most of it has fight left.
    fn is_out_of_place(&self, own: &Outlook) -> bool {
        let (board, hexes) = (self.board, own.ranks.line.hexes());
        let inner = hexes.get(1..hexes.len() - 1).unwrap_or_default();
        let spent = || self.brigades.iter().filter(|other| other.ranks.is_spent(board)).count();
        let is_close_behind_another =
            |hex: &Hex| own.ranks.finds_strangers(board, hex.stepped(own.ranks.line.front, 1, 0));
        inner.iter().any(|&hex| own.ranks.finds_strangers(board, hex))
            || self.is_askew(own)
            || own.ranks.is_spent(board)
                && 2 * hexes.iter().filter(|hex| is_close_behind_another(hex)).count() > hexes.len()
            || !self.is_in_touch(own) && (own.ranks.is_spent(board) || 2 * spent() > self.brigades.len())
    }

    /// Beside or behind one of the `anchors`, or else on the nearest free ground.
    fn place_for(&self, own: &Outlook, anchors: &[Line], loose: &[&Outlook], taken: &[Hex]) -> Option<Line> {
        let (board, ranks, figures) = (self.board, &own.ranks, &self.board.rules.tactics.posts);
        let (width, behind) = (ranks.line.width, i64::from(figures.reserve_behind));
        let is_behind_only =
            ranks.is_spent(board) && self.brigades.iter().any(|other| other.ranks.is_fit(board));
        let dressed = anchors.iter().flat_map(|&anchor| {
            let front = if anchor.front.agreement(self.front) >= ASKEW { anchor.front } else { self.front };
            let across = i64::from(anchor.width + width + 1) / 2;
            let places = (i64::from(is_behind_only)..=2)
                .flat_map(move |rank| [0, across, -across].map(|right| (rank, right)));
            places
                .map(move |(rank, right)| (0, Line { front, width, ..anchor }.stepped(-rank * behind, right)))
        });
        let here =
            Line { front: if self.is_askew(own) { self.front } else { ranks.line.front }, ..ranks.line };
        let shifts =
            (0..=6).flat_map(|back| [0, 1, -1, 2, -2, 4, -4].map(|right| here.stepped(-back, right)));
        let shifted = shifts.filter(|_| self.is_in_touch(own)).map(|line| (WORTH_DRESSING, line));

        let keeps_off =
            if ranks.is_spent(board) { figures.spent_keep_off.into() } else { board.musket_range() };
        let is_vacant = |hex: Hex| {
            let stays = |&other: &Piece| {
                let troops = &board[other].troops;
                let is_a_friend = !board.are_enemies(ranks.guide(), other);
                is_a_friend
                    && troops.bears_arms()
                    && !troops.routed
                    && loose.iter().all(|one| !one.ranks.core.contains(&other))
            };
            !taken.contains(&hex) && !board.troops_at(hex).iter().any(stays)
        };
        let is_safe = |hex: Hex| {
            let mut foes = self.brigades.iter().flat_map(|any| &any.foes);
            board.can_stand(ranks.guide(), hex) && foes.all(|foe| foe.distance(hex) > keeps_off)
        };
        let mut lines: Vec<(u32, Line)> = dressed.chain(shifted).collect();
        lines.sort_by_key(|(handicap, line)| handicap + line.centre.distance(ranks.line.centre));
        lines.into_iter().map(|(_, line)| line).find(|line| {
            let has_room = |hex: Hex| (-1..=1).all(|ahead| is_vacant(hex.stepped(line.front, ahead, 0)));
            line.hexes().into_iter().all(|hex| has_room(hex) && is_safe(hex))
                && board.straight(ranks.line.centre, line.centre, board.going(ranks.guide(), true)).is_some()
        })
    }
}
