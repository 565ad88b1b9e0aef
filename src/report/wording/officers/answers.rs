//! How an officer says that he stands, and how he answers a question.

use adjutant_rules::{
    model::{forces::Level, ids::ForceId, map::round_yards},
    orders::reader::Topic,
    reports::{
        duty::{Duty, Stage},
        enemy::{Body, Motion},
        situation::{Answer, Inquiry},
        standing::{Flank, Standing},
    },
    state::news::News,
};

use super::{Pen, terms, voice::Voice};
use crate::report::wording::steps;

/// After those that he was asked about.
const WHOLE_SITUATION: [Topic; 6] =
    [Topic::Position, Topic::Doing, Topic::Strength, Topic::Losses, Topic::Enemy, Topic::Neighbours];
/// Friends within so many hexes are in touch.
const IN_TOUCH: u32 = 2;

impl Pen<'_> {
    pub fn answer(&self, Answer { standing, asked }: &Answer) -> String {
        let Some(Inquiry { topics, named, duty }) = asked else {
            return self.standing(standing, true, false);
        };
        // Of parts that he has been asked about by name, he does not tell again.
        let is_in_full =
            |topic: &Topic| topics.contains(topic) && (named.is_empty() || *topic != Topic::Strength);
        let tell = |topic: &Topic| self.topic(*topic, standing, duty, is_in_full(topic));
        let named = named.iter().map(|(part, strength)| self.dated(part, strength, standing.at));
        let unasked = WHOLE_SITUATION.iter().filter(|topic| !topics.contains(topic));
        let paragraphs = [
            named.chain(topics.iter().filter_map(tell)).collect::<Vec<_>>(),
            unasked.filter_map(tell).collect(),
        ];
        let told: Vec<String> =
            paragraphs.iter().filter(|told| !told.is_empty()).map(|told| told.join(" ")).collect();
        told.join("\n\n")
    }

    /// In one sentence: where, how strong, and what is in front of him.
    pub(super) fn standing(
        &self,
        standing: &Standing,
        says_where: bool,
        tells_all_the_enemy: bool,
    ) -> String {
        let voice = Voice::of(&standing.officer, standing.at, standing.temper);
        let size =
            standing.strength.as_ref().and_then(|own| terms::men_and_guns(own.men.unwrap_or(0), own.guns));
        let place = terms::place(standing.hex, self.map);
        let own = match (says_where, size) {
            (true, Some(size)) if standing.is_apart => format!("My command is {place} with {size}, and I "),
            (true, Some(size)) => format!("I am {place} with {size}, and "),
            (true, None) => format!("I am {place}, and "),
            (false, Some(size)) => format!("I have {size}, and "),
            (false, None) => "I ".to_owned(),
        };
        let told = if tells_all_the_enemy {
            &standing.enemy[..]
        } else {
            &standing.enemy[..standing.enemy.len().min(1)]
        };
        let Some(enemy) = self.bodies(told) else {
            return format!(
                "{own}{}.",
                voice.pick(&["see no enemy", "have no enemy in sight", "see nothing of the enemy"])
            );
        };
        let sees = match told[0].distance <= self.rules.field.deploys_within.into()
            && told[0].motion != Some(Motion::GoingBack)
        {
            true => voice.tempered(
                &["have before me", "have in my front", "see"],
                "am threatened by",
                "am facing",
            ),
            false => voice.pick(&["see", "can make out"]),
        };
        let men = |bodies: &[Body]| {
            bodies
                .iter()
                .flat_map(|body| [body.infantry, body.cavalry])
                .filter_map(|count| count?.size)
                .map(u64::from)
                .sum::<u64>()
        };
        // Troops that stand far off are there in every turn, and are no news.
        let is_a_threat = |body: &&Body| {
            body.motion == Some(Motion::ComingOn)
                && body.distance <= 2 * u32::from(self.rules.field.deploys_within)
        };
        let coming: Vec<Body> = standing.enemy[told.len()..].iter().filter(is_a_threat).cloned().collect();
        let more = if men(&coming) > men(told) { ", with greater numbers coming up" } else { "" };
        format!("{own}{sees} {enemy}{more}.")
    }

    /// Nothing, if it was not asked about and there is nothing to say of it.
    fn topic(&self, topic: Topic, standing: &Standing, duty: &Duty, is_asked: bool) -> Option<String> {
        let strength = standing.strength.as_ref();
        let if_asked = |words: &str| is_asked.then(|| words.to_owned());
        match topic {
            Topic::Position => Some(format!(
                "{} {}.",
                if standing.is_apart { "My command is" } else { "I am" },
                terms::place(standing.hex, self.map)
            )),
            Topic::Doing => Some(self.duty(duty)),
            Topic::Strength => strength
                .map(|_| self.strength(standing, is_asked))
                .or_else(|| if_asked("I have no troops with me.")),
            Topic::Losses => {
                match strength.map(|own| (terms::men_and_guns(own.men_lost, own.guns_lost), own.men)) {
                    Some((Some(lost), _)) => Some(format!("I have lost {lost} so far.")),
                    Some((None, Some(_))) => Some("I have had no losses.".to_owned()),
                    _ => if_asked("I have no count of my losses."),
                }
            }
            Topic::Enemy => Some(
                self.bodies(&standing.enemy)
                    .map_or("I see no enemy.".to_owned(), |enemy| format!("Of the enemy I see {enemy}.")),
            ),
            Topic::Neighbours if standing.flanks.iter().any(|flank| flank.neighbour.is_some()) => Some(
                terms::sentence(&standing.flanks.iter().map(on_the_flank).collect::<Vec<_>>().join(", and ")),
            ),
            Topic::Neighbours => Some(match &standing.nearest_friend {
                Some((friend, hexes)) => {
                    format!("The nearest of our troops is {}, {}.", terms::troops(friend), apart(*hexes))
                }
                None => "I see none of our other troops near me.".to_owned(),
            }),
        }
    }

    fn strength(&self, standing: &Standing, is_asked: bool) -> String {
        let Some(whole) = &standing.strength else { return String::new() };
        let condition = self.condition(whole).unwrap_or_else(|| "in good order".to_owned());
        let own = match terms::men_and_guns(whole.men.unwrap_or(0), whole.guns) {
            Some(size) => format!("I have {size}, and the command is {condition}."),
            None => format!("I have no count of my men, but they are {condition}."),
        };
        let parts = standing.parts.iter().filter(|(part, _)| part.level > Level::Unit && is_asked);
        [own]
            .into_iter()
            .chain(parts.map(|(part, strength)| self.dated(part, strength, standing.at)))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn duty(&self, Duty { order, with, stage, step, names }: &Duty) -> String {
        let order = order.as_ref().map(|given| match &given.by {
            Some(by) => format!("an order of {} from {by}", given.written.time.clock()),
            None => format!("your order of {}", given.written.time.clock()),
        });
        let name = |id: &ForceId| names.get(id).map_or_else(|| id.to_string(), String::clone);
        let step = step.as_ref().map(|step| steps::one_for_the_record(step, &name, self.map));
        let quoted = step.map(|step| {
            format!(
                ": “{}”",
                step.strip_prefix("Then ")
                    .map_or(step.clone(), |rest| terms::sentence(rest.trim_end_matches('.')))
            )
        });
        let (quoted, named) =
            (quoted.unwrap_or_else(|| ".".to_owned()), order.as_deref().unwrap_or("my task"));
        let acting = match (with, &order) {
            (Some(chief), _) => format!("I am with {chief}, who is acting on {named}{quoted}"),
            (None, Some(order)) => format!("I am acting on {order}{quoted}"),
            (None, None) => format!("I am acting on my own judgement{quoted}"),
        };
        match stage {
            Stage::Idle => "I have no order in hand, and am keeping my ground.".to_owned(),
            Stage::Directing => "I have nothing new for you. Keep to my last order, and use your own judgement where it does not reach.".to_owned(),
            Stage::UnderWay => acting,
            Stage::Forming => format!("{acting} I have halted only to form for the attack."),
            Stage::Bombarding => format!("{acting} I am waiting while my guns do their work."),
            Stage::Barred => format!("{acting} I have stopped because the enemy is in my way."),
            Stage::HeldUp => format!("{acting} I am held up by the ground, or by troops in my way."),
            Stage::Waiting => format!("I am waiting, as {named} directs{quoted}"),
            Stage::Done => format!("I have stopped because {named} is carried out, and I have had no other."),
            Stage::GivenUp(News::NoWay) => {
                format!("I have stopped because I can find no way to go where {named} directs.")
            }
            Stage::GivenUp(News::Nightfall) => {
                "I have stopped because darkness put an end to my attack.".to_owned()
            }
            Stage::GivenUp(_) => {
                "I have stopped because my men are fought out, and will attack no more.".to_owned()
            }
        }
    }
}

fn apart(hexes: u32) -> String {
    if hexes <= IN_TOUCH { "close beside me".to_owned() } else { format!("{} yards off", round_yards(hexes)) }
}

fn on_the_flank(Flank { wing, neighbour, .. }: &Flank) -> String {
    match neighbour {
        Some((friend, hexes)) if *hexes <= IN_TOUCH => format!("my {wing} joins {}", terms::troops(friend)),
        Some((friend, hexes)) => format!("{} is {} on my {wing}", terms::troops(friend), apart(*hexes)),
        None => format!("I see nobody on my {wing}"),
    }
}
