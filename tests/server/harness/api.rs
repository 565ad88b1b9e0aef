//! A client of the JSON API.

use reqwest::{
    Method,
    blocking::Client,
    header::{AUTHORIZATION, HeaderMap, HeaderName},
};

use super::{Value, http};

#[derive(Clone)]
pub struct Api {
    client: Client,
    root: String,
    headers: HeaderMap,
}

impl Api {
    pub fn anonymous(server: &str) -> Self {
        Self { client: http().build().unwrap(), root: format!("{server}/api/v1"), headers: HeaderMap::new() }
    }

    pub fn new(server: &str, token: &str) -> Self {
        Self::anonymous(server).with_header(AUTHORIZATION.as_str(), &format!("Bearer {token}"))
    }

    /// The same caller, with paths that start further down.
    pub fn under(&self, path: &str) -> Self {
        Self { root: format!("{}{path}", self.root), ..self.clone() }
    }

    pub fn with_header(&self, name: &str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.insert(name.parse::<HeaderName>().unwrap(), value.parse().unwrap());
        api
    }

    pub fn get(&self, path: &str) -> Answer {
        self.call(Method::GET, path, &Value::Null)
    }

    pub fn post(&self, path: &str, body: &Value) -> Answer {
        self.call(Method::POST, path, body)
    }

    pub fn put(&self, path: &str, body: &Value) -> Answer {
        self.call(Method::PUT, path, body)
    }

    pub fn patch(&self, path: &str, body: &Value) -> Answer {
        self.call(Method::PATCH, path, body)
    }

    pub fn delete(&self, path: &str) -> Answer {
        self.call(Method::DELETE, path, &Value::Null)
    }

    /// A post with no body.
    pub fn act(&self, path: &str) -> Answer {
        self.post(path, &Value::Null)
    }

    pub fn call(&self, method: Method, path: &str, body: &Value) -> Answer {
        let asked = format!("{method} {path}");
        let request =
            self.client.request(method, format!("{}{path}", self.root)).headers(self.headers.clone());
        let response = if body.is_null() { request } else { request.json(body) }.send().unwrap();
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        let text = response.text().unwrap();
        Answer { asked, status, headers, body: serde_json::from_str(&text).unwrap_or(Value::String(text)) }
    }

    /// Writes a dispatch in the game that this client is under, and returns its id.
    #[track_caller]
    pub fn write(&self, dispatch: &Value) -> String {
        self.post("/dispatches", dispatch).id()
    }

    #[track_caller]
    pub fn view(&self, force: &str) -> Value {
        self.get(&format!("/forces/{force}/view")).ok()
    }
}

#[must_use = "an answer that is not looked at may be a refusal"]
pub struct Answer {
    asked: String,
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Answer {
    #[track_caller]
    pub fn is(self, status: u16) -> Value {
        assert_eq!(self.status, status, "{} answered {}", self.asked, self.body);
        self.body
    }

    #[track_caller]
    pub fn ok(self) -> Value {
        self.is(200)
    }

    /// The id of what was created.
    #[track_caller]
    pub fn id(self) -> String {
        self.is(201)["id"].as_str().expect("an id").to_owned()
    }

    /// Checks that it is a well-formed problem with this status, and returns its detail.
    #[track_caller]
    pub fn refused(self, status: u16) -> String {
        let content_type = self.headers.get("content-type").cloned();
        let problem = self.is(status);
        assert_eq!(content_type.expect("a content type"), "application/problem+json");
        assert_eq!(problem["status"], status);
        problem["detail"].as_str().filter(|detail| !detail.is_empty()).expect("a detail").to_owned()
    }
}
