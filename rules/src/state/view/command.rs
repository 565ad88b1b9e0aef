//! Who is above and below whom, as one officer believes.

use super::{View, chain::MOST_SUPERIORS};
use crate::{
    model::{forces::Level, ids::ForceId},
    state::knowledge::Friend,
};

impl View {
    /// Those whom he believes to be above a force, nearest first.
    pub fn superiors(&self, force: &Friend) -> impl Iterator<Item = &Friend> + use<'_> {
        let commander = force.commander.as_ref().and_then(|commander| self.friends.place(commander));
        let above = commander.into_iter().flat_map(|commander| self.chain.upward(commander));
        above.take(MOST_SUPERIORS).map(|place| self.friends.at(place))
    }

    pub fn is_under_him(&self, force: &Friend) -> bool {
        self.superiors(force).any(|above| above.id == self.own.id)
    }

    /// Those who answer to an officer, as he believes.
    pub fn directly_under(&self, officer: &ForceId) -> impl Iterator<Item = &Friend> + use<'_> {
        let head = self.friends.place(officer);
        let under =
            self.chain.others().filter(move |&place| head.is_some() && self.chain.commanders[place] == head);
        under.map(|place| self.friends.at(place))
    }

    /// With those who answer to them, down to the units.
    pub fn all_under(&self, officer: &ForceId) -> impl Iterator<Item = &Friend> + use<'_> {
        let head = self.friends.place(officer);
        let is_under =
            move |&place: &usize| self.chain.upward(place).skip(1).any(|above| Some(above) == head);
        self.chain.others().filter(is_under).map(|place| self.friends.at(place))
    }

    /// The brigades and units that he believes to be of his command, whatever has since become of them.
    pub fn own_troops(&self) -> impl Iterator<Item = &Friend> {
        let command = std::iter::once(&self.own).chain(self.all_under(&self.own.id));
        command.filter(|force| force.level <= Level::Brigade || force.arm.is_some())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        model::{figures::Rules, forces::Force},
        state::world::World,
    };

    fn force(id: &str, level: &str, commander: Option<&str>) -> Force {
        let force = json!({"id": id, "name": id, "side": "own", "level": level, "commander": commander, "hex": [1, 1]});
        serde_json::from_value(force).unwrap()
    }

    /// The corps commander's, who has heard this since the muster, and is too far off to see for himself.
    fn view(news: &[Force]) -> View {
        let mut forces = vec![
            force("corps", "corps", None),
            force("first", "division", Some("corps")),
            force("second", "division", Some("corps")),
            force("brigade", "brigade", Some("first")),
        ];
        forces[0].position.hex = serde_json::from_value(json!([90, 90])).unwrap();
        let mut world = World::at_start(forces.clone().into(), "1862-12-31T06:00".parse().unwrap());
        for heard_of in news {
            world.knowledge.observe(&forces[0].id, Friend::seen(heard_of, world.now));
        }
        View::of(&world, &forces[0], &Rules::standard())
    }

    fn ids<'a>(friends: impl Iterator<Item = &'a Friend>) -> Vec<&'a str> {
        friends.map(|friend| friend.id.as_str()).collect()
    }

    #[test]
    fn news_outranks_the_muster_and_a_newcomer_takes_his_place() {
        let view =
            view(&[force("brigade", "brigade", Some("third")), force("third", "division", Some("corps"))]);
        assert_eq!(ids(view.superiors(view.known(&"brigade".into()).unwrap())), ["third", "corps"]);
        assert_eq!(ids(view.directly_under(&view.own.id)), ["first", "second", "third"]);
        assert_eq!(ids(view.all_under(&"third".into())), ["brigade"]);
        for childless in ["first", "nobody"].map(ForceId::from) {
            assert_eq!(view.directly_under(&childless).chain(view.all_under(&childless)).count(), 0);
        }
    }

    #[test]
    fn a_loop_in_his_news_comes_to_an_end() {
        let view = view(&[force("first", "division", Some("brigade"))]);
        assert_eq!(ids(view.all_under(&view.own.id)), ["second"]);
        assert!(!view.is_under_him(view.known(&"brigade".into()).unwrap()));
    }
}
