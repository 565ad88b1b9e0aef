//! How many battles on one field came out.

use adjutant_rules::model::{ids::SideId, side::Side, text::count};
use serde::Serialize;

use super::trial::{Fought, Trial};
use crate::report::wording::stakes::side_name;

#[derive(Serialize)]
pub struct Summary {
    pub sides: Vec<Fortunes>,
    pub draws: usize,
    pub melees: Spread,
    /// The share of the infantry brigades at the end of each turn, on average.
    pub in_one_piece: Vec<f64>,
}

#[derive(Serialize)]
pub struct Fortunes {
    pub side: SideId,
    pub wins: usize,
    /// All that it brings, with each gun counted as it is for stacking.
    pub men: u32,
    pub men_lost: Spread,
}

#[derive(Serialize)]
pub struct Spread {
    least: u32,
    median: u32,
    most: u32,
}

impl FromIterator<u32> for Spread {
    fn from_iter<I: IntoIterator<Item = u32>>(figures: I) -> Self {
        let mut all: Vec<u32> = figures.into_iter().collect();
        all.sort_unstable();
        let at = |place: usize| all.get(place).copied().unwrap_or(0);
        Self { least: at(0), median: at(all.len() / 2), most: at(all.len().saturating_sub(1)) }
    }
}

pub fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

impl Summary {
    pub fn of(battles: &[Fought], trial: &Trial) -> Self {
        let wins =
            |side: Option<&SideId>| battles.iter().filter(|one| one.result.winner.as_ref() == side).count();
        let to_a_gun = trial.battle.rules.movement.stacking.men_to_a_gun;
        let fortunes = |side: &Side| {
            let own = trial.forces.troops().into_iter().filter(|force| force.side == side.id);
            let tallies = battles.iter().flat_map(|one| &one.result.tallies);
            Fortunes {
                side: side.id.clone(),
                wins: wins(Some(&side.id)),
                men: own.map(|force| force.troops.men(to_a_gun)).fold(0, u32::saturating_add),
                men_lost: tallies.filter(|tally| tally.side == side.id).map(|tally| tally.men_lost).collect(),
            }
        };
        let in_one_piece = |turn: usize| {
            let shares: Vec<f64> =
                battles.iter().filter_map(|one| one.in_one_piece.get(turn).copied()).collect();
            (!shares.is_empty()).then(|| rounded(shares.iter().sum::<f64>() / shares.len() as f64))
        };
        Self {
            sides: trial.battle.sides.iter().map(fortunes).collect(),
            draws: wins(None),
            melees: battles.iter().map(|one| one.counts.melees as u32).collect(),
            in_one_piece: (0..).map_while(in_one_piece).collect(),
        }
    }

    pub fn lines(&self, sides: &[Side]) -> Vec<String> {
        let side = |fortunes: &Fortunes| {
            let Spread { least, median, most } = fortunes.men_lost;
            let [least, median, most] = [least, median, most]
                .map(|lost| (f64::from(lost) * 100.0 / f64::from(fortunes.men.max(1))).round());
            format!(
                "{}: {}. It lost from {least}% to {most}% of its men, with a median of {median}%.",
                side_name(&fortunes.side, sides),
                count(fortunes.wins, "win"),
            )
        };
        let worst = self.in_one_piece.iter().copied().fold(1.0, f64::min);
        let rest = [
            format!("Drawn: {}.", count(self.draws, "battle")),
            format!("A battle had from {} to {}.", self.melees.least, count(self.melees.most, "melee")),
            format!(
                "At the worst turn, {:.0}% of the infantry brigades were in one piece.",
                (worst * 100.0).floor()
            ),
        ];
        self.sides.iter().map(side).chain(rest).collect()
    }
}
