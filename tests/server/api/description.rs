//! The OpenAPI description, held to the routes that there are and the answers that they give.

use std::collections::BTreeSet;

use crate::{harness::*, secrets::routes};

pub struct Description(Value);

impl Description {
    pub fn of(server: &Server) -> Self {
        Self(Api::anonymous(&server.url).get("/openapi.json").ok())
    }

    fn routes(&self) -> BTreeSet<String> {
        let paths = self.0["paths"].as_object().unwrap().iter();
        let routes = paths.flat_map(|(path, methods)| {
            methods.as_object().unwrap().keys().map(move |method| (method, path))
        });
        routes.map(|(method, path)| format!("{} /api/v1{path}", method.to_uppercase())).collect()
    }

    fn operation(&self, route: &str) -> &Value {
        let (method, path) = route.split_once(" /api/v1").unwrap();
        &self.0["paths"][path][method.to_lowercase()]
    }

    /// How an answer to a route such as `GET /api/v1/games` departs from the description.
    pub fn faults_of_answer(&self, route: &str, status: u16, media_type: &str, body: &[u8]) -> Vec<String> {
        let responses = &self.operation(route)["responses"];
        let Some(response) =
            responses.get(status.to_string()).or(responses.get(format!("{}XX", status / 100)))
        else {
            return vec![format!("{status} is not described")];
        };
        match response["content"].get(media_type) {
            Some(content) => self.faults(&content["schema"], &serde_json::from_slice(body).unwrap(), ""),
            None if body.is_empty() && response["content"].is_null() => Vec::new(),
            None => vec![format!("{media_type} is not described for {status}")],
        }
    }

    pub fn faults_of_request(&self, route: &str, body: &Value) -> Vec<String> {
        match self.operation(route).pointer("/requestBody/content/application~1json/schema") {
            Some(schema) => self.faults(schema, body, ""),
            None => vec!["no body is described".to_owned()],
        }
    }

    /// Checks the shape alone: kinds, fields and choices. Schemathesis checks the rest.
    fn faults(&self, schema: &Value, value: &Value, at: &str) -> Vec<String> {
        if let Some(named) = schema["$ref"].as_str() {
            return self.faults(self.0.pointer(&named[1..]).unwrap(), value, at);
        }
        let list = |key: &str| match &schema[key] {
            Value::Array(all) => all.clone(),
            one => Vec::from_iter((!one.is_null()).then(|| one.clone())),
        };
        let kind = match value {
            Value::Null => "null",
            Value::Bool(_) => "boolean",
            Value::Number(number) if number.is_f64() || list("type").contains(&"number".into()) => "number",
            Value::Number(_) => "integer",
            Value::String(_) => "string",
            Value::Array(_) => "array",
            Value::Object(_) => "object",
        };
        let allows = |key: &str, this: &Value| list(key).is_empty() || list(key).contains(this);
        let fits_one = list("oneOf").is_empty()
            || list("oneOf").iter().any(|one| self.faults(one, value, at).is_empty());
        if !allows("type", &kind.into()) || !allows("enum", value) || !fits_one {
            return vec![format!("{at} is {value}, and not {schema}")];
        }
        let mut faults: Vec<String> =
            list("allOf").iter().flat_map(|part| self.faults(part, value, at)).collect();
        faults.extend(
            list("required")
                .iter()
                .filter(|name| value.get(name.as_str().unwrap()).is_none())
                .map(|name| format!("{at} lacks {name}")),
        );
        for (name, field) in value.as_object().into_iter().flatten() {
            match schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]) {
                Value::Bool(false) => faults.push(format!("{at}/{name} is not described")),
                inner => faults.extend(self.faults(inner, field, &format!("{at}/{name}"))),
            }
        }
        for (place, item) in value.as_array().into_iter().flatten().enumerate() {
            faults.extend(self.faults(
                schema["prefixItems"].get(place).unwrap_or(&schema["items"]),
                item,
                at,
            ));
        }
        faults
    }
}

#[test]
fn it_describes_every_route_of_the_api_and_no_other() {
    let mut real = routes::all();
    real.retain(|route| route.contains(" /api/") && !route.ends_with("/openapi.json"));
    assert_eq!(Description::of(&Server::start()).routes(), real);
}

#[test]
fn it_describes_the_answers_of_a_game_with_fighting_in_it() {
    let server = Server::start();
    let (description, game) =
        (Description::of(&server), server.game(&with(firefight(), json!({"last_turn": 2}))));
    let attack = json!({"couriers": 2, "intent": {"steps": [{"do": "attack", "place": "Cowan House"}]}});
    game.send(&with(order(1, "palmer", "cruft", "Attack."), attack), json!({"execution": [1, 2]}));
    game.send(&order(1, "palmer", "grose", "Hold."), json!({"couriers": [[1, 1, 1, 1]]}));
    game.play(1);
    game.play(2);
    for path in [
        "",
        "/dispatches",
        "/rulings",
        "/scenario",
        "/forces/{force}",
        "/forces/{force}/view",
        "/turns/{turn}/events",
    ] {
        let body = game.api.get(&path.replace("{force}", "palmer").replace("{turn}", "1")).ok().to_string();
        let route = format!("GET /api/v1/games/{{game}}{path}");
        assert_eq!(
            description.faults_of_answer(&route, 200, "application/json", body.as_bytes()),
            [""; 0],
            "{route}"
        );
    }
}

#[test]
fn it_takes_and_refuses_the_same_uses_of_the_aids_as_the_server() {
    let server = Server::start();
    let (description, game) =
        (Description::of(&server), server.game(&with(firefight(), json!({"battlefield": "moderator"}))));
    game.close(1);
    let (cruft, donelson) = (json!({"unit": "cruft"}), json!({"unit": "donelson"}));
    for (aid, is_good) in [
        (json!({"morale": cruft}), true),
        (json!({"fire": {"firer": "cruft", "target": donelson, "inches": 2, "is_exposed": false}}), true),
        (
            json!({"charge": {"attacker": {"unit": "grose"}, "defender": {"unit": "chalmers"}, "near": [["hazen", 3]]}}),
            true,
        ),
        (json!({"casualty": {"officer": "polk", "junior": false}}), true),
        (json!({"morale": {"regiment": "cruft"}}), false),
        (
            json!({"fire": {"firer": "cruft", "target": donelson, "inches": "two", "is_exposed": false}}),
            false,
        ),
        (json!({"parley": cruft}), false),
    ] {
        let body = json!({"ruling": {"kind": "aid", "used": {"aid": aid, "dice": []}}});
        let faults = description.faults_of_request("POST /api/v1/games/{game}/rulings", &body);
        assert_eq!(faults.is_empty(), is_good, "{aid}: {faults:?}");
        game.api.post("/rulings", &body).is(if is_good { 201 } else { 422 });
    }
}
