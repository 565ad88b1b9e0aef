//! When a step starts and ends, in words.

use adjutant_rules::{
    model::{
        clock::GameTime,
        intent::{Condition, Deed, Trigger},
        text,
    },
    orders::reader,
};

use super::{Terms, Voice};

impl Terms<'_> {
    pub(super) fn start(&self, trigger: &Trigger, starts_at_once: bool) -> Option<String> {
        Some(match trigger {
            Trigger::InTurn => return (!starts_at_once).then(|| "then".to_owned()),
            Trigger::Meanwhile => "meanwhile".to_owned(),
            Trigger::At(time) => format!("at {},", self.time(*time)),
            Trigger::When(Condition::Ordered) => "on my word,".to_owned(),
            Trigger::When(spell @ Condition::Minutes { .. }) => format!("after {},", self.condition(spell)),
            Trigger::When(light @ (Condition::Daylight | Condition::Dark)) => {
                format!("at {},", self.condition(light))
            }
            Trigger::When(awaited) => format!("when {},", self.condition(awaited)),
            Trigger::If(awaited) => format!("if {},", self.condition(awaited)),
        })
    }

    pub(super) fn until(&self, end: &Condition) -> String {
        format!(
            "{} {}",
            if matches!(end, Condition::Minutes { .. }) { "for" } else { "until" },
            self.condition(end)
        )
    }

    fn condition(&self, condition: &Condition) -> String {
        let words = match condition {
            Condition::Time { at } => return self.time(*at),
            &Condition::Minutes { minutes } if minutes > 0 && minutes % 60 == 0 => {
                return text::count(minutes / 60, "hour");
            }
            Condition::Minutes { minutes } => return text::count(minutes, "minute"),
            Condition::Reached { place } => return format!("you are at {place}"),
            Condition::Carried { place } => return format!("you are master of {place}"),
            Condition::FriendReaches { force, place } => {
                return format!("{} reaches {place}", self.force(force));
            }
            Condition::EnemyReaches { place } => return format!("the enemy reaches {place}"),
            Condition::Friend { force, does } => return format!("{} {}", self.force(force), deed(*does)),
            Condition::Daylight => "daylight",
            Condition::Dark => "dark",
            Condition::EnemyAppears => "the enemy appears",
            Condition::EnemyAttacks => "the enemy attacks",
            Condition::EnemyRetires => "the enemy retires",
            Condition::EnemyTooStrong => "the enemy is too strong",
            Condition::Pressed => "you are pressed",
            Condition::Ordered => "further orders",
        };
        words.to_owned()
    }

    fn time(&self, time: GameTime) -> String {
        match self.voice {
            Voice::Writer(view) if !reader::needs_no_date(time, view.now.time) => {
                format!("{} on {}", time.clock(), time.date())
            }
            _ => time.clock(),
        }
    }
}

fn deed(deed: Deed) -> &'static str {
    match deed {
        Deed::Arrives => "arrives",
        Deed::Moves => "moves",
        Deed::Attacks => "attacks",
        Deed::Passes => "passes",
        Deed::IsPressed => "is pressed",
    }
}
