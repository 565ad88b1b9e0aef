//! An intent read back in plain English. What [`in_words`] says, the reader takes for the same intent.

mod conditions;
mod ground;
#[cfg(test)]
mod tests;

use adjutant_rules::{
    model::{
        forces::Level,
        ids::ForceId,
        intent::{Care, How, Intent, LastOrder, Step, Task, Trigger, Who},
        map::Map,
        text,
    },
    orders::reader,
    state::view::View,
};

/// Who is speaking, which decides how forces, enemies and times are called.
#[derive(Clone, Copy)]
enum Voice<'a> {
    Writer(&'a View),
    /// The moderator's records are written from nobody's view.
    Record(&'a dyn Fn(&ForceId) -> String),
}

struct Terms<'a> {
    voice: Voice<'a>,
    map: &'a Map,
}

/// As an order would put it, with forces named as the writer knows them.
pub fn in_words(intent: &Intent, view: &View, map: &Map) -> String {
    Terms { voice: Voice::Writer(view), map }.intent(intent)
}

/// The same, for a general to sign.
pub fn as_an_order(intent: &Intent, view: &View, map: &Map) -> String {
    let words = in_words(intent, view, map);
    let better =
        [("Hold on the ", "Form on the "), ("Move to ", "March to "), ("Withdraw to ", "Fall back to ")];
    better
        .iter()
        .find_map(|(plain, better)| Some(format!("{better}{}", words.strip_prefix(plain)?)))
        .unwrap_or(words)
}

pub fn for_the_record(intent: &Intent, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
    Terms { voice: Voice::Record(name), map }.intent(intent)
}

pub fn one_for_the_record(step: &Step, name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
    sentence(&Terms { voice: Voice::Record(name), map }.step(step, &[]))
}

/// Steps that follow one another, as a sentence each.
pub(super) fn some_for_the_record(steps: &[Step], name: &dyn Fn(&ForceId) -> String, map: &Map) -> String {
    let terms = Terms { voice: Voice::Record(name), map };
    let told = |(place, step): (usize, &Step)| {
        let words = terms.step(step, &steps[..place]);
        let again = step.who.as_ref().and_then(|who| words.strip_prefix(&format!("then {}", terms.who(who))));
        sentence(&again.map_or_else(|| words.clone(), |task| format!("he is then to{task}")))
    };
    steps.iter().enumerate().map(told).collect::<Vec<_>>().join(" ")
}

/// With a capital and a full stop.
pub fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    format!(
        "{}{}.",
        letters.next().into_iter().flat_map(char::to_uppercase).collect::<String>(),
        letters.as_str()
    )
}

impl Terms<'_> {
    fn intent(&self, intent: &Intent) -> String {
        let last_order = match intent.last_order() {
            Some(LastOrder::CarryOn) => Some("keep to my last order"),
            Some(LastOrder::GoAhead) => Some("go ahead with what you have ready"),
            None => (reader::adds_to_the_last(intent) && !intent.steps().is_empty())
                .then_some("cancel my last order"),
        };
        let steps =
            intent.steps().iter().enumerate().map(|(place, step)| self.step(step, &intent.steps()[..place]));
        let left = intent.left_behind().iter().map(|part| format!("leave {} behind", self.force(part)));
        let ban = intent.forbids_skirmishers().then(|| "put out no skirmishers".to_owned());
        let all = last_order.map(str::to_owned).into_iter().chain(steps).chain(left).chain(ban);
        all.map(|words| sentence(&words)).collect::<Vec<_>>().join(" ")
    }

    fn step(&self, step: &Step, earlier: &[Step]) -> String {
        let before = earlier.last();
        let who = match &step.who {
            Some(who) => Some(self.who(who)),
            None => before.and_then(|before| before.who.as_ref()).map(|_| "the rest are to".to_owned()),
        };
        // Nobody waits for a part to finish its task.
        let starts_at_once = before.is_none_or(|before| {
            before.who.is_some() && before.who != step.who && before.trigger != Trigger::Meanwhile
        }) && !earlier.iter().any(Step::stands_by);
        let parts = [
            self.start(&step.trigger, starts_at_once),
            who.clone(),
            Some(self.task(step, who.is_some())),
            step.aim().map(|aim| self.aim(aim, step.verb())).filter(|words| !words.is_empty()),
            self.how(&step.how),
            step.until.as_ref().map(|until| self.until(until)),
        ];
        self.with_small_articles(parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }

    /// A step holds each place as the map spells it.
    fn with_small_articles(&self, words: String) -> String {
        let articled = self.map.names().map(|(name, _)| name).filter(|name| name.starts_with("The "));
        articled.fold(words, |words, name| words.replace(name, &text::in_a_sentence(name)))
    }

    fn who(&self, who: &Who) -> String {
        let (named, is_one) = match who {
            Who::Parts(parts) => (
                text::listed(&parts.iter().map(|part| self.force(part)).collect::<Vec<_>>()),
                parts.len() == 1,
            ),
            &Who::SoMany { count, level } => {
                let number = ["one", "two", "three", "four", "five"].get(usize::from(count).wrapping_sub(1));
                let noun = if level == Level::Unit { "regiment".to_owned() } else { level.to_string() };
                let ending = if count == 1 || level == Level::Corps { "" } else { "s" };
                (
                    format!(
                        "{} {noun}{ending}",
                        number.map_or(count.to_string(), |number| (*number).to_owned())
                    ),
                    count == 1,
                )
            }
            Who::Guns => ("your guns".to_owned(), false),
            Who::Cavalry => ("your cavalry".to_owned(), true),
            Who::Wagons => ("your wagons".to_owned(), false),
        };
        format!("{named} {} to", if is_one { "is" } else { "are" })
    }

    fn task(&self, step: &Step, is_of_others: bool) -> String {
        let words = match &step.task {
            Task::Support(friend) | Task::Follow(friend) | Task::Relieve(friend) => {
                return format!("{} {}", step.verb(), self.force(friend));
            }
            Task::Attach(command) => return format!("attach yourself to {}", self.force(command)),
            Task::Join(_) => "join me",
            Task::Hold(aim) if aim.goal.is_none() && is_of_others => "stand fast",
            Task::Hold(aim) if aim.goal.is_none() => "hold your ground",
            Task::Screen(aim) if aim.goal.is_none() => "screen your front",
            Task::Reserve(_) => "stand in reserve",
            Task::Delay(_) => "give ground slowly",
            Task::Detach => "consider yourself detached",
            Task::Rejoin => "rejoin your command",
            _ => return step.verb().to_string(),
        };
        words.to_owned()
    }

    fn how(&self, how: &How) -> Option<String> {
        let said = |is_so: bool, words: &str| is_so.then(|| words.to_owned());
        let parts = [
            said(how.entrenches, "behind breastworks"),
            said(how.at_all_costs, "at all costs"),
            said(how.is_quick, "at the quick step"),
            said(how.care == Some(Care::AvoidAFight), "avoiding a fight"),
            said(how.care == Some(Care::FeelForward), "feeling your way"),
            said(how.is_hidden, "keeping out of sight"),
            how.refuses.map(|wing| format!("refusing your {wing}")),
            how.keeps_with.as_ref().map(|friend| format!("keeping in touch with {}", self.force(friend))),
            how.not_beyond.as_ref().map(|place| format!("going no farther than {place}")),
        ];
        Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", ")).filter(|words| !words.is_empty())
    }

    fn force(&self, id: &ForceId) -> String {
        match self.voice {
            Voice::Writer(view) => {
                view.known(id).map_or_else(|| id.to_string(), |friend| view.plainest_name(friend))
            }
            Voice::Record(name) => name(id),
        }
    }
}
