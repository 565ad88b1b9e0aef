//! What an automatic general writes.

use adjutant_rules::{
    general::{Instruction, Reason, Saying},
    model::{ids::ForceId, text},
    reports::situation::Relay,
    state::knowledge::rounded,
};

use super::{Pen, terms, voice::Voice};
use crate::report::wording::steps;

pub fn relayed(Relay { is_captured, from, to, sent, text }: &Relay) -> String {
    let hour = sent.clock();
    match is_captured {
        true => format!(
            "We have taken this from an enemy courier. It was sent at {hour}, from {from} to {to}:\n\n{text}"
        ),
        false => format!("I have this from {from}, who wrote at {hour}:\n\n{text}"),
    }
}

impl Pen<'_> {
    pub fn saying(&self, saying: &Saying) -> String {
        match saying {
            Saying::KeepsToThePlan(order) => {
                format!(
                    "I have begun on the plan that we agreed, and any order of yours will take its place:\n\n{}",
                    order.trim()
                )
            }
            Saying::Help(Some(helper)) => format!("I have your call for help, and have ordered {} to your support. Hold on until it comes.", terms::troops(helper)),
            Saying::Help(None) => "I have your call for help, but can spare nobody who would reach you in time. Hold as long as you can, and give ground if you must.".to_owned(),
            Saying::AwaitsOrders => {
                "I have had no orders, and shall hold my ground until I hear from you.".to_owned()
            }
            Saying::Order { writer, temper, at, instructions, names, is_for_parts } => {
                let voice = Voice::of(writer, *at, *temper);
                let name = |id: &ForceId| names.get(id).map_or_else(|| id.to_string(), String::clone);
                let mut paragraphs: Vec<String> = Vec::new();
                for (place, Instruction { reason, steps }) in instructions.iter().enumerate() {
                    let steps =
                        steps::some_for_the_record(steps, &name, self.map);
                    let steps = if *is_for_parts { of_a_third_party(&steps) } else { steps };
                    let is_said =
                        instructions[..place].iter().any(|earlier| is_the_same(&earlier.reason, reason));
                    match paragraphs.last_mut().filter(|_| is_said) {
                        Some(last) => *last = format!("{last} {steps}"),
                        None => paragraphs.push(format!("{} {steps}", self.reason(reason, &voice))),
                    }
                }
                let usual = ["Let me hear how you fare.", "Keep me informed.", "I rely on you."];
                let is_to_stay = instructions.iter().all(|one| {
                    matches!(one.reason, Reason::Sector(_) | Reason::TooStrong | Reason::OwnFlank(_))
                });
                let closing = if is_to_stay {
                    voice.pick(&usual)
                } else {
                    voice.tempered(&usual, "Take no needless risk.", "Lose no time.")
                };
                let rest =
                    if *is_for_parts { "The rest of your command keeps to its present orders. " } else { "" };
                paragraphs.push(format!("{rest}{closing}"));
                paragraphs.join(if instructions.len() > 1 { "\n\n" } else { " " })
            }
        }
    }

    fn reason(&self, reason: &Reason, voice: &Voice) -> String {
        let prize = |prize| terms::prize(prize, self.map);
        let about = |men: &u32| terms::round(rounded(*men));
        let words = match reason {
            Reason::Sector(neighbours) if neighbours.is_empty() => {
                "the ground that you stand on is your part of the line.".to_owned()
            }
            Reason::Sector(neighbours) => format!(
                "your part of the line is where you now stand, next to {}.",
                terms::all_troops(neighbours)
            ),
            Reason::Unguarded(place) => {
                let ways = [
                    "I know of no enemy at {prize}, and I want it before he comes.",
                    "{prize} seems to be unguarded, and is worth having.",
                ];
                text::fill(voice.pick(&ways), &[("prize", &prize(place))])
            }
            Reason::Assault { prize: place, enemy, with } => {
                let resolve = voice.tempered(
                    &["I mean to take {prize}."],
                    "I think that we are strong enough to try for {prize}.",
                    "I will have {prize}.",
                );
                let together = if with.is_empty() {
                    String::new()
                } else {
                    format!(" I am also sending in {}.", terms::all_troops(with))
                };
                format!(
                    "{} I put the enemy there at about {} men.{together}",
                    text::fill(resolve, &[("prize", &prize(place))]),
                    about(enemy)
                )
            }
            Reason::OpenFlank { prize: place, pinned_by } => {
                format!(
                    "the enemy's line ends near {}, and {} will hold him in front.",
                    prize(place),
                    terms::troops(pinned_by)
                )
            }
            Reason::Guns(place) => {
                format!("the infantry is going in against {}, and will need your fire.", prize(place))
            }
            Reason::Target => "the enemy is close to our infantry, and I want your fire on him.".to_owned(),
            Reason::Threatened { prize: place, enemy } => {
                format!(
                    "about {} of the enemy are near {}, which we cannot afford to lose.",
                    about(enemy),
                    prize(place)
                )
            }
            Reason::Precious(place) => format!("{} must not be left open to a raid.", prize(place)),
            Reason::Pressed(friend) => {
                format!("{} is hard pressed, and I want a second line behind it.", terms::troops(friend))
            }
            Reason::Flank(friend, wing) => {
                format!("the enemy is working round the {wing} of {}.", terms::troops(friend))
            }
            Reason::OwnFlank(wing) => {
                format!("I have nobody to send to the open {wing}, so it must look to itself.")
            }
            Reason::TooStrong => {
                "the enemy is stronger there than I thought, and I am calling off the advance.".to_owned()
            }
            Reason::Beaten => "those men have done enough, and I will not have them destroyed.".to_owned(),
            Reason::Unknown(place) => format!("I must know what is at {}.", prize(place)),
            Reason::Reserve => "I want a reserve in hand, behind the line.".to_owned(),
            Reason::Again => "I am not sure that my last order was understood, so I repeat it.".to_owned(),
        };
        terms::capitalised(&words)
    }
}

/// It need not be given twice in one order.
fn is_the_same(one: &Reason, other: &Reason) -> bool {
    match (one, other) {
        (Reason::Assault { prize, .. }, Reason::Assault { prize: its, .. }) => prize == its,
        (Reason::Sector(_), Reason::Sector(_)) => true,
        _ => one == other,
    }
}

/// A step's wording speaks to whoever is to do it.
fn of_a_third_party(steps: &str) -> String {
    steps.replace("refusing your ", "refusing his ")
}
