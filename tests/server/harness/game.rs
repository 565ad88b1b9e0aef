//! Scenarios and dispatches to play with, and a game as its moderator handles it.

use super::{Api, Value, json};

pub fn address(name: &str) -> String {
    format!("{name}@example.test")
}

/// `base`, with these fields added or replaced.
pub fn with(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

/// Starts at noon. A force is of the Union and named after its id, unless it says otherwise.
pub fn scenario(forces: Value) -> Value {
    let complete = |force: &Value| {
        let (initial, rest) = force["id"].as_str().unwrap().split_at(1);
        with(json!({"name": initial.to_uppercase() + rest, "side": "union"}), force.clone())
    };
    json!({
        "name": "Skirmish", "start": "1862-12-31T12:00",
        "sides": [{"id": "union", "name": "Union"}, {"id": "rebel", "name": "Confederate"}],
        "map": {"width": 200, "height": 100, "landmarks": [{"name": "Round Forest", "hex": [40, 44]}]},
        "forces": forces.as_array().unwrap().iter().map(complete).collect::<Vec<_>>(),
    })
}

/// Palmer has three couriers. Hazen, a player, stands in his hex; Cruft and Grose, whom nobody
/// plays, are a ride of no turns away. Bragg plays the enemy, far off.
pub fn skirmish() -> Value {
    scenario(json!([
        {"id": "palmer", "level": "division", "hex": [40, 44], "player": address("palmer")},
        {"id": "hazen", "level": "brigade", "commander": "palmer", "hex": [40, 44], "player": address("hazen")},
        {"id": "cruft", "level": "brigade", "commander": "palmer", "hex": [42, 44]},
        {"id": "grose", "level": "brigade", "commander": "palmer", "hex": [40, 47]},
        {"id": "bragg", "side": "rebel", "level": "army", "hex": [150, 80], "player": address("bragg")},
        {"id": "polk", "side": "rebel", "level": "corps", "commander": "bragg", "hex": [152, 80]},
    ]))
}

/// The skirmish on the built-in battlefield, with men in the brigades and a second landmark.
pub fn built_in_skirmish() -> Value {
    let mut battle = with(skirmish(), json!({"battlefield": "built_in"}));
    battle["map"]["landmarks"].as_array_mut().unwrap().push(json!({"name": "Cowan House", "hex": [54, 44]}));
    for force in
        battle["forces"].as_array_mut().unwrap().iter_mut().filter(|force| force["level"] == "brigade")
    {
        *force = with(force.take(), json!({"arm": "infantry", "strength": 400}));
    }
    battle
}

/// The built-in skirmish, with enemy brigades in musket range of Cruft.
pub fn firefight() -> Value {
    let mut battle = built_in_skirmish();
    let rebel = |name: &str, hex: [u32; 2]| json!({"id": name.to_lowercase(), "name": name, "side": "rebel", "level": "brigade", "commander": "polk", "hex": hex, "arm": "infantry", "strength": 800, "facing": "NW"});
    let forces = battle["forces"].as_array_mut().unwrap();
    forces.extend([rebel("Donelson", [43, 45]), rebel("Chalmers", [44, 45])]);
    forces
        .iter_mut()
        .filter(|force| force["side"] == "union")
        .for_each(|force| force["facing"] = json!("SE"));
    with(battle, json!({"rules": {"combat": {"bound": {"one_action_from": 0, "hits_on": 10}}}}))
}

pub fn order(turn: u32, from: &str, to: &str, text: &str) -> Value {
    json!({"turn": turn, "from": from, "to": to, "kind": "order", "text": text})
}

pub fn message(turn: u32, from: &str, to: &str, text: &str) -> Value {
    with(order(turn, from, to, text), json!({"kind": "message"}))
}

pub struct Game {
    pub id: String,
    /// The moderator's client, with paths that start inside the game.
    pub api: Api,
}

impl Game {
    #[track_caller]
    pub fn create(moderator: &Api, scenario: &Value) -> Self {
        Self::find(moderator, &moderator.post("/games", scenario).id())
    }

    pub fn find(moderator: &Api, id: &str) -> Self {
        Self { id: id.to_owned(), api: moderator.under(&format!("/games/{id}")) }
    }

    /// Its path, among the pages and in the API alike.
    pub fn path(&self) -> String {
        format!("/games/{}", self.id)
    }

    #[track_caller]
    pub fn summary(&self) -> Value {
        self.api.get("").ok()
    }

    /// Fixes every roll for a dispatch with one courier. Those not given are 8s, on which all goes well.
    #[track_caller]
    pub fn fix_dice(&self, dispatch: &str, dice: Value) {
        let eights =
            json!({"couriers": [[4, 4]], "implementation": [4, 4], "execution": [4, 4], "reply": [4, 4]});
        self.api.put(&format!("/dispatches/{dispatch}/dice"), &with(eights, dice)).ok();
    }

    /// Fixes the dice of one of a force's rolls in this turn.
    #[track_caller]
    pub fn fix_roll(&self, force: &str, step: &str, dice: &[u8]) {
        let ruling =
            json!({"kind": "roll", "subject": {"force": force}, "step": step, "with": {"dice": dice}});
        self.api.post("/rulings", &json!({"ruling": ruling})).id();
    }

    /// Writes a dispatch by the moderator's hand, and fixes its dice.
    #[track_caller]
    pub fn send(&self, dispatch: &Value, dice: Value) -> String {
        let id = self.api.write(dispatch);
        self.fix_dice(&id, dice);
        id
    }

    #[track_caller]
    pub fn close(&self, turn: u32) -> Value {
        self.api.act(&format!("/turns/{turn}/close")).ok()
    }

    #[track_caller]
    pub fn publish(&self, turn: u32) -> Value {
        self.api.act(&format!("/turns/{turn}/publish")).ok()
    }

    #[track_caller]
    pub fn play(&self, turn: u32) {
        self.close(turn);
        self.publish(turn);
    }

    /// The entries of the message file.
    #[track_caller]
    pub fn file(&self) -> Value {
        self.api.get("/dispatches").ok()["dispatches"].take()
    }

    #[track_caller]
    pub fn entry(&self, dispatch: &str) -> Value {
        self.api.get(&format!("/dispatches/{dispatch}")).ok()
    }

    #[track_caller]
    pub fn force(&self, force: &str) -> Value {
        self.api.get(&format!("/forces/{force}")).ok()
    }

    /// Each entry as "from kind turn-of-arrival".
    #[track_caller]
    pub fn inbox(&self, force: &str) -> Vec<String> {
        let brief = |entry: &Value| {
            format!("{} {} {}", entry["from"], entry["kind"], entry["arrived"]).replace('"', "")
        };
        self.api.view(force)["inbox"].as_array().unwrap().iter().map(brief).collect()
    }
}
