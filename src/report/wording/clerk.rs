//! The text that a turn stores, in English.

use adjutant_rules::{
    general::Saying,
    model::{
        figures::{Rules, blunders::Panic},
        forces::succession::Vacancy,
        map::Map,
        writes::Writes,
    },
    reports::{
        account::Witnessed,
        situation::{Answer, Relay, Situation},
    },
    state::notice::Notice,
    turn::clerk::{Clerk, Opportunity},
};

use super::{
    Worded,
    officers::{Pen, relayed},
};

/// It knows only what every player knows: the map, and the game's own patterns for replies and reports.
pub struct English<'a> {
    pub map: &'a Map,
    pub rules: &'a Rules,
}

impl Clerk for English<'_> {}

impl English<'_> {
    fn pen(&self) -> Pen<'_> {
        Pen { map: self.map, rules: self.rules }
    }
}

impl Writes<Saying> for English<'_> {
    fn write(&self, saying: &Saying) -> String {
        self.pen().saying(saying)
    }
}

impl Writes<Situation> for English<'_> {
    fn write(&self, situation: &Situation) -> String {
        self.pen().report(situation)
    }
}

impl Writes<Witnessed> for English<'_> {
    fn write(&self, witnessed: &Witnessed) -> String {
        self.pen().witnessed(witnessed)
    }
}

impl Writes<Answer> for English<'_> {
    fn write(&self, answer: &Answer) -> String {
        self.pen().answer(answer)
    }
}

impl Writes<Relay> for English<'_> {
    fn write(&self, relay: &Relay) -> String {
        relayed(relay)
    }
}

impl Writes<Notice> for English<'_> {
    fn write(&self, notice: &Notice) -> String {
        notice.words()
    }
}

impl Writes<Opportunity> for English<'_> {
    fn write(&self, opportunity: &Opportunity) -> String {
        match opportunity {
            Opportunity::UnguardedObjective(hex) => format!("Nobody guards the objective in hex {hex}."),
            Opportunity::ExposedEnemy(hex) => format!("The enemy is in disorder or in column in hex {hex}."),
        }
    }
}

impl Writes<Panic> for English<'_> {
    fn write(&self, panic: &Panic) -> String {
        let words = match panic {
            Panic::Runs => "He runs a full move.",
            Panic::Stands => "He stands where he is.",
            Panic::GivesAHex => "He falls back one hex.",
        };
        words.to_owned()
    }
}

impl Writes<Vacancy> for English<'_> {
    fn write(&self, vacancy: &Vacancy) -> String {
        Titles.write(vacancy)
    }
}

/// What officers with no name are called. It needs no game.
pub struct Titles;

const FIRST: &str = "Senior officer of ";
const SECOND: &str = "Next senior officer of ";

/// Whose command a nameless successor has taken over.
pub fn predecessor(title: &str) -> Option<&str> {
    title.strip_prefix(FIRST).or_else(|| title.strip_prefix(SECOND))?.strip_suffix("'s command")
}

impl Writes<Vacancy> for Titles {
    /// The two titles alternate, so that each successor's differs from the last and none grows longer.
    fn write(&self, Vacancy { last_holder }: &Vacancy) -> String {
        match (last_holder.strip_prefix(FIRST), last_holder.strip_prefix(SECOND)) {
            (Some(command), _) => format!("{SECOND}{command}"),
            (_, Some(command)) => format!("{FIRST}{command}"),
            _ => format!("{FIRST}{}'s command", last_holder.chars().take(150).collect::<String>()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_nameless_successor_has_another_title_than_the_last() {
        let next = |name: &String| Some(Titles.write(&Vacancy { last_holder: name.clone() }));
        let titles: Vec<String> =
            std::iter::successors(Some("Sill".to_owned()), next).skip(1).take(3).collect();
        assert_eq!(
            titles,
            [
                "Senior officer of Sill's command",
                "Next senior officer of Sill's command",
                "Senior officer of Sill's command"
            ]
        );
        assert!(titles.iter().all(|title| predecessor(title) == Some("Sill")));
        assert_eq!(predecessor("Sill"), None);
    }
}
